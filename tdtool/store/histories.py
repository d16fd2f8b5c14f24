"""Taking an event with its whole history from one database into another.

A change's request key is the same in both, which tells how much of the history they share.
"""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from tdtool.errors import BadInput
from tdtool.store import journal, records
from tdtool.store.events import EventStore
from tdtool.store.journal import Bodies, Line

Outcome = Literal["new", "continued", "same", "older", "parted", "deleted"]
EVENT_ID = re.compile("[0-9a-f]{10}")
UNFIT = "its history does not fit its tournament"


@dataclass(frozen=True, slots=True)
class Step:
    id: int
    line: Line
    bodies: list[Bodies]


@dataclass(frozen=True, slots=True)
class History:
    event: str
    steps: list[Step]
    second_opinions: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Adopted:
    """`outcome` is what the history was to the one here. One that has parted from it becomes an event of its own."""

    event: str
    outcome: Outcome
    changes: int  # those that were added


def history_of(store: EventStore, event_id: str) -> History:
    with store.file.reading() as db:
        rows = db.execute(f"SELECT id, {', '.join(Line._fields)} FROM changes WHERE event = ? ORDER BY id", [event_id])
        steps = [Step(change, Line(*line)._replace(backup=None), _bodies(db, change)) for change, *line in list(rows)]
        answers = db.execute("SELECT fingerprint, answer FROM second_opinions WHERE event = ?", [event_id])
        return History(event_id, steps, answers.fetchall())


def checked_history_of(store: EventStore, event_id: str) -> History:
    """For a database from elsewhere: every record can be read, and together they lead to the event that it holds."""
    history, now = history_of(store, event_id), {}
    for step in history.steps:
        for kind, key, *bodies in step.bodies:
            _, now[records.Key(kind, key)] = (None if body is None else records.parse(kind, body) for body in bodies)
    whole = records.flatten(store.load(event_id).event)
    if not EVENT_ID.fullmatch(event_id) or {key: each.part for key, each in now.items() if each} != {
        key: each.part for key, each in whole.items()
    }:
        raise BadInput(UNFIT)
    store.history(event_id)
    for fingerprint, _ in history.second_opinions:
        store.second_opinions.find(event_id, fingerprint)
    return history


def adopt(store: EventStore, history: History, backup: str | None = None) -> Adopted:
    """All or nothing, and nothing here is overwritten. `backup` is the reason for taking one first."""
    event_id, keys, parted = history.event, [step.line.request_key for step in history.steps], False
    with store.file.writing() as db:
        while True:
            here = db.execute("SELECT request_key, id FROM changes WHERE event = ? ORDER BY id", [event_id]).fetchall()
            own = next((key for key, (ours, _) in zip(keys, here, strict=False) if key != ours), None)
            if own is None:
                break
            # Named after its first change of its own, so that a later file from there finds the same copy.
            event_id, parted = hashlib.sha256(f"{event_id} {own}".encode()).hexdigest()[:10], True
            keys = [f"{key} {event_id}" for key in keys]
        if len(keys) <= len(here):
            return Adopted(event_id, "same" if len(keys) == len(here) else "older", 0)
        taken = backup and store.backups.take(store.file, backup, event_id)
        ids = {step.id: change for step, (_, change) in zip(history.steps, here, strict=False)}
        for step, key in list(zip(history.steps, keys, strict=True))[len(here) :]:
            if journal.event_changed_by(db, key):
                raise BadInput(UNFIT)
            line = step.line._replace(request_key=key, undoes=ids.get(step.line.undoes or 0), backup=taken)
            ids[step.id], taken = journal.write_bodies(db, event_id, line, step.bodies), None
        answers = [(event_id, *each) for each in history.second_opinions]
        db.conn.executemany("INSERT OR IGNORE INTO second_opinions VALUES (?, ?, ?)", answers)
    return Adopted(event_id, "continued" if here else "parted" if parted else "new", len(keys) - len(here))


def _bodies(db: Database, change_id: int) -> list[Bodies]:
    return db.execute("SELECT kind, key, before, after FROM changed_records WHERE change = ?", [change_id]).fetchall()
