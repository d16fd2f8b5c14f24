import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from tdtool.errors import BadInput, EngineTrouble, NoLegalPairing
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.outside.gacrux import Gacrux
from tdtool.pairing import dutch
from tdtool.pairing.acceleration import baku_group_size, baku_points
from tdtool.pairing.field import field_before, first_colour
from tdtool.pairing.rounds import check_rounds
from tdtool.tournament import play, roster
from tdtool.tournament.model import Bye, Decisions, ForbiddenPairs
from tdtool.tournament.results import HALF, ONE, REQUESTED_BYES, ByeKind, Colour
from tdtool.tournament.roster import RowEdit
from tests.events import RESULTS, changed, new_event, seeds, table, with_round
from tests.peers import gacrux_pairs
from tests.playing import boards, next_round


@pytest.mark.parametrize(
    ("colour", "expected"), [(Colour.WHITE, [(1, 4), (5, 2), (3, 6)]), (Colour.BLACK, [(4, 1), (2, 5), (6, 3)])]
)
def test_round_1_is_upper_half_against_lower_with_alternating_colours(engine, colour, expected):
    paired = next_round(new_event(7, decisions=Decisions(colour)), engine)
    assert (boards(paired), paired.byes) == (expected, (Bye(7, ByeKind.PAIRING),))


def test_requested_byes_and_withdrawals_stay_out(engine):
    event = roster.withdraw(play.set_bye(new_event(6), 1, 1, 1, ByeKind.HALF), 1, 6)
    paired = next_round(event, engine)
    assert (boards(paired), paired.byes) == ([(2, 4), (5, 3)], (Bye(1, ByeKind.HALF),))


def test_numbers_with_gaps_lose_nobody(engine):
    assert boards(next_round(table("No,Name\n2,A\n5,B\n9,C\n40,D"), engine)) == [(1, 3), (4, 2)]


def test_forbidden_pairs_and_acceleration_reach_the_engine(engine):
    assert boards(next_round(new_event(4, forbidden_pairs=(ForbiddenPairs((1, 3)),)), engine)) == [(1, 4), (3, 2)]
    event = new_event(8)
    entries = tuple(replace(each, virtual_points=(ONE,) * (each.id <= 4)) for each in event.sections[0].entries)
    assert boards(next_round(changed(event, entries=entries), engine)) == [(1, 3), (4, 2), (5, 7), (8, 6)]


def test_baku_as_in_the_handbooks_examples():
    assert (baku_group_size(161), baku_points(9, ONE)) == (82, (1, 1, 1, HALF, HALF))


def test_a_forfeited_pairing_is_no_game_so_the_two_may_meet(engine):
    assert len(next_round(with_round(new_event(2), (1, 2, "+/-")), engine).games) == 1


def test_no_legal_pairing_names_the_cause(engine):
    with pytest.raises(NoLegalPairing, match="Round 2 has no legal pairing: P1, P2 have already played everyone"):
        next_round(with_round(new_event(2), (1, 2, "1-0")), engine)


def test_a_missing_result_is_named(engine):
    with pytest.raises(BadInput, match=r"1 result missing: P2 against P4 \(round 1\)"):
        next_round(with_round(new_event(4), (1, 3, "1-0"), (4, 2, "")), engine)


def test_the_first_colour_is_read_from_round_1_skipping_who_was_not_there():
    event = with_round(new_event(5), (4, 2, "1-0"), (3, 5, "1-0"), byes=[Bye(1, ByeKind.HALF)])
    assert first_colour(event.sections[0]) is Colour.BLACK


def test_a_round_keeps_what_it_was_paired_from(engine):
    record = next_round(with_round(new_event(4), (1, 3, "1-0"), (4, 2, "=")), engine).record
    assert (record.engine, record.engine_version, record.first_colour) == (engine.name, engine.version, Colour.WHITE)
    assert [(each.score, each.history) for each in record.inputs] == [
        (1, "3w1"), (HALF, "4b½"), (0, "1b0"), (HALF, "2w½"),
    ]  # fmt: skip


@pytest.mark.parametrize("pairs", [[(1, 2)], [(1, 2), (1, 4)], [(3, 1), (2, 4)]])
def test_an_answer_that_drops_doubles_or_rematches_players_is_not_used(pairs):
    event = with_round(new_event(4), (1, 3, "1-0"), (4, 2, "="))
    with pytest.raises(EngineTrouble, match="was not used"):
        dutch.checked_pairing(field_before(event, event.sections[0], 2), pairs, [])


def test_our_own_round_checks_out_after_a_corrected_rating_moved_the_numbers(engine):
    event = new_event(8)
    event = roster.edit_roster(play.add_round(event, 1, next_round(event, engine)), 1, [RowEdit(8, {"rating": "2700"})])
    assert [each.difference for each in check_rounds(event, event.sections[0], engine)] == [None]


def test_gacrux_is_the_version_that_was_compared(gacrux):
    assert (gacrux.name, gacrux.version) == ("gacrux", "1.11.65")


def test_an_engine_past_its_time_limit_is_stopped():
    with Gacrux(time_limit=0) as hurried, pytest.raises(EngineTrouble, match="no answer"):
        next_round(new_event(200), hurried)


@settings(max_examples=12)
@given(seed=seeds)
def test_a_messy_event_pairs_as_gacrux_pairs_its_trf_and_as_we_pair_it_after_import(engine, seed):
    rng = random.Random(seed)
    event = new_event(rng.randint(16, 24), planned_rounds=5, decisions=Decisions(rng.choice(list(Colour))))
    for number in range(1, 6):
        one, other = rng.sample([each.id for each in event.sections[0].entries if not each.withdrawn_from], 2)
        event = play.set_bye(event, 1, number, one, rng.choice(REQUESTED_BYES))
        late = RowEdit(None, {"name": f"Late {number}", "rating": str(rng.randint(2100, 2400))})
        event = roster.withdraw(event, 1, other) if rng.random() < 0.5 else roster.edit_roster(event, 1, [late])
        paired, data = next_round(event, engine), export(event, event.sections[0], "trf").data
        numbers = {entry.id: entry.number for entry in event.sections[0].entries}
        ours = [(numbers[white], numbers[black]) for white, black in boards(paired)]
        bye = [(numbers[paired.odd_player], 0)] if paired.odd_player else []
        assert set(ours + bye) == gacrux_pairs(data.decode(), number)
        assert boards(next_round(read_file(data, "export.trf").event, engine)) == ours
        games = tuple(replace(game, result=rng.choice(RESULTS)) for game in paired.games)
        event = play.add_round(event, 1, replace(paired, games=games))
