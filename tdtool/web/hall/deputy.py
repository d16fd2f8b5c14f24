"""A deputy's pages: signing in, choosing a table, and handing in its result."""

from dataclasses import dataclass
from typing import Literal, get_args

from flask import Blueprint, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions.deputies import Deputies
from tdtool.actions.deputy_results import CLASH, Slip, find_game, hand_in
from tdtool.errors import BadInput, Conflict, NotFound, StorageTrouble
from tdtool.store.events import EventStore
from tdtool.store.hall import HallFile
from tdtool.tournament.in_play import Placed, current_round, placed_in, rounds_in_play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import parse_result
from tdtool.tournament.publishing import for_the_public
from tdtool.web import csrf
from tdtool.web.context import new_key, request_key, sent
from tdtool.web.failures import status_of
from tdtool.web.hall.drawing import draw

HOME = "/deputy"
COOKIE, COOKIE_SECONDS = "tdtool-deputy", 14 * 24 * 3600
Offered = Literal["1–0", "½–½", "0–1", "+/−", "−/+", "−/−"]
LABELS = ("White wins", "Draw", "Black wins", "White by forfeit", "Black by forfeit", "Both forfeit")

blueprint = Blueprint("deputy", __name__, url_prefix=HOME)


@dataclass(frozen=True, slots=True)
class Desk:
    store: EventStore
    event_id: str
    file: HallFile
    deputies: Deputies
    secret: str  # behind the forms' tokens


class Sent(BaseModel):
    game: int
    white: int
    black: int
    result: Offered


@blueprint.before_request
def _find_deputy() -> ResponseReturnValue | None:
    g.deputy = _desk().deputies.signed_in(_desk().event_id, request.cookies.get(COOKIE, ""))
    if request.endpoint == "deputy.save" and not g.deputy:
        return _draw("sign_in.html", error="Not saved: this phone is not signed in any more."), 403
    csrf.require(_token())
    return None if g.deputy or request.endpoint == "deputy.sign_in" else _draw("sign_in.html")


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    try:
        deputy = _desk().deputies.sign_in(_desk().event_id, request.form.get("pin", ""), request.remote_addr or "")
    except (BadInput, Conflict) as error:
        return _draw("sign_in.html", error=str(error)), 429 if isinstance(error, Conflict) else 422
    response = redirect(HOME, 303)
    # Lax, because some phones take a link from the camera for one from another site. A POST must show its Origin.
    response.set_cookie(COOKIE, deputy.token, COOKIE_SECONDS, path=HOME, httponly=True, samesite="Lax")
    return response


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    response = redirect(HOME, 303)
    response.delete_cookie(COOKIE, path=HOME)
    return response


@blueprint.get("/", strict_slashes=False)
def tables() -> ResponseReturnValue:
    event, typed = _event(), request.args.get("table", "").strip()
    if not typed:
        saved = find_game(event, request.args.get("saved", 0, type=int))
        return _list(event, saved=saved if saved and saved.game.result else None)
    found = [board for board in _boards(event) if str(board.table) == typed.lstrip("0")]
    if len(found) == 1:
        return _slip(event, found[0])
    return _list(event, found, typed=typed) if found else _list(event, error=f"No game is at table {typed[:20]}.")


@blueprint.get("/game")
def game() -> ResponseReturnValue:
    event, wanted = _event(), request.args.get("id", type=int)
    board = next((each for each in _boards(event) if each.game.id == wanted), None)
    return _slip(event, board) if board else _list(event, error="That game is not being played any more.")


@blueprint.post("/result")
def save() -> ResponseReturnValue:
    try:
        form = sent(Sent)
        result = parse_result(form.result)
        assert result
        slip = Slip(form.game, form.white, form.black, result)
        hand_in(_desk().store, _desk().file, g.deputy, f"hall-{request_key()}", slip)
    except (BadInput, Conflict, NotFound) as error:
        heading = "Clash, not saved." if error.code == CLASH else "Not saved."
        return _list(_event(), error=f"{heading} {error}"), status_of(error)
    except StorageTrouble as error:  # its words name a folder of the director's
        return _list(
            _event(), error="Not saved. The director's computer cannot save now: tell the director."
        ), status_of(error)
    return redirect(f"{HOME}?saved={form.game}", 303)


def _desk() -> Desk:
    desk: Desk = current_app.extensions["deputy desk"]
    return desk


def _event() -> Event:
    """Not the shelf's, which may be some seconds behind."""
    return for_the_public(_desk().store.load(_desk().event_id).event)


def _boards(event: Event) -> list[Placed]:
    """By table: the games still to finish, and the current round's others, whose results a deputy may dispute."""
    found = []
    for section in event.sections:
        current = current_round(section)
        found += placed_in(section, current) if current else []
        for each in rounds_in_play(section):
            if each is not current:
                found += [board for board in placed_in(section, each) if board.game.result is None]
    return sorted(found, key=lambda board: (board.table, board.round.number))


def _list(event: Event, boards: list[Placed] | None = None, **values: object) -> str:
    boards = boards or [board for board in _boards(event) if board.game.result is None]
    return _page("deputy_tables.html", event, boards=boards, **values)


def _slip(event: Event, board: Placed) -> str:
    results = list(zip(get_args(Offered), LABELS, strict=True))
    return _page("deputy_slip.html", event, board=board, results=results, key=new_key())


def _page(template: str, event: Event, **values: object) -> str:
    return _draw(template, event=event, people=event.people_by_entry(), deputy=g.deputy.name, **values)


def _draw(template: str, **values: object) -> str:
    return draw(template, csrf_field=csrf.hidden_field(_token()), **values)


def _token() -> str:
    """A deputy's own, so that nobody else in the hall can read it off the page for signing in."""
    return csrf.token_for(_desk().secret, f"deputy {g.deputy.token if g.deputy else ''}")
