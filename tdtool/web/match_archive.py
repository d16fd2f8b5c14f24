"""The Matches tab: the list, importing, and the records."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.engine import find_engine_name
from tdtool.actions.match_reviews import reviewed, start_reviews, stop_reviews
from tdtool.actions.matches import Kept
from tdtool.errors import BadInput, StorageTrouble
from tdtool.forecast.match_records import LEAST_MOVES, records_of
from tdtool.forecast.title_record import RECORD
from tdtool.formats.match_reports import archive_report
from tdtool.tournament.notation import count_of_matches, many
from tdtool.tournament.values import tidy
from tdtool.web.context import data_folder, matches, reviewer
from tdtool.web.failures import previous_page
from tdtool.web.tables import as_workbook

blueprint = Blueprint("match_archive", __name__, url_prefix="/review/matches")

# More would keep the engines busy for the rest of the day, so the user is asked first.
REVIEWED_UNASKED = 60


@blueprint.get("")
def show() -> str:
    return _page()


@blueprint.post("")
def add() -> ResponseReturnValue:
    files = [(tidy(each.filename or "")[:200], each.stream) for each in request.files.getlist("files") if each.filename]
    try:
        if not files:
            raise BadInput("Choose one or more PGN files.")
        receipt = matches().add_files(files)
    except BadInput as error:
        return _page(refusal=str(error)), 422
    if not receipt.keys:
        return _page(refusal="The games hold no match of two players.", notes=receipt.notes), 422
    added = [matches().get(key) for key in receipt.keys]
    if sum(len(each.sheets) for each in added) <= REVIEWED_UNASKED:
        start_reviews(matches(), reviewer(), added)
    flash(f"{count_of_matches(len(added))} found, with {many(receipt.new_games, 'new game')}.", "good")
    if receipt.notes:
        return _page(notes=receipt.notes)
    return redirect(url_for("match_page.show", key=added[0].key) if len(added) == 1 else url_for(".show"), 303)


@blueprint.get("/records")
def records() -> str:
    known = matches().all()
    own = request.args.get("of") == "own" or ("of" not in request.args and not any(each.match.title for each in known))
    found = reviewed(matches(), reviewer(), _of_kind(known, "own" if own else "titles"))
    return render_template(
        "matches/records.html",
        own=own,
        found=found,
        records=records_of(found),
        least_moves=LEAST_MOVES,
        engine=find_engine_name(data_folder()),
    )


@blueprint.get("/matches.xlsx")
def workbook() -> ResponseReturnValue:
    return as_workbook("Matches", [archive_report([each.match for each in matches().all()])])


@blueprint.post("/review")
def review() -> ResponseReturnValue:
    start_reviews(matches(), reviewer(), _named())
    return redirect(previous_page() or url_for(".show"), 303)


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    stop_reviews(reviewer(), _named())
    return redirect(previous_page() or url_for(".show"), 303)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    gone = [each for each in _named() if not each.home]
    stop_reviews(reviewer(), gone)
    matches().remove(each.key for each in gone)
    flash(f"{count_of_matches(len(gone))} deleted.", "good")
    return redirect(url_for(".show"), 303)


def _named() -> list[Kept]:
    """The form's `of` is "titles", "own" or a match's key."""
    return _of_kind(matches().all(), request.form.get("of", ""))


def _of_kind(known: Sequence[Kept], kind: str) -> list[Kept]:
    return [each for each in known if kind in (each.key, "titles" if each.match.title else "own")]


def _page(**values: object) -> str:
    try:
        found = reviewed(matches(), reviewer(), matches().all())
    except StorageTrouble as error:
        found, values = [], {"refusal": str(error)}
    titles, keys = [each for each in found if each.match.title], {each.key for each in found}
    return render_template(
        "matches/list.html",
        own=[each for each in found if not each.match.title],
        titles=titles,
        lacking=[each for each in RECORD if each.key not in keys],
        engine=find_engine_name(data_folder()),
        **values,
    )
