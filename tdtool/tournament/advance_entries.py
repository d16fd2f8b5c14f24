"""Adding the players of a file to an event that is already set up, each to their section."""

import re
from collections.abc import Collection, Mapping

from tdtool.tournament.fields import FIELDS, file_value
from tdtool.tournament.listed import ID_FIELDS
from tdtool.tournament.model import Event, Person, Section
from tdtool.tournament.roster import RowEdit, edit_roster
from tdtool.tournament.sections import add_section, edit_section, next_section_id, shares_players
from tdtool.tournament.values import fold

NEW = 0  # in place of a section's id: one is made, with the name that the file has
Destinations = Mapping[int, int]  # from each section of the file to one of the event


def usual_destinations(event: Event, section: Section, other: Event, *, named: bool) -> dict[int, int]:
    """`named` says that the file gives its sections' names. `section` is the one whose roster is open."""
    if not (named and shares_players(section)):
        return {each.id: section.id for each in other.sections}
    ids = {_plain(each.name): each.id for each in event.sections}
    return {each.id: ids.get(_plain(each.name), NEW if other.sections[1:] else section.id) for each in other.sections}


def entered_already(event: Event, other: Event, destinations: Destinations) -> list[int]:
    """The file's entries for people who are in one of those sections. A name alone does not tell that."""
    there = {entry.person for each in event.sections if each.id in destinations.values() for entry in each.entries}
    known = {mark for person in event.people if person.id in there for mark in _marks(person)}
    return [entry for entry, person in other.people_by_entry().items() if not known.isdisjoint(_marks(person)[:1])]


def add_entries(
    event: Event,
    section_id: int,
    other: Event,
    destinations: Destinations,
    source: str,
    left_out: Collection[int] = (),
    paid_up: Collection[int] = (),
) -> Event:
    """Without their games. New sections are like `section_id`, which is used up if it is the only one and empty."""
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
        for entry in (each for each in part.entries if each.id not in left_out):
            values = {key: file_value((people[entry.id], entry), key) for key in FIELDS}
            values |= {"paid": "yes"} if fee and entry.id in paid_up else {}
            edits.append(RowEdit(None, {key: str(value) for key, value in values.items() if value is not None}))
        event = edit_roster(event, target, edits, source)
    return event


def _plain(name: str) -> str:
    return re.sub(r"[\s–-]", "", fold(name))


def _marks(person: Person) -> list[tuple[object, ...]]:
    """The name with each thing that makes it this person's, the surest first."""
    details = person.born, fold(person.club or ""), person.grade, person.contact
    found: list[tuple[object, ...]] = [(key, own) for key in ID_FIELDS.values() if (own := getattr(person, key))]
    found += [details] * any(details)
    return [(fold(person.name), *mark) for mark in found]
