"""Asking Stockfish for evaluations over UCI, so that one position always gets the same answer."""

import atexit
import logging
import shutil
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, wait
from functools import lru_cache
from pathlib import Path
from typing import Self

import chess
import chess.engine

from tdtool.errors import EngineTrouble
from tdtool.review.evaluation import Centipawns, Evaluation, Mate

DEFAULT_DEPTH = 11
MAX_DEPTH = 40
START_SECONDS = 20
# Both change what a search finds, so they are fixed here and not left to an engine's defaults.
OPTIONS = {"Threads": 1, "Hash": 16}
FAILURES = (chess.engine.EngineError, OSError, CancelledError)

# Without a handler, every line that a wrong program prints would reach the user beside our own message.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Stockfish:
    """A running engine, for use in a `with` block. If tdtool is killed, the engine ends as its input closes.

    `patience` is the seconds after which a silent engine counts as hung; the default grows with the depth.
    """

    def __init__(self, program: Path, patience: float | None = None) -> None:
        self._patience = patience
        try:
            self._engine = _start_at_low_priority(program, patience or START_SECONDS)
        except FAILURES as error:
            raise EngineTrouble(
                f"{program} did not answer as a chess engine. Check that it is Stockfish, built for this "
                "computer's processor.",
                code="engine_failed",
            ) from error
        atexit.register(self.close)
        try:
            self.name = self._engine.id.get("name", program.name)
            self._options = {name: value for name, value in OPTIONS.items() if name in self._engine.options}
        except FAILURES as error:
            self.close()
            raise EngineTrouble(f"{program} stopped as soon as it started.", code="engine_failed") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def evaluate(self, board: chess.Board, depth: int) -> Evaluation:
        """The board's earlier moves count, for repetitions. Earlier searches do not."""
        patience = self._patience or 60 * 2 ** (max(0, depth - 16) / 2)
        hung = threading.Event()

        def give_up() -> None:
            hung.set()
            self._engine.close()

        # python-chess waits for ever on a search that is limited by depth alone.
        watchdog = threading.Timer(patience, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            # A new `game` makes the engine forget its hash table and its move ordering.
            found = self._engine.analyse(
                board,
                chess.engine.Limit(depth=depth),
                game=object(),
                info=chess.engine.INFO_SCORE,
                options=self._options,
            )
        except FAILURES as error:
            fault = f"gave no answer in {patience:.0f} seconds" if hung.is_set() else "stopped unexpectedly"
            raise self._trouble(fault, board) from error
        finally:
            watchdog.cancel()
        if "score" not in found:
            raise self._trouble("gave no evaluation", board)
        return _evaluation(found["score"].white())

    def close(self) -> None:
        """End the process, whether or not it still listens."""
        atexit.unregister(self.close)
        self._engine.close()
        wait([self._engine.returncode], timeout=2)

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


def _start_at_low_priority(program: Path, seconds: float) -> chess.engine.SimpleEngine:
    command, flags = [str(program)], 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    elif nice := shutil.which("nice"):
        # On Linux, lowering the priority afterwards would miss the search thread.
        command = [nice, "-n", "10", *command]
    return chess.engine.SimpleEngine.popen_uci(command, timeout=seconds, creationflags=flags)


def _evaluation(score: chess.engine.Score) -> Evaluation:
    centipawns = score.score()
    if centipawns is not None:
        return Centipawns(centipawns)
    return Mate(chess.WHITE if score > chess.engine.Cp(0) else chess.BLACK, abs(score.mate() or 0))
