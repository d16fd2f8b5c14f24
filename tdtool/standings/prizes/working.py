"""What an award is called, and the sentences that say how it came about."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tdtool.standings.prizes.cash import Payout, Purse, Share
from tdtool.standings.prizes.contests import Contender
from tdtool.standings.prizes.pooling import Pool, Prize
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import joined, spoken
from tdtool.tournament.prize_fund import Category, Split
from tdtool.tournament.prize_notation import prize_name

MOST_NAMED = 8


def name_of(prizes: Iterable[Prize], categories: Sequence[Category]) -> str:
    """All are cash, or all are trophies."""
    places, cash = defaultdict(list), False
    for prize in sorted(prizes):
        places[prize.category].append(prize.place)
        cash = bool(prize.cents)
    counts = {each: len(categories[each].cash) if cash else categories[each].trophies for each in places}
    return joined([prize_name(categories[each], own, counts[each] == 1) for each, own in places.items()])


def names_of(numbers: Collection[int], contenders: Mapping[int, Contender]) -> str:
    names = [contenders[each].team or spoken(contenders[each].name) for each in islice(numbers, MOST_NAMED)]
    return joined(names + [f"{len(numbers) - MOST_NAMED} more"] * (len(numbers) > MOST_NAMED))


@dataclass(frozen=True, slots=True)
class CashWorking:
    purse: Purse
    payout: Payout
    categories: Sequence[Category]
    contenders: Mapping[int, Contender]
    told: dict[int, tuple[str, list[str]]] = field(default_factory=dict)  # by a pool's first member

    def prizes(self, number: int) -> Sequence[Prize]:
        """The pool's prizes that they qualify for: a man may share a women's prize, but is not read out for it."""
        pooled = self.payout.shares[number].pool.prizes if number in self.payout.shares else ()
        return [prize for prize in pooled if prize.category in self.purse.may_win[number]] or pooled

    def name(self, number: int) -> str:
        if share := self.payout.shares.get(number):
            return name_of(self.prizes(number), self.categories) + " (shared)" * (len(share.pool.shares) > 1)
        return "Rest of a limited prize"

    def note(self, number: int) -> str:
        """For the printed list, and so without names."""
        if withheld := self.payout.withheld.get(number):
            limit = self.purse.limits[number]
            return f"Limited to {money_text(limit)} of {money_text(limit + withheld)}"
        passed_on = number in self.payout.shares and self.payout.passed_on.get(number)
        return f"Includes {money_text(passed_on)} from a limited prize" if passed_on else ""

    def why(self, number: int) -> list[str]:
        share, payout = self.payout.shares.get(number), self.payout
        found = list(self._share(number, share)) if share else []
        if number in payout.withheld:
            first = list(payout.passed_on.items())[:MOST_NAMED]
            given = [f"{money_text(cents)} to {self._names([each])}" for each, cents in first]
            given += ["the rest to others"] * (len(payout.passed_on) > MOST_NAMED)
            found.append(f"{self.note(number)} (32C6). Passed on from limited prizes: {', '.join(given) or 'nothing'}.")
        if number in payout.passed_on:
            found.append(
                f"{money_text(payout.passed_on[number])} comes from the limited prize of "
                f"{self._names(payout.withheld)}. It goes down the standings, and lifts nobody above what they "
                "would have won in that player's absence."
            )
        return found

    def _share(self, number: int, share: Share) -> list[str]:
        pool, alone = share.pool, share.by_tiebreak
        if alone is None or len(pool.shares) == 1:
            return self._told(pool)[1]
        halves = money_text(sum(pool.shares.values()))
        return [
            f"Hort system: tie-breaks give {money_text(alone)}, of which they keep half, {money_text(alone // 2)}.",
            f"The other halves of {self._told(pool)[0]} make {halves}, shared by {len(pool.shares)}: "
            f"{money_text(pool.shares[number])}.",
        ]

    def _told(self, pool: Pool) -> tuple[str, list[str]]:
        """Its name and its working, worded once for all of its members, who may be hundreds."""
        if (first := next(iter(pool.shares))) not in self.told:
            self.told[first] = name_of(pool.prizes, self.categories), self._pooling(pool)
        return self.told[first]

    def _pooling(self, pool: Pool) -> list[str]:
        tied = "tied" if self.purse.split is Split.EVEN else "level after tie-breaks"
        found = [
            f"{self._names(pool.shares)} are {tied}, and bring in one prize each at most: "
            f"{self._sum(pool.prizes)}. That is {money_text(pool.cents)} for {len(pool.shares)} (32B2, 32B3)."
            if len(pool.shares) > 1
            else f"The most valuable prize left for them is {self._sum(pool.prizes)}."
        ]
        if pool.declined is not None:
            found.append(
                "The others in the tie cannot win that, and it pays more than the "
                f"{money_text(pool.declined)} of a pool with them (32B3)."
            )
        if pool.held:
            found.append(
                f"{self._names(sorted(pool.held))} cannot get more than the largest prize that they could have won "
                "with no tie; the others share the rest (32B3)."
            )
        if pool.largest_share - 1 in pool.shares.values():
            found.append("Odd cents go to the lowest pairing numbers.")
        return found

    def _sum(self, prizes: Sequence[Prize]) -> str:
        parts = [f"{name_of([prize], self.categories)} ({money_text(prize.cents)})" for prize in prizes[:MOST_NAMED]]
        return " + ".join(parts) + f" + {len(prizes) - MOST_NAMED} more" * (len(prizes) > MOST_NAMED)

    def _names(self, numbers: Collection[int]) -> str:
        return names_of(numbers, self.contenders)
