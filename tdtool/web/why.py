"""Why a board, or a bye, is as it is; and why two others did not meet."""

from itertools import groupby

from flask import request
from flask.typing import ResponseReturnValue

from tdtool.actions.pairing import retraced
from tdtool.errors import BadInput, NotFound
from tdtool.pairing import explanation
from tdtool.tournament.entry_notes import entry_notes
from tdtool.tournament.notation import round_cells, spoken
from tdtool.tournament.values import fold
from tdtool.web.context import go, here, page, section_blueprint

blueprint = section_blueprint("why")


@blueprint.get("/rounds/<int:number>/why")
def show(number: int) -> ResponseReturnValue:
    at = here()
    if number >= at.section.next_round:
        return go("pairing.summary")
    names, own = explanation.competitor_names(at.event, at.section), at.section.competitor_numbers()
    player, against = (request.args.get(key, type=int) for key in ("player", "against"))
    values: dict[str, object] = {}
    try:
        if player in own:
            values = _answer(number, player, against if against in own and against != player else None)
    except (BadInput, NotFound) as error:
        values = {"error": error}
    notes = {} if at.section.system.of_teams else entry_notes(at.event)
    listed = {entry: f"{names[entry]} ({notes[entry]})" if entry in notes else names[entry] for entry in own}
    choices = sorted(listed.items(), key=lambda choice: fold(choice[1]))
    said = names if at.section.system.of_teams else {entry: spoken(name) for entry, name in names.items()}
    return page("why.html", number=number, names=said, choices=choices, player=player, against=against, **values)


def _answer(number: int, player: int, against: int | None) -> dict[str, object]:
    at = here()
    played, changed = at.section.round(number), bool(explanation.changes_to(at.section, number))
    with retraced(at.event, at.section, number, player) as (paired, engine):
        by_director = explanation.why_changed(at.section, number, paired.pairing, player)
        reasons, why_not = by_director or explanation.why(paired, engine, player), None
        if against:
            why_not = explanation.why_not_after_change(paired, played, player, against) if changed else []
            why_not = why_not or explanation.why_not(paired, engine, player, against)
    board = (explanation.as_it_stands(played) if by_director else paired.pairing).board_of(player)
    competitors = paired.field.by_entry()
    then = {each.entry: each.number for each in paired.record.inputs} if paired.record else None
    numbers = then or at.section.competitor_numbers()
    shown = (competitors[entry] for entry in dict.fromkeys([*(board or [player]), against]) if entry in competitors)
    return {
        "paired": paired,
        "board": board,
        "changed_elsewhere": changed and (against or not by_director),
        "revised": played.revision,
        "reasons": [(topic, list(together)) for topic, together in groupby(reasons, key=lambda each: each.topic)],
        "why_not": why_not,
        "differs": not paired.record and not explanation.was_played(at.section, number, paired.pairing, player),
        "rows": [(numbers[each.entry], each, round_cells(each.card, numbers, number - 1)) for each in shown],
    }
