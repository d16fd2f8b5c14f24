"""How easily chance alone would give a difference. Each value or row here stands for one game, never for one move.

A test gives the one-sided probability of a difference at least so far above zero, if there is none.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

Sums = NDArray[np.float64]

# Below this, a difference is the rounding of floats.
NOTHING = 1e-9
# Student's t is then the normal distribution, for our purposes.
MOST_FREEDOM = 1000
LEAST_FOR_A_RANGE = 5


def t_tail(t: float, freedom: int) -> float:
    """Student's, by the finite series for whole degrees of freedom."""
    freedom = min(freedom, MOST_FREEDOM)
    angle = math.atan(t / math.sqrt(freedom))
    series, term = 0.0, math.cos(angle) if freedom % 2 else 1.0
    for power in range(freedom % 2, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = (angle + math.sin(angle) * series) * 2 / math.pi if freedom % 2 else math.sin(angle) * series
    return min(1.0, max(0.0, (1 - within) / 2))


def mean_above_zero(values: Sequence[float]) -> float:
    return _tail(fmean(values), _variance(values) / len(values), len(values) - 1)


def mean_above(values: Sequence[float], others: Sequence[float]) -> float:
    """Welch's variance is too small when a few games happen to lack a bad one, and the pooled variance when they
    spread more than the others. The larger of the two is taken, with the smaller group's degrees of freedom.
    """
    (size, spread), (other_size, other_spread) = ((len(each), _variance(each)) for each in (values, others))
    pooled = ((size - 1) * spread + (other_size - 1) * other_spread) / (size + other_size - 2)
    variance = max(spread / size + other_spread / other_size, pooled / size + pooled / other_size)
    return _tail(fmean(values) - fmean(others), variance, min(size, other_size) - 1)


def figure_above_zero(games: Sums, figure: Callable[[Sums], Sums], telling: int) -> float:
    """By the jackknife: how much the figure moves as each game is left out in turn.

    `figure` gives a value for each row of sums. `telling` is the number of games on the scarcer side of the comparison.
    """
    total = games.sum(axis=0, keepdims=True)
    without_each = figure(total - games)
    return _tail(float(figure(total)[0]), float(without_each.var()) * (len(games) - 1), telling - 1)


def at_least(count: int, games: int, share: float) -> float:
    """The binomial tail: that something with this usual share happens in so many of the games."""

    def log_chance(times: int) -> float:
        ways = math.lgamma(games + 1) - math.lgamma(times + 1) - math.lgamma(games - times + 1)
        return ways + times * math.log(share) + (games - times) * math.log1p(-share)

    return min(1.0, math.fsum(math.exp(log_chance(times)) for times in range(count, games + 1)))


def likely_range(amounts: Sequence[float], sizes: Sequence[float] | None = None) -> tuple[float, float] | None:
    """95%, for the sum of `amounts` over the sum of `sizes`, or for their mean. None for too few games to tell."""
    sizes = sizes or [1] * len(amounts)
    if len(amounts) < LEAST_FOR_A_RANGE or not any(amounts):
        return None
    ratio = sum(amounts) / sum(sizes)
    variance = _variance([amount - ratio * size for amount, size in zip(amounts, sizes, strict=True)])
    margin = _t_for_95(min(len(amounts) - 1, MOST_FREEDOM)) * math.sqrt(variance / len(amounts)) / fmean(sizes)
    return max(0.0, ratio - margin), ratio + margin


def growth_needed(chance: float, wanted: float) -> float:
    """How many times the games it would take for the same difference to be as sure as wanted."""
    if chance >= 0.5:
        return math.inf
    return (NormalDist().inv_cdf(wanted) / NormalDist().inv_cdf(max(chance, wanted))) ** 2


def _tail(difference: float, variance: float, freedom: int) -> float:
    if abs(difference) < NOTHING:
        return 0.5
    return t_tail(difference / max(math.sqrt(variance), NOTHING), freedom)


def _variance(values: Sequence[float]) -> float:
    return float(np.var(values, ddof=1))


@cache
def _t_for_95(freedom: int) -> float:
    low, high = 1.0, 20.0
    while high - low > 1e-4:
        middle = (low + high) / 2
        low, high = (middle, high) if t_tail(middle, freedom) > 0.025 else (low, middle)
    return high
