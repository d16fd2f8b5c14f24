import math
import random
from dataclasses import asdict, astuple
from itertools import product
from statistics import stdev

import pytest

from tdtool.actions.match_files import collect, sample_in
from tdtool.errors import BadInput
from tdtool.forecast.backtest import backtest
from tdtool.forecast.fit import fit_model
from tests.matches import brute_force, files, game_pgn, match_pgn, matches_of, whites_chances


def simulated(count, widest, model, seed=1):
    rng = random.Random(seed)
    gaps = [rng.randint(-widest // 10, widest // 10) * 10 for _ in range(count)]
    return [(gap, rng.choices((1, 0.5, 0), [max(0, each) for each in whites_chances(gap, *model)])[0]) for gap in gaps]


def log_likelihood(games, model):
    return sum(math.log(max(whites_chances(gap, *model)[round(2 - 2 * score)], 1e-300)) for gap, score in games)


@pytest.mark.parametrize(
    ("model", "widest"),
    [((0.35, 40, 0.68), 150), ((1, 0, 0.1), 300), ((0.8, 30, 0.5), 600), ((0.6, -25, 0), 200), ((0, 10, 0.9), 100)],
)
def test_a_fit_recovers_the_numbers_that_made_the_games(model, widest):
    fit = fit_model(simulated(20_000, widest, model))
    for found, made, error, most in zip(astuple(fit.model), model, astuple(fit.errors), (0.03, 3, 0.005), strict=True):
        assert abs(found - made) <= 3 * error < 3 * most


def test_standard_errors_are_the_spread_of_repeated_fits():
    fits = [fit_model(simulated(500, 60, (0.35, 40, 0.6), seed)) for seed in range(60)]
    for name in ("k", "edge", "draw_rate"):
        assert getattr(fits[0].errors, name) == pytest.approx(stdev(getattr(f.model, name) for f in fits), rel=0.25)


def test_two_gaps_have_a_solution_in_closed_form():
    """With half the games drawn at each gap, the fit passes through both scores: 0.6 at +100 and 0.5 at −100."""
    games = [(100, 1)] * 35 + [(100, 0)] * 15 + [(-100, 1), (-100, 0)] * 25 + [(100, 0.5), (-100, 0.5)] * 50
    half = 400 * math.log10(0.6 / 0.4) / 2
    assert astuple(fit_model(games).model) == pytest.approx((half / 100, half, 0.5), rel=1e-3)


def test_no_neighbour_is_likelier_where_the_draws_give_way():
    games = [*simulated(400, 700, (1, 30, 0.4)), (500, 0)]
    fit = fit_model(games)
    steps = product((-0.01, 0, 0.01), (-1, 0, 1), (-0.005, 0, 0.005))
    near = [log_likelihood(games, [a + b for a, b in zip(astuple(fit.model), step, strict=True)]) for step in steps]
    assert fit.log_likelihood == pytest.approx(max(near))
    assert "no room for the draw rate" in fit.warnings[0]


@pytest.mark.parametrize("games", [[], simulated(19, 100, (1, 0, 0.3)), [(0, 1), (0, 0)] * 50])
def test_too_few_games_say_so(games):
    with pytest.raises(BadInput, match="too few"):
        fit_model(games)


@pytest.mark.parametrize("score", [1, 0.5])
def test_games_that_all_ended_alike_give_a_warning(score):
    assert fit_model([(10, score), (-10, score)] * 15).warnings[0].startswith("These games say little")


def test_forfeits_tiebreaks_and_unrated_games_are_left_out():
    text = match_pgn("1=0=1") + match_pgn("10", Event="Club match 10'") + match_pgn("1", "Cy Oak", "Di Fir", (0, 0))
    rated = {"WhiteElo": 1, "BlackElo": 2}
    text += "".join(game_pgn("Cy Oak", "Di Fir", *each, **rated) for each in [("0-1", "1. d4"), ("+/-", ""), ("*",)])
    sample = sample_in(collect(files(text)), titles=False)
    assert sample.games == [(100, 1), (-100, 0.5), (100, 0), (-100, 0.5), (100, 1)]
    assert sample.left_out == {"tiebreaks": 2, "unrated": 1, "forfeits": 2, "no_result": 1}


def test_a_file_of_results_without_moves_has_only_the_forfeits_that_it_names():
    text = "".join(
        game_pgn("A", "B", "1-0", "", WhiteElo=1, BlackElo=2, Termination=each) for each in ("", "", "forfeit")
    )
    assert sample_in(collect(files(text)), titles=False).games == [(-1, 1), (-1, 1)]


def test_blitz_on_a_site_is_no_tiebreak():
    text = "".join(match_pgn("10", Event=each, Site="https://lichess.org/") for each in ("Rated", "Rated blitz game"))
    assert len(sample_in(collect(files(text)), titles=False).games) == 4


def test_a_back_test_leaves_each_match_out_of_its_own_fit():
    played = {40: "1==0=1=", -90: "=0=1=0=", 150: "1=1=0=1", 0: "1001=0="}
    matches, _ = matches_of(
        *(match_pgn(each, f"A{gap}", f"B{gap}", (2500 + gap, 2500), Event=f"E{gap}") for gap, each in played.items())
    )
    scores = {gap: [{"1": 1, "=": 0.5, "0": 0}[sign] for sign in each] for gap, each in played.items()}
    games = {gap: [(-gap, 1 - s) if n % 2 else (gap, s) for n, s in enumerate(own)] for gap, own in scores.items()}
    squares, losses, elo_squares = [], [], []
    for gap, own in games.items():
        model = asdict(fit_model(game for other in games if other != gap for game in games[other]).model)
        for white_gap, score in own:
            win, draw, _ = whites_chances(white_gap, **model)
            squares.append((win + draw / 2 - score) ** 2)
            elo_squares.append((1 / (1 + 10 ** (-white_gap / 400)) - score) ** 2)
        ahead, level, _ = brute_force(gap, 7, **model)
        first = ahead + level / (1 + 10 ** (-gap / 400))
        losses.append(-math.log(first if sum(scores[gap]) > 3.5 else 1 - first))
    found = backtest(matches)
    assert [found.games.scores[each].brier for each in ("model", "elo")] == pytest.approx(
        [sum(squares) / 28, sum(elo_squares) / 28]
    )
    assert (found.before.count, found.before.scores["model"].log_loss) == (4, pytest.approx(sum(losses) / 4))
    assert (found.during.scores["coin"].log_loss, found.during.scores["coin"].brier) == pytest.approx(
        (math.log(2), 0.25)
    )
    assert sum(band.count * band.happened for band in found.games.calibration) == pytest.approx(28)
    with pytest.raises(BadInput, match="too few games for a back-test"):
        backtest(matches[:2])
