"""Finding backups, looking into one, and restoring from it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import BadInput, Damaged, NotFound, StorageTrouble
from tdtool.rating.club.model import Club
from tdtool.store import histories, second_folder
from tdtool.store.backups import FOLDER_NAME, Backup, Backups
from tdtool.store.disk import scratch_folder
from tdtool.store.events import FILE_NAME, EventStore, Stored
from tdtool.store.journal import Change, LastChange
from tdtool.store.settings import load_settings
from tdtool.store.soundness import is_sound
from tdtool.store.trouble import cause_of


@dataclass(frozen=True, slots=True)
class BackedUpEvent:
    stored: Stored
    last_change: Change
    now: Stored | None
    lack: str  # why there is no `now`, if there is none


@dataclass(frozen=True, slots=True)
class Contents:
    events: list[BackedUpEvent]  # first the one that the backup was taken for
    club: Club
    club_change: Change | None  # the last one
    club_now: Club


def every_backup(data_folder: Path) -> list[Backup]:
    """The data folder's, and those that only the second folder has. Newest first."""
    found = Backups(data_folder / FOLDER_NAME).all()
    with suppress(StorageTrouble):
        if own := load_settings(data_folder).second_folder:
            here = {each.name for each in found}
            found += [each for each in second_folder.backups_beside(Path(own)) if each.name not in here]
    return sorted(found, key=lambda each: each.name, reverse=True)


def contents(store: EventStore, backup: Backup) -> Contents:
    """Without the events that are damaged in it."""
    known, found = {each.event: each for each in store.last_changes()}, []
    with opened(backup) as older:
        for last in (each for each in older.last_changes() if not each.deleted):
            if stored := _readable(older, last.event):
                now = _readable(store, last.event)
                lack = _why_lacking(known.get(last.event))
                found.append(BackedUpEvent(stored, older.history(last.event, 1)[0], now, lack))
        club, change = older.club.load().club, next(iter(older.club.history(1)), None)
    found.sort(key=lambda each: each.stored.id != backup.event)
    return Contents(found, club, change, store.club.load().club)


def restore(store: EventStore, key: str, backup: Backup, event_id: str) -> Stored:
    """Put one event back as the backup has it. One that this computer never had comes with its history."""
    with opened(backup) as older:
        event = older.load(event_id).event
        history = None if store.history(event_id, 1) else histories.checked_history_of(older, event_id)
    if history:
        return store.load(histories.adopt(store, history).event)
    return store.replace_with(key, event_id, event, _restored(backup))


def restore_club(store: EventStore, key: str, backup: Backup) -> None:
    with opened(backup) as older:
        club = older.club.load().club
    store.club.replace_with(key, club, _restored(backup))


@contextmanager
def opened(backup: Backup) -> Iterator[EventStore]:
    """A copy, which may have to be migrated. The backup itself is never written to."""
    damaged = BadInput(f"The backup of {backup.when} is damaged. Take an earlier one.")
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(scratch_folder()) / FILE_NAME
            shutil.copyfile(backup.path, copy)
        except OSError as error:
            raise StorageTrouble(f"{backup.path} cannot be opened, because {cause_of(backup.path, error)}.") from error
        if not is_sound(copy):
            raise damaged
        try:
            yield stack.enter_context(closing(EventStore(copy)))
        except Damaged as error:
            raise damaged from error


def _why_lacking(last: LastChange | None) -> str:
    if last is None:
        return "Not on this computer"
    return "Deleted" if last.deleted else "Damaged"


def _readable(store: EventStore, event_id: str) -> Stored | None:
    with suppress(NotFound, Damaged):
        return store.load(event_id)
    return None


def _restored(backup: Backup) -> str:
    return f"Restored the backup of {backup.when}"
