import json
import re

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from tdtool.cli.main import tdtool
from tests.libraries import game, with_results
from tests.made_up_players import NAME, Habits, pgn_of
from tests.reviewing import NO_ENGINE, SCHOLARS_MATE, real_stockfish
from tests.running import run_json


@pytest.fixture
def command(tmp_path):
    def run(name, pgn, *options, status=0, env=NO_ENGINE):
        (path := tmp_path / "games.pgn").write_text(pgn, encoding="utf-8")
        done = CliRunner().invoke(tdtool, [name, str(path), *map(str, options)], env=env, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if "--json" in options and not status else done.output

    return run


def test_openings_as_a_program_runs_it(tmp_path):
    (path := tmp_path / "games.pgn").write_text(with_results(30, 50, 20, "e4 e5 Nf3") + game("e4 e5", "*") + game("d4"))
    found = run_json("openings", path, "--moves", "1. e4 e5")
    keys = "games", "white_wins", "draws", "black_wins", "score", "reliability", "name", "eco"
    assert [found[key] for key in keys] == [100, 30, 50, 20, 55, "tentative", "King's Pawn Game", "C20"]
    assert [(each["san"], each["games"], each["score"]) for each in found["next"]] == [("Nf3", 100, 55)]
    assert found["left_out"]["unfinished"] == 1


def test_ten_thousand_games_are_reliable_from_either_side(command):
    found = command("openings", with_results(4200, 3800, 2000), "--colour", "black", "--json")
    assert (found["white_wins"], 100 - found["score"], found["reliability"]) == (4200, 61, "reliable")


def test_the_calculator():
    done = CliRunner().invoke(tdtool, ["openings", "--counts", "4200", "3800", "2000"])
    assert done.output.startswith("61.0% in 10,000 games (reliable;")


def test_a_file_counts_as_it_stands_but_a_second_file_adds_only_new_games(command, tmp_path):
    twice = game() * 2
    assert "repeats 1 game" in command("openings", twice)
    options = [], ["--unique"], [tmp_path / "games.pgn"]
    assert [command("openings", twice, *each, "--json")["games"] for each in options] == [2, 1, 2]


@pytest.mark.parametrize(("pgn", "options"), [("", []), (game("e4", "*"), []), (game(), ["--moves", "d4"])])
def test_no_games_is_not_zero_percent(command, pgn, options):
    found, text = command("openings", pgn, *options, "--json"), command("openings", pgn, *options)
    assert (found["games"], found["score"], found["reliability"], found["next"]) == (0, None, None, [])
    assert "no games" in text and "%" not in text


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("openings", ["--moves", "e5"], "Move 1. e5 is illegal"),
        ("openings", ["missing.pgn"], "missing.pgn: it cannot be read"),
        ("openings", ["--output", "scores.csv"], "must end in .xlsx"),
        ("openings", ["--player", "Madeup, Anne"], "The nearest names: Madeup, Ann"),
        ("insights", ["--player", "Madup"], "The nearest names: Madeup"),
    ],
)
def test_bad_input(command, name, options, cause):
    assert cause in command(name, game(), *options, status=2)


def test_insights_tell_a_planted_habit_and_export_it(command, tmp_path):
    pgn = pgn_of(Habits(in_time_trouble=5), 50) + game("e4", "*", White=NAME) + game("e4", Black="=M. Madeup")
    options = "--player", "mia madeup", "--player", "=M. Madeup", "--output", tmp_path / "mia.xlsx", "--json"
    found = command("insights", pgn, *options)
    (sentence,) = found["sentences"]
    low, high = (
        [band for band in found["by_clock"] if (band["from_seconds"] < 30) == under] for under in (True, False)
    )
    rates = [sum(band["blunders"] for band in bands) / sum(band["moves"] for band in bands) for bands in (low, high)]
    assert float(re.search(r"blunder ([\d.]+) times", sentence)[1]) == round(rates[0] / rates[1], 1)
    assert (found["games"], found["reviewed"], found["left_out"]["unfinished"]) == (51, 50, 1)
    assert [(each["speed"], each["games"]) for each in found["by_speed"]] == [("blitz", 50)]
    drift = found["drift"]
    assert drift["change"] == drift["recent"]["accuracy"] - drift["earlier"]["accuracy"]
    assert "Left out: 1 game without evaluations" in found["warnings"][-1]
    workbook = load_workbook(tmp_path / "mia.xlsx")
    assert (workbook["Insights"]["B5"].value, workbook["Clock"]["D5"].value) == (sentence, low[0]["blunders"])


def test_insights_review_the_latest_games_with_the_engine_as_the_review_does(command):
    engine = {"TDTOOL_STOCKFISH": str(real_stockfish())}
    dated = SCHOLARS_MATE.replace("[Result", '[Date "2024.02.02"]\n[Result')
    options = "--player", "dan", "--depth", 6, "--analyse", 1, "--json"
    found = command("insights", dated + game(Black="Dan", Date="2024.01.01"), *options, env=engine)
    review = command("review", dated, "--depth", 6, "--no-check", "--json", env=engine)["games"][0]
    assert [(each["games"], each["accuracy"]) for each in found["by_colour"]] == [(1, review["black"]["accuracy"])]
    assert (found["sentences"], found["drift"]["change"], found["needs"]["drift"]) == ([], None, 39)
