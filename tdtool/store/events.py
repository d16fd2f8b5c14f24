"""The tournament database, and the one door through which an event changes."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from tdtool.errors import BadInput, Damaged, NotFound
from tdtool.store import journal, records, undo
from tdtool.store.backups import FOLDER_NAME, MANUAL, UPGRADE, Backups
from tdtool.store.club import ClubStore
from tdtool.store.database import DatabaseFile
from tdtool.store.journal import CLUB, Change, LastChange, Line, Touch
from tdtool.store.journal import Ticket as Ticket
from tdtool.store.records import Difference, Key, Record
from tdtool.store.schema import MIGRATIONS
from tdtool.store.second_opinions import AnswerStore
from tdtool.store.trouble import TOURNAMENTS
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Event, Game

FILE_NAME = TOURNAMENTS
Edit = Callable[[Event], tuple[Event, str]]  # gives the changed event and a line for the history


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    version: int
    event: Event


class EventStore:
    def __init__(self, path: Path) -> None:
        self.backups = Backups(path.parent / FOLDER_NAME)
        self.file = DatabaseFile(path, MIGRATIONS, lambda old: self.backups.take(old, UPGRADE))
        self.club = ClubStore(self.file, self.backups)
        self.second_opinions = AnswerStore(self.file)
        self._latest: dict[str, Stored] = {}

    def close(self) -> None:
        self.file.close()

    def back_up(self, reason: str = MANUAL) -> str:
        """Returns the backup's name."""
        return self.backups.take(self.file, reason)

    def latest_change(self) -> int:
        with self.file.reading() as db:
            return journal.latest(db)

    def last_changes(self) -> list[LastChange]:
        with self.file.reading() as db:
            return journal.last_changes(db)

    def load(self, event_id: str) -> Stored:
        with self.file.reading() as db:
            return self._existing(db, event_id)

    def all(self) -> list[Stored]:
        """Every event, the last changed first."""
        with self.file.reading() as db:
            return [self._existing(db, each.event) for each in journal.last_changes(db) if not each.deleted]

    def names(self) -> dict[str, str]:
        """The latest name of every event, deleted ones included."""
        with self.file.reading() as db:
            return journal.event_names(db)

    def changes_after_backups(self) -> dict[str, str]:
        """By a backup's name, the summary of the change that it was taken for."""
        with self.file.reading() as db:
            return journal.summaries_by_backup(db)

    def game_changed_by(self, change_id: int) -> Record[Game] | None:
        """The game, if a change was to one game alone."""
        with self.file.reading() as db:
            difference = journal.difference_of(db, change_id)
        changed = [after for key, (_, after) in difference.items() if key.kind == "game"]
        # A first result also publishes its round.
        return changed[0] if len(changed) == 1 and {key.kind for key in difference} <= {"game", "round"} else None

    def history(self, event_id: str, most: int | None = None) -> list[Change]:
        with self.file.reading() as db:
            return list(islice(journal.changes(db, event_id), most))

    def next_to_undo(self, event_id: str) -> Change | None:
        with self.file.reading() as db:
            return undo.next_to_undo(db, event_id)

    def taken_back_by_undoing(self, event_id: str, change_id: int) -> Change | None:
        with self.file.reading() as db:
            return undo.taken_back(db, event_id, change_id)

    def touches_since(self, stored: Stored, version: int) -> list[Touch]:
        """What lies between an earlier version and `stored`."""
        with self.file.reading() as db:
            return journal.touches_between(db, stored.id, version, stored.version)

    def versions_around(self, request_key: str) -> tuple[int, int] | None:
        """The event's version before and after the request with this key, if that changed anything."""
        with self.file.reading() as db:
            return journal.versions_around(db, request_key)

    def create(self, request_key: str, name: str, event: Event, summary: str, backup: str | None = None) -> Stored:
        with self.file.writing() as db:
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
        with self.file.writing() as db:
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
        with self.file.writing() as db:
            if not journal.event_changed_by(db, ticket.key):
                now = self._existing(db, ticket.event)
                earlier, summary = undo.undone(db, now.id, now.event, change_id)
                # The change is named by its id, and `undone` has compared its records with the present ones.
                current = Ticket(now.id, now.version, ticket.key, ticket.by)
                self._save(db, current, "undo", summary, now.event, earlier, undoes=change_id)

    def delete(self, ticket: Ticket) -> None:
        with self.file.writing() as db:
            if not journal.event_changed_by(db, ticket.key):
                event = self._existing(db, ticket.event).event
                self._save(db, ticket, "delete", f"Deleted {event.name}", event, None, backup="deletion")

    def bring_back(self, request_key: str, event_id: str) -> Stored:
        """A deleted event, as it was at that moment. The journal has it, so this needs no backup."""
        with self.file.writing() as db:
            if event_id != CLUB and not self._find(db, event_id) and (deletion := journal.version(db, event_id)):
                held = journal.difference_of(db, deletion).items()
                event = records.assemble({key: before for key, (before, _) in held if before})
                ticket = Ticket(event_id, deletion, request_key)
                self._save(db, ticket, "bring back", f"Brought back {event.name}", None, event)
        return self.load(event_id)

    def replace_with(self, request_key: str, event_id: str, event: Event, summary: str) -> Stored:
        """As a change like any other, also if the event has been deleted or is damaged."""
        with self.file.writing() as db:
            if not journal.event_changed_by(db, request_key):
                try:
                    now = self._find(db, event_id)
                except Damaged:
                    now = None
                    journal.clear(db, event_id, Line(f"{request_key} damage", "delete", "Set aside, being damaged"))
                ticket = Ticket(event_id, journal.version(db, event_id), request_key)
                name, present = ("restore", now.event) if now else ("bring back", None)
                self._save(db, ticket, name, summary, present, event, backup="restore")
        return self.load(event_id)

    def _find(self, db: Database, event_id: str) -> Stored | None:
        version, known = journal.version(db, event_id), self._latest.get(event_id)
        if known and known.version == version:
            return known
        rows = db.execute("SELECT kind, key, body FROM records WHERE event = ?", [event_id]).fetchall()
        if not rows or event_id == CLUB:
            return None
        try:
            event = records.assemble({Key(kind, key): records.parse(kind, body) for kind, key, body in rows})
        except (BadInput, Damaged, IndexError) as error:
            name = journal.event_names(db)[event_id]
            raise Damaged(f"{name} is damaged. Restore it from a backup, on the Backups page.") from error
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
        if any(key.kind == "section" for key in difference):  # its bans, penalties and prizes name entries
            journal.refuse_if_entry_replaced(db, ticket)
        if after:
            check_event(after)
        if after and not undoes:
            summary = _with_section(summary, after, difference)
        backup_name = backup and self.backups.take(self.file, backup, ticket.event)
        return journal.write(
            db, ticket.event, Line(ticket.key, name, summary, undoes, backup_name, ticket.by or None), difference
        )


def _with_section(summary: str, event: Event, difference: Difference) -> str:
    touched = {record.section for pair in difference.values() for record in pair if record} - {0}
    named = [section.name for section in event.sections if section.id in touched]
    return f"{named[0]}: {summary}" if len(named) == 1 < len(event.sections) else summary
