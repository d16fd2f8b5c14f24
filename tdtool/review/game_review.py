"""The review of a game from raw evaluations. The field names here are public: they are the JSON keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from tdtool.review import accuracy
from tdtool.review.accuracy import DEFAULT_FORMULA, FORMULAS, Judgement, win_percent
from tdtool.review.check import Check, check_move, is_suspect, looks_like_missed_win
from tdtool.review.evaluation import Evaluation, Findings, Search
from tdtool.review.game import SIDES, Game, Played, Side, missing_plies


@dataclass(frozen=True)
class BestMove:
    """A move that the engine would consider. `win_percent` is White's, and `line` begins with the move."""

    san: str
    uci: str
    evaluation: str
    win_percent: float
    line: tuple[str, ...]


@dataclass(frozen=True)
class MoveReview(Played):
    """`win_percent` is White's, after the move. A figure is null while an evaluation it needs is missing.

    While `provisional`, `win_percent` and `evaluation` are the quick pass's. `best` is for the position before.
    """

    evaluation: str | None
    win_percent: float | None
    provisional: bool
    cost: float | None
    accuracy: float | None
    judgement: Judgement | None
    best: list[BestMove]
    check: Check | None
    turning_point: bool
    missed_win: bool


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
    start_fen: str
    start_evaluation: str | None
    start_win_percent: float | None
    moves: list[MoveReview]


def review_game(
    game: Game, evaluations: Mapping[int, Evaluation], formula: str = DEFAULT_FORMULA, findings: Findings | None = None
) -> Review:
    """Review as much of the game as the evaluations, by ply, allow. `findings` add best moves and checks."""
    findings = findings or Findings()
    shown = {ply: search.evaluation for ply, search in findings.quick.items()} | dict(evaluations)
    return Review(
        white=PlayerReview(game.white, player_accuracy(game, evaluations, formula, "white")),
        black=PlayerReview(game.black, player_accuracy(game, evaluations, formula, "black")),
        result=game.result,
        formula=formula,
        formula_version=accuracy.formula_version(formula),
        start_fen=game.start_fen,
        start_evaluation=str(shown[0]) if 0 in shown else None,
        start_win_percent=win_percent(shown[0]) if 0 in shown else None,
        moves=[_review_move(game, move, evaluations, shown.get(move.ply), findings) for move in game.played],
    )


def player_accuracy(game: Game, evaluations: Mapping[int, Evaluation], formula: str, side: Side) -> float | None:
    # A figure for part of a game would pass for the whole game's.
    if not game.moves or missing_plies(game, evaluations, formula):
        return None
    return FORMULAS[formula].accuracy(evaluations, len(game.moves), SIDES[game.played[0].side], SIDES[side])


def _review_move(
    game: Game, move: Played, evaluations: Mapping[int, Evaluation], shown: Evaluation | None, findings: Findings
) -> MoveReview:
    cost, check, missed_win = None, None, False
    if move.ply - 1 in evaluations and move.ply in evaluations:
        swing = win_percent(evaluations[move.ply - 1]), win_percent(evaluations[move.ply]), SIDES[move.side]
        cost = accuracy.move_cost(*swing)
        check = check_move(game, move, findings.checks) if is_suspect(*swing) else None
        missed_win = bool(check and check.confirmed and check.saw_win and looks_like_missed_win(*swing))
    return MoveReview(
        **vars(move),
        evaluation=None if shown is None else str(shown),
        win_percent=None if shown is None else win_percent(shown),
        provisional=shown is not None and move.ply not in evaluations,
        cost=cost,
        accuracy=None if cost is None else accuracy.move_accuracy(cost),
        judgement=None if cost is None else accuracy.judge(cost),
        best=best_moves(findings.searches.get(move.ply - 1)),
        check=check,
        turning_point=bool(check and check.confirmed),
        missed_win=missed_win,
    )


def best_moves(search: Search | None) -> list[BestMove]:
    return [
        BestMove(line.sans[0], line.uci, str(line.evaluation), win_percent(line.evaluation), line.sans)
        for line in (search.lines if search else ())
        if line.uci
    ]
