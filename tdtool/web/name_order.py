"""The order in which the pages' forms offer players."""

from collections.abc import Iterable

from tdtool.tournament.model import Entry, Event
from tdtool.tournament.values import fold


def in_name_order(event: Event, entries: Iterable[Entry]) -> list[Entry]:
    """By the name as it is written, so that typing its first letters into a list finds it."""
    people = event.people_by_entry()
    return sorted(entries, key=lambda entry: fold(people[entry.id].name))
