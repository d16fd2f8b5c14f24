"""What is coming into the library: an uploaded file or a fetched account, one at a time, behind the pages."""

import logging
import math
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from tdtool.actions.library_fetch import CLIENTS, Fetch
from tdtool.actions.uploads import append_part
from tdtool.actions.workers import Worker, reports_of, start_worker
from tdtool.errors import OUR_FAULT, Conflict, StorageTrouble, TdtoolError
from tdtool.outside.sites.asking import Asker
from tdtool.store.library import LibraryStore
from tdtool.tournament.notation import many

NOT_ADDED = "Nothing was added."
UPLOAD_SHARE = 0.1  # of the progress bar

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    """`share` is None where the end is not known."""

    stage: Literal["idle", "receiving", "working"] = "idle"
    id: str = ""
    name: str = ""
    step: str = ""
    share: float | None = None


@dataclass(frozen=True)
class Outcome:
    kind: Literal["good", "warning", "error"]
    message: str
    warnings: tuple[str, ...] = ()
    player: str = ""  # whose games they are


class Intake:
    def __init__(self, data_folder: Path, store: Callable[[], LibraryStore]) -> None:
        self.progress = Progress()
        self._data_folder, self._store = data_folder.absolute(), store
        self._uploads = self._data_folder / "library-upload"
        self._sites = {key: client.site() for key, client in CLIENTS.items()}
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self._worker: Worker | None = None
        self._outcomes: list[Outcome] = []
        self._size = 0
        self._clear()

    def begin_upload(self, name: str, size: int) -> Progress:
        """An earlier file that is still arriving, perhaps from a closed tab, gives way."""
        with self._lock:
            self.check_idle()
            self._clear()
            if not size:
                self._outcomes.append(Outcome("error", f"{name} is empty: it has no games."))
                self.progress = Progress()
                return self.progress
            self._size, self.progress = size, Progress("receiving", secrets.token_hex(8), name, "Copying the file", 0)
            return self.progress

    def receive(self, upload_id: str, offset: int, part: bytes) -> Progress:
        """The last part starts the import."""
        with self._lock:
            if (self.progress.id, self.progress.stage) != (upload_id, "receiving"):
                raise Conflict("That import is no longer under way. Choose the file again.")
            name, path = self.progress.name, self._uploads / upload_id
            try:
                self._uploads.mkdir(parents=True, exist_ok=True)
                append_part(path, name, self._size, offset, part)
            except OSError as error:
                self.stop()
                raise StorageTrouble(f"{name} could not be stored in {self._uploads}: {error.strerror}.") from error
            self._show(share=UPLOAD_SHARE * (offset + len(part)) / self._size)
            if offset + len(part) == self._size:
                self._start(replace(self.progress, step="Reading"), lambda: self._import(path, name))
            return self.progress

    def fetch(self, fetch: Fetch, contact: str) -> None:
        with self._lock:
            self.check_idle()
            self._start(
                Progress(id=secrets.token_hex(8), name=fetch.name, step="Asking"), lambda: self._fetch(fetch, contact)
            )

    def stop(self) -> None:
        with self._lock:
            if self.progress.stage == "receiving":
                self._clear()
                self.progress = Progress()
            elif self.progress.stage == "working":
                self._stopped.set()
                self._show(step="Stopping")
                if self._worker:
                    self._worker.kill()

    def take_outcomes(self) -> list[Outcome]:
        """How the last imports ended, once."""
        with self._lock:
            outcomes, self._outcomes = self._outcomes, []
            return outcomes

    def check_idle(self) -> None:
        if self.progress.stage == "working":
            raise Conflict(f"{self.progress.name} is being imported. Wait for it, or stop it.")

    def _start(self, progress: Progress, work: Callable[[], Outcome]) -> None:
        self.progress = replace(progress, stage="working")
        self._stopped.clear()
        threading.Thread(target=self._run, args=[work], name="library intake", daemon=True).start()

    def _run(self, work: Callable[[], Outcome]) -> None:
        try:
            outcome = work()
        except TdtoolError as error:
            outcome = Outcome("error", str(error))
        except Exception:
            log.exception("The import of %s failed", self.progress.name)
            outcome = Outcome("error", OUR_FAULT)
        with self._lock:
            self._clear()
            self._outcomes.append(outcome)
            self._worker, self.progress = None, Progress()

    def _import(self, upload: Path, name: str) -> Outcome:
        store, news = self._store(), dict[str, Any]()
        with self._lock:
            worker = self._worker = None if self._stopped.is_set() else start_worker("tdtool.actions.library_worker")
        order = {"folder": str(self._data_folder), "upload": str(upload), "name": name}
        for news in reports_of(worker, order) if worker else ():
            if news.get("games"):
                share = UPLOAD_SHARE + (1 - UPLOAD_SHARE) * news["share"]
                self._show(step=f"Reading: {many(news['games'], 'game')} so far", share=share)
        if "summary" in news:
            return Outcome("good", news["summary"], tuple(news["warnings"]))
        self._show(step="Taking its games out again", share=None)
        store.remove_unfinished()
        if self._stopped.is_set():
            return Outcome("warning", f"The import of {name} was stopped. {NOT_ADDED}")
        reason = news.get("error", f"The import of {name} stopped unexpectedly")
        return Outcome("error", f"{reason.rstrip('.')}. {NOT_ADDED}")

    def _fetch(self, fetch: Fetch, contact: str) -> Outcome:
        site, games = self._sites[fetch.site], 0

        def arrived(count: int) -> None:
            nonlocal games
            games += count
            if self._stopped.is_set():
                raise CancelledError
            self._show(step=f"Fetching: {many(games, 'game')} so far", share=fetch.most and min(1, games / fetch.most))

        def pause(seconds: float) -> None:
            end = time.monotonic() + seconds
            while (left := end - time.monotonic()) > 0:
                self._show(step=f"{site.title} asks for a pause. Going on in {math.ceil(left)} s")
                if self._stopped.wait(min(1, left)):
                    raise CancelledError

        trouble = None
        try:
            with suppress(CancelledError):
                fetch.run(self._store(), Asker(site, pause, arrived, contact))
        except TdtoolError as error:
            trouble = str(error)
        done = fetch.so_far
        player = fetch.name if done.added.new or done.added.duplicates else ""
        if trouble and not player:
            return Outcome("error", trouble)
        cut_short = trouble or "The fetch was stopped." * self._stopped.is_set()
        message = f"{cut_short} {done.summary} Fetch again to go on." if cut_short else done.summary
        return Outcome("warning" if cut_short else "good", message, tuple(done.warnings), player)

    def _show(self, **news: Any) -> None:
        with self._lock:
            self.progress = replace(self.progress, **news)

    def _clear(self) -> None:
        """Also what a killed import left behind."""
        shutil.rmtree(self._uploads, ignore_errors=True)
