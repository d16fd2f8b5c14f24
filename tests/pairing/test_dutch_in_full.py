"""Baku, forbidden pairs, other scoring, late entries and re-entries, against gacrux reading our TRF by itself."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from tdtool.errors import BadInput
from tdtool.formats.exports import export
from tdtool.pairing.field import accelerated_in
from tdtool.pairing.rounds import check_rounds
from tdtool.pairing.waiting import no_shows
from tdtool.tournament import play, roster
from tdtool.tournament.keeping_apart import in_force, keep_apart, let_meet
from tdtool.tournament.model import Decisions
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import HALF, ONE, ZERO, ByeKind, Colour, Scoring
from tdtool.tournament.roster import RowEdit
from tests.events import changed, new_event, seeds, with_round
from tests.peers import gacrux_pairs
from tests.playing import always, boards, by_chance, next_round, reimported, with_results

BAKU = PairingRules(acceleration=Acceleration.BAKU)
FOOTBALL = Scoring(3 * ONE, ONE, ZERO, 3 * ONE)


def late(event, rating):
    return roster.edit_roster(event, 1, [RowEdit(None, {"name": f"Late {rating}", "rating": str(rating)})])


def test_baku_takes_the_upper_half_of_those_who_start(engine):
    event = play.set_bye(new_event(11, rules=BAKU, planned_rounds=9), 1, 1, 2, ByeKind.HALF)
    # Ten start, so group A has 2 × ⌈10/4⌉ = 6 of them, down to No. 7.
    assert accelerated_in(event.sections[0]) == dict.fromkeys(range(1, 8), (1, 1, 1, HALF, HALF))
    assert [set(pair) for pair in boards(next_round(event, engine))] == [{1, 5}, {3, 6}, {4, 7}, {8, 10}, {9, 11}]


def test_after_late_entries_the_last_of_group_a_is_the_same_player(engine):
    event = new_event(8, rules=BAKU, planned_rounds=5)
    event = late(late(with_results(event, next_round(event, engine), always("=")), 2385), 2355)
    assert accelerated_in(event.sections[0]).keys() == {1, 2, 3, 4, 9}


def test_the_virtual_points_stay_when_the_number_of_rounds_changes(engine):
    event = new_event(8, rules=BAKU, planned_rounds=5)
    event = changed(with_results(event, next_round(event, engine), always("=")), planned_rounds=7)
    assert accelerated_in(event.sections[0])[1] == (1, 1, HALF)


def test_three_points_for_a_win_put_a_win_and_a_loss_above_two_draws(engine):
    event = with_round(new_event(8, scoring=FOOTBALL), (1, 5, "1-0"), (6, 2, "="), (3, 7, "1-0"), (8, 4, "="))
    event = with_round(event, (7, 1, "1-0"), (2, 8, "="), (5, 3, "1-0"), (4, 6, "="))
    assert [{side % 2 for side in pair} for pair in boards(next_round(event, engine))] == [{1}, {1}, {0}, {0}]


def test_a_ban_holds_from_the_next_round_and_stays_on_record_when_lifted(engine):
    event = keep_apart(new_event(6), 1, (1, 4), None)
    paired = next_round(event, engine)
    assert {1, 4} not in map(set, boards(paired))
    section = let_meet(event := with_results(event, paired, always("=")), 1, 0).sections[0]
    assert (in_force(section), check_rounds(event, section, engine)[0].difference) == ([], None)
    assert let_meet(keep_apart(new_event(6), 1, (1, 4), None), 1, 0) == new_event(6)
    with pytest.raises(BadInput, match="two different players"):
        keep_apart(event, 1, (1, 1), None)


def test_a_re_entry_avoids_the_opponents_of_the_old_entry(engine):
    event = roster.withdraw(late(with_round(new_event(4), (1, 3, "1-0"), (4, 2, "1-0")), 2380), 1, 2)
    event = play.set_bye(event, 1, 1, 5, ByeKind.FULL)
    event = roster.withdraw(event, 1, 1)
    event = late(event, 2000)
    assert {4, 5} in map(set, boards(next_round(event, engine)))
    section = event.sections[0]
    event = event.with_section(section.with_entry(replace(section.entry(5), replaces=2)))
    for same in (event, reimported(event, "trf")):
        names = [{same.people_by_entry()[side].name for side in pair} for pair in boards(next_round(same, engine))]
        assert {"P4", "Late 2380"} not in names


@settings(max_examples=6)
@given(seed=seeds)
def test_the_settings_reach_another_reader_of_our_trf(engine, seed):
    rng = random.Random(seed)
    chosen = rng.choice(
        [{"rules": BAKU}, {"rules": BAKU}, {"scoring": FOOTBALL}, {"scoring": Scoring(pairing_bye=HALF)}]
    )
    event = new_event(rng.randint(17, 23), planned_rounds=5, decisions=Decisions(Colour.BLACK), **chosen)
    for number in range(1, 5):
        event = keep_apart(late(event, rng.randint(2200, 2400)), 1, rng.sample(range(1, 17), 2), rng.choice([None, 4]))
        paired, numbers = next_round(event, engine), event.sections[0].numbers()
        ours = [(numbers[white], numbers[black]) for white, black in boards(paired)]
        bye = [(numbers[entry], 0) for entry in paired.left_over]
        assert set(ours + bye) == gacrux_pairs(export(event, event.sections[0], "trf").data.decode(), number)
        assert boards(next_round(reimported(event, "trf"), engine)) == ours
        event = with_results(event, paired, by_chance(seed + number))


def test_a_late_entry_has_not_missed_the_round_before_it(engine):
    event = play.set_bye(new_event(5), 1, 1, 5, ByeKind.ZERO)
    assert no_shows(late(with_results(event, next_round(event, engine), always("=")), 2000).sections[0]) == {5}
