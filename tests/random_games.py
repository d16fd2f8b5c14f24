"""Games of random legal moves, from the usual start, a set-up position or Chess960."""

import random

import chess
from hypothesis import strategies as st

from tdtool.review.game import Game

STARTS = [
    chess.Board(),
    chess.Board("r3k3/1p6/8/8/8/8/6P1/R3K3 b Qq - 3 30"),
    chess.Board("7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"),
    chess.Board.from_chess960_pos(100),
]


@st.composite
def games(draw):
    start, rng = draw(st.sampled_from(STARTS)), random.Random(draw(st.integers()))
    board = start.copy()
    for _ in range(draw(st.integers(1, 60))):
        if any(board.legal_moves):
            board.push(rng.choice(list(board.legal_moves)))
    result = draw(st.sampled_from(["1-0", "1/2-1/2", "0-0"]))
    return Game("Ann", "Bob", result, tuple(board.move_stack), start.fen(), start.chess960)
