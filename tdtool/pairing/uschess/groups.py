"""The score groups from the top down, with the odd player and their opponent switched for colour (29D1b, 29E5)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from tdtool.pairing.bit_matching.bits import set_of
from tdtool.pairing.uschess.blossom import downwards, upwards
from tdtool.pairing.uschess.drops import Drops, Split
from tdtool.pairing.uschess.faults import Fault, Scale
from tdtool.pairing.uschess.players import Board, Claim, Player, Seat
from tdtool.pairing.uschess.switches import PairedGroup, pair_group

MOST_TRIED = 20  # players; a larger group is judged by counting its due colours, as 29E6a has it
NEAREST = 4  # stand-ins tried whatever their colours
MOST_DROPS = 4  # where more leave a group, as a huge team makes them, they are not switched for colour
Someone = TypeVar("Someone", Seat, Player)


class Swap(NamedTuple):
    """One player in place of another: as the odd player, or as the opponent of `against`."""

    usual: Seat
    instead: Seat
    size: int
    against: Seat | None = None

    @property
    def unrated(self) -> bool:
        return not (self.usual.rating and self.instead.rating)

    @property
    def counted(self) -> int:
        return 0 if self.unrated else self.size


@dataclass(frozen=True, slots=True)
class Stage:
    """What was settled at one score group."""

    arrived: int  # the set of all who were unpaired when its turn came
    usual_boards: tuple[Board, ...]  # of those from above, before any swap
    usual: Split  # before any swap of its odd player
    split: Split
    swaps: list[tuple[Swap, Fault]]
    paired: PairedGroup


class _Outlook(NamedTuple):
    upper: Split
    lower: Split
    drops: tuple[tuple[int, ...], ...]
    harm: int
    own_harm: int  # the part that the next group's swaps cannot change


_Swaps = list[tuple[Swap, Fault]]


def stand_ins(candidates: Iterable[tuple[Someone, Claim]], usual: Claim) -> list[Someone]:
    """The nearest few, and the nearest with each other claim to a colour."""
    seen, found = {usual}, []
    for at, (each, claim) in enumerate(candidates):
        if at < NEAREST or claim not in seen:
            found.append(each)
            seen.add(claim)
    return found


class Groups:
    def __init__(self, scale: Scale) -> None:
        self._scale, self._options, self.drops = scale, scale.options, Drops(scale.options)
        self._paired: dict[int, PairedGroup] = {}
        self._harms: dict[int, int] = {}
        self._next_stages: dict[Split, tuple[_Outlook, _Swaps]] = {}

    def stages(self) -> Iterator[Stage]:
        arrived = self._options.everyone
        usual, usual_boards = self.drops.split(0, arrived), tuple[Board, ...]()
        for group in range(len(self.drops.groups) - 2):
            outlook, swaps = self._with_swaps(self._outlook(usual, self.drops.split(group + 1, usual.rest)))
            yield Stage(arrived, usual_boards, usual, outlook.upper, swaps, self._pair(outlook.upper.staying))
            arrived, usual = outlook.upper.rest, outlook.lower
            usual_boards = self.drops.split(group + 1, arrived).boards

    def _pair(self, ranks: int) -> PairedGroup:
        if ranks not in self._paired:
            self._paired[ranks] = pair_group(self._options.among(ranks), self._scale)
        return self._paired[ranks]

    def _harm_within(self, ranks: int) -> int:
        if ranks not in self._harms:
            scale, small = self._scale, ranks.bit_count() <= MOST_TRIED
            self._harms[ranks] = (
                scale.total(self._pair(ranks).boards) if small else scale.least(self._options.among(ranks))
            )
        return self._harms[ranks]

    def _outlook(self, upper: Split, lower: Split) -> _Outlook:
        following = self.drops.split(lower.group + 1, lower.rest)
        harm = own = self._harm_within(upper.staying) + self._scale.total(lower.boards)
        if not self._scale.rules.top_down:
            harm += self._harm_within(lower.staying) + self._scale.total(following.boards)
        return _Outlook(upper, lower, (self.drops.cost(lower), self.drops.cost(following)[:2]), harm, own)

    def _with_swaps(self, outlook: _Outlook, *, look_below: bool = True) -> tuple[_Outlook, _Swaps]:
        made: _Swaps = []
        few = max(self.drops.leaving(split).bit_count() for split in (outlook.upper, outlook.lower)) <= MOST_DROPS
        while few and outlook.harm:
            better = self._best_first(outlook, self._improvements(outlook, [swap for swap, _ in made]))
            best = next((each for each in better if not (look_below and self._better_left(outlook, *each))), None)
            if best is None:
                break
            outlook = best[0]
            made += best[1]
        return outlook, made

    def _best_first(self, now: _Outlook, found: Iterable[tuple[_Outlook, _Swaps]]) -> list[tuple[_Outlook, _Swaps]]:
        """A swap past every limit gets no credit for the lesser faults that it mends by the way."""

        def order(each: tuple[_Outlook, _Swaps]) -> tuple[int, ...]:
            outlook, swaps = each
            size = max(swap.counted for swap, _ in swaps)
            gain = self._scale.gain(now.harm, outlook.harm, size if size > self._scale.limit[Fault.TWO_MORE] else 0)
            return -gain, len(swaps), _size_of(swaps), outlook.harm

        return sorted(found, key=order)

    def _better_left(self, now: _Outlook, after: _Outlook, swaps: _Swaps) -> bool:
        """Whether the swaps are for a fault further down, which the next group mends as well with smaller ones."""
        size = max(swap.counted for swap, _ in swaps)
        if all(after.own_harm & (digit := self._scale.digit[fault]) < now.own_harm & digit for _, fault in swaps):
            return False
        (harm_if_left, if_left), (harm, if_made) = self._next_stage(now), self._next_stage(after)
        if self._scale.gain(harm_if_left, harm, size) > 0:
            return False
        return harm > harm_if_left or _size_of(if_left) <= _size_of(swaps + if_made)

    def _next_stage(self, now: _Outlook) -> tuple[int, _Swaps]:
        """The harm once the next group has made its own swaps, and those swaps."""
        if (lower := now.lower) not in self._next_stages:
            below = self._outlook(lower, self.drops.split(lower.group + 1, lower.rest))
            self._next_stages[lower] = self._with_swaps(below, look_below=False)
        below, swaps = self._next_stages[lower]
        return now.own_harm + below.harm, swaps

    def _improvements(self, now: _Outlook, made: list[Swap]) -> Iterator[tuple[_Outlook, _Swaps]]:
        """By another odd player, another opponent, or both. Each swap must be within the limit of what it adds."""
        limit = self._scale.limit[self._scale.worst(now.harm)]
        used = set_of({each.rank for swap in made for each in (swap.instead, swap.against or swap.usual) if each})
        alone: dict[Seat, int] = {}
        for swap, outlook in self._other_opponents(now, used, limit):
            alone[swap.instead] = min(outlook.harm, alone.get(swap.instead, now.harm))
            if fault := self._purpose(swap, now.harm, outlook.harm):
                yield outlook, [(swap, fault)]
        for odd, dropped in () if made else self._other_odd_players(now, limit):
            if fault := self._purpose(odd, now.harm, dropped.harm):
                yield dropped, [(odd, fault)]
            for swap, both in self._other_opponents(dropped, used, limit) if dropped.harm else ():
                fault = self._purpose(odd, alone.get(swap.instead, now.harm), both.harm)
                if fault and (second := self._purpose(swap, dropped.harm, both.harm)):
                    yield both, [(odd, fault), (swap, second)]

    def _purpose(self, swap: Swap, before: int, after: int) -> Fault | None:
        return self._scale.mended(before, after) if self._scale.gain(before, after, swap.counted) > 0 else None

    def _stand_ins(self, usual: Seat, ranks: Iterable[int]) -> list[Seat]:
        seats = (self._options.seats[rank] for rank in ranks)
        return stand_ins(((each, each.player.claim) for each in seats), usual.player.claim)

    def _other_odd_players(self, now: _Outlook, limit: float) -> Iterator[tuple[Swap, _Outlook]]:
        options, drops, upper = self._options, self.drops, now.upper
        for usual in options.among(drops.leaving(upper) & drops.groups[upper.group]):
            for each in self._stand_ins(usual, upwards(upper.staying & (drops.rated if usual.rating else -1))):
                swap, both = Swap(usual, each, abs(usual.rating - each.rating)), 1 << usual.rank | 1 << each.rank
                other = upper._replace(staying=upper.staying ^ both, rest=upper.rest ^ both)
                if swap.counted <= limit and options.pairable(other.staying) and options.pairable(other.rest):
                    outlook = self._outlook(other, drops.split(other.group + 1, other.rest))
                    if outlook.drops <= now.drops:
                        yield swap, outlook

    def _other_opponents(self, now: _Outlook, used: int, limit: float) -> Iterator[tuple[Swap, _Outlook]]:
        options, lower = self._options, now.lower
        from_above = {opponent: dropped for dropped, opponent in lower.boards}
        for dropped, usual in lower.boards:
            possible = self.drops.groups[lower.group] & options.allowed[dropped.rank] & ~used & ~(1 << usual.rank)
            for each in () if used >> dropped.rank & 1 else self._stand_ins(usual, downwards(possible)):
                size = abs(usual.rating - each.rating)
                if (neighbour := from_above.get(each)) and neighbour.group == dropped.group:
                    size = min(size, abs(neighbour.rating - dropped.rating))
                swap, trade = Swap(usual, each, size, dropped), {usual: each, each: usual}
                boards = tuple((one, trade.get(other, other)) for one, other in lower.boards)
                if swap.counted <= limit and (outlook := self._with_boards(now, boards)):
                    yield swap, outlook

    def _with_boards(self, now: _Outlook, boards: tuple[Board, ...]) -> _Outlook | None:
        """None if these boards for those from above are not allowed, or make more players drop."""
        rest = now.upper.rest & ~set_of(each.rank for board in boards for each in board)
        if not (all(self._options.may_meet(*board) for board in boards) and self._options.pairable(rest)):
            return None
        lower = self.drops.split(now.lower.group, rest)
        outlook = self._outlook(now.upper, lower._replace(boards=boards + lower.boards))
        return outlook if outlook.drops <= now.drops else None


def _size_of(swaps: _Swaps) -> int:
    return sum(swap.size for swap, _ in swaps)
