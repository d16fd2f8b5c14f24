"""What opening moves cost, where the same move in the same position comes up in several games.

An engine gives a position the same evaluation each time, so its error is repeated too. A shallow review can dislike a
sound main line, and twenty games with that line would seem to prove it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from tdtool.review.accuracy import move_cost, win_percent
from tdtool.review.evaluation import Evaluation
from tdtool.review.insights.own_game import Move, OwnGame

# For one move: about half a pawn.
COSTLY = 5.0

# The key of a position, and a move in it.
Choice = tuple[int, str]
# The check's evaluations before and after.
Checks = Mapping[Choice, Sequence[Evaluation]]


class Unchecked(NamedTuple):
    """A move to be checked, and one game that has it."""

    choice: Choice
    game: int
    ply: int


def opening_moves(games: Sequence[OwnGame], checks: Checks) -> dict[OwnGame, list[Move]]:
    """A repeated move that our engine judged keeps a high cost only as far as the check confirms it. Any other counts
    as an average harmless one. Evaluations that came in a PGN stand.
    """
    repeated = _repeated(games)
    harmless = fmean([move.cost for own in repeated.values() for _, move in own if move.cost < COSTLY] or [0])
    costs = {}
    for choice, own in repeated.items():
        for game, move in own:
            before, after = map(win_percent, checks[choice]) if choice in checks else (0, 0)
            confirmed = move_cost(before, after, game.side)
            costs[game, move.ply] = confirmed if min(confirmed, move.cost) >= COSTLY else harmless
    return {
        game: [
            move._replace(cost=costs[game, move.ply]) if (game, move.ply) in costs else move for move in _early(game)
        ]
        for game in games
    }


def unchecked(games: Sequence[OwnGame], checks: Checks) -> list[Unchecked]:
    """The repeated moves that look costly, those that would matter most first."""
    costs = {
        Unchecked(choice, own[0][0].id, own[0][1].ply): sum(move.cost for _, move in own if move.cost >= COSTLY)
        for choice, own in _repeated(games).items()
        if choice not in checks
    }
    return sorted(filter(costs.get, costs), key=costs.__getitem__, reverse=True)


def _repeated(games: Sequence[OwnGame]) -> dict[Choice, list[tuple[OwnGame, Move]]]:
    played = defaultdict(list)
    for game in games:
        for move in _early(game) if game.by_engine and game.outline.line else ():
            played[game.outline.line[move.ply - 1]].append((game, move))
    return {choice: own for choice, own in played.items() if own[0][0] is not own[-1][0]}


def _early(game: OwnGame) -> list[Move]:
    return [move for move in game.moves if move.phase == "opening"]
