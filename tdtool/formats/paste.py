"""Cells pasted into the roster."""

import re
from collections.abc import Sequence

from tdtool.errors import BadInput
from tdtool.formats.columns import find_table
from tdtool.formats.player_table import player_rows, texts_of
from tdtool.formats.sheets import read_separated
from tdtool.tournament.roster import RowEdit


def pasted_rows(text: str, entries: Sequence[int], keys: Sequence[str]) -> tuple[list[RowEdit], list[str]]:
    """What a paste changes, and warnings. `entries` and `keys` are the grid's rows and columns from the cursor on.

    Cells with a heading row add players by their headings. Bare cells go in at the cursor, as in a spreadsheet.
    """
    table = find_table(read_separated(text, "\t" if "\t" in text else None))
    if table.has_names and any(table.headings) and table.rows:
        warnings = list(table.warnings)
        rows = player_rows(table, warnings)
        return [RowEdit(None, texts_of(table, row), f"Pasted row {row.number}") for row in rows], warnings
    if "\t" not in text and list(keys[:2]) == ["name", "rating"]:
        # Lines from an email have the rating after a comma or a space.
        text = re.sub(r"[,; ] ?\(?(\d{3,4})\)? ?(?=\r|\n|$)", r"\t\1", text)
    edits = []
    for index, cells in enumerate(read_separated(text, "\t").rows):
        if any(cell.strip() for cell in cells[len(keys) :]):
            raise BadInput(f"Pasted row {index + 1} has more cells than there are columns to the right of the cursor.")
        if any(cell.strip() for cell in cells):
            entry = entries[index] if index < len(entries) else None
            edits.append(RowEdit(entry, dict(zip(keys, cells, strict=False)), f"Pasted row {index + 1}"))
    return edits, []
