"""What the club's ledger holds of a section: which evenings are in it, and the rating changes that they gave."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise

from tdtool.rating import elo
from tdtool.rating.change import NOTICEABLE, RatingChange
from tdtool.rating.club.events import is_outdated, linked, rated_games, rounds_by_evening
from tdtool.rating.club.history import latest_steps
from tdtool.rating.club.model import Club, Posting, Speed
from tdtool.rating.systems import RatedPlayer, RatedSection
from tdtool.rating.unknowns import gap_warnings, marked_incomplete
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import date_text, listing, signed_text
from tdtool.tournament.unknowns import missing_opponents

Day = datetime.date | None  # an evening; None stands for all the rounds that belong to none


class State(StrEnum):
    RATED = "rated"
    OUTDATED = "outdated"
    UNRATED = "unrated"
    NO_GAMES = "no_games"


def states(club: Club, event_id: str, event: Event, section: Section) -> dict[Day, State]:
    """Each evening in order, and then any that only the ledger still has."""
    postings, found = club.postings_of(event_id, section.id), {}
    in_ledger = {game.round for posting in postings.values() for game in posting.games}
    for evening in dict.fromkeys([*rounds_by_evening(section), *postings]):
        if posting := postings.get(evening):
            found[evening] = State.OUTDATED if is_outdated(posting, event, section) else State.RATED
        elif rounds := {game.round for game in rated_games(event, section, evening)}:
            found[evening] = State.OUTDATED if rounds & in_ledger else State.UNRATED
        else:
            found[evening] = State.NO_GAMES
    return found


def next_to_rate(known: Mapping[Day, State], section: Section) -> Day:
    """The first evening that is outdated, else the first that is not rated, else the last."""
    due = (evening for wanted in (State.OUTDATED, State.UNRATED) for evening in known if known[evening] is wanted)
    return next(due, next(reversed(rounds_by_evening(section)), None))


def unrated_before(known: Mapping[Day, State], evening: Day) -> Day:
    return next((day for day in known if day and evening and day < evening and known[day] is State.UNRATED), None)


def usual_list(club: Club, event_id: str, section: Section) -> Speed:
    """The list that most of a section's evenings went into; before the first, the one that its rating system names."""
    used = Counter(posting.speed for posting in club.postings_of(event_id, section.id).values())
    named = (speed for speed in Speed for system in section.rating_systems[:1] if speed in system)
    return used.most_common(1)[0][0] if used else next(named, Speed.STANDARD)


def as_in_ledger(club: Club, event_id: str, event: Event, section: Section) -> RatedSection:
    """The section's club Elo as the ledger has it: from the list's ratings and rules, not the tournament's."""
    speed, every = usual_list(club, event_id, section), club.postings_of(event_id, section.id).values()
    postings, evenings = [each for each in every if each.speed is speed], defaultdict[int, list[RatingChange]](list)
    for posting, steps in zip(postings, latest_steps(club, {each.id for each in postings}), strict=True):
        changes = {member: step.rating for member, step in steps.items()}
        for person, change in _by_person(posting, changes, event, section).items():
            evenings[person].append(change)
    people = event.people_by_entry()
    stranger = RatingChange(note="No rated games this season" if is_season(section) else "Not in the club's list")
    left_out = missing_opponents(section.rounds)
    players = [
        RatedPlayer(entry, people[entry.id], marked_incomplete(_joined(own) if own else stranger, left_out[entry.id]))
        for entry in section.by_number()
        for own in [evenings[entry.person]]
    ]
    unrated = (day for day, state in states(club, event_id, event, section).items() if state is State.UNRATED)
    missing = {
        "Not rated yet": [date_text(day) if day else "the rounds without a date" for day in unrated],
        f"Not on the {speed} list": [date_text(each.day) for each in every if each.speed is not speed],
    }
    warnings = [f"{cause}, and so left out: {listing(days)}." for cause, days in missing.items() if days]
    warnings += gap_warnings(event, section, club.rules_on(postings[-1].day))
    return RatedSection("elo", postings[-1].day, players, warnings, section.rounds_known)


def _by_person(
    posting: Posting, changes: Mapping[int, RatingChange], event: Event, section: Section
) -> dict[int, RatingChange]:
    """A posting's changes, with entries for opponents in place of members."""
    members = linked(posting, event)
    entries = {members.get(entry.person): entry.id for entry in (*event.entries().values(), *section.entries[::-1])}

    def by_entry(change: RatingChange) -> RatingChange:
        games = tuple(game._replace(opponent=entries.get(game.opponent, 0)) for game in change.games)
        return replace(change, games=games, steps=tuple(map(by_entry, change.steps)))

    return {person: by_entry(changes[member]) for person, member in members.items()}


def _joined(evenings: list[RatingChange]) -> RatingChange:
    """Each evening is a step. What other games and adjustments did between them is no part of the change."""
    steps = [step for each in evenings if each.games for step in each.steps or (each,)]
    if len(evenings) == 1 or not steps:
        return evenings[-1]
    between = [0.0, *((later.before or 0) - (earlier.exact or 0) for earlier, later in pairwise(steps))]
    whole = elo.joined([replace(step, elsewhere=moved) for step, moved in zip(steps, between, strict=True)])
    elsewhere = sum(between)
    note = f"Also {signed_text(elsewhere, 1)} outside the season" if abs(elsewhere) >= NOTICEABLE else ""
    change = float(whole.change or 0) - elsewhere
    return replace(whole, change=change, elsewhere=elsewhere, note="; ".join(filter(None, [whole.note, note])))
