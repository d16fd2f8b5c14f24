"""JSON, and the formats that are only written."""

import io
import json
from dataclasses import replace

import chess.pgn
import pytest

from tdtool.errors import BadInput
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.tournament import play
from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.model import Game, Round
from tdtool.tournament.notation import parse_result
from tests.events import table, with_entries, with_people
from tests.filings import day, with_game

EVENT = table("""
    Name,Rating,Club,R1
    <script>alert(1)</script>,2000,Rooks,2w=
    "Ed ""Rook"" Li",1900,,1b=
    Odd One,,,B
""")


def written(extension):
    return export(EVENT, EVENT.sections[0], extension)


def test_python_chess_reads_the_pgn():
    tags = chess.pgn.read_game(io.StringIO(written("pgn").data.decode())).headers
    assert (tags["Round"], tags["Result"], tags["WhiteElo"]) == ("1.1", "1/2-1/2", "2000")
    assert tags["Black"].replace("\\", "") == 'Ed "Rook" Li'


def test_names_stay_text_in_the_web_page():
    page = written("html").data.decode()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>" not in page


def test_a_warning_names_what_a_format_loses():
    assert "clubs" in written("trf").warnings[0]
    assert "byes" in written("pgn").warnings[0]
    assert written("json").warnings == written("xlsx").warnings == []


def test_what_is_published_has_no_draft_and_the_page_no_childs_surname():
    event = play.add_round(EVENT, 1, Round(2, (Game(9, 1, 3),), published=False))
    event = replace(with_people(event, [3], born="2020"), start=day(5, 1), short_names_under=12)
    files = {each: export(event, event.sections[0], each) for each in ("html", "pgn", "trf")}
    page = files["html"].data.decode()
    assert ("Round 2" in page, "Odd One" in page, "Odd O." in page) == (False, False, True)
    assert b'"2.1"' not in files["pgn"].data
    assert "which rounds are drafts" in files["trf"].warnings[0]


def test_the_page_rates_a_junior_as_one():
    event = with_people(with_game(replace(EVENT, start=day(5, 1)), 1, result=parse_result("0-1")), [2], born="2015")
    assert "+25.6" in export(event, event.sections[0], "html").data.decode()  # 40 × (1 − .36)


def test_fees_and_check_in_are_named_as_lost():
    event = with_entries(EVENT, [1], fee=Fee(paid=500), checked_in=True)
    assert "fees due and paid; who has checked in" in export(event, event.sections[0], "csv").warnings[0]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 99, "format version 99"),
        (["event", "people", 0, "born"], "soon", "Birth"),
        (["event", "people", 1, "id"], 1, "more than one person 1"),
        (["event", "sections", 0, "entries", 0, "rating"], "high", r"entries\.0\.rating"),
        (["event", "sections", 0, "entries", 0, "rating"], 99999, "not a rating"),
        (["event", "sections", 0, "scoring", "win"], "1/0", "win|score"),
        (["event", "sections", 0, "scoring", "win"], "1e999999999", "win"),
        (["event", "details", "zip_code"], "1", "ZIP"),
        (["event", "sections", 0, "tiebreaks"], ["XYZ"], "no tie-break"),
        (["event", "sections", 0, "rounds", 0, "games", 0, "result", "white"], "win", "more than one point"),
        (["event", "sections", 0, "rounds", 0, "games", 0, "black"], 77, "not in the tournament"),
    ],
)
def test_json_that_cannot_be_true_is_refused(path, value, message):
    document = part = json.loads(written("json").data)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    with pytest.raises(BadInput, match=f"^event.json: .*({message})"):
        read_file(json.dumps(document).encode(), "event.json")
