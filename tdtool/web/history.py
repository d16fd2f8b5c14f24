"""A tournament's changes, and undoing them."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.store.undo import can_undo
from tdtool.web.context import here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import previous_page

blueprint = section_blueprint("history")
SHOWN = 200


class Undo(BaseModel):
    change: int


@blueprint.get("/history")
def changes() -> str:
    most = None if "all" in request.args else SHOWN
    found = store().history(here().stored.id, most)
    return page("history.html", changes=found, can_undo=can_undo, more=len(found) == most)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    store().undo(ticket(), sent(Undo).change)
    flash(store().history(here().stored.id, 1)[0].summary, "good")
    return redirect(previous_page() or here().url("history.changes"), 303)
