"""Performance ratings and title norms."""

from pydantic import BaseModel
from werkzeug import Response

from tdtool.actions import norms
from tdtool.errors import NotFound
from tdtool.formats import norm_texts
from tdtool.formats.norm_reports import norm_reports, performance_report
from tdtool.formats.norm_sheet import norm_sheet
from tdtool.rating.norms import regulations
from tdtool.rating.norms.section import section_norms
from tdtool.tournament.model import NormEvent
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("norms")


class KindForm(BaseModel):
    kind: NormEvent


@blueprint.get("/norms")
def index() -> str:
    found = section_norms(here().event, here().section, brief=True)
    return page(
        "norms.html", found=found, reports=norm_reports(found), performances=performance_report(found), texts=norm_texts
    )


@blueprint.post("/norms")
def set_kind() -> Response:
    norms.set_kind(store(), ticket(), here().section.id, sent(KindForm).kind)
    return go("norms.index")


@blueprint.get("/norms/<int:number>")
def sheet(number: int) -> str:
    found = section_norms(here().event, here().section, number)
    if not found.players:
        raise NotFound(f"No player has the number {number}.")
    own = found.players[0]
    return page(
        "norm_sheet.html", found=found, own=own, sheet=norm_sheet(found.field, own), texts=norm_texts, rules=regulations
    )
