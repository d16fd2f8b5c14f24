"""Lists that stand side by side, to fit a page or to show a section each."""

from collections.abc import Sequence

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.tables.headings import heading_score
from tdtool.formats.tables.table import Row


def one_below_the_other(sheet: str, rows: list[Row], top: int) -> list[Row]:
    """The rows as they are, unless the headings in `rows[top]` are the same few over and over."""
    starts = _starts(rows[top].cells)
    if not starts:
        return rows
    width, parts = starts[1], list[Row]()
    for start in starts:
        place = f"{sheet} from column {column_letters(start)}".lstrip() if start else ""
        parts += (Row(row.number, (row.cells[start : start + width] + [""] * width)[:width], place) for row in rows)
    return [row for row in parts if any(row.cells)]


def _starts(headings: Sequence[str]) -> list[int]:
    """Where each list begins. Empty columns before the first count as its own, and so before the others."""
    filled = [index for index, heading in enumerate(headings) if heading]
    texts = [heading.casefold() for heading in headings]
    again = [index - filled[0] for index in filled if texts[index] == texts[filled[0]]]
    if len(again) < 2 or again != list(range(0, again[-1] + 1, again[1])):
        return []
    lists = [texts[start : start + again[1]] for start in again]
    alike = len({tuple(filter(None, each)) for each in [*lists, texts[again[-1] :]]}) == 1
    return again if alike and heading_score(lists[0]) > 1 else []
