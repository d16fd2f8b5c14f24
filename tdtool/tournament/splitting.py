"""Splitting a field by rating before round 1."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import chain, count, islice
from string import ascii_uppercase

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.model import Entry, Event, Section
from tdtool.tournament.notation import count_of
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.sections import check_can_regroup, in_place_of, next_section_id, part_of, with_schedules
from tdtool.tournament.values import MAX_RATING, parse_whole

MOST_PARTS = len(ascii_uppercase)


class Unrated(StrEnum):
    """Where the players without a rating go."""

    LOWEST = "lowest"
    TOP = "top"
    APART = "apart"


def parse_limits(text: str) -> list[int]:
    """As in “1800, 1400” or “U1800 U1400”. Highest first."""
    words = (word.lstrip("Uu") or word for word in re.split(r"[\s,;]+", text) if word)
    limits = set(filter(None, (parse_whole(word, "a rating limit", 100, MAX_RATING) for word in words)))
    if not 0 < len(limits) < MOST_PARTS:
        raise BadInput(f"Give from 1 to {MOST_PARTS - 1} rating limits, such as 1800, 1400.")
    return sorted(limits, reverse=True)


def parts_by_limits(event: Event, section_id: int, limits: Sequence[int], unrated: Unrated) -> list[Section]:
    """Each player is in the lowest section that their rating allows: 1800 is not under 1800."""
    section = event.section(section_id)
    names = [section.name, *(f"U{limit}" for limit in sorted(limits, reverse=True))]
    if section.name in names[1:]:
        raise BadInput(f"There is already a section called {section.name}.")
    without_rating = {Unrated.LOWEST: names[-1], Unrated.TOP: names[0], Unrated.APART: "Unrated"}[unrated]
    groups: dict[str, list[Entry]] = {name: [] for name in (*names, without_rating)}
    for entry in section.entries:
        rating = entry.rating
        groups[names[sum(rating < limit for limit in limits)] if rating else without_rating].append(entry)
    under = {f"U{limit}": replace(section.entry_rules, under_rating=limit, lowest_rating=None) for limit in limits}
    return [
        replace(each, entry_rules=under.get(each.name, each.entry_rules)) for each in _parts(event, section, groups)
    ]


def equal_parts(event: Event, section_id: int, parts: int) -> list[Section]:
    """Where the field does not divide, the higher sections have one more. The unrated come last."""
    section = event.section(section_id)
    if not 2 <= parts <= MOST_PARTS:
        raise BadInput(f"A field can be split into 2 to {MOST_PARTS} sections.")
    size, larger = divmod(len(section.entries), parts)
    if size < 2:
        raise BadInput(f"{count_of(len(section.entries), 'player')} cannot fill {parts} sections.")
    ranked = iter(in_ranking_order(event, section.entries))
    groups = {
        f"{section.name} {letter}": list(islice(ranked, size + (place < larger)))
        for place, letter in enumerate(ascii_uppercase[:parts])
    }
    return _parts(event, section, groups)


def split(event: Event, parts: Sequence[Section]) -> Event:
    """`parts` take the place of the section that they were made from."""
    return in_place_of(event, [event.section(parts[0].id)], parts)


def _parts(event: Event, section: Section, groups: Mapping[str, Sequence[Entry]]) -> list[Section]:
    check_can_regroup(section)
    if len(with_schedules(event, section)) > 1:
        raise Conflict("A section with several schedules cannot be split. Split first, then add the schedules.")
    ids, whole = chain([section.id], count(next_section_id(event))), replace(section, cut_from=None)
    return [part_of(event, whole, entries, next(ids), name) for name, entries in groups.items()]
