"""The fewest unwished games, held against rustworkx's matching of every edge."""

import random
from itertools import combinations

import pytest

from tdtool.pairing.impasse import BYE
from tdtool.pairing.matching import cheapest_matching
from tdtool.pairing.unwished import in_unwished_games
from tests.swiss_fields import chart, starting_field


@pytest.mark.parametrize("seed", range(40))
def test_as_few_meet_as_any_largest_matching_needs_though_groups_overlap_and_some_are_left_out(seed):
    rng = random.Random(seed)
    present = starting_field(rng.randint(4, 15)).competitors
    entries = [each.entry for each in present]
    groups = [rng.sample(entries, rng.randint(2, len(entries))) for _ in range(2)]
    share = rng.choice([0.2, 0.8])
    allowed = {pair for pair in combinations([*entries, BYE], 2) if rng.random() < share}

    def cost(one, other):
        return sum({one in group and other in group for group in groups}) if (one, other) in allowed else None

    fewest = sum(cost(*pair) for pair in cheapest_matching([*entries, *[BYE] * (len(entries) % 2)], cost))
    found = in_unwished_games(
        present, groups, lambda one, other: (one.entry, other.entry) in allowed, lambda one: (one.entry, BYE) in allowed
    )
    assert len(found) == 2 * fewest


def test_of_three_relatives_those_meet_who_leave_the_scores_nearest():
    present = chart("1900 W 1; 1800 B 0; 1700 W 0; 1600 B 1").competitors
    assert in_unwished_games(present, [(1900, 1800, 1700)], lambda *_: True, bool) == (1700, 1800)
