"""A worksheet's rows as XML. openpyxl makes an object of each cell, which takes ten times as long."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.report import Cell
from tdtool.tournament.values import tidy

LONGEST_TEXT = 32_767  # in UTF-16's units, which Excel counts
CHARACTER_CODE = re.compile(r"_(?=x[0-9A-Fa-f]{1,4}_)")  # a spreadsheet takes _x000D_ for a carriage return


@dataclass(frozen=True, slots=True)
class Rows:
    """Adjoining rows, with one style for each column."""

    first: int
    styles: Sequence[int]
    cells: Sequence[Sequence[Cell]]
    formulas: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    height: int | None = None

    @property
    def last(self) -> int:
        return self.first + len(self.cells) - 1


def shortened(text: str, most: int) -> str:
    return text.encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore").rstrip()


def held(cell: Cell) -> str:
    """What a sheet holds for the cell, and so what is read from it. A spreadsheet keeps 15 digits of a number."""
    if cell is None or isinstance(cell, str):
        return shortened(tidy(cell), LONGEST_TEXT) if cell else ""
    return f"{float(cell) or 0:.15g}"


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class CellWriter:
    """A workbook has few different values, so each is worked out once."""

    def __init__(self) -> None:
        self._held, self._ending = cache(held), cache(self._cell_ending)

    def texts(self, blocks: Iterable[Rows]) -> Iterator[Iterable[str]]:
        """Row by row, as they will be read back."""
        return (map(self._held, row) for block in blocks for row in block.cells)

    def xml(self, rows: Rows) -> Iterator[str]:
        height = f' ht="{rows.height}" customHeight="1"' if rows.height else ""
        cells = (f'<c r="{column_letters(n)}{{0}}" s="{style}"{{{n + 1}}}' for n, style in enumerate(rows.styles))
        pattern = f'<row r="{{0}}"{height}>{"".join(cells)}</row>'
        for index, row in enumerate(rows.cells):
            endings = list(map(self._ending, row))
            for column, formula in rows.formulas.get(index, {}).items():
                # Without its value, a formula is empty in previews and in Excel's protected view.
                endings[column] = f"><f>{_escaped(formula)}</f><v>{self._held(row[column]) or 0}</v></c>"
            yield pattern.format(rows.first + index, *endings)

    def _cell_ending(self, cell: Cell) -> str:
        text = self._held(cell)
        if not text:
            return "/>"
        if isinstance(cell, str):  # never a formula, whatever it begins with
            return f' t="inlineStr"><is><t>{CHARACTER_CODE.sub("_x005F_", _escaped(text))}</t></is></c>'
        return f"><v>{text}</v></c>"
