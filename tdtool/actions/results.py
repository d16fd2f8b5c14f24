"""Entering results, checking them and correcting them, and the temporary ones for a pairing."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.store.journal import CHECK
from tdtool.tournament import corrections, temporary
from tdtool.tournament.in_play import Placed, locate, placed_in, with_game
from tdtool.tournament.model import Event, PairingSystem
from tdtool.tournament.notation import listing, result_text
from tdtool.tournament.results import OutcomePair, Result


def enter_result(store: EventStore, ticket: Ticket, section_id: int, game_id: int, result: Result | None) -> Stored:
    return store.change(ticket, "result", lambda event: _entered(event, section_id, game_id, result))


def decide_result(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    game_id: int,
    result: Result | None,
    note: str,
    *,
    rating_only: bool = False,
) -> Stored:
    """A result with the director's note on it, for the standings and ratings or for the ratings alone."""

    def apply(event: Event) -> tuple[Event, str]:
        changed, summary = (_for_rating if rating_only else _entered)(event, section_id, game_id, result)
        game = locate(changed.section(section_id), game_id).game
        if note != game.note:
            summary += f"; note: {note}" if note else "; note removed"
        return with_game(changed, section_id, replace(game, note=note)), summary

    return store.change(ticket, "result", apply)


def check_result(store: EventStore, ticket: Ticket, section_id: int, game_id: int, result: Result | None) -> Stored:
    """Record that a second entry agrees with the first. One that does not changes nothing."""

    def apply(event: Event) -> tuple[Event, str]:
        placed = locate(event.section(section_id), game_id)
        first = placed.game.result
        if first is None:
            raise BadInput(f"The game at table {placed.table} has no result to check.")
        if result != first:
            second = result_text(result) or "no result"
            raise Conflict(f"Table {placed.table} was entered as {result_text(first)}, not {second}.", code="mismatch")
        return with_game(
            event, section_id, replace(placed.game, checked=True)
        ), f"{_line(event, placed, first)}, checked"

    return store.change(ticket, CHECK, apply)


def correct_on_checking(
    store: EventStore, ticket: Ticket, section_id: int, game_id: int, result: Result | None
) -> Stored:
    """The second entry was the right one."""

    def apply(event: Event) -> tuple[Event, str]:
        changed, summary = _entered(event, section_id, game_id, result)
        game = replace(locate(changed.section(section_id), game_id).game, checked=result is not None)
        return with_game(changed, section_id, game), f"{summary}, found by checking"

    return store.change(ticket, "result", apply)


def set_temporary(
    store: EventStore, ticket: Ticket, section_id: int, game_id: int, outcomes: OutcomePair | None
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        placed = locate(event.section(section_id), game_id)
        summary = _line(event, placed, outcomes) + (
            ", for pairing only" if outcomes else ", no longer even for pairing"
        )
        if outcomes not in (None, temporary.DRAWN) and placed.section.system is not PairingSystem.USCHESS:
            summary += ", although an unfinished game is paired as a draw (FIDE C.04.2, 3.1)"
        return temporary.set_temporary(event, section_id, game_id, outcomes), summary

    return store.change(ticket, "temporary result", apply)


def draw_undecided(store: EventStore, ticket: Ticket, section_id: int, round_number: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        section = event.section(section_id)
        shown = section.round(round_number)
        undecided = {game.id for game in shown.undecided}
        tables = dict.fromkeys(each.table for each in placed_in(section, shown) if each.game.id in undecided)
        summary = f"Round {round_number}, table{'s' * (len(tables) > 1)} {listing(tables)}: ½–½, for pairing only"
        return temporary.draw_undecided(event, section_id, round_number), summary

    return store.change(ticket, "temporary result", apply)


def _entered(event: Event, section_id: int, game_id: int, result: Result | None) -> tuple[Event, str]:
    placed = locate(event.section(section_id), game_id)
    game, summary = placed.game, _line(event, placed, result)
    if game.result and result != game.result:
        rated_as = f", rated as {result_text(game.rating_result)}" if game.rating_result else ""
        summary += f" (was {result_text(game.result)}{rated_as})"
        summary += corrections.advice_on(placed).overridden(rating_only=False)
    elif result and not game.result and game.pairing_result:
        summary += f" (for pairing it was {result_text(game.pairing_result)})"
    return corrections.with_result(event, section_id, game_id, result), summary


def _for_rating(event: Event, section_id: int, game_id: int, result: Result | None) -> tuple[Event, str]:
    placed = locate(event.section(section_id), game_id)
    game, summary = placed.game, _line(event, placed, result)
    if result != game.result:
        summary += f", for rating only (the standings keep {result_text(game.result)})"
        summary += corrections.advice_on(placed).overridden(rating_only=True)
    elif game.rating_result:
        summary += f", for rating too (was rated as {result_text(game.rating_result)})"
    return corrections.for_rating_only(event, section_id, game_id, result), summary


def _line(event: Event, placed: Placed, result: OutcomePair | None) -> str:
    people = event.people_by_entry()
    white, black = people[placed.game.white].name, people[placed.game.black].name
    return f"Round {placed.round.number}, table {placed.table}: {white} {result_text(result) or '(no result)'} {black}"
