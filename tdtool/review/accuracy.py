"""The accuracy formulas. No other module, page or script knows any of these numbers."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import chess

from tdtool.errors import BadInput
from tdtool.review.evaluation import Centipawns, Evaluation, Mate

Judgement = Literal["dubious", "mistake", "blunder"]

DEFAULT_FORMULA = "mean"

# A PGN's evaluations follow its moves, so none of them speaks of the position before the first.
USUAL_START = Centipawns(15)

LEAST_COSTS: dict[Judgement, int] = {"blunder": 20, "mistake": 12, "dubious": 6}
# The check's scale, in the mover's own win%. 75 is about three pawns up and 60 about one.
TURNING_COST = 15
WINNING = 75
WIN_GONE = WINNING - TURNING_COST

LICHESS_MOST_CENTIPAWNS = 1000


def win_percent(evaluation: Evaluation) -> float:
    """White's chances, from 0 to 100. A forced mate is the end of the scale, however long it is."""
    if isinstance(evaluation, Mate):
        return 100.0 if evaluation.winner == chess.WHITE else 0.0
    # tanh(x / 2) is 2 / (1 + e^-x) - 1 in a form that no evaluation can overflow.
    return 50 + 50 * math.tanh(0.00368208 * evaluation.value / 2)


def own_win_percent(whites: float, side: chess.Color) -> float:
    return whites if side == chess.WHITE else 100 - whites


def move_cost(before: float, after: float, mover: chess.Color) -> float:
    """The win% that the mover gave up, from White's win% before and after. A gain costs nothing."""
    return max(0.0, before - after if mover == chess.WHITE else after - before)


def move_accuracy(cost: float) -> float:
    return _within(0, 103.1668 * math.exp(-0.04354 * cost) - 3.1669, 100)


def game_accuracy(move_accuracies: Sequence[float]) -> float | None:
    """The plain mean over one player's moves, opening included. A player who made no move has none."""
    return fmean(move_accuracies) if move_accuracies else None


def judge(cost: float) -> Judgement | None:
    return next((judgement for judgement, least in LEAST_COSTS.items() if cost >= least), None)


@dataclass(frozen=True, slots=True)
class LichessWorking:
    """One player's moves as Lichess scores them. `weights` say how much the chances swung around each."""

    accuracies: list[float]
    weights: list[float]

    @property
    def weighted_mean(self) -> float:
        return fmean(self.accuracies, self.weights)

    @property
    def harmonic_mean(self) -> float:
        return 1 / fmean([1 / max(1, accuracy) for accuracy in self.accuracies])

    @property
    def accuracy(self) -> float:
        return min(100.0, (self.weighted_mean + self.harmonic_mean) / 2)


def lichess_working(
    evaluations: Mapping[int, Evaluation], plies: int, first: chess.Color, side: chess.Color
) -> LichessWorking | None:
    """Lichess gives neither player a figure unless both have a move that counts. A mating move does not."""
    counted = [evaluations[ply] for ply in range(1, plies + 1)]
    if counted and isinstance(counted[-1], Mate) and counted[-1].moves == 0:
        counted.pop()
    if len(counted) < 2:
        return None
    chances = [_lichess_win_percent(evaluation) for evaluation in (USUAL_START, *counted)]
    window = int(_within(2, len(counted) // 10, 8))
    working = LichessWorking([], [])
    for ply in range(1 if side == first else 2, len(chances), 2):
        working.accuracies.append(_lichess_move_accuracy(move_cost(chances[ply - 1], chances[ply], side)))
        start = max(0, ply - window + 1)
        working.weights.append(_within(0.5, _deviation(chances[start : start + window]), 12))
    return working


def _lichess_win_percent(evaluation: Evaluation) -> float:
    most = LICHESS_MOST_CENTIPAWNS
    if isinstance(evaluation, Mate):
        return win_percent(Centipawns(most if evaluation.winner == chess.WHITE else -most))
    return win_percent(Centipawns(int(_within(-most, evaluation.value, most))))


def _lichess_move_accuracy(cost: float) -> float:
    # The added point is Lichess's allowance for an imperfect analysis.
    return _within(0, 103.1668100711649 * math.exp(-0.04354415386753951 * cost) - 3.166924740191411 + 1, 100)


def _deviation(values: Sequence[float]) -> float:
    # The population's. statistics.pstdev works in fractions, which would take longer than the rest of a review.
    mean = fmean(values)
    return math.sqrt(fmean([(value - mean) ** 2 for value in values]))


def _within(least: float, value: float, most: float) -> float:
    return float(min(most, max(least, value)))


def _by_mean(evaluations: Mapping[int, Evaluation], plies: int, first: chess.Color, side: chess.Color) -> float | None:
    own = range(1 if side == first else 2, plies + 1, 2)
    costs = (move_cost(win_percent(evaluations[ply - 1]), win_percent(evaluations[ply]), side) for ply in own)
    return game_accuracy([move_accuracy(cost) for cost in costs])


def _by_lichess(
    evaluations: Mapping[int, Evaluation], plies: int, first: chess.Color, side: chess.Color
) -> float | None:
    working = lichess_working(evaluations, plies, first, side)
    return working.accuracy if working else None


@dataclass(frozen=True, slots=True)
class Formula:
    """`accuracy` takes the evaluations by ply, the number of plies, who moved first and whose figure is wanted.

    Any change that would alter a figure raises `version`, and comes with a migration and a line in CHANGELOG.md.
    """

    version: int
    accuracy: Callable[[Mapping[int, Evaluation], int, chess.Color, chess.Color], float | None]
    needs_start: bool


FORMULAS = {"mean": Formula(1, _by_mean, needs_start=True), "lichess": Formula(1, _by_lichess, needs_start=False)}


def formula_version(formula: str) -> int:
    """The present version of a formula. An unknown name is refused."""
    if formula not in FORMULAS:
        known = " or ".join(f"“{name}”" for name in FORMULAS)
        raise BadInput(f"tdtool has no formula “{formula}”. Use {known}.", code="unknown_formula")
    return FORMULAS[formula].version
