"""The data folder: where it is, and that one tdtool at a time has it."""

import sqlite3
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from tdtool.errors import Conflict, StorageTrouble
from tdtool.store.disk import replace_file
from tdtool.store.trouble import BUSY, FULL, GONE, cause_of

LOG, LOCK, ADDRESS = "tdtool.log", "running.lock", "running.txt"
PATIENCE_SECONDS = 30  # with another tdtool that is just starting or stopping


class AlreadyRunning(Conflict):
    def __init__(self, address: str) -> None:
        super().__init__(f"tdtool is already running at {address}")
        self.address = address


def default_data_folder() -> Path:
    return platformdirs.user_data_path("tdtool", appauthor=False)


class Claim:
    """A lock on the folder. It is SQLite's, so it works on every system, and ends however the process ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        _refuse_unwritable(folder)
        given_up = time.monotonic() + PATIENCE_SECONDS
        while (lock := _locked(folder / LOCK)) is None:
            with suppress(OSError, ValueError):
                raise AlreadyRunning(f"http://127.0.0.1:{int((folder / ADDRESS).read_bytes())}")
            if time.monotonic() > given_up:
                raise Conflict(f"Another tdtool is using {folder}. Go on in that one, or quit it first.")
        self._lock = lock
        self.withdraw()

    def announce(self, port: int) -> None:
        """Tell a second launch where to find us."""
        with suppress(OSError):  # on a full disk the director can still look and print
            replace_file(self._folder / ADDRESS, str(port).encode())

    def withdraw(self) -> None:
        with suppress(OSError):
            (self._folder / ADDRESS).unlink()

    def close(self) -> None:
        self.withdraw()
        self._lock.close()


def _refuse_unwritable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if not (cause_of(folder, error) == FULL and folder.is_dir()):
            raise _unusable(folder, error) from error


def _locked(path: Path) -> sqlite3.Connection | None:
    """None if another process has it."""
    lock = None
    try:
        lock = sqlite3.connect(path, timeout=0.2, isolation_level=None)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if lock:
            lock.close()
        if cause_of(path, error) == BUSY:
            return None
        raise _unusable(path, error) from error
    return lock


def _unusable(path: Path, error: OSError | sqlite3.Error) -> StorageTrouble:
    cause = cause_of(path, error).replace(GONE, "it cannot be made")
    return StorageTrouble(
        f"tdtool cannot keep its data in {path}, because {cause}. Put that right, or choose another folder with --data."
    )
