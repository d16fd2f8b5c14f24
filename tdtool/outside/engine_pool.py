"""Several Stockfish processes behind one queue. They start when there is work and end when there is none."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count
from pathlib import Path

import chess

from tdtool.errors import EngineTrouble
from tdtool.outside.stockfish import Interrupted, Stockfish
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Search

MOST_ENGINES = 8  # a recent Stockfish takes some 250 MB
IDLE_SECONDS = 30
ATTEMPTS = 3


class Urgency(IntEnum):
    """The lowest goes first, and takes an engine from a higher one if none is free."""

    QUICK = 0
    LIVE = 1
    ASKED = 2
    ASKED_CHECK = 3
    BULK = 4
    BULK_CHECK = 5


@dataclass
class Errand:
    """On whose behalf searches are made. Changing it takes effect on those that are waiting or running."""

    urgency: Urgency
    cancelled: bool = False


@dataclass(eq=False)
class _Task:
    boards: Sequence[chess.Board]
    budget: Budget
    errand: Errand
    urgency: Urgency | None
    on_search: Callable[[int, Search], None]
    number: int
    future: Future[list[Search]] = field(default_factory=Future)
    failures: int = 0

    def rank(self) -> Urgency:
        return self.errand.urgency if self.urgency is None else self.urgency


def engines_for_this_machine() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(MOST_ENGINES, cores - 1 if cores > 4 else cores)


class EnginePool:
    def __init__(self, program: Path, size: int | None = None, patience: float | None = None) -> None:
        self.size = size or engines_for_this_machine()
        self._program, self._patience = program, patience
        self._changed = threading.Condition()
        self._waiting: list[_Task] = []
        self._numbers = count()
        self._workers: list[threading.Thread] = []
        self._idle = 0
        self._closed = False

    def submit(
        self,
        boards: Sequence[chess.Board],
        budget: Budget,
        errand: Errand,
        on_search: Callable[[int, Search], None] = lambda _place, _search: None,
        urgency: Urgency | None = None,
    ) -> Future[list[Search]]:
        """Have one engine search the boards in order, from a blank memory. `urgency` overrides the errand's.

        A task that is put off, or whose engine fails, starts again from its first board, so `on_search` may hear
        of a board twice. The future raises `EngineTrouble` after three failures, or `CancelledError`.
        """
        with self._changed:
            if self._closed:
                raise CancelledError
            task = _Task(boards, budget, errand, urgency, on_search, next(self._numbers))
            self._waiting.append(task)
            if len(self._waiting) > self._idle and len(self._workers) < self.size:
                self._workers.append(threading.Thread(target=self._work, name="engine", daemon=True))
                self._workers[-1].start()
            self._changed.notify()
        return task.future

    def close(self) -> None:
        """Cancel all work and wait for the engines to end."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            workers = list(self._workers)
        for worker in workers:
            worker.join()

    def _work(self) -> None:
        engine: Stockfish | None = None
        while task := self._next():
            try:
                engine = engine or Stockfish(self._program, self._patience)
                task.future.set_result(self._search(engine, task))
            except Interrupted:
                self._put_back(task)
            except Exception as error:
                if engine:
                    engine.close()
                engine, task.failures = None, task.failures + 1
                if isinstance(error, EngineTrouble) and task.failures < ATTEMPTS:
                    self._put_back(task)
                else:
                    task.future.set_exception(error)
        if engine:
            engine.close()

    def _search(self, engine: Stockfish, task: _Task) -> list[Search]:
        found: list[Search] = []
        for place, board in enumerate(task.boards):
            if not self._may_go_on(task):
                raise Interrupted
            found.append(engine.search(board, task.budget, afresh=not place, wanted=lambda: self._may_go_on(task)))
            task.on_search(place, found[-1])
        return found

    def _may_go_on(self, task: _Task) -> bool:
        with self._changed:
            self._drop_cancelled()
            outranked = not self._idle and any(other.rank() < task.rank() for other in self._waiting)
            return not (outranked or task.errand.cancelled or self._closed)

    def _put_back(self, task: _Task) -> None:
        with self._changed:
            self._waiting.append(task)

    def _next(self) -> _Task | None:
        """The most urgent task, the oldest first. None tells the worker to end."""
        with self._changed:
            self._idle += 1
            self._changed.wait_for(lambda: self._drop_cancelled() or self._closed, IDLE_SECONDS)
            self._idle -= 1
            if not self._waiting:
                self._workers.remove(threading.current_thread())
                return None
            task = min(self._waiting, key=lambda each: (each.rank(), each.number))
            self._waiting.remove(task)
            return task

    def _drop_cancelled(self) -> bool:
        """Whether any task is left."""
        for task in [each for each in self._waiting if each.errand.cancelled or self._closed]:
            self._waiting.remove(task)
            task.future.set_exception(CancelledError())
        return bool(self._waiting)
