"""Byes that a player asks for."""

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import bye_rules
from tdtool.tournament.model import Event
from tdtool.tournament.notation import BYE_NAMES
from tdtool.tournament.results import ByeKind


def set_bye(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    round_number: int,
    entry_id: int,
    kind: ByeKind | None,
    *,
    insist: bool = False,
) -> Stored:
    """Raises AgainstTheRules for a bye that the section's rules do not allow, unless the director insists."""

    def apply(event: Event) -> tuple[Event, str]:
        changed, found = bye_rules.book(event, section_id, entry_id, {round_number: kind}, insist=insist)
        name, bye = event.people_by_entry()[entry_id].name, BYE_NAMES[kind] if kind else "no bye"
        return changed, f"Round {round_number}: {bye} for {name}{bye_rules.overridden(found)}"

    return store.change(ticket, "bye", apply)
