"""The list of reviewed games, and sending new ones."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.engine import find_engine
from tdtool.actions.review_upload import read_upload
from tdtool.errors import BadInput, EngineTrouble, StorageTrouble
from tdtool.tournament.notation import count_of
from tdtool.web.context import data_folder, reviewer

PAGE_SIZE = 50

blueprint = Blueprint("review", __name__, url_prefix="/review")


@blueprint.get("")
def show() -> str:
    return _page()


@blueprint.post("")
def add() -> ResponseReturnValue:
    file, pasted = request.files.get("file"), request.form.get("pgn", "")
    data, name = (file.read(), file.filename) if file and file.filename else (pasted.encode(), "The pasted text")
    try:
        upload = read_upload(data, name)
    except BadInput as error:
        return _page(refusal=str(error), pasted=pasted), 422
    games = [read.game.unevaluated() if "reanalyse" in request.form else read.game for read in upload.games]
    if not games:
        return _page(refusal="No game could be reviewed.", notes=upload.notes, pasted=pasted), 422
    ids = reviewer().request_many(games)
    notes = upload.notes
    if len(games) == 1 and not notes:
        return redirect(url_for("review_game.show", review_id=ids[0]), 303)
    left_out = f", and {len(upload.skipped)} left out" if upload.skipped else ""
    flash(f"{count_of(len(games), 'game')} sent for review{left_out}.", "good")
    return _page(notes=notes) if notes else redirect(url_for(".show"), 303)


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    reviewer().stop([job.review_id for job in reviewer().in_hand()])
    return redirect(url_for(".show"), 303)


@blueprint.post("/go-on")
def go_on() -> ResponseReturnValue:
    reviewer().go_on(reviewer().store.unfinished())
    return redirect(url_for(".show"), 303)


def _page(**values: object) -> str:
    number = min(max(1, request.args.get("page", 1, type=int)), 10**6)
    try:
        engine = find_engine(data_folder())
    except EngineTrouble:
        engine = None
    # Before the list, so that the page goes on refreshing until it has shown the last result.
    jobs = reviewer().in_hand()
    try:
        summaries = reviewer().summaries(reviewer().store.latest(PAGE_SIZE + 1, (number - 1) * PAGE_SIZE))
        unfinished = set(reviewer().store.unfinished())
    except StorageTrouble as error:
        summaries, unfinished, values = [], set(), {"refusal": str(error)}
    in_hand = {job.review_id for job in jobs}
    return render_template(
        "review.html",
        engine=engine,
        summaries=summaries[:PAGE_SIZE],
        number=number,
        more=len(summaries) > PAGE_SIZE,
        to_review=len(in_hand & unfinished),
        to_check=len(in_hand - unfinished),
        stopped=len(unfinished - in_hand),
        **values,
    )
