"""Entering results."""

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import result_text
from tdtool.tournament.results import Result
from tdtool.tournament.tables import tables_of


def enter_result(store: EventStore, ticket: Ticket, section_id: int, game_id: int, result: Result | None) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        played, board = play.find_board(event.section(section_id), game_id)
        game, people = played.games[board - 1], event.people_by_entry()
        summary = (
            f"Round {played.number}, board {tables_of(played)[board - 1]}: "
            f"{people[game.white].name} {result_text(result) or '(no result)'} {people[game.black].name}"
        )
        correction = f" (was {result_text(game.result)})" if game.result else ""
        return play.set_result(event, section_id, game_id, result), summary + correction

    return store.change(ticket, "result", apply)
