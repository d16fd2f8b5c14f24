"""The perfect matchings that are still in the running, narrowed step by step without ever being listed."""

from tdtool.pairing.bit_matching.bits import cut, first, members, neighbours
from tdtool.pairing.bit_matching.nests import Nest, nested

MOST_DETOURS = 24  # tried before a full search; it bears on the time only


class Options:
    """All perfect matchings of `vertices` by the edges in `reach` in which just one pair leaves each of `odd_sets`.

    The cheapest matchings of a graph always have this form (Edmonds, 1965). `mates` is one of them.
    """

    def __init__(self, reach: list[int], odd_sets: list[int], mates: list[int], vertices: int) -> None:
        self.reach, self.odd_sets, self.mates, self.vertices = reach, odd_sets, mates, vertices
        self._within = [0] * len(reach)  # the odd sets that each vertex is in
        for place, each in enumerate(odd_sets):
            for vertex in members(each):
                self._within[vertex] |= 1 << place

    def prefer(self, vertices: int, among: int) -> bool:
        """Keep only those that match all of `vertices` with some of `among`, if there are any such."""
        listed, among = members(vertices), among & self.vertices
        if not all(self.reach[each] & among for each in listed):
            return False
        reach, mates = self.reach.copy(), self.mates.copy()
        cut(reach, vertices, neighbours(reach, vertices) & self.vertices & ~among)
        if not all(among >> mates[each] & 1 for each in listed):
            whole = nested(reach, self.vertices, self.odd_sets, mates)
            if not whole.matchable:
                return False
            whole.match(mates)
        self.reach, self.mates = reach, mates
        return True

    def take_first(self, vertex: int) -> int:
        """The lowest mate that any of them gives `vertex`. The two stay matched, and leave `vertices`."""
        mate = first(self.reach[vertex] & self.vertices)
        if mate != self.mates[vertex] and not self._swap(vertex, mate):
            mate = self._search(vertex)
        pair = 1 << vertex | 1 << mate
        self.vertices ^= pair
        if self._within[vertex] or self._within[mate]:
            for crossed in (each for each in self.odd_sets if (each & pair).bit_count() == 1):
                cut(self.reach, crossed, self.vertices & ~crossed)
            left = (each & self.vertices for each in self.odd_sets if (each & pair).bit_count() != 1)
            self.odd_sets = [each for each in left if each.bit_count() > 1]
        return mate

    def _swap(self, vertex: int, wanted: int) -> bool:
        """Match the two, if the mates whom they leave can have each other, or can split one more pair."""
        mates, reach = self.mates, self.reach
        one, other = mates[vertex], mates[wanted]
        if reach[one] >> other & 1 and self._change([(vertex, wanted), (one, other)]):
            return True
        detours = reach[one] & self.vertices & ~(1 << vertex | 1 << wanted | 1 << other)
        for _ in range(min(MOST_DETOURS, detours.bit_count())):
            third = detours.bit_length() - 1
            fourth = mates[third]
            if reach[other] >> fourth & 1 and self._change([(vertex, wanted), (one, third), (other, fourth)]):
                return True
            detours ^= 1 << third
        return False

    def _change(self, pairs: list[tuple[int, int]]) -> bool:
        """Unless more pairs would then leave the odd sets. An odd set cannot be left by fewer than one."""
        within, mates = self._within, self.mates
        now = sum((within[each] ^ within[mates[each]]).bit_count() for pair in pairs for each in pair)
        if 2 * sum((within[one] ^ within[other]).bit_count() for one, other in pairs) != now:
            return False
        for one, other in pairs:
            mates[one], mates[other] = other, one
        return True

    def _search(self, vertex: int) -> int:
        # One pair leaves a set just if one leaves its complement, so `vertex` can be put outside them all.
        odd_sets = (self.vertices ^ each if each >> vertex & 1 else each for each in self.odd_sets)
        rest = nested(self.reach, self.vertices ^ 1 << vertex, odd_sets, self.mates)
        mate = first(rest.exits & self.reach[vertex])
        rest.match(self.mates, 1 << mate)
        self.mates[vertex], self.mates[mate] = mate, vertex
        self._drop_useless_edges(rest)
        return mate

    def _drop_useless_edges(self, rest: Nest) -> None:
        """Each of a barrier is needed by the odd groups. Dropping its other edges saves failing on them one by one."""
        others = rest.vertices & ~rest.spelled_out(rest.shortfall.spare)
        cut(self.reach, rest.shortfall.barrier & rest.loose, others)
