"""What an engine says of a position, always from White's side."""

from dataclasses import dataclass

import chess


@dataclass(frozen=True, slots=True)
class Centipawns:
    value: int


@dataclass(frozen=True, slots=True)
class Mate:
    """`winner` can force mate in `moves` moves; in 0 when it is on the board."""

    winner: chess.Color
    moves: int


Evaluation = Centipawns | Mate
