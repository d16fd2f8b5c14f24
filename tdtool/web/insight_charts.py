"""Where a topic's figures go in its chart, in percent of the width."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tdtool.review.insights.topic import Group

STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
MOST_TICKS = 6


@dataclass(frozen=True)
class Scale:
    ticks: range

    def at(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(100 * (min(max(value, low), high) - low) / (high - low), 2)


def scale_of(values: Iterable[float], *, from_zero: bool) -> Scale:
    """Accuracies lie close together and far from zero, so they are dots on a part of the scale."""
    figures = list(values) or [0]
    low, high = (0, max(figures)) if from_zero else (min(min(figures), max(figures) - 4), min(100, max(figures)))
    step = next((each for each in STEPS if (high - low) / each <= MOST_TICKS - 2), STEPS[-1])
    first = max(0, math.floor(low / step) * step)
    return Scale(range(first, max(math.ceil(high / step) * step, first + step) + 1, step))


def groups_scale(groups: Iterable[Group], charted: str) -> Scale:
    values = (
        figure
        for group in groups
        for figure in (group.figures[charted], group.figures.get("opponents"), *(group.likely or ()))
        if isinstance(figure, int | float)
    )
    return scale_of(values, from_zero=charted != "accuracy")
