"""The dates of rounds, and the rating periods of an event that runs for months. A period is a calendar month."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.tournament.evenings import FIRST_YEAR, LAST_YEAR, dates_of, is_season
from tdtool.tournament.model import Event, Section

MOST_DAYS_AS_ONE = 30  # FIDE rates a longer event in parts


@dataclass(frozen=True, slots=True, order=True)
class Period:
    year: int
    month: int

    @property
    def key(self) -> str:
        return f"{self.year}-{self.month:02}"

    def __str__(self) -> str:
        return f"{datetime.date(self.year, self.month, 1):%b %Y}"


def parse_period(text: str) -> Period:
    written = re.fullmatch(r"([12][0-9]{3})-(0?[1-9]|1[0-2])", text.strip())
    if not written:
        raise BadInput(f"“{text[:40]}” is not a month. Write it as year-month, such as 2026-03.")
    return Period(int(written[1]), int(written[2]))


def round_periods(event: Event, section: Section) -> dict[int, Period]:
    """By paired round. One without a date goes with the round before it, so that no game is in no period."""
    days = dates_of(section)
    day, found = event.start or next(filter(None, days), None), {}
    for number, own in enumerate(days, start=1):
        if day := own or day:
            found[number] = Period(day.year, day.month)
    return found


def periods_of(event: Event) -> list[Period]:
    return sorted({period for section in event.sections for period in round_periods(event, section).values()})


def days_spanned(event: Event, section: Section) -> int:
    """From its first round to its last. The event's dates stand in while a round has none."""
    days = list(filter(None, section.round_dates))
    if len(days) < (section.total_rounds or len(section.rounds)):
        days += filter(None, (event.start, event.end))
    return (max(days) - min(days)).days + 1 if days else 0


def runs_for_months(event: Event, section: Section) -> bool:
    return days_spanned(event, section) > MOST_DAYS_AS_ONE


def rounds_to_date(section: Section) -> int:
    """How many rounds can be given a date, those to come included."""
    return max(section.total_rounds or section.next_round, len(section.round_dates))


def set_round_dates(event: Event, section_id: int, days: Sequence[datetime.date | None]) -> Event:
    """In any order, since a round can be postponed. Dates past the section's last round are left off."""
    section = event.section(section_id)
    if is_season(section):
        raise BadInput("A club night's round is dated on its own page.")
    kept = list(days[: rounds_to_date(section)])
    for number, day in enumerate(kept, start=1):
        if day and not FIRST_YEAR <= day.year <= LAST_YEAR:
            raise BadInput(f"Round {number}: the year {day.year} cannot be right.")
    while kept and kept[-1] is None:
        kept.pop()
    return event.with_section(replace(section, round_dates=tuple(kept)))


def filled_in(days: Sequence[datetime.date | None], every: int) -> list[datetime.date | None]:
    """Each empty date that follows another comes `every` days after it."""
    filled: list[datetime.date | None] = []
    for day in days:
        before = filled[-1] if filled and filled[-1] and filled[-1].year <= LAST_YEAR else None
        filled.append(day or (before and before + datetime.timedelta(every)))
    return filled
