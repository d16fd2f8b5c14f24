"""Adding the players of a file to an event that is already set up, each to their section."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tdtool.tournament.duplicates import told_apart
from tdtool.tournament.entry_changes import EntryChange, take_changes
from tdtool.tournament.fields import FIELDS, file_value
from tdtool.tournament.listed import ID_FIELDS
from tdtool.tournament.model import Event, Person, Section
from tdtool.tournament.notation import added_and_changed
from tdtool.tournament.roster import RowEdit, edit_roster
from tdtool.tournament.sections import add_section, edit_section, next_section_id, shares_players
from tdtool.tournament.values import fold

NEW = 0  # in place of a section's id: one is made, with the name that the file has
Destinations = Mapping[int, int]  # from each section of the file to one of the event


@dataclass(frozen=True, slots=True)
class Arrival:
    """A file's players, and what is to become of them."""

    event: Event
    source: str
    destinations: Destinations
    left_out: Collection[int]
    paid_up: Collection[int]
    changes: Sequence[EntryChange]  # to players who are entered already

    @property
    def added(self) -> int:
        return len(self.event.entries()) - len(self.left_out)

    @property
    def changed(self) -> set[int]:
        return {each.entry for each in self.changes}

    @property
    def summary(self) -> str:
        return added_and_changed(self.added, len(self.changed)) or "Added 0 players"


def usual_destinations(event: Event, section: Section, other: Event, *, named: bool) -> dict[int, int]:
    """`named` says that the file gives its sections' names. `section` is the one whose roster is open."""
    if not (named and shares_players(section)):
        return {each.id: section.id for each in other.sections}
    ids = {_plain(each.name): each.id for each in event.sections}
    return {each.id: ids.get(_plain(each.name), NEW if other.sections[1:] else section.id) for each in other.sections}


def entered_already(event: Event, other: Event, destinations: Destinations) -> dict[int, int]:
    """The file's entries for people who are in one of those sections, and theirs. A name alone does not tell that."""
    known = {mark: entry for entry, person in _there(event, destinations).items() for mark in _marks(person)}
    surest = ((entry, mark) for entry, person in other.people_by_entry().items() for mark in _marks(person)[:1])
    return {entry: known[mark] for entry, mark in surest if mark in known}


def named_alike(event: Event, other: Event, destinations: Destinations, known: Mapping[int, int]) -> dict[int, int]:
    """Likewise, those not `known` whose name each side has once, if no ID or year of birth tells them apart."""
    there, filed, taken = _there(event, destinations), other.people_by_entry(), set(known.values())
    own, alike = _by_lone_name(there), {}
    for name, entry in _by_lone_name(filed).items():
        first = own.get(name)
        if first and entry not in known and first not in taken and not told_apart(filed[entry], there[first]):
            alike[entry] = first
    return alike


def add_entries(event: Event, section_id: int, arrival: Arrival) -> Event:
    """Without their games. New sections are like `section_id`, which is used up if it is the only one and empty."""
    other, destinations = arrival.event, arrival.destinations
    event = take_changes(event, arrival.changes, arrival.source)
    people, last = other.people_by_entry(), section_id
    spare = not (event.sections[1:] or event.people or section_id in destinations.values())
    for part in other.sections:
        if (target := destinations[part.id]) == NEW and spare:
            own, spare = event.section(target := section_id), False
            event = edit_section(event, target, part.name, own.first_table, own.time_control)
        elif target == NEW:
            target = next_section_id(event)
            event, last = add_section(event, last, part.name), target
        edits, fee = [], event.section(target).entry_rules.fee
        for entry in (each for each in part.entries if each.id not in arrival.left_out):
            values = {key: file_value((people[entry.id], entry), key) for key in FIELDS}
            values |= {"paid": "yes"} if fee and entry.id in arrival.paid_up else {}
            edits.append(RowEdit(None, {key: str(value) for key, value in values.items() if value is not None}))
        event = edit_roster(event, target, edits, arrival.source)
    return event


def _there(event: Event, destinations: Destinations) -> dict[int, Person]:
    """The people in those sections, each by their latest entry."""
    sections = (each for each in event.sections if each.id in destinations.values())
    entries = sorted((entry.id, entry.person) for each in sections for entry in each.entries)
    people = event.people_by_entry()
    return {entry: people[entry] for entry in {person: entry for entry, person in entries}.values()}


def _by_lone_name(people: Mapping[int, Person]) -> dict[str, int]:
    names = {entry: fold(person.name) for entry, person in people.items()}
    counts = Counter(names.values())
    return {name: entry for entry, name in names.items() if counts[name] == 1}


def _plain(name: str) -> str:
    return re.sub(r"[\s–-]", "", fold(name))


def _marks(person: Person) -> list[tuple[object, ...]]:
    """The name with each thing that makes it this person's, the surest first."""
    details = person.born, fold(person.club or ""), person.grade, person.contact
    found: list[tuple[object, ...]] = [(key, int(own)) for key in ID_FIELDS.values() if (own := getattr(person, key))]
    found += [details] * any(details)
    return [(fold(person.name), *mark) for mark in found]
