import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from tdtool.forecast.choices import Choices, typed_match
from tdtool.forecast.endings import Endings, Seen, count_endings, leave_one_out
from tdtool.forecast.game_model import PUBLISHED
from tdtool.forecast.live_match import OnBoard, live_match
from tdtool.forecast.terms import DRAW, LOSS, WIN
from tdtool.formats.endings_file import shipped_endings
from tdtool.formats.pgn.games import read_one_game
from tdtool.review.insights.outline import PHASES, phases_of
from tests.matches import brute_force, game_pgn

ANN, BOB = "Madeup, Ann", "Elm, Bob"


def many(count, win_percent, phase, shares):
    return [
        Seen(win_percent, phase, s)
        for s, share in zip((1, 0.5, 0), shares, strict=True)
        for _ in range(round(count * share))
    ]


def test_where_positions_are_many_the_chances_are_how_they_ended():
    seen = [
        each
        for percent in range(50, 101, 5)
        for phase, draws in (("middlegame", 0.4), ("endgame", 0.8))
        for lead in [(percent - 50) / 50]
        for each in many(
            1000,
            percent,
            phase,
            (lead + (1 - lead) * (1 - draws) / 2, (1 - lead) * draws, (1 - lead) * (1 - draws) / 2),
        )
    ]
    counts = count_endings(seen)
    table = Endings({phase: [[1000 * each for each in band] for band in bands] for phase, bands in counts.items()})
    assert table.chances(75, "middlegame") == pytest.approx((0.65, 0.2, 0.15), abs=0.005)
    assert table.chances(25, "endgame") == pytest.approx((0.05, 0.4, 0.55), abs=0.005)


def test_blacks_positions_count_from_blacks_side():
    assert count_endings([Seen(30, "endgame", 0), Seen(70, "endgame", 1), Seen(69, "endgame", 0.5)])["endgame"][8] == [
        2,
        1,
        0,
    ]


def test_a_few_odd_positions_do_not_make_the_chances():
    table = Endings(count_endings(many(3, 80, "opening", (0, 0, 1))))
    assert table.chances(80, "opening").expected > 0.65


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_a_better_position_never_has_worse_chances(seed):
    rng = random.Random(seed)
    noise = (Seen(rng.uniform(0, 100), rng.choice(PHASES), rng.choice((1, 0.5, 0))) for _ in range(300))
    table = Endings(count_endings(noise)) if seed else shipped_endings().endings
    for phase in PHASES:
        chances = [table.chances(each / 2, phase) for each in range(201)]
        assert all(sum(each) == pytest.approx(1) and min(each) >= 0 for each in chances)
        assert all(b.win >= a.win - 1e-9 and b.loss <= a.loss + 1e-9 for a, b in pairwise(chances))


def test_the_shipped_table_is_of_all_title_games_and_knows_level_endgames():
    table = shipped_endings()
    # The README's 2,967 games, less 1,797 of knockouts, 162 of round robins, 17 tiebreaks and 2 forfeits.
    assert (table.games, table.source) == (989, "52 title matches from 1886 to 2024")
    assert table.endings.chances(50, "endgame").draw > table.endings.chances(50, "opening").draw > 0.5
    assert table.tested.log_loss < table.tested.base_log_loss


def test_a_match_is_left_out_of_its_own_table():
    won, lost = many(30, 50, "opening", (1, 0, 0)), many(30, 50, "opening", (0, 0, 1))
    # Each knows only the other's 30 results, and one more of each kind.
    assert leave_one_out([won, lost]).base_log_loss == pytest.approx(math.log(33), abs=1e-4)


def test_phases():
    shuffle = read_one_game("Nf3 Nf6 Ng1 Ng8 " * 7 + "*").game
    assert phases_of(shuffle) == ["opening"] * 24 + ["middlegame"] * 5
    assert phases_of(read_one_game('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] Ra2 *').game) == ["endgame"] * 2


def board(number, result="*", percents=(52,), white=None, **tags):
    pair = (ANN, BOB) if (number % 2 if white is None else white) else ("Bob Elm", "Madeup,A")
    moves = " ".join(["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4] for ply in range(len(percents) - 1))
    return OnBoard(read_one_game(game_pgn(*pair, result, moves, **{"Round": f"{number}.1"} | tags)).game, percents)


def live(results, *boards):
    match = typed_match(Choices((ANN, BOB), (2700, 2600), 4, results=results))
    return live_match(match, boards, shipped_endings().endings)


def first_wins(results):
    ahead, level, _ = brute_force(100, 4, results)
    return ahead + level / (1 + 10**-0.25)


def test_the_games_chances_feed_the_match_move_by_move():
    # Bob has White in game 2. By ply 80 the ratings have faded, and the table speaks alone.
    found = live("1", board(2, percents=[52, *[None] * 78, 50, 90]))
    bobs = shipped_endings().endings.chances(90, "middlegame")
    stakes = [first_wins([1, each]) for each in (1, 0.5, 0)]
    assert (found.number, found.game, found.stakes) == (2, pytest.approx(bobs[::-1]), pytest.approx(stakes))
    assert found.chance == pytest.approx(sum(a * b for a, b in zip(bobs[::-1], stakes, strict=True)))
    assert (list(found.by_ply), found.by_ply[0]) == ([0, 79, 80], pytest.approx(first_wins([1])))


def test_the_first_move_makes_no_jump():
    assert live("", board(1, percents=[53, 53])).game == pytest.approx(PUBLISHED.chances(100), abs=0.005)


def test_results_that_the_delay_has_not_released_are_set_aside():
    assert replace(live("1 0 0 0", board(2, percents=[52, 52])), behind=False) == live("1", board(2, percents=[52, 52]))
    assert live("1 0", board(2, percents=[52, 52], Round="?")) == live("1", board(2, percents=[52, 52]))


def test_finished_games_on_the_wall_count_once():
    found = live("1", board(1, "1-0"), board(2, "1-0", [52, 60]), board(3, "1/2-1/2", [52, 50]), board(4))
    assert (found.number, found.game, found.match.results) == (3, None, [WIN, LOSS, DRAW])
    assert found.chance == pytest.approx(first_wins([1, 0, 0.5]))


def test_a_tiebreak_game_is_not_followed():
    assert live("= = = =", board(1, Event="Match, tiebreaks")) is None
    assert live("= = = =", board(5)) is None
    assert live("= =", board(3, Event="Club play-off")).number == 3


@pytest.mark.parametrize(("written", "number"), [("4", 4), ("4.1", 4), ("1.4", 4), ("4.2", 4), ("?", 4), ("3.1", 3)])
def test_the_games_number(written, number):
    assert live("1 = 0", board(number, Round=written)).number == number


def test_in_a_decided_position_the_ratings_count_for_nothing():
    endings, lopsided = shipped_endings().endings, PUBLISHED.chances(500)
    assert endings.during_game(lopsided, 52, 5, "opening", 6) == pytest.approx(endings.chances(5, "opening"))
    mated = OnBoard(read_one_game(game_pgn(ANN, BOB, "*", "f3 e5 g4 Qh4#", Round=1)).game, [52, 48, 47, 0, 0])
    assert live("", mated).game == (0, 0, 1)
