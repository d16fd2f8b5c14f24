"""Made-up events for tests."""

import datetime
import random
from dataclasses import replace
from textwrap import dedent

from hypothesis import strategies as st

from tdtool.formats.files import read_file
from tdtool.tournament import play, roster
from tdtool.tournament.cards import wall_chart
from tdtool.tournament.model import (
    Bye,
    ClubRules,
    Decisions,
    Entry,
    Event,
    ForbiddenPairs,
    Game,
    Numbering,
    PairingInput,
    PairingRecord,
    Penalty,
    Person,
    PrizePaid,
    RatingInputs,
    Round,
    Section,
)
from tdtool.tournament.notation import cell_text, parse_result
from tdtool.tournament.results import HALF, REQUESTED_BYES, ByeKind, Colour, Scoring
from tdtool.tournament.roster import RowEdit

RESULTS = [parse_result(text) for text in ["1-0", "0-1", "½-½"] * 5 + ["+/-", "-/+", "-/-"]]
ODD_RESULTS = [parse_result(text) for text in ("0-0", "½-0", "0-½", "1-0 unrated")]
AWKWARD_NAMES = ["=1+1", "+Plus", "-Minus", "@At", "<b>Tag</b>", "O'Neil; DROP", 'Ed "Rook" Li', "Çelik, Ünal", "李 明"]
seeds = st.integers(0, 10**6)


def table(text):
    """The event in a csv roster or crosstable."""
    return read_file(dedent(text).strip().encode(), "test.csv").event


def new_event(players, **settings):
    """Players P1, P2, ... with falling ratings, so that entry, pairing number and name agree."""
    edits = [RowEdit(None, {"name": f"P{n}", "rating": str(2400 - 10 * n)}) for n in range(1, players + 1)]
    return roster.edit_roster(Event("Test", sections=(Section(1, **settings),)), 1, edits)


def with_round(event, *games, byes=()):
    """Add a round of (white, black, result) by entry."""
    made = (Game(n, w, b, parse_result(text)) for n, (w, b, text) in enumerate(games, start=event.next_game_id()))
    return play.add_round(event, 1, Round(event.sections[0].next_round, tuple(made), tuple(byes)))


def random_event(seed, *, odd=True):
    """Random pairings with byes, forfeits and withdrawals; with `odd`, also odd names, results and open games."""
    rng = random.Random(seed)
    players, rounds = rng.randint(9, 18), rng.randint(1, 6)
    names = rng.sample([f"Player {n}, Test" for n in range(20)] + AWKWARD_NAMES * odd, players)
    edits = [
        RowEdit(
            None,
            {
                "name": name,
                "rating": str(rng.choice([0, rng.randint(1400, 2800), rng.randint(1400, 2800)])),
                "title": rng.choice(["", "", "GM", "WFM"]),
                "federation": rng.choice(["", "NOR", "USA"]),
                "fide_id": rng.choice(["", f"0{rng.randint(10**5, 10**7)}"]),
                "born": rng.choice(["", "2010", "1975-03-04"]),
            },
        )
        for name in names
    ]
    section = Section(1, planned_rounds=rounds + rng.randint(0, 3) * odd)
    event = roster.edit_roster(Event("Made up", start=datetime.date(2026, 5, 1), sections=(section,)), 1, edits)
    for number in range(1, rounds + 1):
        present = [entry.id for entry in event.sections[0].entries if not entry.is_withdrawn_in(number)]
        rng.shuffle(present)
        byes = [Bye(present.pop(), rng.choice(REQUESTED_BYES)) for _ in range(rng.randint(0, 2))]
        byes += [Bye(present.pop(), ByeKind.PAIRING)] if len(present) % 2 else []
        results = RESULTS + (ODD_RESULTS + [None] * 5 * (number == rounds)) * odd
        ids = range(event.next_game_id(), 10**6)
        games = (
            Game(n, *pair, rng.choice(results)) for n, *pair in zip(ids, present[::2], present[1::2], strict=False)
        )
        event = play.add_round(event, 1, Round(number, tuple(games), tuple(byes)))
        if rng.random() < 0.3 and number < section.planned_rounds:
            event = roster.withdraw(event, 1, present[0])
    if section.planned_rounds > rounds:
        event = play.set_bye(event, 1, section.planned_rounds, present[-1], ByeKind.HALF)
    return event


def changed(event, **settings):
    return event.with_section(replace(event.sections[0], **settings))


def with_people(event, ids, **values):
    return replace(event, people=tuple(replace(each, **values) if each.id in ids else each for each in event.people))


def with_entries(event, ids, **values):
    for section in event.sections:
        entries = tuple(replace(each, **values) if each.id in ids else each for each in section.entries)
        event = event.with_section(replace(section, entries=entries))
    return event


def with_inputs(event, number, system, **inputs):
    """The event with one player's inputs for a rating system."""
    section = event.sections[0]
    entry = section.by_number()[number - 1]
    return event.with_section(section.with_entry(entry.with_inputs(system, RatingInputs(**inputs))))


def players_and_games(event):
    """What every format must keep, free of ids and of board order."""
    section, people = event.sections[0], event.people_by_entry()
    numbers, chart = {entry.id: entry.number for entry in section.entries}, wall_chart(section)
    return {
        entry.number: (
            replace(people[entry.id], id=0),
            entry.rating,
            [(line.round, cell_text(line, numbers)) for line in chart[entry.id]],
        )
        for entry in section.entries
    }


def every_feature():
    """Two sections that use each part of the model once. Person 1 has entries 1 and 6."""
    win, loss, draw = map(parse_result, ("1-0", "0-1", "½-½"))
    club = {"elo": RatingInputs(rating=1500, games=4, k=32, peak=1550, floor=1300)}
    record = PairingRecord("gacrux", "1", Colour.BLACK, False, (PairingInput(1, 1, HALF, "H", True),), ("Swapped",))
    games = (
        Game(1, 1, 2, win, table=7, note="By the door"),
        Game(2, 2, 1, win, rating_result=loss),
        Game(3, 3, 5, win, rating_only=True),
    )
    first = Section(
        1,
        "Open",
        planned_rounds=3,
        tiebreaks=("BH", "DE"),
        rating_systems=("fide", "elo"),
        club_rules=ClubRules(24, 800, 1000),
        round_dates=(datetime.date(2026, 5, 1), None),
        forbidden_pairs=(ForbiddenPairs((1, 3), 2, 3),),
        decisions=Decisions(
            Colour.BLACK, ((2, 1),), ((3, 1),), (Penalty(3, HALF, 1, "Phone"),), (PrizePaid(2, "First", 10_050),)
        ),
        entries=(
            Entry(1, 1, 1, 2390, "May list", club, virtual_points=(HALF,)),
            Entry(2, 2, 2, 2100, requested_byes={3: ByeKind.HALF}),
            Entry(3, 3, 3, withdrawn_from=2),
        ),
        rounds=(Round(1, games, (Bye(3, ByeKind.PAIRING),), record=record),),
    )
    second = Section(
        2,
        "Under 1800: A/B",
        numbering=Numbering.GIVEN,
        scoring=Scoring(pairing_bye=HALF),
        entries=(Entry(4, 4, 2, 1700), Entry(5, 5, 1, 1600), Entry(6, 1, 3, 1500)),
        rounds=(Round(1, (Game(4, 4, 6, pairing_result=draw, colours_known=False),), (Bye(5, ByeKind.FULL),)),),
    )
    people = (
        Person(1, "Ann Made-up", "FM", "NOR", "0123456", "00123", "1990-11-30", "w", "Rooks"),
        *(Person(number, f"Made-up {number}") for number in range(2, 6)),
    )
    day = datetime.date(2026, 5, 1)
    return Event("Everything", "Hall", "NOR", day, day, "Arbiter", ("Deputy",), "90+30", people, (first, second))
