"""Prizes that the games still out cannot reach, however many ways those games have of ending.

Going down the scores, a category is either known, gone for sure, or in doubt. Doubt spreads from whoever may win a
category that is in doubt to all else that they may win.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from tdtool.standings.prizes.cash import Purse
from tdtool.standings.prizes.pooling import Prize, divide, left_after
from tdtool.tournament.prize_fund import Split

Categories = frozenset[int]


def out_of_reach(
    purse: Purse,
    finished: Mapping[int, Fraction],
    playing: Mapping[int, set[Fraction]],
    may_be_left: Sequence[Sequence[Prize]],
    top: Fraction | None = None,
) -> set[int]:
    """Those of the `finished` whose prize is sure. `playing` has the scores on which each of the others can end.

    It goes down from the score `top`, or else the highest, for which one of `may_be_left` is on offer.
    """
    at: dict[Fraction, list[int]] = defaultdict(list)
    for each, score in sorted([*finished.items(), *((each, s) for each, scores in playing.items() for s in scores)]):
        at[score].append(each)
    perhaps = set[Prize]().union(*may_be_left)
    left = tuple(prize for prize in purse.prizes if prize in perhaps)
    most_left = Counter(prize.category for prize in left)
    doubtful = {prize.category for prize in perhaps - perhaps.intersection(*may_be_left)}
    # Someone who can end further up may have had their prize, and so is not sure to take another.
    wants = {each: Categories() for each, scores in playing.items() if top is not None and max(scores) > top}
    sure = set[int]()
    for score in sorted((score for score in at if top is None or score <= top), reverse=True):
        if not (offered := frozenset(+most_left)):
            break
        here = {each: own for each in at[score] if (own := purse.may_win[each] & offered)}
        if any(_may_pass_limit(purse, each, own, left) for each, own in here.items()):
            break  # what is withheld can reach anyone below
        wants = here | wants  # on the best score that each can reach
        doubtful.update(*(own for each, own in here.items() if each in playing))
        if purse.split is not Split.EVEN:
            doubtful.update(_decided_by_order(here.values()))
        while spread := next((own for own in here.values() if own & doubtful and own - doubtful), None):
            doubtful |= spread
        pools = divide([each for each, own in here.items() if not own & doubtful], here, left)
        left = left_after(left, pools)
        most_left.subtract(prize.category for pool in pools for prize in pool.prizes)
        sure.update(*(pool.shares for pool in pools if purse.split is Split.EVEN or len(pool.shares) == 1))
        for each, own in here.items():
            if own & doubtful and (each in finished or score == min(playing[each])):
                most_left.subtract(_certain_choice(wants[each], left))
    return sure


def _may_pass_limit(purse: Purse, contender: int, own: Categories, left: Sequence[Prize]) -> bool:
    limit = purse.limits.get(contender)
    return limit is not None and any(prize.cents > limit for prize in left if prize.category in own)


def _decided_by_order(tied: Collection[Categories]) -> Categories:
    """Any game can change tie-breaks. Their order matters to those below if rivals differ in what they may win."""
    kinds = set(tied)
    return frozenset().union(*(own for own in kinds if any(own & other for other in kinds - {own})))


def _certain_choice(own: Categories, left: Sequence[Prize]) -> list[int]:
    """The category of which such a player takes a prize for as long as it has one, if there is one."""
    prizes = [prize for prize in left if prize.category in own]
    if len(own) == 1:
        return list(own)
    if not prizes or prizes[0].cents:
        return []  # some of those who are tied for cash may share a lesser prize instead
    first = [prize.category == prizes[0].category for prize in prizes]
    return [prizes[0].category] * (first == sorted(first, reverse=True))
