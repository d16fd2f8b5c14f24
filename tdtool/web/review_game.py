"""One game's review: the page, and the game as annotated PGN."""

from flask import Blueprint, Response, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from tdtool.errors import Conflict
from tdtool.formats.pgn_review import write_annotated_pgn
from tdtool.review import accuracy
from tdtool.review.comparison import compare_formulas
from tdtool.review.game import SIDES
from tdtool.web.context import reviewer
from tdtool.web.tables import as_download, file_name

blueprint = Blueprint("review_game", __name__, url_prefix="/review/games/<review_id>")


@blueprint.get("")
def show(review_id: str) -> str:
    progress = reviewer().progress(review_id)
    done = progress.status == "done"
    compared = {side: compare_formulas(progress.game, progress.evaluations, side) for side in SIDES if done}
    return render_template(
        "review_game.html",
        progress=progress,
        compared={side: comparison for side, comparison in compared.items() if comparison},
        scale=accuracy,
    )


@blueprint.get("/annotated.pgn")
def download(review_id: str) -> Response:
    progress = reviewer().progress(review_id)
    if progress.status != "done":
        raise Conflict("The review is not complete yet.")
    game = progress.game
    name = file_name(f"{game.white or 'White'} - {game.black or 'Black'}")
    return as_download(write_annotated_pgn(game, progress.review, progress.source).encode(), name, "pgn")


@blueprint.post("/retry")
def retry(review_id: str) -> ResponseReturnValue:
    reviewer().retry(review_id)
    return redirect(url_for(".show", review_id=review_id), 303)


@blueprint.post("/again")
def analyse_again(review_id: str) -> ResponseReturnValue:
    """A new review, by the engine alone and with today's budget. This one stays as it is."""
    stored = reviewer().store.load(review_id)
    again = reviewer().request(stored.game.unevaluated(), stored.formula)
    if again.id == review_id:
        flash("This review was made with the present budget. Raise it on the Engine page for a deeper one.", "warning")
    return redirect(url_for(".show", review_id=again.id), 303)


@blueprint.post("/remove")
def remove(review_id: str) -> ResponseReturnValue:
    reviewer().remove(review_id)
    flash("The review was deleted.", "good")
    return redirect(url_for("review.show"), 303)
