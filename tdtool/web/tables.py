"""Standings and the crosstable, and the tournament as files."""

import io
import re
from collections.abc import Iterable, Sequence

from flask import Response, request, send_file
from flask.typing import ResponseReturnValue

from tdtool.actions.carrying import holds_games, pack
from tdtool.actions.club import posted_ratings
from tdtool.actions.tournament_reviews import accuracy_sheets
from tdtool.formats import reports
from tdtool.formats.assigned_ratings import with_assigned_marked
from tdtool.formats.exports import DOWNLOAD_TYPES, MEDIA_TYPES, WHOLE_EVENT, cautions, export, losses
from tdtool.formats.report import Report
from tdtool.formats.tiebreak_working import tiebreak_working
from tdtool.standings import table
from tdtool.standings.comparison import comparison
from tdtool.tournament.values import fold
from tdtool.web.context import go, here, page, reviewer, section_blueprint, store

blueprint = section_blueprint("tables")


@blueprint.get("/standings")
def standings() -> str:
    ranked = _ranked()
    report = with_assigned_marked(reports.standings_report(ranked, places=True), here().event)
    return page("standings.html", report=report, after=ranked.round)


@blueprint.get("/crosstable")
def crosstable() -> str:
    ranked = _ranked()
    report = with_assigned_marked(reports.crosstable_report(here().section, ranked, places=True), here().event)
    return page("crosstable.html", report=report, after=ranked.round)


@blueprint.get("/standings/working")
def working() -> ResponseReturnValue:
    """What is behind a cell: a tie-break's sum, or for a rank, why it is not the one above or below."""
    ranked, column = _ranked(), request.args.get("of", type=int)
    row = _row(ranked.rows, "no")
    if row is None:
        return go("tables.standings")
    if column is not None and 0 <= column < len(row.values):
        return page("tiebreak_working.html", working=tiebreak_working(ranked, row, column), after=ranked.round)
    at = ranked.rows.index(row)
    neighbours = [each for each in ranked.rows[max(at - 1, 0) : at + 2] if each is not row]
    sentences = [comparison(ranked, row, each) for each in neighbours]
    return page("tiebreak_working.html", row=row, sentences=sentences, after=ranked.round)


@blueprint.get("/standings/why")
def why_above() -> str:
    ranked = _ranked()
    choices = by_name(ranked)
    first, second = _row(choices, "first"), _row(choices, "second")
    sentence = comparison(ranked, first, second) if first and second and first is not second else None
    return page("why_above.html", table=ranked, choices=choices, first=first, second=second, sentence=sentence)


def by_name(ranked: table.Standings) -> list[table.Standing]:
    return sorted([*ranked.rows, *ranked.unranked], key=lambda row: fold(row.person.name))


def _ranked() -> table.Standings:
    at, asked = here(), request.args.get("after", type=int)
    # Its results may have been undone since the link was made.
    return table.standings(at.event, at.section, asked if asked and 0 < asked < at.section.rounds_begun else None)


def _row(rows: list[table.Standing], key: str) -> table.Standing | None:
    number = request.args.get(key, type=int)
    return next((row for row in rows if row.entry.number == number), None)


@blueprint.get("/export")
def exports() -> str:
    at = here()
    lost = {each: losses(at.event, at.section, each) for each in MEDIA_TYPES}
    return page(
        "exports.html",
        games=holds_games(reviewer(), at.stored.id),
        losses=lost,
        to_heed={each: list(cautions(at.event, at.section, each)) for each in lost},
    )


@blueprint.get("/export.tdtool")
def carry() -> Response:
    at = here()
    return as_download(pack(store(), reviewer(), at.stored.id), file_name(at.event.name) or "tournament", "tdtool")


@blueprint.get("/export.<extension>")
def download(extension: str) -> Response:
    at = here()
    posted = posted_ratings(store(), at.stored, at.event.sections)
    accuracy = accuracy_sheets(reviewer(), at.stored) if extension == "xlsx" else None
    data = export(at.event, at.section, extension, posted, accuracy).data
    title = at.event.name if extension in WHOLE_EVENT else at.event.title(at.section)
    return as_download(data, file_name(title) or "tournament", extension)


def file_name(title: str) -> str:
    """Without a hyphen in front, which a command would take for an option."""
    return " ".join(re.findall(r"[\w-]+", title)).lstrip("- ")[:80].rstrip()


def as_workbook(title: str, reports: Iterable[Report], details: Sequence[str] = ()) -> Response:
    from tdtool.formats.workbook.sheet_writer import write_reports

    return as_download(write_reports(title, reports, details), file_name(title) or "tdtool", "xlsx")


def as_download(data: bytes, name: str, extension: str) -> Response:
    response = send_file(
        io.BytesIO(data), DOWNLOAD_TYPES[extension], as_attachment=True, download_name=f"{name}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
