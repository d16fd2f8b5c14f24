"""Byes that a player asks for."""

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import BYE_NAMES
from tdtool.tournament.results import ByeKind


def set_bye(
    store: EventStore, ticket: Ticket, section_id: int, round_number: int, entry_id: int, kind: ByeKind | None
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = play.set_bye(event, section_id, round_number, entry_id, kind)
        name = event.people_by_entry()[entry_id].name
        return changed, f"Round {round_number}: {BYE_NAMES[kind] if kind else 'no bye'} for {name}"

    return store.change(ticket, "bye", apply)
