"""A tournament's Excel workbook: a sheet for each report, and a hidden one that gives the whole event back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tdtool.formats.collector import collector_paused
from tdtool.formats.prize_reports import best_scores_report, prize_report
from tdtool.formats.rating_reports import ratings_report
from tdtool.formats.report import Report
from tdtool.formats.reports import play_reports, section_ratings
from tdtool.formats.workbook import audit_sheets
from tdtool.formats.workbook import data as workbook_data
from tdtool.formats.workbook.parts import DATA_SHEET, games_sheet_name
from tdtool.formats.workbook.sheet_writer import SheetWriter
from tdtool.formats.workbook.sheet_xml import CHARACTER_CODE, shortened
from tdtool.rating.names import family_of
from tdtool.rating.systems import RatedSection
from tdtool.tournament.model import Event, Section
from tdtool.tournament.values import tidy

LETTER_PAPER = {"USA", "CAN", "MEX"}
WITH_FORMULAS = ("fide", "elo")
MOST_GAME_ROWS = 120_000  # on all sheets of rated games; with more, the file would be too large to be read back
NO_ROOM = " The workbook has no room for these games, so the figures are not formulas."


@collector_paused()
def write_workbook(
    event: Event, posted: Mapping[int, RatedSection] | None = None, accuracy: Mapping[int, Report] | None = None
) -> bytes:
    """By section, `posted` has the club Elo of those in the club's ledger, and `accuracy` that of reviewed games."""
    writer = SheetWriter(event.name, letter_paper=event.federation in LETTER_PAPER)
    shown, needs_table, room = list[workbook_data.ShownOn](), False, MOST_GAME_ROWS
    for section in event.sections:
        reports = _reports(event, section, (posted or {}).get(section.id), room)
        for report in filter(None, [*reports, (accuracy or {}).get(section.id)]):
            name = _tab_name(event, section, report.name)
            texts = writer.add(name, report, event.title(section), [event.place, event.dates])
            shown.append(workbook_data.shown_on(name, section, report, texts))
            needs_table |= bool(report.formulas) and (report.system or "").startswith("fide")
            room -= len(report.rows) * (report.kind == "games")
    if needs_table:
        writer.add(audit_sheets.TABLE, audit_sheets.fide_table(), event.name)
        shown.append(workbook_data.ShownOn(audit_sheets.TABLE, 0, "table", None, None, {}))
    writer.add_hidden(DATA_SHEET, workbook_data.data_rows(event, shown))
    return writer.save(sealed=True)


def _reports(event: Event, section: Section, posted: RatedSection | None, room: int) -> Iterator[Report]:
    yield from play_reports(event, section, posted)
    yield from filter(None, [prize_report(event, section), best_scores_report(event, section)])
    names = event.names_by_entry()
    for rated in section_ratings(event, section, posted):
        summary = ratings_report(rated)
        rows = sum(len(each.rating.expected) for each in rated.players) * (family_of(rated.system) in WITH_FORMULAS)
        if 0 < rows <= room:
            room -= rows
            games = games_sheet_name(rated.system)
            tabs = _tab_name(event, section, summary.name), _tab_name(event, section, games)
            yield from audit_sheets.audit_sheets(rated, summary, names, tabs)
        else:
            yield replace(summary, legend=summary.legend + NO_ROOM * bool(rows))


def _tab_name(event: Event, section: Section, name: str) -> str:
    """Unique, and within Excel's 31 characters without any that it forbids."""
    if len(event.sections) == 1:
        return name
    position = [each.id for each in event.sections].index(section.id) + 1
    plain = tidy(CHARACTER_CODE.sub(" ", re.sub(r"[\[\]:*?/\\']", " ", tidy(section.name))))
    return f"{shortened(f'{position} {plain}', 30 - len(name))} {name}"
