"""Standings and the crosstable, and the tournament as files."""

import io
import re

from flask import Response, request, send_file

from tdtool.actions.club import posted_ratings
from tdtool.actions.tournament_reviews import accuracy_sheets
from tdtool.formats import reports
from tdtool.formats.exports import DOWNLOAD_TYPES, MEDIA_TYPES, WHOLE_EVENT, export, losses
from tdtool.standings import table
from tdtool.web.context import here, page, reviewer, section_blueprint, store

blueprint = section_blueprint("tables")


@blueprint.get("/standings")
def standings() -> str:
    at = here()
    asked = request.args.get("after", type=int)
    ranked = table.standings(at.event, at.section, at.section.round(asked).number if asked else None)
    return page("standings.html", report=reports.standings_report(ranked), after=ranked.round)


@blueprint.get("/crosstable")
def crosstable() -> str:
    at = here()
    return page("crosstable.html", report=reports.crosstable_report(at.section, table.standings(at.event, at.section)))


@blueprint.get("/export")
def exports() -> str:
    at = here()
    return page("exports.html", losses={each: losses(at.event, at.section, each) for each in MEDIA_TYPES})


@blueprint.get("/export.<extension>")
def download(extension: str) -> Response:
    at = here()
    posted = posted_ratings(store(), at.stored, at.event.sections)
    accuracy = accuracy_sheets(reviewer(), at.stored) if extension == "xlsx" else None
    data = export(at.event, at.section, extension, posted, accuracy).data
    title = at.event.name if extension in WHOLE_EVENT else at.event.title(at.section)
    return as_download(data, file_name(title) or "tournament", extension)


def file_name(title: str) -> str:
    return " ".join(re.findall(r"[\w-]+", title))[:80]


def as_download(data: bytes, name: str, extension: str) -> Response:
    response = send_file(
        io.BytesIO(data), DOWNLOAD_TYPES[extension], as_attachment=True, download_name=f"{name}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
