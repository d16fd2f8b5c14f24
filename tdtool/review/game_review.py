"""The review of a game from raw evaluations. The field names here are public: they are the JSON keys."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import chess

from tdtool.review import accuracy
from tdtool.review.accuracy import Judgement
from tdtool.review.evaluation import Evaluation
from tdtool.review.game import Game, missing_plies

Side = Literal["white", "black"]


@dataclass(frozen=True)
class MoveReview:
    """`win_percent` is White's, after the move. A figure is null while an evaluation it needs is missing."""

    ply: int
    number: int
    side: Side
    san: str
    win_percent: float | None
    cost: float | None
    accuracy: float | None
    judgement: Judgement | None


@dataclass(frozen=True)
class PlayerReview:
    """`accuracy` is null until every move of the game is evaluated, and for a player who made no move."""

    name: str | None
    accuracy: float | None


@dataclass(frozen=True)
class Review:
    white: PlayerReview
    black: PlayerReview
    result: str
    formula: str
    formula_version: int
    start_win_percent: float | None
    moves: list[MoveReview]


def review_game(game: Game, evaluations: Mapping[int, Evaluation], formula: str = accuracy.DEFAULT_FORMULA) -> Review:
    """Review as much of the game as the evaluations, by ply, allow."""
    chances = {ply: accuracy.win_percent(evaluation) for ply, evaluation in evaluations.items()}
    moves = list(_review_moves(game, chances))
    # A mean over part of a game would pass for the whole game's.
    counted = [] if missing_plies(game, evaluations) else moves
    return Review(
        white=PlayerReview(game.white, _accuracy_of("white", counted)),
        black=PlayerReview(game.black, _accuracy_of("black", counted)),
        result=game.result,
        formula=formula,
        formula_version=accuracy.formula_version(formula),
        start_win_percent=chances.get(0),
        moves=moves,
    )


def _review_moves(game: Game, chances: Mapping[int, float]) -> Iterator[MoveReview]:
    for move, (ply, board) in zip(game.moves, game.positions(), strict=False):
        before, after = chances.get(ply), chances.get(ply + 1)
        cost = None if before is None or after is None else accuracy.move_cost(before, after, board.turn)
        yield MoveReview(
            ply=ply + 1,
            number=board.fullmove_number,
            side="white" if board.turn == chess.WHITE else "black",
            san=board.san(move),
            win_percent=after,
            cost=cost,
            accuracy=None if cost is None else accuracy.move_accuracy(cost),
            judgement=None if cost is None else accuracy.judge(cost),
        )


def _accuracy_of(side: Side, moves: list[MoveReview]) -> float | None:
    return accuracy.game_accuracy([m.accuracy for m in moves if m.side == side and m.accuracy is not None])
