"""Of equally good candidates, the one that is generated first (C.04.3, 3.6 to 3.8 and article 4).

The order is followed choice by choice. Each takes the earliest option that some best candidate still has.
"""

from collections.abc import Sequence

from tdtool.pairing.bit_matching.bits import after, members, set_of, span
from tdtool.pairing.bit_matching.cheapest import cheapest_of
from tdtool.pairing.bit_matching.options import Options


def earliest(best: Options, moved_down: int, size: int) -> list[tuple[int, int]]:
    """The bracket is the first `size` vertices, and the first `moved_down` of those came from above."""
    residents = span(moved_down, size)
    pairs = transposition(best, pairable_moved_down(best, moved_down, residents))
    remainder = residents & best.vertices
    count = len(_higher_of_each_pair(best, remainder))
    s1 = set_of(members(remainder)[:count])
    if not best.prefer(s1, remainder - s1):
        best = exchange(best, s1, remainder - s1)
    return pairs + transposition(best, _higher_of_each_pair(best, remainder))


def pairable_moved_down(best: Options, moved_down: int, residents: int) -> list[int]:
    """4.4: the set with the smallest first number, then the smallest second, and so on. The others are in Limbo."""
    return [number for number in range(moved_down) if best.prefer(1 << number, residents)]


def transposition(best: Options, s1: Sequence[int]) -> list[tuple[int, int]]:
    """4.2: the smallest number for the first of S1 to meet, then the smallest for the second, and so on."""
    return [(number, best.take_first(number)) for number in s1]


def exchange(best: Options, s1: int, s2: int) -> Options:
    """4.3. Of the exchanges that give the same pairs, the earliest has the higher-ranked of each pair in S1."""
    remainder = s1 | s2
    best = _fewest_and_nearest(best, s1, s2)
    swapped = (set_of(_higher_of_each_pair(best, remainder)) & s2).bit_count()
    # The largest numbers leave S1, and then the smallest leave S2.
    _prefer_some(best, swapped, [(number, ~(remainder & after(number))) for number in reversed(members(s1))])
    _prefer_some(best, swapped, [(number, remainder & after(number)) for number in members(s2)])
    return best


def _fewest_and_nearest(best: Options, s1: int, s2: int) -> Options:
    """The fewest players swapped, then the least difference of the sums, which is the least sum for the new S1."""
    remainder, tolls = members(s1 | s2), [0] * len(best.reach)
    for number, vertex in enumerate(remainder, start=1):
        tolls[vertex] = number + len(remainder) ** 2 * (s2 >> vertex & 1)
    return cheapest_of(best, tolls, usual=s1.bit_count())


def _prefer_some(best: Options, count: int, wishes: Sequence[tuple[int, int]]) -> None:
    """Grant the first `count` that can be granted. Each is a player and those whom they are to meet."""
    for number, among in wishes:
        if count and best.prefer(1 << number, among):
            count -= 1


def _higher_of_each_pair(best: Options, players: int) -> list[int]:
    mates = best.mates
    return [number for number in members(players) if mates[number] > number and players >> mates[number] & 1]
