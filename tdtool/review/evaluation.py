"""What an engine says of a position, always from White's side."""

from dataclasses import dataclass, field

import chess


@dataclass(frozen=True, slots=True)
class Centipawns:
    value: int

    def __str__(self) -> str:
        return f"{self.value / 100:.2f}"


@dataclass(frozen=True, slots=True)
class Mate:
    """`winner` can force mate in `moves` moves; in 0 when it is on the board."""

    winner: chess.Color
    moves: int

    def __str__(self) -> str:
        return f"#{'' if self.winner == chess.WHITE else '-'}{self.moves}"


# As text, an evaluation is what PGN's [%eval] holds: 0.35, -1.20, #3 or #-3.
Evaluation = Centipawns | Mate


@dataclass(frozen=True, slots=True)
class Line:
    """How the engine expects play to go on after the move `uci`. Without one, only the evaluation is known."""

    evaluation: Evaluation
    uci: str | None = None
    sans: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Search:
    """One position's best lines, the best first, and the depth that the engine reached."""

    engine: str
    depth: int
    lines: tuple[Line, ...]

    @property
    def evaluation(self) -> Evaluation:
        return self.lines[0].evaluation


@dataclass(frozen=True)
class Findings:
    """All that an engine has found in one game, by ply. It grows while the game is analysed."""

    quick: dict[int, Search] = field(default_factory=dict)
    searches: dict[int, Search] = field(default_factory=dict)
    checks: dict[int, Search] = field(default_factory=dict)

    def copy(self) -> "Findings":
        return Findings(self.quick.copy(), self.searches.copy(), self.checks.copy())
