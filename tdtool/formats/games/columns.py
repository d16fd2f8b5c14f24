"""Finding a table with one game a row in a sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tdtool.formats.containers.sheets import Sheet
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.games.headings import UNCOLOURED, Heading, heading_of, round_named
from tdtool.formats.games.meanings import Columns, game_meanings, is_name, mostly
from tdtool.formats.games.results import is_result, one_score
from tdtool.formats.tables.column_kinds import SAMPLE
from tdtool.formats.tables.columns import HEADING_SEARCH_ROWS, filled_rows
from tdtool.formats.tables.headings import IGNORED, heading_score, round_of
from tdtool.formats.tables.stacked_tables import names_a_section
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.notation import listing

GAME_LINE = re.compile(r"(?:[0-9]{1,3}[.)]? )?(.+?) (?:[-–—]|vs?\.?) (.+?),? ([01½+.=-][0-9½+.,=/:– -]{2,10})")


def find_games(sheet: Sheet) -> Table | None:
    """None unless the sheet is a list of games."""
    # Its top tells, so that a long roster is not tidied twice.
    return _games_in(replace(sheet, rows=sheet.rows[: HEADING_SEARCH_ROWS + SAMPLE])) and _games_in(sheet)


def _games_in(sheet: Sheet) -> Table | None:
    rows = filled_rows(sheet)
    for top, row in enumerate(rows[:HEADING_SEARCH_ROWS]):
        # Under "White" and "Black" a second row may have each side's Name and Rating.
        lower = [heading_of(cell) for each in rows[top + 1 : top + 2] for cell in each.cells]
        if sum(heading_of(cell).what == "name" for cell in row.cells) > 1 and lower.count(Heading("name")) < 2:
            body = [each for each in rows[top + 1 :] if each.cells != row.cells]
            if any(map(_heads_a_crosstable, body)):  # which says more
                return None
            if meanings := game_meanings(row.cells, _columns(body)):
                warnings = [*sheet.warnings, *_without_results(row.cells, meanings)]
                return Table(sheet.name, row.cells, meanings, body, warnings, above=rows[:top])
        if (heading_score(row.cells) and sum(map(bool, row.cells)) > 3) or heading_score(row.cells) > 2:
            return None
    return _by_content(sheet, rows) or _by_content(sheet, _as_typed(rows))


def _as_typed(rows: list[Row]) -> list[Row]:
    """Lines such as “Adams - Baker 1-0” in three cells, if most lines are like that."""
    found = [GAME_LINE.fullmatch(row.text) if row.is_lone else None for row in rows]
    if 2 * sum(map(bool, found)) <= len(rows):
        return []
    return [
        Row(row.number, list(game.groups()) if game else [row.text, "", ""])
        for row, game in zip(rows, found, strict=True)
    ]


def _heads_a_crosstable(row: Row) -> bool:
    return [number for number in map(round_of, row.cells) if number][:2] == [1, 2] and heading_score(row.cells) > 1


def _without_results(headings: list[str], meanings: list[str]) -> list[str]:
    unknown = [heading for heading, meaning in zip(headings, meanings, strict=True) if heading and not meaning]
    if not unknown or {"result", "white_score", "black_score", "winner"} & set(meanings):
        return []
    return [f"No column was recognised as the result. Left out: {listing(unknown)}."]


def with_sheets_joined(tables: list[Table]) -> list[Table]:
    """Sheets that are alike can be one event's rounds or sections. It is likeliest if they are named so."""
    if len(tables) < 2 or any(table.meanings != tables[0].meanings for table in tables):
        return tables
    rows = [
        replace(row, sheet=table.sheet)
        for table in tables
        for row in (*(each for each in table.above if round_named(each.text)), *table.rows)
    ]
    warnings = [warning for table in tables for warning in table.warnings]
    joined = replace(tables[0], sheet="", rows=rows, warnings=warnings, label="all sheets together")
    named = all(round_named(table.sheet) or names_a_section(table.sheet) for table in tables)
    return [joined, *tables] if named else [*tables, joined]


def with_own_headings(table: Table) -> Table:
    """Where no headings were recognised, a first row with a word in the result's place holds them."""
    top = next((index for index, row in enumerate(table.rows) if not is_title(row)), None)
    if top is None or any(table.headings):
        return table
    cell = table.cell(table.rows[top], "result")
    if not cell.isalpha() or is_result(cell):
        return table
    return replace(table, headings=table.rows[top].cells, rows=table.rows[top + 1 :], above=table.rows[:top])


def is_title(row: Row) -> bool:
    """One text, which merged cells may repeat."""
    return len(set(row.cells) - {""}) == 1


def _columns(rows: Sequence[Row]) -> Columns:
    sample = islice((row.cells for row in rows if not is_title(row)), SAMPLE)
    return [list(column) for column in zip(*sample, strict=True)]


def _by_content(sheet: Sheet, rows: list[Row]) -> Table | None:
    """With no headings: two columns of names and one of results. Nothing says who had White."""
    columns = _columns(rows)
    results = [at for at, column in enumerate(columns) if 2 * sum(map(_is_plain_result, column)) > len(column)]
    names = [at for at, column in enumerate(columns) if len(set(column)) > 1 and mostly(column, is_name)]
    if len(results) != 1 or len(names) != 2:
        return None
    meanings = [IGNORED] * len(columns)
    meanings[names[0]], meanings[names[1]], meanings[results[0]] = *UNCOLOURED, "result"
    first, second, result = map(column_letters, (*names, *results))
    warning = (
        f"No headings were recognised: columns {first} and {second} were read as the players, "
        f"with colours not known, and column {result} as the result."
    )
    return with_own_headings(Table(sheet.name, [""] * len(columns), meanings, rows, [*sheet.warnings, warning]))


def _is_plain_result(text: str) -> bool:
    return len(text) > 2 and text[0] in "01½+-=." and is_result(text) and not one_score(text)
