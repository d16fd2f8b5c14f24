"""Whose prize no outcome of the games still out can change.

The ranking is walked from the top score down, once for every way in which it can still turn out. Ways that leave the
same prizes and the same doubts are one, and so are players who may win the same prizes, so few are ever followed.
Where there are too many all the same, `out_of_reach` finds the prizes that the open games have nothing to do with.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tdtool.standings.prizes.cash import Purse
from tdtool.standings.prizes.out_of_reach import out_of_reach
from tdtool.standings.prizes.pooling import Pool, Prize, contending, divide, left_after
from tdtool.tournament.model import Game
from tdtool.tournament.prize_fund import Split
from tdtool.tournament.results import ZERO, Scoring

# Steps of the walk, counted rather than timed so that the answer is the same on every machine.
EFFORT, DIVIDING = 12_000, 20
MOST_GAMES = 100


class Finish(NamedTuple):
    """Where someone who is still playing ends up."""

    score: int  # its position among all scores, from the lowest
    kind: int  # stands for everyone who may win the same prizes under the same limit


Doubt = frozenset[tuple[Finish, ...]]  # the ways in which one game can end
Doubts = tuple[Doubt, ...]
Way = tuple[tuple[Prize, ...], Doubts]  # the prizes that are left, and what is open further down


class _CannotTell(Exception):
    pass


def settled(
    purse: Purse, points: Mapping[int, Fraction], games: Sequence[tuple[int, int]], scoring: Scoring
) -> set[int]:
    """Never too many. `points` are the contenders'; in `games`, anyone else is a number that is not among them."""
    endings, playing = _endings(points, games, scoring), defaultdict(set)
    for each, score in (finish for ways in endings for way in ways for finish in way):
        playing[each].add(score)
    finished = {each: score for each, score in points.items() if each not in playing}
    reachable = set[Fraction]().union(*playing.values())
    sure = out_of_reach(purse, finished, playing, [purse.prizes])
    if purse.split is Split.EVEN:
        highest = max(reachable, default=None)
        sure |= {each for each, score in finished.items() if highest is None or score > highest}
    if len(games) > MOST_GAMES:
        return sure
    positions = {score: position for position, score in enumerate(sorted(reachable | set(finished.values())))}
    groups = defaultdict(list)
    for each in sorted(finished):
        groups[positions[finished[each]]].append(each)
    walk = _Walk(purse)
    doubts = [
        frozenset(tuple(sorted(Finish(positions[score], walk.kind_of(each)) for each, score in way)) for way in ways)
        for ways in endings
    ]
    ways = {(purse.prizes, tuple(doubts))}
    for score, position in reversed(positions.items()):
        try:
            ways, unchanged = walk.step(ways, position, groups[position])
        except _CannotTell:
            return sure | out_of_reach(purse, finished, playing, [prizes for prizes, _ in ways], score)
        sure |= unchanged
    return sure


def sides(games: Sequence[Game], numbers: Mapping[int, int]) -> list[tuple[int, int]]:
    """By pairing number; 0 for a player of another section."""
    return [(numbers.get(game.white, 0), numbers.get(game.black, 0)) for game in games]


def _endings(
    points: Mapping[int, Fraction], games: Sequence[tuple[int, int]], scoring: Scoring
) -> list[list[list[tuple[int, Fraction]]]]:
    """For each game, its contenders' final scores after each result. Someone with several games out is taken alone."""
    nothing = {ZERO, scoring.loss, scoring.absence}
    gains = nothing | {scoring.draw, scoring.win}
    results = {(scoring.draw, scoring.draw), *product(nothing, gains), *product(gains, nothing)}
    out = Counter(each for game in games for each in game if each in points)
    endings = []
    for game in games:
        single = [side for side in (0, 1) if out[game[side]] == 1]
        endings.append([[(game[side], points[game[side]] + result[side]) for side in single] for result in results])
    for each in (each for each, count in out.items() if count > 1):
        scores = {points[each]}
        for _ in range(out[each]):
            scores = {score + gain for score in scores for gain in gains}
        endings.append([[(each, score)] for score in scores])
    return endings


def _enough_for_all(tied: Sequence[frozenset[int]], prizes: Sequence[Prize]) -> bool:
    """Whether they take the same prizes in any order: they are alike, or the best prizes are open to them all."""
    best = [prize for prize in prizes if any(prize.category in own for own in tied)][: len(tied)]
    return all(prize.category in own for prize in best for own in tied)


class _Walk:
    def __init__(self, purse: Purse) -> None:
        self.purse, self.effort = purse, EFFORT
        self.kinds: list[tuple[frozenset[int], int | None]] = []

    def kind_of(self, contender: int) -> int:
        kind = self.purse.may_win[contender], self.purse.limits.get(contender)
        if kind not in self.kinds:
            self.kinds.append(kind)
        return self.kinds.index(kind)

    def step(self, ways: set[Way], position: int, finished: Sequence[int]) -> tuple[set[Way], set[int]]:
        """The ways below this score, and those on it who get the same in all of them."""
        onward, divided = set(), dict[tuple[tuple[Prize, ...], tuple[int, ...]], list[Pool]]()
        for prizes, doubts in ways:
            for arrivals, rest in self._arrivals(doubts, position, prizes):
                if (prizes, arrivals) not in divided:
                    divided[prizes, arrivals] = self._divide(finished, arrivals, prizes)
                onward.add((left_after(prizes, divided[prizes, arrivals]), rest))
        first, *others = divided.values()
        alone = (pool for pool in first if self.purse.split is Split.EVEN or len(pool.shares) == 1)
        same = [
            pool
            for pool in alone
            if min(pool.shares) > 0
            and all(any((pool.prizes, pool.shares) == (each.prizes, each.shares) for each in way) for way in others)
        ]
        return onward, {each for pool in same for each in pool.shares}

    def _arrivals(self, doubts: Doubts, position: int, prizes: Sequence[Prize]) -> set[tuple[tuple[int, ...], Doubts]]:
        """Each way in which kinds of player can finish on this score, with what that leaves open."""
        offered = {prize.category for prize in prizes}
        hopeful = {kind for kind, (categories, _) in enumerate(self.kinds) if not offered.isdisjoint(categories)}
        found: set[tuple[tuple[int, ...], Doubts]] = {((), ())}
        lower: list[Doubt] = []
        self._spend(len(doubts))
        for doubt in doubts:
            parts = defaultdict(set)
            for way in doubt:
                here = tuple(kind for score, kind in way if score == position and kind in hopeful)
                parts[here].add(tuple(each for each in way if each.score < position and each.kind in hopeful))
            left = {here: (frozenset(ways),) * any(ways) for here, ways in parts.items()}
            if left.keys() == {()}:
                lower += left[()]
                continue
            self._spend(len(found) * len(left))
            found = {
                (tuple(sorted(arrivals + here)), tuple(sorted(rest + more, key=hash)))
                for arrivals, rest in found
                for here, more in left.items()
            }
        self._spend(len(found) * len(lower) // DIVIDING)
        return {(arrivals, tuple(sorted((*rest, *lower), key=hash))) for arrivals, rest in found}

    def _divide(self, finished: Sequence[int], arrivals: Sequence[int], prizes: Sequence[Prize]) -> list[Pool]:
        """Those who arrive have negative numbers."""
        self._spend(DIVIDING + len(finished) + len(prizes))
        terms = {-number: self.kinds[kind] for number, kind in enumerate(arrivals, start=1)}
        terms |= {each: (self.purse.may_win[each], self.purse.limits.get(each)) for each in finished}
        may_win = {each: categories for each, (categories, _) in terms.items()}
        tied, offered = contending(list(terms), may_win, prizes), {prize.category for prize in prizes}
        ordered = self.purse.split is not Split.EVEN
        if ordered and not _enough_for_all([may_win[each] & offered for each in tied], prizes):
            raise _CannotTell  # any game can change tie-breaks, whose order here decides what is left
        pools = divide(tied, may_win, prizes)
        for pool in pools:
            for each, share in pool.shares.items():
                limit = terms[each][1]
                # The odd cent may be theirs, since nobody knows the numbers of those who arrive.
                if limit is not None and limit < (pool.prizes[0].cents if ordered else share + bool(arrivals)):
                    raise _CannotTell  # what is withheld can reach anyone below
        return pools

    def _spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort < 0:
            raise _CannotTell
