"""The moves of a review that its check has confirmed."""

from dataclasses import dataclass

from tdtool.review.accuracy import own_win_percent, win_percent
from tdtool.review.evaluation import Findings
from tdtool.review.game import SIDES, Game, evaluations_of
from tdtool.review.game_review import review_game


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """`before` and `cost` are in the mover's own win%, as the check found them."""

    ply: int
    move: str
    white: bool
    before: float
    cost: float
    best: str | None
    missed_win: bool
    depth: int


def turning_points(game: Game, findings: Findings) -> list[TurningPoint]:
    review = review_game(game, evaluations_of(game, findings), findings=Findings(checks=findings.checks))
    return [
        TurningPoint(
            move.ply,
            move.numbered,
            move.side == "white",
            own_win_percent(win_percent(findings.checks[move.ply - 1].evaluation), SIDES[move.side]),
            move.check.cost,
            move.check.best,
            move.missed_win,
            move.check.depth,
        )
        for move in review.moves
        # A move that the check itself prefers only shows that the damage was done earlier.
        if move.check and move.turning_point and move.check.best != move.san
    ]
