import datetime
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given

from tdtool.actions.files import load
from tdtool.errors import BadInput
from tdtool.formats.exports import export
from tdtool.standings.table import standings
from tdtool.standings.tiebreaks import parse_tiebreak
from tdtool.tournament.model import Decisions, PairingSystem
from tests.events import changed, new_event, random_event, seeds, table, with_round
from tests.peers import gacrux_standings

EVERY_CODE = ["BH/C1", "BH", "SB", "DE", "WIN", "WON", "BH/C2", "SB/C1", "SB/C2"]


def ours(event, codes):
    rows = standings(event, event.sections[0], tiebreaks=[parse_tiebreak(code) for code in codes]).rows
    return {row.entry.number: (row.rank, row.points, *(value.total for value in row.values)) for row in rows}


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime.date(2025, 9, 13), {2: ("13", "9.5"), 4: ("15", "9.75"), 11: ("13.5", "5.75")}),
        (datetime.date(2026, 3, 1), {2: ("13", "9.5"), 4: ("14", "9.25"), 11: ("12.5", "4.75")}),
    ],
)
def test_fides_exercise_under_each_edition(corpus, start, expected):
    found = ours(replace(load(corpus / "trf/sharly-chess-trf26.trf").event, start=start), ["BH", "SB"])
    assert {no: found[no][2:] for no in expected} == {no: tuple(map(Fraction, each)) for no, each in expected.items()}


@pytest.mark.parametrize(("codes", "step"), [(EVERY_CODE, 1), (["DE", "WIN", "DE"], 3)])
def test_the_generated_events_rank_as_in_gacrux(corpus, codes, step):
    paths = sorted(corpus.glob("dutch/*.trf"))
    assert len(paths) == 300
    for path in paths[::step]:
        assert ours(load(path).event, codes) == gacrux_standings(path.read_text(), codes), path.name


def test_a_real_open_ranks_as_in_gacrux(corpus):
    path = corpus / "trf/large-open-2005.trf"
    # gacrux cannot read a forfeit without colours. No tie-break here depends on them.
    text = re.sub(r"([1-9]\d*) - -", r"\1 b -", re.sub(r"([1-9]\d*) - \+", r"\1 w +", path.read_text()))
    assert ours(load(path).event, EVERY_CODE) == gacrux_standings(text, EVERY_CODE)


def test_a_round_robin_counts_a_forfeit_as_a_game(corpus):
    path, codes = corpus / "trf/round-robin-fide-exercise.trf", ["DE", "SB", "WIN", "SB/C1"]
    event = load(path).event
    assert event.sections[0].system is PairingSystem.BERGER
    assert ours(event, codes) == gacrux_standings(path.read_text(), codes, round_robin=True)


@given(seeds)
def test_withdrawals_and_all_kinds_of_bye_rank_as_in_gacrux(seed):
    event = random_event(seed, odd=False)
    text = export(event, event.sections[0], "trf").data.decode()
    assert ours(event, EVERY_CODE) == gacrux_standings(text, EVERY_CODE)


def test_a_withdrawn_opponents_missed_rounds_count_as_draws():
    event = table("""
        No,Name,R1,R2,R3
        1,A,4w1,2b1,3w1
        2,B,3w1,1w0,B
        3,C,2b0,B,1b0
        4,D,1b0,U,U
    """)
    # D has 0 and counts as 1; B has 2; C has 1.
    assert ours(event, ["BH", "BH/C1"])[1] == (1, 3, 4, 3)


def test_direct_encounter_places_only_who_cannot_be_caught():
    # 1, 2 and 3 have two points each. 1 beat both, who have not met.
    event = with_round(new_event(8), (1, 2, "1-0"), (3, 4, "1-0"))
    event = with_round(event, (1, 3, "1-0"), (2, 5, "1-0"))
    event = with_round(event, (6, 1, "1-0"), (2, 7, "1-0"), (3, 8, "1-0"))
    assert [ours(event, ["DE"])[no][0] for no in (1, 2, 3)] == [1, 2, 2]


def test_tied_players_share_a_place_until_lots_are_drawn():
    event = with_round(new_event(4), (1, 3, "1-0"), (4, 2, "0-1"))
    assert [row.place for row in standings(event, event.sections[0]).rows] == ["1–2", "1–2", "3–4", "3–4"]
    drawn = changed(event, decisions=Decisions(lots=((2, 1),)))
    assert [(row.entry.id, row.place) for row in standings(drawn, drawn.sections[0]).rows[:2]] == [(2, "1"), (1, "2")]


def test_byes_add_no_points_before_their_round_has_begun():
    event = table("No,Name,R1,R2,R3\n1,A,2w1,3b,H\n2,B,1b0,B,\n3,C,H,1w,")
    assert {no: found[1] for no, found in ours(event, []).items()} == {1: 1, 2: 0, 3: Fraction(1, 2)}


def test_codes_in_either_spelling_and_no_silent_zero_for_an_unknown_one():
    assert parse_tiebreak("bh-c1") == parse_tiebreak("BH/C1")
    with pytest.raises(BadInput, match="no tie-break “XYZ”"):
        parse_tiebreak("XYZ")
