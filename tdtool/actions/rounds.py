"""Pairing a stored tournament's rounds, and entering results."""

import secrets

from tdtool.actions.pairing import pair
from tdtool.errors import Conflict
from tdtool.pairing.field import first_colour
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import BYE_NAMES, result_text
from tdtool.tournament.results import ByeKind, Colour, Result
from tdtool.tournament.setup import with_first_colour


def pair_next(store: EventStore, ticket: Ticket, section_id: int, round_number: int) -> Stored:
    """The engine works outside the transaction, so that saving a result never waits for it."""
    stored = store.load(ticket.event)
    if store.versions_around(ticket.key):
        return store.load(ticket.event)
    section = stored.event.section(section_id)
    if round_number != section.next_round:
        raise Conflict(f"Nothing was changed: the next round to pair is {section.next_round}, not {round_number}.")
    # C.04.3, 5.1: the first colour is drawn by lot. The round's record keeps it.
    drawn = with_first_colour(section, first_colour(section) or secrets.choice(list(Colour)))
    paired = pair(stored.event, drawn, round_number)

    def apply(event: Event) -> tuple[Event, str]:
        return play.add_round(event, section_id, paired), f"Paired round {round_number}"

    return store.change(ticket, "pair", apply, whole=True, backup="pairing")


def unpair(store: EventStore, ticket: Ticket, section_id: int, round_number: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return play.unpair(event, section_id, round_number), f"Unpaired round {round_number}"

    return store.change(ticket, "unpair", apply, backup="deletion")


def enter_result(store: EventStore, ticket: Ticket, section_id: int, game_id: int, result: Result | None) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        played, board = play.find_board(event.section(section_id), game_id)
        game, people = played.games[board - 1], event.people_by_entry()
        summary = (
            f"Round {played.number}, board {board}: "
            f"{people[game.white].name} {result_text(result) or '(no result)'} {people[game.black].name}"
        )
        correction = f" (was {result_text(game.result)})" if game.result else ""
        return play.set_result(event, section_id, game_id, result), summary + correction

    return store.change(ticket, "result", apply)


def set_bye(
    store: EventStore, ticket: Ticket, section_id: int, round_number: int, entry_id: int, kind: ByeKind | None
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = play.set_bye(event, section_id, round_number, entry_id, kind)
        name = event.people_by_entry()[entry_id].name
        return changed, f"Round {round_number}: {BYE_NAMES[kind] if kind else 'no bye'} for {name}"

    return store.change(ticket, "bye", apply)
