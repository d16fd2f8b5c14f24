"""Entries that may be one person's. They are only ever pointed out: the director decides."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from tdtool.tournament.fields import FIELDS, Player
from tdtool.tournament.listed import ID_FIELDS
from tdtool.tournament.model import Person
from tdtool.tournament.names import split_name
from tdtool.tournament.spelling import words

MOST_COMPARED = 20  # of the earlier players who share a key, so that a roster of one name takes no longer than another
FEWEST_FOR_A_SLIP = 9  # characters; shorter names that differ in one letter are usually two names


@dataclass(frozen=True, slots=True)
class Twin:
    entry: int  # the earlier one
    likeness: str  # as in "Same name as"
    field: str  # the roster's column that shows it


@dataclass(frozen=True, slots=True)
class _Name:
    surname: str
    given: tuple[str, ...]
    in_any_order: str

    @property
    def whole(self) -> str:
        return " ".join((self.surname, *self.given))


def twins(players: Sequence[Player]) -> dict[int, list[Twin]]:
    """By entry, those before it in `players` that have its ID, or a name like it and nothing that tells them apart."""
    found: dict[int, dict[int, Twin]] = defaultdict(dict)
    for key in ID_FIELDS.values():
        holders: dict[int, list[int]] = defaultdict(list)
        for person, entry in players:
            if own := getattr(person, key):
                for other in holders[int(own)][:MOST_COMPARED]:
                    found[entry.id].setdefault(other, Twin(other, f"Same {FIELDS[key].label} as", key))
                holders[int(own)].append(entry.id)
    for later, earlier, same in _alike(tuple(person.name for person, _ in players)):
        (person, entry), (namesake, first) = players[later], players[earlier]
        if not told_apart(person, namesake):
            likeness = "Same name as" if same else "Nearly the same name as"
            found[entry.id].setdefault(first.id, Twin(first.id, likeness, "name"))
    return {entry: list(each.values()) for entry, each in found.items()}


def particulars(player: Player) -> str:
    """What a director tells two namesakes apart by."""
    person, entry = player
    ids = (f"{FIELDS[key].label} {own}" for key in ID_FIELDS.values() if (own := getattr(person, key)))
    expiry = person.expires and f"expires {person.expires}"
    parts = (*ids, person.state or person.federation, person.club, entry.rating or "unrated", expiry)
    return ", ".join(str(part) for part in parts if part)


def are_two_names(one: str, other: str) -> bool:
    """Rather than two ways of writing one."""
    own, theirs = _parsed(one), _parsed(other)
    return own.in_any_order != theirs.in_any_order and not _nearly(own, theirs)


def told_apart(one: Person, other: Person) -> bool:
    """By an ID or a year of birth that both have. An ID is the same with or without its leading zeros."""
    pairs = [(getattr(one, key), getattr(other, key)) for key in (*ID_FIELDS.values(), "birth_year")]
    return any(own and theirs and int(own) != int(theirs) for own, theirs in pairs)


@lru_cache(maxsize=4)
def _alike(names: tuple[str, ...]) -> list[tuple[int, int, bool]]:
    """The later place, the earlier place, and whether the names are the same. Only those that share a key are tried."""
    parsed, found = [_parsed(name) for name in names], []
    sharing: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(parsed):
        candidates: set[int] = set()
        for key in _keys(name):
            candidates.update(sharing[key][-MOST_COMPARED:])
            sharing[key].append(place)
        for earlier in sorted(candidates):
            same = name.in_any_order == parsed[earlier].in_any_order
            if same or _nearly(name, parsed[earlier]):
                found.append((place, earlier, same))
    return found


@lru_cache(maxsize=20_000)
def _parsed(name: str) -> _Name:
    surname, given = (words(part) for part in split_name(name))
    return _Name("".join(surname), tuple(given), " ".join(sorted(surname + given)) or name)


def _keys(name: _Name) -> set[str]:
    """Two names one slip apart are equal once each has lost a letter, or none."""
    whole = name.whole
    slips = (whole[:cut] + whole[cut + 1 :] for cut in range(len(whole)) if not whole[cut].isdigit())
    return {name.in_any_order, whole, f"{name.surname},{''.join(name.given)[:1]}", *slips}


def _nearly(one: _Name, other: _Name) -> bool:
    """One slip of the keys apart, or with given names cut short or left out. Player 1 and Player 2 are not."""
    if re.findall(r"\d+", one.whole) != re.findall(r"\d+", other.whole):
        return False
    if one.surname == other.surname and one.given and other.given:
        given = zip(one.given, other.given, strict=False)
        if all(own.startswith(theirs) or theirs.startswith(own) for own, theirs in given):
            return True
    return max(len(one.whole), len(other.whole)) >= FEWEST_FOR_A_SLIP and OSA.distance(one.whole, other.whole) <= 1
