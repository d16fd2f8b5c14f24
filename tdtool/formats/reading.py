"""What every reader gives back, and the limits that they share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.model import Event

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
MAX_SECTIONS = 500


@dataclass(frozen=True, slots=True)
class Reading:
    event: Event
    warnings: list[str]
    paid_up: frozenset[int] = frozenset()  # entries that a table marks as paid, without the amount


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the file, row or cell in front of any complaint raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where}: {error}", code=error.code) from error


def refuse_oversized(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"it is larger than {MAX_BYTES // 1_000_000} MB")


def refuse_oversized_table(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise BadInput(f"it has more than {limit:,} {unit}")


def refuse_too_many_sections(count: int) -> None:
    if count > MAX_SECTIONS:
        raise BadInput(f"it has more than {MAX_SECTIONS} sections")


def refuse_too_many_players(count: int) -> None:
    if count > MAX_PLAYERS:
        raise BadInput(f"it has more than {MAX_PLAYERS:,} players in a section")


def refuse_oversized_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise BadInput(f"it unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
