"""The problem list: entries that were accepted although something about them has to be put right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tdtool.errors import Conflict
from tdtool.tournament import bye_rules
from tdtool.tournament.duplicates import are_two_names, particulars, twins
from tdtool.tournament.eligibility import breaches, first_day, right_section
from tdtool.tournament.fields import FIELDS, Player
from tdtool.tournament.listed import ID_FIELDS, LIST_NAMES, LIST_OF, USCHESS, is_from_a_list, pairing_system
from tdtool.tournament.model import ASSIGNED, Event, Section
from tdtool.tournament.notation import date_text
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.sections import sections_by_entry

DUPLICATE = "duplicate"


@dataclass(frozen=True, slots=True)
class Problem:
    section: int
    entry: int
    text: str  # a few words without the player's name, as in "No US Chess ID"
    field: str  # the roster's column in which it is put right
    rejected_by: str | None = None  # "fide" or "uschess", if it holds up that federation's report
    right_section: int | None = None  # for someone outside a limit
    waiver: str | None = None  # what `Entry.waived` holds once the director lets it stand; None if they cannot


def problems(event: Event) -> list[Problem]:
    """By section and pairing number. Someone who withdrew without being paired has none."""
    people, paired = event.people_by_entry(), ever_paired(event)
    players = {
        entry.id: (people[entry.id], entry)
        for section in event.sections
        for entry in section.entries
        if entry.id in paired or not entry.is_withdrawn_in(section.next_round)
    }
    duplicates, found = _duplicates(event, players), []
    for section in event.sections:
        byes, seen = bye_rules.booked(section), set()
        for entry in (each for each in section.by_number() if each.id in players):
            own = [] if entry.person in seen else [*_of_membership(event, section, players[entry.id])]
            seen.add(entry.person)
            if not entry.is_withdrawn_in(section.next_round):
                own += _of_limits(event, section, players[entry.id])
                for each in bye_rules.standing_objections(section, entry, byes[entry.id]) if byes[entry.id] else ():
                    own.append(Problem(section.id, entry.id, each.text, "byes", waiver=bye_rules.waiver(each.round)))
            found += [each for each in (*own, *duplicates.get(entry.id, ())) if each.waiver not in entry.waived]
    return found


def waive(event: Event, entry_id: int, waiver: str) -> tuple[Event, Problem]:
    """Take a problem off the list, which the director has looked at and lets stand."""
    problem = next((each for each in problems(event) if (each.entry, each.waiver) == (entry_id, waiver)), None)
    if problem is None:
        raise Conflict("That is not on the problem list any more.")
    section = event.section(problem.section)
    entry = section.entry(entry_id)
    entry = replace(entry, waived=tuple(sorted((*entry.waived, waiver))))
    return event.with_section(section.with_entry(entry)), problem


def federations_of(section: Section) -> list[str]:
    """Those that rate it."""
    return list(dict.fromkeys(LIST_OF[system] for system in section.rating_systems if system in LIST_OF))


def _of_membership(event: Event, section: Section, player: Player) -> Iterator[Problem]:
    (person, entry), federations = player, federations_of(section)
    for federation in federations:
        if not getattr(person, key := ID_FIELDS[federation]):
            yield Problem(section.id, entry.id, f"No {FIELDS[key].label}", key, federation)
    if USCHESS in federations and person.expires:
        last_day = max(filter(None, (event.end, event.start, *section.round_dates)), default=first_day(event))
        if person.expires < last_day:
            text = f"US Chess membership ends on {date_text(person.expires)}, before the last day"
            yield Problem(section.id, entry.id, text, "expires", USCHESS)
    system = pairing_system(section.rating_systems)
    typed = entry.rating and entry.rating_source != ASSIGNED and not is_from_a_list(entry.rating_source)
    if system and typed and entry.own_inputs(system).unrated:
        text = f"Unrated with {LIST_NAMES[LIST_OF[system]]}, but {entry.rating} is not marked as assigned"
        yield Problem(section.id, entry.id, text, "assigned", waiver="assigned")


def _of_limits(event: Event, section: Section, player: Player) -> Iterator[Problem]:
    """A house player wins no prize, and so may be of any strength or age."""
    entry = player[1]
    for each in () if entry.house else breaches(section.entry_rules, player, first_day(event)):
        right = right_section(event, section, player) if each.certain else None
        waiver = each.field if each.certain else f"no {each.field}"
        yield Problem(section.id, entry.id, each.text, each.field, None, right.id if right else None, waiver)


def _duplicates(event: Event, players: dict[int, Player]) -> dict[int, list[Problem]]:
    """Each is listed with the later entry. One ID under two names is wrong whatever the director thinks."""
    sections, found = sections_by_entry(event), dict[int, list[Problem]]()
    replaced = {entry.replaces for _, entry in players.values()}
    for entry_id, earlier in twins([players[key] for key in sorted(players) if key not in replaced]).items():
        (person, entry), section = players[entry_id], sections[entry_id]
        federations = {ID_FIELDS[each]: each for each in federations_of(section)}
        for twin in earlier:
            (namesake, first), where = players[twin.entry], sections[twin.entry].name
            text = f"{twin.likeness} {namesake.name} in {where} ({particulars(players[twin.entry])})"
            if namesake.id == person.id:
                if first.withdrawn_from or entry.withdrawn_from or first.house or entry.house:
                    continue
                text = f"Also entered in {where}"
            rejected_by = federations.get(twin.field) if are_two_names(person.name, namesake.name) else None
            problem = Problem(
                section.id, entry_id, text, twin.field, rejected_by, None, None if rejected_by else DUPLICATE
            )
            found.setdefault(entry_id, []).append(problem)
    return found
