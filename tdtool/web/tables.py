"""Standings, the crosstable and rating changes, on the page and as files."""

import io
import re

from flask import Response, request, send_file

from tdtool.formats import reports
from tdtool.formats.exports import MEDIA_TYPES, WHOLE_EVENT, export, losses
from tdtool.rating.systems import rate_section
from tdtool.standings import table
from tdtool.web.context import here, page, section_blueprint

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


@blueprint.get("/ratings")
def ratings() -> str:
    at = here()
    systems = at.section.rating_systems
    system = request.args.get("system") or next(iter(systems), None)
    report = reports.ratings_report(rate_section(at.event, at.section, system)) if system else None
    return page("ratings.html", report=report, system=system)


@blueprint.get("/export")
def exports() -> str:
    at = here()
    return page("exports.html", losses={each: losses(at.event, at.section, each) for each in MEDIA_TYPES})


@blueprint.get("/export.<extension>")
def download(extension: str) -> Response:
    at = here()
    data = export(at.event, at.section, extension).data
    title = at.event.name if extension in WHOLE_EVENT else at.event.title(at.section)
    name = " ".join(re.findall(r"[\w-]+", title))[:80] or "tournament"
    response = send_file(
        io.BytesIO(data), MEDIA_TYPES[extension], as_attachment=True, download_name=f"{name}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
