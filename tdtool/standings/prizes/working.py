"""What an award is called, and the sentences that say how it came about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tdtool.standings.prizes.cash import Payout, Purse, Share
from tdtool.standings.prizes.contests import Contender
from tdtool.standings.prizes.pooling import Prize
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import joined, listing, spoken
from tdtool.tournament.prize_fund import Category, Split
from tdtool.tournament.prize_notation import prize_name


def name_of(prizes: Iterable[Prize], categories: Sequence[Category]) -> str:
    """All are cash, or all are trophies."""
    places, cash = defaultdict(list), False
    for prize in sorted(prizes):
        places[prize.category].append(prize.place)
        cash = bool(prize.cents)
    counts = [len(category.cash) if cash else category.trophies for category in categories]
    return joined([prize_name(categories[each], own, counts[each] == 1) for each, own in places.items()])


def names_of(numbers: Iterable[int], contenders: Mapping[int, Contender]) -> str:
    names = [contenders[each].team or spoken(contenders[each].name) for each in numbers]
    return joined(names) if len(names) < 7 else listing(names, 5)


@dataclass(frozen=True, slots=True)
class CashWorking:
    purse: Purse
    payout: Payout
    categories: Sequence[Category]
    contenders: Mapping[int, Contender]

    def name(self, number: int) -> str:
        if share := self.payout.shares.get(number):
            return name_of(share.pool.prizes, self.categories) + " (shared)" * (len(share.pool.shares) > 1)
        return "Rest of a limited prize"

    def note(self, number: int) -> str:
        """For the printed list, and so without names."""
        if withheld := self.payout.withheld.get(number):
            limit = self.purse.limits[number]
            return f"Limited to {money_text(limit)} of {money_text(limit + withheld)}"
        passed_on = self.payout.passed_on.get(number)
        return f"Includes {money_text(passed_on)} from a limited prize" if passed_on else ""

    def why(self, number: int) -> list[str]:
        share, payout = self.payout.shares.get(number), self.payout
        found = self._share(number, share) if share else []
        if number in payout.withheld:
            given = [f"{money_text(cents)} to {self._names([each])}" for each, cents in payout.passed_on.items()]
            found.append(f"{self.note(number)} (32C6). What limits withhold goes: {listing(given) or 'to nobody'}.")
        if number in payout.passed_on:
            found.append(
                f"{money_text(payout.passed_on[number])} comes from the limited prize of "
                f"{self._names(payout.withheld)}. It goes down the standings, and lifts nobody above what they "
                "would have won in that player's absence."
            )
        return found

    def _share(self, number: int, share: Share) -> list[str]:
        pool = share.pool
        found = [] if len(pool.shares) > 1 else [f"The most valuable prize left for them is {self._sum(pool.prizes)}."]
        if len(pool.shares) > 1 and share.by_tiebreak is not None:
            found.append(
                f"Hort system: tie-breaks give {money_text(share.by_tiebreak)}, of which they keep half, "
                f"{money_text(share.by_tiebreak // 2)}. The other halves of {self._sum(pool.prizes)} make "
                f"{money_text(sum(pool.shares.values()))}, shared by {len(pool.shares)}: "
                f"{money_text(pool.shares[number])}."
            )
        elif len(pool.shares) > 1:
            tied = "tied" if self.purse.split is Split.EVEN else "level after tie-breaks"
            found.append(
                f"{self._names(pool.shares)} are {tied}, and bring in one prize each at most: "
                f"{self._sum(pool.prizes)}. That is {money_text(pool.cents)} for {len(pool.shares)} (32B2, 32B3)."
            )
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
        parts = [f"{name_of([prize], self.categories)} ({money_text(prize.cents)})" for prize in prizes[:8]]
        return " + ".join(parts) + f" + {len(prizes) - 8} more" * (len(prizes) > 8)

    def _names(self, numbers: Iterable[int]) -> str:
        return names_of(list(numbers), self.contenders)
