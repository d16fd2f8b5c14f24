"""The tournament commands, as scripts see them."""

import os
import re
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tdtool.actions.pairing import ENGINES
from tdtool.cli.main import tdtool
from tdtool.formats.exports import export
from tdtool.tournament.pairing_rules import DutchEngine, PairingRules, PairingSystem
from tests.events import new_event, with_round
from tests.peers import gacrux_pairs
from tests.running import ROOT, SAMPLES, run, run_json
from tests.wrong_engines import Refusing

SAMPLE = SAMPLES / "spring-open.trf"


@pytest.fixture
def file(tmp_path):
    def write(text, name="event.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def as_set(answer):
    pairs = {(each["white"], each["black"]) for each in answer["pairs"]}
    return pairs | ({(answer["bye"], 0)} if answer["bye"] else set())


def test_players(file):
    answer = run_json("players", file("Name,Elo,Fed,Title,FIDE ID\nŁukasz,1500,POL,,\nAnn,2400,,IM,0123"))
    keys = ("name", "rating", "federation", "title", "fide_id", "uschess_id")
    assert [[each[key] for key in keys] for each in answer["players"]] == [
        ["Łukasz", 1500, "POL", None, None, None],
        ["Ann", 2400, None, "IM", "0123", None],
    ]
    assert answer["warnings"] == []


def test_pair_writes_the_engines_pairing_file(file, tmp_path):
    answer = run_json("pair", file("Name\nA\nB\nC\nD\nE"), "--output", tmp_path / "out.txt")
    boards = [{"board": 1, "white": 1, "black": 3}, {"board": 2, "white": 4, "black": 2}]
    assert answer == {"round": 1, "pairs": boards, "bye": 5}
    assert (tmp_path / "out.txt").read_text() == "3\n1 3\n4 2\n5 0\n"


def test_pair_by_the_berger_tables(file):
    answer = run_json("pair", file("Name\nA\nB\nC\nD\nE"), "--system", "berger")
    assert as_set(answer) == {(2, 5), (3, 4), (1, 0)}


def test_pair_an_earlier_round_again():
    assert as_set(run_json("pair", SAMPLE, "--round", 2)) == gacrux_pairs(SAMPLE.read_text(encoding="utf-8"), 2)


@pytest.mark.parametrize("command", ["pair", "check"])
@pytest.mark.parametrize(
    ("setting", "option", "by_gacrux"),
    [
        ("own", [], False),
        ("gacrux", [], True),
        ("own", ["--engine", "gacrux"], True),
        ("gacrux", ["--engine", "own"], False),
    ],
)
def test_the_engine_is_the_options_or_else_the_files(tmp_path, monkeypatch, command, setting, option, by_gacrux):
    event = new_event(4, planned_rounds=3, rules=PairingRules(engine=DutchEngine(setting)))
    event = with_round(event, (1, 3, "="), (4, 2, "="))
    (tmp_path / "event.trf").write_bytes(export(event, event.sections[0], "trf").data)
    monkeypatch.setitem(ENGINES, PairingSystem.DUTCH, Refusing)
    done = CliRunner().invoke(tdtool, [command, str(tmp_path / "event.trf"), *option])
    assert (done.exit_code, "has met everyone" in done.output) == ((0, False) if by_gacrux else (1, True))


def test_pair_by_our_own_engine_loads_nothing_for_gacrux_or_child_processes():
    done = run("pair", SAMPLE, env={"PYTHONVERBOSE": "1"})
    loaded = set(re.findall(r"^import '(.+?)'", done.stderr, re.MULTILINE))
    slow = {"tdtool.outside.gacrux", "tdtool.outside.apart", "importlib.metadata", "concurrent.futures"}
    assert (done.returncode, "tdtool.pairing.dutch_engine" in loaded, loaded & slow) == (0, True, set())


def test_no_legal_pairing_is_a_no(file):
    done = run("pair", file("Name,R1\nA,2w1\nB,1b0"), "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no legal pairing" in done.stderr


def test_rate_by_club_elo(file):
    answer = run_json("rate", file("No,Name,Rating,R1\n1,A,1200,2w1\n2,B,1600,1b0"), "--system", "elo", "--k", 20)
    winner = {
        "no": 1,
        "name": "A",
        "before": 1200,
        "after": 1218,
        "change": pytest.approx(200 / 11),
        "k": 20,
        "games": 1,
    }
    assert {key: answer["players"][0][key] for key in winner} == winner


def test_rate_by_the_rules_of_a_date(file):
    path = file("No,Name,Rating,R1\n1,A,2700,2w1\n2,B,2200,1b0")
    answers = [run_json("rate", path, "--system", "fide", "--date", day) for day in ("2025-09-30", "2025-10-01")]
    assert [each["players"][0]["change"] for each in answers] == [0.8, 0.4]


def test_standings(file):
    path = file("No,Name,Rating,R1,R2\n1,A,1500,3w1,2b½\n2,B,,4b1,1w½\n3,C,,1b0,4w1\n4,D,,2w0,3b0")
    first = run_json("standings", path, "--tiebreaks", "BH/C1,BH,SB")["standings"][0]
    tiebreaks = {"BH/C1": 1.5, "BH": 2.5, "SB": 1.75}
    assert first == {"rank": 1, "no": 1, "name": "A", "rating": 1500, "points": 1.5, "tiebreaks": tiebreaks}


def test_a_file_with_sections_asks_which(file):
    path = file("Name,Section\nA,Open\nB,Open\nC,U1600\nD,U1600")
    done = run("standings", path)
    assert (done.returncode, "1 Open; 2 U1600" in done.stderr) == (2, True)
    for wanted in ("u1600", "2"):
        assert [each["name"] for each in run_json("standings", path, "--section", wanted)["standings"]] == ["C", "D"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["players", "missing.csv"], "missing.csv: it cannot be read"),
        (["standings", SAMPLE, "--tiebreaks", "BH,XYZ"], "no tie-break “XYZ”"),
        (["pair", SAMPLE, "--round", 5], "before round 4"),
        (["check", SAMPLES / "roster.csv"], "no rounds to check"),
        (["convert", SAMPLE, SAMPLE], "the file being read"),
        (["convert", SAMPLE, "out.docx"], "cannot write “.docx”"),
        (["convert", SAMPLE, "no/such/folder/out.trf"], "cannot be written"),
    ],
)
def test_bad_input_is_one_message_and_status_2(arguments, cause):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_failed_conversion_leaves_the_old_file(file):
    target = file("precious", "out.trf")
    assert run("convert", file("Name,R1\nA,2w1\nB,1b1"), target).returncode == 2
    assert target.read_text() == "precious"


def test_pair_loads_neither_flask_nor_openpyxl():
    command = [sys.executable, "-X", "importtime", "-m", "tdtool", "pair", SAMPLE]
    imported = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True).stderr
    assert "tdtool.pairing.dutch" in imported
    assert not any(name in imported for name in ("flask", "openpyxl", "pydantic"))


def test_a_busy_port_is_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--data", tmp_path, "--port", taken.getsockname()[1], "--no-browser")
    assert (done.returncode, "is in use" in done.stderr) == (2, True)


@pytest.mark.skipif(
    sys.platform != "linux", reason="the data folder and the browser are chosen through XDG's variables"
)
def test_with_no_command_the_app_starts_in_the_users_folder_and_opens_the_browser(tmp_path):
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", 8642)) == 0:
            pytest.skip("something is listening on tdtool's usual port")
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "BROWSER": "echo opened %s"}
    with subprocess.Popen(
        [sys.executable, "-m", "tdtool"], stdout=subprocess.PIPE, text=True, cwd=ROOT, env=env
    ) as app:
        try:
            lines = [app.stdout.readline() for _ in range(3)]
        finally:
            app.kill()
    assert lines[2] == "opened http://127.0.0.1:8642\n"
    assert (tmp_path / "tdtool" / "tournaments.sqlite").exists()
