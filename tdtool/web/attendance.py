"""Asking for a bye, withdrawing and coming back. Each form may name, as `back`, the page to return to."""

import re
from contextlib import suppress

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError

from tdtool.actions import attendance, players
from tdtool.tournament import bye_rules
from tdtool.tournament.bye_rules import AgainstTheRules
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Round
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import round_left_waiting
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("attendance")


class Player(BaseModel):
    player: int


class Withdrawal(Player):
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class ByeRequest(Player):
    round: int
    kind: ByeKind | None = None
    insist: bool = False


@blueprint.post("/bye")
def bye() -> ResponseReturnValue:
    asked, section = sent(ByeRequest), here().section
    try:
        attendance.set_bye(store(), ticket(), section.id, asked.round, asked.player, asked.kind, insist=asked.insist)
    except AgainstTheRules:
        return go("attendance.question", player=asked.player, round=asked.round, kind=asked.kind, back=_back())
    return _return(_page_of(asked.round))


@blueprint.get("/bye")
def question() -> ResponseReturnValue:
    """About a bye that the entry rules do not allow."""
    at, people = here(), here().event.people_by_entry()
    with suppress(ValidationError):
        asked = ByeRequest.model_validate(request.args.to_dict())
        found = bye_rules.objections(at.section, bye_rules.booked(at.section)[asked.player], {asked.round: asked.kind})
        if found and asked.player in at.section.numbers():
            values = {"asked": asked, "objections": found, "name": people[asked.player].name, "back": _back()}
            return page("bye_question.html", leave=_back() or _page_of(asked.round), **values)
    return redirect(_back() or at.url("pairing.summary"))


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    asked, section = sent(Withdrawal), here().section
    event = players.withdraw(store(), ticket(), section.id, asked.player, asked.round).event
    if waiting := round_left_waiting(event.section(section.id), {asked.player}):
        flash(f"{event.people_by_entry()[asked.player].name} has withdrawn. {left_to_do(waiting)}", "warning")
        return go("rounds.results", number=waiting.number)
    return _return(here().url("pairing.summary"))


@blueprint.post("/reinstate")
def reinstate() -> ResponseReturnValue:
    players.reinstate(store(), ticket(), here().section.id, sent(Player).player)
    return _return(here().url("pairing.summary"))


def left_to_do(waiting: Round) -> str:
    """About a round in which someone who has withdrawn still has a game."""
    if waiting.published:
        return f"Their board in round {waiting.number} needs a decision: a result, a forfeit or another opponent."
    return f"The draft of round {waiting.number} still pairs them: pair it again."


def _page_of(round_number: int) -> str:
    at = here()
    paired = 0 < round_number < at.section.next_round
    return at.url("rounds.results", number=round_number) if paired else at.url("pairing.summary")


def _back() -> str | None:
    """Only a page of this tournament."""
    path = request.values.get("back", "")
    return path if re.fullmatch(rf"/t/{here().stored.id}/[A-Za-z0-9_/-]*([?#][^\x00-\x1f\x7f]*)?", path) else None


def _return(usual: str) -> ResponseReturnValue:
    """The usual page shows what was done; any other is told."""
    back, latest = _back(), store().history(here().stored.id, 1)[0]
    if back and store().load(here().stored.id).version != here().stored.version:
        flash(f"{latest.summary}.", "good")
    return redirect(back or usual, 303)
