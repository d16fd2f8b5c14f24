"""Perfect matchings in which just one pair leaves each of some odd sets. Two such sets are apart or nested."""

from collections.abc import Iterable, Sequence

from tdtool.pairing.bit_matching.bits import first, members
from tdtool.pairing.bit_matching.largest import largest_matching, subgraph


class Nest:
    """A set of vertices, in which each odd set that it holds counts as one vertex."""

    exits: int  # those who can be the one to leave, with all the others matched inside

    def __init__(self, reach: Sequence[int], vertices: int, held: Sequence["Nest"], mates: list[int]) -> None:
        self.vertices, self._reach = vertices, reach
        self._held = {first(each.exits): each for each in held if each.exits}
        self.loose = loose = vertices - sum(each.vertices for each in held)
        self._graph = subgraph(reach, loose, (each.exits for each in self._held.values()))
        self.shortfall = largest_matching(self._graph, mates)
        self.matchable = len(self._held) == len(held) and self.shortfall.left_out <= 1
        spare = self.shortfall.spare * self.matchable
        self.exits = spare & loose | sum(each.exits for vertex, each in self._held.items() if spare >> vertex & 1)

    def spelled_out(self, vertices: int) -> int:
        """With all of each odd set that one of them stands for."""
        return vertices | sum(each.vertices for vertex, each in self._held.items() if vertices >> vertex & 1)

    def match(self, mates: list[int], leaving: int = 0) -> None:
        """Write a matching into `mates` of all but `leaving`, which is empty or the set of one exit."""
        pairs, waiting = [], [(self, leaving)]
        for nest, exit_ in waiting:
            held, graph = nest._held, nest._graph
            if exit_:
                out = next((vertex for vertex, each in held.items() if each.vertices & exit_), first(exit_))
                waiting += [(held[out], exit_)] if out in held else []
                kept = ~(1 << out)
                graph = {vertex: reach & kept for vertex, reach in graph.items() if vertex != out}
            largest_matching(graph, mates)
            for pair in ((one, mates[one]) for one in graph if one < mates[one]):
                if pair[0] in held or pair[1] in held:
                    edge = nest._edge(*pair)
                    waiting += [(held[each], 1 << end) for each, end in zip(pair, edge, strict=True) if each in held]
                    pair = edge
                pairs.append(pair)
        for one, other in pairs:
            mates[one], mates[other] = other, one

    def _edge(self, one: int, other: int) -> tuple[int, int]:
        starts, ends = (self._held[each].exits if each in self._held else 1 << each for each in (one, other))
        return next((start, first(found)) for start in members(starts) if (found := self._reach[start] & ends))


def nested(reach: Sequence[int], vertices: int, odd_sets: Iterable[int], mates: list[int]) -> Nest:
    """The nest of all `vertices`, built from the innermost set outwards. `mates` only speeds that up."""
    outermost: list[Nest] = []
    for each in (*sorted(odd_sets, key=int.bit_count), vertices):
        held = [nest for nest in outermost if nest.vertices & each]
        outermost = [*(nest for nest in outermost if not nest.vertices & each), Nest(reach, each, held, mates)]
    return outermost[-1]
