"""Positions and moves as numbers. The library stores them, so a change here is a change of its format."""

from collections.abc import Sequence
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

Squares = NDArray[np.uint64]  # a set of squares for each of many boards, as python-chess's bitboards
Keys = NDArray[np.uint64]

NO_MOVE = 0  # the game ended in this position
# Neither a castling right nor an en passant square can be here.
BLACK_TO_MOVE = chess.BB_E4
STARTS = np.arange(1, 9, dtype=np.uint64)[:, None] * 0x9E3779B97F4A7C15
# A game came to the position `key`, and went on with `move`.
VISIT = np.dtype([("key", "<u8"), ("game", "<u4"), ("move", "<u2")])


class Walk(NamedTuple):
    """One game's positions from its start to its end, each with the move that was played in it."""

    keys: Keys
    moves: NDArray[np.uint16]


def keys_of(boards: Squares) -> Keys:
    """Equal where positions are the same by article 9.2.3 of the Laws, however they were reached.

    A column is a board. Its rows are White's men; the pawns up to the kings; and the rooks that may castle, with the
    square on which a pawn can really be taken en passant, and `BLACK_TO_MOVE`.
    """
    # SplitMix64, started elsewhere for each row: each bit of what goes in reaches every bit of what comes out.
    mixed = boards + STARTS
    mixed ^= mixed >> 30
    mixed *= 0xBF58476D1CE4E5B9
    mixed ^= mixed >> 27
    mixed *= 0x94D049BB133111EB
    mixed ^= mixed >> 31
    keys: Keys = np.bitwise_xor.reduce(mixed)
    return keys


def key_of(board: chess.Board) -> int:
    return int(walk_of(board, ()).keys[0])


def walk_of(start: chess.Board, moves: Sequence[chess.Move]) -> Walk:
    board = start.copy(stack=False)
    boards = [_squares(board)]
    for move in moves:
        board.push(move)
        boards.append(_squares(board))
    codes = [move.from_square | move.to_square << 6 | (move.promotion or 0) << 12 for move in moves]
    return Walk(keys_of(np.array(boards, np.uint64).T), np.array([*codes, NO_MOVE], np.uint16))


def move_of(code: int) -> chess.Move:
    origin, target, promotion = code & 63, code >> 6 & 63, code >> 12
    return chess.Move(
        chess.SQUARES[origin], chess.SQUARES[target], chess.PIECE_TYPES[promotion - 1] if promotion else None
    )


def _squares(board: chess.Board) -> tuple[int, ...]:
    rights = board.clean_castling_rights() | (0 if board.turn == chess.WHITE else BLACK_TO_MOVE)
    if board.ep_square is not None and board.has_legal_en_passant():
        rights |= chess.BB_SQUARES[board.ep_square]
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return board.occupied_co[chess.WHITE], *pieces, rights
