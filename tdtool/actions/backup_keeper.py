"""Backups that nobody has to think of: one a minute while things change, thinned, and copied to the second folder.

It all happens on a thread of its own, so a slow or missing stick holds up nothing.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.actions.tournament_list import tournament_list
from tdtool.errors import OUR_FAULT, StorageTrouble
from tdtool.outside.typed_path import typed_path
from tdtool.store import second_folder
from tdtool.store.backups import AUTOMATIC, Backup
from tdtool.store.database import connect_existing
from tdtool.store.events import EventStore
from tdtool.store.settings import change_settings, load_settings
from tdtool.store.soundness import has_sound_tournaments
from tdtool.store.trouble import DAMAGED, GONE, cause_of

log = logging.getLogger(__name__)
LOOK_SECONDS, BACKUP_SECONDS, CLOSING_SECONDS = 5, 60, 20
REST = 20  # times as long as a backup took: a very large database is copied less often


@dataclass(frozen=True, slots=True)
class SecondFolder:
    path: Path
    copied: Backup | None = None  # the latest that it is known to have
    trouble: str = ""

    @property
    def kind(self) -> str:
        return "warning" if self.trouble else "good" if self.copied else ""

    @property
    def text(self) -> str:
        drive, taken = self.path.parent, self.copied and self.copied.when
        if self.trouble:
            return (
                f"No copies go to {drive} now, because {self.trouble}. Everything else works, and copying goes on by "
                f"itself when it can.{f' It has the backup of {taken}.' if taken else ''}"
            )
        return f"{drive} has the backup of {taken}." if taken else f"Backups will be copied to {drive}."


class BackupKeeper:
    def __init__(self, store: EventStore, data_folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._data_folder, self._clock = store, data_folder, clock
        self.trouble = ""  # with the backups on this computer
        self.second: SecondFolder | None = None
        self._covered: int | None = None  # the latest change that a backup has
        self._due, self._checked = clock(), ""
        self._inherited = {each.name for each in store.backups.all()}  # their damage says nothing of the present file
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
        started, took = self._clock(), False
        try:
            took = (self._closing or started >= self._due) and self._back_up_changes()
        except StorageTrouble as error:
            self.trouble = str(error).replace("Nothing was saved", "No backup was taken")
        if newest := self._newest_good():
            self._copy(newest)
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
        latest = self._store.latest_change()
        if self._covered is None:
            self._covered = next(map(_latest_change_in, self._store.backups.all()), 0)
        if changed := latest != self._covered:
            self._store.back_up(AUTOMATIC)
            self._covered, self.trouble = latest, ""
            tournament_list(self._store, self._data_folder)  # kept ready, so that the next start loads no event
        return changed

    def _newest_good(self) -> Backup | None:
        """Copies of a damaged file are deleted, and nothing is thinned for them, so they push no good backup out."""
        for backup in self._store.backups.all():
            if backup.name == self._checked:
                return backup
            try:
                if has_sound_tournaments(backup.path):
                    self._checked = backup.name
                    self._store.backups.thin()
                    return backup
                if backup.name in self._inherited:
                    continue
                self.trouble = DAMAGED
                backup.path.unlink()
            except (OSError, StorageTrouble):
                return None  # at the next look
        return None

    def _copy(self, backup: Backup) -> None:
        if not (second := self.second):
            return
        try:
            second_folder.copy(backup, second.path)
            now = SecondFolder(second.path, backup)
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
