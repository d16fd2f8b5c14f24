"""Rows with a cell too many or too few, so that a value stands under its neighbour's heading."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.inquiry import Doubt, Inquiry
from tdtool.formats.tables.column_kinds import column_of, holds, read_as
from tdtool.formats.tables.headings import IGNORED, MEANINGS
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.notation import listing

# Fields that refuse most texts, so that a text which they accept may well be theirs.
PARTICULAR = ("rating", "title", "federation", "fide_id", "uschess_id", "born", "sex", "expires", "byes")
FREE_TEXT = (IGNORED, "club", "state", "section", "contact")


def put_in_place(table: Table, rows: Sequence[Row], warnings: list[str], inquiry: Inquiry) -> list[Row]:
    """The rows as the director says that they were meant."""
    rows, named = [_with_thousands(table, row, warnings) for row in rows], set[int]()
    for home in table.columns_for(*PARTICULAR):
        after, before = ([each for each in table.used_columns if side * (each - home) > 0] for side in (1, -1))
        for column in after[:1] + before[-1:]:
            strays = _strays(table, rows, column, home)
            named.update(strays)
            if strays and _belong_beside(table, rows, strays, column, home, inquiry):
                for place in strays:
                    cells = list(rows[place].cells)
                    cells[home], cells[column] = cells[column], ""
                    rows[place] = replace(rows[place], cells=cells)
    warnings += _past_the_headings(table, [row for place, row in enumerate(rows) if place not in named])
    return rows


def _with_thousands(table: Table, row: Row, warnings: list[str]) -> Row:
    """Without quotation marks, the comma in 1,850 ends the cell."""
    if table.cell(row, "rating") not in ("1", "2"):
        return row
    at = table.meanings.index("rating")
    if not re.fullmatch("[0-9]{3}", "".join(row.cells[at + 1 : at + 2])):
        return row
    rating = row.cells[at] + row.cells[at + 1]
    text = f"A comma has split the rating in {table.where(row, at)}. It was read as {rating}."
    warnings.append(Doubt(text, row.number, at))
    return replace(row, cells=[*row.cells[:at], rating, *row.cells[at + 2 :], ""])


def _strays(table: Table, rows: Sequence[Row], column: int, home: int) -> list[int]:
    """The places of the rows whose cell makes no sense in `column`, and would in `home`, which is empty."""
    here, there = table.meanings[column], table.meanings[home]
    if here not in PARTICULAR and (here not in FREE_TEXT or there != "rating"):
        return []
    candidates = [place for place, row in enumerate(rows) if not row.cells[home] and row.cells[column]]
    written = {rows[place].cells[column] for place in candidates}
    fitting = {text for text in written if holds([text], there) and read_as(there, text)}
    if here in PARTICULAR:
        fitting = {text for text in fitting if not read_as(here, text)}
    elif any(text[0].isdigit() for text in column_of([row for row in rows if row.cells[home]], column)):
        return []  # a column of numbers, such as another rating
    elif here == IGNORED and table.headings[column] and holds(column_of(rows, column), there):
        return []
    return [place for place in candidates if rows[place].cells[column] in fitting]


def _belong_beside(
    table: Table, rows: Sequence[Row], strays: list[int], column: int, home: int, inquiry: Inquiry
) -> bool:
    first, label = rows[strays[0]], MEANINGS[table.meanings[home]]
    others = [f"{column_letters(column)}{rows[place].number}" for place in strays[1:]]
    text = (
        f"“{first.cells[column][:40]}” in {table.where(first, column)} would fit the empty cell beside it, under "
        f"{table.headings[home] or label}: the row seems shifted."
    ) + f" The same goes for {listing(others, 20)}." * bool(others)
    # When they are all that the column holds, and unreadable there, nothing speaks against it.
    alone = table.meanings[column] in PARTICULAR and 1 < len(strays) == sum(bool(row.cells[column]) for row in rows)
    choices = {"move": f"read as {label}", "stay": "left in place"}
    key = f"shifted-{column_letters(column)}-{column_letters(home)}"
    return inquiry.ask(key, text, choices, "move" if alone else "stay") == "move"


def _past_the_headings(table: Table, rows: Sequence[Row]) -> list[Doubt]:
    """A comma in a name without quotation marks pushes the rest of its row along."""
    end = max((index + 1 for index, each in enumerate(table.headings) if each or table.meanings[index]), default=0)
    long = [row for row in rows if any(row.cells[end:])]
    if not any(table.headings) or table.round_columns:
        return []
    if len(long) > 1 and 2 * len(long) > len(rows):
        return [Doubt(f"{_overhang(table, long[0], end)} So have {len(long) - 1} more rows.", long[0].number)]
    return [Doubt(_overhang(table, row, end), row.number) for row in long]


def _overhang(table: Table, row: Row, end: int) -> str:
    cell = next(filter(None, row.cells[end:]))
    return (
        f"Check that nothing is shifted in {table.where(row)}, which has a cell past the last heading: “{cell[:40]}”."
    )
