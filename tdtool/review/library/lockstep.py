"""Playing through thousands of games at once: every game's first move, then every game's second.

python-chess takes 20 µs for a move, and whole arrays of boards take a fortieth of that. This only confirms games that
are legal. Whatever it cannot play is python-chess's to read, and to say what is wrong.
"""

import re
from collections.abc import Sequence

import chess
import numpy as np
from numpy.typing import NDArray

from tdtool.review.library.positions import BLACK_TO_MOVE, NO_MOVE, Squares, Walk, keys_of

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]

# What a written move does. 1 to 6 are python-chess's kinds of piece, of which a pawn only advances.
PAWN_TAKES, CASTLES, UNREAD = 7, 8, 9
UNREAD_ORDER = UNREAD << 6
MOVER = np.array([0, *chess.PIECE_TYPES, chess.PAWN, chess.KING, 0], np.intp)
LETTERS = " PNBRQK"
PIECE_MOVE = re.compile(r"([NBRQK])([a-h])?([1-8])?[-x]?([a-h][1-8])")
PAWN_MOVE = re.compile(r"(?:([a-h])([2-7])?[-x]?)?([a-h][2-7]|[a-h][18](?==?[NBRQ]))(?:(?<=[18])=?([NBRQ]))?")
CASTLINGS = {"O-O": chess.G1, "0-0": chess.G1, "O-O-O": chess.C1, "0-0-0": chess.C1}


def order_of(san: str) -> int:
    """A written move as a number above zero: its target, kind, promotion, and the file and rank that it starts from."""
    if san in CASTLINGS:
        return CASTLINGS[san] | CASTLES << 6
    if parts := PIECE_MOVE.fullmatch(san):
        letter, file, rank, target = parts.groups()
        kind, promotion = LETTERS.index(letter), 0
    elif parts := PAWN_MOVE.fullmatch(san):
        file, rank, target, letter = parts.groups()
        kind, promotion = chess.PAWN if file in (None, target[0]) else PAWN_TAKES, LETTERS.index(letter or " ")
    else:
        return UNREAD_ORDER
    start = " abcdefgh".index(file or " ") * 9 + int(rank or 0)
    return chess.parse_square(target) | kind << 6 | promotion << 10 | start << 13


def _reach(side: chess.Color) -> Squares:
    """By kind and target, the squares from which it can be reached on an empty board."""
    behind = chess.shift_down if side == chess.WHITE else chess.shift_up
    fourth = chess.BB_RANK_4 if side == chess.WHITE else chess.BB_RANK_5
    reach = np.zeros((UNREAD + 1, 64), np.uint64)
    reach[chess.PAWN] = [behind(square) | behind(behind(square & fourth)) for square in chess.BB_SQUARES]
    reach[PAWN_TAKES] = chess.BB_PAWN_ATTACKS[not side]
    for kind in chess.PIECE_TYPES[1:]:
        for square in chess.SQUARES:
            board = chess.BaseBoard.empty()
            board.set_piece_at(square, chess.Piece(kind, side))
            reach[kind, square] = board.attacks_mask(square)
    reach[CASTLES] = chess.BB_E1 if side == chess.WHITE else chess.BB_E8
    return reach


REACH = {side: _reach(side) for side in chess.COLORS}
# The same for the other side's attacks, by kind of piece.
THREATS = {side: REACH[not side][[PAWN_TAKES, *chess.PIECE_TYPES[1:]]] for side in chess.COLORS}
SQUARE = np.array(chess.BB_SQUARES, np.uint64)
STARTS = np.array(
    [file & rank for file in (chess.BB_ALL, *chess.BB_FILES) for rank in (chess.BB_ALL, *chess.BB_RANKS)], np.uint64
)
# The last column is for no square at all, to which no line is open.
BETWEEN = np.array([[*(chess.between(a, b) for b in chess.SQUARES), chess.BB_ALL] for a in chess.SQUARES], np.uint64)
# The rows of the boards. Those between are the kinds of piece.
OWN, RIGHTS, EN_PASSANT = 0, 7, 8


def walks(games: Sequence[Sequence[int]]) -> list[Walk | None]:
    """Each game's orders, played from the usual start. None for a game with a move that is not plainly legal."""
    lengths = np.array([len(game) for game in games], np.intp)
    ends = np.cumsum(lengths + 1)
    orders = np.zeros(int((lengths + 1).sum()), np.uint32)
    for game, end in zip(games, ends.tolist(), strict=True):
        orders[end - 1 - len(game) : end - 1] = game
    keys, moves = np.zeros(len(orders), np.uint64), np.full(len(orders), NO_MOVE, np.uint16)
    legal = np.ones(len(games), np.bool_)
    playing, places = np.arange(len(games)), ends - lengths - 1
    usual = chess.Board()
    start = [usual.occupied_co[chess.WHITE], usual.pawns, usual.knights, usual.bishops, usual.rooks, usual.queens]
    boards = np.repeat(np.array([[*start, usual.kings, usual.castling_rights, 0]], np.uint64).T, len(games), axis=1)
    side = chess.WHITE
    while len(playing):
        white = boards[OWN] if side == chess.WHITE else _occupied(boards) ^ boards[OWN]
        rights = boards[RIGHTS] | boards[EN_PASSANT] | np.uint64(0 if side == chess.WHITE else BLACK_TO_MOVE)
        keys[places] = keys_of(np.vstack([white, boards[chess.PAWN : RIGHTS], rights]))
        going_on = np.flatnonzero((orders[places] != 0) & legal[playing])
        playing, places, boards = playing[going_on], places[going_on], boards.take(going_on, axis=1)
        legal[playing], moves[places] = _play(boards, orders[places].astype(np.intp), side)
        places, side = places + 1, not side
    spans = zip((ends - lengths - 1).tolist(), ends.tolist(), legal.tolist(), strict=True)
    return [Walk(keys[first:end], moves[first:end]) if played else None for first, end, played in spans]


def _play(boards: Squares, orders: Numbers, side: chess.Color) -> tuple[Flags, Numbers]:
    """Make a move on each board, after which `OWN` is the other side's. Gives whether it was legal, and its code."""
    target, kind, promotion = orders & 63, orders >> 6 & 15, orders >> 10 & 7
    castling, every = np.flatnonzero(kind == CASTLES), np.arange(len(orders))
    target[castling] += 0 if side == chess.WHITE else chess.A8
    occupied, to, mover = _occupied(boards), SQUARE[target], MOVER[kind]
    enemies, in_passing = occupied ^ boards[OWN], (kind == PAWN_TAKES) & (to == boards[EN_PASSANT])
    taken = np.where(in_passing, _back(to, side), to & occupied)
    fits = (taken & boards[OWN] == 0) & ((mover != chess.PAWN) | ((taken != 0) == (kind == PAWN_TAKES)))
    able = boards[OWN] & boards[mover, every] & REACH[side][kind, target] & STARTS[orders >> 13]
    origin = _legal_origins(boards, able * fits, target, taken, side)
    legal = np.bitwise_count(origin) == 1
    if len(castling):
        legal[castling] &= _castle(boards, castling, target[castling], side)

    boards[OWN] = enemies & ~taken
    boards[chess.PAWN : RIGHTS] &= ~(origin | taken)
    boards[np.where(promotion, promotion, mover), every] |= to
    home = np.uint64(chess.BB_RANK_1 if side == chess.WHITE else chess.BB_RANK_8)
    boards[RIGHTS] &= ~(origin | to | home * (mover == chess.KING))
    boards[EN_PASSANT] = 0
    leaps = np.flatnonzero(legal & (kind == chess.PAWN) & (origin != _back(to, side)))
    if len(leaps):
        boards[EN_PASSANT, leaps] = _en_passant(boards.take(leaps, axis=1), to[leaps], not side)
    return legal, _square(origin) | target << 6 | promotion << 12


def _legal_origins(boards: Squares, able: Squares, target: Numbers, taken: Squares, side: chess.Color) -> Squares:
    """Those of the pieces in `able` that have an open line to the target, and leave their king safe."""
    origins, able = np.zeros_like(able), able.copy()
    while len(some := np.flatnonzero(able)):
        board, origin, to = boards.take(some, axis=1), _lowest(able[some]), SQUARE[target[some]]
        occupied = _occupied(board)
        is_open = BETWEEN[target[some], _square(origin)] & occupied == 0
        king = board[OWN] & board[chess.KING]
        enemies = (occupied ^ board[OWN]) & ~taken[some]
        after = (occupied ^ origin) & ~taken[some] | to
        in_check = _is_attacked(board, _square(np.where(king == origin, to, king)), enemies, after, side)
        origins[some] |= origin * (is_open & ~in_check)
        able[some] ^= origin
    return origins


def _is_attacked(boards: Squares, square: Numbers, enemies: Squares, occupied: Squares, side: chess.Color) -> Flags:
    attackers = np.bitwise_or.reduce(boards[chess.PAWN : RIGHTS] & THREATS[side].take(square, axis=1)) & enemies
    attacked = np.zeros(len(square), np.bool_)
    while attackers.any():
        nearest = _lowest(attackers)
        attacked |= BETWEEN[square, _square(nearest)] & occupied == 0
        attackers ^= nearest
    return attacked


def _castle(boards: Squares, some: Numbers, target: Numbers, side: chess.Color) -> Flags:
    """Move the rooks, and tell where article 3.8.2 allows it. The king's own step is a move like any other."""
    board, short = boards.take(some, axis=1), target % 8 == 6
    king, corner, crossed = (target + np.where(short, near, far) for near, far in ((-2, 2), (1, -2), (-1, 1)))
    occupied = _occupied(board)
    allowed: Flags = (board[RIGHTS] & SQUARE[corner] != 0) & (BETWEEN[king, corner] & occupied == 0)
    for square in (king, crossed):
        allowed &= ~_is_attacked(board, square, occupied ^ board[OWN], occupied, side)
    boards[chess.ROOK, some] ^= SQUARE[corner] | SQUARE[crossed]
    return allowed


def _en_passant(boards: Squares, pawn: Squares, side: chess.Color) -> Squares:
    """The square on which `side` may take the pawn that has just advanced by two, if there is such a move."""
    passed = _back(pawn, not side)
    able = boards[OWN] & boards[chess.PAWN] & REACH[side][PAWN_TAKES][_square(passed)]
    return np.where(_legal_origins(boards, able, _square(passed), pawn, side), passed, np.uint64(0))


def _occupied(boards: Squares) -> Squares:
    occupied: Squares = np.bitwise_or.reduce(boards[chess.PAWN : RIGHTS])
    return occupied


def _back(squares: Squares, side: chess.Color) -> Squares:
    return squares >> np.uint64(8) if side == chess.WHITE else squares << np.uint64(8)


def _lowest(squares: Squares) -> Squares:
    return squares & -squares


def _square(single: Squares) -> Numbers:
    """The number of each set's one square, and 64 for an empty set."""
    return np.asarray(np.bitwise_count(single - np.uint64(1)), np.intp)
