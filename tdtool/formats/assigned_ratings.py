"""The mark that keeps a rating which the director gave from passing for a published one."""

from collections.abc import Iterable
from dataclasses import replace

from tdtool.formats.report import NAME, RATING, Report
from tdtool.tournament.model import ASSIGNED, Entry, Event

MARK = "*"
LEGEND = f"{MARK} after a rating: assigned by the director."


def is_assigned(entry: Entry) -> bool:
    return bool(entry.rating) and entry.rating_source == ASSIGNED


def rating_text(entry: Entry) -> str:
    return f"{entry.rating}{MARK * is_assigned(entry)}" if entry.rating else ""


def assigned_legend(entries: Iterable[Entry]) -> str:
    return LEGEND * any(map(is_assigned, entries))


def with_assigned_marked(report: Report, event: Event) -> Report:
    """Wherever a rating stands beside a name. Not for a workbook, which needs it as a number."""
    entries = [entry for entry in event.entries().values() if is_assigned(entry)]
    if not entries:
        return report
    people = event.people_by_entry()
    texts: dict[tuple[object, ...], str] = {(people[each.id].name, each.rating): rating_text(each) for each in entries}
    rows, columns = [list(row) for row in report.rows], report.columns
    for at in range(1, len(columns)):
        if columns[at] == RATING and columns[at - 1].align == NAME.align:
            for row in rows:
                row[at] = texts.get((row[at - 1], row[at]), row[at])
    return report if rows == report.rows else replace(report, rows=rows, legend=f"{report.legend} {LEGEND}".lstrip())
