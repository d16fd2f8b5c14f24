"""A round's pairings and the entry of its results."""

from flask import redirect
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import results as entering
from tdtool.formats.round_sheet import round_report, without_game
from tdtool.pairing.explanation import competitor_names
from tdtool.tournament.notation import parse_result, result_text
from tdtool.web.context import go, here, page, saved, section_blueprint, sent, store, ticket

blueprint = section_blueprint("rounds")


class Entered(BaseModel):
    game: int
    result: str = Field(max_length=40)


@blueprint.get("/")
def next_step() -> ResponseReturnValue:
    return redirect(here().next_step())


@blueprint.get("/rounds/")
def current() -> ResponseReturnValue:
    paired = here().section.rounds
    if not paired:
        return go("pairing.summary")
    return go("rounds.results", number=next((each for each in paired if each.unfinished), paired[-1]).number)


@blueprint.get("/rounds/<int:number>")
def results(number: int) -> ResponseReturnValue:
    at = here()
    if number >= at.section.next_round:
        return go("pairing.summary")  # as after undoing its pairing
    shown = at.section.round(number)
    names = competitor_names(at.event, at.section)
    return page(
        at.kind.templates("round.html"),
        shown=shown,
        report=round_report(at.event, at.section, shown),
        without_game=without_game(at.section, shown),
        broken=[each.spelled(names) for record in shown.records for each in record.warnings],
        **at.kind.round_values(shown),
    )


@blueprint.post("/result")
def enter_result() -> ResponseReturnValue:
    entered = sent(Entered)
    result = parse_result(entered.result)
    stored = entering.enter_result(store(), ticket(), here().section.id, entered.game, result)
    return saved(stored, result=result_text(result))
