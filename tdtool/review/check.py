"""The check: a deeper look at each blunder and missed win, which confirms it or withdraws it."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess

from tdtool.review.accuracy import TURNING_COST, WIN_GONE, WINNING, judge, move_cost, own_win_percent, win_percent
from tdtool.review.evaluation import Evaluation, Search
from tdtool.review.game import SIDES, Game, Played


@dataclass(frozen=True)
class Check:
    """What the deeper search made of a move. It is `confirmed` if the move still costs 15 or more."""

    confirmed: bool
    saw_win: bool
    cost: float
    engine: str
    depth: int
    best: str | None


def looks_like_missed_win(before: float, after: float, mover: chess.Color) -> bool:
    return own_win_percent(before, mover) >= WINNING and own_win_percent(after, mover) <= WIN_GONE


def is_suspect(before: float, after: float, mover: chess.Color) -> bool:
    """Whether the review takes a move for a blunder or a missed win, from White's win% around it."""
    return judge(move_cost(before, after, mover)) == "blunder" or looks_like_missed_win(before, after, mover)


def suspect_moves(game: Game, evaluations: Mapping[int, Evaluation]) -> list[Played]:
    chances = {ply: win_percent(evaluation) for ply, evaluation in evaluations.items()}
    evaluated = (move for move in game.played if move.ply - 1 in chances and move.ply in chances)
    return [move for move in evaluated if is_suspect(chances[move.ply - 1], chances[move.ply], SIDES[move.side])]


def plies_to_check(game: Game, evaluations: Mapping[int, Evaluation]) -> set[int]:
    """The positions before and after each suspect move."""
    return {ply for move in suspect_moves(game, evaluations) for ply in (move.ply - 1, move.ply)} - game.settled.keys()


def check_move(game: Game, move: Played, checks: Mapping[int, Search]) -> Check | None:
    """None until the check has searched both sides of the move."""
    first, second = checks.get(move.ply - 1), checks.get(move.ply)
    outcome = second.evaluation if second else game.settled.get(move.ply)
    if first is None or outcome is None:
        return None
    mover, before, after = SIDES[move.side], win_percent(first.evaluation), win_percent(outcome)
    cost = move_cost(before, after, mover)
    return Check(
        confirmed=cost >= TURNING_COST,
        saw_win=own_win_percent(before, mover) >= WINNING > own_win_percent(after, mover),
        cost=cost,
        engine=first.engine,
        depth=min(first.depth, (second or first).depth),
        best=next(iter(first.lines[0].sans), None),
    )
