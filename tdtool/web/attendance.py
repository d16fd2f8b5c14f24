"""Asking for a bye, withdrawing and coming back."""

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import attendance, players
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.results import ByeKind
from tdtool.web.context import go, here, section_blueprint, sent, store, ticket

blueprint = section_blueprint("attendance")


class Player(BaseModel):
    player: int


class Withdrawal(Player):
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class ByeRequest(Player):
    round: int
    kind: ByeKind | None = None


@blueprint.post("/bye")
def bye() -> ResponseReturnValue:
    asked, section = sent(ByeRequest), here().section
    attendance.set_bye(store(), ticket(), section.id, asked.round, asked.player, asked.kind)
    return go("rounds.results", number=asked.round) if asked.round < section.next_round else go("pairing.summary")


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    asked = sent(Withdrawal)
    players.withdraw(store(), ticket(), here().section.id, asked.player, asked.round)
    return go("pairing.summary")


@blueprint.post("/reinstate")
def reinstate() -> ResponseReturnValue:
    players.reinstate(store(), ticket(), here().section.id, sent(Player).player)
    return go("pairing.summary")
