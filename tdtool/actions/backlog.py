"""Games that wait for one kind of work, and the thread that does it."""

import logging
import threading
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import CancelledError
from itertools import islice

from tdtool.errors import OUR_FAULT, TdtoolError

log = logging.getLogger(__name__)


class Backlog:
    """`work` takes `batch` games at a time. An error empties the backlog, and stays in `problem` until more come."""

    def __init__(self, work: Callable[[list[int]], None], batch: int) -> None:
        self.problem: TdtoolError | None = None
        self._work, self._batch = work, batch
        self._changed = threading.Condition()
        self._waiting: dict[int, None] = {}
        self._running = False

    def add(self, games: Iterable[int]) -> None:
        """Ahead of those that wait already: someone is looking at these."""
        with self._changed:
            self._waiting = dict.fromkeys(games) | self._waiting
            if self._waiting and not self._running:
                self._running, self.problem = True, None
                threading.Thread(target=self._run, name="library reviews", daemon=True).start()

    def among(self, games: Collection[int]) -> int:
        """How many of these wait or are in hand."""
        with self._changed:
            return sum(game in self._waiting for game in games)

    def __len__(self) -> int:
        return len(self._waiting)

    def clear(self) -> None:
        with self._changed:
            self._waiting = {}

    def wait(self, seconds: float) -> None:
        """Until there is nothing left, but no longer than this."""
        with self._changed:
            self._changed.wait_for(lambda: not self._running, seconds)

    def _run(self) -> None:
        while games := self._next():
            problem = None
            try:
                self._work(games)
            except CancelledError:
                pass
            except TdtoolError as error:
                problem = error
            except Exception:
                log.exception("Reviewing the library's games %s failed", games)
                problem = TdtoolError(OUR_FAULT)
            with self._changed:
                for game in list(self._waiting) if problem else games:
                    self._waiting.pop(game, None)
                self.problem = problem

    def _next(self) -> list[int]:
        with self._changed:
            games = list(islice(self._waiting, self._batch))
            self._running = bool(games)
            self._changed.notify_all()
            return games
