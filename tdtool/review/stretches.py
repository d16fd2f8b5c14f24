"""How a game's positions are put to the engine, so that the same question always gets the same answer.

An engine is up to a third faster in a position when it has just searched the one before, but what it then
finds depends on that. So a game is cut into stretches at fixed plies, however many engines share the work, and
each stretch begins with a blank memory. The opening positions, which games share, each stand alone.
"""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

import chess

from tdtool.review.game import Game

OPENING_PLIES = 8
STRETCH_PLIES = 12


@dataclass(frozen=True, slots=True)
class Position:
    """`key` stands for all that the engine's answer depends on, apart from the engine and its budget."""

    ply: int
    board: chess.Board
    key: str


def stretches(game: Game) -> list[list[Position]]:
    """Every position that needs an engine. The long stretches come first, so the engines finish together."""
    found = []
    for _, run in groupby(single_positions(game, game.open_plies), _stretch_number):
        stretch: list[Position] = []
        for position in run:
            key = _digest(f"{stretch[-1].key} {position.key}") if stretch else position.key
            stretch.append(Position(position.ply, position.board, key))
        found.append(stretch)
    return sorted(found, key=len, reverse=True)


def single_positions(game: Game, plies: Collection[int]) -> Iterator[Position]:
    """Positions to be searched each with a blank memory. Those that the Laws settle are left out."""
    fens = [game.start_fen, *(move.fen for move in game.played)]
    for ply, board in game.positions():
        if ply in plies and ply not in game.settled:
            # Earlier moves matter only once a position has come twice, so that a third time is in reach.
            reversible = [fen.rsplit(" ", 2)[0] for fen in fens[max(0, ply - board.halfmove_clock) : ply + 1]]
            history = reversible if len(set(reversible)) < len(reversible) else reversible[-1:]
            key = _digest(f"{history} {board.halfmove_clock} {game.chess960}")
            yield Position(ply, board.copy(stack=len(history) - 1), key)


def _stretch_number(position: Position) -> int:
    beyond = position.ply - OPENING_PLIES
    return beyond if beyond < 0 else beyond // STRETCH_PLIES


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
