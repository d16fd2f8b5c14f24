"""Format versions: what was stored opens in every later release, and what a later release stored is left alone."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tdtool.actions.files import load
from tdtool.errors import StorageTrouble
from tdtool.store import events
from tdtool.store.events import EventStore, Ticket
from tdtool.store.schema import MIGRATIONS
from tests.events import every_feature

HERE = Path(__file__).parent


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def format_1(tmp_path):
    """`every_feature()` as format 1 stored it, its last change being game 1's result."""
    path = tmp_path / "tournaments.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((HERE / "tournaments-format-1.sql").read_text(encoding="utf-8"))
    return path


def test_format_1_opens_whole_with_its_journal(format_1):
    store = EventStore(format_1)
    (stored,) = store.all()
    assert stored.event == every_feature()
    store.undo(Ticket(stored.id, stored.version, "undo-key"), stored.version)
    assert store.load(stored.id).event.sections[0].rounds[0].games[0].result is None


@pytest.mark.parametrize("name", ["event-format-1.json", "event-format-1.xlsx"])
def test_files_of_format_1_open_whole(name):
    assert load(HERE / name).event == every_feature()


def test_a_newer_format_is_refused_untouched(format_1):
    with closing(sqlite3.connect(format_1)) as db:
        db.execute(f"PRAGMA user_version={len(MIGRATIONS) + 1}")
    before = format_1.read_bytes()
    with pytest.raises(StorageTrouble, match="newer tdtool"):
        EventStore(format_1)
    assert (format_1.read_bytes(), list(format_1.parent.iterdir())) == (before, [format_1])


def test_a_migration_is_backed_up_first_and_the_old_backup_can_be_restored(format_1, monkeypatch):
    monkeypatch.setattr(events, "MIGRATIONS", [*MIGRATIONS, lambda db: db.table("later").create({"id": int})])
    store = EventStore(format_1)
    (backup,), (stored,) = store.backups.all(), store.all()
    assert (backup.reason, version(format_1)) == ("migration", len(MIGRATIONS) + 1)
    store.delete(Ticket(stored.id, stored.version, "delete-key"))
    assert store.restore("restore-key", backup.name, stored.id).event == every_feature()
    assert version(store.backups.folder / backup.name) == 1


def test_a_migration_that_fails_changes_nothing(format_1, monkeypatch):
    def broken(db):
        db.execute("DELETE FROM records")
        db.execute("SELECT nothing FROM nowhere")

    with monkeypatch.context() as patch:
        patch.setattr(events, "MIGRATIONS", [*MIGRATIONS, broken])
        with pytest.raises(StorageTrouble):
            EventStore(format_1)
    assert EventStore(format_1).all()[0].event == every_feature()


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "tournaments.sqlite"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageTrouble, match=r"tournaments\.sqlite cannot be used"):
        EventStore(path)
    assert path.read_bytes() == b"not a database" * 100


def test_no_change_is_made_if_its_backup_cannot_be_written(format_1):
    (format_1.parent / "backups").write_text("a file where the folder should be")
    store = EventStore(format_1)
    (stored,) = store.all()
    with pytest.raises(StorageTrouble, match="backups"):
        store.delete(Ticket(stored.id, stored.version, "delete-key"))
    assert EventStore(format_1).all() == [stored]
