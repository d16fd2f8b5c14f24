"""Sections that stand one below the other, or on a sheet each, as one table with a Section column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from tdtool.formats.reading import refuse_too_many_sections
from tdtool.formats.tables.headings import IGNORED, ROUND, heading_key
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.values import MAX_TEXT, fold

SECTION_WORDS = re.compile(
    r"\b(sections?|seccion|sezione|sekcja|group[eo]?|grupp[aeo]|grup[ao]|groep|группа|division|quad|categor[iy]\w*|"
    r"open|reserves?|premier|championship|masters|major|minor|amateur|novice|intermediate|scholastic|booster|"
    r"junior(s|en)|senior(s|en)|girls|boys|women|ladies|adults|beginners|turnier|"
    r"waiting list|waitlist|warteliste|withdrawn|withdrawals|"
    r"(u|under|sub) ?-?[0-9]{1,4}|k-[0-9]{1,2})\b"
)
REPORT_WORDS = re.compile(
    r"(swisssys )?(wall ?chart|cross ?table|standings)[.,]?|"
    r"\b(page|seite|p[aá]gina|strona|страница) [0-9]+( (of|von|de|di|van|z|из) [0-9]+)?",
    re.IGNORECASE,
)


def divided(table: Table) -> list[Table]:
    """The table in parts, where a title stands between its rows and the numbers begin again or it names a section."""
    rows = [row for row in table.rows if not _heads_a_page(row)]
    if "section" in table.meanings or not table.has_names:
        return [replace(table, rows=rows)]
    parts = [(list(table.above), list[Row]())]
    for titles, players in _runs(table):
        if parts[-1][1]:
            parts.append((titles, []))
            refuse_too_many_sections(len(parts))
        else:
            parts[-1][0].extend(titles)
        parts[-1][1].extend(row for row in players if not _heads_a_page(row))
    # In a bare list, one such word alone may be a player's surname.
    is_bare = not parts[0][0] and _number_column(table) is None
    if is_bare and all(row.text.isalpha() for titles, _ in parts for row in titles):
        return [replace(table, rows=rows)]
    return [replace(table, above=above, rows=own) for above, own in parts]


def names_a_section(title: str) -> bool:
    """By its words alone, so that John Masters does not."""
    rest, found = SECTION_WORDS.subn("", fold(title))
    return found > 0 and not re.search(r"[^\W\d]{2}", rest)


def _runs(table: Table) -> Iterator[tuple[list[Row], list[Row]]]:
    """Each section's titles and rows."""
    number, titles, rows = _number_column(table), list[Row](), list[Row]()
    for row in table.rows:
        if number is None and row.is_lone and names_a_section(row.text):
            yield titles, rows
            titles, rows = [row], []
        elif (
            number is not None and row.cells[number].rstrip(".") == "1" and (start := start_of_titles(rows)) < len(rows)
        ):
            yield titles, rows[:start]
            titles, rows = rows[start:], [row]
        else:
            rows.append(row)
    yield titles, rows


def start_of_titles(rows: Sequence[Row]) -> int:
    """Where the closing rows begin that are titles of what follows."""
    start = len(rows)
    while start and (rows[start - 1].is_lone or _heads_a_page(rows[start - 1])):
        start -= 1
    return start


def first_set_off(rows: Sequence[Row], start: int) -> int | None:
    """From `start` on, the place of the first row that does not follow right below another."""
    places = range(max(start, 1), len(rows))
    return next((place for place in places if rows[place].number != rows[place - 1].number + 1), None)


def _number_column(table: Table) -> int | None:
    return next((table.meanings.index(each) for each in ("rank", "no") if each in table.meanings), None)


def _heads_a_page(row: Row) -> bool:
    return len(row.cells) - row.cells.count("") < 4 and bool(REPORT_WORDS.search(row.text))


def stacked(tables: Sequence[Table]) -> list[Table]:
    """The tables of one sheet. One that has other players than those before it is a further section."""
    tables = [table for table in tables if table.rows and table.has_names] or tables[:1]
    groups = [[tables[0]]]
    seen = names_in(tables[0])
    for table in tables[1:]:
        players = names_in(table)
        if 2 * len(players & seen) > len(players):
            groups.append([])
            seen = set()
        groups[-1].append(table)
        seen |= players
    joined = [as_sections(group, _section_names(group)) if group[1:] else group[0] for group in groups]
    # Beside a crosstable, the standings say nothing new.
    return [table for table in joined if table.round_columns] or joined


def names_in(table: Table) -> set[tuple[str, ...]]:
    columns = table.columns_for("name", "last_name", "first_name")
    return {tuple(fold(row.cells[index]) for index in columns) for row in table.rows}


def as_sections(tables: Sequence[Table], names: Sequence[str]) -> Table:
    """Columns are matched by their meanings, and rounds by their numbers."""
    keys = [list(_column_keys(table)) for table in tables]
    columns: dict[object, tuple[str, str]] = {}
    for table, own in zip(tables, keys, strict=True):
        for key, heading, meaning in zip(own, table.headings, table.meanings, strict=True):
            columns.setdefault(key, (heading, meaning))
    columns.setdefault("section", ("Section", "section"))
    rows = []
    for table, own, name in zip(tables, keys, names, strict=True):
        for row in table.rows:
            cells = {"section": name, **dict(zip(own, row.cells, strict=True))}
            rows.append(Row(row.number, [cells.get(key, "") for key in columns], row.sheet or table.sheet))
    headings, meanings = map(list, zip(*columns.values(), strict=True))
    warnings = list(dict.fromkeys(warning for table in tables for warning in table.warnings))
    return replace(tables[0], headings=headings, meanings=meanings, rows=rows, warnings=warnings)


def _column_keys(table: Table) -> Iterator[object]:
    rounds = {column: number for number, column in table.round_columns.items()}
    seen: Counter[str] = Counter()
    for index, (heading, meaning) in enumerate(zip(table.headings, table.meanings, strict=True)):
        seen[key := heading_key(heading)] += 1
        yield rounds[index] if meaning == ROUND else (key, seen[key]) if meaning == IGNORED else meaning


def _section_names(tables: Sequence[Table]) -> list[str]:
    """The nearest title that tells the sections apart, without the words that all of them have."""
    titles = [[REPORT_WORDS.sub("", row.text).strip(" -–:,") for row in reversed(table.above)] for table in tables]
    everywhere = set.intersection(*map(set, titles))
    words = [next((title for title in own if title not in everywhere), "").split() for own in titles]
    # The event's name comes before a colon or a dash.
    shared = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, zip(*words, strict=False))]
    start = max((at + 1 for at, word in enumerate(shared) if word[-1] in ":-–,."), default=0)
    names = [" ".join(each[start:])[: MAX_TEXT - 6] or f"Section {place}" for place, each in enumerate(words, start=1)]
    counts = Counter(map(fold, names))
    return [name if counts[fold(name)] == 1 else f"{name} ({place})" for place, name in enumerate(names, start=1)]
