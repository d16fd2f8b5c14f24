"""What a benchmark is made of."""

from collections.abc import Callable
from dataclasses import dataclass

LIMIT = 40  # seconds for one run of a peer


@dataclass(frozen=True)
class Case:
    """One job, done by tdtool and by a peer.

    `inputs(folder, size)` writes what both sides need. A side is called as `side(folder, size, timed)`, in a process
    that loads only that function's module. It hands the work to `timed`, and returns its answer in a form that the
    other side's can equal.
    """

    name: str
    title: str
    usual: int | None  # None for a job that has no size
    unit: str
    inputs: Callable | None
    ours: Callable
    peer: Callable | None = None
    peer_name: str = "None"
    same_answer: bool = True  # False where the peer does only the nearest job
    limit: int = LIMIT

    @property
    def sizes(self):
        return (self.usual, 10 * self.usual) if self.usual else (None,)
