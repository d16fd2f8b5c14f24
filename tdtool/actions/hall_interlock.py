"""Players must never be a tap away from the engine's view of their games, so two things exclude each other."""

import threading
from typing import Literal

from tdtool.errors import Conflict

Holder = Literal["hall", "live"]

REFUSALS: dict[Holder, str] = {
    "hall": (
        "Games cannot be followed live while the hall's pages are on, because players' phones can reach this "
        "computer. Switch the hall's pages off, or follow the games on another computer."
    ),
    "live": (
        "The hall's pages cannot be switched on while games are followed live, because players' phones would reach "
        "a computer that evaluates their games. Stop following first: Game review, then Follow live."
    ),
}


class HallInterlock:
    """The hall's listener takes it before it opens and releases it after it has closed. So does following live."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holder: Holder | None = None

    def take(self, taker: Holder) -> None:
        """`Conflict`, with the user's message, while the other holds it. Taking it twice is taking it once."""
        with self._lock:
            if refusal := self.refusal(taker):
                raise Conflict(refusal, code=f"{self._holder}_is_on")
            self._holder = taker

    def release(self, taker: Holder) -> None:
        with self._lock:
            if self._holder == taker:
                self._holder = None

    def refusal(self, taker: Holder) -> str | None:
        """What `take` would say now, for a page to show beforehand."""
        holder = self._holder
        return REFUSALS[holder] if holder and holder != taker else None
