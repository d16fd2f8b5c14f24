"""`tdtool match` and `tdtool chances`. All players are made up."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from tdtool.cli.main import tdtool
from tdtool.formats.endings_file import read_endings
from tdtool.formats.event_json import write_json
from tests.events import changed
from tests.matches import brute_force, game_pgn, match_pgn
from tests.prize_events import with_prizes
from tests.reviewing import NO_ENGINE, real_stockfish
from tests.running_events import running


def run(*words, env=None):
    return CliRunner().invoke(tdtool, list(map(str, words)), env=env)


def answer(*words, **more):
    done = run(*words, "--json", **more)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_the_match_chance_and_its_options():
    words = ("match", "chance", "--ratings", 2700, 2780, "--games", 6, "--results", "1 = 0")
    ahead, level, behind = brute_force(-80, 6, [1, 0.5, 0], k=0.9, edge=10, draw_rate=0.4)
    found = answer(*words, "--k", 0.9, "--edge", 10, "--draw-rate", 0.4)
    tiebreak = 1 / (1 + 10**0.2)
    expected = (ahead + level * tiebreak, behind + level * (1 - tiebreak), level)
    assert (found["first"], found["second"], found["tie"]) == pytest.approx(expected)
    assert (sum(each["chance"] for each in found["scores"]), found["curve"][3]) == pytest.approx((1, found["first"]))
    ahead, level, _ = brute_force(-80, 6, [1, 0.5, 0])
    assert answer(*words, "--champion", "first")["first"] == pytest.approx(ahead + level)
    assert f"First player (2700): {100 * ahead:.1f}%" in run(*words, "--champion", "second").stdout
    assert answer("match", "chance", "--ratings", 2000, 2000, "--wins", 6, "--edge", 0)["first"] == pytest.approx(0.5)


def test_a_rating_of_nothing_is_a_rating_on_the_command_line():
    assert answer("match", "chance", "--ratings", 100, 0, "--games", 1, "--results", "=")["first"] == pytest.approx(
        0.64, abs=1e-3
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--games", 2, "--results", "1 = 0"], "3 results, but the match has 2 games"),
        (["--games", 2, "--draw-rate", 1.5], "draw rate must be from 0 to 1"),
        (["--games", 2, "--results", "x"], "not a result"),
        ([], "needs a number of games"),
    ],
)
def test_bad_input_exits_with_2(options, message):
    done = run("match", "chance", "--ratings", 2800, 2700, *options, "--json")
    assert (done.exit_code, done.stdout, message in done.stderr) == (2, "", True)


@pytest.fixture
def club(tmp_path):
    for gap, results in {40: "1==0=1=1=0", -90: "=0=1=0==0=", 150: "1=1=0=1==1"}.items():
        (tmp_path / f"{gap}.pgn").write_text(match_pgn(results, f"A{gap}", f"B{gap}", (2000 + gap, 2000), Event=gap))
    return tmp_path


def test_fit_backtest_and_archive_read_a_folder(club):
    fit = answer("match", "fit", club, club / "40.pgn")
    assert (fit["games"], fit["draws"], fit["draw_rate"]) == (30, 16, pytest.approx(16 / 30, abs=0.02))
    assert answer("match", "backtest", club, "--plot", club / "plot.svg")["games"]["count"] == 30
    assert ElementTree.parse(club / "plot.svg").findall("{*}circle")
    assert sorted(each["score"] for each in answer("match", "archive", club)["matches"]) == [
        [4, 6],
        [5.5, 4.5],
        [6.5, 3.5],
    ]
    assert "A coin" in run("match", "backtest", club).stdout


def test_too_few_games_and_files_that_are_none(club):
    (club / "note.txt").write_text("Nothing here")
    for name, message in {
        "40.pgn": "too few games to fit: 10",
        "note.txt": "note.txt: it holds no game",
        "gone.pgn": "cannot be read",
    }.items():
        done = run("match", "fit", club / name)
        assert (done.exit_code, message in done.stderr) == (2, True), done.stderr


def test_the_fit_on_the_25_files_as_they_are_tagged(corpus):
    files = [each for each in (corpus / "title-matches").glob("*.pgn") if each.stem.partition("Champ")[2] >= "1972"]
    others = ("1998", "1999", "FideChamp200", "2007")
    fit = answer("match", "fit", *(each for each in files if not any(word in each.stem for word in others)))
    assert [fit[key] for key in ("games", "white_wins", "draws", "black_wins")] == [448, 99, 304, 45]
    assert (fit["left_out"]["forfeits"], fit["left_out"]["tiebreaks"]) == (2, 15)
    done = run("match", "archive", corpus / "title-matches/WorldChamp1981.pgn")
    assert (done.exit_code, "Game 7 is tagged 1–0" in done.stdout) == (1, True)


def test_the_table_is_built_from_evaluations_or_the_engine(tmp_path):
    # White stands at 51.4, 75.1 and 24.9, and wins.
    evaluated = game_pgn("A", "B", "1-0", "1. e4 {[%eval 3.0]} e5 {[%eval -3.0]}") * 20
    (games := tmp_path / "games.pgn").write_text(evaluated)
    words = ("match", "table", games, "--output", output := tmp_path / "endings.json", "--depth", 3)
    assert answer(*words, env=NO_ENGINE)["games"] == 20
    counts = read_endings(output.read_bytes(), "").counts["opening"]
    assert (counts[1], counts[10], sum(map(sum, counts))) == ((20, 0, 0), (20, 0, 20), 60)
    games.write_text(evaluated + game_pgn("A", "B", "0-1", "1. f3 e5 2. g4 Qh4#"))
    assert (run(*words, env=NO_ENGINE).exit_code, read_endings(output.read_bytes(), "").games) == (2, 20)
    # Black has mate in one, and then mate.
    assert answer(*words, env={"TDTOOL_STOCKFISH": str(real_stockfish())})["counts"]["opening"][20] == [2, 0, 0]


def test_a_tournaments_chances(tmp_path):
    event = with_prizes(running(8, 2, 3), "100 50")
    (file := tmp_path / "open.json").write_bytes(write_json(changed(event, planned_rounds=None)))
    refused = run("chances", file)
    assert (refused.exit_code, "Give it with --rounds" in refused.stderr) == (2, True)
    found = answer("chances", file, "--rounds", 3, "--runs", 30, "--output", tmp_path / "out.xlsx")
    assert (found["runs"], len(found["players"]), bool(found["needs"])) == (30, 8, True)
    assert [sum(each[key] for each in found["players"]) for key in ("first", "mean_cash")] == pytest.approx([1, 150])
    assert load_workbook(tmp_path / "out.xlsx").sheetnames == ["Chances", "Prizes", "Last round"]
