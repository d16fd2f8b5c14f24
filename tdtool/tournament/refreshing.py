"""Bringing a roster up to date with the official lists. Players are matched by ID, never by name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.fuzz import token_set_ratio

from tdtool.tournament.fields import FIELDS, field_value
from tdtool.tournament.listed import ID_FIELDS, LIST_OF, SYSTEM_NAMES, Listed, pairing_system
from tdtool.tournament.model import ASSIGNED, Entry, Event, Person, Section
from tdtool.tournament.numbering import renumbered
from tdtool.tournament.picking import DETAILS, ratings_in, with_details, with_listed_inputs, with_pairing_rating
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.spelling import words

Records = Mapping[str, Mapping[int, Listed]]  # by list, then by ID
SIMILAR = 60  # of 100: under it, two names are two people's and not two spellings


@dataclass(frozen=True, slots=True)
class Difference:
    what: str
    before: object
    after: object


@dataclass(slots=True)
class Refresh:
    """What a refresh did. Players are given by name, in the order of their pairing numbers."""

    lists: list[str]  # those consulted
    missing: list[str]  # systems of the section whose list is not held
    unchanged: int = 0
    changed: list[tuple[str, list[Difference]]] = field(default_factory=list)
    frozen: list[tuple[str, list[Difference]]] = field(default_factory=list)  # what would have changed
    without_id: list[str] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)  # whose ID the list has under another name
    assigned: list[str] = field(default_factory=list)  # who keep an assigned rating although the list rates them


def refresh(
    event: Event, section_id: int, records: Records, held: Sequence[str], *, even_frozen: bool = False
) -> tuple[Event, Refresh]:
    """`held` are the systems that the lists have.

    An event is paired and rated from the ratings at its start, so a player who has been paired keeps theirs, unless
    `even_frozen`. Their title and membership are brought up to date all the same.
    """
    section, paired = event.section(section_id), ever_paired(event)
    wanted = [system for system in section.rating_systems if system in LIST_OF]
    lists = [key for key in records if key in map(LIST_OF.get, wanted)] or list(records)
    report = Refresh(lists, [SYSTEM_NAMES[system] for system in wanted if system not in held])
    people, entries = {person.id: person for person in event.people}, {entry.id: entry for entry in section.entries}
    for entry in section.by_number():
        person = people[entry.person]
        if not (found := _records_of(person, records, report)):
            continue
        ratings = ratings_in(found)
        rated = with_pairing_rating(with_listed_inputs(entry, ratings), section, ratings)
        differences = list(_rating_differences(section, entry, rated))
        if rated.rating_source == ASSIGNED and (listed := rated.published_rating):
            report.assigned.append(f"{person.name}: assigned {entry.rating}, published {listed}")
        frozen = entry.id in paired and not even_frozen and _ratings(section, entry) != _ratings(section, rated)
        if frozen:
            report.frozen.append((person.name, differences))
            rated, differences = entry, []
        elif entry.id in paired and entry.rating == rated.rating:
            rated = replace(rated, rating_source=entry.rating_source)
        people[person.id], entries[entry.id] = with_details(person, found), rated
        if differences := differences + list(_detail_differences(person, people[person.id], entry)):
            report.changed.append((person.name, differences))
        elif not frozen:
            report.unchanged += 1
    moved = [each.id for each in section.entries if each.id not in paired and each.rating != entries[each.id].rating]
    event = replace(event, people=tuple(people.values())).with_section(
        replace(section, entries=tuple(entries.values()))
    )
    return renumbered(event, section_id, moved) if report.changed else event, report


def _records_of(person: Person, records: Records, report: Refresh) -> list[Listed]:
    """The person's records. Why there is none goes into the report."""
    found = []
    if not any(getattr(person, ID_FIELDS[key]) for key in report.lists):
        report.without_id.append(person.name)
        return []
    for key, by_id in records.items():
        if not (own := getattr(person, ID_FIELDS[key])):
            continue
        label, record = f"{FIELDS[ID_FIELDS[key]].label} {own}", by_id.get(int(own))
        if record is None:
            report.not_found += [f"{person.name} ({label})"] if key in report.lists else []
        elif record.name and token_set_ratio(" ".join(words(record.name)), " ".join(words(person.name))) < SIMILAR:
            report.strangers.append(f"{person.name}: {label} belongs to {record.name}")
        else:
            # The roster's own IDs stay as they were typed.
            found.append(replace(record, fide_id=person.fide_id, uschess_id=person.uschess_id))
    return found


def _ratings(section: Section, entry: Entry) -> list[int | float | None]:
    return [entry.rating, *(entry.inputs_for(system).rating for system in section.rating_systems)]


def _rating_differences(section: Section, before: Entry, after: Entry) -> Iterator[Difference]:
    pairing = (before.rating, after.rating)
    if before.rating != after.rating:
        yield Difference("Rating", *pairing)
    for system in section.rating_systems:
        if before.own_inputs(system) == after.own_inputs(system):
            continue
        old, new = before.inputs_for(system), after.inputs_for(system)
        first = system == pairing_system(section.rating_systems)
        if old.rating != new.rating and not (first and (old.rating, new.rating) == pairing):
            yield Difference(f"{SYSTEM_NAMES[system]} rating", old.rating, new.rating)
        for label, was, now in (("K", old.k, new.k), ("Games", old.games, new.games)):
            if was != now:
                yield Difference(label if first else f"{SYSTEM_NAMES[system]} {label}", was, now)


def _detail_differences(before: Person, after: Person, entry: Entry) -> Iterator[Difference]:
    for key in DETAILS:
        if getattr(before, key) != getattr(after, key):
            yield Difference(FIELDS[key].label, field_value((before, entry), key), field_value((after, entry), key))
