"""Changing section, re-entries, house players and extra games."""

import io
from dataclasses import replace

import openpyxl
import pytest

from tdtool.actions.pairing import pair
from tdtool.errors import BadInput, Conflict
from tdtool.formats.exports import MEDIA_TYPES, export
from tdtool.formats.files import read_file
from tdtool.formats.reports import standings_report
from tdtool.formats.round_sheet import round_report
from tdtool.pairing.field import field_before, present_in
from tdtool.pairing.waiting import no_shows
from tdtool.rating.systems import rate_section
from tdtool.standings.table import standings
from tdtool.tournament import extra_games, house_players, moving, play, roster
from tdtool.tournament.entry_notes import entry_notes
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import HALF, ByeKind
from tdtool.tournament.tables import table_ranges, tables_of
from tests.events import with_inputs
from tests.halls import field, finished, names, paired, played, points, two_sections


def test_before_being_paired_the_entry_simply_moves():
    event = with_inputs(play.set_bye(two_sections(3, 2), 1, 2, 2, ByeKind.HALF), 2, "fide", k=40)
    moved = moving.move_player(event, 1, 2, 2)
    assert names(moved) == {"Open": "P1 P3", "U2370": "P2 P4 P5"}
    assert moved.section(2).entry(2) == replace(event.section(1).entry(2), number=1)


def test_a_requested_bye_goes_along_whichever_section_has_paired_its_round():
    event = play.set_bye(two_sections(3, 2), 1, 1, 2, ByeKind.HALF)
    assert points(moving.move_player(paired(event, 2), 1, 2, 2).section(2))[2] == HALF
    moved = moving.move_player(paired(event, 1), 1, 2, 2)
    assert (moved.section(1).round(1).byes, moved.section(2).by_number()[0].requested_byes) == ((), {1: ByeKind.HALF})


def test_after_a_game_the_old_entry_withdraws_and_a_new_one_has_the_points_given():
    event = played(played(two_sections(4, 4), 1), 2, (5, 7), (8, 6))
    moved = moving.move_player(event, 2, 5, 1)
    assert (moved.section(2).rounds, moved.entries()[5].withdrawn_from) == (event.section(2).rounds, 2)
    assert (moved.entries()[9].person, points(moved.section(1))[9]) == (5, 1)
    assert points(moving.move_player(event, 2, 5, 1, {1: ByeKind.HALF}).section(1))[9] == HALF
    assert entry_notes(moved) == {5: "moved to Open", 9: "from U2360"}
    with pytest.raises(Conflict, match="given up that entry"):
        moving.move_player(moved, 2, 5, 1)


def test_a_player_in_the_wrong_section_is_left_out_when_its_round_is_paired_again():
    event = play.unpair(moving.move_player(paired(two_sections(4, 4), 1), 1, 4, 2), 1, 1)
    assert present_in(event.section(1), 1) == {1, 2, 3}
    assert roster.remove_players(event, 1, [4]).entries()[9].replaces is None


def test_someone_who_moves_back_avoids_the_opponents_met_there():
    event = moving.move_player(played(two_sections(4, 4), 1, (1, 3), (2, 4)), 1, 4, 2)
    event = moving.move_player(played(event, 2), 2, 9, 1)
    assert field_before(event, event.section(1), 2).by_entry()[10].former_opponents == (2,)


def test_a_round_robin_that_has_begun_takes_nobody_in():
    event = paired(two_sections(4, 4, system=PairingSystem.BERGER, planned_rounds=None), 2)
    with pytest.raises(Conflict, match="cannot take more players"):
        moving.move_player(event, 1, 1, 2)


def after_round_one():
    return played(field(4), 1, (1, 3), (4, 2))


def test_a_re_entry_has_no_colours_and_does_not_meet_its_first_opponent():
    event = moving.re_enter(after_round_one(), 1, 3, 1, {1: ByeKind.FULL})
    section = event.section(1)
    assert field_before(event, section, 2).by_entry()[5].colours == []
    assert {1, 5} not in [{game.white, game.black} for game in pair(event, section, 2).games]
    assert points(section) == {1: 1, 2: 0, 3: 0, 4: 1, 5: 1}


@pytest.mark.parametrize(("entry", "better", "expected"), [(1, True, 1), (1, False, HALF), (3, True, HALF)])
def test_a_re_entry_may_carry_the_better_score(entry, better, expected):
    assert points(moving.re_enter(after_round_one(), 1, entry, 1, better=better).section(1))[5] == expected


def test_a_re_entry_is_told_apart_and_is_no_no_show():
    event = moving.re_enter(after_round_one(), 1, 3, 1, {1: ByeKind.ZERO})
    assert no_shows(event.section(1)) == set()
    event = paired(event, 1, (5, 4), (2, 1))
    section = event.section(1)
    notes = {row[1]: row[-1] for row in standings_report(standings(event, section)).rows}
    assert (notes[3], notes[4]) == ("first entry", "re-entry")
    assert [row[-1] for row in round_report(event, section, section.round(2)).rows] == ["No. 4: re-entry", None]


def test_one_person_is_never_paired_with_two_entries():
    event = roster.reinstate(moving.re_enter(after_round_one(), 1, 3, 1), 1, 3)
    with pytest.raises(BadInput, match="P3 has two entries for round 2"):
        paired(event, 1)


@pytest.mark.parametrize("system", ["fide", "uschess", "elo", "glicko2"])
def test_a_re_entry_is_rated_as_if_one_entry_had_played_all_its_games(system):
    plain = played(after_round_one(), 1, (3, 4), (2, 1))
    again = played(moving.re_enter(after_round_one(), 1, 3, 1), 1, (5, 4), (2, 1))
    expected, found = (
        {(each.person.id, each.rating.change) for each in rate_section(event, event.section(1), system).players}
        for event in (plain, again)
    )
    assert found == expected


def test_a_house_player_evens_the_field_is_no_no_show_and_comes_last():
    event = house_players.add_house_player(field(4), 1, "House", "2500")
    assert present_in(event.section(1), 1) == {1, 2, 3, 4}
    event = roster.withdraw(played(event, 1), 1, 4)
    assert (present_in(event.section(1), 2), no_shows(event.section(1))) == ({1, 2, 3, 5}, set())
    event = played(event, 1, (5, 3), (1, 2))
    last = standings(event, event.section(1)).rows[-1]
    assert (last.person.name, last.points, last.note) == ("House", 1, "house player")


def with_two_byes(**settings):
    return paired(paired(two_sections(3, 3, **settings), 1, (1, 2), bye=3), 2, (4, 5), bye=6)


def byes_playing(result=None):
    event = extra_games.add_extra_game(with_two_byes(), 1, 1, 3, 6)
    return play.set_result(event, 1, 3, parse_result(result or ""))


def test_the_byes_of_two_sections_are_proposed_until_they_play():
    for event, expected in ((with_two_byes(), [(6, 3)]), (byes_playing(), [])):
        assert extra_games.proposed_games(event, event.section(2), event.section(2).round(1)) == expected
    assert tables_of(byes_playing().section(1).round(1)) == [1, 3]


@pytest.mark.parametrize("result", [None, "0-1"])
def test_an_extra_game_touches_no_score_tie_break_or_pairing(result):
    for section_id in (1, 2):
        plain, extra = (finished(each, section_id) for each in (with_two_byes(), byes_playing(result)))
        assert standings(extra, extra.section(section_id)) == standings(plain, plain.section(section_id))
        assert field_before(extra, extra.section(section_id), 2) == field_before(plain, plain.section(section_id), 2)
    assert standings(byes_playing(result), byes_playing(result).section(1)).round == 0


@pytest.mark.parametrize("system", ["fide", "uschess", "elo"])
def test_an_extra_game_is_rated_for_both(system):
    event = byes_playing("0-1")
    white, black = (rate_section(event, event.section(own), system).players[-1].rating for own in (1, 2))
    assert (white.score, black.score, white.change < 0 < black.change) == (0, 1, True)
    if system == "fide":  # 30 points apart is 0.54 in table 8.1.2, and K is 20
        assert (float(white.change), float(black.change)) == (-10.8, 10.8)


def test_an_extra_game_goes_only_when_it_is_removed_and_has_no_result():
    assert extra_games.remove_extra_game(byes_playing(), 1, 3) == with_two_byes()
    with pytest.raises(Conflict, match="has a result"):
        extra_games.remove_extra_game(byes_playing("1-0"), 1, 3)
    with pytest.raises(Conflict, match="part of the pairing"):
        extra_games.remove_extra_game(byes_playing(), 1, 1)
    with pytest.raises(Conflict, match="has an extra game"):
        play.unpair(byes_playing(), 1, 1)


def test_nobody_plays_an_extra_game_against_their_own_other_entry():
    with pytest.raises(BadInput, match="two different players"):
        extra_games.add_extra_game(moving.re_enter(after_round_one(), 1, 3, 1), 1, 1, 3, 5)


def test_every_export_marks_an_extra_game_or_says_that_it_is_left_out():
    event = byes_playing("1-0")
    files = {each: export(event, event.section(1), each) for each in MEDIA_TYPES}
    assert b"extra game, with U2370" in files["html"].data
    assert b'[Stage "Extra game"]' in files["pgn"].data
    assert all("games for rating only" in files[each].warnings[0] for each in ("csv", "trf"))
    read = read_file(files["xlsx"].data, "event.xlsx")
    assert (read.event, read.warnings) == (event, [])


def test_a_result_typed_into_the_workbook_beside_an_extra_game_is_read():
    event = byes_playing()
    book = openpyxl.load_workbook(io.BytesIO(export(event, event.section(1), "xlsx").data))
    book["1 Open Round 1"]["F5"] = book["1 Open Round 1"]["F6"] = "1-0"
    book.save(edited := io.BytesIO())
    read = read_file(edited.getvalue(), "event.xlsx")
    assert read.event == finished(event, 1)
    assert any("extra game's result is not read" in each for each in read.warnings)


def test_a_name_corrected_in_the_workbook_on_one_entry_reaches_the_person():
    event = moving.re_enter(after_round_one(), 1, 3, 1)
    book = openpyxl.load_workbook(io.BytesIO(export(event, event.section(1), "xlsx").data))
    book["Crosstable"]["B7"] = "P Three"
    book.save(edited := io.BytesIO())
    assert names(read_file(edited.getvalue(), "event.xlsx").event) == {"Open": "P1 P2 P Three P Three P4"}


def test_re_entries_do_not_push_the_next_section_off_its_tables():
    event = played(two_sections(4, 4), 1)
    again = moving.re_enter(moving.re_enter(event, 1, 3, 1), 1, 4, 1)
    assert table_ranges(again) == {1: range(1, 3), 2: range(3, 5)}


def test_a_re_entry_comes_back_from_trf_as_the_same_person():
    event = played(moving.re_enter(played(field(6), 1), 1, 3, 1), 1)
    read = read_file(export(event, event.section(1), "trf").data, "event.trf").event
    assert (names(read), len(read.people)) == (names(event), 6)
    assert list(entry_notes(read).values()) == ["first entry", "re-entry"]


def test_the_pairings_do_not_call_a_re_entered_player_not_paired():
    event = paired(moving.re_enter(played(field(6), 1), 1, 3, 1), 1)
    report = round_report(event, event.section(1), event.section(1).round(2))
    assert [row[0] for row in report.rows] == [1, 2, 3]
