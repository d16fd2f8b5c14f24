"""The page before a round is paired: who plays, who does not, and what is still missing."""

from flask import redirect
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import players, rounds
from tdtool.pairing.field import no_shows, present_in
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.results import ByeKind
from tdtool.tournament.values import fold
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("pairing")


class Pair(BaseModel):
    round: int


class Player(BaseModel):
    player: int


class Withdrawal(Player):
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class ByeRequest(Pair, Player):
    kind: ByeKind | None = None


@blueprint.get("/pair")
def summary() -> ResponseReturnValue:
    at = here()
    section, people = at.section, at.event.people_by_entry()
    if section.fully_paired:
        return redirect(at.url("rounds.results", number=len(section.rounds)))
    number, entries = section.next_round, section.by_number()
    staying = [entry for entry in entries if not entry.is_withdrawn_in(number)]
    missed = no_shows(section)
    return page(
        "pair.html",
        number=number,
        people=people,
        present=len(present_in(section, number)),
        unfinished=[each for each in section.rounds if each.unfinished],
        no_shows=[entry for entry in entries if entry.id in missed],
        byes=sorted((n, entry.number, entry, kind) for entry in staying for n, kind in entry.requested_byes.items()),
        withdrawn=[entry for entry in entries if entry.withdrawn_from],
        choices=sorted(staying, key=lambda entry: fold(people[entry.id].name)),
        in_rating_order=entries == in_ranking_order(at.event, entries),
    )


@blueprint.post("/pair")
def pair() -> ResponseReturnValue:
    number = sent(Pair).round
    rounds.pair_next(store(), ticket(), here().section.id, number)
    return go("rounds.results", number=number)


@blueprint.post("/bye")
def bye() -> ResponseReturnValue:
    asked, section = sent(ByeRequest), here().section
    rounds.set_bye(store(), ticket(), section.id, asked.round, asked.player, asked.kind)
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
