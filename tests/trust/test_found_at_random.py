"""Faults that the random director found, and others of their kind, each in the fewest steps."""

import secrets
from dataclasses import replace

import pytest

from tdtool.actions import (
    attendance,
    changing_pairings,
    club_night,
    drafts,
    events,
    keeping_apart,
    moving,
    players,
    rank_decisions,
)
from tdtool.actions import results as result_actions
from tdtool.actions import rounds as round_actions
from tdtool.actions import sections as section_actions
from tdtool.errors import Conflict
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.pairing.changes import Move, Request
from tdtool.pairing.drafts import stale_reasons
from tdtool.store.events import FILE_NAME, EventStore, Ticket
from tdtool.tournament.model import Merge, PairingSystem, Penalty, players_in
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import ONE, ByeKind
from tdtool.tournament.roster import RowEdit
from tests.events import new_event, with_round
from tests.trust.director.at_the_desk import setup_of

WIN = parse_result("1-0")


class Desk:
    """Each of its changes gives its id in the history."""

    def __init__(self, store, event):
        self.store, self.id = store, store.create("create", "create", event, "Created").id

    @property
    def event(self):
        return self.store.load(self.id).event

    @property
    def section(self):
        return self.event.section(1)

    def do(self, action, *arguments, **options):
        action(
            self.store, Ticket(self.id, self.store.load(self.id).version, secrets.token_hex()), *arguments, **options
        )
        return self.store.load(self.id).version

    def undo(self, change):
        return self.do(EventStore.undo, change)

    def pair(self):
        return self.do(round_actions.pair_next, 1, self.section.next_round)

    def unpair(self):
        return self.do(round_actions.unpair, 1, len(self.section.rounds), 9)

    def add(self, name):
        return self.do(players.edit, 1, [RowEdit(None, {"name": name})])

    def win(self, game):
        return self.do(result_actions.enter_result, 1, game, WIN)

    def cannot_undo(self, change, reason):
        with pytest.raises(Conflict, match=reason):
            self.undo(change)


@pytest.fixture
def desk_of(tmp_path, monkeypatch):
    monkeypatch.setattr("tdtool.actions.pairing.SEARCHING", ())
    store = EventStore(tmp_path / FILE_NAME)
    store.file.skip_syncing()
    yield lambda players, **settings: Desk(store, new_event(players, **settings))
    store.close()


def test_undo_goes_on_past_a_round_that_was_unpaired_and_brought_back(desk_of):
    desk = desk_of(4)
    desk.pair()
    desk.win(1)
    second = desk.win(2)
    desk.undo(desk.unpair())
    desk.undo(second)
    assert [game.result for game in desk.section.round(1).games] == [WIN, None]


def test_undo_gives_no_game_to_a_newcomer_who_has_a_removed_players_id(desk_of):
    desk = desk_of(4)
    desk.pair()
    desk.win(2)
    unpaired = desk.unpair()
    desk.do(players.remove, 1, [4])
    desk.add("Newcomer")
    desk.cannot_undo(unpaired, "P4 has left Open")


def test_nor_does_redo_give_them_a_penalty(desk_of):
    desk = desk_of(4)
    taken_back = desk.undo(desk.do(rank_decisions.penalise, 1, Penalty(4, ONE, 1, "A phone rang")))
    desk.do(players.remove, 1, [4])
    desk.add("Newcomer")
    desk.cannot_undo(taken_back, "P4 has left Open")


def test_a_corrected_name_does_not_keep_a_round_from_coming_back(desk_of):
    desk = desk_of(4)
    desk.pair()
    unpaired = desk.unpair()
    desk.undo(desk.do(players.remove, 1, [4]))
    desk.do(players.edit, 1, [RowEdit(3, {"name": "Corrected"})])
    desk.undo(unpaired)
    assert players_in(desk.section.round(1).games) == {1, 2, 3, 4}


def test_a_round_does_not_come_back_with_a_player_who_has_changed_section(desk_of):
    desk = desk_of(4)
    desk.do(section_actions.add, 1, "Reserve")
    desk.pair()
    unpaired = desk.unpair()
    desk.do(moving.move, 1, 4, 2, {})
    desk.cannot_undo(unpaired, "P4 is in Reserve now")


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"rules": PairingRules(games=2)}, "games a round has changed"), ({"system": PairingSystem.KNOCKOUT}, "system")],
)
def test_a_round_does_not_come_back_under_other_rules(desk_of, change, reason):
    desk = desk_of(4)
    desk.pair()
    unpaired = desk.unpair()
    desk.do(events.change_setup, 1, replace(setup_of(desk.event, desk.section), **change))
    desk.cannot_undo(unpaired, reason)


def test_a_round_robins_round_does_not_come_back_into_a_larger_field(desk_of):
    desk = desk_of(4, system=PairingSystem.BERGER)
    desk.pair()
    unpaired = desk.unpair()
    desk.add("Newcomer")
    desk.cannot_undo(unpaired, "another field")


def test_a_published_round_does_not_come_back_over_a_request_for_a_bye(desk_of):
    desk = desk_of(4)
    desk.pair()
    desk.do(drafts.publish, 1, 1)
    unpaired = desk.unpair()
    desk.do(attendance.set_bye, 1, 1, 4, ByeKind.HALF)
    desk.cannot_undo(unpaired, "P4 could not have the bye asked for in round 1")


def test_undo_makes_no_draft_of_a_round_before_a_published_one(desk_of):
    desk = desk_of(4, system=PairingSystem.BERGER)
    desk.pair()
    desk.pair()
    published = desk.do(drafts.publish, 1, 1)
    desk.do(drafts.publish, 1, 2)
    desk.cannot_undo(published, "A draft would come before round 2")


def test_undo_gives_no_two_sections_one_name(desk_of):
    desk = desk_of(4)
    renamed = desk.do(section_actions.edit, 1, "Masters", None, "", None)
    desk.do(section_actions.add, 1, "Open")
    desk.cannot_undo(renamed, "two sections called Open")


def test_undo_leaves_no_schedule_without_its_section(desk_of):
    desk = desk_of(4)
    added = desk.do(section_actions.add, 1, "Three days")
    desk.do(section_actions.edit, 1, "Two days", None, "", Merge(2, 3))
    desk.cannot_undo(added, "Two days would have no section to merge into")


def test_undoing_a_players_entry_takes_them_out_of_the_evening(desk_of):
    desk = desk_of(2, system=PairingSystem.CLUB_NIGHT)
    added = desk.add("Mistake")
    desk.do(club_night.accept_challenge, 1, 3, 1)
    desk.undo(added)
    desk.add("Newcomer")
    assert (desk.section.evening.present, desk.section.evening.challenges) == ((1,), ())


def test_an_expelled_player_is_not_brought_back_by_being_given_a_game(desk_of):
    desk = desk_of(5)
    desk.do(rank_decisions.expel, 1, 5)
    desk.pair()
    with pytest.raises(Conflict, match="P5 is expelled"):
        desk.do(changing_pairings.change, 1, 1, Request(Move.SWAP, (4, 5)))


def test_a_player_expelled_during_a_draft_makes_it_stale_and_is_not_paired_again(desk_of):
    desk = desk_of(4)
    desk.pair()
    desk.do(rank_decisions.expel, 1, 4)
    assert stale_reasons(desk.event, desk.section) == ["P4 has withdrawn."]
    desk.unpair()
    desk.pair()
    assert (players_in(desk.section.round(1).games), desk.section.round(1).odd_player) == ({1, 2}, 3)


def test_a_csv_in_which_every_win_is_a_forfeit_gives_forfeits_back():
    results = ["+/-", "+/-", "-/+", "-/+", "-/-", "½-½"]
    event = with_round(new_event(12), *((2 * n + 1, 2 * n + 2, text) for n, text in enumerate(results)))
    reading = read_file(export(event, event.sections[0], "csv").data, "again.csv")
    assert [game.result for game in reading.event.sections[0].round(1).games] == list(map(parse_result, results))
    assert reading.warnings == []


def test_an_outdated_page_cannot_name_a_newcomer_in_place_of_a_removed_player(tmp_path):
    desk = Desk(EventStore(tmp_path / FILE_NAME), new_event(4))
    outdated = Ticket(desk.id, desk.store.load(desk.id).version, "outdated-key")
    desk.do(players.remove, 1, [4])
    desk.add("Newcomer")
    with pytest.raises(Conflict, match="out of date"):
        keeping_apart.keep_apart(desk.store, outdated, 1, (1, 4), None)
    desk.do(keeping_apart.keep_apart, 1, (1, 4), None)
