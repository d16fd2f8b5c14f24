"""A change to one section alone."""

from collections.abc import Callable

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament.model import Event, Section

SectionEdit = Callable[[Event, Section], tuple[Section, str]]  # gives the changed section and a line for the history


def change_section(
    store: EventStore, ticket: Ticket, section_id: int, name: str, edit: SectionEdit, *, whole: bool = False
) -> Stored:
    """As `EventStore.change`."""

    def apply(event: Event) -> tuple[Event, str]:
        section, summary = edit(event, event.section(section_id))
        return event.with_section(section), summary

    return store.change(ticket, name, apply, whole=whole)
