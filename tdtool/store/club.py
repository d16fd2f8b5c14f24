"""The club's list in the tournament database, and the one door through which it changes.

Its records and changes share the tournaments' tables, under a name that no tournament can have.
"""

import datetime
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from sqlite_utils import Database

from tdtool.errors import BadInput, Conflict
from tdtool.rating.club import ledger
from tdtool.rating.club.consistency import check_patch
from tdtool.rating.club.ledger import Ledger
from tdtool.rating.club.model import Club, Patch
from tdtool.store import journal, records, undo
from tdtool.store.backups import Backups
from tdtool.store.database import DatabaseFile
from tdtool.store.journal import CLUB, Change, Line, Ticket
from tdtool.store.records import Difference, Key, Record

# Each kind of record: the club's and a patch's field for it, and how its key is read.
KINDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "member": ("members", int),
    "posting": ("postings", int),
    "rules": ("rules", datetime.date.fromisoformat),
}


@dataclass(frozen=True, slots=True)
class StoredClub:
    version: int
    club: Club


class ClubStore:
    """A replay is never made under the database's lock, so entering a result does not wait for one."""

    def __init__(self, file: DatabaseFile, backups: Backups) -> None:
        self._file, self._backups = file, backups
        self._stored, self._replayed = StoredClub(0, Club()), ledger.replay(Club())
        self._replaying = threading.RLock()

    def load(self) -> StoredClub:
        with self._file.reading() as db:
            stored, version = self._stored, journal.version(db, CLUB)
            if stored.version == version:
                return stored
            rows = db.execute("SELECT kind, key, body FROM records WHERE event = ?", [CLUB]).fetchall()
        parts = {Key(kind, key): records.parse(kind, body) for kind, key, body in rows}
        self._stored = stored = StoredClub(version, Club().patched(_patch(parts)))
        return stored

    def ledger(self) -> tuple[int, Ledger]:
        """The version, and the list with its ratings."""
        with self._replaying:
            stored = self.load()
            if self._replayed.club is not stored.club:
                self._replayed = ledger.replay(stored.club)
            return stored.version, self._replayed

    def history(self, most: int | None = None) -> list[Change]:
        with self._file.reading() as db:
            return list(islice(journal.changes(db, CLUB), most))

    def next_to_undo(self) -> Change | None:
        with self._file.reading() as db:
            return undo.next_to_undo(db, CLUB)

    def origin(self) -> str:
        """What tells this list from any other: the key of its first change."""
        with self._file.reading() as db:
            first = db.execute("SELECT request_key FROM changes WHERE event = ? ORDER BY id", [CLUB]).fetchone()
        return f"list {first[0] if first else ''}"

    def was_applied(self, request_key: str) -> bool:
        with self._file.reading() as db:
            return journal.event_changed_by(db, request_key) is not None

    def change(
        self,
        ticket: Ticket,
        name: str,
        edit: Callable[[Ledger], Patch],
        *,
        whole: bool = False,
        backup: str | None = None,
        undoes: int | None = None,
    ) -> None:
        """As `EventStore.change`. A change that was previewed passes `whole`, so that it does what was shown."""
        with self._replaying:
            if self.was_applied(ticket.key):
                return
            version, before = self.ledger()
            if whole:
                with self._file.reading() as db:
                    journal.refuse_if_changed(db, ticket, None)
            patch = edit(before)
            difference = _difference(before.club, patch)
            if not difference:
                return
            check_patch(before.club, patch)
            after = ledger.patched(before, patch)
            with self._file.writing() as db:
                journal.refuse_if_changed(db, replace(ticket, version=version), None)  # by another process
                journal.refuse_if_changed(db, ticket, difference)
                backup_name = backup and self._backups.take(self._file, backup)
                version = journal.write(
                    db, CLUB, Line(ticket.key, name, patch.summary, undoes, backup_name), difference
                )
            self._stored, self._replayed = StoredClub(version, after.club), after

    def undoing(self, change_id: int) -> Callable[[Ledger], Patch]:
        def reverse(now: Ledger) -> Patch:
            with self._file.reading() as db:
                return _undone(db, now.club, change_id)

        return reverse

    def undo(self, request_key: str, change_id: int) -> None:
        with self._replaying:
            ticket = Ticket(CLUB, self.load().version, request_key)
            self.change(ticket, "undo", self.undoing(change_id), undoes=change_id)

    def replace_with(self, request_key: str, club: Club, summary: str) -> None:
        def everything(now: Ledger) -> Patch:
            fields = (field for field, _ in KINDS.values())
            parts = {field: dict.fromkeys(getattr(now.club, field)) | getattr(club, field) for field in fields}
            return Patch(summary, **parts)

        with self._replaying:
            self.change(Ticket(CLUB, self.load().version, request_key), "restore", everything, backup="restore")


def _undone(db: Database, club: Club, change_id: int) -> Patch:
    change, difference = undo.to_undo(db, CLUB, change_id), journal.difference_of(db, change_id)
    undo.refuse_if_altered(db, CLUB, change, difference, {key: _record(club, key) for key in difference})
    patch = replace(_patch({key: before for key, (before, _) in difference.items()}), summary=undo.summary_of(change))
    try:
        check_patch(club, patch)
    except BadInput as error:
        raise Conflict(f"“{change.summary}” cannot be undone, because of later changes. {error}") from error
    return patch


def _record(club: Club, key: Key) -> Record[Any] | None:
    field, read_key = KINDS[key.kind]
    part = getattr(club, field).get(read_key(key.key))
    return part and Record(part)


def _patch(parts: Mapping[Key, Record[Any] | None]) -> Patch:
    fields: dict[str, Any] = {field: {} for field, _ in KINDS.values()}
    for (kind, key), record in parts.items():
        field, read_key = KINDS[kind]
        fields[field][read_key(key)] = record and record.part
    return Patch(**fields)


def _difference(club: Club, patch: Patch) -> Difference:
    new = {
        Key(kind, str(key)): part and Record(part)
        for kind, (field, _) in KINDS.items()
        for key, part in getattr(patch, field).items()
    }
    return {key: (old, record) for key, record in new.items() if (old := _record(club, key)) != record}
