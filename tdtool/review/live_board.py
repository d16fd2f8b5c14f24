"""One board of a broadcast, as a relay's file has it at one moment."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import chess

from tdtool.review.accuracy import LEAST_COSTS, win_percent
from tdtool.review.evaluation import Evaluation
from tdtool.review.game import SIDES, UNFINISHED, Game, Side

# What tells a game from the others, wherever it stands in the file.
BoardKey = tuple[str | int | None, ...]

KING_TO_CENTRE = re.compile(r"K(?:[a-h][1-8])?[-x]?[de][45][+#]?")
# A sensory board is told the result by the kings: both on light centre squares for White, on dark ones for Black.
SIGNALS = {"1-0": {"e4", "d5"}, "0-1": {"d4", "e5"}, "1/2-1/2": {"d4", "e4", "d5", "e5"}}
BOARD_IN_ROUND = re.compile(r".*\.(\d+)")


@dataclass(frozen=True, slots=True)
class LiveBoard:
    """`game` has the legal moves, and `fault` says why they stop short. A `remark` takes nothing away.

    `clocks` are White's and Black's. A board is not `set_up` if its start position or variant was refused.
    """

    game: Game
    clocks: tuple[str | None, str | None] = (None, None)
    fault: str | None = None
    remark: str | None = None
    set_up: bool = True

    @property
    def reviewable(self) -> bool:
        # The accuracy of part of a game would pass for the whole game's.
        return self.game.result != UNFINISHED and bool(self.game.moves) and not self.fault

    @property
    def number(self) -> int | None:
        """From the Board tag, or from a Round such as 3.12."""
        in_round = BOARD_IN_ROUND.fullmatch(self.game.tag("Round") or "")
        written = self.game.tag("Board") or (in_round[1] if in_round else "")
        return int(written) if written.isdecimal() and len(written) < 6 else None

    @property
    def round(self) -> str | None:
        return (self.game.tag("Round") or "").partition(".")[0] or None


@dataclass(frozen=True)
class RelayRead:
    """The boards of one read of the file. `unclosed` is the last one, if the file may have been cut inside it.

    The read is `cut` if it certainly was: some relays never close a game in progress.
    """

    boards: Mapping[BoardKey, LiveBoard]
    unclosed: BoardKey | None = None
    cut: bool = False


def shared_plies(one: Game, other: Game) -> int:
    """The last ply up to which two versions of a game agree: -1 if not even at the start."""
    if (one.start_fen, one.chess960) != (other.start_fen, other.chess960):
        return -1
    pairs = list(zip(one.moves, other.moves, strict=False))
    return next((ply for ply, (mine, theirs) in enumerate(pairs) if mine != theirs), len(pairs))


def goes_on_from(later: Game, earlier: Game) -> bool:
    return shared_plies(later, earlier) == len(earlier.moves)


def last_clocks(game: Game) -> tuple[str | None, str | None]:
    """White's and Black's time after their last moves."""
    first = game.start().turn

    def last(side: Side) -> str | None:
        own = range(1 if SIDES[side] == first else 2, len(game.moves) + 1, 2)
        written = next((game.clocks[ply] for ply in reversed(own) if ply in game.clocks), None)
        return written or (game.tag(f"{side}Clock") or "")[:16] or None

    return last("white"), last("black")


def doubtful_ply(evaluations: Mapping[int, Evaluation], rough: Collection[int]) -> int | None:
    """The roughly evaluated position that stands out most from its neighbours, if by as much as a dubious move."""
    chances = {ply: win_percent(evaluation) for ply, evaluation in evaluations.items()}
    swings = {ply: [abs(chances[ply] - chances.get(ply + step, chances[ply])) for step in (-1, 1)] for ply in rough}
    doubtful = (ply for ply in swings if max(swings[ply]) >= LEAST_COSTS["dubious"])
    return max(doubtful, key=lambda ply: sum(swings[ply]), default=None)


def are_kings_placed(words: Sequence[str]) -> bool:
    """Whether these last words of a game, which are not legal moves, put the kings in the centre."""
    return 1 <= len(words) <= 2 and all(map(KING_TO_CENTRE.fullmatch, words))


def may_be_a_signal(last_word: str, game: Game) -> bool:
    """Whether the last move, though legal, fits the signal for the result. Only a witness can tell which it was."""
    signal = SIGNALS.get(game.result, set())
    return are_kings_placed([last_word]) and chess.square_name(game.moves[-1].to_square) in signal
