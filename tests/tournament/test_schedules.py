from dataclasses import replace

import pytest

from tdtool.actions.pairing import pair
from tdtool.errors import BadInput, Conflict
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.formats.reports import chart_cells
from tdtool.pairing.explanation import as_recorded
from tdtool.pairing.field import accelerated_in, field_before
from tdtool.tournament import moving, play, schedules, sections
from tdtool.tournament.cards import cards
from tdtool.tournament.copying import copy_of
from tdtool.tournament.keeping_apart import keep_apart
from tdtool.tournament.model import ClubRules, Decisions, Merge, Penalty
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import HALF, ONE, ByeKind, Scoring
from tdtool.tournament.setup import Setup, set_up
from tdtool.tournament.tables import tables_of
from tests.events import players_and_games
from tests.halls import names, paired, played, points, two_schedules


def due_to_merge():
    """Odd numbers in Open and even ones in 2-day; each schedule has had an odd player."""
    event = played(two_schedules(10, (2, 4, 6, 8, 10)), 1, (1, 5), (7, 3), bye=9)
    return played(event, 2, (2, 6), (8, 4), bye=10)


@pytest.mark.parametrize("section_id", [1, 2])
def test_at_the_stated_round_neither_schedule_is_paired_alone(section_id):
    with pytest.raises(BadInput, match="play together from round 2"):
        paired(due_to_merge(), section_id)


def test_a_schedule_that_is_behind_has_to_catch_up():
    with pytest.raises(Conflict, match="2-day has yet to pair round 1"):
        schedules.merge_schedule(played(two_schedules(4, (3, 4)), 1), 2)


def test_a_merge_keeps_cards_tables_requests_bans_and_decisions():
    event = keep_apart(play.set_bye(due_to_merge(), 2, 4, 6, ByeKind.HALF), 2, (2, 8), None)
    event = event.with_section(replace(event.section(2), decisions=Decisions(penalties=(Penalty(4, HALF),))))
    merged = schedules.merge_schedule(event, 2)
    (section,) = merged.sections
    assert names(merged) == {"Open": "P1 P2 P3 P4 P5 P6 P7 P8 P9 P10"}
    assert cards(section) == cards(event.section(1)) | cards(event.section(2))
    assert tables_of(section.round(1)) == [1, 2, 3, 4]
    assert section.entry(6).requested_byes == {4: ByeKind.HALF}
    assert (section.forbidden_pairs[0].entries, section.decisions.penalties) == ((2, 8), (Penalty(4, HALF),))


def test_each_schedules_record_still_answers_for_its_players():
    event = due_to_merge()
    merged = schedules.merge_schedule(event, 2)
    for section_id, entry in ((1, 9), (2, 10)):
        then = as_recorded(event, event.section(section_id), 1, entry)
        assert as_recorded(merged, merged.section(1), 1, entry) == then


def test_someone_who_sat_out_in_one_schedule_and_played_in_the_other_is_answered_by_the_other():
    event = played(play.set_bye(two_schedules(4, (4,)), 1, 1, 3, ByeKind.ZERO), 1)
    event = play.set_bye(moving.move_player(event, 1, 3, 2), 2, 1, 5, None)
    merged = schedules.merge_schedule(played(event, 2, (5, 4)), 2)
    assert as_recorded(merged, merged.section(1), 1, 5).pairing.pairs == ((5, 4),)


def test_the_dutch_system_pairs_on_from_two_byes_in_one_round():
    merged = schedules.merge_schedule(due_to_merge(), 2)
    games = pair(merged, merged.section(1), 2).games
    # Six have a point, four of them after White, and the two byes have no colour: 1, 2 and 7 are the upper half.
    assert {frozenset((game.white, game.black)) for game in games[:3]} == {
        frozenset(each) for each in ((1, 8), (2, 9), (7, 10))
    }


@pytest.mark.parametrize("extension", ["trf", "csv", "xlsx", "json"])
def test_a_merged_section_comes_back_from_its_files(extension):
    merged = schedules.merge_schedule(due_to_merge(), 2)
    read = read_file(export(merged, merged.section(1), extension).data, f"merged.{extension}")
    assert players_and_games(read.event) == players_and_games(merged)
    assert [chart_cells(read.event.sections[0])[1][entry][0] for entry in (9, 10)] == ["B", "B"]
    assert read.warnings == []
    assert read.event == merged or extension in ("trf", "csv")


def test_three_schedules_merge_in_turn_and_leave_a_note_of_their_time_controls():
    event = schedules.add_schedule(
        replace(two_schedules(12, (5, 6, 7, 8)), time_control="40/90"), 2, "1-day", 3, "G/30"
    )
    for entry in (9, 10, 11, 12):
        event = moving.move_player(event, 1, entry, 3)
    event = schedules.merge_schedule(played(played(played(event, 1), 2), 3), 2)
    event = played(event, 1)
    assert "Open and 1-day play together from round 3" in schedules.hold_up(event, event.section(1))
    (section,) = schedules.merge_schedule(played(event, 3), 3).sections
    assert [len(each.records) for each in section.rounds] == [3, 2]
    assert (sum(points(section).values()), section.time_control) == (12, "40/90; 1-day to round 2: G/30")


def test_a_schedule_of_one_player_merges_with_the_byes_asked_for():
    event = played(play.set_bye(two_schedules(3, (3,)), 2, 1, 3, ByeKind.HALF), 1, (1, 2))
    assert points(schedules.merge_schedule(event, 2).section(1)) == {1: 1, 2: 0, 3: HALF}


def test_schedules_that_score_differently_are_not_paired():
    event = two_schedules(4, (3, 4))
    with pytest.raises(BadInput, match="the same points for a result"):
        paired(event.with_section(replace(event.section(2), scoring=Scoring(win=3 * ONE))), 2)


@pytest.mark.parametrize(("number", "cause"), [(1, "round 2 at the earliest"), (6, "no round 6")])
def test_the_merge_is_for_a_round_that_is_to_come(number, cause):
    with pytest.raises(BadInput, match=cause):
        schedules.set_merge(two_schedules(4, (3, 4)), 2, Merge(1, number))


def test_a_section_is_not_deleted_from_under_its_schedule():
    with pytest.raises(Conflict, match="2-day is a schedule of Open"):
        sections.delete_section(two_schedules(4, (3, 4)), 1)


def re_entered_in_the_other_schedule(first_pair):
    """P1 is to be kept from P3, and plays again in 2-day as entry 8, losing to P5."""
    event = played(keep_apart(two_schedules(7, (5, 6, 7)), 1, (1, 3), None), 1, first_pair, (3, 4))
    return schedules.merge_schedule(played(moving.re_enter(event, 1, 1, 2), 2, (5, 8), (6, 7)), 2)


def test_after_the_merge_a_re_entry_avoids_its_first_opponent_and_keeps_its_bans():
    event = re_entered_in_the_other_schedule((2, 1))
    before = field_before(event, event.section(1), 2)
    assert (before.by_entry()[8].former_opponents, (8, 3) in before.kept_apart()) == ((2,), True)
    assert moving.better_scores(event.section(1)) == []


def test_the_better_score_carries_forward_with_its_colours():
    event = moving.carry_better_score(re_entered_in_the_other_schedule((1, 2)), 1, 8)
    players = field_before(event, event.section(1), 2).by_entry()
    assert (players[1].present, players[1].score, players[1].colours, players[8].present) == (True, 1, ["white"], False)
    assert (players[1].met, players[1].former_opponents) == ({2}, (5,))
    assert moving.better_scores(event.section(1)) == []


def with_rounds(event, section_id, rounds):
    system = event.section(section_id).system
    setup = Setup(event.name, "", "", None, None, "", "", system, rounds, None, None, (), ClubRules())
    return set_up(event, section_id, setup)


@pytest.mark.parametrize("section_id", [1, 2])
def test_the_number_of_rounds_set_in_one_schedule_holds_for_all_and_for_no_other_section(section_id):
    event = with_rounds(sections.add_section(two_schedules(4, (3, 4)), 1, "Reserve"), section_id, 7)
    assert [each.planned_rounds for each in event.sections] == [7, 7, 5]


def test_rounds_are_not_cut_short_of_the_merge_or_of_a_bye_asked_for_in_a_schedule():
    event = play.set_bye(two_schedules(4, (3, 4), merge_round=3), 2, 5, 4, ByeKind.HALF)
    with pytest.raises(Conflict, match="2-day merges for round 3"):
        with_rounds(two_schedules(4, (3, 4), merge_round=3), 1, 2)
    with pytest.raises(Conflict, match="P4 has asked for a bye in round 5"):
        with_rounds(event, 1, 4)


def test_a_section_that_becomes_a_schedule_takes_the_others_number_of_rounds():
    apart = schedules.set_merge(two_schedules(4, (3, 4)), 2, None)
    assert schedules.set_merge(with_rounds(apart, 1, 7), 2, Merge(1, 2)).section(2).planned_rounds == 7


@pytest.mark.parametrize("in_second", [(1, 2, 3, 4), (5, 6, 7, 8)])
def test_after_a_merge_bakus_group_a_is_the_upper_half_of_the_whole_field(in_second):
    event = two_schedules(8, in_second, rules=PairingRules(acceleration=Acceleration.BAKU))
    merged = schedules.merge_schedule(played(played(event, 1), 2), 2)
    assert set(accelerated_in(merged.section(1))) == {1, 2, 3, 4}


@pytest.mark.parametrize("own", ["", "40/90; SD/30"])
@pytest.mark.parametrize("merged", ["G/30;d5", "30/30; SD/15; d5"])
def test_next_times_copy_has_no_note_of_a_merged_schedules_time_control(own, merged):
    event = sections.edit_section(sections.edit_section(due_to_merge(), 2, "2-day", None, merged), 1, "Open", None, own)
    copy = copy_of(schedules.merge_schedule(event, 2), "Next", event.start, with_players=False)
    assert copy.section(1).time_control == own
