"""Real and generated events, through the commands."""

import os
import re

import pytest
from gacrux.rating import ComputeExpectedScore

from tests.peers import gacrux_pairs
from tests.running import run, run_json

OWN_STEP, GACRUX_STEP = (1, 1) if os.environ.get("TDTOOL_TEST_WHOLE_CORPUS") else (5, 100)


def player_lines(path):
    return {int(line[4:8]): line for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("001")}


def games_in(line):
    return [(cell.start(), cell[0]) for cell in re.finditer(r"\b[1-9]\d* [wb-] \S", line[89:])]


@pytest.mark.parametrize(("engine", "step"), [("own", OWN_STEP), ("gacrux", GACRUX_STEP)])
def test_check_accepts_the_generated_events(corpus, engine, step):
    paths = sorted(corpus.glob("dutch/*.trf"))[::step]
    files = run_json("check", *paths, "--engine", engine)["files"]
    assert len(files) == 300 // step
    for path, answer in zip(paths, files, strict=True):
        rounds = int(re.search(r"(\d+)r", path.name)[1])
        assert (answer["ok"], [each["ok"] for each in answer["rounds"]]) == (True, [True] * rounds)


@pytest.mark.parametrize(
    "cells",
    [
        {1: "  10 b 0", 10: "   1 w 1"},
        {1: "   8 w 0", 8: "   1 b 1", 2: "  10 b 0", 10: "   2 w 1"},
    ],
    ids=["colours swapped", "opponents swapped"],
)
def test_check_rejects_an_altered_last_round(corpus, tmp_path, cells):
    lines = player_lines(corpus / "dutch/001-14p-11r.trf")
    altered = tmp_path / "altered.trf"
    altered.write_text("\n".join(line[:-8] + cells.get(no, line[-8:]) for no, line in lines.items()))
    done = run("check", altered)
    assert done.returncode == 1
    assert re.findall(r"round (\d+): differs", done.stdout) == ["11"]


def test_a_difference_in_an_old_event_is_another_edition(corpus):
    done = run("check", corpus / "trf/javafo-sample-midevent.trf")
    assert (done.returncode, "round 2: other edition" in done.stdout) == (1, True)


@pytest.mark.parametrize("extension", ["trf", "xlsx", "json", "csv"])
def test_the_javafo_sample_is_continued_before_and_after_export(corpus, tmp_path, extension):
    source, copy = corpus / "trf/javafo-sample-midevent.trf", tmp_path / f"copy.{extension}"
    assert run("convert", source, copy).returncode == 0
    answer = run_json("pair", copy)
    pairs = {(each["white"], each["black"]) for each in answer["pairs"]} | {(answer["bye"], 0)}
    assert (answer["round"], pairs) == (5, gacrux_pairs(source.read_text() + "152 W\n", 5))
    assert {number for pair in pairs for number in pair} == set(range(53)) - {22, 28, 43}


def test_the_large_open_is_rated_and_exported(corpus, tmp_path):
    source, book, again = corpus / "trf/large-open-2005.trf", tmp_path / "open.xlsx", tmp_path / "open.trf"
    assert run("convert", source, book).returncode == run("convert", book, again).returncode == 0
    before, after = player_lines(source), player_lines(again)
    assert {no: line[80:84] for no, line in after.items()} == {no: line[80:84] for no, line in before.items()}
    assert {no: games_in(line) for no, line in after.items()} == {no: games_in(line) for no, line in before.items()}
    rated = run_json("rate", book, "--system", "fide")["players"]
    assert sum(each["change"] is not None for each in rated) == 146
    for player in (each for each in rated if each["before"]):
        own, games = player["before"], re.findall(r"(\d+) [wb] ([1=0])", before[player["no"]][89:])
        deltas = [
            {"1": 1, "=": 0.5, "0": 0}[result]
            - float(ComputeExpectedScore(own, min(max(int(text), own - 400), own + 400)))
            for opponent, result in games
            if (text := before[int(opponent)][48:52].strip())
        ]
        assert (player["games"], player["change"]) == (len(deltas), pytest.approx(player["k"] * sum(deltas)))
