"""A reviewed game as one of its two players had it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from tdtool.review.accuracy import LEAST_COSTS, game_accuracy, move_accuracy, move_cost, own_win_percent, win_percent
from tdtool.review.evaluation import Evaluation
from tdtool.review.insights.outline import Outline, Phase
from tdtool.review.library.heading import Heading


class Move(NamedTuple):
    ply: int
    phase: Phase
    cost: float
    accuracy: float

    @property
    def is_blunder(self) -> bool:
        return self.cost >= LEAST_COSTS["blunder"]


@dataclass(frozen=True, eq=False)
class OwnGame:
    """`chances` are the player's own win% by ply, from the start."""

    id: int
    heading: Heading
    side: chess.Color
    outline: Outline
    chances: list[float]
    moves: list[Move]
    replies: list[Move]
    accuracy: float
    by_engine: bool  # ours, and not the PGN

    @property
    def score(self) -> float:
        whites = self.heading.outcome.whites_score
        return whites if self.side == chess.WHITE else 1 - whites

    @property
    def colour(self) -> str:
        return chess.COLOR_NAMES[self.side]

    @property
    def ending(self) -> str:
        return {1.0: "won", 0.5: "drawn", 0.0: "lost"}[self.score]


def own_game(
    game_id: int,
    heading: Heading,
    side: chess.Color,
    outline: Outline,
    evaluations: Sequence[Evaluation],
    *,
    by_engine: bool = False,
) -> OwnGame | None:
    """`evaluations` are those of all positions. None if the player made no move."""
    whites = [win_percent(each) for each in evaluations]
    moves: dict[chess.Color, list[Move]] = {chess.WHITE: [], chess.BLACK: []}
    for ply in range(1, len(whites)):
        mover = outline.mover(ply)
        cost = move_cost(whites[ply - 1], whites[ply], mover)
        moves[mover].append(Move(ply, outline.phase(ply), cost, move_accuracy(cost)))
    accuracy = game_accuracy([move.accuracy for move in moves[side]])
    if accuracy is None:
        return None
    chances = [own_win_percent(each, side) for each in whites]
    return OwnGame(game_id, heading, side, outline, chances, moves[side], moves[not side], accuracy, by_engine)
