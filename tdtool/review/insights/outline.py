"""What insights need of a game besides its evaluations. It takes a replay to find, so the library keeps it."""

from dataclasses import dataclass
from typing import Literal

import chess

from tdtool.review.game import USUAL_EPD, Game
from tdtool.review.library.heading import Heading
from tdtool.review.library.positions import walk_of
from tdtool.review.library.speed import Speed, clock_seconds, control_of
from tdtool.review.openings.names import Opening, opening_along, opening_in_tags

Phase = Literal["opening", "middlegame", "endgame"]
PHASES: tuple[Phase, ...] = ("opening", "middlegame", "endgame")
OPENING_MOVES = 12
# Of queens, rooks, bishops and knights, on both sides together. Lichess draws the line there too.
ENDGAME_PIECES = 6


@dataclass(frozen=True)
class Outline:
    """The lists begin with the first move. The field names are the keys of the library's records."""

    # The half-moves before the first: 1 if Black moves first from a set-up position at move 1.
    skipped_plies: int
    # The first ply that is played in an endgame, or one past the last.
    endgame_from: int
    # The mover's seconds after each move, with the increment added.
    clocks: list[float | None]
    base: float | None
    increment: float
    opening: Opening | None
    # In a game from the usual start, the opening's moves, each after the key of the position that it was played in.
    line: list[tuple[int, str]]

    def mover(self, ply: int) -> chess.Color:
        return chess.WHITE if (self.skipped_plies + ply) % 2 else chess.BLACK

    def number(self, ply: int) -> int:
        return (self.skipped_plies + ply + 1) // 2

    def phase(self, ply: int) -> Phase:
        if ply >= self.endgame_from:
            return "endgame"
        return "opening" if self.number(ply) <= OPENING_MOVES else "middlegame"

    def time_left(self, ply: int) -> float | None:
        """When the mover's turn began: a blunder after ten minutes' thought was not made in a hurry."""
        if ply > 2:
            return self.clocks[ply - 3]
        first = self.clocks[ply - 1]
        if first is None or self.skipped_plies:
            return None
        # The tag can be wrong for one player, as after a handicap.
        return self.base if self.base and first / 1.5 <= self.base <= first * 1.5 else first

    def time_spent(self, ply: int) -> float | None:
        """None across a time control, where the clock gains an unknown amount."""
        before, after = self.time_left(ply), self.clocks[ply - 1]
        # The sites start the clocks with the second move.
        if ply <= 2 or before is None or after is None or after > before + self.increment + 1:
            return None
        return max(0.0, before + self.increment - after)


def outline_of(game: Game, heading: Heading) -> Outline:
    start, plies = game.start(), len(game.moves)
    endgames = (ply for ply, board in game.positions() if _pieces(board) <= ENDGAME_PIECES)
    control = control_of(
        game.tag("TimeControl") or "", bool(heading.site), clock_seconds(next(iter(game.clocks.values()), ""))
    )
    # A correspondence game's clock counts days, and Chess.com writes it in other units.
    clocks = {} if heading.speed is Speed.CORRESPONDENCE else game.clocks
    usual = start.epd() == USUAL_EPD and not game.chess960
    early = game.moves[: 2 * OPENING_MOVES] if usual else ()
    keys, board = walk_of(start, early).keys.tolist(), game.start()
    return Outline(
        skipped_plies=0 if usual else start.ply(),
        endgame_from=next(endgames, plies) + 1,
        clocks=[clock_seconds(clocks.get(ply, "")) for ply in range(1, plies + 1)],
        base=control.base if control else None,
        increment=control.increment if control else 0,
        opening=opening_along(start, game.moves) or opening_in_tags(game.tags),
        line=[(key, board.san_and_push(move)) for key, move in zip(keys, early, strict=False)],
    )


def phases_of(game: Game) -> list[Phase]:
    """By ply, the phase in which the next move is played."""
    return [
        "endgame" if _pieces(board) <= ENDGAME_PIECES else PHASES[board.fullmove_number > OPENING_MOVES]
        for _, board in game.positions()
    ]


def _pieces(board: chess.Board) -> int:
    return chess.popcount(board.occupied & ~board.pawns & ~board.kings)
