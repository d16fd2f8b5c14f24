"""Seeded moves for the subjects that read PGN."""

import random
from functools import cache

import chess

from tests.made_up_players import OPENINGS

LINES, PLIES = 300, 80


@cache
def lines():
    """Games of 40 moves as lists of SAN: one of five openings, cut short anywhere, and then legal moves by chance."""
    rng, found = random.Random(1), []
    while len(found) < LINES:
        board, sans = chess.Board(), rng.choice(list(OPENINGS.values())).split()[: rng.randint(2, 10)]
        for san in sans:
            board.push_san(san)
        while len(sans) < PLIES and (moves := list(board.legal_moves)):
            sans.append(board.san_and_push(rng.choice(moves)))
        if not board.is_game_over():
            found.append(sans)
    return found


def movetext(sans, comment=""):
    return " ".join(f"{ply // 2 + 1}. " * (ply % 2 == 0) + san + comment for ply, san in enumerate(sans))
