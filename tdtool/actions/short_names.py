"""Whose names are shortened wherever the public reads them."""

from dataclasses import replace

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament.model import Event
from tdtool.tournament.publishing import EVERYONE


def set_short_names(store: EventStore, ticket: Ticket, under: int | None) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return replace(event, short_names_under=under), f"Names in public: {short_names_text(under).lower()}"

    return store.change(ticket, "short names", apply)


def short_names_text(under: int | None) -> str:
    if under is None:
        return "All in full"
    return "All shortened" if under >= EVERYONE else f"Shortened under age {under}"
