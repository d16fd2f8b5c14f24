"""The names and ECO codes of openings: Lichess's, as Open Chess Naming lists them (Club d'Escacs Figueres, CC BY 4.0).

That catalogue's own names follow one order of moves, and so call a main-line Queen's Gambit a Horwitz Defence.
"""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import chess

from tdtool.review.game import is_known

# The catalogue names nothing later.
NAMED_PLIES = 36


class Opening(NamedTuple):
    """`family` is the Sicilian Defense for a Najdorf."""

    name: str
    eco: str
    family: str


@cache
def named_positions() -> Mapping[str, Opening]:
    """By EPD."""
    named = {
        row["ocn1"]: Opening(row["lichess_name"], row["lichess_eco"], _family(row["lichess_name"]))
        for row in _rows("ocn-1.lichess-xref.tsv")
        if row["match_kind"] == "exact"
    }
    return {row["epd"]: named[row["ocn1"]] for row in _rows("ocn-1.positions.tsv") if row["ocn1"] in named}


def opening_at(board: chess.Board) -> Opening | None:
    return named_positions().get(board.epd())


def opening_along(start: chess.Board, moves: Sequence[chess.Move]) -> Opening | None:
    """That of the last position that has a name."""
    board = start.copy(stack=False)
    for move in moves[:NAMED_PLIES]:
        board.push(move)
    while not (opening := opening_at(board)) and board.move_stack:
        board.pop()
    return opening


def opening_in_tags(tags: Mapping[str, str]) -> Opening | None:
    known = {name.lower(): value for name, value in tags.items() if is_known(value)}
    eco, opening = known.get("eco", "")[:3], known.get("opening", "")[:100]
    name = ", ".join(filter(None, [opening, known.get("variation", "")[:100]])) or eco
    return Opening(name, eco, _family(opening) or name) if name else None


def _family(name: str) -> str:
    return name.partition(":")[0].partition(",")[0]


def _rows(name: str) -> Iterator[dict[str, str]]:
    with (files("ocn") / "data" / name).open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
