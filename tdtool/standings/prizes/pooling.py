"""How players who are tied share cash prizes (US Chess 32B2 to 32B4)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

# For each contender, the categories whose conditions they meet.
MayWin = Mapping[int, frozenset[int]]


class Prize(NamedTuple):
    category: int  # categories are numbered in their order of precedence
    place: int
    cents: int = 0


@dataclass(frozen=True, slots=True)
class Pool:
    prizes: tuple[Prize, ...]
    shares: dict[int, int]  # by contender
    held: frozenset[int] = frozenset()  # those who are held to the largest prize that they could win alone
    declined: int | None = None  # the share of a larger pool that they left

    @property
    def cents(self) -> int:
        return sum(prize.cents for prize in self.prizes)

    @property
    def largest_share(self) -> int:
        return max(self.shares.values())


def by_value(prizes: Sequence[Prize]) -> tuple[Prize, ...]:
    """32B4: between equal amounts, the category that has precedence."""
    return tuple(sorted(prizes, key=lambda prize: (-prize.cents, prize.category, prize.place)))


def left_after(prizes: Sequence[Prize], pools: Sequence[Pool]) -> tuple[Prize, ...]:
    taken = {prize for pool in pools for prize in pool.prizes}
    return tuple(prize for prize in prizes if prize not in taken)


def contending(tied: Sequence[int], may_win: MayWin, prizes: Sequence[Prize]) -> list[int]:
    """Those who could win one of these prizes."""
    offered = {prize.category for prize in prizes}
    return [each for each in tied if not offered.isdisjoint(may_win[each])]


def divide(tied: Sequence[int], may_win: MayWin, prizes: Sequence[Prize]) -> list[Pool]:
    """What a tied group takes of `prizes`, which come best first. Odd cents go to the first in `tied`."""
    pools: list[Pool] = []
    while tied := contending(tied, may_win, prizes):
        tie = _Tie(tied, may_win, prizes)
        pools.append(tie.first_pool())
        tied = [each for each in tied if each not in pools[-1].shares]
        prizes = left_after(prizes, pools[-1:])
    return pools


def shared(cents: int, ceilings: Mapping[int, int]) -> dict[int, int]:
    """Equal shares, none above its ceiling. Odd cents go to the first; what fits under no ceiling is left over."""
    level = _level(cents, Counter(ceilings.values()))
    shares = {each: min(ceiling, int(level)) for each, ceiling in ceilings.items()}
    odd = cents - sum(shares.values())
    for each in [each for each, share in shares.items() if share < ceilings[each]][:odd]:
        shares[each] += 1
    return shares


def _level(cents: int, ceilings: Mapping[int, int]) -> Fraction:
    """The share of those who stay under their ceiling. `ceilings` says how many have each."""
    heads = sum(ceilings.values())
    for ceiling, count in sorted(ceilings.items()):
        if ceiling * heads >= cents:
            return Fraction(cents, heads)
        cents, heads = cents - ceiling * count, heads - count
    return Fraction(max(ceilings, default=0))


class _Tie:
    """A set of the tied is an integer with a bit for each, which keeps a tie of hundreds cheap."""

    def __init__(self, tied: Sequence[int], may_win: MayWin, prizes: Sequence[Prize]) -> None:
        self.tied = tied
        alike: dict[frozenset[int], int] = {}
        for position, each in enumerate(tied):
            alike[may_win[each]] = alike.get(may_win[each], 0) | 1 << position
        self.open_to = {
            category: eligible
            for category in sorted({prize.category for prize in prizes})
            if (eligible := sum(group for categories, group in alike.items() if category in categories))
        }
        self.prizes = [prize for prize in prizes if prize.category in self.open_to]
        self.ceilings = [
            (group, next(prize.cents for prize in self.prizes if prize.category in categories))
            for categories, group in alike.items()
        ]

    def first_pool(self) -> Pool:
        """32B3: those who do best by dividing only what the others cannot win; if none do, all of them."""
        everyone = self._rivals()
        groups = dict.fromkeys([everyone, *(group for group in self.open_to.values() if group & everyone)])
        offers = {group: self._offer(group) for group in groups}
        best = max(offers, key=lambda group: offers[group][0])
        level, prizes = offers[best]
        ceilings = {
            each: next(cents for group, cents in self.ceilings if group >> position & 1)
            for position, each in enumerate(self.tied)
            if best >> position & 1
        }
        shares = shared(sum(prize.cents for prize in prizes), ceilings)
        held = frozenset(each for each, ceiling in ceilings.items() if ceiling < level)
        return Pool(prizes, shares, held, None if best == everyone else int(offers[everyone][0]))

    def _rivals(self) -> int:
        """Those who are linked to the best prize, directly or through others. Any others have a tie of their own."""
        linked = self.open_to[self.prizes[0].category]
        while wider := next((group for group in self.open_to.values() if group & linked and group & ~linked), 0):
            linked |= wider
        return linked

    def _offer(self, group: int) -> tuple[Fraction, tuple[Prize, ...]]:
        """The share and the pool from the best prizes that only this group can win, each brought in by another."""
        brought: dict[int, int] = {}
        pool, full = [], {category for category, eligible in self.open_to.items() if eligible & ~group}
        for prize in self.prizes:
            if prize.category not in full:
                if self._bring_in(prize.category, brought, set()):
                    pool.append(prize)
                else:
                    full.add(prize.category)
        ceilings: Counter[int] = Counter()
        for alike, cents in self.ceilings:
            ceilings[cents] += (alike & group).bit_count()
        return _level(sum(prize.cents for prize in pool), +ceilings), tuple(pool)

    def _bring_in(self, category: int, brought: dict[int, int], tried: set[int]) -> bool:
        """Find a player for one more prize, if need be by letting others change theirs. `brought` is by category."""
        tried.add(category)
        eligible = self.open_to[category]
        found = eligible & ~sum(brought.values())
        for other in [] if found else list(brought):
            if other not in tried and (able := brought[other] & eligible) and self._bring_in(other, brought, tried):
                found = able & -able
                brought[other] ^= found
                break
        if found:
            brought[category] = brought.get(category, 0) | found & -found
        return bool(found)
