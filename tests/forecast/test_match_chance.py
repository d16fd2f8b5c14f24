import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdtool.errors import BadInput
from tdtool.forecast.game_model import Model, checked_model
from tdtool.forecast.match_chance import Matchup
from tdtool.forecast.terms import DRAW, LOSS, WIN, IfLevel, Terms, certain_winner, check_results, read_results
from tests.matches import brute_force, every_way, whites_chances

gaps = st.integers(-1500, 1500)
models = st.fixed_dictionaries({"k": st.floats(0, 2), "edge": st.floats(-50, 100), "draw_rate": st.floats(0, 1)})
scores = st.lists(st.sampled_from([1, 0.5, 0]), max_size=8)


def points(results):
    return [(each, 1 - each) for each in results]


def elo(gap):
    return 1 / (1 + 10 ** (-gap / 400))


def test_a_game_worked_by_hand():
    # 0.35 × 100 + 40 = 75 points, for which Elo expects 0.6063. The draws are 0.34 of that.
    assert Model().chances(100) == pytest.approx((0.2663, 0.68, 0.0537), abs=5e-5)
    # 0.35 × 600 + 40 = 250 points and 0.8083. Black's 0.1917 pays for draws in 0.3834 of the games, and no wins.
    assert Model().chances(600) == pytest.approx((0.6166, 0.3834, 0), abs=1e-4)


@pytest.mark.parametrize("games", range(1, 9))
@pytest.mark.parametrize("gap", [0, 55, -700])
def test_the_chance_equals_brute_force(games, gap):
    ahead, level, behind = brute_force(gap, games)
    found = Matchup(Terms(games), gap).chance()
    assert (found.first, found.second, found.tie) == pytest.approx(
        (ahead + level * elo(gap), behind + level * elo(-gap), level), abs=1e-12
    )


@given(gaps, models, scores, st.integers(0, 6), st.sampled_from(IfLevel), st.booleans())
def test_from_any_score_under_any_model_and_rule(gap, model, results, more, if_level, plays_on):
    games = min(8, max(1, len(results) + more))
    ahead, level, _ = brute_force(gap, games, results, **model)
    share = {IfLevel.TIEBREAK: elo(gap), IfLevel.FIRST: 1, IfLevel.SECOND: 0}[if_level]
    found = Matchup(Terms(games, None, if_level, plays_on), gap, Model(**model)).chance(points(results))
    assert (found.first, found.tie) == pytest.approx((ahead + level * share, level), abs=1e-12)
    assert (found.first + found.second, sum(found.finals.values())) == pytest.approx((1, 1), abs=1e-12)
    assert min(found.finals.values()) >= 0 and 0 <= found.first <= 1


@pytest.mark.parametrize("plays_on", [True, False])
def test_final_scores_equal_brute_force(plays_on):
    expected = Counter()
    for results, chance in every_way(80, 6, [1]):
        won = (n for n in range(1, 7) if max(sum(results[:n]), n - sum(results[:n])) > 3)
        length = 6 if plays_on else next(won, 6)
        expected[sum(results[:length]), length - sum(results[:length])] += chance
    assert Matchup(Terms(6, plays_on=plays_on), 80).chance([WIN]).finals == pytest.approx(expected)


@given(gaps, models, st.integers(1, 3), st.integers(1, 7))
def test_first_to_n_wins_within_a_limit_equals_brute_force(gap, model, wins, games):
    first = 0
    for results, chance in every_way(gap, games, **model):
        end = next((n for n in range(games) if wins in (results[:n].count(1), results[:n].count(0))), games)
        lead = results[:end].count(1) - results[:end].count(0)
        first += chance * (elo(gap) if lead == 0 else lead > 0)
    assert Matchup(Terms(games, wins), gap, Model(**model)).chance().first == pytest.approx(first, abs=1e-12)


def test_first_to_one_win_is_a_geometric_series():
    (win, draw, _), (_, other_draw, win_with_black) = whites_chances(60), whites_chances(-60)
    found = Matchup(Terms(None, 1), 60).chance()
    assert (found.first, found.tie) == pytest.approx(((win + draw * win_with_black) / (1 - draw * other_draw), 0))


@pytest.mark.parametrize("results", ["", "=", "1 0 0", "1 1 = 1"])
def test_no_limit_is_what_a_long_limit_comes_to(results):
    endless, long = (Matchup(Terms(games, 4), -45).chance(read_results(results)) for games in (None, 200))
    assert endless.finals == pytest.approx({score: long.finals[score] for score in endless.finals}, abs=1e-12)
    assert sum(endless.finals.values()) == pytest.approx(1)


def test_the_colours_that_were_played_count():
    # Two Blacks in a row, as at the halfway mark of 2012. In game 3 the first player has White again.
    terms = Terms(3, whites=(False, False))
    win, draw, _ = whites_chances(0)
    assert Matchup(terms).chance([DRAW, DRAW]).first == pytest.approx(win + draw / 2)


def test_the_stakes_of_a_game_average_to_the_chance_before_it():
    matchup, results = Matchup(Terms(14), 30), [WIN, None, LOSS]
    stakes, game = matchup.stakes(results, 2), matchup.game_chances(2)
    assert sum(a * b for a, b in zip(stakes, game, strict=True)) == pytest.approx(matchup.chance(results).first)


@given(scores, st.integers(0, 3), st.sampled_from([None, 1, 2, 3]), st.sampled_from(IfLevel))
def test_a_winner_is_certain_just_when_no_way_is_left_to_the_other(results, more, wins, if_level):
    terms = Terms(max(1, len(results) + more), wins, if_level)
    chance = Matchup(terms).chance(points(results)).first
    assert certain_winner(terms, points(results)) == {0: False, 1: True}.get(chance)


@pytest.mark.parametrize("text", ["1 = 0", "1=0", "1,½,0", "1; 0.5; 0", "1.0 .5 0.0", "1 1/2 0", "W d L", " 1 0,5 0\n"])
def test_results_as_people_write_them(text):
    assert read_results(text) == [WIN, DRAW, LOSS]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: read_results("1 1-0"), "“1-0” is not a result"),
        (lambda: read_results("1,0,5"), "“5” is not a result"),
        (lambda: read_results("1 2"), "“2” is not a result"),
        (lambda: check_results(Terms(2), [DRAW] * 3), "3 results, but the match has 2 games"),
        (lambda: check_results(Terms(None, 2), [WIN, WIN, DRAW]), "game 2 ended the match"),
        (lambda: Terms(None), "needs a number of games"),
        (lambda: Terms(0), "from 1 to 200 games"),
        (lambda: Terms(10**9), "from 1 to 200 games"),
        (lambda: Terms(None, 31), "1 to 30 wins"),
        (lambda: checked_model(0.35, 40, 1.01), "draw rate must be from 0 to 1"),
        (lambda: checked_model(0.35, 40, -0.01), "draw rate must be from 0 to 1"),
        (lambda: checked_model(0.35, 40, float("nan")), "draw rate must be from 0 to 1"),
        (lambda: checked_model(float("inf"), 40, 0.5), "k must be"),
        (lambda: Matchup(Terms(None, 2), 0, Model(1, 0, 1)).chance(), "never ends"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(BadInput, match=message):
        attempt()


def test_the_widest_input_overflows_nothing():
    assert Matchup(Terms(24), 4000, checked_model(10, 1000, 1)).chance().first == 1
    assert Matchup(Terms(None, 6), -4000, checked_model(10, 1000, 1)).chance().first == 0


@pytest.mark.parametrize("if_level", IfLevel)
@pytest.mark.parametrize("plays_on", [False, True])
def test_the_curve_is_the_chance_after_each_game_with_gaps_and_odd_results_too(if_level, plays_on):
    rng = random.Random(1)
    for games in range(1, 13):
        matchup = Matchup(Terms(games, None, if_level, plays_on, (games % 2 == 0,) * 2), rng.randint(-300, 300))
        results = rng.choices([WIN, DRAW, LOSS, None, (0, 0), (0.5, 0)], k=rng.randint(0, games))
        one_by_one = [matchup.chance(results[:played]).first for played in range(len(results) + 1)]
        assert matchup.curve(results) == pytest.approx(one_by_one, abs=1e-12)
        assert [each in (0, 1) for each in matchup.curve(results)] == [each in (0, 1) for each in one_by_one]
