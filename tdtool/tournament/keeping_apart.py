"""Pairs that the director forbids: by name, by family or by club."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdtool.errors import BadInput, NotFound
from tdtool.tournament.apart_rules import Apart, ApartRules
from tdtool.tournament.model import Event, ForbiddenPairs, Section
from tdtool.tournament.values import fold


@dataclass(frozen=True, slots=True)
class Circle:
    """The players of one family, or of one club."""

    code: str
    entries: tuple[int, ...]
    apart: Apart


def circles(event: Event, section: Section) -> list[Circle]:
    """Those of two or more that the section keeps apart."""
    if not section.system.keeps_players_apart:
        return []
    people, found = event.people_by_entry(), []
    for attribute, apart in (("family", section.apart.family), ("club", section.apart.club)):
        members: dict[str, list[int]] = defaultdict(list)
        for entry in section.by_number() if apart is not Apart.NO else ():
            if code := getattr(people[entry.id], attribute):
                members[fold(code)].append(entry.id)
        for entries in members.values():
            if len({people[entry].id for entry in entries}) > 1:
                found.append(Circle(getattr(people[entries[0]], attribute), tuple(entries), apart))
    return found


def set_apart_rules(event: Event, section_id: int, rules: ApartRules) -> Event:
    return event.with_section(replace(_keeping_apart(event, section_id), apart=rules))


def _keeping_apart(event: Event, section_id: int) -> Section:
    section = event.section(section_id)
    if not section.system.keeps_players_apart:
        raise BadInput(f"A {section.system.noun} cannot keep two players apart.")
    return section


def in_force(section: Section) -> list[tuple[int, ForbiddenPairs]]:
    """The bans that reach a round still to be paired, each with its position."""
    groups = enumerate(section.forbidden_pairs)
    return [(at, group) for at, group in groups if group.last_round is None or group.last_round >= section.next_round]


def keep_apart(event: Event, section_id: int, entries: Sequence[int], last_round: int | None) -> Event:
    """From the next round on, so that the rounds already paired can still be checked."""
    section = _keeping_apart(event, section_id)
    group = tuple(section.entry(entry).id for entry in dict.fromkeys(entries))
    if len(group) < 2:
        raise BadInput("Choose two different players to keep apart.")
    if last_round is not None and last_round < section.next_round:
        raise BadInput(f"Round {last_round} is already paired.")
    added = ForbiddenPairs(group, section.next_round, last_round)
    return event.with_section(replace(section, forbidden_pairs=(*section.forbidden_pairs, added)))


def let_meet(event: Event, section_id: int, position: int) -> Event:
    """End a ban, counted from 0. One that a paired round has kept stays on record for that round."""
    section = event.section(section_id)
    groups = list(section.forbidden_pairs)
    if position not in range(len(groups)):
        raise NotFound("Those players are not kept apart any more.")
    group = groups.pop(position)
    if group.first_round < section.next_round:
        paired = len(section.rounds)
        groups.insert(position, replace(group, last_round=min(group.last_round or paired, paired)))
    return event.with_section(replace(section, forbidden_pairs=tuple(groups)))
