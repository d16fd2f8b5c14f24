"""All the cheapest perfect matchings of a graph, by Edmonds' primal-dual method. Costs may be of any length.

Every vertex has a price, and no edge costs less than the prices of its ends. An edge that costs just that is tight.
The prices together are a lower bound, so a perfect matching of tight edges is a cheapest one. While there is none,
the prices of those who could be left out go up, and those of their few neighbours down.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tdtool.pairing.bit_matching.bits import first, members, set_of, sets_by
from tdtool.pairing.bit_matching.largest import NOBODY, Shortfall, largest_matching, subgraph
from tdtool.pairing.bit_matching.nests import nested
from tdtool.pairing.bit_matching.options import Options

SCALE = 4  # prices start at half a cost and move by half a slack; this keeps them whole
Band = tuple[int, int, bool]  # a cost, the neighbours who cost that, and whether their own tolls come on top


class Charge(NamedTuple):
    """A cost of every edge between two sets, which are the same or apart."""

    some: int
    others: int
    cost: int


def cheapest(reach: Sequence[int], vertices: int, charges: Iterable[Charge]) -> Options | None:
    """None if `vertices` have no perfect matching."""
    return _Prices(reach, vertices, charges, [NOBODY] * len(reach)).settled()


def cheapest_of(options: Options, tolls: Sequence[int], usual: int) -> Options:
    """Those of `options` that are cheapest when a pair costs the lesser of its tolls.

    `usual` is a guess at the highest toll that will be paid. It bears on the time only.
    """
    inside = (Charge(each, each, -sum(tolls) - 1) for each in options.odd_sets)
    prices = _Prices(options.reach, options.vertices, inside, options.mates.copy())
    prices.add_tolls(tolls, usual)
    found = prices.settled()
    assert found
    return found


@dataclass(slots=True)
class _OddSet:
    """Its price is part of each member's, and is not asked of an edge inside it."""

    vertices: int
    price: int
    held: list["_OddSet"]


class _Prices:
    def __init__(self, reach: Sequence[int], vertices: int, charges: Iterable[Charge], mates: list[int]) -> None:
        self._vertices, self._mates = vertices, mates
        self._bands = _bands(reach, vertices, charges)
        self._prices, self._tight = [0] * len(reach), [0] * len(reach)
        for vertex, bands in self._bands.items():
            self._prices[vertex] = bands[0][0] // 2 if bands else 0
        self._tolls: list[int] = []
        self._outermost: dict[int, _OddSet] = {}  # by first vertex

    def add_tolls(self, tolls: Sequence[int], usual: int) -> None:
        self._tolls = [SCALE * toll for toll in tolls]
        dearer = 0
        for toll, payers in sorted(sets_by(self._tolls).items(), reverse=True):
            dearer |= payers
            for vertex in members(payers & self._vertices):
                own = ((cost + toll, others & dearer, False) for cost, others, _ in self._bands[vertex])
                theirs = ((cost, others & ~dearer, True) for cost, others, _ in self._bands[vertex])
                self._bands[vertex] = [band for band in (*own, *theirs) if band[1]]
                self._prices[vertex] += min(toll, SCALE * usual) - SCALE * usual // 2

    def settled(self) -> Options | None:
        while True:
            prices = self._prices
            asked = [prices, [price - toll for price, toll in zip(prices, self._tolls, strict=False)]]
            levels = [sets_by(each) for each in asked]
            self._find_tight_edges(levels)
            joined = [each.vertices for each in self._outermost.values()]
            graph = subgraph(self._tight, self._vertices - sum(joined), joined)
            shortfall = largest_matching(graph, self._mates)
            if not shortfall.groups:
                return self._options()
            if not self._move_prices(shortfall, levels):
                return None

    def _find_tight_edges(self, levels: Sequence[dict[int, int]]) -> None:
        tight, prices = [0] * len(self._tight), self._prices
        for vertex, bands in self._bands.items():
            for cost, others, tolled in bands:
                tight[vertex] |= others & levels[tolled].get(cost - prices[vertex], 0)
        # An edge inside an odd set is as tight as it was when the set was made.
        for each in self._outermost.values():
            for vertex in members(each.vertices):
                tight[vertex] ^= (tight[vertex] ^ self._tight[vertex]) & each.vertices
        self._tight = tight

    def _move_prices(self, shortfall: Shortfall, levels: Sequence[dict[int, int]]) -> bool:
        """As far as can be: until an edge turns tight, or an odd set's price is used up. False if nothing stops it."""
        outermost, heads = self._outermost, set_of(self._outermost)
        held = [[outermost[vertex] for vertex in members(group & heads)] for group in shortfall.groups]
        rising = [group | sum(each.vertices for each in own) for group, own in zip(shortfall.groups, held, strict=True)]
        sinking = [outermost[vertex] for vertex in members(shortfall.barrier & heads)]
        barrier = shortfall.barrier | sum(each.vertices for each in sinking)
        step = self._room(rising, barrier, levels, min((each.price for each in sinking), default=None))
        if step is None:
            return False
        for vertices, change in ((sum(rising), step), (barrier, -step)):
            for vertex in members(vertices):
                self._prices[vertex] += change
        for group, own in zip(rising, held, strict=True):
            if own and own[0].vertices == group:
                own[0].price += step
            elif group.bit_count() > 1:
                for each in own:
                    del outermost[first(each.vertices)]
                outermost[first(group)] = _OddSet(group, step, own)
        for each in sinking:
            each.price -= step
            if not each.price:
                del outermost[first(each.vertices)]
                outermost |= {first(inner.vertices): inner for inner in each.held}
        return True

    def _room(
        self, rising: Sequence[int], barrier: int, levels: Sequence[dict[int, int]], room: int | None
    ) -> int | None:
        """How far the groups `rising` can go. An edge between two of them closes twice as fast."""
        everyone = sum(rising)
        for ends, speed in ((everyone, 2), (self._vertices & ~everyone & ~barrier, 1)):
            ladders = [sorted((price, own) for price, each in side.items() if (own := each & ends)) for side in levels]
            rungs = [[price for price, _ in ladder] for ladder in ladders]
            for group in rising if ends else ():
                outside = ends & ~group
                for vertex in members(group):
                    for cost, others, tolled in self._bands[vertex]:
                        if not (others := others & outside):
                            continue
                        ladder, most = ladders[tolled], cost - self._prices[vertex]
                        for rung in range(bisect_left(rungs[tolled], most) - 1, -1, -1):
                            price, asking = ladder[rung]
                            if room is not None and most - price >= speed * room:
                                break
                            if asking & others:
                                room = (most - price) // speed
                                break
        return room

    def _options(self) -> Options:
        found = list(self._outermost.values())
        for each in found:
            found += each.held
        if odd_sets := [each.vertices for each in found]:
            nested(self._tight, self._vertices, odd_sets, self._mates).match(self._mates)
        return Options(self._tight, odd_sets, self._mates, self._vertices)


def _bands(reach: Sequence[int], vertices: int, charges: Iterable[Charge]) -> dict[int, list[Band]]:
    """Each vertex's neighbours by cost, from the cheapest. Those who are charged alike share the work."""
    by_payers: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for some, others, cost in charges:
        for own, theirs in {(some, others), (others, some)}:
            by_payers[own].append((theirs, SCALE * cost))
    kinds: dict[int, tuple[int, ...]] = dict.fromkeys(members(vertices), ())
    for place, payers in enumerate(by_payers):
        for vertex in members(payers & vertices):
            kinds[vertex] += (place,)
    lists = list(by_payers.values())
    costs = {kind: _split(vertices, (each for place in kind for each in lists[place])) for kind in set(kinds.values())}
    return {
        vertex: [(cost, own, False) for cost, others in costs[kind] if (own := others & reach[vertex])]
        for vertex, kind in kinds.items()
    }


def _split(vertices: int, extras: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    by_cost = {0: vertices}
    for charged, extra in extras:
        before, by_cost = by_cost, defaultdict(int)
        for cost, others in before.items():
            if hit := others & charged:
                by_cost[cost + extra] |= hit
            if hit != others:
                by_cost[cost] |= others ^ hit
    return sorted(by_cost.items())
