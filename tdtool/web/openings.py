"""The opening explorer, and the calculator for a score."""

import threading
from contextlib import suppress
from functools import cache
from typing import Any

import chess
from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.library_players import UnknownPlayer, find_player
from tdtool.actions.openings import Filters, Position, position_after
from tdtool.errors import BadInput
from tdtool.formats import opening_reports
from tdtool.formats.pgn.games import read_moves
from tdtool.review.game import SIDES, Side
from tdtool.review.library.heading import HIGHEST_RATING
from tdtool.review.library.speed import KNOWN_SPEEDS
from tdtool.review.openings.names import named_positions
from tdtool.review.openings.score import Tally, typed_tally
from tdtool.tournament.values import MAX_TEXT, parse_whole, tidy
from tdtool.web.context import game_library
from tdtool.web.tables import as_workbook

FILTERS = ("min_rating", "max_rating", "speed", "player", "event", "since", "until")
COUNTS = ("wins", "draws", "losses")

blueprint = Blueprint("openings", __name__, url_prefix="/review/openings")


@blueprint.get("")
def show() -> ResponseReturnValue:
    """A slip in the line or a filter is said above the position, which is then shown unfiltered."""
    _load_names()
    library, values = game_library(), dict[str, Any]()
    if not _text("moves"):
        library.take_in_reviews()
    try:
        position = _position()
    except BadInput as error:
        values |= {"refusal": error, "nearest": error.nearest if isinstance(error, UnknownPlayer) else []}
        position = _without_filters()
    try:
        values["tally"] = _tally() if any(map(_text, COUNTS)) else None
    except BadInput as error:
        values["counts_refusal"] = error
    query = {key: text for key in ("moves", "colour", *FILTERS, *COUNTS) if (text := _text(key))}
    return render_template(
        "openings.html",
        position=position,
        query=query,
        to=lambda endpoint=".show", **changes: url_for(endpoint, **(query | changes)),
        filters=FILTERS,
        counts=COUNTS,
        speeds=[(name, name.capitalize()) for name in KNOWN_SPEEDS],
        texts=opening_reports,
        **values,
    )


@blueprint.get("/export.xlsx")
def download() -> Response:
    position = _position()
    report = opening_reports.next_moves_report(position.explored, _colour().capitalize())
    return as_workbook(position.title, [report], position.filters.described)


@blueprint.get("/score.xlsx")
def download_score() -> Response:
    return as_workbook("Score", [opening_reports.tally_report(_tally())])


def _position() -> Position:
    store, player = game_library().store(), _text("player")
    filters = Filters(
        side=SIDES[_colour()],
        min_rating=parse_whole(_text("min_rating"), "a rating", 0, HIGHEST_RATING),
        max_rating=parse_whole(_text("max_rating"), "a rating", 0, HIGHEST_RATING),
        speeds=[speed for name, speed in KNOWN_SPEEDS.items() if name == _text("speed")],
        player=player,
        event=_text("event"),
        since=_text("since"),
        until=_text("until"),
    )
    return position_after(store, _text("moves"), filters, find_player(store, player).ids if player else None)


def _without_filters() -> Position:
    """As far as the line is legal."""
    with suppress(BadInput):
        read_moves(_text("moves"), board := chess.Board())
    legal = chess.Board().variation_san(board.move_stack)
    return position_after(game_library().store(), legal, Filters(SIDES[_colour()]))


def _tally() -> Tally:
    return typed_tally(*map(_text, COUNTS))


def _colour() -> Side:
    return "black" if _text("colour") == "black" else "white"


def _text(key: str) -> str:
    text = tidy(request.args.get(key, ""))
    return text if key == "moves" else text[:MAX_TEXT]


@cache
def _load_names() -> None:
    """While the starting position is looked at, so that the first step does not wait for them."""
    threading.Thread(target=named_positions, name="opening names", daemon=True).start()
