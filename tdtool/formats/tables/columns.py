"""Finding the tables of players in a sheet: their heading rows, and what stands above and between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tdtool.formats.containers.sheets import Sheet
from tdtool.formats.crosstables.round_columns import with_corner_named, with_rounds
from tdtool.formats.crosstables.wall_chart import one_row_each
from tdtool.formats.reading import refuse_too_many_sections
from tdtool.formats.tables.by_content import by_content
from tdtool.formats.tables.headings import heading_score, known_as, meaning_of, round_of
from tdtool.formats.tables.meanings import NO_RATING, by_headings
from tdtool.formats.tables.numbered_names import with_numbers_off_names, with_ratings_off_names
from tdtool.formats.tables.side_by_side import one_below_the_other
from tdtool.formats.tables.stacked_tables import SECTION_WORDS, divided, first_set_off, stacked, start_of_titles
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.unheaded import name_words
from tdtool.tournament.values import fold, tidy

HEADING_SEARCH_ROWS = 200
KINDS_OF_ANSWER = {"", "Response", "Open-Ended Response"}  # SurveyMonkey's second row
RULE = re.compile(r"[-=_+|~ ─━═┼]{3,}")
FIGURE = re.compile(r"[0-9]{3,}|[0-9]+[.,][0-9]+|[^@ ]+@[^@ ]+")  # a heading row has none


class Page(NamedTuple):
    above: list[Row]
    headings: list[str]
    body: list[Row]


def filled_rows(sheet: Sheet) -> list[Row]:
    """The rows that are not empty, tidied and all of one width."""
    tidied = {text: tidy(text) for text in {text for row in sheet.rows for text in row}}
    filled = [(number, [tidied[text] for text in row]) for number, row in enumerate(sheet.rows, start=1)]
    filled = [(number, cells) for number, cells in filled if any(cells)]
    width = 0
    for _, cells in filled:
        width = next((end for end in range(len(cells), width, -1) if cells[end - 1]), width)
    return [Row(number, (cells + [""] * (width - len(cells)))[:width]) for number, cells in filled]


def find_table(sheet: Sheet) -> Table:
    """The sheet's first table. Where no column of names was found, `has_names` is false."""
    return find_tables(sheet)[0]


def find_tables(sheet: Sheet) -> list[Table]:
    """Pages of one table are joined, and so are sections. Tables that list the same players again stay apart."""
    rows = [row for row in filled_rows(sheet) if not all(RULE.fullmatch(text) for text in row.cells if text)]
    if not (tops := list(_heading_rows(rows))):
        rows = with_corner_named(rows)
        tops = list(_heading_rows(rows))
    if not tops:
        return [with_rounds(by_content(sheet.name, rows, len(rows[0].cells) if rows else 0))]
    if (unfolded := one_below_the_other(sheet.name, rows, tops[0])) is not rows:
        rows, tops = unfolded, list(_heading_rows(unfolded))
    pages = _pages(rows, tops)
    refuse_too_many_sections(len(pages))
    tables = [replace(by_headings(sheet.name, headings, body), above=above) for above, headings, body in pages]
    parts = (with_ratings_off_names(with_numbers_off_names(part)) for table in tables for part in divided(table))
    sections = [one_row_each(with_rounds(part)) for part in parts]
    return [
        replace(table, warnings=[*sheet.warnings, *_still_true(table)], above=sections[0].above)
        for table in stacked(sections)
    ]


def _still_true(table: Table) -> list[str]:
    """Columns that no heading explained may have turned out to hold games."""
    unknown = any(heading and not meaning for heading, meaning in zip(table.headings, table.meanings, strict=True))
    return [each for each in table.warnings if unknown or not each.startswith(NO_RATING)]


def _pages(rows: list[Row], tops: list[int]) -> list[Page]:
    pages: list[Page] = []
    above = rows[: tops[0]]
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        headings, above, body = _with_second_line(rows[top], above, rows[top + 1 : end])
        if not pages or not _alike(pages[-1].headings, headings):
            pages.append(Page(above, headings, []))
        elif {row.text for row in above} <= {row.text for row in pages[-1].above[:HEADING_SEARCH_ROWS]}:
            pass  # a further page under the same title
        elif _is_further_title(above[-1], pages[-1].above) and not any(map(_counts_on, headings)):
            pages.append(Page(above, headings, []))
        else:
            pages[-1].body.extend(above)
        cut = (
            len(body)
            if end == len(rows)
            else _end_of_page(body, rows[end], same=_alike(rows[end].cells, rows[top].cells))
        )
        pages[-1].body.extend(body[:cut])
        above = body[cut:]
    return pages


def _end_of_page(body: Sequence[Row], next_headings: Row, *, same: bool) -> int:
    """An unrated player's name stands alone like a title, but no empty row sets it off."""
    start = start_of_titles(body)
    if same and not start:
        return len(body)  # a list of nothing but names
    return first_set_off([*body, next_headings], start) or (len(body) if same else start)


def _is_further_title(row: Row, earlier: Sequence[Row]) -> bool:
    """And neither a footnote nor an unrated player."""
    if not earlier or not row.text[0].isalnum():
        return False
    shares_a_word = not set(row.text.split()).isdisjoint(earlier[-1].text.split())
    return shares_a_word or name_words(row.text.title()) < 2 or bool(SECTION_WORDS.search(fold(row.text)))


def _counts_on(heading: str) -> bool:
    """Under such a heading, the numbers tell a further page from a further section."""
    return bool(round_of(heading)) or meaning_of(heading) in ("no", "rank")


def _alike(headings: Sequence[str], others: Sequence[str]) -> bool:
    return all(one.casefold() == other.casefold() for one, other in zip(headings, others, strict=True))


def _heading_rows(rows: Sequence[Row]) -> Iterator[int]:
    """A title can have a word such as Name too, but a heading row has more of them."""
    scores = [_score(row) for row in rows[:HEADING_SEARCH_ROWS]]
    if not any(scores):  # further down, only below a title
        scores += (
            _score(row) if before.is_lone and not row.is_lone else 0
            for before, row in pairwise(rows[HEADING_SEARCH_ROWS - 1 :])
        )
    if not any(scores):
        return
    enough = max(min(max(scores), 2), (max(scores) + 1) // 2)
    top = next(index for index, score in enumerate(scores) if score >= enough)
    # Facts such as "Name: Spring Open" are set off by an empty row.
    if scores[top + 1 :] and scores[top + 1] + (rows[top + 1].number > rows[top].number + 1) > scores[top]:
        top += 1
    yield top
    headings = rows[top].cells
    for index in range(top + 1, len(rows)):
        row, before = rows[index], rows[index - 1]
        apart = index > top + 1 and (row.number > before.number + 1 or before.is_lone)
        if _alike(row.cells, headings) or (apart and (_score(row) >= max(2, enough) or _heads_another_table(row))):
            headings = row.cells
            yield index


def _heads_another_table(row: Row) -> bool:
    """Such as a round's pairings below the crosstable."""
    filled = [text for text in row.cells if text]
    if len(filled) < 3 or any(text[0].isdigit() for text in filled):
        return False
    return sum(bool(known_as(text)) for text in filled) >= max(2, len(filled) / 3)


def _score(row: Row) -> int:
    score = 0 if any(map(FIGURE.fullmatch, row.cells)) else heading_score(row.cells)
    return score and score + any(map(round_of, row.cells))


def _with_second_line(row: Row, above: list[Row], body: list[Row]) -> tuple[list[str], list[Row], list[Row]]:
    """Headings can take two rows: Round 1 over Opp, Col and Res, or FIDE over ID. Gives them, and the other rows."""
    names = [index for index, text in enumerate(row.cells) if meaning_of(text) in ("name", "last_name")]
    if body and body[0].number == row.number + 1 and not any(map(FIGURE.fullmatch, body[0].cells)):
        lower = body[0].cells
        if set(lower) <= KINDS_OF_ANSWER:
            return row.cells, above, body[1:]
        parts = sum(bool(known_as(text) or round_of(text)) for text in lower if text)
        no_player = all(not lower[index] or known_as(lower[index]) for index in names)
        is_blank = all(lower[index] in ("", row.cells[index]) for index in names)
        if (
            names
            and not body[0].is_lone
            and ((parts > 1 and no_player) or (is_blank and _says_no_more(row.cells, lower)))
        ):
            return _joined(row.cells, lower), above, body[1:]
    if above and above[-1].number == row.number - 1:
        upper = above[-1].cells
        if not above[-1].is_lone and any(
            round_of(a) or (known_as(a) and not b) for a, b in zip(upper, row.cells, strict=True)
        ):
            return _joined(upper, row.cells), above[:-1], body
    return row.cells, above, body


def _says_no_more(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether a row without a name is part of the headings, and not a player whose name is missing."""
    return any(low and (not up or up == low) for up, low in zip(upper, lower, strict=True))


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    headings, group = [], ""
    for up, low in zip(upper, lower, strict=True):
        group = up or (group if low else "")
        both = f"{group} {low}"
        if round_of(group):
            headings.append(up)
        elif low and low != up and group and (round_of(both) or known_as(both)) and not (known_as(low) and not up):
            headings.append(both)
        else:
            headings.append(low if low and (known_as(low) or low.isdigit() or not known_as(up)) else up)
    return headings
