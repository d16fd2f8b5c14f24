"""The accuracy formula. No other module, page or script knows any of these numbers."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

import chess

from tdtool.errors import BadInput
from tdtool.review.evaluation import Centipawns, Evaluation, Mate

Judgement = Literal["dubious", "mistake", "blunder"]

DEFAULT_FORMULA = "mean"
# A stored review records its formula's version. Raise it with any change that would alter a number.
FORMULA_VERSIONS = {"mean": 1}

# A PGN's evaluations follow its moves, so none of them speaks of the position before the first.
USUAL_START = Centipawns(15)

LEAST_COSTS: dict[Judgement, int] = {"blunder": 20, "mistake": 12, "dubious": 6}


def formula_version(formula: str) -> int:
    """The present version of a formula. An unknown name is refused."""
    if formula not in FORMULA_VERSIONS:
        known = " or ".join(f"“{name}”" for name in FORMULA_VERSIONS)
        raise BadInput(f"tdtool has no formula “{formula}”. Use {known}.", code="unknown_formula")
    return FORMULA_VERSIONS[formula]


def win_percent(evaluation: Evaluation) -> float:
    """White's chances, from 0 to 100. A forced mate is the end of the scale, however long it is."""
    if isinstance(evaluation, Mate):
        return 100.0 if evaluation.winner == chess.WHITE else 0.0
    # tanh(x / 2) is 2 / (1 + e^-x) - 1 in a form that no evaluation can overflow.
    return 50 + 50 * math.tanh(0.00368208 * evaluation.value / 2)


def move_cost(before: float, after: float, mover: chess.Color) -> float:
    """The win% that the mover gave up, from White's win% before and after. A gain costs nothing."""
    return max(0.0, before - after if mover == chess.WHITE else after - before)


def move_accuracy(cost: float) -> float:
    return min(100.0, max(0.0, 103.1668 * math.exp(-0.04354 * cost) - 3.1669))


def game_accuracy(move_accuracies: Sequence[float]) -> float | None:
    """The plain mean over one player's moves, opening included. A player who made no move has none."""
    return fmean(move_accuracies) if move_accuracies else None


def judge(cost: float) -> Judgement | None:
    return next((judgement for judgement, least in LEAST_COSTS.items() if cost >= least), None)
