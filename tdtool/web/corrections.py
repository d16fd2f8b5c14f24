"""One game's result, side by side and with a note; what a late correction affects; temporary results."""

from collections.abc import Mapping
from typing import Literal

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import results
from tdtool.actions.consequences import consequences
from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament import corrections, temporary
from tdtool.tournament.in_play import Placed, locate, placed_in
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import Outcome, OutcomePair, Result
from tdtool.tournament.values import parse_text
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import previous_page, status_of

blueprint = section_blueprint("corrections")
blueprint.add_app_template_global(temporary.awaited, "awaited_games")
blueprint.add_app_template_global(placed_in)


class Sides(BaseModel):
    game: int
    white: Outcome | None = None
    black: Outcome | None = None

    def outcomes(self) -> tuple[Outcome, Outcome] | None:
        if self.white and self.black:
            return self.white, self.black
        if self.white or self.black:
            raise BadInput(f"{'Black' if self.white else 'White'} has no result. Choose one for each side, or none.")
        return None


class Decided(Sides):
    unrated: bool = False
    note: str = ""
    scope: Literal["all", "rating"] | None = None  # chosen once the consequences have been shown
    back: str = ""

    def result(self) -> Result | None:
        outcomes = self.outcomes()
        return outcomes and Result(*outcomes, rated=not (self.unrated and outcomes[0].played))


class Undecided(BaseModel):
    round: int


@blueprint.get("/game")
def show() -> ResponseReturnValue:
    """With `result`, as that was keyed in on another page."""
    try:
        placed = locate(here().section, request.args.get("game", 0, type=int))
    except NotFound:
        return go("rounds.current")
    game, keyed = placed.game, request.args.get("result")
    result = game.result if keyed is None else parse_result(keyed)
    form = {"note": game.note, "back": previous_page() or ""}
    if result:
        form |= {"white": result.white, "black": result.black, "unrated": "" if result.rated else "yes"}
    return _consequences(placed, form, result) if _asks_first(placed, result) else _page(placed, form)


@blueprint.post("/game")
def decide() -> ResponseReturnValue:
    at, asked, stamp = here(), sent(Decided), ticket()
    placed = locate(at.section, asked.game)
    try:
        result, note = asked.result(), parse_text(asked.note) or ""
        if asked.scope is None and _asks_first(placed, result):
            return _consequences(placed, request.form, result)
        stored = results.decide_result(
            store(), stamp, at.section.id, asked.game, result, note, rating_only=asked.scope == "rating"
        )
    except (BadInput, Conflict) as error:
        return _page(placed, request.form, error=error), status_of(error)
    if stored.version != at.stored.version:
        flash(store().history(stored.id, 1)[0].summary, "good")
    return redirect(_way_back(placed, asked.back), 303)


@blueprint.post("/temporary")
def set_temporary() -> ResponseReturnValue:
    asked, stamp = sent(Sides), ticket()
    outcomes = asked.outcomes()
    results.set_temporary(store(), stamp, here().section.id, asked.game, outcomes and OutcomePair(*outcomes))
    return go("pairing.summary")


@blueprint.post("/temporary/draws")
def draw_undecided() -> ResponseReturnValue:
    results.draw_undecided(store(), ticket(), here().section.id, sent(Undecided).round)
    return go("pairing.summary")


def _asks_first(placed: Placed, result: Result | None) -> bool:
    return result != placed.game.result and corrections.is_late(placed)


def _way_back(placed: Placed, came_from: str) -> str:
    """To the pile of slips, or else to the game's own board."""
    if came_from.startswith(request.host_url) and "/by-table" in came_from and came_from.isprintable():
        return came_from
    return here().url("rounds.results", number=placed.round.number, game=placed.game.id)


def _consequences(placed: Placed, form: Mapping[str, str], result: Result | None) -> str:
    found = consequences(here().event, placed, result)
    return _page(placed, form, proposed=result, consequences=found, advice=corrections.advice_on(placed))


def _page(placed: Placed, form: Mapping[str, str], **values: object) -> str:
    people = here().event.people_by_entry()
    return page(
        "correction.html" if "consequences" in values else "game_result.html",
        placed=placed,
        white=people[placed.game.white].name,
        black=people[placed.game.black].name,
        form=form,
        late=corrections.is_late(placed),
        back=_way_back(placed, form.get("back", "")),
        **values,
    )
