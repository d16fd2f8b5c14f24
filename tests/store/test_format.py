"""Format versions: what was stored opens in every later release, and what a later release stored is left alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tdtool.actions.backups import restore
from tdtool.actions.files import load
from tdtool.actions.pairing import retraced
from tdtool.actions.second_opinions import SecondOpinions
from tdtool.errors import StorageTrouble
from tdtool.formats.event_json import VERSION, write_json
from tdtool.store import events, library_schema, matches, records, review_schema
from tdtool.store.events import EventStore, Ticket
from tdtool.store.hall import HallFile
from tdtool.store.histories import adopt, checked_history_of
from tdtool.store.schema import MIGRATIONS
from tdtool.store.soundness import has_sound_tournaments
from tests.events import every_feature

HERE = Path(__file__).parent


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def database(folder, number):
    path = folder / "tournaments.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((HERE / f"tournaments-format-{number}.sql").read_text(encoding="utf-8"))
    return path


@pytest.fixture
def format_1(tmp_path):
    """`every_feature()` as format 1 stored it, its last change being game 1's result."""
    return database(tmp_path, 1)


def holds(now, stored):
    """Whether every value that was stored is still there. Later formats may add keys."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def opened_whole(path):
    """The events by id, once every stored record has been found in them."""
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT event, kind, key, body FROM records").fetchall()
    opened = {each.id: each.event for each in EventStore(path).all()}
    for event_id, kind, key, body in rows:
        record = records.flatten(opened[event_id])[records.Key(kind, key)]
        assert holds(json.loads(records.dump(kind, record)), json.loads(body))
    return opened


def test_format_3_opens_whole_with_a_deputy_in_its_journal(tmp_path):
    """Fees, entry rules, prizes, wishes, a temporary result, a draft and the reports' details."""
    path = database(tmp_path, 3)
    ((event_id, event),) = opened_whole(path).items()
    assert event == load(HERE / "event-format-3.json").event
    store = EventStore(path)
    last = store.history(event_id)[0]
    assert last.by == "Dana"
    store.undo(Ticket(event_id, last.id, "undo-key"), last.id)
    assert store.load(event_id).event.sections[0].rounds[0].games[2].result is None


def test_format_4_opens_whole_with_what_files_brought(tmp_path):
    """Records kept by a section, by entries and by a team; a nickname; an unknown opponent and unknown rounds."""
    (event,) = opened_whole(database(tmp_path, 4)).values()
    assert event == load(HERE / "event-format-4.json").event
    swiss, listed, league = event.sections
    assert (swiss.rounds[0].byes[0].opponent_unknown, listed.rounds_known) == (True, False)
    assert (swiss.kept_records[-1].named, league.teams[0].kept_records[0].place) == ({2: 2}, (0, 0))


def test_format_5_opens_whole_and_its_round_still_finds_its_second_opinion(tmp_path):
    """A section set to gacrux, whose pairing was taken in place of a different one."""
    path = database(tmp_path, 5)
    ((event_id, event),) = opened_whole(path).items()
    assert event == load(HERE / "event-format-5.json").event
    section = event.sections[0]
    opinion = SecondOpinions(EventStore(path), asking=False).on(event_id, section, section.rounds[0])
    assert (section.rules.engine, opinion.verdict, opinion.answer.pairing.bye) == ("gacrux", "chosen", 6)


def test_the_halls_notes_of_format_1_open_whole(tmp_path):
    stored = shutil.copy(HERE / "hall-format-1.json", tmp_path / "hall.json")
    assert holds(HallFile(tmp_path).notes.model_dump(mode="json"), json.loads(stored.read_bytes()))


def test_format_2_opens_whole_and_its_rounds_can_be_explained(tmp_path):
    """Merged schedules with a re-entry, a team Swiss, a ladder and a knockout with a play-off."""
    opened = opened_whole(database(tmp_path, 2))
    assert {event.sections[0].system for event in opened.values()} == {
        "uschess",
        "team_swiss",
        "club_night",
        "knockout",
    }
    for event in opened.values():
        with retraced(event, event.sections[0], 1) as (paired, engine):
            assert engine.explain(paired.field, paired.pairing, paired.pairing.pairs[0][0])


@pytest.mark.parametrize("extension", ["json", "xlsx"])
@pytest.mark.parametrize("number", [2, 3, 4, 5])
def test_files_of_later_formats_open_whole(number, extension):
    stored = json.loads((HERE / f"event-format-{number}.json").read_text(encoding="utf-8"))["event"]
    reading = load(HERE / f"event-format-{number}.{extension}")
    assert (holds(json.loads(write_json(reading.event))["event"], stored), reading.warnings) == (True, [])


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
    assert restore(store, "restore-key", backup, stored.id).event == every_feature()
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
    with pytest.raises(StorageTrouble, match=r"tournaments\.sqlite is damaged"):
        EventStore(path)
    assert path.read_bytes() == b"not a database" * 100


def test_no_change_is_made_if_its_backup_cannot_be_written(format_1):
    store = EventStore(format_1)
    shutil.rmtree(format_1.parent / "backups")
    (format_1.parent / "backups").write_text("a file where the folder should be")
    (stored,) = store.all()
    with pytest.raises(StorageTrouble, match="backups"):
        store.delete(Ticket(stored.id, stored.version, "delete-key"))
    assert EventStore(format_1).all() == [stored]


@pytest.mark.parametrize(
    ("pattern", "latest"),
    [
        ("tournaments-format-*.sql", len(MIGRATIONS)),
        ("reviews-format-*.sql", len(review_schema.MIGRATIONS)),
        ("library-format-*.sql", len(library_schema.MIGRATIONS)),
        ("matches-format-*.sql", len(matches.MIGRATIONS)),
        ("event-format-*.json", VERSION),
        ("event-format-*.xlsx", VERSION),
    ],
)
def test_every_format_has_its_fixture(pattern, latest):
    assert {path.name for path in HERE.glob(pattern)} == {pattern.replace("*", str(n + 1)) for n in range(latest)}


@pytest.mark.parametrize(
    "name", sorted(path.name for path in HERE.glob("*.sql") if path.name.startswith(("tour", "club")))
)
def test_the_check_at_the_start_finds_no_damage_in_any_format(tmp_path, name):
    with closing(sqlite3.connect(path := tmp_path / "tournaments.sqlite")) as db:
        db.executescript((HERE / name).read_text(encoding="utf-8"))
    assert has_sound_tournaments(path)
    with closing(EventStore(path)) as store, closing(EventStore(tmp_path / "other" / path.name)) as other:
        for each in store.all():
            assert other.load(adopt(other, checked_history_of(store, each.id)).event).event == each.event
