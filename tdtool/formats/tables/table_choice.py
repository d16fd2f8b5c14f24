"""All the tables of a file, the likeliest first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.formats.containers.sheets import Sheet
from tdtool.formats.games.columns import find_games, with_sheets_joined
from tdtool.formats.tables.columns import find_tables
from tdtool.formats.tables.headings import ROUND
from tdtool.formats.tables.stacked_tables import as_sections, names_a_section, names_in
from tdtool.formats.tables.table import Table


def tables_in(sheets: Sequence[Sheet]) -> list[Table]:
    found = [(sheet, find_games(sheet)) for sheet in sheets]
    games = with_sheets_joined(_labelled([table for _, table in found if table]))
    tables = [table for sheet, listed in found if not listed for table in find_tables(sheet) if table.meanings]
    if not tables and not games:
        raise BadInput("it is empty")
    tables = _with_sheets_as_sections(sorted(_labelled(tables), key=_promise, reverse=True))
    # A list of games says more than a roster, and less than a crosstable.
    ordered = [*tables, *games] if tables and ROUND in tables[0].meanings else [*games, *tables]
    warnings = {sheet.name: sheet.warnings for sheet in sheets}
    return [replace(table, sheet_warnings=warnings.get(table.sheet, ())) for table in ordered]


def _promise(table: Table) -> tuple[bool, ...]:
    meanings = table.meanings
    return table.has_names, bool(table.rows), any(table.headings), ROUND in meanings, "rating" in meanings


def _labelled(tables: Sequence[Table]) -> list[Table]:
    counts = Counter(table.sheet for table in tables)
    return [
        replace(
            table,
            label=f"the one from {table.where(table.rows[0])}" if counts[table.sheet] > 1 else f"sheet {table.sheet}",
        )
        for table in tables
    ]


def _with_sheets_as_sections(tables: list[Table]) -> list[Table]:
    """Sheets that are alike and have different players can be one event. It is likeliest if they are named so."""
    alike = [table for table in tables if _promise(table) == _promise(tables[0]) and "section" not in table.meanings]
    if len(alike) < 2 or len({table.sheet for table in alike}) < len(alike) or not alike[0].has_names:
        return tables
    players = [names_in(table) for table in alike]
    if 10 * len(set().union(*players)) < 9 * sum(map(len, players)):
        return tables
    names = [table.sheet for table in alike]
    joined = replace(as_sections(alike, names), label="all sheets, a section each", above=())
    return [joined, *tables] if all(map(names_a_section, names)) else [*tables, joined]
