"""Schedules that are paired apart and then merged, and what else can hold up a section's next round."""

from collections import Counter
from dataclasses import replace
from operator import attrgetter

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.model import Bye, Event, Merge, Round, Section
from tdtool.tournament.moving import with_inherited_bans
from tdtool.tournament.play import add_round
from tdtool.tournament.quads import needs_cutting
from tdtool.tournament.sections import (
    INDIVIDUAL_SWISS,
    add_section,
    by_rating,
    check_no_schedules,
    check_requests,
    combined,
    in_place_of,
    main_of,
    next_section_id,
    schedules_of,
)
from tdtool.tournament.tables import pinned
from tdtool.tournament.time_control import with_merged_clock

MUST_AGREE = {
    "pairing system": attrgetter("system"),
    "number of games a round": attrgetter("rules.games"),
    "points for a result": attrgetter("scoring"),
}


def add_schedule(event: Event, section_id: int, name: str, merge_round: int, time_control: str = "") -> Event:
    main, added = main_of(event, event.section(section_id)), next_section_id(event)
    event = add_section(event, main.id, name)
    event = event.with_section(replace(event.section(added), time_control=time_control))
    return set_merge(event, added, Merge(main.id, merge_round))


def set_merge(event: Event, section_id: int, merge: Merge | None) -> Event:
    """Make a section a schedule of another, change the round, or with None let it stand alone."""
    section = event.section(section_id)
    if merge and merge != section.merge:
        main = event.section(merge.into)
        if main is section or main_of(event, main) is not main:
            raise BadInput("A schedule merges into another section, and not into a schedule.")
        check_no_schedules(event, section)
        if cause := _mismatch(main, section):
            raise Conflict(cause)
        earliest = max(2, main.next_round, section.next_round)
        if merge.round < earliest:
            raise BadInput(f"The schedules can merge for round {earliest} at the earliest.")
        if main.planned_rounds and merge.round > main.planned_rounds:
            raise BadInput(f"There is no round {merge.round}: {main.name} has {main.planned_rounds}.")
        section = replace(section, planned_rounds=main.planned_rounds)
        check_requests(event, section)
    return event.with_section(replace(section, merge=merge))


def merges_of(event: Event, section: Section) -> list[tuple[Section, int]]:
    """The merges that a section is part of: each the schedule, and the first round that is paired together."""
    schedules = schedules_of(event, section) if main_of(event, section) is section else [section]
    return [(each, each.merge.round) for each in schedules if each.merge]


def why_not_merge(event: Event, schedule: Section) -> str | None:
    main = main_of(event, schedule)
    if main is schedule or not schedule.merge:
        return f"{schedule.name} is not a schedule of another section."
    for each in (main, schedule):
        if each.rounds and not each.rounds[-1].published:
            return f"{each.name} has yet to publish round {len(each.rounds)}."
        # One that has nobody to pair cannot catch up, and must not hold up the other for ever.
        for number in range(each.next_round, schedule.merge.round):
            if sum(entry.is_due_in(number) and not entry.house for entry in each.entries) > 1 and not each.fully_paired:
                return f"{each.name} has yet to pair round {number}."
    return _mismatch(main, schedule)


def merge_schedule(event: Event, schedule_id: int) -> Event:
    """One section, numbered by rating. Each round holds the games, byes and records of both."""
    schedule = event.section(schedule_id)
    if cause := why_not_merge(event, schedule):
        raise Conflict(f"The schedules cannot merge yet. {cause}")
    main_id = main_of(event, schedule).id
    rounds = max(len(schedule.rounds), len(event.section(main_id).rounds))
    event = _sitting_out(_sitting_out(event, main_id, rounds), schedule_id, rounds)
    main, schedule = event.section(main_id), event.section(schedule_id)
    merged = replace(
        by_rating(event, with_inherited_bans(combined(main, schedule))),
        rounds=tuple(map(_one_round, main.rounds, schedule.rounds)),
        time_control=_time_controls(event, main, schedule),
    )
    return in_place_of(event.with_section(merged), [schedule], [])


def hold_up(event: Event, section: Section) -> str | None:
    """What the director must settle before the section's next round can be paired."""
    number = section.next_round
    if needs_cutting(section):
        return f"{len(section.entries)} players are too many for one quad. Cut them into quads first."
    for schedule, merge_round in merges_of(event, section):
        main = main_of(event, schedule)
        if number >= merge_round:
            return f"{main.name} and {schedule.name} play together from round {merge_round}. Merge them first."
        if cause := _mismatch(main, schedule):
            return cause
    entered = Counter(entry.person for entry in section.entries if entry.is_due_in(number))
    re_entered = (entry.person for entry in section.entries if entry.replaces is not None)
    if twice := next((person for person in re_entered if entered[person] > 1), None):
        return f"{event.person(twice).name} has two entries for round {number}. Withdraw one of them."
    return None


def check_pairable(event: Event, section: Section) -> None:
    if cause := hold_up(event, section):
        raise BadInput(cause)


def _mismatch(main: Section, schedule: Section) -> str | None:
    if other := next((each for each in (main, schedule) if each.system not in INDIVIDUAL_SWISS), None):
        return f"Only a Swiss of players can have schedules, and {other.name} is a {other.system.noun}."
    what = next((what for what, value in MUST_AGREE.items() if value(main) != value(schedule)), None)
    return what and f"{main.name} and {schedule.name} need the same {what} to merge. Change it under Settings."


def _sitting_out(event: Event, section_id: int, rounds: int) -> Event:
    """Rounds without games up to this many, with the byes that were asked for."""
    for number in range(event.section(section_id).next_round, rounds + 1):
        entries = (entry for entry in event.section(section_id).by_number() if not entry.is_withdrawn_in(number))
        byes = (Bye(entry.id, entry.requested_byes[number]) for entry in entries if number in entry.requested_byes)
        event = add_round(event, section_id, Round(number, byes=tuple(byes)))
    return event


def _one_round(own: Round, other: Round) -> Round:
    games = sorted((*pinned(own), *pinned(other)), key=attrgetter("rating_only"))
    return replace(
        own, games=tuple(games), byes=own.byes + other.byes, merged_records=(*own.merged_records, *other.records)
    )


def _time_controls(event: Event, main: Section, schedule: Section) -> str:
    usual = main.time_control or event.time_control
    if schedule.time_control in ("", usual) or not schedule.rounds:
        return main.time_control
    return with_merged_clock(usual, schedule)
