"""One file being followed. It goes from the relay through the delay to the engines and the wall, in that order.

The engines see only what the delay has released, so nothing that they leave in the cache can be early either.
"""

import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tdtool.actions.analysis import Analyst
from tdtool.actions.live_chances import LiveChances, WatchedBoard
from tdtool.actions.live_tiles import Tile, Wall, tile_of
from tdtool.errors import BadInput, EngineTrouble, StorageTrouble
from tdtool.formats.pgn.relay import RelayReader
from tdtool.outside.relay_file import read_relay
from tdtool.review.budget import Budget
from tdtool.review.live_board import BoardKey, LiveBoard, RelayRead
from tdtool.review.relay_trust import TrustedBoards
from tdtool.review.timeline import Timeline

READ_SECONDS = 1.0
ENGINE_SECONDS = 5.0
SHOW_SECONDS = 0.25
# A file is missing, locked or cut for a moment at every rewrite, which is nothing to report.
UNREADABLE_SECONDS = 10
OUR_FAULT = "tdtool ran into a fault of its own, and tdtool.log in its data folder has the details"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    """`first_in` is the seconds until the first boards show. After that, even a countdown would tell of a move."""

    first_in: float | None
    file_trouble: str | None
    no_engine: bool


class Broadcast:
    """`read`, `look_for_engine` and `show` each belong to one thread, so a hung disk or engine stops no other."""

    def __init__(
        self, path: Path, delay: float, engine: Callable[[], tuple[Analyst, Budget]], clock: Callable[[], float]
    ) -> None:
        self.id, self.path, self.delay = secrets.token_hex(8), path, delay
        self.wall = Wall()
        self._find_engine, self._clock = engine, clock
        self._stopped, self._found = threading.Event(), threading.Event()
        self._lock = threading.Lock()
        self._timeline = Timeline[BoardKey, LiveBoard | None](delay)
        self._has_shown = False

        self._reader, self._trusted = RelayReader(), TrustedBoards()
        self._last_read: tuple[bytes, RelayRead] | None = None
        self._sound_at = clock()
        self._file_trouble: str | None = None

        self._engine: tuple[Analyst, Budget] | None = None
        self._no_engine = False

        self._ids = count(1)
        self._boards: dict[BoardKey, tuple[int, WatchedBoard]] = {}
        self._chances: LiveChances | None = None
        self._from_pgn = False

    def start(self) -> None:
        for work in (
            lambda: self._repeat(self.read, READ_SECONDS),
            lambda: self._repeat(self.look_for_engine, ENGINE_SECONDS),
            self._keep_showing,
        ):
            threading.Thread(target=work, name="live", daemon=True).start()

    def stop(self) -> None:
        """Its threads end by themselves, and cancel their searches."""
        self._stopped.set()
        self._found.set()

    def status(self) -> Status:
        with self._lock:
            now = self._clock()
            first_in = None if self._has_shown else self._timeline.wait(now)
        unreadable = now - self._sound_at >= UNREADABLE_SECONDS
        trouble = (self._file_trouble or "reading it takes too long") if unreadable else None
        return Status(first_in, trouble, self._no_engine)

    def read(self) -> None:
        try:
            data = read_relay(self.path)
            if not self._last_read or self._last_read[0] != data:
                self._last_read = data, self._reader.read(data)
        except BadInput as error:
            self._file_trouble = str(error)
            return
        # Taken after the read, so that it is never earlier than the moment at which a move was in the file.
        read, now = self._last_read[1], self._clock()
        changes = self._trusted.take(read, now)
        with self._lock:
            self._timeline.record(changes, now)
        if read.cut:
            self._file_trouble = "it breaks off in the middle of a game"
        else:
            self._file_trouble, self._sound_at = None, now

    def look_for_engine(self) -> None:
        try:
            self._engine, self._no_engine = self._find_engine(), False
        except (EngineTrouble, StorageTrouble):
            self._engine, self._no_engine = None, True

    def show(self) -> None:
        with self._lock:
            now = self._clock()
            released = self._timeline.release(now)
        changes: dict[int, tuple[Tile, LiveBoard] | None] = dict.fromkeys(self._move_on(released))
        self._take_up_engine()
        if self._chances:
            self._chances.work([watched for _, watched in self._boards.values()], now)
        for tile_id, watched in self._boards.values():
            if watched.changed:
                watched.changed = False
                changes[tile_id] = tile_of(tile_id, watched, from_pgn=self._from_pgn), watched.board
        self.wall.put(changes)
        self._has_shown = self._has_shown or bool(released)

    def _drop_searches(self) -> None:
        for _, watched in self._boards.values():
            watched.forget_after(-1)

    def _move_on(self, released: dict[BoardKey, LiveBoard | None]) -> list[int]:
        """The tiles that are gone."""
        gone = []
        for key, board in released.items():
            if board and key in self._boards:
                self._boards[key][1].move_on(board)
            elif board:
                self._boards[key] = next(self._ids), WatchedBoard(board)
            elif key in self._boards:
                tile_id, watched = self._boards.pop(key)
                watched.forget_after(-1)
                gone.append(tile_id)
        return gone

    def _take_up_engine(self) -> None:
        engine, from_pgn, chances = self._engine, self._no_engine, self._chances
        if (engine and engine[0]) != (chances and chances.analyst) or from_pgn != self._from_pgn:
            # Two engines' evaluations are never mixed, nor an engine's with the relay's.
            self._drop_searches()
            self._chances, self._from_pgn = LiveChances(*engine, self._found.set) if engine else None, from_pgn
        elif engine and chances:
            chances.review_budget = engine[1]

    def _keep_showing(self) -> None:
        while not self._stopped.is_set():
            self._found.clear()
            self._attempt(self.show)
            self._found.wait(SHOW_SECONDS)
            # Searches end many times a second. Collecting several at once leaves the interpreter to the pages.
            self._stopped.wait(SHOW_SECONDS / 5)
        self._drop_searches()

    def _repeat(self, step: Callable[[], None], seconds: float) -> None:
        while not self._stopped.is_set():
            self._attempt(step)
            self._stopped.wait(seconds)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except CancelledError:  # the engines were closed, as tdtool ends
            self.stop()
        except Exception:
            # A thread that ended would freeze the boards without a word.
            log.exception("Following %s", self.path)
            self._file_trouble, self._sound_at = OUR_FAULT, float("-inf")
            self._stopped.wait(READ_SECONDS)
