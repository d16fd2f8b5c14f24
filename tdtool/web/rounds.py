"""A round's pairings and the entry of its results."""

from flask import redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import results as entering
from tdtool.formats.round_sheet import round_report, without_game
from tdtool.pairing.explanation import competitor_names
from tdtool.store.events import Stored
from tdtool.tournament import corrections
from tdtool.tournament.in_play import locate, placed_in
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.web.context import (
    go,
    here,
    offers_as_json,
    page,
    saved,
    section_blueprint,
    sent,
    store,
    ticket,
    undo_offers,
)
from tdtool.web.game_states import for_scripts, state_of

blueprint = section_blueprint("rounds")


class Entered(BaseModel):
    game: int
    result: str = Field(max_length=40)
    ask_if_late: bool = False  # a late correction is then not saved: the answer is the page of its consequences


@blueprint.get("/")
def next_step() -> ResponseReturnValue:
    return redirect(here().next_step())


@blueprint.get("/rounds/")
def current() -> ResponseReturnValue:
    paired = here().section.rounds
    if not paired:
        return go("pairing.summary")
    return go("rounds.results", number=next((each for each in paired if each.undecided), paired[-1]).number)


@blueprint.get("/rounds/<int:number>")
def results(number: int) -> ResponseReturnValue:
    at = here()
    if number >= at.section.next_round:
        return go("pairing.summary")  # as after undoing its pairing
    shown = at.section.round(number)
    names = competitor_names(at.event, at.section)
    on_page = at.section.rounds if at.section.system is PairingSystem.MATCH else [shown]
    return page(
        at.kind.templates("round.html"),
        shown=shown,
        report=round_report(at.event, at.section, shown),
        without_game=without_game(at.section, shown),
        broken=[each.spelled(names) for record in shown.records for each in record.warnings],
        desk=for_scripts([placed for each in on_page for placed in placed_in(at.section, each)]),
        corrected_legend=corrections.LEGEND,
        **at.kind.round_values(shown),
    )


@blueprint.post("/result")
def enter_result() -> ResponseReturnValue:
    entered = sent(Entered)
    result = parse_result(entered.result)
    if address := late_correction(entered):
        return {"late": address}
    return saved_game(entering.enter_result(store(), ticket(), here().section.id, entered.game, result), entered.game)


def late_correction(entered: Entered) -> str | None:
    if not (entered.ask_if_late and corrections.is_late(placed := locate(here().section, entered.game))):
        return None
    if parse_result(entered.result) == placed.game.result:  # as when a request is sent again
        return None
    return here().url("corrections.show", game=entered.game, result=entered.result)


def saved_game(stored: Stored, game_id: int) -> dict[str, object]:
    return saved(stored, game=state_of(locate(stored.event.section(here().section.id), game_id).game))


@blueprint.get("/changes")
def changes() -> ResponseReturnValue:
    """What has happened to the event's games after the version `since`. Open pages ask every few seconds."""
    stored = here().stored
    since = max(0, request.args.get("since", stored.version, type=int))
    if since >= stored.version:
        return {"version": stored.version}
    touches = store().touches_since(stored, since)
    entered = {each.after.part.id: state_of(each.after.part) | {"by": each.by} for each in touches if each.after}
    moved = [record for each in touches if not each.keeps_pairing for record in (each.before, each.after) if record]
    return {
        "version": stored.version,
        "games": list(entered.values()),
        "moved": [{"id": each.part.id, "section": each.section, "round": each.round} for each in moved],
        "only_results": all(each.keeps_pairing for each in touches),
        **offers_as_json(undo_offers(store().next_to_undo(stored.id), store().history(stored.id, 1))),
    }
