"""Prizes on random fields, against searches that try everything."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations, permutations, product

import pytest

from tdtool.standings.prizes.cash import Purse, pay_out
from tdtool.standings.prizes.pooling import Prize, by_value, divide
from tdtool.standings.prizes.settled import settled
from tdtool.standings.prizes.trophies import hand_out
from tdtool.tournament import play
from tdtool.tournament.notation import parse_result
from tdtool.tournament.prize_fund import Split
from tdtool.tournament.results import HALF, ONE, ZERO, Scoring
from tests.events import changed, new_event, random_event, with_entries, with_round
from tests.prize_events import listed, with_prizes

RESULTS = [(ONE, ZERO), (ZERO, ONE), (HALF, HALF), (ZERO, ZERO), (HALF, ZERO), (ZERO, HALF)]


def random_purse(rng, players, split=Split.EVEN, limited=0):
    """Category 0 is open to all, and the others overlap freely."""
    prizes = [
        Prize(category, place, cents)
        for category in range(rng.randint(1, 4))
        for place, cents in enumerate(
            sorted((rng.randint(1, 12) * 500 for _ in range(rng.randint(1, 3))), reverse=True)
        )
    ]
    may_win = {each: frozenset([0, *(c for c in (1, 2, 3) if rng.random() < 0.4)]) for each in range(1, players + 1)}
    limits = {each: rng.randint(0, 3000) for each in rng.sample(sorted(may_win), min(limited, players))}
    return Purse(by_value(prizes), may_win, split, limits)


def ranked(points, rng=None):
    groups = [[each for each in points if points[each] == score] for score in sorted(set(points.values()))[::-1]]
    return [[[each] for each in rng.sample(group, len(group))] if rng else [group] for group in groups]


def richest_pool(players, may_win, prizes):
    for size in range(min(len(players), len(prizes)), 0, -1):
        for pool in sorted(combinations(prizes, size), key=lambda pool: -sum(prize.cents for prize in pool)):
            for order in permutations(players, size):
                if all(prize.category in may_win[each] for prize, each in zip(pool, order, strict=True)):
                    return pool
    return ()


def poured(cents, ceilings):
    shares, rest = {}, sorted(ceilings, key=ceilings.get)
    for done, each in enumerate(rest):
        shares[each] = min(ceilings[each], Fraction(cents - sum(shares.values()), len(rest) - done))
    return shares


def by_the_book(players, may_win, prizes):
    """32B3 by search. Each offer is what some would get from the prizes that none of the others can win."""
    ceilings = {each: max((p.cents for p in prizes if p.category in may_win[each]), default=0) for each in players}
    if not (players := [each for each in players if ceilings[each]]):
        return {}
    offers = []
    for group in (players, *([each for each in players if category in may_win[each]] for category in range(4))):
        own = [p for p in prizes if not any(p.category in may_win[each] for each in players if each not in group)]
        if pool := richest_pool(group, may_win, own):
            offers.append((poured(sum(p.cents for p in pool), {each: ceilings[each] for each in group}), pool))
    shares, pool = max(offers, key=lambda offer: max(offer[0].values()))
    rest = [each for each in players if each not in shares]
    return shares | by_the_book(rest, may_win, [prize for prize in prizes if prize not in pool])


def test_a_tie_is_divided_as_a_search_of_all_pools_divides_it():
    left = held = 0
    for seed in range(400):
        rng = random.Random(seed)
        purse = random_purse(rng, rng.randint(1, 5))
        pools = divide(list(purse.may_win), purse.may_win, purse.prizes)
        ours = {each: cents for pool in pools for each, cents in pool.shares.items()}
        expected = by_the_book(list(purse.may_win), purse.may_win, purse.prizes)
        assert ours.keys() == expected.keys(), seed
        assert all(abs(ours[each] - expected[each]) < 1 for each in ours), seed
        left += any(pool.declined is not None for pool in pools)
        held += any(pool.held for pool in pools)
    assert min(left, held) > 10


def test_the_cents_add_up_and_nobody_passes_a_limit_or_their_largest_prize():
    for seed in range(500):
        rng = random.Random(seed)
        purse = random_purse(rng, rng.randint(1, 12), rng.choice(list(Split)), rng.randint(0, 3))
        payout = pay_out(purse, ranked({each: rng.randint(0, 4) for each in purse.may_win}, rng if seed % 4 else None))
        paid = {each: payout.cents(each) for each in purse.may_win}
        unawarded = payout.left_over + sum(prize.cents for prize in payout.unawarded)
        assert sum(paid.values()) + unawarded == sum(prize.cents for prize in purse.prizes), seed
        assert payout.left_over >= 0
        for each, cents in paid.items():
            largest = max(prize.cents for prize in purse.prizes if prize.category in purse.may_win[each])
            assert 0 <= cents <= min(largest, purse.limits.get(each, largest)), seed


def test_settled_is_what_playing_out_every_result_leaves_unchanged():
    """Exactly so for an even split without limits, and otherwise never more."""
    found = 0
    for seed in range(100):
        rng = random.Random(seed)
        split, limited = (Split.EVEN, 0) if seed % 2 else (rng.choice(list(Split)), rng.randint(0, 2))
        purse = random_purse(rng, 9, split, limited)
        points = {each: Fraction(rng.randint(0, 14), 2) for each in purse.may_win}
        sides = rng.sample(sorted(points), 4) if seed % 8 else [1, 2, 2, 3]
        games, outcomes = [tuple(sides[:2]), tuple(sides[2:])], []
        for results in product(RESULTS, repeat=2):
            final = dict(points)
            for each, gain in zip(sides, (*results[0], *results[1]), strict=True):
                final[each] += gain
            payout = pay_out(purse, ranked(final, rng))
            pools = {each: (share.pool.prizes, set(share.pool.shares)) for each, share in payout.shares.items()}
            outcomes.append({each: (payout.cents(each), pools.get(each)) for each in points})
        same = {each for each in points if all(outcome[each] == outcomes[0][each] for outcome in outcomes)}
        sure = settled(purse, points, games, Scoring())
        assert sure <= same, seed
        if seed % 2:
            alone = {each for each in same if outcomes[0][each][1] and outcomes[0][each][1][1].isdisjoint(sides)}
            assert alone <= sure, seed
        found += len(sure)
    assert found > 50


def test_with_many_games_out_nothing_settled_changes_under_any_split_or_order():
    found = 0
    for seed in range(150):
        rng = random.Random(seed)
        purse = random_purse(rng, 18, rng.choice(list(Split)), seed % 5 == 0)
        purse = replace(purse, may_win={each: frozenset([0, rng.choice([0, 0, 1, 2, 3])]) for each in purse.may_win})
        if trophies := seed % 3 == 0:
            prizes = sorted((p._replace(cents=0) for p in purse.prizes), key=lambda p: (p.category > 0, p.place))
            purse = Purse(tuple(prizes), purse.may_win, Split.TIEBREAK)
        points = {each: Fraction(rng.randint(0, 14), 2) for each in purse.may_win}
        sides, outcomes = rng.sample(sorted(points), 6), set()
        sure = settled(purse, points, list(zip(sides[::2], sides[1::2], strict=True)), Scoring())
        for _ in range(8 * bool(sure)):
            gains = dict(zip(sides, chain(*rng.choices(RESULTS, k=3)), strict=True))
            ranking = ranked({each: points[each] + gains.get(each, 0) for each in points}, rng.choice([rng, None]))
            won = {each.winner: each.prize for each in hand_out(purse.prizes, purse.may_win, ranking)}
            outcomes.add(tuple(map(won.get if trophies else pay_out(purse, ranking).cents, sure)))
        assert len(outcomes) <= 1, seed
        found += len(sure)
    assert found > 50


@pytest.mark.parametrize("split", list(Split))
def test_a_class_that_has_finished_is_paid_while_all_the_top_boards_play(split):
    """The 24 on the top boards have a point already, so the places are out of reach of P47, who ends on a half."""
    event = with_round(new_event(48, planned_rounds=2), *((n, n + 24, "1-0") for n in range(1, 25)))
    games = [(n, n + 1, "" if n < 25 else "1-0") for n in range(1, 47, 2)]
    event = with_entries(with_round(event, *games, (47, 48, "½-½")), [47], rating=900)
    lines = "300 200 100", "90 80: 2300-2399", "70 60: 2200-2299", {"cash": 50, "trophies": 1, "rating": "U1000"}
    wins = listed(with_prizes(event, {"trophies": 3}, *lines, split=split)).wins
    assert [(win.winner.name, win.cents) for win in wins if win.settled] == [("P47", 5000), ("P47", None)]


def test_no_result_changes_a_settled_prize_of_a_whole_event():
    lines = {"cash": "300 200", "trophies": 2}, {"cash": 150, "trophies": 1, "rating": "U1900"}, "40: unrated"
    found = 0
    for seed in range(24):
        event = random_event(seed, odd=False)
        event = with_prizes(event, *lines, {"cash": 9, "contest": "upset"}, split=list(Split)[seed % 3])
        game = event.sections[0].rounds[-1].games[0]
        open_list = listed(play.set_result(event, 1, game.id, None))
        sure = {(win.winner.name, win.prize, win.cents) for win in open_list.wins if win.settled}
        for result in ("1-0", "0-1", "½-½", "-/-"):
            final = listed(play.set_result(event, 1, game.id, parse_result(result)))
            assert sure <= {(win.winner.name, win.prize, win.cents) for win in final.wins if win.settled}, seed
        found += len(sure)
    assert found > 20


def test_a_class_prize_is_settled_under_many_top_boards_but_not_by_a_temporary_result():
    event = with_round(new_event(24, planned_rounds=2), *((n, n + 12, "1-0") for n in range(1, 13)))
    top, rest = [(n, n + 1, "") for n in range(1, 13, 2)], [(n, n + 1, "1-0") for n in range(13, 25, 2)]
    event = with_prizes(with_round(event, *top, *rest), "300 200", "50: U2180")
    assert [(win.winner.name, win.prize) for win in listed(event).wins if win.settled] == [("P23", "Best under 2180")]
    last = event.sections[0].round(2)
    adjourned = replace(last.games[-1], result=None, pairing_result=parse_result("1-0"))
    waiting = event.with_section(event.sections[0].with_round(replace(last, games=(*last.games[:-1], adjourned))))
    for unsettled in (waiting, changed(event, planned_rounds=3)):
        assert not any(win.settled for win in listed(unsettled).wins)
