"""A game as it was played, and what is known of its positions before an engine is asked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

import chess

from tdtool.review.accuracy import DEFAULT_FORMULA, FORMULAS, USUAL_START
from tdtool.review.evaluation import Centipawns, Evaluation, Findings, Mate

UNFINISHED = "*"
USUAL_EPD = chess.Board().epd()

Side = Literal["white", "black"]
SIDES: dict[Side, chess.Color] = {"white": chess.WHITE, "black": chess.BLACK}


@dataclass(frozen=True)
class Played:
    """A move as the scoresheet has it. `fen` is the position after it."""

    ply: int
    number: int
    side: Side
    san: str
    uci: str
    fen: str

    @property
    def numbered(self) -> str:
        return f"{move_number(self.number, SIDES[self.side])} {self.san}"


@dataclass(frozen=True)
class Game:
    """Legal moves from a legal position. A position is named by its ply: 0 is the start."""

    white: str | None
    black: str | None
    result: str
    moves: tuple[chess.Move, ...]
    start_fen: str = chess.STARTING_FEN
    chess960: bool = False
    # The evaluations and clock times that came with the game, by ply.
    annotations: Mapping[int, Evaluation] = field(default_factory=dict)
    clocks: Mapping[int, str] = field(default_factory=dict)
    # The PGN's tags as they were written.
    tags: Mapping[str, str] = field(default_factory=dict)

    def start(self) -> chess.Board:
        return chess.Board(self.start_fen, chess960=self.chess960)

    def positions(self) -> Iterator[tuple[int, chess.Board]]:
        """Each ply with its position. It is one board moving on, so copy it to keep it."""
        board = self.start()
        yield 0, board
        for ply, move in enumerate(self.moves, start=1):
            board.push(move)
            yield ply, board

    def unevaluated(self) -> "Game":
        return replace(self, annotations={})

    def tag(self, name: str) -> str | None:
        """A tag in any case. PGN's marks for an unknown value count as none."""
        value = next((value for written, value in self.tags.items() if written.lower() == name.lower()), "")
        return value if is_known(value) else None

    @property
    def result_text(self) -> str:
        """As it is printed: ½–½."""
        return self.result.replace("1/2", "½").replace("-", "–")

    @cached_property
    def played(self) -> tuple[Played, ...]:
        return _played(self.start_fen, self.chess960, self.moves)

    @cached_property
    def settled(self) -> Mapping[int, Evaluation]:
        """By ply, the positions in which the Laws end the game (articles 5.1.1, 5.2.1 and 5.2.2)."""
        return _settled(self.start_fen, self.chess960, self.moves)

    @property
    def open_plies(self) -> set[int]:
        """The positions of which an engine has something to say. A game without moves has none."""
        return set(needed_plies(self)) - self.settled.keys()


# A review is loaded again each time its page asks, and playing through the game would be half of that work.
@lru_cache(maxsize=32)
def _played(start_fen: str, chess960: bool, moves: tuple[chess.Move, ...]) -> tuple[Played, ...]:
    board, played = chess.Board(start_fen, chess960=chess960), []
    for ply, move in enumerate(moves, start=1):
        number, turn, san = board.fullmove_number, board.turn, board.san_and_push(move)
        played.append(Played(ply, number, "white" if turn else "black", san, move.uci(), board.fen()))
    return tuple(played)


@lru_cache(maxsize=32)
def _settled(start_fen: str, chess960: bool, moves: tuple[chess.Move, ...]) -> Mapping[int, Evaluation]:
    board, settled = chess.Board(start_fen, chess960=chess960), dict[int, Evaluation]()
    for ply, move in enumerate(moves):
        if board.is_insufficient_material():
            settled[ply] = Centipawns(0)
        board.push(move)
    if board.is_checkmate():
        settled[len(moves)] = Mate(not board.turn, 0)
    elif board.is_insufficient_material() or board.is_stalemate():
        settled[len(moves)] = Centipawns(0)
    return settled


def is_known(value: str) -> bool:
    """False for PGN's marks for a tag whose value is unknown."""
    return bool(value.strip("?.- "))


def move_number(number: int, turn: chess.Color) -> str:
    return f"{number}{'.' if turn == chess.WHITE else '...'}"


def known_evaluations(game: Game) -> dict[int, Evaluation]:
    """By ply, the evaluations that need no engine: the game's own and those that the Laws settle."""
    known = dict(game.annotations)
    if known and game.start().epd() == USUAL_EPD:
        known[0] = USUAL_START
    # Programs write a mate on the board as #0, #-0, #1 or not at all, so the board decides.
    mates = {ply: evaluation for ply, evaluation in game.settled.items() if isinstance(evaluation, Mate)}
    return {**game.settled, **known, **mates}


def evaluations_of(game: Game, findings: Findings) -> dict[int, Evaluation]:
    """The evaluations that a review's figures come from. Neither the quick pass nor the check is among them."""
    return {ply: search.evaluation for ply, search in findings.searches.items()} | known_evaluations(game)


def needed_plies(game: Game, formula: str = DEFAULT_FORMULA) -> range:
    """The positions that a review needs. A game without moves needs none."""
    return range(0 if FORMULAS[formula].needs_start and game.moves else 1, len(game.moves) + 1)


def missing_plies(game: Game, evaluations: Mapping[int, Evaluation], formula: str = DEFAULT_FORMULA) -> list[int]:
    return [ply for ply in needed_plies(game, formula) if ply not in evaluations]
