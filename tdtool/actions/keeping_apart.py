"""Changing who must not meet."""

from collections.abc import Sequence

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import keeping_apart
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing


def keep_apart(
    store: EventStore, ticket: Ticket, section_id: int, entries: Sequence[int], last_round: int | None
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, people = keeping_apart.keep_apart(event, section_id, entries, last_round), event.people_by_entry()
        return changed, f"Keeping {' and '.join(people[entry].name for entry in entries)} apart"

    return store.change(ticket, "keep apart", apply)


def let_meet(store: EventStore, ticket: Ticket, section_id: int, position: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, people = keeping_apart.let_meet(event, section_id, position), event.people_by_entry()
        group = event.section(section_id).forbidden_pairs[position]
        return changed, f"Letting {listing(people[entry].name for entry in group.entries)} meet"

    return store.change(ticket, "keep apart", apply)
