"""The columns of one table in aligned text, found from the gutters between them and the headings above."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from tdtool.formats.containers.aligned_lines import GAP, Pattern, Word
from tdtool.formats.reading import refuse_oversized_table
from tdtool.formats.tables.headings import meaning_of

RESULT_LETTERS = set("WBLDXF")
WIDE_GAP = re.compile("  +")


@dataclass(slots=True)
class _Column:
    start: int
    end: int
    words: list[Word] = field(default_factory=list)
    heading: list[Word] = field(default_factory=list)

    @property
    def title(self) -> str:
        return " ".join(word.text for word in self.heading)

    @property
    def is_text(self) -> bool:
        return sum(word.text[0].isalpha() and not word.text[-1].isdigit() for word in self.words) * 2 > len(self.words)


def cells_by_column(heading: list[Word], lines: Mapping[int, str]) -> dict[int, list[str]]:
    """The cells of the lines that belong to the table. If it has a heading, that is the first line."""
    heading_line = next(iter(lines.values())) if heading else None
    body = {number: line for number, line in lines.items() if line != heading_line}
    pattern = Pattern([line for line in body.values() if GAP.search(line)] or list(body.values()), heading)
    placed = {number: words for number, line in body.items() if (words := pattern.placed(line))}
    if not placed and not GAP.search(heading_line or ""):
        return {}
    columns = _columns(heading, [word for words in placed.values() for word in words], pattern.bars)
    refuse_oversized_table(cells=len(columns) * len(lines))
    starts = [column.start for column in columns[1:]]
    rows = {number: [column.title for column in columns] for number, line in lines.items() if line == heading_line}
    for number, words in placed.items():
        cells: list[list[str]] = [[] for _ in columns]
        for word in words:
            cells[bisect_right(starts, word.start)].append(word.text)
        rows[number] = [" ".join(cell) for cell in cells]
    return _typed_by_hand(lines, rows, len(columns))


def _typed_by_hand(lines: Mapping[int, str], rows: dict[int, list[str]], width: int) -> dict[int, list[str]]:
    """Where cells do not stand under each other, wide gaps still tell them apart if each line has as many."""
    split = {number: WIDE_GAP.split(line.strip()) for number, line in lines.items() if "|" not in line}
    split = {number: cells for number, cells in split.items() if len(cells) > 1}
    widths = set(map(len, split.values()))
    filled = {sum(map(bool, rows.get(number, ()))) for number in split}
    if len(widths) == 1 and (min(filled) < min(widths) or max(filled) == min(widths) < width):
        return split
    return {number: cells for number, cells in split.items() if len(cells) == width} | rows


def _columns(heading: list[Word], words: list[Word], bars: list[int]) -> list[_Column]:
    columns: list[_Column] = []
    for word in sorted(words):
        if not columns or word.start > columns[-1].end:
            columns.append(_Column(word.start, word.end))
        columns[-1].end = max(word.end, columns[-1].end)
        columns[-1].words.append(word)
    refuse_oversized_table(columns=max(len(columns), len(heading)))
    columns = _with_names_whole(columns)
    for word in heading:
        below = max(columns, key=lambda each: min(each.end, word.end) - max(each.start, word.start), default=None)
        if below is None or below.end <= word.start or below.start >= word.end:
            columns.append(below := _Column(word.start, word.end))
        below.heading.append(word)
    joined: list[_Column] = []
    for column in sorted(columns, key=lambda each: each.start):
        if joined and _are_one(joined[-1], column, heading, bars):
            joined[-1].end = max(joined[-1].end, column.end)
            joined[-1].words += column.words
            joined[-1].heading += column.heading
        else:
            joined.append(column)
    return joined


def _with_names_whole(columns: list[_Column]) -> list[_Column]:
    """Surnames of one length leave a gutter after their commas."""
    joined = columns[:1]
    for column in columns[1:]:
        left = joined[-1]
        if column.start == left.end + 1 and column.is_text and all(word.text.endswith(",") for word in left.words):
            joined[-1] = _Column(left.start, column.end, left.words + column.words)
        else:
            joined.append(column)
    return joined


def _are_one(left: _Column, right: _Column, heading: list[Word], bars: list[int]) -> bool:
    compartment = bisect_right(bars, left.start)
    if compartment != bisect_right(bars, right.start):
        return False
    above = [word for word in heading if bisect_right(bars, word.start) == compartment]
    if bars and (above or len(bars) > 2) and all(second.start == first.end + 1 for first, second in pairwise(above)):
        return True
    if left.heading and right.heading:
        close = right.heading[0].start == left.heading[-1].end + 1
        names = left.is_text and right.is_text and right.start == left.end + 1
        return close and (names or not (left.words and right.words)) and _is_one_heading(left.title, right.title)
    if _is_result_and_opponent(left, right) or any(
        word.start < left.end and word.end > right.start for word in heading
    ):
        return True
    if not (left.words and right.words):
        return right.start - left.end <= 2  # a heading that stands beside its column
    return right.start == left.end + 1 and left.is_text and right.is_text and not (right.heading and _are_titles(left))


def _is_one_heading(first: str, second: str) -> bool:
    """“FIDE ID” and “Player name” are; “No. Gr” is not, since the second word adds nothing to the first."""
    whole, start, end = map(meaning_of, (f"{first} {second}", first, second))
    if whole and whole in (start, end):
        return whole == end and (not start or start == whole)
    return bool(whole) or (second.islower() and not first.islower() and not end)


def _is_result_and_opponent(left: _Column, right: _Column) -> bool:
    """As in “W  7”, whose number is set to the right."""
    letters = sum(word.text in RESULT_LETTERS for word in left.words)
    numbers = sum(word.text.isdigit() and len(word.text) <= 3 for word in right.words)
    return right.start - left.end <= 3 and letters * 2 > len(left.words) and numbers * 2 > len(right.words)


def _are_titles(column: _Column) -> bool:
    return all(len(word.text) <= 3 for word in column.words)
