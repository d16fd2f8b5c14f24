import csv
import json
import math
import re
import sys

import pytest

from tdtool.outside.find_stockfish import VARIABLE
from tdtool.review.game import SIDES
from tdtool.store.settings import Settings, save_settings
from tests.reviewing import (
    FALSE_ALARM,
    FOOLS_MATE,
    FOOLS_MATE_ACCURACIES,
    NO_ENGINE,
    PARTLY_EVALUATED,
    SCHOLARS_MATE,
    ScriptedEngine,
    accuracies,
    real_stockfish,
)
from tests.running import SAMPLES, run, run_json


@pytest.fixture
def pgn(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "games.pgn").write_bytes(text.encode(encoding))
        return tmp_path / "games.pgn"

    return write


def test_the_table_shows_accuracy_and_costly_moves(pgn):
    lines = [line.split() for line in run("review", pgn(FOOLS_MATE), env=NO_ENGINE).stdout.splitlines()]
    assert ["White", "Ann", "69.4", "0", "1", "0"] in lines
    assert ["2.", "g4", "mistake", "17.6", "32.4"] in lines


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_json_from_files_as_windows_saves_them(pgn, encoding):
    path = pgn(FOOLS_MATE.replace("Ann", "Hübner").replace("\n", "\r\n"), encoding)
    (review,) = run_json("review", path, env=NO_ENGINE)["games"]
    assert (review["white"]["name"], review["formula"]) == ("Hübner", "mean")
    assert accuracies(review) == FOOLS_MATE_ACCURACIES


def test_the_sample_needs_no_engine_no_flask_and_no_data_folder(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    done = run("review", SAMPLES / "game.pgn", "--json", env=NO_ENGINE | home | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert None not in accuracies(json.loads(done.stdout)["games"][0])
    assert "flask" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_reanalyse_ignores_the_files_evaluations(pgn):
    real_stockfish()
    done = run("review", pgn(FOOLS_MATE), "--reanalyse", "--depth", 5, "--no-check", "--json")
    (review,) = json.loads(done.stdout)["games"]
    assert (review["depth"], review["moves"][2]["win_percent"], review["moves"][2]["judgement"]) == (5, 0, "blunder")
    assert "evaluating 4 positions" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is moved by a variable of Linux")
def test_the_engine_saved_in_the_app_is_used(pgn, tmp_path):
    save_settings(tmp_path / "tdtool", Settings(engine_path=str(ScriptedEngine(tmp_path).program)))
    printed = run_json("review", pgn(SCHOLARS_MATE), env={"XDG_DATA_HOME": str(tmp_path), VARIABLE: ""})
    assert printed["games"][0]["engine"] == "Scripted"


def test_games_that_cannot_be_reviewed_do_not_stop_the_rest(pgn):
    done = run("review", pgn(f"1. e4 e4 1-0\n{SCHOLARS_MATE}{PARTLY_EVALUATED}{FOOLS_MATE}"), "--json", env=NO_ENGINE)
    printed = json.loads(done.stdout)
    assert done.returncode == 0
    assert [(game["game"], game["code"]) for game in printed["skipped"]] == [(1, "illegal_move"), (2, "no_engine")]
    assert [accuracies(game) for game in printed["games"]] == [(None, None), FOOLS_MATE_ACCURACIES]
    assert "Game 1: Move 1... e4 is illegal" in done.stderr
    assert "Game 3 (Cleo – Dan): An evaluation is missing for 5 of 8 positions" in done.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SCHOLARS_MATE, [], "To install Stockfish"),
        (FOOLS_MATE, ["--reanalyse"], "To install Stockfish"),
        (FOOLS_MATE, ["--formula", "median"], "no formula “median”"),
        ("1. e4 e5 2. Ke3 1-0", [], "Move 2. Ke3 is illegal"),
        ("Name,Rating", [], "holds no game"),
        ("\x01\x02\x03" * 99, [], "not a text file"),
        (None, [], "cannot be read"),
    ],
    ids=["no engine", "reanalyse", "formula", "illegal", "not PGN", "binary", "no file"],
)
def test_bad_input_gets_one_message(pgn, tmp_path, text, options, message):
    done = run("review", pgn(text) if text else tmp_path / "gone.pgn", *options, "--json", env=NO_ENGINE)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert message in line


def test_lichess_gives_all_24_published_accuracies(corpus):
    with (corpus / "lichess/accuracy-expected.csv").open() as file:
        published = {row["game_id"]: row for row in csv.DictReader(file)}
    path = corpus / "lichess/accuracy-games.pgn"
    rows = [published[each] for each in re.findall(r'GameId "(\w+)"', path.read_text())]
    ours = [each for game in run_json("review", path, "--formula", "lichess")["games"] for each in accuracies(game)]
    assert len(ours) == 24
    assert [math.floor(each + 0.5) for each in ours] == [int(row[f"{side}_accuracy"]) for row in rows for side in SIDES]
    assert ours == pytest.approx([float(row[f"{side}_computed"]) for row in rows for side in SIDES], abs=6e-4)


def test_the_files_evaluations_are_checked_only_on_request(pgn, tmp_path):
    scripted, path = ScriptedEngine(tmp_path), pgn(FALSE_ALARM)
    assert run_json("review", path, env=scripted.env)["games"][0]["check"] == "unavailable"
    assert not scripted.started()
    lines = [line.split() for line in run("review", path, "--check", env=scripted.env).stdout.splitlines()]
    assert ["2.", "Nf3", "blunder", "36.3", "13.7", "withdrawn"] in lines


def test_the_annotated_file_reviews_alike_and_never_replaces_the_original(pgn, tmp_path):
    path, annotated = pgn(FOOLS_MATE * 2), tmp_path / "annotated.pgn"
    run("review", path, "--output", annotated, env=NO_ENGINE)
    games = run_json("review", annotated, env=NO_ENGINE)["games"]
    assert [accuracies(game) for game in games] == [FOOLS_MATE_ACCURACIES] * 2
    assert run("review", path, "--output", path, env=NO_ENGINE).returncode == 2
    assert path.read_text() == FOOLS_MATE * 2


def test_an_engine_that_keeps_dying_is_reported(pgn, tmp_path):
    done = run("review", pgn('[White "Cleo"] [Black "Dan"] 1. e4 1-0'), env=ScriptedEngine(tmp_path, "dies").env)
    assert done.returncode == 2
    assert done.stderr.endswith(
        "Error: Game 1 (Cleo – Dan): Scripted stopped unexpectedly at move 1. Try again; if it happens "
        "again, install Stockfish anew.\n"
    )
