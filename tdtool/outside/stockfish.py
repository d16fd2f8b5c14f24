"""Asking one Stockfish process about positions, over UCI."""

import asyncio
import atexit
import logging
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, wait
from functools import lru_cache
from pathlib import Path
from typing import Self, cast

import chess
import chess.engine

from tdtool.errors import EngineTrouble
from tdtool.outside.uci_reports import RecordingUci, last_complete_depth
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Search

START_SECONDS = 20
SILENT_SECONDS = 15
GLANCE_SECONDS = 0.05
# Both change what a search finds, so they are fixed here and not left to an engine's defaults.
OPTIONS = {"Threads": 1, "Hash": 16}
FAILURES = (chess.engine.EngineError, OSError, CancelledError, RuntimeError)

log = logging.getLogger(__name__)
# Without a handler, every line that a wrong program prints would reach the user beside our own message.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Interrupted(Exception):
    """The search was no longer wanted. The engine can take another."""


class Stockfish:
    """A running engine, for use in a `with` block. If tdtool is killed, the engine ends as its input closes.

    `patience` is the seconds after which a silent engine counts as hung; the default grows with the budget.
    """

    def __init__(self, program: Path, patience: float | None = None) -> None:
        self._patience = patience
        self._memory = object()
        try:
            self._engine = _start_at_low_priority(program, patience or START_SECONDS)
        except FAILURES as error:
            raise EngineTrouble(
                f"{program} did not answer as a chess engine. Check that it is Stockfish, built for this "
                "computer's processor.",
                code="engine_failed",
            ) from error
        atexit.register(self.close)
        self._uci = cast(RecordingUci, self._engine.protocol)
        # An engine that ends under a search which nobody waits for would have asyncio print that as a fault.
        self._uci.loop.set_exception_handler(lambda _loop, context: log.debug("%s", context))
        try:
            self.name = self._engine.id.get("name", program.name)
            self._offered = set(self._engine.options)
        except FAILURES as error:
            self.close()
            raise EngineTrouble(f"{program} stopped as soon as it started.", code="engine_failed") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def search(
        self, board: chess.Board, budget: Budget, *, afresh: bool = True, wanted: Callable[[], bool] = lambda: True
    ) -> Search:
        """`afresh` makes the engine forget its earlier searches. `wanted` is asked again and again meanwhile."""
        if afresh:
            self._memory = object()
        patience = self._patience or _patience_for(budget)
        self._uci.last_heard = time.monotonic()
        try:
            if self._engine.returncode.done():
                raise chess.engine.EngineTerminatedError
            running = asyncio.run_coroutine_threadsafe(self._listen(board, budget), self._uci.loop)
            while not wait([running], GLANCE_SECONDS).done and not running.cancelled():
                if not wanted():
                    running.cancel()
                    raise Interrupted
                if time.monotonic() - self._uci.last_heard > patience:
                    self.close()
                    raise self._trouble(f"gave no answer in {patience:.0f} seconds", board)
            heard = running.result()
        except FAILURES as error:
            raise self._trouble("stopped unexpectedly", board) from error
        if not (found := last_complete_depth(board, heard)):
            raise self._trouble("gave no evaluation", board)
        return Search(self.name, *found)

    def close(self) -> None:
        """End the process, whether or not it still listens."""
        atexit.unregister(self.close)
        self._engine.close()
        wait([self._engine.returncode], timeout=2)

    async def _listen(self, board: chess.Board, budget: Budget) -> list[str]:
        with await self._uci.analysis(
            board,
            chess.engine.Limit(depth=budget.depth, time=budget.seconds),
            multipv=budget.lines if "MultiPV" in self._offered else None,
            game=self._memory,
            info=chess.engine.INFO_NONE,
            options={name: value for name, value in OPTIONS.items() if name in self._offered},
        ) as analysis:
            # Not wait(): cancelling that would cancel a future which python-chess still means to fill.
            async for _ in analysis:
                pass
        return self._uci.heard

    def _trouble(self, fault: str, board: chess.Board) -> EngineTrouble:
        return EngineTrouble(
            f"{self.name} {fault} at move {board.fullmove_number}. Try again; if it happens again, "
            "install Stockfish anew.",
            code="engine_failed",
        )


def engine_name(program: Path) -> str:
    """What the engine calls itself. It is started to ask only when the file is new or has changed."""
    try:
        return _name_of(program, program.stat().st_mtime_ns)
    except OSError as error:
        raise EngineTrouble(f"{program} cannot be read: {error.strerror}.", code="no_engine") from error


@lru_cache(maxsize=8)
def _name_of(program: Path, _modified: int) -> str:
    with Stockfish(program) as engine:
        return engine.name


def _patience_for(budget: Budget) -> float:
    if budget.seconds:
        return SILENT_SECONDS + budget.seconds
    # A search takes about twice as long for every two plies, and an engine may be silent for a whole one.
    return float(SILENT_SECONDS * 2 ** (max(0, budget.depth - 14) / 2))


def _start_at_low_priority(program: Path, seconds: float) -> chess.engine.SimpleEngine:
    command, flags = [str(program)], 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    elif nice := shutil.which("nice"):
        # On Linux, lowering the priority afterwards would miss the search thread.
        command = [nice, "-n", "10", *command]
    return chess.engine.SimpleEngine.popen(RecordingUci, command, timeout=seconds, creationflags=flags)
