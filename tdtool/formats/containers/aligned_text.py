"""Text that is laid out with spaces and bars, as programs print it: its tables, their headings and the titles."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tdtool.formats.containers.aligned_columns import cells_by_column
from tdtool.formats.containers.aligned_lines import GAP, Word, is_numbered, words_of
from tdtool.formats.containers.separated import HEADING_LINES, SAMPLE_LINES
from tdtool.formats.reading import refuse_oversized_table
from tdtool.formats.tables.headings import heading_score, round_of

LONGEST_LINE = 5_000
TELLING_START = 250  # a heading shows itself within so many characters
DRAWING = str.maketrans(
    {chr(code): "-" for code in range(0x2500, 0x2580)}
    | dict.fromkeys("│┃║¦", "|")
    | {"\xa0": " ", "\f": None, "\ufeff": None}
)
RULE = re.compile(r"[-=_+|:*~ ]*")
LEADER = re.compile(r"(?<= )\.+(?![^ |])|\.{3,}")
DRAWN = re.compile(r"\S  +\S| \||\| |^\|")
FIGURE = re.compile(r"\d{3}|\d[.,]\d")


def is_aligned(lines: list[str], separator: str | None) -> bool:
    """Whether the lines have gaps that the likeliest separator leaves inside their cells."""
    sample = [line[:LONGEST_LINE] for line in lines[:SAMPLE_LINES] if not RULE.fullmatch(line.translate(DRAWING))]
    if separator == "\t" and _tabs_line_up([line for line in sample if "\t" in line]):
        return True
    for line in sample[:HEADING_LINES] if separator else ():
        if not (separator == "|" and DRAWN.search(line)) and heading_score(line.split(separator)) > 1:
            return False
    if separator and separator != "|":
        sample = [" ".join(cell.strip() for cell in line.split(separator) if cell.strip()) for line in sample]
    gapped = [line for line in map(_without_drawing, sample) if DRAWN.search(line)]
    return len(gapped) > 1 and (len(gapped) * 2 >= len(sample) or any(map(_heading_score, gapped[:HEADING_LINES])))


def _tabs_line_up(lines: list[str]) -> bool:
    """As many tabs as it took to reach the column on the screen."""
    if len({line.count("\t") for line in lines}) < 2 or any(len(line) > LONGEST_LINE for line in lines):
        return False
    first, *rest = ({cell.start() for cell in re.finditer(r"[^ \0][^\0]*", _tabs_shown(line))} for line in lines)
    counted = [{place for place, cell in enumerate(line.split("\t")) if cell.strip()} for line in lines]
    return all(each <= first for each in rest) and not all(each <= counted[0] for each in counted)


def _tabs_shown(line: str) -> str:
    return "".join(cell.ljust(len(cell) // 8 * 8 + 8, "\0") for cell in line.split("\t"))


def aligned_rows(lines: list[str]) -> list[list[str]]:
    """A row for each line. A title or a note is one cell, and a rule is none."""
    lines = _bars_aligned([_without_drawing(line) for line in lines])
    rows = [[line.strip(" |")] if line else [] for line in lines]
    cells = 0
    for heading, numbers in _tables(lines):
        split = cells_by_column(_heading_words(heading), {number: lines[number] for number in numbers})
        cells += sum(map(len, split.values()))
        refuse_oversized_table(cells=cells)
        for number, row in split.items():
            rows[number] = row
    return rows


def _without_drawing(line: str) -> str:
    line = line.translate(DRAWING).expandtabs()
    if RULE.fullmatch(line):
        return ""
    return LEADER.sub(lambda dots: " " * len(dots[0]), line).rstrip()


def _bars_aligned(lines: list[str]) -> list[str]:
    """Markdown's bars need not stand under each other."""
    barred = [line for line in lines if "|" in line]
    places = Counter(tuple(bar.start() for bar in re.finditer(r"\|", line)) for line in barred)
    if not barred or max(places.values()) == len(barred):
        return lines
    widths: dict[int, list[int]] = {}
    for parts in (line.split("|") for line in barred):
        known = widths.get(len(parts), [0] * len(parts))
        widths[len(parts)] = list(map(max, known, map(len, parts)))
    if any(sum(each) > LONGEST_LINE for each in widths.values()):
        return lines
    split = (line.split("|") for line in lines)
    return ["|".join(map(str.ljust, parts, widths.get(len(parts), [0]))).rstrip() for parts in split]


def _tables(lines: list[str]) -> Iterator[tuple[str, list[int]]]:
    """Each heading line with the lines that go by it, itself included. A heading repeated on a new page goes on."""
    written = [number for number, line in enumerate(lines) if 0 < len(line) <= LONGEST_LINE]
    headings = _headings(lines, written) or _unknown_heading(lines, written)
    tables: dict[str, list[int]] = {}
    heading, titles = "", set()
    for number in written:
        if number in headings:
            heading = lines[number]
        if headings and not heading:
            titles.add(_without_figures(lines[number]))
        elif number in headings or _without_figures(lines[number]) not in titles:
            tables.setdefault(heading, []).append(number)
    yield from tables.items()


def _without_figures(title: str) -> str:
    """A page's title is the first page's but for its number."""
    return re.sub(r"[\d ]", "", title) if re.search(r"[^\W\d]{4}", title) else title


def _headings(lines: list[str], written: list[int]) -> set[int]:
    """The best heading and those like it. By two words alone, a player's line could be taken for one."""
    if not any(_heading_score(lines[number]) for number in written[:SAMPLE_LINES]):
        return set()
    scores = {number: score for number in written if (score := _heading_score(lines[number]))}
    start = words_of(lines[max(scores, key=scores.__getitem__)])[0].text
    return {number for number, score in scores.items() if score > 2 or words_of(lines[number])[0].text == start}


def _unknown_heading(lines: list[str], written: list[int]) -> set[int]:
    """A line of words with gaps, right above the first numbered line."""
    for above, below in pairwise(written):
        if is_numbered(lines[below]) and GAP.search(lines[below]):
            worded = GAP.search(lines[above]) and not FIGURE.search(lines[above]) and not is_numbered(lines[above])
            return {above} if worded else set()
    return set()


def _heading_score(line: str) -> int:
    if FIGURE.search(line) or is_numbered(line):
        return 0
    words = [part for word in _heading_words(line[:TELLING_START]) for part in word.text.split("/")]
    score = heading_score(words) + sum(bool(round_of(word)) for word in words)
    return score if score >= (2 if GAP.search(line) else 3) else 0


def _heading_words(line: str) -> list[Word]:
    """A round's heading, such as “Rd 1” or “1. Rd”, is one word."""
    words: list[Word] = []
    for word in words_of(line):
        last = words[-1] if words else word
        both = f"{last.text} {word.text}"
        close = line[last.end : word.start] in (" ", "  ")
        if close and round_of(both) and not round_of(last.text) and not round_of(word.text):
            words[-1] = Word(last.start, word.end, both)
        else:
            words.append(word)
    return words
