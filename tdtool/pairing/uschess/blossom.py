"""Pairing off as many as possible, by Edmonds's method.

A set of ranks is an integer with those bits. Nearly everyone may meet nearly everyone, so a search that treats a
player's opponents as one integer takes a step for each player, where `pairing.matching` takes one for each pair.

`bit_matching.largest` finds as many pairs, but not the same ones, and which they are bears on the pairing.
"""

from collections.abc import Iterator, Sequence

from tdtool.pairing.bit_matching.bits import first


def downwards(ranks: int) -> Iterator[int]:
    """From the top of the field."""
    while ranks:
        yield (rank := first(ranks))
        ranks ^= 1 << rank


def upwards(ranks: int) -> Iterator[int]:
    while ranks:
        yield (rank := ranks.bit_length() - 1)
        ranks ^= 1 << rank


class Matching:
    def __init__(self, allowed: Sequence[int]) -> None:
        self.allowed = allowed  # for each rank, the set of possible opponents
        self.mate: dict[int, int] = {}
        self.paired = 0
        self.spare = 0  # after `fill`: all who are left over by some pairing that is as large

    def join(self, one: int, other: int) -> None:
        self.mate[one], self.mate[other] = other, one
        self.paired |= 1 << one | 1 << other

    def fill(self, within: int) -> int:
        """Pair as many of `within` as can be, from the top, and give those left over. Whoever is paired stays so."""
        size = within.bit_count()
        # Those with far fewer options choose first, which leaves little to search for.
        for rank in sorted(
            downwards(within & ~self.paired), key=lambda each: 6 * (self.allowed[each] & within).bit_count() // size
        ):
            if rank not in self.mate and (free := self.allowed[rank] & within & ~self.paired):
                self.join(rank, first(free))
        self._split_pairs(within)
        self.spare, hopeful = 0, within
        for rank in downwards(within & ~self.paired):
            if rank not in self.mate and not (tree := _Tree(self, rank, hopeful)).grow():
                # No later search can succeed by way of a tree that failed.
                hopeful = tree.unseen
                self.spare |= tree.outer
        return within & ~self.paired

    def _split_pairs(self, within: int) -> None:
        """The shortest chains in one sweep: two who are paired take on an unpaired player each."""
        free = within & ~self.paired
        for rank in upwards(within & self.paired):
            if free.bit_count() < 2:
                return
            mate, own = self.mate[rank], self.allowed[rank] & free
            if own and (other := self.allowed[mate] & free & ~(1 << first(own))):
                self.join(rank, first(own))
                self.join(mate, first(other))
                free &= ~self.paired


class _Tree:
    """The chains of exchanged opponents that start from one unpaired player."""

    def __init__(self, matching: Matching, root: int, within: int) -> None:
        self._matching, self._mate, self._queue = matching, matching.mate, [root]
        self.outer, self.unseen = 1 << root, within & ~(1 << root)
        self._parent: dict[int, int] = {}
        self._merged: dict[int, int] = {}  # towards the base of a blossom
        self._blossoms: dict[int, int] = {}  # by base

    def grow(self) -> bool:
        """Whether a chain reached another unpaired player. If so, it has been carried out."""
        extended = 0
        for rank in self._queue:
            # Most chains need no blossom, so the tree is grown in full before each is looked for.
            while extended < len(self._queue):
                if self._extend(self._queue[extended]):
                    return True
                extended += 1
            reach = self._matching.allowed[rank]
            while across := reach & self.outer & ~self._blossoms.get(self._base(rank), 0):
                known = len(self._queue)
                self._contract(rank, first(across))
                if any(map(self._finish, self._queue[known:])):
                    return True
        return False

    def _extend(self, rank: int) -> bool:
        if self._finish(rank):
            return True
        while new := self._matching.allowed[rank] & self.unseen:
            mate = self._mate[inner := first(new)]
            self._parent[inner] = rank
            self.unseen ^= 1 << inner | 1 << mate
            self._enqueue(mate)
            if self._finish(mate):
                return True
        return False

    def _enqueue(self, rank: int) -> None:
        self.outer |= 1 << rank
        self._queue.append(rank)

    def _finish(self, rank: int) -> bool:
        if not (free := self._matching.allowed[rank] & self.unseen & ~self._matching.paired):
            return False
        self._parent[first(free)] = rank
        end: int | None = first(free)
        while end is not None:
            following = self._mate.get(self._parent[end])
            self._matching.join(end, self._parent[end])
            end = following
        return True

    def _base(self, rank: int) -> int:
        base = rank
        while base in self._merged:
            base = self._merged[base]
        if base != rank:
            self._merged[rank] = base
        return base

    def _bases_to_root(self, rank: int) -> Iterator[int]:
        yield (rank := self._base(rank))
        while rank in self._mate:
            yield (rank := self._base(self._parent[self._mate[rank]]))

    def _contract(self, one: int, other: int) -> None:
        above = set(self._bases_to_root(one))
        base = next(each for each in self._bases_to_root(other) if each in above)
        absorbed = []
        for rank, child in ((one, other), (other, one)):
            while self._base(rank) != base:
                absorbed += [self._base(rank), self._base(self._mate[rank])]
                self._parent[rank], child = child, self._mate[rank]
                rank = self._parent[child]
        members = self._blossoms.get(base, 1 << base)
        for each in dict.fromkeys(absorbed):
            self._merged[each] = base
            members |= self._blossoms.pop(each, 1 << each)
            if not self.outer >> each & 1:
                self._enqueue(each)
        self._blossoms[base] = members
