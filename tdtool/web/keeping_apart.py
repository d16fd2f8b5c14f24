"""The page for players who must not meet."""

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import keeping_apart
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.keeping_apart import in_force
from tdtool.tournament.values import fold
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("keeping_apart")


class Ban(BaseModel):
    first: int
    second: int
    last_round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class Lifted(BaseModel):
    position: int


@blueprint.get("/keep-apart")
def show() -> ResponseReturnValue:
    section, people = here().section, here().event.people_by_entry()
    if not section.system.keeps_players_apart:
        return go("pairing.summary")
    choices = sorted(section.entries, key=lambda entry: fold(people[entry.id].name))
    return page(
        "keeping_apart.html", number=section.next_round, people=people, choices=choices, apart=in_force(section)
    )


@blueprint.post("/keep-apart")
def keep_apart() -> ResponseReturnValue:
    asked = sent(Ban)
    keeping_apart.keep_apart(store(), ticket(), here().section.id, (asked.first, asked.second), asked.last_round)
    return go("keeping_apart.show")


@blueprint.post("/let-meet")
def let_meet() -> ResponseReturnValue:
    keeping_apart.let_meet(store(), ticket(), here().section.id, sent(Lifted).position)
    return go("keeping_apart.show")
