"""The Follow live page: choosing the file and the delay, and then the boards."""

from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Flask, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.endings import endings_for
from tdtool.actions.engine import engine_settings, find_engine_name
from tdtool.actions.hall_interlock import HallInterlock
from tdtool.actions.live import Follower
from tdtool.actions.live_matches import matches_on
from tdtool.errors import BadInput, Conflict, StorageTrouble
from tdtool.formats import match_plots
from tdtool.formats.pgn.relay import MAX_BOARDS, MAX_RELAY_BYTES
from tdtool.review.game import Game
from tdtool.store.settings import MAX_DELAY_MINUTES
from tdtool.web.context import data_folder, matches
from tdtool.web.failures import status_of
from tdtool.web.forecasts import EXAMPLE

blueprint = Blueprint("live", __name__, url_prefix="/review/live")


def install(app: Flask, folder: Path) -> None:
    app.extensions["hall interlock"] = HallInterlock()
    app.extensions["follower"] = Follower(folder, app.extensions["reviewer"], app.extensions["hall interlock"])
    app.register_blueprint(blueprint)


def _follower() -> Follower:
    follower: Follower = current_app.extensions["follower"]
    return follower


@blueprint.get("")
def show() -> str:
    return _page(_follower().interlock.refusal("live"))


@blueprint.post("")
def start() -> ResponseReturnValue:
    try:
        _follower().start(request.form.get("path", ""), request.form.get("delay", ""))
    except (BadInput, Conflict) as error:
        return _page(str(error)), status_of(error)
    return redirect(url_for(".show"), 303)


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    _follower().stop()
    return redirect(url_for(".show"), 303)


@blueprint.get("/boards")
def boards() -> ResponseReturnValue:
    """The tiles that have changed since the version that the page has."""
    broadcast = _follower().broadcast
    if not broadcast:
        return {"broadcast": None}
    # The status first: it must not say that the wait is over before the tiles are there.
    status, changes = broadcast.status(), broadcast.wall.since(request.args.get("since", 0, type=int))
    return {"broadcast": broadcast.id, **asdict(status), **vars(changes), "tiles": list(map(vars, changes.tiles))}


@blueprint.get("/match")
def match() -> str:
    """The part of the page about a match that is played on the wall."""
    broadcast, values = _follower().broadcast, dict[str, object]()
    try:
        if broadcast:
            found = matches_on(broadcast.wall, matches(), endings_for(data_folder()).endings)
            values = {
                "found": found.matches,
                "beyond": found.beyond,
                "describe": found.unknown and _to_calculator(found.unknown),
            }
    except (BadInput, StorageTrouble) as error:
        values = {"trouble": str(error)}
    return render_template("live_match.html", plots=match_plots, **values)


@blueprint.post("/review")
def review() -> ResponseReturnValue:
    review_id = _follower().review(request.form.get("broadcast", ""), request.form.get("tile", 0, type=int))
    return redirect(url_for("review_game.show", review_id=review_id), 303)


def _to_calculator(game: Game) -> str:
    """Its first player has White in the odd games."""
    sides = ("Black", "White") if (game.tag("Round") or "1").partition(".")[0][-1:] in "02468" else ("White", "Black")
    players = {key: game.tag(side) or "" for key, side in zip(("first", "second"), sides, strict=True)}
    ratings = {f"{key}_rating": game.tag(f"{side}Elo") or "" for key, side in zip(players, sides, strict=True)}
    return f"{url_for('forecasts.calculator')}?{urlencode(EXAMPLE | players | ratings)}"


def _page(refusal: str | None) -> str:
    if broadcast := _follower().broadcast:
        return render_template("live_boards.html", broadcast=broadcast, refusal=refusal)
    settings = engine_settings(data_folder())
    return render_template(
        "live.html",
        refusal=refusal,
        engine=find_engine_name(data_folder()),
        form={"path": settings.live_path or "", "delay": f"{settings.live_delay_minutes:g}"} | request.form.to_dict(),
        max_delay=MAX_DELAY_MINUTES,
        max_boards=MAX_BOARDS,
        max_megabytes=MAX_RELAY_BYTES // 1_000_000,
    )
