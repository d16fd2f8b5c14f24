"""Pairing a group afresh, when single switches leave a repeat, team-mates or a third colour in a row."""

from collections.abc import Sequence

from tdtool.pairing.bit_matching.bits import set_of
from tdtool.pairing.matching import cheapest_matching
from tdtool.pairing.uschess.blossom import Matching
from tdtool.pairing.uschess.faults import Fault, Scale
from tdtool.pairing.uschess.options import teams_of
from tdtool.pairing.uschess.players import Board, Seat

MOST_WEIGHED = 60  # players; weighing every pair of a larger group is too slow
MENDABLE = (Fault.THREE_RUNNING, Fault.TEAM_MATES)


def rearranged(seats: Sequence[Seat], boards: Sequence[Board], scale: Scale) -> list[Board] | None:
    """Boards with fewer of the faults that have no rating limit, if there are such."""
    harm = scale.total(boards) & scale.unlimited
    if not harm or len(boards) < 2:
        return None
    found = _nearest_to_natural(seats, scale) if len(seats) <= MOST_WEIGHED else _by_chains(seats, boards, scale)
    return found if scale.total(found) & scale.unlimited < harm else None


def _nearest_to_natural(seats: Sequence[Seat], scale: Scale) -> list[Board]:
    """The fewest faults, then the fewest games within a half, then the fewest places moved."""
    half, step = len(seats) // 2, len(seats) ** 3
    smallest = min(scale.unit[fault] for fault in MENDABLE)

    def cost(one: int, other: int) -> int | None:
        if not scale.options.may_meet(seats[one], seats[other]):
            return None
        faults = (scale.harm(seats[one], seats[other]) & scale.unlimited) // smallest
        return (faults * step + ((one < half) == (other < half))) * step + (other - one - half) ** 2

    return [(seats[one], seats[other]) for one, other in cheapest_matching(range(len(seats)), cost)]


def _by_chains(seats: Sequence[Seat], boards: Sequence[Board], scale: Scale) -> list[Board]:
    """Keeps the sound boards, and mends the others by chains of exchanges. Faults are let in one at a time."""
    options, ranks = scale.options, set_of(each.rank for each in seats)
    teams, kinds = teams_of(seats), {scale.kind[each.rank] for each in seats}
    running = {
        kind: set_of(
            each.rank for each in seats if scale.by_kind[kind][scale.kind[each.rank]] & scale.digit[Fault.THREE_RUNNING]
        )
        for kind in kinds
    }
    matching, avoided = Matching(()), sorted(MENDABLE, key=lambda fault: scale.unit[fault])
    for faults in (avoided, avoided[1:], []):
        matching.allowed = allowed = list(options.allowed)
        for each in seats:
            if Fault.TEAM_MATES in faults and each.player.team:
                allowed[each.rank] &= ~teams[each.player.team]
            if Fault.THREE_RUNNING in faults:
                allowed[each.rank] &= ~running[scale.kind[each.rank]]
        for one, other in boards:
            if allowed[one.rank] >> other.rank & 1 and not matching.mate.keys() & {one.rank, other.rank}:
                matching.join(one.rank, other.rank)
        matching.fill(ranks)
    return [(each, options.seats[matching.mate[each.rank]]) for each in seats if each.rank < matching.mate[each.rank]]
