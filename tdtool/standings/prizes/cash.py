"""Cash from the top of a ranking down: the three ways to split a tie, and limited prizes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tdtool.standings.prizes.pooling import MayWin, Pool, Prize, divide, left_after, shared
from tdtool.tournament.prize_fund import Split

# Groups with equal scores, best first; in each, the groups that are level after tie-breaks too.
Ranking = Sequence[Sequence[Sequence[int]]]


@dataclass(frozen=True, slots=True)
class Share:
    pool: Pool  # under the Hort system, the pot of the halves with the prizes that they came from
    cents: int
    by_tiebreak: int | None = None  # under the Hort system, what the player's place alone would pay


@dataclass(frozen=True, slots=True)
class Payout:
    shares: dict[int, Share]  # before any limit
    unawarded: tuple[Prize, ...]
    withheld: dict[int, int] = field(default_factory=dict)  # by limited player
    passed_on: dict[int, int] = field(default_factory=dict)  # by the player who gets it

    def cents(self, contender: int) -> int:
        own = self.shares[contender].cents if contender in self.shares else 0
        return own - self.withheld.get(contender, 0) + self.passed_on.get(contender, 0)

    @property
    def left_over(self) -> int:
        """Of what was withheld."""
        return sum(self.withheld.values()) - sum(self.passed_on.values())


@dataclass(frozen=True, slots=True)
class Purse:
    """Prizes of which a contender can win one. Contenders are numbered so that odd cents go to the lowest."""

    prizes: tuple[Prize, ...]  # best first
    may_win: MayWin
    split: Split
    limits: Mapping[int, int] = field(default_factory=dict)


def pay_out(purse: Purse, ranking: Ranking) -> Payout:
    """32C6: what a limit withholds goes down the ranking, and lifts each to what they would win without the limited."""
    payout = _unlimited(purse, ranking)
    if not (limited := _over_the_limit(purse, payout)):
        return payout
    payout.withheld.update({each: payout.cents(each) - purse.limits[each] for each in sorted(limited)})
    while more := _over_the_limit(purse, without := _unlimited(purse, ranking, limited)):
        limited |= more
    spare = 0
    for group in _groups(ranking, by_score=purse.split is not Split.TIEBREAK):
        spare += sum(payout.withheld.get(each, 0) for each in group)
        most = {each: purse.limits[each] if each in limited else without.cents(each) for each in group if spare}
        room = {each: cents - payout.cents(each) for each, cents in most.items() if cents > payout.cents(each)}
        given = {each: cents for each, cents in shared(spare, room).items() if cents} if room else {}
        payout.passed_on.update(given)
        spare -= sum(given.values())
    return payout


def _over_the_limit(purse: Purse, payout: Payout) -> set[int]:
    return {each for each, share in payout.shares.items() if share.cents > purse.limits.get(each, share.cents)}


def _groups(ranking: Ranking, *, by_score: bool) -> list[list[int]]:
    if by_score:
        return [sorted(each for level in score for each in level) for score in ranking]
    return [sorted(level) for score in ranking for level in score]


def _unlimited(purse: Purse, ranking: Ranking, absent: Collection[int] = ()) -> Payout:
    shares, prizes = dict[int, Share](), purse.prizes
    for score in ranking:
        if not prizes:
            break
        on_offer, pools = prizes, list[Pool]()
        present = [[each for each in level if each not in absent] for level in score]
        for tied in _groups([list(filter(None, present))], by_score=purse.split is Split.EVEN):
            if taken := divide(tied, purse.may_win, prizes):
                pools, prizes = pools + taken, left_after(prizes, taken)
        if purse.split is Split.HORT:
            shares |= _by_hort([each for level in present for each in level], pools, purse.may_win, on_offer)
        else:
            shares |= {each: Share(pool, cents) for pool in pools for each, cents in pool.shares.items()}
    return Payout(shares, prizes)


def _by_hort(tied: Sequence[int], pools: Sequence[Pool], may_win: MayWin, prizes: Sequence[Prize]) -> dict[int, Share]:
    """Each keeps half of what tie-breaks give them, and the other halves are shared, in a pot for each category.

    Whoever tie-breaks leave without a prize joins the pot that pays them most.
    """
    own: dict[int, int] = {}
    pots: dict[int, list[int]] = defaultdict(list)
    halves: dict[int, int] = defaultdict(int)
    sources: dict[int, set[Prize]] = defaultdict(set)
    for pool in pools:
        for each, cents in pool.shares.items():
            category = next((prize for prize in pool.prizes if prize.category in may_win[each]), pool.prizes[0])[0]
            own[each] = cents
            pots[category].append(each)
            halves[category] += cents - cents // 2
            sources[category].update(pool.prizes)
    for each in tied:
        if each not in own and (eligible := sorted(may_win[each] & pots.keys())):
            own[each] = 0
            pots[max(eligible, key=lambda category: halves[category] / (len(pots[category]) + 1))].append(each)
    shares: dict[int, Share] = {}
    for category, members in pots.items():
        parts = shared(halves[category], dict.fromkeys(sorted(members), halves[category]))
        pot = Pool(tuple(prize for prize in prizes if prize in sources[category]), parts)
        shares |= {each: Share(pot, own[each] // 2 + part, own[each]) for each, part in parts.items()}
    return shares
