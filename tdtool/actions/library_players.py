"""Finding a player in a library, under all of their names."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from tdtool.errors import BadInput
from tdtool.review.library.heading import SITES, name_of
from tdtool.review.library.selection import Facts
from tdtool.review.player_names import could_be_one
from tdtool.store.library import LibraryStore
from tdtool.store.library_names import HeldName
from tdtool.tournament.notation import listing, many
from tdtool.tournament.spelling import spellings, words
from tdtool.tournament.values import MAX_TEXT, tidy

MOST_NEAR = 6
MOST_AGAINST_ONESELF = 2
MOST_LOOKED_AT = 200

Counted = list[tuple[HeldName, int]]


@dataclass(frozen=True)
class Player:
    """The first of `names` is the one that was asked for. `sides` has the colour by game."""

    names: list[HeldName]
    sides: dict[int, chess.Color]

    @property
    def name(self) -> HeldName:
        return self.names[0]

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.names]


class UnknownPlayer(BadInput):
    """`nearest` are the names that may be meant, each with its number of games."""

    code = "unknown_player"

    def __init__(self, asked: str, nearest: Counted, *, several: bool = False) -> None:
        names = listing(name.label for name, _ in nearest)
        if several:
            super().__init__(f"“{asked}” is more than one name: {names}.")
        else:
            super().__init__(f"There are no games by “{asked}”." + f" The nearest names: {names}." * bool(nearest))
        self.asked, self.nearest, self.several = asked, nearest, several


def find_player(store: LibraryStore, asked: str) -> Player:
    """By a name, or by an account's label such as "anna (Lichess)". Names that are linked to it come with it."""
    facts, asked = store.facts(), tidy(asked)[:MAX_TEXT]
    players = [
        _player([name, *(each for each in store.names.linked_to(name.id) if each != name)], facts)
        for name in _named(store, asked)
    ]
    players = [each for each in players if each.sides] or [each for each in players if each.names[1:]]
    # A name without a site is its own label, so it is what was asked for.
    plain = [each for each in players if not each.name.site]
    if plain or len({frozenset(each.ids) for each in players}) == 1:
        return (plain or players)[0]
    if players:
        raise UnknownPlayer(asked, [(each.name, len(each.sides)) for each in players], several=True)
    raise UnknownPlayer(asked, nearest_names(store, asked, facts))


def one_player(store: LibraryStore, asked: Sequence[str]) -> Player:
    """For a command: whoever has one of these names, on any site."""
    facts, names = store.facts(), list[HeldName]()
    for text in (tidy(each)[:MAX_TEXT] for each in asked):
        if not (found := _named(store, text)):
            raise UnknownPlayer(text, nearest_names(store, text, facts))
        names += (name for name in found if name not in names)
    return _player(names, facts)


def link_names(store: LibraryStore, asked: str, other: str) -> None:
    """`asked` may be new, such as a member's name in the club's list. `other` must have games."""
    if not (asked := tidy(asked)[:MAX_TEXT]) or not other.strip():
        raise BadInput("Type the name or account to link.")
    another = find_player(store, other)
    try:
        own = find_player(store, asked)
    except UnknownPlayer as unknown:
        if unknown.several:
            raise
        own = Player([store.names.add(*_written_and_site(asked))], {})
    if another.name in own.names:
        raise BadInput(f"{another.name.label} counts as {own.name.label} already.")
    if (met := len(own.sides.keys() & another.sides.keys())) > MOST_AGAINST_ONESELF:
        raise BadInput(f"{own.name.label} and {another.name.label} are two people: they met in {many(met, 'game')}.")
    store.names.link(own.name.id, another.name.id)


def nearest_names(store: LibraryStore, asked: str, facts: Facts) -> Counted:
    games, names = _games_by_name(facts), store.names.all()
    names = [name for name in names if name.id < len(games) and games[name.id]]
    key, keys = name_of(_written_and_site(asked)[0]).key, [name.key for name in names]
    found = process.extract(key, keys, scorer=fuzz.WRatio, limit=MOST_LOOKED_AT)

    def likeness(place: int, whole: float) -> float:
        """A surname alone, or one that is misspelt, is close to that word of a longer name."""
        own = words(keys[place]) or [keys[place]]
        by_word = [max(fuzz.ratio(word, each) for each in own) for word in words(key) or [key]]
        return whole + sum(by_word) / len(by_word)

    ranked = sorted(
        ((likeness(place, whole), int(games[names[place].id]), place) for _, whole, place in found), reverse=True
    )
    return [(names[place], count) for likeness, count, place in ranked[:MOST_NEAR] if likeness >= 0.75 * ranked[0][0]]


def other_spellings(store: LibraryStore, player: Player) -> Counted:
    """Names with games that may be the same person's: "Kasparov,G" beside "Kasparov, Gary"."""
    games, own = _games_by_name(store.facts()), set(player.ids)
    wanted = {word for name in player.names for word in spellings(name.written) if len(word) > 2}
    return [
        (name, int(games[name.id]))
        for name in store.names.with_any_word(wanted)
        if name.id not in own and name.id < len(games) and games[name.id]
        if any(could_be_one(name.written, each.written) for each in player.names)
    ][:MOST_NEAR]


def most_games(store: LibraryStore, count: int) -> Counted:
    games = _games_by_name(store.facts())
    top = [each for each in np.argsort(-games, kind="stable")[:count].tolist() if games[each]]
    return sorted(((name, int(games[name.id])) for name in store.names.with_ids(top)), key=lambda each: -each[1])


def _named(store: LibraryStore, asked: str) -> list[HeldName]:
    written, site = _written_and_site(asked)
    names = store.names.with_key(name_of(written).key)
    return [name for name in names if name.site == site] if site else names


def _written_and_site(label: str) -> tuple[str, str]:
    for site, title in SITES.items():
        if label.lower().endswith(ending := f" ({title.lower()})"):
            return label[: -len(ending)], site
    return label, ""


def _player(names: list[HeldName], facts: Facts) -> Player:
    """A game against oneself, under two names, counts as White's."""
    ids = [name.id for name in names]
    sides = {
        game: side
        for side in (chess.BLACK, chess.WHITE)
        for game in np.flatnonzero(np.isin(facts[chess.COLOR_NAMES[side]], ids)).tolist()
    }
    return Player(names, sides)


def _games_by_name(facts: Facts) -> NDArray[np.intp]:
    games = np.bincount(np.concatenate([facts["white"], facts["black"]]))
    games[0] = 0  # the unknown player
    return games
