"""Installing Stockfish: it is fetched, checked and tried in a scratch folder, and only then moved into place."""

import logging
import platform
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import chess

from tdtool.actions.engine import engine_settings, find_engine_name
from tdtool.errors import OUR_FAULT, Conflict, EngineTrouble, StorageTrouble, TdtoolError
from tdtool.outside.download import download
from tdtool.outside.find_stockfish import VARIABLE, installed_program, program_at, variable_in_force
from tdtool.outside.stockfish import Stockfish
from tdtool.outside.stockfish_release import LICENCE, Build, Release, unpack
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Mate
from tdtool.store.settings import change_settings

SCRATCH_PREFIX = ".installing-stockfish-"
UNCHANGED = "Nothing was installed."
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


class Stage(StrEnum):
    NONE = "none"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Progress:
    stage: Stage = Stage.NONE
    message: str = ""
    share: float | None = None  # of the download; the later steps have no measure


class _Cancelled(Exception):
    pass


class EngineInstaller:
    """Runs one installation at a time, in the background. It reaches the network only after `begin`."""

    def __init__(self, data_folder: Path, release: Release) -> None:
        self.release = release
        self.progress = Progress()
        self._data_folder = data_folder.absolute()
        self._lock = threading.RLock()
        self._worker: threading.Thread | None = None
        # What a tdtool that was killed left behind.
        for scratch in self._data_folder.glob(f"{SCRATCH_PREFIX}*"):
            shutil.rmtree(scratch, ignore_errors=True)

    def obstacle(self) -> str | None:
        """Why installing would be of no use on this computer."""
        if not self.release.builds:
            system = f"{platform.system()} on {platform.machine()}"
            return f"tdtool cannot install {self.release.name} here: its makers have no build for {system}."
        if (choice := variable_in_force()) and program_at(choice):
            return f"The environment variable {VARIABLE} chooses this program. Correct or clear it, and restart tdtool."
        return None

    def begin(self) -> None:
        """Does nothing if there is an engine or one is on its way, as after a double click."""
        with self._lock:
            if self.progress.stage is Stage.RUNNING or find_engine_name(self._data_folder) is not None:
                return
            if obstacle := self.obstacle():
                raise Conflict(obstacle)
            self.progress = Progress(Stage.RUNNING, "Connecting", 0)
            setting = engine_settings(self._data_folder).engine_path
            self._worker = threading.Thread(target=self._run, args=[setting], name="install Stockfish", daemon=True)
            self._worker.start()

    def cancel(self) -> None:
        """Takes effect at once. A worker that waits on a silent network clears up when it wakes."""
        with self._lock:
            if self.progress.stage is Stage.RUNNING:
                self._worker = None
                self.progress = Progress(Stage.CANCELLED, f"Cancelled. {UNCHANGED}")

    def look(self) -> Progress:
        """The progress. How an installation ended is told only once."""
        with self._lock:
            seen = self.progress
            if seen.stage is not Stage.RUNNING:
                self.progress = Progress()
            return seen

    def _run(self, old_setting: str | None) -> None:
        try:
            self._data_folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=self._data_folder, ignore_cleanup_errors=True) as folder:
                program = self._working_program(Path(folder))
                with self._lock:  # so that a cancellation comes either before this step or too late
                    self._report(Progress(Stage.RUNNING, "Finishing"))
                    self._put_in_place(program, old_setting)
                    self._report(Progress(Stage.DONE, f"{self.release.name} was downloaded, checked and installed."))
            return
        except _Cancelled:
            return
        except TdtoolError as error:
            cause = str(error)
        except OSError as error:
            cause = f"Stockfish cannot be written to {self._data_folder}: {error.strerror}."
        except Exception:  # otherwise the page would wait for ever
            logging.getLogger(__name__).exception("Installing Stockfish failed")
            cause = OUR_FAULT
        with suppress(_Cancelled):
            self._report(Progress(Stage.FAILED, f"{cause} {UNCHANGED}"))

    def _working_program(self, scratch: Path) -> Path:
        program = scratch / installed_program(self._data_folder).name
        for build in self.release.builds:
            archive, address = scratch / build.archive, f"{self.release.address}/{build.archive}"
            download(address, archive, build.size, build.sha256, partial(self._arrived, build))
            self._report(Progress(Stage.RUNNING, "Unpacking"))
            unpack(build, archive, program)
            self._report(Progress(Stage.RUNNING, "Trying it on a position"))
            if _finds_a_mate(program):
                return program
        raise EngineTrouble(
            f"{self.release.name} was downloaded, but does not run on this computer. The system may be too old "
            "for it, or may forbid downloaded programs."
        )

    def _put_in_place(self, program: Path, old_setting: str | None) -> None:
        place = installed_program(self._data_folder)
        changes: dict[str, str | None] = {"installed_instead_of": variable_in_force()}
        # The old path would hide the new engine. One that was saved during the download has answered, and stays.
        if engine_settings(self._data_folder).engine_path == old_setting:
            changes["engine_path"] = None
        place.parent.mkdir(exist_ok=True)
        try:
            program.with_name(LICENCE).replace(place.with_name(LICENCE))
            program.replace(place)
            change_settings(self._data_folder, **changes)
        except (OSError, StorageTrouble):
            for remove in (place.unlink, place.with_name(LICENCE).unlink, place.parent.rmdir):
                with suppress(OSError):
                    remove()
            raise

    def _arrived(self, build: Build, count: int) -> None:
        message = f"Downloading: {count / 1e6:.0f} of {build.size / 1e6:.0f} MB"
        self._report(Progress(Stage.RUNNING, message, count / build.size))

    def _report(self, progress: Progress) -> None:
        """Also where a cancelled worker stops, before it can speak for the one that came after it."""
        with self._lock:
            if self._worker is not threading.current_thread():
                raise _Cancelled
            self.progress = progress


def _finds_a_mate(program: Path) -> bool:
    """A program may greet well and still die at its first search, on an instruction that the processor lacks."""
    try:
        with Stockfish(program) as engine:
            return engine.search(chess.Board(MATE_IN_ONE), Budget(6, lines=1)).evaluation == Mate(chess.WHITE, 1)
    except EngineTrouble:
        return False
