"""The journal: every change to every event, with each touched record before and after."""

import datetime
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from tdtool.errors import Conflict
from tdtool.store import records
from tdtool.store.records import Difference, Key, Record
from tdtool.tournament.model import Game

CLUB = "club"  # stands for an event in the records and changes of the club's list
UNDID = "Undid: "
CHECK = "check"  # the name of a change that only records that a result was checked
Bodies = tuple[str, str, str | None, str | None]  # a record's kind and key, and its JSON before and after


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a change carries: the version that its page showed, and a key that is the same if it is sent twice."""

    event: str
    version: int
    key: str
    by: str = ""  # a deputy's name; empty for the director


class Line(NamedTuple):
    """A change as it is written into the journal."""

    request_key: str
    name: str
    summary: str
    undoes: int | None = None
    backup: str | None = None
    deputy: str | None = None
    at: str = ""  # empty for now


@dataclass(frozen=True, slots=True)
class Change:
    id: int
    at: datetime.datetime
    name: str
    summary: str
    undoes: int | None
    undone: bool
    by: str = ""

    @property
    def takes_back(self) -> bool:
        """Whether this is an undo, rather than a change or the redoing of one."""
        return self.undoes is not None and self.summary.startswith(UNDID)


@dataclass(frozen=True, slots=True)
class LastChange:
    event: str
    id: int
    key: str  # unlike the id, it is the same in every database that has the change
    at: datetime.datetime
    deleted: bool
    parted: bool  # it is another computer's copy of an event that changed here too


@dataclass(frozen=True, slots=True)
class Touch:
    """What a change did to one game. With neither record, it was to something else."""

    before: Record[Game] | None
    after: Record[Game] | None
    by: str

    @property
    def keeps_pairing(self) -> bool:
        """Whether it is the same game as before, with the same colours and in the same place."""
        old, new = (
            each and (each.part.white, each.part.black, each.part.table or each.position + 1, each.section, each.round)
            for each in (self.before, self.after)
        )
        return old is not None and old == new


def new_key() -> str:
    return secrets.token_hex(12)


def version(db: Database, event_id: str) -> int:
    return int(db.execute("SELECT max(id) FROM changes WHERE event = ?", [event_id]).fetchone()[0] or 0)


def latest(db: Database) -> int:
    """The last change to anything."""
    return int(db.execute("SELECT max(id) FROM changes").fetchone()[0] or 0)


def last_changes(db: Database) -> list[LastChange]:
    """One for each tournament, deleted ones included. Newest first."""
    query = """
        SELECT event, id, request_key, at, EXISTS (SELECT 1 FROM records WHERE event = c.event AND kind = 'event'),
            (SELECT request_key LIKE '% ' || event FROM changes WHERE event = c.event ORDER BY id LIMIT 1)
        FROM changes AS c WHERE id IN (SELECT max(id) FROM changes WHERE event != ? GROUP BY event) ORDER BY id DESC
    """
    rows = db.execute(query, [CLUB])
    return [
        LastChange(event, change, key, _moment(at), not held, bool(parted))
        for event, change, key, at, held, parted in rows
    ]


def event_changed_by(db: Database, request_key: str) -> str | None:
    row = db.execute("SELECT event FROM changes WHERE request_key = ?", [request_key]).fetchone()
    return str(row[0]) if row else None


def versions_around(db: Database, request_key: str) -> tuple[int, int] | None:
    query = """
        SELECT coalesce((SELECT max(id) FROM changes WHERE event = this.event AND id < this.id), 0), id
        FROM changes AS this WHERE request_key = ?
    """
    row = db.execute(query, [request_key]).fetchone()
    return (row[0], row[1]) if row else None


def event_names(db: Database) -> dict[str, str]:
    """Read by SQLite, so that a damaged record spoils no other's name."""
    query = """
        SELECT event, json_extract(body, '$.part.name') FROM (
            SELECT event, id, coalesce(after, before) AS body FROM changes JOIN changed_records ON change = id
            WHERE kind = 'event' AND key = ''
        ) WHERE json_valid(body) ORDER BY id
    """
    return defaultdict(lambda: "A tournament", db.execute(query))


def summaries_by_backup(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT backup, summary FROM changes WHERE backup IS NOT NULL"))


def changes(db: Database, event_id: str, without: str = "") -> Iterator[Change]:
    """Newest first, less those of the name `without`. Undoing an undo brings the first change back into force."""
    undone = set()
    query = "SELECT id, at, name, summary, undoes, deputy FROM changes WHERE event = ? AND name != ? ORDER BY id DESC"
    with closing(db.execute(query, [event_id, without])) as rows:
        for change_id, at, name, summary, undoes, deputy in rows:
            if change_id not in undone:
                undone.add(undoes)
            yield Change(change_id, _moment(at), name, summary, undoes, change_id in undone, deputy or "")


def last_touch(db: Database, event_id: str, after: int, keys: Collection[Key] | None) -> str | None:
    """The summary of the latest change since version `after` to one of these records, or with None to any."""
    query = """
        SELECT kind, key, summary || coalesce(', entered by ' || deputy, '')
        FROM changes JOIN changed_records ON change = id
        WHERE event = ? AND id > ? ORDER BY id DESC
    """
    with closing(db.execute(query, [event_id, after])) as rows:
        return next((summary for kind, key, summary in rows if keys is None or Key(kind, key) in keys), None)


def refuse_if_changed(db: Database, ticket: Ticket, keys: Collection[Key] | None) -> None:
    if later := last_touch(db, ticket.event, ticket.version, keys):
        raise _stale(later)


def refuse_if_entry_replaced(db: Database, ticket: Ticket) -> None:
    """A removed entry's id can go to a newcomer, whom a page from before would then name by mistake."""
    query = """
        SELECT summary FROM changes JOIN changed_records ON change = id JOIN records USING (event, kind, key)
        WHERE event = ? AND id > ? AND kind = 'entry' AND after IS NULL
    """
    if removal := db.execute(query, [ticket.event, ticket.version]).fetchone():
        raise _stale(removal[0])


def _stale(later: str) -> Conflict:
    return Conflict(f"Nothing was changed, because this page was out of date. Meanwhile: “{later}”.", code="stale")


def touches_between(db: Database, event_id: str, after: int, until: int) -> list[Touch]:
    """Oldest first. Only games come with their records."""
    query = """
        SELECT kind, before, after, deputy FROM changes JOIN changed_records ON change = id
        WHERE event = ? AND id > ? AND id <= ? ORDER BY id
    """
    return [
        Touch(old and records.parse(kind, old), new and records.parse(kind, new), deputy or "")
        if kind == "game"
        else Touch(None, None, deputy or "")
        for kind, old, new, deputy in db.execute(query, [event_id, after, until])
    ]


def rounds_added_after(db: Database, event_id: str, change_id: int) -> set[Key]:
    query = """
        SELECT key FROM changes JOIN changed_records ON change = id
        WHERE event = ? AND id > ? AND kind = 'round' AND before IS NULL
    """
    return {Key("round", key) for (key,) in db.execute(query, [event_id, change_id])}


def difference_of(db: Database, change_id: int) -> Difference:
    rows = db.execute("SELECT kind, key, before, after FROM changed_records WHERE change = ?", [change_id])
    return {
        Key(kind, key): (before and records.parse(kind, before), after and records.parse(kind, after))
        for kind, key, before, after in rows
    }


def write(db: Database, event_id: str, line: Line, difference: Difference) -> int:
    """Apply a difference to the records and journal it. Returns the event's new version."""
    bodies = [
        (*key, records.dump(key.kind, old), records.dump(key.kind, new)) for key, (old, new) in difference.items()
    ]
    return write_bodies(db, event_id, line, bodies)


def clear(db: Database, event_id: str, line: Line) -> None:
    """Remove an event's records without reading them."""
    query = "SELECT DISTINCT kind, key, NULL, NULL FROM changes JOIN changed_records ON change = id WHERE event = ?"
    write_bodies(db, event_id, line, db.execute(query, [event_id]).fetchall())
    db.conn.execute("DELETE FROM records WHERE event = ?", [event_id])


def write_bodies(db: Database, event_id: str, line: Line, bodies: Sequence[Bodies]) -> int:
    change_id = db.conn.execute(
        f"INSERT INTO changes (event, {', '.join(Line._fields)}) VALUES (?{', ?' * len(line)})",
        [event_id, *line._replace(at=line.at or datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"))],
    ).lastrowid
    assert change_id
    db.conn.executemany("INSERT INTO changed_records VALUES (?, ?, ?, ?, ?)", [(change_id, *row) for row in bodies])
    db.conn.executemany(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)",
        [(event_id, kind, key, new) for kind, key, _, new in bodies if new],
    )
    db.conn.executemany(
        "DELETE FROM records WHERE event = ? AND kind = ? AND key = ?",
        [(event_id, kind, key) for kind, key, _, new in bodies if not new],
    )
    return change_id


def _moment(text: str) -> datetime.datetime:
    return datetime.datetime.fromisoformat(text).astimezone()
