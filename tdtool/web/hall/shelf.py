"""The hall's pages, ready to send. Each is drawn and packed once for a state of the tournament, however many ask."""

import gzip
import hashlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tdtool.store.events import EventStore
from tdtool.web.hall.pages import Pages

# While results pour in, an edition is kept for some multiple of the time that went into it: the rest is the director's.
SHORTEST_LIFE, LONGEST_LIFE, LIFE_PER_WORK = 1.0, 10.0, 10


@dataclass(frozen=True, slots=True)
class Packed:
    plain: bytes
    zipped: bytes
    etag: str  # of the content, so that a change elsewhere in the tournament sends nothing anew


def packed(plain: bytes) -> Packed:
    return Packed(plain, gzip.compress(plain, 6, mtime=0), hashlib.sha256(plain).hexdigest()[:20])


@dataclass(slots=True)
class _Edition:
    version: int
    pages: Pages
    made: float
    work: float = 0.0
    ready: dict[str, Packed] = field(default_factory=dict)

    @property
    def kept_until(self) -> float:
        return self.made + min(max(LIFE_PER_WORK * self.work, SHORTEST_LIFE), LONGEST_LIFE)


class Shelf:
    def __init__(self, store: EventStore, event_id: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._event_id, self._clock = store, event_id, clock
        self._lock = threading.Lock()
        self._edition: _Edition | None = None
        self._next_look = 0.0

    def page(self, name: str) -> Packed | None:
        edition = self._edition
        if edition and self._clock() < self._next_look and (ready := edition.ready.get(name)):
            return ready
        with self._lock:
            edition = self._current()
            if name not in edition.ready and (draw := edition.pages.drawers.get(name)):
                started = self._clock()
                edition.ready[name] = packed(draw().encode())
                edition.work += self._clock() - started
            return edition.ready.get(name)

    def _current(self) -> _Edition:
        now, edition = self._clock(), self._edition
        if edition and now < max(self._next_look, edition.kept_until):
            return edition
        stored = self._store.load(self._event_id)
        if edition is None or edition.version != stored.version:
            self._edition = edition = _Edition(stored.version, Pages(stored), now)
            edition.work = self._clock() - now
        self._next_look = now + SHORTEST_LIFE
        return edition
