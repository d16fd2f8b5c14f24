"""Baku acceleration (handbook C.04.7)."""

import math
from fractions import Fraction


def baku_group_size(players: int) -> int:
    """Group A is the upper half of those paired in round 1, rounded up to an even number."""
    return 2 * math.ceil(players / 4)


def baku_points(rounds: int, win: Fraction) -> tuple[Fraction, ...]:
    """Group A's virtual points in each accelerated round."""
    accelerated = math.ceil(rounds / 2)
    full = math.ceil(accelerated / 2)
    return (win,) * full + (win / 2,) * (accelerated - full)
