"""Expected figures are the formula as docs/review.md states it, worked apart from the code."""

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdtool.errors import BadInput
from tdtool.review.accuracy import formula_version, game_accuracy, judge, move_accuracy, move_cost, win_percent
from tdtool.review.evaluation import Centipawns, Mate

centipawns = st.integers(-(10**8), 10**8)


@pytest.mark.parametrize(
    ("value", "expected"), [(0, 50), (15, 51.3804), (100, 59.1026), (-200, 32.3788), (1000, 97.5447)]
)
def test_win_percent_follows_the_logistic_curve(value, expected):
    assert win_percent(Centipawns(value)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("moves", [0, 3, 8])
def test_a_forced_mate_of_any_length_is_the_end_of_the_scale(moves):
    assert win_percent(Mate(chess.WHITE, moves)) == 100
    assert win_percent(Mate(chess.BLACK, moves)) == 0


def test_a_cost_is_what_the_mover_gave_up_and_never_negative():
    assert move_cost(60, 45, chess.WHITE) == move_cost(45, 60, chess.BLACK) == 15
    assert move_cost(45, 60, chess.WHITE) == move_cost(60, 45, chess.BLACK) == 0


@pytest.mark.parametrize(("cost", "expected"), [(0, 99.9999), (6, 76.2814), (20, 40.0204), (50, 8.5303), (100, 0)])
def test_move_accuracy(cost, expected):
    assert move_accuracy(cost) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("cost", "expected"),
    [(5.99, None), (6, "dubious"), (11.99, "dubious"), (12, "mistake"), (19.99, "mistake"), (20, "blunder")],
)
def test_each_judgement_begins_at_its_threshold(cost, expected):
    assert judge(cost) == expected


def test_game_accuracy_is_the_plain_mean_and_needs_a_move():
    assert game_accuracy([100, 100, 10]) == 70
    assert game_accuracy([]) is None


def test_an_unknown_formula_is_refused_with_the_known_one():
    with pytest.raises(BadInput, match=r"no formula “median”\. Use “mean”"):
        formula_version("median")


@given(centipawns)
def test_the_two_sides_chances_add_up_to_100(value):
    assert win_percent(Centipawns(value)) + win_percent(Centipawns(-value)) == pytest.approx(100)


@given(centipawns, centipawns, centipawns)
def test_a_worse_move_is_never_more_accurate(before, one, other):
    worse, better = (
        move_accuracy(move_cost(win_percent(Centipawns(before)), win_percent(Centipawns(after)), chess.WHITE))
        for after in sorted([one, other])
    )
    assert 0 <= worse <= better <= 100
