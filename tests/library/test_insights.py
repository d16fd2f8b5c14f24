import re
from dataclasses import replace
from statistics import fmean, median

import chess
import numpy as np
import pytest

from tdtool.actions.insights import review_as_they_are, study
from tdtool.actions.library_players import find_player
from tdtool.formats.insight_reports import verdict_text
from tdtool.review.evaluation import Centipawns
from tdtool.review.insights import chance
from tdtool.review.insights.summary import insights_of
from tdtool.review.insights.topic import TOPIC_CHANCE
from tests.libraries import add, game
from tests.made_up_players import WITHOUT_A_PATTERN, Habits, own_games
from tests.reviewing import FOOLS_MATE, FOOLS_MATE_ACCURACIES


def told(habits, games, seed=0):
    return {topic.key: claim.sentence for topic, claim in insights_of(own_games(habits, games, seed)).leading}


def size(sentence, before):
    return float(re.search(rf"{before} ([\d.]+)", sentence)[1])


@pytest.mark.parametrize(
    ("t", "freedom", "tail"),
    [
        (12.706, 1, 0.025),
        (2.920, 2, 0.05),
        (4.032, 5, 0.005),
        (4.144, 10, 0.001),
        (2.093, 19, 0.025),
        (-1.658, 120, 0.95),
    ],
)
def test_students_t_is_that_of_the_tables(t, freedom, tail):
    assert chance.t_tail(t, freedom) == pytest.approx(tail, rel=0.002)


def test_the_jackknife_of_a_mean_is_the_t_test():
    # Student's own data on hours of sleep gained: t = 4.06, and a two-sided 0.0028.
    gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]
    by_jackknife = chance.figure_above_zero(np.array([[each, 1] for each in gains]), lambda s: s[:, 0] / s[:, 1], 10)
    assert (chance.mean_above_zero(gains), by_jackknife) == pytest.approx((0.0014, 0.0014), abs=2e-5)
    assert chance.likely_range(gains) == pytest.approx((0.70, 2.46), abs=0.005)


def test_the_binomial_tail():
    assert chance.at_least(8, 10, 0.5) == pytest.approx((45 + 10 + 1) / 1024)


@pytest.mark.parametrize("kind", WITHOUT_A_PATTERN)
def test_a_player_without_a_pattern_gets_a_sentence_at_most_one_time_in_twenty(kind):
    assert len(insights_of([]).topics) * TOPIC_CHANCE <= 1 / 20
    assert sum(bool(told(WITHOUT_A_PATTERN[kind], 45, seed)) for seed in range(20)) <= 1


@pytest.mark.parametrize(("seconds", "words"), [(30, "30 seconds"), (60, "a minute")])
def test_time_trouble_is_found_at_its_limit_and_with_its_size(seconds, words):
    sentences = [told(Habits(in_time_trouble=3, trouble_from=seconds), 150, seed)["by_clock"] for seed in range(5)]
    assert all(f"under {words} on the clock" in each for each in sentences)
    assert median(size(each, "blunder") for each in sentences) == pytest.approx(3, abs=0.4)


def test_blunders_at_bullet_are_not_put_down_to_the_clock():
    habits = Habits(speeds=("bullet", "rapid"), blunders_at={"bullet": 3})
    assert list(told(habits, 300)) == ["by_speed"]


def test_a_few_disastrous_games_are_no_pattern():
    """As separate moves, their blunders would be beyond all doubt."""
    calm, frantic = (own_games(Habits(blunder_chance=0.01, in_time_trouble=times), 60, 1) for times in (1, 100))
    worst = sorted(range(60), key=lambda place: frantic[place].accuracy)[:3]
    insights = insights_of(frantic[place] if place in worst else each for place, each in enumerate(calm))
    under, *_ = sorted(insights.topics["by_clock"].groups, key=lambda group: -group.figures["blunder_rate"])
    assert under.figures["to_seconds"] <= 30 and under.figures["blunder_rate"] > 5
    assert insights.sentences == []


# A move that costs 2 more is e^(-0.04354 × 2) as accurate, which at an accuracy of 93 is 8 points.
@pytest.mark.parametrize(
    ("habits", "topic", "before", "planted"),
    [
        (Habits(slips={"recent": 2}), "drift", "fallen by", 8),
        (Habits(slips={"black": 2}), "by_colour", "accuracy is(?=.* with Black than)", 8),
        (Habits(slips={"bullet": 2}, speeds=("bullet", "rapid")), "by_speed", "accuracy is(?=.* in bullet than)", 8),
        (
            Habits(slips={("French Defense", 6): 10}),
            "by_move",
            r"3\.\.\. Bb4 after 1\. e4 e6 2\. d4 d5 3\. Nc3\..* you",
            12,
        ),
        (
            Habits(slips={"Slav Defense": 2}, moods=0.1),
            "by_opening",
            r"Slav Defense keeps costing you as \w+:",
            12 * 4.2,
        ),
    ],
)
def test_a_planted_weakness_is_told_with_its_size(habits, topic, before, planted):
    sizes = [size(told(habits, 300 if topic == "by_opening" else 120, seed)[topic], before) for seed in range(3)]
    assert fmean(sizes) == pytest.approx(planted, rel=0.2)


def test_our_engines_dislike_of_a_repeated_move_is_told_only_if_the_check_confirms_it():
    habits = Habits(slips={("French Defense", 6): 25}, blunder_chance=0, moods=0.1)
    games = [replace(each, by_engine=True) for each in own_games(habits, 200, 0)]
    assert set(told(habits, 200)) >= {"by_move", "by_opening"}
    unchecked = insights_of(games)
    choice = unchecked.unchecked[0].choice
    cleared, confirmed = (insights_of(games, {choice: [Centipawns(0), Centipawns(after)]}) for after in (10, 200))
    assert (choice[1], choice in [each.choice for each in cleared.unchecked]) == ("Bb4", False)
    assert not any(each.topics[key].proved for each in (unchecked, cleared) for key in ("by_move", "by_opening"))
    assert "has cost you 17.6 points" in confirmed.topics["by_move"].proved[0].sentence  # from 0.00 to 2.00


def test_a_weak_phase_must_be_the_players_own():
    habits = Habits(slips={"endgame": 3}, blunder_chance=0.005, even_opponents=True)
    games = own_games(habits, 100, 0)
    assert "in the endgame" in insights_of(games).topics["by_phase"].proved[0].sentence
    assert insights_of(replace(each, replies=each.moves) for each in games).topics["by_phase"].proved == []


def test_winning_positions_thrown_away():
    sentence = told(Habits(even_opponents=True, nerves=0.6), 150)["conversion"]
    # Those that are won without nerves, as the opponents' are, times the 40% that are not thrown away.
    assert size(sentence, "win only") == pytest.approx(0.4 * size(sentence, "opponents win"), abs=10)


def test_a_collection_of_wins_says_nothing_about_saving_games():
    wins = [each for each in own_games(Habits(even_opponents=True, blunder_chance=0.1), 150, 0) if each.score == 1]
    assert verdict_text(insights_of(wins).topics["conversion"]) == "Needs 1 more game with another result."


def test_at_most_five_sentences_with_what_can_be_changed_first():
    slips = {"recent": 3, "black": 2, "bullet": 2, ("French Defense", 6): 15, "Slav Defense": 3}
    insights = insights_of(own_games(Habits(("bullet", "rapid"), in_time_trouble=3, slips=slips), 300, 0))
    assert sum(len(topic.proved) for topic in insights.topics.values()) > 5 == len(insights.sentences)
    assert {topic.key for topic, _ in insights.leading[:4]} == {"by_clock", "by_move", "by_opening"}


def test_too_few_games_give_no_sentence_but_the_number_needed():
    insights = insights_of(games := own_games(Habits(in_time_trouble=20, slips={"black": 9}), 12, 0))
    whites = sum(each.side == chess.WHITE for each in games)
    assert insights.sentences == []
    assert verdict_text(insights.topics["drift"]) == "Needs 28 more games."
    colours = f"Needs 18 more games ({15 - whites} with White and {3 + whites} with Black)."
    assert verdict_text(insights.topics["by_colour"]) == colours


def test_a_hint_says_how_many_games_would_prove_it():
    # The 5% point is 1.645 and the 0.5% point 2.576, and certainty grows with the root of the games.
    assert chance.growth_needed(0.05, 0.005) == pytest.approx((2.576 / 1.645) ** 2, rel=0.001)
    topics = (insights_of(own_games(Habits(in_time_trouble=1.7), 50, seed)).topics["by_clock"] for seed in range(4))
    assert any(re.search(r"may be chance. If it holds, about \d+ more games", verdict_text(each)) for each in topics)


def studied(store, pgn, name="Madeup, Ann"):
    add(store, pgn)
    player = find_player(store, name)
    review_as_they_are(store, list(player.sides))
    return study(store, player)


def figures(found, topic, *keys):
    return [tuple(group.figures[key] for key in keys) for group in found.insights.topics[topic].groups]


def test_accuracy_is_the_reviews(store):
    accuracies = tuple(studied(store, FOOLS_MATE, name).insights.games[0].accuracy for name in ("Ann", "Bob"))
    assert accuracies == FOOLS_MATE_ACCURACIES


def test_time_left_is_that_before_the_move_and_time_spent_counts_the_increment(store):
    clocks = ["0:01:00", "0:01:00", "0:00:25", "0:00:59", "0:00:33.5", "0:00:58", "0:00:04", "0:00:57"]
    evaluations = [0.15, 0.15, -3, -3, -9, -9, -9, -9]  # White's second and third moves cost 26.5 and 21.4
    moves = zip(["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"], evaluations, clocks, strict=True)
    timed = " ".join(f"{san} {{ [%eval {value}] [%clk {clock}] }}" for san, value, clock in moves)
    online = {"TimeControl": "60+10", "Site": "https://lichess.org/abcdefgh"}
    found = studied(store, game(timed, "0-1", **online) + game("d4 { [%eval 0.2] }"))
    assert figures(found, "by_clock", "time_left", "moves", "blunders", "seconds_a_move") == [
        ("10 to 30 s", 1, 1, 1.5),
        ("30 to 60 s", 1, 0, 39.5),
        ("1 to 2 min", 2, 1, 45),
    ]
    assert found.insights.topics["by_clock"].left_out == {"clock times": 1}
    assert figures(found, "by_colour", "colour", "games") == [("white", 2)]
    assert figures(found, "conversion", "position", "games", "lost") == [("lost", 1, 1)]


def test_the_last_games_are_the_latest_played_whatever_the_files_order(store):
    dates = [f"2024.{1 + number // 20:02}.{1 + number % 20:02}" for number in range(40)]
    pgn = [game(f"e4 {{ [%eval {0.15 if date < '2024.02' else -2}] }}", Date=date) for date in reversed(dates)]
    found = studied(store, "".join(pgn) + game("d4 { [%eval -9] }"))
    # From 51.38 to 32.38 costs 19.0, which is an accuracy of 41.94.
    assert figures(found, "drift", "period", "accuracy") == [
        ("earlier", pytest.approx(100, abs=0.01)),
        ("recent", pytest.approx(41.94, abs=0.01)),
    ]


def test_a_set_up_endgame_with_black_to_move(store):
    tags = {"FEN": "8/5k2/8/8/8/8/R4K2/8 b - - 0 50", "Opening": "Made-up study"}
    found = studied(store, game("{ [%eval 9] } Ke6 { [%eval 9] } Ra5 { [%eval 0] }", "1/2-1/2", **tags))
    assert figures(found, "by_phase", "phase", "moves", "blunder_rate") == [("endgame", 1, 100)]
    assert figures(found, "conversion", "position", "drawn") == [("winning", 1)]
    assert found.insights.games[0].outline.opening.name == "Made-up study"


def test_a_game_with_a_gap_waits_and_a_forfeit_has_no_figure(store):
    found = studied(store, game("e4 { [%eval 0.2] } e5 Nf3 { [%eval 0.2] }") + game("") + game("d4 { [%eval 0.2] }"))
    assert (found.games, found.waiting, len(found.insights.games)) == (3, 1, 1)
    assert found.basis.startswith("The figures rest on 1 reviewed game, of 3.")
