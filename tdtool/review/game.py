"""A game as it was played, and what is known of its positions before an engine is asked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import chess

from tdtool.review.accuracy import USUAL_START
from tdtool.review.evaluation import Centipawns, Evaluation, Mate

UNFINISHED = "*"


@dataclass(frozen=True)
class Game:
    """Legal moves from a legal position. A position is named by its ply: 0 is the start."""

    white: str | None
    black: str | None
    result: str
    moves: tuple[chess.Move, ...]
    start_fen: str = chess.STARTING_FEN
    chess960: bool = False
    # The evaluations that came with the game, by ply.
    annotations: Mapping[int, Evaluation] = field(default_factory=dict)

    def start(self) -> chess.Board:
        return chess.Board(self.start_fen, chess960=self.chess960)

    def positions(self) -> Iterator[tuple[int, chess.Board]]:
        """Each ply with its position. It is one board moving on, so copy it to keep it."""
        board = self.start()
        yield 0, board
        for ply, move in enumerate(self.moves, start=1):
            board.push(move)
            yield ply, board


def known_evaluations(game: Game) -> dict[int, Evaluation]:
    """By ply, the evaluations that need no engine: the game's own and those that the Laws settle."""
    known = dict(game.annotations)
    if known and game.start().epd() == chess.Board().epd():
        known[0] = USUAL_START
    for ply, board in game.positions():
        # Programs write a mate on the board as #0, #-0, #1 or not at all, so the board decides.
        if board.is_checkmate():
            known[ply] = Mate(not board.turn, 0)
        elif board.is_insufficient_material() or board.is_stalemate():
            known.setdefault(ply, Centipawns(0))
    return known


def missing_plies(game: Game, evaluations: Mapping[int, Evaluation]) -> list[int]:
    """The positions that a review still needs. A game without moves needs none."""
    return [ply for ply in range(len(game.moves) + 1) if game.moves and ply not in evaluations]
