"""A wall chart has two or three lines for a player: colour and opponent, and under them the running score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.formats.crosstables.cells import plain_cell
from tdtool.formats.tables.headings import IGNORED, heading_key
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.notation import points_text, stated_points

# X and F mark a forfeit.
RUNNING = r"([xfuhb]?) ?([0-9]{1,2}(?:[.,][05]|½)?|[.,]5|½)([xf]?)"
RUNNING_SCORE = re.compile(RUNNING, re.IGNORECASE)
PAIRED = re.compile(r"[wb] [0-9]+", re.IGNORECASE)  # a game that is still on has no score below it
SCORE_BELOW = re.compile(rf"(?!{PAIRED.pattern}$)(.*\S) ({RUNNING})", re.IGNORECASE)
RATING = r"(?:[0-9]{3,4}(?:[/pP][0-9]{1,2}|\*)?|unr\.?|unrated|nnnn)(?![\w.])"
FACTS = {
    "uschess_id": re.compile(r"(?:\bID[:#]? ?)?\b([0-9]{8})\b"),
    "rating": re.compile(rf"(?:^|(?<=[ (]))({RATING})", re.IGNORECASE),
}
NEW_COLUMNS = {"rating": "Rating", "uschess_id": "US Chess ID"}
BYES = {Fraction(1): "B", Fraction(1, 2): "H", Fraction(0): "U"}


def one_row_each(table: Table) -> Table:
    """A wall chart as a crosstable. Any other table is given back as it is."""
    if not table.round_columns or "name" not in table.meanings:
        return table
    groups = _in_rows_below(table) or _in_the_same_cells(table)
    if not groups:
        return table
    added = [meaning for meaning in NEW_COLUMNS if meaning not in table.meanings]
    meanings = [*table.meanings, *added]
    rows = [_folded(table, meanings, group) for group in groups]
    used = [index for index in range(len(meanings)) if index < len(table.meanings) or any(r.cells[index] for r in rows)]
    headings = [*table.headings, *(NEW_COLUMNS[meaning] for meaning in added)]
    return replace(
        table,
        headings=[headings[index] for index in used],
        meanings=[meanings[index] for index in used],
        rows=[Row(row.number, [row.cells[index] for index in used]) for row in rows],
    )


def _in_rows_below(table: Table) -> list[list[Row]]:
    """Each player's rows. Only the first has a number."""
    numbers = table.columns_for("no", "rank")
    if not numbers and not table.headings[0] and table.meanings[0] == IGNORED:  # WinTD gives them no heading
        numbers = [0]
    groups: list[list[Row]] = []
    for row in table.rows if numbers else ():
        below = groups and not any(row.cells[index] for index in numbers) and len(groups[-1]) < 3
        scores = (row.cells[column] for column in table.round_columns.values())
        if below and all(RUNNING_SCORE.fullmatch(text) or not text.strip("-") for text in scores):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups if 2 * sum(len(group) > 1 for group in groups) > len(groups) else []


def _in_the_same_cells(table: Table) -> list[list[Row]]:
    """A web page's cell can hold both lines. A score above 1 tells a running score from a result."""
    columns, groups, highest = set(table.round_columns.values()), [], Fraction(0)
    first = min(columns)
    if 2 * sum(
        bool(SCORE_BELOW.fullmatch(row.cells[first]) or PAIRED.fullmatch(row.cells[first])) for row in table.rows
    ) <= len(table.rows):
        return []
    for row in table.rows:
        upper, lower = list(row.cells), [""] * len(row.cells)
        for column in columns:
            if match := SCORE_BELOW.fullmatch(row.cells[column]):
                upper[column], lower[column] = match[1], match[2]
                if re.search("[0-9]", match[1]) and re.search("[.,½]", match[2]):
                    highest = max(highest, stated_points(match[4]) or highest)
        name = table.meanings.index("name")
        if cut := re.search(rf" \(?(?:{RATING}|ID\b|[0-9]{{8}})", upper[name], re.IGNORECASE):
            upper[name], lower[name] = upper[name][: cut.start()], upper[name][cut.start() :]
        groups.append([Row(row.number, upper), Row(row.number, lower)])
    with_details = any(lower.cells[table.meanings.index("name")] for _, lower in groups)
    return groups if highest > 1 or with_details else []


def _folded(table: Table, meanings: list[str], group: Sequence[Row]) -> Row:
    top, *below = group
    cells = top.cells + [""] * (len(meanings) - len(top.cells))
    columns = [column for _, column in sorted(table.round_columns.items())]
    scores = [next((row.cells[column] for row in below if row.cells[column].strip("-")), "") for column in columns]
    for column, text in zip(columns, _games([top.cells[column] for column in columns], scores), strict=True):
        cells[column] = text
    for row in below:
        for index, text in enumerate(row.cells):
            if meanings[index] == "name" or heading_key(table.headings[index]) == "id":
                for meaning, pattern in FACTS.items():
                    if (match := pattern.search(text)) and not cells[meanings.index(meaning)]:
                        cells[meanings.index(meaning)] = match[1]
            elif index not in columns and (meanings[index] in ("points", "rating", IGNORED)) and not cells[index]:
                cells[index] = text
    return Row(top.number, cells)


def _games(pairings: Sequence[str], scores: Sequence[str]) -> Iterator[str]:
    """Each round's result is what the running score gained."""
    before = Fraction(0)
    for pairing, score in zip(pairings, scores, strict=True):
        match = RUNNING_SCORE.fullmatch(score)
        total = stated_points(match[2]) if match else None
        if match is None or total is None:
            yield pairing
            continue
        gain, before = total - before, total
        forfeit = (match[1] + match[3]).lower() in ("x", "f")
        if gain not in BYES:
            yield f"{pairing} (the score goes from {points_text(total - gain)} to {points_text(total)})"
        elif re.search("[1-9]", plain_cell(pairing)) and not re.search("[a-z]{3}", pairing.lower()):
            yield f"{pairing} {points_text(gain)}{'F' * forfeit}".replace("X", "F").replace("x", "F")
        elif gain == 1 and (forfeit or pairing.upper().startswith("X")):
            yield "FB"
        else:
            yield BYES[gain] if pairing or gain else ""
