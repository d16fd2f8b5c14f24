"""A season's evenings: the rounds that share a date. Pairing, unpairing and redating a round."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.club_night import Evening
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Event, PairingSystem, Round, Section, players_in
from tdtool.tournament.notation import date_text

FULL = (
    f"A season holds at most {MAX_ROUNDS} rounds, and all are paired. "
    "To play on, copy it as a new tournament, with its players."
)
FIRST_YEAR, LAST_YEAR = 1900, 2200


def is_season(section: Section) -> bool:
    return section.system is PairingSystem.CLUB_NIGHT


def check_season(section: Section) -> Section:
    if not is_season(section):
        raise BadInput("This section is not a club night.")
    return section


def dates_of(section: Section) -> tuple[datetime.date | None, ...]:
    """One for each paired round. A round from a file may have none."""
    return (*section.round_dates, *[None] * len(section.rounds))[: len(section.rounds)]


def last_date(section: Section) -> datetime.date | None:
    return max(filter(None, dates_of(section)), default=None)


def evenings(dates: Sequence[datetime.date | None]) -> list[list[int]]:
    """The numbers of each evening's rounds. A round without a date is an evening by itself."""
    found: dict[datetime.date | int, list[int]] = {}
    for number, day in enumerate(dates, start=1):
        found.setdefault(day or number, []).append(number)
    return list(found.values())


def evening_of(dates: Sequence[datetime.date | None], number: int) -> list[int]:
    return next(rounds for rounds in evenings(dates) if number in rounds)


def attended(shown: Round) -> set[int]:
    """Those who were given a game, or the odd player's bye."""
    return players_in(game for game in shown.games if game.counts) | set(shown.left_over)


def in_order(section: Section, entries: set[int]) -> tuple[int, ...]:
    return tuple(entry.id for entry in section.entries if entry.id in entries)


def after_pairing(section: Section) -> Section:
    """The latest round takes its date, and uses up the challenges. Who is there stays for another round."""
    if not is_season(section):
        return section
    if len(section.rounds) > MAX_ROUNDS:
        raise Conflict(FULL)
    paired = section.rounds[-1]
    day = paired.record.season.dates[-1] if paired.record and paired.record.season.dates else section.evening.day
    idle = {entry.id for entry in section.entries if entry.house or entry.id in {bye.entry for bye in paired.byes}}
    present = attended(paired) | (idle & set(section.evening.present))
    evening = Evening(day, in_order(section, present), carried_over=True)
    return replace(section, round_dates=(*dates_of(section)[:-1], day), evening=evening)


def before_unpairing(section: Section) -> Section:
    """The latest round gives back its date, those who were there and its challenges."""
    if not is_season(section):
        return section
    shown, (*earlier, day) = section.rounds[-1], dates_of(section)
    present = attended(shown) | set(section.evening.present if section.evening.day == day else ())
    evening = Evening(day, in_order(section, present), shown.record.agreed if shown.record else ())
    return replace(section, round_dates=tuple(earlier), evening=evening)


def check_date(day: datetime.date, section: Section, number: int) -> None:
    """A round cannot be dated before one that came before it."""
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise BadInput(f"The year {day.year} cannot be right.")
    for earlier, its_day in reversed(list(enumerate(dates_of(section)[: number - 1], start=1))):
        if its_day and its_day > day:
            raise BadInput(
                f"Round {earlier} is dated {date_text(its_day)}, so round {number} cannot be on {date_text(day)}. "
                f"If that date is wrong, change it on round {earlier}'s page."
            )


def redate(event: Event, section_id: int, number: int, day: datetime.date) -> Event:
    """Give a round another date, and with it the later rounds of its evening."""
    section = check_season(event.section(section_id))
    dates = list(dates_of(section))
    moved = [each for each in evening_of(dates, section.round(number).number) if each >= number]
    check_date(day, section, number)
    for later, its_day in enumerate(dates[moved[-1] :], start=moved[-1] + 1):
        if its_day and its_day < day:
            raise BadInput(f"Round {later} is dated {date_text(its_day)}, so round {number} cannot be after that.")
    evening = section.evening
    if evening.day and (evening.day < day or (moved[-1] == len(dates) and evening.day == dates[-1])):
        evening = replace(evening, day=day)
    for each in moved:
        dates[each - 1] = day
    return event.with_section(replace(section, round_dates=tuple(dates), evening=evening))
