import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from tdtool.actions.backups import restore_club
from tdtool.errors import Conflict, NotFound
from tdtool.rating.club import postings, records
from tdtool.rating.club.edits import MemberEdit, edit_members
from tdtool.rating.club.model import Speed
from tdtool.store.events import FILE_NAME, EventStore, Ticket
from tdtool.store.journal import CLUB
from tdtool.tournament.notation import parse_result
from tests.clubs import TODAY, june, random_books

keys = (f"key-{number}" for number in count())


@pytest.fixture
def store(tmp_path):
    store = EventStore(tmp_path / FILE_NAME)
    type_in(store, *(MemberEdit(None, {"name": name, "standard_rating": "1500"}) for name in "AB"))
    return store


def ticket(store):
    return Ticket(CLUB, store.club.load().version, next(keys))


def type_in(store, *edits, given=None):
    store.club.change(given or ticket(store), "edit", lambda now: edit_members(now, edits, TODAY))


def win(store, given=None, **options):
    def game(now):
        return postings.post_game(now.club, june(1), Speed.STANDARD, 1, 2, parse_result("1-0"))

    store.club.change(given or ticket(store), "game", game, **options)


def ratings(store):
    return [each.rating for _, each in sorted(store.club.ledger()[1].books[Speed.STANDARD].standings.items())]


@pytest.mark.parametrize("seed", range(4))
def test_any_club_comes_back_from_disk_with_the_same_ratings(tmp_path, seed):
    *_, books = random_books(seed, 60)
    EventStore(tmp_path / FILE_NAME).club.replace_with("some-key", books.club, "Made up")
    assert EventStore(tmp_path / FILE_NAME).club.ledger()[1] == books.ledger


def test_a_game_sent_twice_counts_once(store):
    same = ticket(store)
    win(store, same)
    win(store, same)
    assert ratings(store) == [1510, 1490]


def test_a_previewed_change_is_refused_once_the_list_has_changed(store):
    seen = ticket(store)
    type_in(store, MemberEdit(2, {"standard_rating": "1700"}))
    with pytest.raises(Conflict, match="out of date"):
        win(store, seen, whole=True)
    with pytest.raises(Conflict, match="B: Rating 1700"):
        type_in(store, MemberEdit(2, {"standard_rating": "1600"}), given=seen)
    assert ratings(store) == [1500, 1700]


def test_undo_and_redo_but_not_of_players_whose_games_came_later(store):
    added = store.club.load().version
    win(store)
    with pytest.raises(Conflict, match="would have an entry for A"):
        store.club.undo(next(keys), added)
    store.club.undo(next(keys), store.club.next_to_undo().id)
    assert ratings(store) == [1500, 1500]
    store.club.undo(next(keys), store.club.load().version)
    assert ratings(store) == [1510, 1490]


def test_the_list_is_restored_from_a_backup_and_that_can_be_undone(store):
    store.club.change(ticket(store), "remove", lambda now: records.remove_members(now.club, [2]), backup="deletion")
    type_in(store, MemberEdit(1, {"standard_rating": "1700"}))
    restore_club(store, next(keys), store.backups.all()[0])
    assert ratings(store) == [1500, 1500]
    store.club.undo(next(keys), store.club.load().version)
    assert ratings(store) == [1700]


def test_the_list_is_no_tournament(store):
    assert (store.all(), store.names()) == ([], {})
    with pytest.raises(NotFound):
        store.load(CLUB)


def test_a_list_stored_in_format_1_opens_whole_with_its_journal(tmp_path):
    """A and B at 1500 with K 20; A won a game and a tournament's game on the rapid list, and B was given 25 points."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((Path(__file__).parent / "club-format-1.sql").read_text(encoding="utf-8"))
    store = EventStore(tmp_path / FILE_NAME)
    _, ledger = store.club.ledger()
    assert (ratings(store), ledger.standing(1, Speed.RAPID).rating) == ([1510, 1515], 1910)
    assert ledger.club.rated_sections["event", 1].source.members == {1: 1, 2: 2}
    store.club.undo(next(keys), store.club.next_to_undo().id)
    assert ratings(store) == [1510, 1490]
