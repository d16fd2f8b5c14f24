"""The club's list: its ledger read from disk and replayed, and its grid in Chromium."""

import datetime
import random
from contextlib import closing
from functools import partial

from tdtool.rating.club.model import ALWAYS, Club, Member, Opening, Posting, Source, Speed
from tdtool.rating.elo import ClubGame
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.tournament.model import ClubRules, Person
from tests.benchmarks import grid, made_up
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep
from tests.benchmarks.peers import plain_sql

GAMES_A_MEMBER = 50


def made_up_club(members, games, games_a_posting):
    """Its rules have one K, so that a bare loop must come to the same ratings."""
    rng = random.Random(1)
    people = [Person(n, made_up.name(rng), born=str(rng.randint(1940, 2018))) for n in range(1, members + 1)]
    listed = {each.id: Member(each, {Speed.STANDARD: Opening(rng.randint(800, 2400))}) for each in people}
    postings, count = {}, games // games_a_posting
    for number in range(1, count + 1):
        field = rng.sample(range(1, members + 1), max(2, games_a_posting * 2 // 5))
        scores = [rng.choice([0.0, 0.5, 1.0]) for _ in range(games_a_posting)]
        played = tuple(ClubGame(*rng.sample(field, 2), score, 1 - score) for score in scores)
        source = Source(f"made-up-{number}", 1, {own: own for own in field}) if games_a_posting > 1 else None
        day = datetime.date(2005, 1, 1) + datetime.timedelta(7000 * number // count)
        postings[number] = Posting(number, day, Speed.STANDARD, f"Event {number}" * bool(source), played, source)
    return Club(listed, postings, {ALWAYS: ClubRules(k=20)})


def store(club, folder):
    with closing(EventStore(folder / FILE_NAME)) as events:
        events.club.replace_with("made-up-key", club, "Made up")


def ledger_inputs(games_a_posting, label, folder, games):
    club = made_up_club(games // GAMES_A_MEMBER, games, games_a_posting)
    store(club, folder / label)
    openings = {number: member.openings[Speed.STANDARD].rating for number, member in club.members.items()}
    rows = [(n, game.white, game.black, game.white_score) for n, each in club.postings.items() for game in each.games]
    keep(folder, label, (openings, rows))


def replay(label, folder, _size, timed):
    _, ledger = timed(lambda: EventStore(folder / label / FILE_NAME).club.ledger())
    return {member: round(each.rating, 3) for member, each in ledger.books[Speed.STANDARD].standings.items()}


def ledger(name, title, games_a_posting):
    sides = partial(ledger_inputs, games_a_posting, name), partial(replay, name), partial(plain_sql.replay, name)
    return Case(name, title, 10_000, "games", *sides, "SQLite and a bare Elo loop")


def grid_inputs(folder, members):
    store(made_up_club(members, members, 100), folder / "grid")


CASES = [
    ledger("ledger-events", "Load the club's ledger, of events", 100),
    ledger("ledger-games", "Load it, of single games", 1),
    Case(
        "grid",
        "Move about the club's grid",
        1000,
        "rows",
        grid_inputs,
        grid.ours,
        grid.bare,
        "A bare Tabulator",
        same_answer=False,
    ),
]
