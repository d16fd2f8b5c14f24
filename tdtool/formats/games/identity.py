"""Which of the names in a list of games are one player's."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter

from tdtool.errors import BadInput
from tdtool.formats.games.listed import ListedGame, Meeting, Side, plain
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.reading import refuse_too_many_players
from tdtool.tournament.duplicates import are_two_names, twins
from tdtool.tournament.model import Entry, Person
from tdtool.tournament.names import split_name
from tdtool.tournament.spelling import spellings, words
from tdtool.tournament.values import MAX_TEXT, parse_id

ONE, TWO = "one", "two"
INITIALS_LAST = re.compile(r"\A([^,.]{3,}) ([^\W\d]\.?|(?:[^\W\d]\. ?){2})\Z")  # Carlsen M.
CHOICES = {ONE: "one player", TWO: "different players"}


@dataclass(slots=True)
class Seen:
    """The games in which one player is named, each with the side that is theirs."""

    seats: list[tuple[ListedGame, int]] = field(default_factory=list)

    @property
    def sides(self) -> list[Side]:
        return [game.sides[side] for game, side in self.seats]

    @property
    def name(self) -> str:
        """The fullest spelling, and of those the commonest."""
        counts = Counter(side.name for side in self.sides)
        return max(counts, key=lambda name: (len(_key(name)), counts[name], not name.isascii()))

    @property
    def number(self) -> int | None:
        return next((side.number for side in self.sides if side.number), None)

    @property
    def fide_id(self) -> str | None:
        return next(filter(None, map(_fide_id, self.sides)), None)

    @property
    def engagements(self) -> set[Hashable]:
        """Nobody is named twice in one game, nor under two names in one round."""
        return {(game.round,) if game.round else game.place for game, _ in self.seats}


def identify(
    games: Sequence[ListedGame], key: str, warnings: list[str], inquiry: Inquiry
) -> tuple[list[Seen], list[Meeting]]:
    """The players in the order in which they appear. `key` makes the questions this section's own."""
    named = _by_name(_with_sound_numbers(games, warnings))
    seen = [each for group in named for each in _namesakes(group, key, inquiry)]
    seen = _joined_by_id(seen, warnings)
    refuse_too_many_players(len(seen))
    seen = sorted(_joined_by_likeness(seen, key, inquiry), key=lambda each: min((g.place, s) for g, s in each.seats))
    seated = {(game.place, side): (game, index) for index, each in enumerate(seen) for game, side in each.seats}
    meetings = [
        Meeting(seated[game.place, 0][0], tuple(seated[game.place, side][1] for side in range(len(game.sides))))
        for game in games
    ]
    return seen, meetings


def _key(name: str) -> str:
    return plain(name) or name


def _fide_id(side: Side) -> str | None:
    return _id_in(side.details.get("fide_id", ""))


@lru_cache(maxsize=20_000)
def _id_in(text: str) -> str | None:
    with suppress(BadInput):  # `described` reports it
        return (parse_id(text) or "").lstrip("0") or None
    return None


def _with_sound_numbers(games: Sequence[ListedGame], warnings: list[str]) -> Sequence[ListedGame]:
    """Numbers that pass from player to player, as places in the standings do, say nothing."""
    holders: dict[int, tuple[Side, ListedGame]] = {}
    for game in games:
        for side in game.sides:
            first, earlier = holders.setdefault(side.number, (side, game)) if side.number else (side, game)
            if _key(first.name) != _key(side.name) and (
                are_two_names(first.name, side.name) or (game.round and game.round == earlier.round)
            ):
                text = f"No. {side.number} is {first.name} in {earlier.where} and {side.name} in {game.where}"
                warnings.append(game.doubt(f"{text}, so the file's numbers were not used."))
                return [
                    replace(
                        each,
                        white=replace(each.white, number=None),
                        black=each.black and replace(each.black, number=None),
                    )
                    for each in games
                ]
    return games


def _by_name(games: Sequence[ListedGame]) -> list[Seen]:
    named: dict[str, Seen] = defaultdict(Seen)
    for game in games:
        for index, side in enumerate(game.sides):
            named[_key(side.name)].seats.append((game, index))
    return list(named.values())


def _namesakes(seen: Seen, key: str, inquiry: Inquiry) -> list[Seen]:
    """One name is several players' if it has several IDs or numbers, or two ratings at two boards of one round."""
    for mark in (_fide_id, lambda side: side.number):
        if len(marks := {mark(side) for side in seen.sides} - {None}) > 1:
            return _split(seen, [mark(side) for side in seen.sides])
        if marks and None not in map(mark, seen.sides):
            return [seen]
    ratings = [(side.details.get("rating"), _fide_id(side)) for side in seen.sides]
    just_two = len(set(ratings)) == 2
    first: dict[Hashable, tuple[ListedGame, object, str]] = {}
    for (game, side), rating in zip(seen.seats, ratings, strict=True):
        opponent = game.sides[side - 1].name
        other, its_rating, its_opponent = first.setdefault(
            (game.round,) if game.round else game.place, (game, rating, opponent)
        )
        if rating != its_rating and (other is game or (opponent != its_opponent and just_two)):
            places = " and ".join(dict.fromkeys([other.where, game.where]))
            text = f"{seen.name} has two ratings or IDs at the same time, in {places}."
            if inquiry.ask(f"{key}namesakes-{game.place}-{side}", text, CHOICES, TWO) == TWO:
                return _split(seen, ratings)
            break
    return [seen]


def _split(seen: Seen, marks: Sequence[Hashable]) -> list[Seen]:
    parts: dict[Hashable, Seen] = defaultdict(Seen)
    for seat, mark in zip(seen.seats, marks, strict=True):
        parts[mark].seats.append(seat)
    return list(parts.values())


def _joined_by_id(seen: list[Seen], warnings: list[str]) -> list[Seen]:
    for label, mark in (("FIDE ID", attrgetter("fide_id")), ("No.", attrgetter("number"))):
        holders: dict[object, tuple[Seen, str, set[Hashable]]] = {}
        kept = []
        for each in seen:
            own, name, engagements = mark(each), each.name, each.engagements
            holder, its_name, taken = holders.setdefault(own or id(each), (each, name, engagements))
            if holder is each or not taken.isdisjoint(engagements):
                kept.append(each)
                verdict = "" if holder is each else "were kept apart, as both play at once"
            else:
                holder.seats += each.seats
                taken |= engagements
                verdict = "were taken for one player" * are_two_names(its_name, name)
            if verdict:
                warnings.append(each.seats[0][0].doubt(f"{its_name} and {name} have {label} {own}, and {verdict}."))
        seen = kept
    return seen


def _joined_by_likeness(seen: list[Seen], key: str, inquiry: Inquiry) -> list[Seen]:
    names, numbers = [each.name for each in seen], [each.number for each in seen]
    engagements = [each.engagements for each in seen]
    plain_names = [INITIALS_LAST.sub(r"\1, \2", name[:MAX_TEXT]) for name in names]
    people = [(Person(at, plain_names[at], fide_id=each.fide_id), Entry(at, at, at)) for at, each in enumerate(seen)]
    alike = [
        (twin.entry, later)
        for later, found in twins(people).items()
        for twin in found
        if twin.field == "name" and not (numbers[later] and numbers[twin.entry])
        if _key(names[later]) != _key(names[twin.entry])
    ]
    alike = [(one, other) for one, other in alike if not _both_play(seen[one], seen[other])]
    candidates = Counter(index for pair in alike for index in pair)
    joined: dict[int, int] = {}
    for earlier, later in alike:
        one, other = seen[earlier].seats[0][0], seen[later].seats[0][0]
        short = min(earlier, later, key=lambda index: len(names[index]))
        sure = candidates[short] == 1 and engagements[earlier].isdisjoint(engagements[later])
        text = f"“{names[earlier]}” in {one.where} and “{names[later]}” in {other.where} may be one player."
        usual = ONE if sure and _is_respelt(plain_names[earlier], plain_names[later]) else TWO
        if inquiry.ask(f"{key}same-{earlier}-{later}", text, CHOICES, usual) == ONE:
            ends = sorted({_last_of(joined, earlier), _last_of(joined, later)})
            joined |= dict.fromkeys(ends[1:], ends[0])
    for later in joined:
        seen[_last_of(joined, later)].seats += seen[later].seats
    return [each for index, each in enumerate(seen) if index not in joined]


def _last_of(joined: dict[int, int], index: int) -> int:
    while index in joined:
        index = joined[index]
    return index


def _both_play(one: Seen, other: Seen) -> bool:
    """Against each other, or in one round and not against the same opponent."""
    opponents = {game.round: _key(game.sides[side - 1].name) for game, side in one.seats if game.round}
    places = {game.place for game, _ in one.seats}
    return any(
        game.place in places or (game.round in opponents and opponents[game.round] != _key(game.sides[side - 1].name))
        for game, side in other.seats
    )


def _is_respelt(one: str, other: str) -> bool:
    """In another order, with Mueller for Müller, or with given names left out or cut to initials."""
    short, full = sorted((one, other), key=lambda name: len(_key(name)))
    if set(words(short)) <= set(spellings(full)) or set(words(full)) <= set(spellings(short)):
        return True
    (surname, given), (own_surname, own_given) = split_name(short), split_name(full)
    initials = all(len(word) <= 2 for word in words(given))
    return initials and _key(surname) == _key(own_surname) and len(_key(own_given)) > len(_key(given))
