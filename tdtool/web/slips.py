"""Results by table number, from slips of any section in any order, and the second pass that checks them."""

from flask import request
from flask.typing import ResponseReturnValue

from tdtool.actions import results
from tdtool.tournament.in_play import games_in_play, placed_in, round_in_play
from tdtool.tournament.notation import parse_result
from tdtool.web.context import here, page, section_blueprint, sent, store, ticket
from tdtool.web.game_states import for_scripts
from tdtool.web.rounds import Entered, late_correction, saved_game

blueprint = section_blueprint("slips")


class Checked(Entered):
    corrects: bool = False  # it differs from the first entry, and the director says that it is the right one


@blueprint.get("/by-table")
def show() -> str:
    """`round` is this section's; the others come with the round that they are playing. `check` is list or table."""
    at, check = here(), request.args.get("check")
    check = check if check in ("list", "table") else None
    asked = next((each for each in at.section.rounds if str(each.number) == request.args.get("round")), None)
    own = asked or round_in_play(at.section)
    others = [] if check == "list" else [each for each in at.event.sections if each.id != at.section.id]
    rounds = [(at.section, own), *((each, round_in_play(each)) for each in others)]
    select = placed_in if check == "list" else games_in_play
    games = [placed for section, shown in rounds if shown for placed in select(section, shown)]
    return page("slips.html", check=check, shown=own, rounds=rounds, desk=for_scripts(games))


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    entered = sent(Checked)
    result = parse_result(entered.result)
    if address := late_correction(entered):
        return {"late": address}
    record = results.correct_on_checking if entered.corrects else results.check_result
    return saved_game(record(store(), ticket(), here().section.id, entered.game, result), entered.game)
