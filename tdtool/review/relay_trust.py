"""Which changes in a relay's file are believed, and when.

A file that is read while it is rewritten can be a new beginning joined to an old end, and look sound. Legal moves
added to a known game are believed at once; everything else has to stay in the file for a while.
"""

from dataclasses import replace

from tdtool.review.game import UNFINISHED
from tdtool.review.live_board import BoardKey, LiveBoard, RelayRead, goes_on_from, shared_plies

SETTLE_SECONDS = 3
# For what is more often a relay starting afresh than the truth: a game that vanishes or loses many moves.
LONG_SECONDS = 30
TAKE_BACK_PLIES = 6
GONE = "This game is no longer in the file."


class TrustedBoards:
    def __init__(self) -> None:
        self.boards: dict[BoardKey, LiveBoard] = {}
        self._doubted: dict[BoardKey, tuple[float, LiveBoard]] = {}
        self._missing_since: dict[BoardKey, float] = {}
        self._last_arrival = float("-inf")

    def take(self, read: RelayRead, now: float) -> dict[BoardKey, LiveBoard | None]:
        """The boards that change with this read. None takes a board away."""
        changes: dict[BoardKey, LiveBoard | None] = {}
        for key, written in read.boards.items():
            self._missing_since.pop(key, None)
            known, unclosed = self.boards.get(key), key == read.unclosed
            board = _without_losses(written, known, unclosed) if known else written
            if board is known or board == known:
                self._doubted.pop(key, None)
            elif self._has_lasted(key, board, now) >= self._patience(board, known, unclosed):
                changes[key] = board
                del self._doubted[key]
                if not known:
                    self._last_arrival = now
        changes |= self._missing(read, now)
        self.boards = {key: board for key, board in (self.boards | changes).items() if board}
        self._doubted = {
            key: doubt for key, doubt in self._doubted.items() if key in read.boards or now - doubt[0] < LONG_SECONDS
        }
        return changes

    def _has_lasted(self, key: BoardKey, board: LiveBoard, now: float) -> float:
        """Play goes on after a correction, so further moves do not start the wait again."""
        since, before = self._doubted.get(key, (now, board))
        if not goes_on_from(board.game, before.game) or _verdict(board) != _verdict(before):
            since = now
        self._doubted[key] = since, board
        return now - since

    def _patience(self, board: LiveBoard, known: LiveBoard | None, unclosed: bool) -> float:
        if not known:
            return SETTLE_SECONDS if self.boards or unclosed else 0
        if len(known.game.moves) - len(board.game.moves) > TAKE_BACK_PLIES:
            return LONG_SECONDS
        plain = goes_on_from(board.game, known.game) and known.game.result in (UNFINISHED, board.game.result)
        return 0 if plain and not unclosed and not board.fault else SETTLE_SECONDS

    def _missing(self, read: RelayRead, now: float) -> dict[BoardKey, LiveBoard | None]:
        """A file cut between two games looks whole, so a board goes only when new games have taken its place."""
        changes: dict[BoardKey, LiveBoard | None] = {}
        for key in self.boards.keys() - read.boards.keys():
            since, board = self._missing_since.setdefault(key, now), self.boards[key]
            if self._last_arrival > since and now - since >= SETTLE_SECONDS and not read.cut:
                changes[key] = None
                del self._missing_since[key]
            elif now - since >= LONG_SECONDS and board.remark != GONE:
                changes[key] = replace(board, remark=GONE)
        return changes


def _verdict(board: LiveBoard) -> tuple[str, str | None]:
    return board.game.result, board.fault


def _without_losses(board: LiveBoard, known: LiveBoard, unclosed: bool) -> LiveBoard:
    """Moves that are missing because the text is cut or spoilt were not taken back."""
    if not (unclosed or board.fault) or (board.set_up and not goes_on_from(known.game, board.game)):
        return board
    if board.fault:
        return replace(known, game=replace(known.game, result=board.game.result), fault=board.fault, remark=None)
    has_every_move = shared_plies(board.game, known.game) == len(known.game.moves)
    return board if has_every_move and board.game.result != UNFINISHED else known
