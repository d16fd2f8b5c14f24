"""The tournament database, and the one door through which an event changes."""

import secrets
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from tdtool.errors import NotFound
from tdtool.store import journal, records, undo
from tdtool.store.backups import Backup, Backups
from tdtool.store.club import CLUB, ClubStore
from tdtool.store.database import DatabaseFile
from tdtool.store.journal import Change, Touch
from tdtool.store.journal import Ticket as Ticket
from tdtool.store.records import Difference, Key, Record
from tdtool.store.schema import MIGRATIONS
from tdtool.store.second_opinions import AnswerStore
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Event, Game

FILE_NAME = "tournaments.sqlite"
Edit = Callable[[Event], tuple[Event, str]]  # gives the changed event and a line for the history


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    version: int
    event: Event


class EventStore:
    def __init__(self, path: Path) -> None:
        self.backups = Backups(path.parent / "backups")
        self._file = DatabaseFile(path, MIGRATIONS, lambda old: self.backups.take(old, "migration"))
        self.club = ClubStore(self._file, self.backups)
        self.second_opinions = AnswerStore(self._file)
        self._latest: dict[str, Stored] = {}

    def close(self) -> None:
        self._file.close()

    def back_up(self) -> None:
        self.backups.take(self._file, "manual")

    def load(self, event_id: str) -> Stored:
        with self._file.reading() as db:
            return self._existing(db, event_id)

    def all(self) -> list[Stored]:
        """Every event, the last changed first."""
        with self._file.reading() as db:
            ids = [row[0] for row in db.execute("SELECT event FROM records WHERE kind = 'event'").fetchall()]
            return sorted((self._existing(db, each) for each in ids), key=lambda each: -each.version)

    def names(self) -> dict[str, str]:
        """The latest name of every event, deleted ones included."""
        with self._file.reading() as db:
            return journal.event_names(db)

    def changes_after_backups(self) -> dict[str, str]:
        """By a backup's name, the summary of the change that it was taken for."""
        with self._file.reading() as db:
            return journal.summaries_by_backup(db)

    def game_changed_by(self, change_id: int) -> Record[Game] | None:
        """The game, if a change was to one game alone."""
        with self._file.reading() as db:
            difference = journal.difference_of(db, change_id)
        changed = [after for key, (_, after) in difference.items() if key.kind == "game"]
        # A first result also publishes its round.
        return changed[0] if len(changed) == 1 and {key.kind for key in difference} <= {"game", "round"} else None

    def history(self, event_id: str, most: int | None = None) -> list[Change]:
        with self._file.reading() as db:
            return list(islice(journal.changes(db, event_id), most))

    def next_to_undo(self, event_id: str) -> Change | None:
        with self._file.reading() as db:
            return undo.next_to_undo(db, event_id)

    def taken_back_by_undoing(self, event_id: str, change_id: int) -> Change | None:
        with self._file.reading() as db:
            return undo.taken_back(db, event_id, change_id)

    def touches_since(self, stored: Stored, version: int) -> list[Touch]:
        """What lies between an earlier version and `stored`."""
        with self._file.reading() as db:
            return journal.touches_between(db, stored.id, version, stored.version)

    def versions_around(self, request_key: str) -> tuple[int, int] | None:
        """The event's version before and after the request with this key, if that changed anything."""
        with self._file.reading() as db:
            return journal.versions_around(db, request_key)

    def create(self, request_key: str, name: str, event: Event, summary: str, backup: str | None = None) -> Stored:
        with self._file.writing() as db:
            event_id = journal.event_changed_by(db, request_key)
            if event_id is None:
                event_id = secrets.token_hex(5)
                self._save(db, Ticket(event_id, 0, request_key), name, summary, None, event, backup=backup)
        return self.load(event_id)

    def change(
        self, ticket: Ticket, name: str, edit: Edit, *, whole: bool = False, backup: str | None = None
    ) -> Stored:
        """Apply `edit` in one transaction, once however often the ticket is sent.

        It is refused if a record that it touches has changed since the ticket's version; with `whole`, if any
        has. `backup` is the reason for taking a backup first.
        """
        with self._file.writing() as db:
            stored = self._existing(db, ticket.event)
            if journal.event_changed_by(db, ticket.key):
                return stored
            if whole:
                journal.refuse_if_changed(db, ticket, None)
            event, summary = edit(stored.event)
            version = self._save(db, ticket, name, summary, stored.event, event, backup=backup)
        # Remembered only now that it is committed.
        self._latest[ticket.event] = changed = Stored(ticket.event, version, event)
        return changed

    def undo(self, ticket: Ticket, change_id: int) -> None:
        with self._file.writing() as db:
            if not journal.event_changed_by(db, ticket.key):
                now = self._existing(db, ticket.event)
                earlier, summary = undo.undone(db, now.id, now.event, change_id)
                # The change is named by its id, and `undone` has compared its records with the present ones.
                current = Ticket(now.id, now.version, ticket.key, ticket.by)
                self._save(db, current, "undo", summary, now.event, earlier, undoes=change_id)

    def delete(self, ticket: Ticket) -> None:
        with self._file.writing() as db:
            if not journal.event_changed_by(db, ticket.key):
                event = self._existing(db, ticket.event).event
                self._save(db, ticket, "delete", f"Deleted {event.name}", event, None, backup="deletion")

    def restore(self, request_key: str, backup_name: str, event_id: str) -> Stored:
        """Put one event back as a backup has it. Other events stay as they are."""
        backup = self.backups.find(backup_name)
        with self.backups.scratch_copy(backup) as path, closing(EventStore(path)) as older:
            event = older.load(event_id).event
        with self._file.writing() as db:
            if not journal.event_changed_by(db, request_key):
                now = self._find(db, event_id)
                ticket = Ticket(event_id, journal.version(db, event_id), request_key)
                name, present = ("restore", now.event) if now else ("bring back", None)
                self._save(db, ticket, name, _restored(backup), present, event, backup="restore")
        return self.load(event_id)

    def restore_club(self, request_key: str, backup_name: str) -> None:
        backup = self.backups.find(backup_name)
        with self.backups.scratch_copy(backup) as path, closing(EventStore(path)) as older:
            club = older.club.load().club
        self.club.replace_with(request_key, club, _restored(backup))

    def _find(self, db: Database, event_id: str) -> Stored | None:
        version, known = journal.version(db, event_id), self._latest.get(event_id)
        if known and known.version == version:
            return known
        rows = db.execute("SELECT kind, key, body FROM records WHERE event = ?", [event_id]).fetchall()
        if not rows or event_id == CLUB:
            return None
        event = records.assemble({Key(kind, key): records.parse(kind, body) for kind, key, body in rows})
        self._latest[event_id] = stored = Stored(event_id, version, event)
        return stored

    def _existing(self, db: Database, event_id: str) -> Stored:
        if stored := self._find(db, event_id):
            return stored
        raise NotFound("There is no such tournament. If it was deleted, the Backups page can bring it back.")

    def _save(
        self,
        db: Database,
        ticket: Ticket,
        name: str,
        summary: str,
        before: Event | None,
        after: Event | None,
        *,
        backup: str | None = None,
        undoes: int | None = None,
    ) -> int:
        difference = records.difference(before, after)
        if not difference:
            return journal.version(db, ticket.event)
        journal.refuse_if_changed(db, ticket, difference)
        if after:
            check_event(after)
        if after and not undoes:
            summary = _with_section(summary, after, difference)
        backup_name = backup and self.backups.take(self._file, backup, ticket.event)
        return journal.write(db, ticket.event, ticket.key, name, summary, difference, undoes, backup_name, ticket.by)


def _restored(backup: Backup) -> str:
    return f"Restored the backup of {backup.taken:%d %b %Y, %H:%M:%S}"


def _with_section(summary: str, event: Event, difference: Difference) -> str:
    touched = {record.section for pair in difference.values() for record in pair if record} - {0}
    named = [section.name for section in event.sections if section.id in touched]
    return f"{named[0]}: {summary}" if len(named) == 1 < len(event.sections) else summary
