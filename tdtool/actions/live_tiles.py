"""What the live page shows of each board, numbered so that a page can ask for only what it has not seen."""

import threading
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from tdtool.actions.live_chances import WatchedBoard
from tdtool.review.accuracy import win_percent
from tdtool.review.game import UNFINISHED, known_evaluations
from tdtool.review.live_board import LiveBoard

MOST_RETIRED = 100


@dataclass(frozen=True)
class Tile:
    """The field names are the page's JSON keys. `chances` are White's win% by ply; the last may be `rough`."""

    id: int
    event: str | None
    round: str | None
    number: int | None
    white: str | None
    black: str | None
    clocks: tuple[str | None, str | None]
    fen: str | None
    last_move: str | None
    last_uci: str | None
    result: str | None
    chances: list[float | None]
    rough: bool
    fault: str | None
    remark: str | None
    reviewable: bool


def tile_of(tile_id: int, watched: WatchedBoard, *, from_pgn: bool) -> Tile:
    board, game = watched.board, watched.board.game
    plies, last = len(game.moves), game.played[-1] if game.moves else None
    found = known_evaluations(game) if from_pgn else watched.evaluations()
    return Tile(
        id=tile_id,
        event=game.tag("Event"),
        round=board.round,
        number=board.number,
        white=game.white,
        black=game.black,
        clocks=board.clocks,
        fen=(last.fen if last else game.start_fen) if board.set_up else None,
        last_move=last.numbered if last else None,
        last_uci=last.uci if last else None,
        result=None if game.result == UNFINISHED else game.result,
        chances=[round(win_percent(found[ply]), 1) if ply in found else None for ply in range(plies + 1)],
        rough=plies in watched.quick and plies not in watched.deep,
        fault=board.fault or watched.trouble,
        remark=board.remark,
        reviewable=board.reviewable,
    )


@dataclass(frozen=True)
class WallChanges:
    """`order` has the ids of all the tiles, or is None if they and their order are as the page knows them."""

    version: int
    tiles: list[Tile]
    order: list[int] | None


class Wall:
    """All that pages can reach of a broadcast. Only boards that the delay has released are put on it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._version = 0
        self._tiles: dict[int, tuple[int, Tile, LiveBoard]] = {}
        self._order: tuple[int, list[int]] = (0, [])
        self._retired = deque[tuple[Tile, LiveBoard]](maxlen=MOST_RETIRED)

    def put(self, changes: Mapping[int, tuple[Tile, LiveBoard] | None]) -> None:
        """None takes a tile down."""
        if not changes:
            return
        with self._lock:
            self._version += 1
            for tile_id, change in changes.items():
                if change is None:
                    self._retire(tile_id)
                else:
                    since, before, _ = self._tiles.get(tile_id, (0, None, None))
                    self._tiles[tile_id] = (since if before == change[0] else self._version, *change)
            order = _in_order([tile for _, tile, _ in self._tiles.values()])
            if order != self._order[1]:
                self._order = self._version, order

    def since(self, version: int) -> WallChanges:
        with self._lock:
            tiles = [tile for changed, tile, _ in self._tiles.values() if changed > version]
            return WallChanges(self._version, tiles, self._order[1] if self._order[0] > version else None)

    def boards(self) -> list[tuple[Tile, LiveBoard]]:
        with self._lock:
            return [(tile, board) for _, tile, board in self._tiles.values()]

    def retired(self) -> list[tuple[Tile, LiveBoard]]:
        """The latest finished games that were taken down. A match's relay may hold one game at a time."""
        with self._lock:
            return list(self._retired)

    def _retire(self, tile_id: int) -> None:
        if (gone := self._tiles.pop(tile_id, None)) and gone[1].result:
            self._retired.append(gone[1:])

    def board(self, tile_id: int) -> LiveBoard | None:
        with self._lock:
            return self._tiles[tile_id][2] if tile_id in self._tiles else None


def _in_order(tiles: list[Tile]) -> list[int]:
    """By board number within each event and round, and otherwise as they came, however the file is shuffled."""
    first: dict[tuple[str | None, str | None], int] = {}
    for tile in tiles:
        first.setdefault((tile.event, tile.round), tile.id)
    return [each.id for each in sorted(tiles, key=lambda each: (first[each.event, each.round], each.number or 0))]
