"""Who leaves a score group, and whom those from above meet in it, before colours are looked at (29D)."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tdtool.pairing.bit_matching.bits import first, set_of
from tdtool.pairing.matching import cheapest_matching
from tdtool.pairing.uschess.blossom import Matching, downwards, upwards
from tdtool.pairing.uschess.options import Options
from tdtool.pairing.uschess.players import Board, Seat, drop_order

MOST_WEIGHED = 32  # players still to be paired; of more, only those near the group's edges are weighed
EDGE = 6
RANKED_APART = 4  # of those from above, this many choose strictly in turn


class Split(NamedTuple):
    """How a score group is divided. The integers are sets of ranks."""

    group: int
    boards: tuple[Board, ...]  # of those from above
    staying: int  # paired with each other
    rest: int  # all who are left for the groups below


class Drops:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.groups = [0] * (options.seats[-1].group + 3 if options.seats else 2)  # the last two are empty
        for each in options.seats:
            self.groups[each.group] |= 1 << each.rank
        self.rated = set_of(each.rank for each in options.seats if each.rating)
        self._splits: dict[tuple[int, int], Split] = {}

    def down_to(self, group: int) -> int:
        """The set of this group and those above."""
        return sum(self.groups[: group + 1])

    def leaving(self, split: Split) -> int:
        return split.rest & self.down_to(split.group)

    def cost(self, split: Split) -> tuple[int, ...]:
        """Smaller is better: how many drop, how many of them drop further, and how many are unrated."""
        leaving = self.leaving(split)
        return tuple(each.bit_count() for each in (leaving, leaving & ~self.groups[split.group], leaving & ~self.rated))

    def split(self, group: int, unpaired: int) -> Split:
        """`unpaired` must be pairable, and what is left of them will be."""
        if (group, unpaired) not in self._splits:
            plain = self._plain(group, unpaired)
            following = self._plain(group + 1, plain.rest) if plain and self.leaving(plain) else None
            sound = plain and (not self.leaving(plain) or (following and not self.cost(following)[1]))
            self._splits[group, unpaired] = plain if plain and sound else self._weighed(group, unpaired)
        return self._splits[group, unpaired]

    def _plain(self, group: int, unpaired: int) -> Split | None:
        """29D1a, if it works: each from above meets the highest they can, and the lowest rated is the odd player."""
        options, members = self.options, unpaired & self.groups[group]
        staying, rest, boards = members, unpaired & ~members, []
        for rank in downwards(unpaired & self.down_to(group - 1)):
            if possible := options.allowed[rank] & staying:
                boards.append((options.seats[rank], options.seats[first(possible)]))
                staying ^= 1 << first(possible)
                rest ^= 1 << rank
            elif staying and options.allowed[rank] & members:
                return None
        if staying.bit_count() % 2:
            odd = 1 << next(upwards(staying & self.rated or staying))
            staying, rest = staying ^ odd, rest | odd
        whole = options.pairable(staying) and options.pairable(rest)
        return Split(group, tuple(boards), staying, rest) if whole else None

    def _weighed(self, group: int, unpaired: int) -> Split:
        seats, here = self.options.seats, unpaired & self.down_to(group)
        matching = Matching(self.options.allowed)
        for within in (here, unpaired & self.down_to(group + 1), unpaired):
            matching.fill(within)
        # These and their opponents can be paired anew without touching anyone else.
        chosen = self._worth_weighing(group, unpaired, matching)
        window = [seats[rank] for rank in sorted(chosen | {matching.mate[rank] for rank in chosen})]
        for one, other in self._best_boards(group, unpaired, window):
            matching.join(one.rank, other.rank)
        inside = [(seats[rank], seats[mate]) for rank in downwards(here) if here >> (mate := matching.mate[rank]) & 1]
        boards = tuple((one, other) for one, other in inside if one.group < group and one.rank < other.rank)
        staying = set_of(one.rank for one, other in inside if one.group == other.group == group)
        return Split(group, boards, staying, unpaired & ~set_of(one.rank for one, _ in inside))

    def _worth_weighing(self, group: int, unpaired: int, matching: Matching) -> set[int]:
        if unpaired.bit_count() <= MOST_WEIGHED:
            return set(downwards(unpaired))
        here, members = unpaired & self.down_to(group), unpaired & self.groups[group]
        edges = (
            downwards(here & ~members),
            downwards(members),
            upwards(members & self.rated or members),
            (rank for rank in downwards(here) if not here >> matching.mate[rank] & 1),
            downwards(unpaired & ~here),
            upwards(unpaired & self.groups[group + 1]),
        )
        return {rank for edge in edges for rank in islice(edge, EDGE)}

    def _best_boards(self, group: int, unpaired: int, window: Sequence[Seat]) -> list[Board]:
        above, members = (
            [each for each in window if each.group < group],
            [each for each in window if each.group == group],
        )
        turn = {each: len(above) - at for at, each in enumerate(above)}
        place = {each: at for at, each in enumerate(members)}
        odd_order = {each: at for at, each in enumerate(sorted(members, key=drop_order))}
        # With few rated players, those from above may rightly take them all.
        spare_unrated = (unpaired & self.groups[group] & self.rated).bit_count() > len(above)
        step = len(window) + 1

        def cost(one: int, other: int) -> int | None:
            higher, lower = window[one], window[other]
            if not self.options.may_meet(higher, lower):
                return None
            leaves = higher.group <= group < lower.group
            choice = step ** max(RANKED_APART - 1 - len(above) + turn[higher], 0) if higher in turn else 0
            total = 0
            for value, size in (
                (leaves, step),
                (leaves * turn.get(higher, 0), step**2),  # the higher score is paired first
                (leaves and spare_unrated and higher in place and not higher.rating, step),
                (higher.group <= group + 1 < lower.group, step),  # the next group stays whole
                (leaves and lower.group > group + 1, step),
                (choice * place.get(lower, 0), step ** (RANKED_APART + 1)),
                (leaves * odd_order.get(higher, 0), step**2),
            ):
                total = total * size + value
            return total

        return [(window[one], window[other]) for one, other in cheapest_matching(range(len(window)), cost)]
