"""The names and ECO codes of openings, from Open Chess Naming's catalogue (Club d'Escacs Figueres, CC BY 4.0)."""

import threading
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import chess

if TYPE_CHECKING:
    from ocn import Catalog

# The catalogue names nothing later.
NAMED_PLIES = 36

_loading = threading.Lock()


class Opening(NamedTuple):
    """`eco` is a code, or a range such as B20–B99. `family` is the Sicilian Defence for a Najdorf."""

    name: str
    eco: str
    family: str


def catalogue() -> "Catalog":
    """Half a second the first time."""
    with _loading:
        return _catalogue()


@cache
def _catalogue() -> "Catalog":
    from ocn import Catalog

    loaded = Catalog.load()
    loaded.by_fen_key("")  # builds its index
    return loaded


def opening_at(board: chess.Board) -> Opening | None:
    rows = catalogue().by_fen_key(board.epd())
    if not rows:
        return None
    # Of a position's several names, the others say that they transpose to this one.
    row = next((each for each in rows if not each.transposes_to), rows[0])
    family = next((each for each in catalogue().parents(row.ocn1) if each.depth == 1), row)
    codes = dict.fromkeys([min(row.eco), max(row.eco)] if row.eco else [])
    return Opening(row.canonical_name, "–".join(codes), family.canonical_name)


def opening_along(start: chess.Board, moves: Sequence[chess.Move]) -> Opening | None:
    """That of the last position that has a name."""
    board = start.copy(stack=False)
    for move in moves[:NAMED_PLIES]:
        board.push(move)
    while not (opening := opening_at(board)) and board.move_stack:
        board.pop()
    return opening


def opening_in_tags(tags: Mapping[str, str]) -> Opening | None:
    known = {name.lower(): value for name, value in tags.items() if value.strip("?.- ")}
    eco, opening = known.get("eco", "")[:3], known.get("opening", "")[:100]
    name = ", ".join(filter(None, [opening, known.get("variation", "")[:100]])) or eco
    return Opening(name, eco, opening.partition(":")[0] or name) if name else None
