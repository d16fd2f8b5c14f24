"""A matching with as many pairs as possible, by Edmonds' search, and who can be left out of one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tdtool.pairing.bit_matching.bits import first, members, neighbours, set_of

Graph = Mapping[int, int]  # each vertex's reach, inside the graph
NOBODY = -1


class Shortfall(NamedTuple):
    """After Gallai and Edmonds: odd groups whose only neighbours outside are the barrier, which is too small."""

    groups: list[int]
    barrier: int

    @property
    def left_out(self) -> int:
        """How many every largest matching leaves out."""
        return len(self.groups) - self.barrier.bit_count()

    @property
    def spare(self) -> int:
        """Those whom some largest matching leaves out."""
        return sum(self.groups)


def subgraph(reach: Sequence[int] | Graph, vertices: int, joined: Iterable[int] = ()) -> dict[int, int]:
    """Of `vertices` and, for each of the sets `joined`, one more, which is numbered as the set's first."""
    graph = {vertex: reach[vertex] & vertices for vertex in members(vertices)}
    stand_ins = {first(group): group for group in joined}
    everyone = sum(stand_ins.values())
    for vertex, group in stand_ins.items():
        around, bit = neighbours(reach, group) & ~group, 1 << vertex
        graph[vertex] = around & vertices
        for other in members(around & vertices):
            graph[other] |= bit
        if around & everyone:
            graph[vertex] |= set_of(other for other, theirs in stand_ins.items() if around & theirs)
    return graph


def largest_matching(graph: Graph, mates: list[int]) -> Shortfall:
    """It is written into `mates`. Any pairs there that the graph allows are the start, so a small change is cheap."""
    single = 0
    for vertex, reach in graph.items():
        mate = mates[vertex]
        if mate == NOBODY or mates[mate] != vertex or not reach >> mate & 1:
            mates[vertex] = NOBODY
            single |= 1 << vertex
    for vertex in members(single):
        if mates[vertex] == NOBODY and (free := graph[vertex] & single):
            mates[vertex] = mate = first(free)
            mates[mate] = vertex
            single ^= 1 << vertex | 1 << mate
    groups: list[int] = []
    barrier = spent = 0
    while single:
        tree = _Tree(graph, mates, first(single))
        single ^= tree.outer
        if (end := tree.grow(single, ~(spent | single | tree.outer))) != NOBODY:
            single ^= 1 << end
            continue
        # No later path can pass through a tree that found none.
        groups += tree.blossoms.values()
        barrier |= tree.inner
        spent |= tree.outer | tree.inner
    return Shortfall(groups, barrier)


class _Tree:
    """The paths from an unmatched root whose edges are out of the matching and in it by turns."""

    def __init__(self, graph: Graph, mates: list[int], root: int) -> None:
        self._graph, self._mates, self._root = graph, mates, root
        self.outer, self.inner = 1 << root, 0  # reached by an even path, and by odd ones only
        self.blossoms = {root: self.outer}  # by base; odd cycles join outer vertices into them
        self._bases: dict[int, int] = {}  # a step towards the base, for all who are none
        self._back: dict[int, int] = {}  # the step towards the root that is out of the matching
        self._queue = [root]

    def grow(self, single: int, unseen: int) -> int:
        """Until a path reaches one of `single`, who is then matched and returned."""
        graph, mates, queue = self._graph, self._mates, self._queue
        for vertex in queue:
            reach = graph[vertex]
            if reach & single:
                return self._flip(vertex, first(reach & single))
            while new := reach & unseen:
                other = new.bit_length() - 1
                mate = mates[other]
                self._back[other] = vertex
                if graph[mate] & single:
                    return self._flip(mate, first(graph[mate] & single))
                self.blossoms[mate] = bit = 1 << mate
                self.outer |= bit
                self.inner |= 1 << other
                unseen ^= bit | 1 << other
                queue.append(mate)
            while across := reach & self.outer & ~self.blossoms[self._base(vertex)]:
                other = across.bit_length() - 1
                base = self._fork(vertex, other)
                self._shrink(vertex, other, base)
                self._shrink(other, vertex, base)
        return NOBODY

    def _flip(self, vertex: int, end: int) -> int:
        mates, other = self._mates, end
        while True:
            former = mates[vertex]
            mates[vertex], mates[other] = other, vertex
            if former == NOBODY:
                return end
            vertex, other = self._back[former], former

    def _base(self, vertex: int) -> int:
        bases = self._bases
        while vertex in bases:
            step = bases[vertex]
            bases[vertex] = vertex = bases.get(step, step)
        return vertex

    def _fork(self, one: int, other: int) -> int:
        """The base of the blossom at which the paths from the root to two outer vertices part."""
        passed = set()
        while True:
            if one != NOBODY:
                if (one := self._base(one)) in passed:
                    return one
                passed.add(one)
                one = NOBODY if one == self._root else self._back[self._mates[one]]
            one, other = other, one

    def _shrink(self, vertex: int, other: int, base: int) -> None:
        """One side of the cycle that the edge to `other` closes: all on it can now be reached by an even path."""
        while self._base(vertex) != base:
            self._back[vertex], other = other, self._mates[vertex]
            if vertex in self.blossoms:
                bit = 1 << other
                self.blossoms[base] |= self.blossoms.pop(vertex) | bit
                self._bases[vertex] = self._bases[other] = base
                self.outer |= bit
                self.inner ^= bit
                self._queue.append(other)
            vertex = self._back[other]
