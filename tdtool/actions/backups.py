"""Looking into backups."""

from contextlib import closing
from dataclasses import dataclass

from tdtool.store.backups import Backup
from tdtool.store.events import EventStore, Stored
from tdtool.store.journal import Change


@dataclass(frozen=True, slots=True)
class BackedUpEvent:
    stored: Stored
    last_change: Change
    now: Stored | None  # None if it has been deleted


def contents(store: EventStore, backup: Backup) -> list[BackedUpEvent]:
    """The events in a backup, first the one that it was taken for."""
    present = {each.id: each for each in store.all()}
    with store.backups.scratch_copy(backup) as path, closing(EventStore(path)) as older:
        found = [BackedUpEvent(each, older.history(each.id, 1)[0], present.get(each.id)) for each in older.all()]
    return sorted(found, key=lambda each: each.stored.id != backup.event)
