"""Changing who must not meet."""

from collections.abc import Sequence

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import keeping_apart
from tdtool.tournament.apart_rules import Apart, ApartRules
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing

APART_NAMES = {Apart.NO: "may meet", Apart.PREFERRED: "are kept apart if possible", Apart.ALWAYS: "never meet"}


def set_rules(store: EventStore, ticket: Ticket, section_ids: Sequence[int], rules: ApartRules) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        for section_id in section_ids:
            event = keeping_apart.set_apart_rules(event, section_id, rules)
        return event, f"Relatives {APART_NAMES[rules.family]}, and club-mates {APART_NAMES[rules.club]}"

    return store.change(ticket, "keep apart", apply)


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
