"""The door for changes: once only, never from a stale page, and undoable."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from tdtool.actions import attendance, players, rounds
from tdtool.actions.backups import restore
from tdtool.actions.results import enter_result
from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.store.events import EventStore, Ticket
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import RowEdit
from tests.events import RESULTS, every_feature, new_event, seeds, with_round

WIN, LOSS = parse_result("1-0"), parse_result("0-1")


class Director:
    def __init__(self, folder, event):
        self.path = folder / "tournaments.sqlite"
        self.store = EventStore(self.path)
        self.id = self.store.create(secrets.token_hex(), "create", event, "Created").id

    @property
    def event(self):
        return self.store.load(self.id).event

    def on_disk(self):
        return EventStore(self.path).load(self.id).event

    def ticket(self):
        return Ticket(self.id, self.store.load(self.id).version, secrets.token_hex())

    def result(self, game, result, ticket=None):
        return enter_result(self.store, ticket or self.ticket(), 1, game, result).version

    def pair(self, ticket=None):
        return rounds.pair_next(self.store, ticket or self.ticket(), 1, self.event.sections[0].next_round).version

    def undo(self, change=None):
        self.store.undo(self.ticket(), change or self.store.next_to_undo(self.id).id)

    def backups(self):
        return [each.reason for each in self.store.backups.all()]


@pytest.fixture
def director(tmp_path):
    return Director(tmp_path, with_round(new_event(4, system=PairingSystem.BERGER), (1, 4, ""), (2, 3, "")))


def results(event):
    return [game.result for game in event.sections[0].rounds[0].games]


def test_the_whole_model_is_stored(tmp_path):
    assert Director(tmp_path, every_feature()).on_disk() == every_feature()


def test_the_history_names_the_section_where_there_are_several(tmp_path):
    director = Director(tmp_path, every_feature())
    director.result(1, LOSS)
    assert director.store.history(director.id)[0].summary.startswith("Open: Round 1, table 7")


def test_a_request_sent_twice_is_done_once(director):
    ticket = director.ticket()
    director.result(1, WIN, ticket)
    director.result(1, LOSS)
    director.result(1, WIN, ticket)
    assert results(director.on_disk()) == [LOSS, None]


def test_a_double_click_pairs_one_round(tmp_path):
    director = Director(tmp_path, new_event(8))
    ticket = director.ticket()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: rounds.pair_next(director.store, ticket, 1, 1), range(3)))
    assert (len(director.on_disk().sections[0].rounds), director.backups()) == (1, ["pairing"])


def test_a_stale_tab_may_enter_another_board_but_not_overwrite_one(director):
    one, other = director.ticket(), director.ticket()
    director.result(1, WIN)
    director.result(2, WIN, one)
    with pytest.raises(Conflict, match=r"out of date.*table 1: P1 1–0 P4"):
        director.result(1, LOSS, other)
    assert results(director.on_disk()) == [WIN, WIN]


def test_a_stale_tab_cannot_put_a_result_on_a_round_that_was_paired_again(director):
    stale = director.ticket()
    rounds.unpair(director.store, director.ticket(), 1, 1)
    director.pair()
    with pytest.raises(Conflict, match="Paired round 1"):
        director.result(1, WIN, stale)


def test_a_stale_tab_cannot_pair(director):
    stale = director.ticket()
    players.withdraw(director.store, director.ticket(), 1, 4)
    with pytest.raises(Conflict, match="Withdrew P4"):
        director.pair(stale)


def test_one_bad_row_saves_none_of_a_paste(director):
    before = director.event
    with pytest.raises(BadInput):
        players.edit(director.store, director.ticket(), 1, [RowEdit(1, {"club": "A"}), RowEdit(2, {"rating": "x"})])
    assert (director.on_disk(), director.event, director.backups()) == (before, before, [])


def test_undo_goes_back_step_by_step_and_can_be_redone(director):
    director.result(1, WIN)
    director.result(1, LOSS)
    director.undo()
    assert results(director.event) == [WIN, None]
    director.undo()
    assert (results(director.event), director.store.next_to_undo(director.id)) == ([None, None], None)
    director.undo(director.store.history(director.id)[0].id)
    assert results(director.on_disk()) == [WIN, None]


def test_an_older_change_can_be_undone_alone(director):
    first = director.result(1, WIN)
    director.result(2, LOSS)
    director.undo(first)
    assert results(director.event) == [None, LOSS]


def test_undo_is_refused_with_the_reason_when_something_later_depends_on_it(director):
    entered, overwritten = director.result(1, WIN), director.result(2, WIN)
    director.result(2, LOSS)
    paired = director.pair()
    director.result(3, WIN)
    cases = {entered: "round 2 was paired from it", overwritten: r"P2 0–1 P3.*came after it", paired: "table 1"}
    for change, reason in cases.items():
        with pytest.raises(Conflict, match=reason):
            director.undo(change)


def test_a_backup_restores_one_event_and_leaves_the_others(director, tmp_path):
    before = director.event
    director.pair()
    other = director.store.create("another-key", "import", new_event(2), "Imported", backup="import")
    stale = director.ticket()
    restore(director.store, "restore-key", director.store.backups.all()[1], director.id)
    assert (director.on_disk(), director.store.load(other.id)) == (before, other)
    assert director.backups() == ["restore", "import", "pairing"]
    with pytest.raises(NotFound):
        director.result(3, WIN, stale)
    director.undo()
    assert len(director.event.sections[0].rounds) == 2


def test_a_deleted_event_comes_back_from_its_backup(director):
    before = director.event
    director.store.delete(director.ticket())
    assert director.store.all() == []
    restore(director.store, "restore-key", director.store.backups.all()[0], director.id)
    assert director.on_disk() == before


@settings(max_examples=10)
@given(seed=seeds)
def test_undoing_everything_passes_through_every_earlier_state(tmp_path_factory, seed):
    rng, director = (
        random.Random(seed),
        Director(tmp_path_factory.mktemp("undo"), new_event(6, system=PairingSystem.BERGER)),
    )
    states = [director.event]
    for step in range(15):
        action, entry, games = rng.randrange(4), rng.randint(1, 6), director.event.next_game_id() - 1
        if action == 0 and games < 15:
            director.pair()
        elif action == 1 and games:
            director.result(rng.randint(1, games), rng.choice(RESULTS))
        elif action == 2:
            players.withdraw(director.store, director.ticket(), 1, entry)
        else:
            players.edit(director.store, director.ticket(), 1, [RowEdit(entry, {"rating": str(2300 + 7 * step)})])
        states += [director.event] if director.event != states[-1] else []
    assert director.on_disk() == states[-1]
    for state in reversed(states[:-1]):
        director.undo()
        assert director.event == state
    assert director.on_disk() == states[0]


def test_a_bye_given_after_the_pairing_is_stored(tmp_path):
    director = Director(tmp_path, with_round(new_event(3), (1, 2, "")))
    attendance.set_bye(director.store, director.ticket(), 1, 1, 3, ByeKind.HALF)
    assert [bye.kind for bye in director.on_disk().sections[0].rounds[0].byes] == [ByeKind.HALF]
