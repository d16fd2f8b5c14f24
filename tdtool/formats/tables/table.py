"""A table found in a sheet: its headings, its rows and what each column is taken to mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.tables.headings import IGNORED, MEANINGS, ROUND, round_of
from tdtool.tournament.values import MAX_TEXT


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the spreadsheet counts
    cells: list[str]
    sheet: str = ""  # where the table has rows from several

    @property
    def is_lone(self) -> bool:
        """Whether one cell alone is filled, as in a title or a note."""
        return self.cells.count("") == len(self.cells) - 1

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))[:MAX_TEXT]


@dataclass(frozen=True)
class Table:
    sheet: str
    headings: list[str]  # all empty when there is no heading row
    meanings: list[str]
    rows: list[Row]
    warnings: list[str]
    rivals: Mapping[str, list[int]] = field(default_factory=dict)  # the columns that fit one meaning, likeliest first
    above: Sequence[Row] = ()  # titles and notes
    label: str = ""  # tells it from the file's other tables
    sheet_warnings: Sequence[str] = ()  # those of the warnings that hold whatever the columns mean

    @property
    def has_names(self) -> bool:
        return not {"name", "last_name", "white", "player", "winner"}.isdisjoint(self.meanings)

    @cached_property
    def round_columns(self) -> dict[int, int]:
        """Each round's column. Rounds go by their headings where these name them, else from left to right."""
        columns = self.columns_for(ROUND)
        named = [round_of(self.headings[index]) or 0 for index in columns]
        usable = all(named) and len(set(named)) == len(named)
        return dict(zip(named if usable else range(1, len(columns) + 1), columns, strict=True))

    @cached_property
    def used_columns(self) -> list[int]:
        """Those with a heading or a cell. The others only make room."""
        return [at for at, heading in enumerate(self.headings) if heading or any(row.cells[at] for row in self.rows)]

    def where(self, row: Row, column: int | None = None) -> str:
        sheet = row.sheet or self.sheet
        place = f"sheet {sheet}, row {row.number}" if sheet else f"row {row.number}"
        return (
            place
            if column is None
            else f"{place}, column {self.headings[column].rstrip('.')[:40] or column_letters(column)}"
        )

    def understood_as(self, meanings: Sequence[str]) -> "Table":
        return replace(self, meanings=list(meanings), warnings=list(self.sheet_warnings), rivals={})

    def columns_for(self, *meanings: str) -> list[int]:
        return [index for index, meaning in enumerate(self.meanings) if meaning in meanings]

    def cell(self, row: Row, meaning: str) -> str:
        return row.cells[self.meanings.index(meaning)] if meaning in self.meanings else ""

    def settled(self, inquiry: Inquiry) -> "Table":
        """With the director's choice among rival columns."""
        meanings = list(self.meanings)
        for meaning, columns in self.rivals.items():
            choices = {column_letters(each): self._named(each) for each in columns}
            text = f"More than one column could be the {MEANINGS[meaning]}: {', '.join(choices.values())}."
            chosen = inquiry.ask(f"column-{meaning}", text, choices, column_letters(columns[0]), lasting=True)
            for each in columns:
                meanings[each] = meaning if column_letters(each) == chosen else IGNORED
        return replace(self, meanings=meanings, rivals={})

    def _named(self, column: int) -> str:
        letters = f"column {column_letters(column)}"
        return f"“{self.headings[column]}” ({letters})" if self.headings[column] else letters
