"""The problem list, and the two answers to a problem that take one click. The desk sends those too."""

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import check_in, moving
from tdtool.store.events import Stored
from tdtool.tournament.check_in import section_of
from tdtool.tournament.extra_games import at_the_board
from tdtool.tournament.fields import FIELDS
from tdtool.tournament.listed import LIST_NAMES
from tdtool.tournament.moving import same_points
from tdtool.tournament.problems import problems
from tdtool.web.context import Here, go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.desk_view import desk_answer

blueprint = section_blueprint("problems")


class Move(BaseModel):
    player: int
    target: int


class Waiver(BaseModel):
    player: int
    waiver: str


@blueprint.get("/problems")
def show() -> str:
    at = here()
    return page(
        "problems.html",
        problems=problems(at.event),
        people=at.event.people_by_entry(),
        sections={each.id: (each.name, Here(at.stored, each).url("players.grid")) for each in at.event.sections},
        fields=FIELDS,
        federations=LIST_NAMES,
    )


@blueprint.post("/problems/move")
def move() -> ResponseReturnValue:
    """The player keeps their score, as far as byes can give it."""
    asked, event = sent(Move), here().event
    section = section_of(event, asked.player)
    entry = section.entry(asked.player)
    byes = same_points(section, entry, event.section(asked.target))
    stored = moving.move(store(), ticket(), section.id, entry.id, asked.target, byes)
    moved = max(each.id for each in stored.event.section(asked.target).entries if each.person == entry.person)
    waiting = f"Their game in {section.name} has no result. Enter it, or a forfeit."
    return _answer(stored, moved, [waiting] if at_the_board(stored.event, entry.id) else [])


@blueprint.post("/problems/allow")
def allow() -> ResponseReturnValue:
    asked = sent(Waiver)
    return _answer(check_in.waive(store(), ticket(), asked.player, asked.waiver), asked.player, [])


def _answer(stored: Stored, entry_id: int, notes: list[str]) -> ResponseReturnValue:
    if request.is_json:
        return desk_answer(stored, entry_id, notes)
    flash(f"{store().history(stored.id, 1)[0].summary}.", "good")
    for note in notes:
        flash(note, "warning")
    return go("problems.show")
