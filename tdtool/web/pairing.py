"""The page before a round is paired: who plays, who does not, and what is still missing."""

from flask import current_app, flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import changing_pairings, rounds
from tdtool.actions.cancelling import UnderWay
from tdtool.errors import Cancelled, EngineTrouble, NoLegalPairing
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.field import field_before, present_in
from tdtool.pairing.rounds import draft_in_the_way
from tdtool.pairing.waiting import absentees, no_shows, not_checked_in
from tdtool.tournament.keeping_apart import in_force
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.pairing_rules import DutchEngine, PairingSystem
from tdtool.tournament.sections import latest_entries
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import status_of
from tdtool.web.name_order import in_name_order

blueprint = section_blueprint("pairing")


class Pair(BaseModel):
    round: int
    engine: DutchEngine | None = None  # for this round alone, after the section's own has failed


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
        at.kind.templates("pair.html"),
        number=number,
        people=people,
        present=len(present_in(section, number)),
        unfinished=[each for each in section.rounds if each.unfinished],
        no_shows=[entry for entry in entries if entry.id in missed],
        absentees=absentees(section),
        not_checked_in=[entry for entry in not_checked_in(section) if entry.id not in missed],
        draft=draft_in_the_way(section),
        stale=stale_reasons(at.event, section),
        byes=sorted((n, entry.number, entry, kind) for entry in staying for n, kind in entry.requested_byes.items()),
        withdrawn=[entry for entry in latest_entries(at.event, section) if entry.withdrawn_from],
        choices=in_name_order(at.event, staying),
        in_rating_order=entries == in_ranking_order(at.event, entries),
        apart=in_force(section),
        **at.kind.pair_values(),
    )


@blueprint.post("/pair")
def pair() -> ResponseReturnValue:
    asked = sent(Pair)
    number = asked.round
    try:
        rounds.pair_next(store(), ticket(), here().section.id, number, pairings_under_way(), asked.engine)
    except EngineTrouble as error:
        return _offer_other_engine(error, asked, again=False)
    except NoLegalPairing as error:
        section = here().section
        if not section.system.is_swiss or len(field_before(here().event, section, number).present()) < 2:
            raise
        flash(f"{str(error)[:1500]} Choose Pair by hand to break as few rules as possible.", "error")
        return go("pairing.summary")
    except Cancelled:
        return go("pairing.summary")  # the request that cancelled it has the message
    return go("rounds.results", number=number)


@blueprint.post("/pair/again")
def pair_again() -> ResponseReturnValue:
    asked = sent(Pair)
    number = asked.round
    try:
        rounds.pair_again(store(), ticket(), here().section.id, number, pairings_under_way(), asked.engine)
    except EngineTrouble as error:
        return _offer_other_engine(error, asked, again=True)
    except Cancelled:
        pass  # the request that cancelled it has the message
    else:
        flash(f"Round {number} is paired again.", "good")
    return go("rounds.results", number=number)


@blueprint.post("/pair/again/cancel")
def cancel_again() -> ResponseReturnValue:
    number = sent(Pair).round
    if pairings_under_way().cancel((here().stored.id, here().section.id)):
        flash("The pairing was cancelled. The draft is as it was.", "good")
    return go("rounds.results", number=number)


@blueprint.post("/pair/withdraw")
def withdraw_all() -> ResponseReturnValue:
    changing_pairings.withdraw_all(store(), ticket(), here().section.id, request.form.getlist("player", type=int))
    return go("pairing.summary")


@blueprint.post("/pair/cancel")
def cancel() -> ResponseReturnValue:
    at, number = here(), sent(Pair).round
    if pairings_under_way().cancel((at.stored.id, at.section.id)):
        flash(str(Cancelled()), "good")
    elif store().load(at.stored.id).event.section(at.section.id).next_round > number:
        flash(f"Round {number} was paired before it could be cancelled. Unpair takes it back.", "warning")
        return go("rounds.results", number=number)
    return go("pairing.summary")


def _offer_other_engine(error: EngineTrouble, asked: Pair, *, again: bool) -> ResponseReturnValue:
    """An engine runs in a child process, so a fault of any kind in it arrives as EngineTrouble."""
    section = here().section
    if section.system is not PairingSystem.DUTCH:
        raise error
    other = (asked.engine or section.rules.engine).other
    return page("engine_failed.html", error=error, number=asked.round, other=other, again=again), status_of(error)


def pairings_under_way() -> UnderWay:
    under_way: UnderWay = current_app.extensions["pairings"]
    return under_way
