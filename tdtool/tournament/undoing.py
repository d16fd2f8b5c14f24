"""Whether an earlier change can be taken back without the later ones: what it restores has to fit what they made."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.tournament.model import Entry, Event, Game, Person, Round, Section
from tdtool.tournament.roster import coming_round
from tdtool.tournament.sections import sections_by_entry
from tdtool.tournament.setup import SETTLED_BY_ROUND_1
from tdtool.tournament.values import fold


def entries_named_in(part: object) -> set[int]:
    """By this part itself, without the parts inside it."""
    match part:
        case Game():
            return {part.white, part.black}
        case Entry():
            return {part.id, part.replaces or part.id}
        case Round():
            lined_up = (entry for each in part.matches for entry in each.players)
            return {*lined_up, *(bye.entry for bye in part.byes)}
        case Section():
            decided = part.decisions
            groups = [*decided.lots, *decided.play_offs, *(each.entries for each in part.forbidden_pairs)]
            groups += [part.evening.present, *(team.members for team in part.teams)]
            named = {each.entry for each in decided.penalties} | {each.entry for each in decided.prizes_paid}
            return named.union(*groups, (each.entry for each in decided.ladder_moves))
    return set()


def check_same_players(then: Event, now: Event, named: Collection[int], removed: Collection[int]) -> None:
    """A new player is given the ids of one who was removed. `removed` are the people who were, since `then`."""
    people, successors = then.people_by_entry(), now.people_by_entry()
    sections, present_sections = sections_by_entry(then), sections_by_entry(now)
    for entry in sorted(people.keys() & successors.keys() & set(named)):
        person, successor = people[entry], successors[entry]
        if person.id != successor.id or (person.id in removed and person.name != successor.name):
            raise BadInput(f"{person.name} has left {sections[entry].name}.")
        if sections[entry].id != present_sections[entry].id:
            raise BadInput(f"{person.name} is in {present_sections[entry].name} now.")


def check_round_fits(then: Section, now: Section) -> None:
    """A round can only come back while all is as it was that cannot change once a round is paired."""
    if then.system is not now.system:
        raise BadInput("The pairing system has changed.")
    for what, value in SETTLED_BY_ROUND_1.items():
        if value(then.rules) != value(now.rules):
            raise BadInput(f"{what} has changed.")
    if (now.system.has_fixed_field or now.system.is_round_robin) and _places(then) != _places(now):
        raise BadInput(f"The {now.system.noun} has another field, or other pairing numbers.")


def _places(section: Section) -> list[int]:
    numbers = section.competitor_numbers()
    return sorted(numbers, key=numbers.__getitem__)


def without_the_departed(event: Event) -> Event:
    """Whoever is no longer in a season is not there tonight either, as after removing them."""
    for section in event.sections:
        if gone := set(section.evening.present) - section.numbers().keys():
            event = event.with_section(replace(section, evening=section.evening.without(gone)))
    return event


def check_no_new_loose_ends(now: Event, undone: Event) -> None:
    """A file may bring loose ends with it, and those must not stand in the way of every undo."""
    known = {key for key, _ in _loose_ends(now)}
    for key, text in _loose_ends(undone):
        if key not in known:
            raise BadInput(text)


def _loose_ends(event: Event) -> Iterator[tuple[object, str]]:
    """What each change rules out by itself. Each comes with a key that a new name does not alter."""
    names, people = Counter(fold(section.name) for section in event.sections), event.people_by_entry()
    mains = {section.id for section in event.sections if not section.merge}
    entered = {person.id for person in people.values()}
    for person in event.people:
        if person.id not in entered:
            yield ("person", person.id), f"{person.name} would be in no section."
    for section in event.sections:
        if names[fold(section.name)] > 1:
            yield ("name", section.id), f"There would be two sections called {section.name}."
        if section.merge and section.merge.into not in mains:
            yield ("merge", section.id), f"{section.name} would have no section to merge into."
        if entries_named_in(section) - section.numbers().keys():
            yield ("stranger", section.id), "A decision would name a player who is not in the section."
        published = [each.number for each in section.rounds if each.published]
        if len(published) < max(published, default=0):
            yield ("draft", section.id), f"A draft would come before round {published[-1]}, which is published."
        yield from _of_entries(section, people)


def _of_entries(section: Section, people: Mapping[int, Person]) -> Iterator[tuple[object, str]]:
    coming = coming_round(section)
    for entry in section.entries:
        name = people[entry.id].name
        if entry.replaces and not (entry.replaces in people and people[entry.replaces].id == entry.person):
            yield ("re-entry", entry.id), f"{name} would have re-entered without an earlier entry."
        if entry.expelled and not entry.is_withdrawn_in(section.next_round):
            yield ("expelled", entry.id), f"{name} would be expelled and yet due in round {section.next_round}."
        for number in entry.requested_byes:
            if section.system.has_fixed_field or not coming <= number <= (section.planned_rounds or number):
                yield ("bye", entry.id, number), f"{name} could not have the bye asked for in round {number}."
