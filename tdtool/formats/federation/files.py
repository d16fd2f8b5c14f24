"""A report as a file, unless the check stops it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.formats.federation.fide_report import Edition, write_fide_report
from tdtool.formats.federation.finding import Finding, Page, Weight, sentences
from tdtool.formats.federation.findings import checked
from tdtool.formats.federation.reported import Filing, Reported
from tdtool.formats.federation.uschess_report import write_uschess_report
from tdtool.tournament.listed import FIDE, LIST_NAMES, USCHESS
from tdtool.tournament.model import Event
from tdtool.tournament.periods import Period


@dataclass(frozen=True, slots=True)
class ReportFile:
    title: str
    data: bytes
    findings: list[Finding]


def fide_file(event: Event, part_id: int, edition: Edition, period: Period | None = None) -> ReportFile:
    """`part_id` is a section's, or -1 for the extra games; -2 and so on where those have several time controls."""
    filing, found = checked(event, FIDE, period)
    part = next((each for each in filing.parts if each.section.id == part_id), None)
    if part is None:
        raise _nothing_in(filing)
    own = _unless_stopped(concerning(part, found))
    return ReportFile(
        f"{filing.title(part)} {period or ''} TRF{edition}", write_fide_report(filing, part, edition), own
    )


def uschess_file(event: Event, period: Period | None = None) -> ReportFile:
    filing, found = checked(event, USCHESS, period)
    if not filing.parts:
        raise _nothing_in(filing)
    _unless_stopped(found)
    return ReportFile(
        f"{event.name} {period or ''} US Chess", write_uschess_report(filing, datetime.date.today()), found
    )


def concerning(part: Reported, found: Sequence[Finding]) -> list[Finding]:
    """FIDE gets a file for each section, so one that is finished need not wait for the others."""
    if not part.extra:
        return [each for each in found if each.section in (None, part.source.id)]
    entries, games = part.section.numbers(), {game.id for each in part.section.rounds for game in each.games}
    of_clock = (each for each in found if each.page is Page.DETAILS and each.section in (None, part.source.id))
    return [*of_clock, *(each for each in found if each.entry in entries or each.game in games)]


def _unless_stopped(found: list[Finding]) -> list[Finding]:
    if stops := sentences(each for each in found if each.weight is Weight.STOPS):
        raise BadInput(f"There is no report yet. {' '.join(stops)}")
    return found


def _nothing_in(filing: Filing) -> BadInput:
    when = f" in {filing.period}" if filing.period else ""
    return BadInput(f"There are no games{when} to report to {LIST_NAMES[filing.federation]}.")
