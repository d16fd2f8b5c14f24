"""How hard an engine is asked to look."""

from dataclasses import dataclass

DEFAULT_DEPTH = 11
CHECK_DEPTH = 24
CHECK_SECONDS = 2.0
MAX_DEPTH = 40
MAX_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Budget:
    """The search of one position ends at `depth` or after `seconds`, whichever comes first."""

    depth: int = DEFAULT_DEPTH
    seconds: float | None = None
    lines: int = 3


# Enough for the shape of a graph, at a few milliseconds a position. Depth 5 shows four times as many
# swings that are not there.
QUICK = Budget(7, lines=1)
