"""The delay of a broadcast: changes go in as they are seen, and come out when the delay has passed."""

from collections import deque
from collections.abc import Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

STEPS = 300


class Timeline(Generic[Key, Value]):
    """Nothing comes out before `delay` seconds have passed, or more than a step (`delay / STEPS`) after that.

    Changes seen within one step are merged and wait for the latest of them. So however often a file changes, and
    for however long, about `STEPS` values wait for each key. `now` is in seconds on a clock that never goes back.
    """

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self._waiting: deque[tuple[float, dict[Key, Value]]] = deque()

    def __len__(self) -> int:
        return sum(len(changes) for _, changes in self._waiting)

    def record(self, changes: Mapping[Key, Value], now: float) -> None:
        if not changes:
            return
        step = self.delay / STEPS
        merges = self._waiting and (not step or self._waiting[-1][0] // step == now // step)
        earlier = self._waiting.pop()[1] if merges else {}
        self._waiting.append((now, earlier | dict(changes)))

    def release(self, now: float) -> dict[Key, Value]:
        """Take out what is due: the latest value of each key."""
        due: dict[Key, Value] = {}
        while self.wait(now) == 0:
            due |= self._waiting.popleft()[1]
        return due

    def wait(self, now: float) -> float | None:
        """The seconds until something is due, if anything waits."""
        return max(0.0, self._waiting[0][0] + self.delay - now) if self._waiting else None
