"""The list of reviewed games, and sending new ones."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.engine import find_engine_name
from tdtool.actions.review_upload import read_upload
from tdtool.errors import BadInput, Conflict, StorageTrouble
from tdtool.tournament.notation import count_of
from tdtool.tournament.values import tidy
from tdtool.web.context import data_folder, reviewer

PAGE_SIZE = 50

blueprint = Blueprint("review", __name__, url_prefix="/review")


@blueprint.get("")
def show() -> str:
    return _page()


@blueprint.post("")
def add() -> ResponseReturnValue:
    file, pasted = request.files.get("file"), request.form.get("pgn", "")
    filename = tidy(file.filename or "")[:200] if file else ""
    try:
        upload = read_upload(file.read() if file else pasted.encode(), filename or "The pasted text")
    except BadInput as error:
        return _page(refusal=str(error), pasted=pasted), 422
    games = [read.game.unevaluated() if "reanalyse" in request.form else read.game for read in upload.games]
    if not games:
        return _page(refusal="No game could be reviewed.", notes=upload.notes, pasted=pasted), 422
    ids = reviewer().request_many(games, filename or None)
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
    reviewer().go_on(list(reviewer().store.open_work()))
    return redirect(url_for(".show"), 303)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    ids = reviewer().store.find(request.form.get("find", ""))
    if len(ids) != request.form.get("count", type=int):
        raise Conflict("The list has changed since the page was shown. Nothing was deleted.")
    reviewer().remove(ids)
    flash(f"{count_of(len(ids), 'review')} deleted.", "good")
    return redirect(url_for(".show"), 303)


def _page(**values: object) -> str:
    number, words = max(1, request.args.get("page", 1, type=int)), request.args.get("find", "").strip()
    reviewer().notice_engine()
    # Before the list, so that the page goes on refreshing until it has shown the last result.
    in_hand = {job.review_id for job in reviewer().in_hand()}
    try:
        found, work = reviewer().store.find(words), reviewer().store.open_work()
        summaries = reviewer().summaries(reviewer().store.listed(found[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]))
    except StorageTrouble as error:
        found, work, summaries, values = [], {}, [], {"refusal": str(error)}
    return render_template(
        "review.html",
        engine=find_engine_name(data_folder()),
        summaries=summaries,
        words=words,
        found=len(found),
        number=number,
        more=len(found) > number * PAGE_SIZE,
        in_hand=len(in_hand),
        to_review=sum(work.get(each) is False for each in in_hand),
        stopped=len(work.keys() - in_hand),
        **values,
    )
