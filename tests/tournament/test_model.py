"""What the model keeps apart, seen through standings, pairing and ratings, and through every store of it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tdtool.errors import BadInput
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.pairing.field import field_before
from tdtool.rating.systems import rate_section
from tdtool.standings.table import standings
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Bye
from tdtool.tournament.results import ByeKind
from tests.events import every_feature, new_event, with_round


def points(event, section):
    return {row.entry.id: row.points for row in standings(event, section, 1).rows}


def test_two_games_a_round_extra_games_and_penalties_in_the_standings():
    event = every_feature()
    # 1 and 2 won one game each; 3 has a bye and a penalty of ½; the extra game of 3 and 5 adds nothing.
    assert points(event, event.sections[0]) == {1: 1, 2: 1, 3: Fraction(1, 2)}
    assert points(event, event.sections[1]) == {4: 0, 5: 1, 6: 0}


def test_a_play_off_settles_a_tie():
    event = every_feature()
    assert [(row.rank, row.entry.id) for row in standings(event, event.sections[0]).rows] == [(1, 2), (2, 1), (3, 3)]


def test_a_temporary_result_counts_for_pairing_only():
    event = every_feature()
    scores = {each.entry: each.score for each in field_before(event, event.sections[1], 2).competitors}
    assert scores == {4: Fraction(1, 2), 5: 1, 6: Fraction(1, 2)}


def test_ratings_take_late_corrections_extra_games_and_their_own_inputs():
    event = every_feature()
    rated = {each.entry.id: each.rating for each in rate_section(event, event.sections[0], "elo").players}
    assert [rated[entry].score for entry in (1, 2, 3)] == [2, 0, 1]
    assert (rated[1].before, rated[3].games[0].opponent) == (1500, 5)
    assert rate_section(event, event.sections[0], "fide").players[0].rating.before == 2390


@pytest.mark.parametrize("extension", ["json", "xlsx"])
def test_the_whole_model_survives_a_file(extension):
    event = every_feature()
    assert read_file(export(event, event.sections[0], extension).data, "file").event == event


@pytest.mark.parametrize(
    ("games", "byes", "cause"),
    [
        ([(1, 1, "1-0")], [], "against themselves"),
        ([(1, 9, "1-0")], [], "not in the tournament"),
        ([(1, 2, "1-0")], [Bye(1, ByeKind.HALF)], "two games or one bye"),
        ([(1, 2, "1-0")] * 3, [], "two games or one bye"),
    ],
)
def test_what_cannot_be_true(games, byes, cause):
    with pytest.raises(BadInput, match=cause):
        check_event(with_round(new_event(2), *games, byes=byes))


def test_two_entries_cannot_share_a_number():
    event = new_event(2)
    section = event.sections[0]
    with pytest.raises(BadInput, match=r"more than one player with No\. 1"):
        check_event(event.with_section(section.with_entry(replace(section.entry(2), number=1))))
