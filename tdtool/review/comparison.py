"""Why the two formulas give a player different accuracies: the way from one to the other, in three steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tdtool.review.accuracy import lichess_working
from tdtool.review.evaluation import Evaluation
from tdtool.review.game import SIDES, Game, Played, Side
from tdtool.review.game_review import player_accuracy

Step = Literal["scale", "weights", "harmonic"]


@dataclass(frozen=True)
class Comparison:
    """`mean` plus the `steps` is `lichess`. `worst` is the move that Lichess scores lowest, at `worst_accuracy`."""

    mean: float
    steps: dict[Step, float]
    lichess: float
    worst: Played
    worst_accuracy: float

    @property
    def largest(self) -> Step:
        """The step that does most to move the figure the way it goes."""
        direction = 1 if self.lichess >= self.mean else -1
        return max(self.steps, key=lambda step: direction * self.steps[step])


def compare_formulas(game: Game, evaluations: Mapping[int, Evaluation], side: Side) -> Comparison | None:
    """None unless both formulas give this player a figure."""
    mean = player_accuracy(game, evaluations, "mean", side)
    if mean is None:
        return None
    working = lichess_working(evaluations, len(game.moves), SIDES[game.played[0].side], SIDES[side])
    if working is None:
        return None
    plain = fmean(working.accuracies)
    # Lichess averages two means, so each has half a say.
    steps: dict[Step, float] = {
        "scale": plain - mean,
        "weights": (working.weighted_mean - plain) / 2,
        "harmonic": (working.harmonic_mean - plain) / 2,
    }
    least = min(working.accuracies)
    worst = [move for move in game.played if move.side == side][working.accuracies.index(least)]
    return Comparison(mean, steps, working.accuracy, worst, least)
