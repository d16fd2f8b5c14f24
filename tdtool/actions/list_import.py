"""Importing a list: the file arrives in parts, a child process builds its database, and that is swapped in."""

import datetime
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from tdtool.actions.uploads import append_part
from tdtool.actions.workers import Worker, reports_of, start_worker
from tdtool.errors import BadInput, Conflict, StorageTrouble
from tdtool.formats.official_lists.files import WHICH_SPEED
from tdtool.formats.official_lists.rows import MAX_LIST_BYTES
from tdtool.store.lists import ListStore
from tdtool.tournament.listed import LIST_NAMES, SPEEDS, SYSTEM_NAMES
from tdtool.tournament.notation import listing, many

UNCHANGED = "The lists are as they were."
SHOWN_FAULTS = 5


class Stage(StrEnum):
    NONE = "none"
    RECEIVING = "receiving"
    ASKING = "asking"  # which speed the list is
    BUILDING = "building"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Progress:
    stage: Stage = Stage.NONE
    id: str = ""
    name: str = ""
    share: float = 0  # of the present stage
    message: str = ""
    warnings: tuple[str, ...] = ()


class ListImporter:
    """Runs one import at a time. Until its last step, the swap, the lists held are not touched."""

    def __init__(self, store: ListStore) -> None:
        self.progress = Progress()
        self._store = store
        self._folder = store.folder.absolute() / "unfinished"
        self._lock = threading.RLock()
        self._process: Worker | None = None
        self._size, self._written = 0, datetime.date.min
        self._clear()

    def begin(self, name: str, size: int, written: datetime.date) -> Progress:
        """An earlier file that is still arriving, perhaps from a closed tab, gives way."""
        if not 0 < size <= MAX_LIST_BYTES:
            raise BadInput(f"{name} is larger than {MAX_LIST_BYTES // 10**9} GB." if size else f"{name} is empty.")
        with self._lock:
            self._check_idle()
            self._clear()
            self._size, self._written = size, written
            self.progress = Progress(Stage.RECEIVING, secrets.token_hex(8), name, message="Copying the file")
            with self._writing():
                self._folder.mkdir(parents=True, exist_ok=True)
                self._file("upload").touch()
            return self.progress

    def receive(self, import_id: str, offset: int, part: bytes) -> Progress:
        """The last part starts the building."""
        with self._lock:
            self._check(import_id, Stage.RECEIVING)
            with self._writing():
                append_part(self._file("upload"), self.progress.name, self._size, offset, part)
            self.progress = replace(self.progress, share=(offset + len(part)) / self._size)
            if offset + len(part) == self._size:
                self._build(None)
            return self.progress

    def choose_speed(self, import_id: str, system: str) -> Progress:
        with self._lock:
            self._check(import_id, Stage.ASKING)
            self._build(system)
            return self.progress

    def cancel(self, import_id: str) -> Progress:
        with self._lock:
            if self.progress.id == import_id and self.progress.stage in (Stage.RECEIVING, Stage.ASKING, Stage.BUILDING):
                if self._process:
                    self._process.kill()
                    self._process.wait()
                self._end(Stage.CANCELLED, f"The import was cancelled. {UNCHANGED}")
            return self.progress

    def take_outcome(self) -> Progress | None:
        """How the last import ended, once."""
        with self._lock:
            if self.progress.stage not in (Stage.DONE, Stage.FAILED, Stage.CANCELLED):
                return None
            outcome, self.progress = self.progress, Progress()
            return outcome

    def remove(self, key: str) -> None:
        with self._lock:
            self._check_idle()
            self._store.remove(key)

    def _check_idle(self) -> None:
        if self.progress.stage is Stage.BUILDING:
            raise Conflict(f"{self.progress.name} is being imported. Wait for it, or cancel it.")

    def _check(self, import_id: str, stage: Stage) -> None:
        if (self.progress.id, self.progress.stage) != (import_id, stage):
            raise Conflict("That import is no longer under way. Choose the file again.")

    def _file(self, kind: str) -> Path:
        return self._folder / f"{self.progress.id}.{kind}"

    def _build(self, system: str | None) -> None:
        order = {
            "folder": str(self._folder.parent),
            "upload": str(self._file("upload")),
            "target": str(self._file("sqlite")),
            "name": self.progress.name,
            "written": self._written.isoformat(),
            "system": system,
        }
        with self._writing():
            self._process = process = start_worker("tdtool.actions.list_worker")
        self.progress = replace(self.progress, stage=Stage.BUILDING, share=0, message="Reading")
        threading.Thread(target=self._follow, args=[process, order], daemon=True).start()

    def _follow(self, process: Worker, order: dict[str, str | None]) -> None:
        news: dict[str, Any] = {}
        for news in reports_of(process, order):
            with self._lock:
                if self._process is process and "step" in news:
                    self.progress = replace(self.progress, share=news["share"], message=news["step"])
        with self._lock:
            if self._process is not process:
                return  # cancelled
            if news.get("code") == WHICH_SPEED:
                self._process, self.progress = None, replace(self.progress, stage=Stage.ASKING)
            elif "built" in news:
                self._finish(news["built"], news["systems"], news["count"], news["left_out"])
            else:
                self._fail(news.get("error", f"The import of {self.progress.name} stopped unexpectedly"))

    def _finish(self, key: str, systems: list[str], count: int, left_out: list[str]) -> None:
        before = self._store.held().get(key)
        try:
            self._store.swap_in(key, self._file("sqlite"))
        except StorageTrouble as error:
            self._fail(str(error))
            return
        dates = {each.system: each.date.replace(day=1) for each in self._store.held()[key].editions}
        warnings = [
            f"It is older than the {SYSTEM_NAMES[old.system]} list that it replaced, of {old.dated}."
            for old in (before.editions if before else ())
            if old.system in systems and dates[old.system] < old.date.replace(day=1)
        ]
        warnings += [f"Left out {reason}" for reason in left_out[:SHOWN_FAULTS]]
        if len(left_out) > SHOWN_FAULTS:
            warnings.append(f"{len(left_out) - SHOWN_FAULTS} more could not be read.")
        speeds = listing(SPEEDS[key][system] for system in systems)
        players = many(count, "player")
        self._end(Stage.DONE, f"Imported {players} from {self.progress.name}: {LIST_NAMES[key]} {speeds}.", warnings)

    def _fail(self, reason: str) -> None:
        self._end(Stage.FAILED, f"{reason.rstrip('.')}. {UNCHANGED}")

    def _end(self, stage: Stage, message: str, warnings: list[str] | None = None) -> None:
        self._clear()
        self._process = None
        self.progress = replace(self.progress, stage=stage, message=message, warnings=tuple(warnings or ()))

    def _clear(self) -> None:
        """Also what a killed import left behind. A file that is still open goes the next time."""
        shutil.rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._fail(f"{self.progress.name} could not be stored in {self._store.folder}: {error.strerror}")
            raise StorageTrouble(self.progress.message) from error
