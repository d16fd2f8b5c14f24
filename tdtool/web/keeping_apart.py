"""The page for players who must not meet."""

from flask import flash
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import keeping_apart
from tdtool.tournament.apart_rules import Apart, ApartRules
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.keeping_apart import circles, in_force
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.name_order import in_name_order

blueprint = section_blueprint("keeping_apart")


class Ban(BaseModel):
    first: int
    second: int
    last_round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class Rules(BaseModel):
    family: Apart
    club: Apart
    lapses_at: int
    everywhere: bool = False


class Lifted(BaseModel):
    position: int


@blueprint.get("/keep-apart")
def show() -> ResponseReturnValue:
    section, people = here().section, here().event.people_by_entry()
    if not section.system.keeps_players_apart:
        return go("pairing.summary")
    choices = in_name_order(here().event, section.entries)
    return page(
        "keeping_apart.html",
        number=section.next_round,
        people=people,
        choices=choices,
        apart=in_force(section),
        circles=circles(here().event, section),
        degrees=keeping_apart.APART_NAMES.items(),
    )


@blueprint.post("/keep-apart")
def keep_apart() -> ResponseReturnValue:
    asked = sent(Ban)
    keeping_apart.keep_apart(store(), ticket(), here().section.id, (asked.first, asked.second), asked.last_round)
    return go("keeping_apart.show")


@blueprint.post("/keep-apart/rules")
def set_rules() -> ResponseReturnValue:
    at, asked = here(), sent(Rules)
    sections = (
        [each for each in at.event.sections if each.system.keeps_players_apart] if asked.everywhere else [at.section]
    )
    rules = ApartRules(asked.family, asked.club, asked.lapses_at)
    keeping_apart.set_rules(store(), ticket(), [each.id for each in sections], rules)
    flash("That holds from the next pairing on.", "good")
    return go("keeping_apart.show")


@blueprint.post("/let-meet")
def let_meet() -> ResponseReturnValue:
    keeping_apart.let_meet(store(), ticket(), here().section.id, sent(Lifted).position)
    return go("keeping_apart.show")
