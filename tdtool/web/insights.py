"""A player's insights, the games behind them, and the player's other names."""

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.insights import study
from tdtool.actions.library_players import Player, UnknownPlayer, find_player, link_names, most_games, other_spellings
from tdtool.errors import NotFound
from tdtool.formats import insight_reports
from tdtool.review.library.speed import KNOWN_SPEEDS, Speed
from tdtool.review.player_names import could_be_one
from tdtool.web import insight_charts
from tdtool.web.context import game_library
from tdtool.web.tables import as_workbook

SUGGESTED_NAMES = 300
PAGE_SIZE = 100

blueprint = Blueprint("insights", __name__, url_prefix="/review/insights")


@blueprint.get("")
def show() -> ResponseReturnValue:
    library, asked = game_library(), request.args.get("player", "").strip()
    frame = {
        "taking_in": library.take_in_reviews(),
        "names": most_games(library.store(), SUGGESTED_NAMES),
        "asked": asked,
        "engine_backlog": library.engine_backlog,
    }
    if not asked:
        return render_template("insights/choose.html", **frame)
    try:
        player = _player()
    except UnknownPlayer as unknown:
        return render_template("insights/choose.html", unknown=unknown, could_be_one=could_be_one, **frame)
    found, reviewing = library.study(player, _speed())
    return render_template(
        "insights/player.html",
        study=found,
        reviewing=reviewing,
        others=other_spellings(library.store(), player),
        chosen=_chosen(),
        texts=insight_reports,
        charts=insight_charts,
        **frame,
    )


@blueprint.get("/games")
def games() -> str:
    """Those of the rows of a topic that have one of the labels."""
    found, labels = study(game_library().store(), _player(), _speed()), request.args.getlist("row")
    topic = found.insights.topics.get(request.args.get("topic", ""))
    if topic is None:
        raise NotFound("There is no such insight.")
    cases = insight_reports.worst_first(group for group in topic.groups if group.label in labels)
    number = max(1, request.args.get("page", 1, type=int))
    return render_template(
        "insights/games.html",
        study=found,
        title=insight_reports.LAYOUTS[topic.key].title,
        labels=labels,
        cases=cases[(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
        count=len(cases),
        number=number,
        more=len(cases) > number * PAGE_SIZE,
        chosen=_chosen(),
    )


@blueprint.get("/export.xlsx")
def download() -> Response:
    found = study(game_library().store(), _player(), speed := _speed())
    reports = insight_reports.insight_reports(found.insights, found.basis)
    return as_workbook(found.player.name.written, reports, [str(speed or "")])


@blueprint.post("/review")
def review_all() -> ResponseReturnValue:
    game_library().review_all(_player(), _speed())
    return _back()


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    game_library().stop_reviews()
    return _back()


@blueprint.post("/link")
def link() -> ResponseReturnValue:
    link_names(game_library().store(), request.args.get("player", ""), request.form.get("other", ""))
    flash("The names are linked: their games now count as one person's.", "good")
    return _back()


@blueprint.post("/unlink")
def unlink() -> ResponseReturnValue:
    player = _player()
    name = next((each for each in player.names[1:] if each.id == request.form.get("name", type=int)), None)
    if name:
        game_library().store().names.unlink(player.name.id, name.id)
        flash(f"{name.label} is no longer linked.", "good")
    return _back()


@blueprint.errorhandler(UnknownPlayer)
def _unknown(error: UnknownPlayer) -> ResponseReturnValue:
    """The player's games may have been removed since the link was made. The page then offers the nearest names."""
    if request.method == "POST":
        flash(str(error), "error")
    return _back()


def _player() -> Player:
    return find_player(game_library().store(), request.args.get("player", ""))


def _speed() -> Speed | None:
    return KNOWN_SPEEDS.get(request.args.get("speed", ""))


def _chosen() -> dict[str, str | None]:
    return {"player": request.args.get("player", ""), "speed": str(_speed() or "") or None}


def _back() -> ResponseReturnValue:
    chosen = _chosen()
    return redirect(url_for(".show", player=chosen["player"], speed=chosen["speed"]), 303)
