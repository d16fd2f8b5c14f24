"""A tournament's changes, and undoing them."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.store.undo import can_undo
from tdtool.web.context import Here, here, page, section_blueprint, sent, store, ticket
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
    change = sent(Undo).change
    store().undo(ticket(), change)
    flash(store().history(here().stored.id, 1)[0].summary, "good")
    history = here().url("history.changes")
    back, game = previous_page() or history, store().game_changed_by(change)
    if game and history not in back:
        # Back to the board, so that the next key corrects this game and no other.
        at = Here(here().stored, here().event.section(game.section))
        back = at.url("rounds.results", number=game.round, game=game.part.id)
    return redirect(back, 303)
