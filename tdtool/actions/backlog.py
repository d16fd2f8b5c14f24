"""What waits for one kind of the library's work, and the thread that does it."""

import logging
import threading
from collections.abc import Callable, Collection, Hashable, Iterable
from concurrent.futures import CancelledError
from itertools import islice
from typing import Generic, TypeVar

from tdtool.errors import OUR_FAULT, TdtoolError

Item = TypeVar("Item", bound=Hashable)

log = logging.getLogger(__name__)


class Backlog(Generic[Item]):
    """`work` takes `batch` items at a time. An error empties the backlog, and stays in `problem` until more come."""

    def __init__(self, work: Callable[[list[Item]], None], batch: int) -> None:
        self.problem: TdtoolError | None = None
        self._work, self._batch = work, batch
        self._changed = threading.Condition()
        self._waiting: dict[Item, None] = {}
        self._running = False

    def add(self, items: Iterable[Item]) -> None:
        """Ahead of those that wait already: someone is looking at these."""
        with self._changed:
            self._waiting = dict.fromkeys(items) | self._waiting
            if self._waiting and not self._running:
                self._running, self.problem = True, None
                threading.Thread(target=self._run, name="library reviews", daemon=True).start()

    def among(self, items: Collection[Item]) -> int:
        """How many of these wait or are in hand."""
        with self._changed:
            return sum(item in self._waiting for item in items)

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
        while items := self._next():
            problem = None
            try:
                self._work(items)
            except CancelledError:
                pass
            except TdtoolError as error:
                problem = error
            except Exception:
                log.exception("The library's work on %s failed", items)
                problem = TdtoolError(OUR_FAULT)
            with self._changed:
                for item in list(self._waiting) if problem else items:
                    self._waiting.pop(item, None)
                self.problem = problem

    def _next(self) -> list[Item]:
        with self._changed:
            items = list(islice(self._waiting, self._batch))
            self._running = bool(items)
            self._changed.notify_all()
            return items
