"""Our Dutch engine, against the rules read to the letter, against gacrux, and against rounds of other programs."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from tdtool.pairing.dutch_engine import Dutch
from tests.pairing.dutch_by_the_book import TooLarge, by_the_book
from tests.pairing.dutch_rounds import rounds_in
from tests.pairing.odd_fields import (
    HARD_FIELDS,
    answer,
    chance_cards,
    exchanges_needed,
    field_with,
    halves_apart,
    odd_field,
)
from tests.pairing.random_events import differing_rounds

# Fields in which these criteria decide; the others decide often enough among the first hundred.
RARE = {"C6": 494, "C8 count": 835, "C8 scores": 211, "C10": 919, "C11": 1450, "C15": 280, "C18": 299}
RARE |= {"C19": 5455, "C20": 1103, "C21": 2838}


def games(field):
    return sorted(tuple(sorted(pair)) for pair in Dutch().pair(field).pairs)


def only(players, *allowed):
    """Round 1, with every other game forbidden."""
    cards = {entry: [] for entry in range(1, players + 1)}
    return field_with(cards, (pair for pair in combinations(cards, 2) if pair not in allowed))


def test_it_equals_the_rules_read_to_the_letter():
    compared = 0
    for seed in range(120):
        try:
            expected = by_the_book(field := odd_field(seed))
        except TooLarge:
            continue
        assert answer(Dutch(), field) == expected, seed
        compared += 1
    assert compared > 90


@pytest.mark.parametrize("criterion", RARE)
def test_the_criteria_that_seldom_decide(criterion):
    field = odd_field(RARE[criterion])
    assert answer(Dutch(), field) == by_the_book(field)


@pytest.mark.parametrize("seed", [*range(12), 135, 171])
def test_exchanges_come_in_the_order_of_the_rules(seed):
    field = exchanges_needed(seed)
    assert answer(Dutch(), field) == by_the_book(field)


def test_of_equal_exchanges_the_smallest_number_leaves_s2():
    # 4 and 5 leave S1 either way, for 6 and 9 or for 7 and 8. The first is earlier (4.3), though 3 then meets 8, not 6.
    field = only(10, (1, 4), (2, 5), (3, 8), (6, 7), (9, 10), (3, 6), (7, 9), (8, 10))
    assert games(field) == [(1, 4), (2, 5), (3, 8), (6, 7), (9, 10)]


def test_halves_that_may_not_meet_are_each_paired_in_plain_order():
    # A quarter must be exchanged, and the nearest are the last of S1 and the first of S2.
    assert games(halves_apart(200)) == [(one, one + 50) for one in (*range(1, 51), *range(101, 151))]


def test_a_repeated_upfloat_counts_before_its_score_difference():
    """C21 counts the same players as C17, so C17 shows only where a criterion between them disagrees."""
    field = odd_field(5394, 10, 20)
    assert answer(Dutch(), field) == by_the_book(field)


@pytest.mark.parametrize(
    ("seed", "boards", "bye"),
    [
        pytest.param(492, {(1, 7), (2, 6), (4, 3)}, 5, id="5.2.2"),
        pytest.param(339, {(1, 5), (6, 2), (7, 8), (4, 3)}, None, id="C10"),
        pytest.param(1441, {(10, 7), (9, 2), (8, 3), (5, 6), (4, 1)}, None, id="C11"),
        pytest.param(609, {(6, 2), (4, 9), (1, 8), (3, 10), (7, 5)}, None, id="order"),
    ],
)
def test_last_rounds_on_which_the_other_engines_disagree(seed, boards, bye):
    """Earlier rounds broke the colour limits. The boards are bbpPairings'; gacrux 1.11.65 has others."""
    rng = random.Random(seed)
    field = field_with(chance_cards(rng, rng.randint(6, 14), rng.randint(4, 7), draws=0.3, mishaps=0.05), last=True)
    assert answer(Dutch(), field) == by_the_book(field) == (boards, bye)


@pytest.mark.parametrize("block", range(3))
def test_it_pairs_random_events_as_gacrux_does(gacrux, block):
    for seed in range(10 * block, 10 * block + 10):
        assert differing_rounds(seed, gacrux, most_players=30)[1] == [], seed


@pytest.mark.parametrize("hard", HARD_FIELDS)
def test_it_pairs_hard_fields_as_gacrux_does(gacrux, hard):
    field = hard(60)
    assert answer(Dutch(), field) == answer(gacrux, field) is not None


def test_games_without_colours_or_opponents_count_as_they_do_for_gacrux(gacrux):
    for seed in range(20):
        rng = random.Random(seed)
        cards = chance_cards(rng, 15, 3, draws=0.3, mishaps=0.1)
        for entry, number in ((rng.randint(1, 15), rng.randrange(3)) for _ in range(6)):
            lost = rng.choice([{"colour": None}, {"colour": None, "opponent": None}])
            if (line := cards[entry][number]).played and line.opponent:
                for side in (entry, line.opponent):
                    cards[side][number] = replace(cards[side][number], **lost)
        field = field_with(cards)
        assert answer(Dutch(), field) == answer(gacrux, field), seed


@pytest.mark.parametrize("players", [200, 500, 1000])
def test_every_round_of_the_large_events(corpus, players):
    rounds = list(rounds_in(corpus / f"dutch-large/{players}p-9r.trf"))
    assert len(rounds) == 9
    for field, played in rounds:
        assert answer(Dutch(), field) == (set(played.pairs), played.bye), field.round
