"""Pairing a stored tournament's rounds, and taking one back."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tdtool.actions.cancelling import UnderWay
from tdtool.actions.club_night import as_tonight
from tdtool.actions.pairing import engine_for
from tdtool.errors import Conflict
from tdtool.formats.paper_round import PaperRound
from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import first_colour
from tdtool.pairing.interface import Engine, Pairing
from tdtool.pairing.rounds import pair_round
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.pairing_record import Reason
from tdtool.tournament.pairing_rules import DutchEngine
from tdtool.tournament.results import Colour
from tdtool.tournament.setup import with_first_colour


def pair_next(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    round_number: int,
    under_way: UnderWay | None = None,
    dutch: DutchEngine | None = None,
) -> Stored:
    """Gives a draft. `under_way` can cancel it, by the event's id and the section's. `dutch` overrules its setting."""
    stored = store.load(ticket.event)
    if store.versions_around(ticket.key):
        return store.load(ticket.event)
    _check_next(stored.event.section(section_id), round_number)
    event = _by_engine(store, stored, section_id, round_number, under_way or UnderWay(), dutch)
    return _save(store, ticket, event, section_id, round_number, f"Paired round {round_number}")


def pair_again(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    round_number: int,
    under_way: UnderWay,
    dutch: DutchEngine | None = None,
) -> Stored:
    """A new draft in place of the old. A round robin's later drafts are paired again with it."""
    stored = store.load(ticket.event)
    if store.versions_around(ticket.key):
        return store.load(ticket.event)
    event, section = stored.event, stored.event.section(section_id)
    if section.round(round_number).published:
        raise Conflict(f"Round {round_number} is published. Only a draft can be paired again.")
    last = len(section.rounds) if section.system.is_round_robin else round_number
    for number in range(last, round_number - 1, -1):
        event = play.recall(event, section_id, number)
    event = _by_engine(store, replace(stored, event=event), section_id, last, under_way, dutch)
    return _save(store, ticket, event, section_id, round_number, f"Paired round {round_number} again")


def as_by_hand(store: EventStore, stored: Stored, section_id: int, round_number: int, paper: PaperRound) -> Event:
    """The event with this round, not saved yet. It is a draft unless a game of it was played."""
    event = stored.event
    _check_next(event.section(section_id), round_number)
    for entry, kind in paper.byes.items():
        event = play.set_bye(event, section_id, round_number, entry, kind)
    event = _with_draft(store, replace(stored, event=event), section_id, ByHand(Pairing(paper.pairs, paper.bye)))
    for game in event.section(section_id).round(round_number).games:
        if result := paper.results.get((game.white, game.black)):
            event = play.set_result(event, section_id, game.id, result)
    return event


def pair_by_hand(store: EventStore, ticket: Ticket, section_id: int, round_number: int, paper: PaperRound) -> Stored:
    stored = store.load(ticket.event)
    if store.versions_around(ticket.key):
        return store.load(ticket.event)
    event = as_by_hand(store, stored, section_id, round_number, paper)
    results = f" with {count_of(len(paper.results), 'result')}" if paper.results else ""
    return _save(store, ticket, event, section_id, round_number, f"Paired round {round_number} by hand{results}")


def _check_next(section: Section, number: int) -> None:
    if number != section.next_round:
        raise Conflict(f"Nothing was changed: the next round to pair is {section.next_round}, not {number}.")


def _by_engine(
    store: EventStore, stored: Stored, section_id: int, through: int, under_way: UnderWay, dutch: DutchEngine | None
) -> Event:
    """The engine works outside the transaction, so that saving a result never waits for it."""
    section = stored.event.section(section_id)
    with (
        engine_for(section.system, apart=True, dutch=dutch or section.rules.engine) as engine,
        under_way.watching((stored.id, section_id), engine),
    ):
        for _ in range(section.next_round, through + 1):
            stored = replace(stored, event=_with_draft(store, stored, section_id, engine))
    return stored.event


def _with_draft(store: EventStore, stored: Stored, section_id: int, engine: Engine) -> Event:
    drawn = with_toss(stored.event, as_tonight(store, stored, stored.event.section(section_id)))
    paired = pair_round(stored.event, drawn, drawn.next_round, engine)
    return play.add_round(stored.event, section_id, replace(paired, published=False))


def _save(store: EventStore, ticket: Ticket, event: Event, section_id: int, number: int, summary: str) -> Stored:
    section = event.section(section_id)
    warnings = [each for record in section.round(number).records for each in record.warnings]
    summary += although(warnings, competitor_names(event, section))
    return store.change(ticket, "pair", lambda _: (event, summary), whole=True, backup="pairing")


def although(broken: Sequence[Reason], names: Mapping[int, str]) -> str:
    """For the history: the rules that were overridden."""
    return f", although {listing((each.cited(names) for each in broken), 5)}" if broken else ""


def with_toss(event: Event, section: Section) -> Section:
    """The first colour is drawn by lot (C.04.3, 5.1). Under US Chess's rules one toss serves every section (29E2)."""
    begun = (each for each in event.sections if each.rounds and each.system is section.system is PairingSystem.USCHESS)
    known = next(filter(None, map(first_colour, (section, *begun))), None)
    return with_first_colour(section, known or secrets.choice(list(Colour)))


def unpair(store: EventStore, ticket: Ticket, section_id: int, round_number: int, losing: int = 0) -> Stored:
    """`losing` is the number of results that the director has agreed to lose."""

    def apply(event: Event) -> tuple[Event, str]:
        played = play.results_in(event.section(section_id).round(round_number))
        lost = f", losing {count_of(played, 'result')}" if played else ""
        return play.recall(event, section_id, round_number, losing), f"Unpaired round {round_number}{lost}"

    return store.change(ticket, "unpair", apply, backup="deletion")
