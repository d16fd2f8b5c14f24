"""Filling a player in from the record that the director picked in an official list."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tdtool.errors import Conflict
from tdtool.tournament.fields import FIELDS, Player, with_published_rating
from tdtool.tournament.listed import (
    FIDE,
    ID_FIELDS,
    LIST_OF,
    SYSTEM_NAMES,
    Listed,
    ListedRating,
    is_from_a_list,
    pairing_system,
)
from tdtool.tournament.model import ASSIGNED, EVERY_SYSTEM, Entry, Event, Person, Section
from tdtool.tournament.numbering import renumbered
from tdtool.tournament.roster import check_open, ever_paired

DETAILS = ("fide_id", "uschess_id", "title", "federation", "born", "sex", "state", "expires")
# FIDE's rapid and blitz regulations, 7.2.1: a player with no rating at that speed plays at their standard rating.
STAND_INS = {"fide-rapid": "fide", "fide-blitz": "fide"}


def pick(
    event: Event, section_id: int, entry_id: int | None, records: Sequence[Listed]
) -> tuple[Event, str, list[str]]:
    """The event, the player's name, and what the director should know.

    `records` are one person's, the picked one first. With no entry the player is new. Someone who plays in another
    section gets a second entry, and stays one person.
    """
    section = event.section(section_id)
    person, entry = _place(event, section, entry_id, records)
    name = records[0].name or person.name or f"ID {getattr(records[0], ID_FIELDS[records[0].list])}"
    person = with_details(replace(person, name=name), records)
    ratings = ratings_in(records)
    frozen, entry = entry.id in ever_paired(event), with_listed_inputs(entry, ratings)
    rated = with_pairing_rating(entry, section, ratings)
    notes = [f"{name} {note}" for note in _notes(section, entry, rated, ratings, frozen=frozen)]
    entries = {each.id: each for each in section.entries} | {entry.id: entry if frozen else rated}
    event = event.with_section(replace(section, entries=tuple(entries.values())))
    people = {each.id: each for each in event.people} | {person.id: person}
    entered = {each.person for each in event.entries().values()}
    event = replace(event, people=tuple(each for each in people.values() if each.id in entered))
    moves = entry_id is None or (not frozen and rated.rating != section.entry(entry_id).rating)
    return renumbered(event, section_id, [entry.id] if moves else []), name, notes


def ratings_in(records: Sequence[Listed]) -> dict[str, ListedRating]:
    return {system: rating for record in records for system, rating in record.ratings.items()}


def with_details(person: Person, records: Sequence[Listed]) -> Person:
    """What no list gives stays, and so does a whole date of birth in the list's year. FIDE's word comes last."""
    for record in sorted(records, key=lambda each: each.list == FIDE):
        given = {key: value for key in DETAILS if (value := getattr(record, key)) is not None}
        if record.born and (person.born or "").startswith(record.born):
            del given["born"]
        person = replace(person, **given)
    return person


def with_listed_inputs(entry: Entry, ratings: Mapping[str, ListedRating]) -> Entry:
    """A K or a number of games that was typed in the roster keeps its say, and so do a rating's decimals."""
    typed = entry.own_inputs(EVERY_SYSTEM)
    for system, listed in ratings.items():
        own = entry.own_inputs(system)
        same = own.rating is not None and int(own.rating + 0.5) == listed.rating
        inputs = replace(own, rating=own.rating if same else listed.rating, unrated=listed.rating is None or None)
        if LIST_OF[system] == FIDE:
            inputs = replace(inputs, k=listed.k if typed.k is None else None)
        elif listed.games or (not listed.provisional and not same):
            inputs = replace(inputs, games=listed.games if typed.games is None else None)
        entry = entry.with_inputs(system, inputs)
    return entry


def with_pairing_rating(entry: Entry, section: Section, ratings: Mapping[str, ListedRating]) -> Entry:
    """An assigned rating stays, and so does one that was typed for a player whom the list shows as unrated."""
    system = pairing_system(section.rating_systems)
    if system is None or system not in ratings:
        return entry
    for listed in (ratings[system], ratings.get(STAND_INS.get(system, system))):
        if listed and listed.rating and entry.rating_source == ASSIGNED:
            return with_published_rating(entry, listed.rating)
        if listed and listed.rating:
            return replace(entry, rating=listed.rating, rating_source=listed.source)
    return replace(entry, rating=None, rating_source=None) if is_from_a_list(entry.rating_source) else entry


def _place(event: Event, section: Section, entry_id: int | None, records: Sequence[Listed]) -> Player:
    """The person and the entry that are to be filled in."""
    ids = {key: int(own) for record in records for key in ID_FIELDS.values() if (own := getattr(record, key))}

    def compared(person: Person) -> dict[str, bool]:
        return {key: int(own) == listed for key, listed in ids.items() if (own := getattr(person, key))}

    people = event.people_by_entry()
    for other in section.entries:
        for key, same in compared(people[other.id]).items():
            if same and other.id != entry_id:
                who = f"{people[other.id].name} ({FIELDS[key].label} {getattr(people[other.id], key)})"
                raise Conflict(f"{who} is already in the roster, as No. {other.number}.")
    stranger = Person(max((each.id for each in event.people), default=0) + 1, "")
    if entry_id is None:
        check_open(section)
        person, entry = stranger, Entry(max(people, default=0) + 1, stranger.id, number=0)
    else:
        entry = section.entry(entry_id)
        person = people[entry.id]
        if (known := compared(person)) and not any(known.values()):
            # The row held a namesake: nothing that a list said of that player may stay.
            person = replace(stranger, name=person.name, club=person.club)
            entry = replace(entry, rating_inputs={k: v for k, v in entry.rating_inputs.items() if k not in LIST_OF})
    person = next((each for each in (person, *event.people) if any(compared(each).values())), person)
    return person, replace(entry, person=person.id)


def _notes(
    section: Section, entry: Entry, rated: Entry, ratings: Mapping[str, ListedRating], *, frozen: bool
) -> list[str]:
    system = pairing_system(section.rating_systems)
    if system is None:
        return [] if entry.rating else ["got no Rating from the list, because no federation rates this section."]
    if system not in ratings:
        return [f"got no Rating: this section pairs by {SYSTEM_NAMES[system]} ratings, and none was found."]
    notes = []
    if entry.rating_source == ASSIGNED and ratings[system].rating:
        notes.append(f"keeps the assigned rating {entry.rating}. The list has {ratings[system].rating}.")
    if frozen and rated.rating != entry.rating:
        notes.append(f"has been paired, so Rating stays as it is. The list has {rated.rating or 'no rating'}.")
    if ratings[system].provisional and entry.inputs_for(system).games is None:
        notes.append("is provisional, but the list does not say after how many games. Type them under Games.")
    return notes
