"""Pairing one bracket (C.04.3, article 3): the best candidates by the criteria, and the earliest of those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from tdtool.pairing.bit_matching.bits import first, members, set_of, span
from tdtool.pairing.bit_matching.cheapest import cheapest
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching, subgraph
from tdtool.pairing.bit_matching.options import Options
from tdtool.pairing.dutch_engine.absolute import can_be_completed
from tdtool.pairing.dutch_engine.costs import Seats, charges
from tdtool.pairing.dutch_engine.order import earliest
from tdtool.pairing.dutch_terms import Player

Pairs = list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Remaining:
    """A bracket and all below it. Players are known by their places in `players`; the bye comes after the last."""

    players: Sequence[Player]
    reach: Sequence[int]  # each one's possible opponents
    moved_down: Sequence[int]
    residents: range
    below: range  # the residents of the next bracket

    @property
    def members(self) -> list[int]:
        return [*self.moved_down, *self.residents]

    @property
    def everyone(self) -> list[int]:
        return [*self.moved_down, *range(self.residents.start, len(self.reach))]

    @property
    def floats_the_bye(self) -> bool:
        """Whether the bye's receiver is one of this bracket. C5 has settled their score."""
        return len(self.reach) > len(self.players) and first(self.reach[-1]) < self.residents.stop

    @property
    def fewest_downfloaters(self) -> int:
        """With no regard for the brackets below."""
        reach = self.renumbered(self.residents.stop)
        return largest_matching(dict(enumerate(reach)), [NOBODY] * len(reach)).left_out

    def renumbered(self, stop: int) -> list[int]:
        """4.1: the possible opponents of all before the place `stop`, numbered afresh from the bracket's highest.

        Two who were moved down never meet: had that been possible, it would have saved two downfloaters above.
        """
        start, count = self.residents.start, len(self.moved_down)
        kept = span(0, stop - start)
        found = [(self.reach[place] >> start & kept) << count for place in (*self.moved_down, *range(start, stop))]
        for number in range(count):
            for other in members(found[number]):
                found[other] |= 1 << number
        return found


def score_groups(players: Sequence[Player]) -> list[range]:
    """1.3: the places of each score from the highest, and an empty group to follow the last."""
    starts = [next(group)[0] for _, group in groupby(enumerate(players), key=lambda each: each[1].score)]
    return [range(*ends) for ends in pairwise([*starts, len(players), len(players)])]


def pair_bracket(remaining: Remaining, mates: list[int]) -> Pairs:
    """`mates` is any pairing of the field. It is kept from call to call, so that C4 is quickly checked.

    No candidate can beat the one that is best for the bracket alone and also leaves the next bracket nothing to wish
    for. Mostly there is one; only otherwise are the lower brackets searched along with this one.
    """
    places, floating = remaining.members, remaining.fewest_downfloaters
    if floating == len(places):
        return []
    if not remaining.floats_the_bye:
        pairs = _earliest(remaining, _best_alone(remaining, floating))
        if _suits_those_below(remaining, set_of(places) - set_of(place for pair in pairs for place in pair), mates):
            return pairs
    return _earliest(remaining, best_of_all(remaining))


def _earliest(remaining: Remaining, best: Options) -> Pairs:
    places = remaining.members
    return [(places[one], places[other]) for one, other in earliest(best, len(remaining.moved_down), len(places))]


def _best_alone(remaining: Remaining, floating: int) -> Options:
    """Each of the fewest possible downfloaters is matched with a stand-in for the lower brackets."""
    reach, size = remaining.renumbered(remaining.residents.stop), len(remaining.members)
    stand_ins = span(size, size + floating)
    reach = [*(each | stand_ins for each in reach), *[span(0, size)] * floating]
    return _best(reach, Seats(_players(remaining), len(remaining.moved_down), next_bracket=stand_ins))


def best_of_all(remaining: Remaining, favoured: Sequence[tuple[int, int]] = ()) -> Options:
    """The best candidates, each with every way to pair the lower brackets that C8 cannot tell from the best.

    Vertices are places in `remaining.everyone`. Of equally good ones, only those with most `favoured` pairs stay.
    """
    reach, size = remaining.renumbered(len(remaining.reach)), len(remaining.members)
    end = size + len(remaining.below)
    seats = Seats(
        _players(remaining),
        len(remaining.moved_down),
        next_bracket=span(size, end),
        further_down=span(end, len(reach)),
        favoured=favoured,
    )
    if remaining.floats_the_bye:
        # C9 holds only if the receiver is the one downfloater, and it cannot change how many there are.
        best = _best(reach, seats._replace(bye=1 << len(reach) - 1))
        if sum(mate >= size for mate in best.mates[:size]) == 1:
            return best
    return _best(reach, seats)


def _players(remaining: Remaining) -> list[Player]:
    return [remaining.players[place] for place in remaining.members]


def _best(reach: Sequence[int], seats: Seats) -> Options:
    best = cheapest(reach, span(0, len(reach)), charges(seats))
    assert best, "The bracket above has kept C4."
    return best


def _suits_those_below(remaining: Remaining, downfloaters: int, mates: list[int]) -> bool:
    """C4, and C8 at its best: the next bracket pairs all these, and all its residents but an odd one."""
    reach, below = remaining.reach, span(remaining.below.start, remaining.below.stop)
    rest = span(remaining.below.stop, len(reach))
    if not downfloaters:
        return can_be_completed(reach, below | rest, mates)
    graph = subgraph(reach, downfloaters | below)
    for place in members(downfloaters):
        graph[place] &= below
    shortfall = largest_matching(graph, mates)
    odd_one = [shortfall.spare & below] * shortfall.left_out
    return (
        shortfall.left_out <= 1 and all(odd_one) and not largest_matching(subgraph(reach, rest, odd_one), mates).groups
    )
