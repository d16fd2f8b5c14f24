"""Pairing a stored tournament's rounds, and taking one back."""

import secrets
from contextlib import AbstractContextManager, nullcontext

from tdtool.actions.cancelling import UnderWay
from tdtool.actions.club_night import as_tonight
from tdtool.actions.pairing import engine_for
from tdtool.errors import Conflict
from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import first_colour
from tdtool.pairing.interface import Engine, Pairing
from tdtool.pairing.rounds import pair_round
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_record import BY_HAND
from tdtool.tournament.results import Colour
from tdtool.tournament.setup import with_first_colour


def pair_next(
    store: EventStore, ticket: Ticket, section_id: int, round_number: int, under_way: UnderWay | None = None
) -> Stored:
    """`under_way` can cancel it, by the event's id and the section's."""
    with engine_for(store.load(ticket.event).event.section(section_id).system, apart=True) as engine:
        watch = (under_way or UnderWay()).watching((ticket.event, section_id), engine)
        return _pair(store, ticket, section_id, round_number, engine, watch)


def pair_by_hand(store: EventStore, ticket: Ticket, section_id: int, round_number: int, chosen: Pairing) -> Stored:
    return _pair(store, ticket, section_id, round_number, ByHand(chosen), nullcontext())


def _pair(
    store: EventStore, ticket: Ticket, section_id: int, number: int, engine: Engine, watch: AbstractContextManager[None]
) -> Stored:
    """The engine works outside the transaction, so that saving a result never waits for it."""
    stored = store.load(ticket.event)
    if store.versions_around(ticket.key):
        return store.load(ticket.event)
    section = stored.event.section(section_id)
    if number != section.next_round:
        raise Conflict(f"Nothing was changed: the next round to pair is {section.next_round}, not {number}.")
    drawn = with_toss(stored.event, as_tonight(store, stored, section))
    with watch:
        paired = pair_round(stored.event, drawn, number, engine)
    assert paired.record
    names = competitor_names(stored.event, section)
    summary = f"Paired round {number}{' by hand' if engine.name == BY_HAND else ''}"
    if paired.record.warnings:
        summary += f", although {listing((each.spelled(names).rstrip('.') for each in paired.record.warnings), 3)}"

    def apply(event: Event) -> tuple[Event, str]:
        return play.add_round(event, section_id, paired), summary

    return store.change(ticket, "pair", apply, whole=True, backup="pairing")


def with_toss(event: Event, section: Section) -> Section:
    """The first colour is drawn by lot (C.04.3, 5.1). Under US Chess's rules one toss serves every section (29E2)."""
    begun = (each for each in event.sections if each.rounds and each.system is section.system is PairingSystem.USCHESS)
    known = next(filter(None, map(first_colour, (section, *begun))), None)
    return with_first_colour(section, known or secrets.choice(list(Colour)))


def unpair(store: EventStore, ticket: Ticket, section_id: int, round_number: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return play.unpair(event, section_id, round_number), f"Unpaired round {round_number}"

    return store.change(ticket, "unpair", apply, backup="deletion")
