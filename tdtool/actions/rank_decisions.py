"""The director's decisions about the standings. Each rests on the standings that its page showed."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import pairwise

from tdtool.errors import BadInput, Conflict
from tdtool.standings.table import standings
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import rank_decisions, roster
from tdtool.tournament.entry_notes import penalty_text
from tdtool.tournament.model import Event, Penalty
from tdtool.tournament.notation import listing
from tdtool.tournament.rank_decisions import Settling

NOUNS = {Settling.PLAY_OFF: "the order of a tie", Settling.LOTS: "a drawing of lots"}
NOT_TIED = "Those players are not tied any more. Look at the standings again."


def order_tie(store: EventStore, ticket: Ticket, section_id: int, places: Mapping[int, int]) -> Stored:
    """`places` has a different one for each entry of the tie."""

    def apply(event: Event) -> tuple[Event, str]:
        levels = standings(event, event.section(section_id)).levels
        if len(places) < 2 or set(places) not in map(set, levels):
            raise Conflict(NOT_TIED)
        order = sorted(places, key=places.__getitem__)
        for entry, following in pairwise(order):
            if places[entry] == places[following]:
                raise BadInput(f"Two players have place {places[entry]}: {_names(event, (entry, following))}.")
        changed = rank_decisions.settle(event, section_id, Settling.PLAY_OFF, order)
        return changed, f"Set the order of a tie: {_names(event, order)}"

    return store.change(ticket, "order a tie", apply)


def draw_lots(store: EventStore, ticket: Ticket, section_id: int, entry_id: int) -> Stored:
    """Among all who share this entry's place."""

    def apply(event: Event) -> tuple[Event, str]:
        rows = standings(event, event.section(section_id)).rows
        rank = next((row.rank for row in rows if row.entry.id == entry_id), None)
        sharing = [row.entry.id for row in rows if row.rank == rank]
        if len(sharing) < 2:
            raise Conflict(NOT_TIED)
        secrets.SystemRandom().shuffle(sharing)
        return rank_decisions.settle(event, section_id, Settling.LOTS, sharing), f"Drew lots: {_names(event, sharing)}"

    return store.change(ticket, "draw lots", apply, whole=True)


def unsettle(store: EventStore, ticket: Ticket, section_id: int, how: Settling, position: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = rank_decisions.unsettle(event, section_id, how, position)
        return changed, f"Took back {NOUNS[how]}: {_names(event, how.orders_in(event.section(section_id))[position])}"

    return store.change(ticket, "take back an order", apply)


def penalise(store: EventStore, ticket: Ticket, section_id: int, penalty: Penalty) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = rank_decisions.penalise(event, section_id, penalty)
        return changed, f"Round {penalty.round}: {penalty_text(penalty)} for {_names(event, [penalty.entry])}"

    return store.change(ticket, "penalty", apply)


def lift_penalty(store: EventStore, ticket: Ticket, section_id: int, position: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = rank_decisions.lift_penalty(event, section_id, position)
        penalty = event.section(section_id).decisions.penalties[position]
        return changed, f"Took back the {penalty_text(penalty)} for {_names(event, [penalty.entry])}"

    return store.change(ticket, "take back a penalty", apply)


def expel(store: EventStore, ticket: Ticket, section_id: int, entry_id: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return rank_decisions.expel(event, section_id, entry_id), f"Expelled {_names(event, [entry_id])}"

    return store.change(ticket, "expel", apply, whole=True)


def readmit(store: EventStore, ticket: Ticket, section_id: int, entry_id: int, *, plays_on: bool) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = rank_decisions.readmit(event, section_id, entry_id)
        summary = f"Took back the expulsion of {_names(event, [entry_id])}"
        if plays_on:
            return roster.reinstate(changed, section_id, entry_id), f"{summary}, who plays on"
        return changed, f"{summary}, who stays withdrawn"

    return store.change(ticket, "readmit", apply)


def _names(event: Event, entries: Sequence[int]) -> str:
    people = event.people_by_entry()
    return listing(people[entry].name for entry in entries)
