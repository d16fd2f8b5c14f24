"""A tournament's changes, and undoing them."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.store.journal import CHECK
from tdtool.store.undo import can_undo
from tdtool.tournament.values import fold
from tdtool.web.context import Here, here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import previous_page

blueprint = section_blueprint("history")
SHOWN = 200  # on a page


class Undo(BaseModel):
    change: int
    asked: bool = False  # the director has been told that the change is a deputy's


@blueprint.get("/history")
def changes() -> str:
    """`find` keeps the changes whose line or author has that text. Checks are left out unless `checks` is given."""
    every, wanted = store().history(here().stored.id), _plain(request.args.get("find", ""))
    found = [each for each in every if each.name != CHECK or request.args.get("checks")]
    if wanted:
        found = [each for each in found if wanted in _plain(f"{each.summary} {each.by or 'Director'}")]
    pages = max(1, -(-len(found) // SHOWN))
    number = min(max(1, request.args.get("page", 1, type=int)), pages)
    return page(
        "history.html",
        changes=found[(number - 1) * SHOWN : number * SHOWN],
        found=len(found),
        checks=sum(each.name == CHECK for each in every),
        number=number,
        pages=pages,
        can_undo=can_undo,
    )


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    asked, stamp = sent(Undo), ticket()
    history = here().url("history.changes")
    back = previous_page() or history
    if not (asked.asked or store().versions_around(stamp.key)):
        original = store().taken_back_by_undoing(stamp.event, asked.change)
        if original and original.by:
            return page("undo_question.html", change=asked.change, original=original, back=back)
    store().undo(stamp, asked.change)
    flash(store().history(stamp.event, 1)[0].summary, "good")
    if here().url("history.undo") in back:  # the question's page has no address of its own
        back = history
    game = store().game_changed_by(asked.change)
    if game and not any(each in back for each in (history, here().url("slips.show"), here().url("pairing.summary"))):
        # Back to the board, so that the next key corrects this game and no other.
        at = Here(here().stored, here().event.section(game.section))
        back = at.url("rounds.results", number=game.round, game=game.part.id)
    return redirect(back, 303)


def _plain(text: str) -> str:
    """As it can be typed on any keyboard."""
    typed = " ".join(text.split()).replace("–", "-").replace("−", "-").replace("½", "1/2")
    return typed.lower() if typed.isascii() else fold(typed)
