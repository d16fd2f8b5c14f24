"""Backups that nobody has to think of: one a minute while things change, thinned, and copied to the second folder.

It all happens on a thread of its own, so a slow or missing stick holds up nothing.
"""

import datetime
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import OUR_FAULT, Damaged, StorageTrouble
from tdtool.outside.typed_path import typed_path
from tdtool.store import second_folder
from tdtool.store.backups import AUTOMATIC, Backup
from tdtool.store.database import connect_existing
from tdtool.store.events import EventStore
from tdtool.store.settings import change_settings, load_settings
from tdtool.store.soundness import ask_for_thorough_check, has_sound_tournaments
from tdtool.store.trouble import DAMAGED, GONE, cause_of

log = logging.getLogger(__name__)
LOOK_SECONDS, BACKUP_SECONDS, CLOSING_SECONDS = 5, 60, 20
REST = 20  # times as long as a backup took: a very large database is copied less often


@dataclass(frozen=True, slots=True)
class SecondFolder:
    path: Path
    copied: datetime.datetime | None = None  # when the latest backup that it is known to have was taken
    trouble: str = ""

    @property
    def kind(self) -> str:
        return "warning" if self.trouble else "good" if self.copied else ""

    @property
    def text(self) -> str:
        drive, taken = self.path.parent, self.copied and f"{self.copied:%d %b %Y, %H:%M:%S}"
        if self.trouble:
            return (
                f"No copies go to {drive} now, because {self.trouble}. Everything else works, and copying goes on by "
                f"itself when it can.{f' It has the backup of {taken}.' if taken else ''}"
            )
        return f"{drive} has the latest backup, of {taken}." if taken else f"Backups will be copied to {drive}."


class BackupKeeper:
    def __init__(self, store: EventStore, data_folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._data_folder, self._clock = store, data_folder, clock
        self.trouble = ""  # with the backups on this computer
        self.second: SecondFolder | None = None
        self._covered: int | None = None  # the latest change that a backup has
        self._due, self._thinned_at = clock(), ""
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        with suppress(StorageTrouble):
            if chosen := load_settings(data_folder).second_folder:
                self.second = SecondFolder(Path(chosen))

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """With a last backup, if the disks allow it soon enough."""
        if self._thread.is_alive():
            self._closing = True
            self._wake.set()
            self._thread.join(CLOSING_SECONDS)

    def back_up_now(self) -> None:
        self._store.back_up()
        self._wake.set()

    def choose_second_folder(self, typed: str) -> None:
        chosen = typed_path(typed, "Enter the whole path of a folder, such as E:\\ or /Volumes/STICK.")
        own = second_folder.prepare(chosen, self._data_folder)
        change_settings(self._data_folder, second_folder=str(own))
        self.second, self._due = SecondFolder(own), self._clock()
        self._wake.set()

    def forget_second_folder(self) -> None:
        change_settings(self._data_folder, second_folder=None)
        self.second = None

    def look(self) -> None:
        """Do whatever is due."""
        started = self._clock()
        try:
            took = (self._closing or started >= self._due) and self._back_up_changes()
        except StorageTrouble as error:
            self.trouble, self._due = str(error).replace("Nothing was saved", "No backup was taken"), started
            if isinstance(error, Damaged):  # the good backups must stay as they are
                self._due += BACKUP_SECONDS
                ask_for_thorough_check(self._data_folder)
            return
        if not self.trouble and (backups := self._store.backups.all()):
            self._thin(backups[0])
            self._copy(next((each for each in backups if each.taken.timestamp() <= time.time()), backups[0]))
        if took:
            self._due = started + max(BACKUP_SECONDS, REST * (self._clock() - started))

    def _run(self) -> None:
        last = False
        while not last:
            self._wake.wait(LOOK_SECONDS)
            self._wake.clear()
            last = self._closing
            try:
                self.look()
            except Exception:
                log.exception("The backups were not looked after")
                self.trouble = OUR_FAULT

    def _back_up_changes(self) -> bool:
        backups, latest = self._store.backups, self._store.latest_change()
        if self._covered is None:
            self._covered = next(map(_latest_change_in, backups.all()), 0)
        if changed := latest != self._covered:
            taken = backups.folder / self._store.back_up(AUTOMATIC)
            if not has_sound_tournaments(taken):
                taken.unlink()
                raise Damaged(DAMAGED)
        self._covered, self.trouble = latest, ""
        return changed

    def _thin(self, newest: Backup) -> None:
        if newest.name != self._thinned_at:
            self._store.backups.thin()
            self._thinned_at = newest.name

    def _copy(self, backup: Backup) -> None:
        if not (second := self.second):
            return
        try:
            second_folder.copy(backup, second.path)
            now = SecondFolder(second.path, backup.taken)
        except OSError as error:
            now = SecondFolder(
                second.path, second.copied, cause_of(second.path, error).replace(GONE, "it is not there")
            )
        if self.second is second:  # the director may have chosen another meanwhile
            self.second = now


def _latest_change_in(backup: Backup) -> int:
    with suppress(OSError, sqlite3.Error), closing(connect_existing(backup.path)) as db:
        return int(db.execute("SELECT max(id) FROM changes").fetchone()[0] or 0)
    return 0
