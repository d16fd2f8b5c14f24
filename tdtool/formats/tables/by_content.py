"""A list of players whose names have no heading that we know."""

from dataclasses import replace

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.inquiry import Doubt
from tdtool.formats.tables import heading_words
from tdtool.formats.tables.column_kinds import SAMPLE, column_of
from tdtool.formats.tables.headings import (
    IGNORED,
    MEANINGS,
    known_as,
    words_of,
)
from tdtool.formats.tables.meanings import by_headings
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.unheaded import meanings_by_cells, name_words, split_lines
from tdtool.tournament.notation import listing
from tdtool.tournament.values import TITLES, UNRATED

NOT_ABOUT_PLAYERS = set(words_of(f"{heading_words.OTHERS} {heading_words.NOT_BEFORE} {heading_words.GOODS}"))


def by_content(sheet: str, rows: list[Row], width: int) -> Table:
    """With no heading for the names, the cells must show that this is a list of players."""
    lines = split_lines(rows) if width == 1 else rows
    top = next((place for place, row in enumerate(lines[:SAMPLE]) if _could_be_a_player(row, width)), 0)
    above, body, width = lines[:top], lines[top:], len(lines[0].cells) if lines else 0
    headings = [""] * width
    if above and len(rows[0].cells) > 1 and 2 * sum(map(bool, above[-1].cells)) > max(width, 2):
        headings, above = above[-1].cells, above[:-1]
        body = [row for row in body if row.cells != headings]
    found = meanings_by_cells(body, width)
    # A heading that we know outweighs the cells, so that a Year of 1869 is no rating.
    known = by_headings(sheet, headings, body) if found else Table(sheet, headings, [IGNORED] * width, body, [])
    meanings, rivals, read = list(known.meanings), dict(known.rivals), []
    for meaning, indexes in found.items():
        free = [index for index in indexes if not meanings[index] and not _is_something_else(headings[index])]
        if free and meaning not in meanings:
            meanings[free[0]] = meaning
            rivals |= {meaning: free} if len(free) > 1 else {}
            read.append(f"column {column_letters(free[0])} as {MEANINGS[meaning]}")
    table = Table(sheet, headings, meanings, body, [], rivals, above)
    if not table.has_names or (any(headings) and not {"rating", "title", "federation", "no"} & set(meanings)):
        blank = [IGNORED] * (len(rows[0].cells) if rows else 0)
        return (
            replace(table, meanings=blank, rivals={}) if any(headings) else Table(sheet, blank, blank.copy(), rows, [])
        )
    unused = [column_letters(index) for index in range(width) if not meanings[index] and column_of(body, index)]
    opening = "Not all headings are known" if any(headings) else "There are no headings"
    table.warnings.append(
        f"{opening}, so the cells decided: {', '.join(read)}." + f" Left out: {listing(unused)}." * bool(unused)
    )
    table.warnings.extend(
        Doubt(f"Left out {table.where(row)}, above the list: “{next(filter(None, row.cells))[:60]}”.", row.number)
        for row in above
    )
    return table


def _could_be_a_player(row: Row, width: int) -> bool:
    if width == 1:
        return any(name_words(cell) > 1 and not all(map(known_as, cell.split())) for cell in row.cells)
    has_figure = any(cell[:1].isdigit() or cell.lower() in UNRATED or cell in TITLES for cell in row.cells)
    # An unrated player has no figure, but leaves a cell empty where a heading would not.
    is_short = not all(row.cells) and any(name_words(cell) > 1 for cell in row.cells)
    return any(name_words(cell.title()) for cell in row.cells) and (
        has_figure or (is_short and (len(row.cells) == 2 or sum(map(bool, row.cells)) > 1))
    )


def _is_something_else(heading: str) -> bool:
    return bool(NOT_ABOUT_PLAYERS.intersection(words_of(heading)))
