"""Trophies: one a player, in the order of the standings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from tdtool.standings.prizes.cash import Ranking
from tdtool.standings.prizes.pooling import MayWin, Prize, contending


@dataclass(frozen=True, slots=True)
class Trophy:
    prize: Prize
    winner: int
    level: Sequence[int] = ()  # those whom nothing separates yet, the winner included
    in_doubt: bool = False  # it may change hands once these, or some above, are separated


def hand_out(prizes: Sequence[Prize], may_win: MayWin, ranking: Ranking) -> list[Trophy]:
    """Each takes the first of `prizes` that they may. Among the level, the lowest number stands in."""
    trophies, left, doubtful = list[Trophy](), list(prizes), set[int]()
    for group in chain.from_iterable(ranking):
        if not left:
            break
        rivals, offered = contending(sorted(group), may_win, left), {prize.category for prize in left}
        taken = {}
        for each in rivals:
            if prize := next((prize for prize in left if prize.category in may_win[each]), None):
                taken[each] = prize
                left.remove(prize)
        wanted = [may_win[each] & offered for each in rivals]
        contested = any(sum(prize.category in own for own in wanted) > 1 for prize in taken.values())
        for each in group:
            # Someone who could take one of the doubtful trophies may leave another in its place.
            if not doubtful.isdisjoint(may_win[each]):
                doubtful |= may_win[each] & offered
        trophies += (
            Trophy(prize, each, rivals if contested else (), contested or prize.category in doubtful)
            for each, prize in taken.items()
        )
        if contested and len(set(wanted)) > 1:
            # Their order decides which class trophies are left, unless places take care of them all.
            places = frozenset.intersection(*wanted) & {prizes[0].category}
            if len(taken) < len(rivals) or any(prize.category not in places for prize in taken.values()):
                doubtful |= frozenset.union(*wanted) - places
    return trophies
