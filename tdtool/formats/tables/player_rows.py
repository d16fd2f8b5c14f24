"""Which of a table's rows are players, and which are totals and notes."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from tdtool.errors import BadInput
from tdtool.formats.inquiry import Doubt
from tdtool.formats.tables.stacked_tables import first_set_off, start_of_titles
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.names import PARTICLES
from tdtool.tournament.values import MAX_TEXT, parse_rating

TOTAL = re.compile(
    r"(grand |sub)?(totals?|totale|totaal|sum|summe|gesamt|razem|suma|итого|всего|count|anzahl|number of \w+):?|"
    r"(average|avg|mean|durchschnitt|schnitt|ø|moyenne|m[eé]dia|promedio|gemiddelde?|średnia?|средн(ий|ее))"
    r"\.?( (rating|elo|dwz|ranking|рейтинг))?:?",
    re.IGNORECASE,
)
# Nobody is called this.
PROSE = re.compile(
    r": |://|©|^[*#]+ ?\w|^[\W_]+$|(\S+ ){8}|"
    r"^(total|average|prepared|generated|printed|created|erstellt|(last )?updated?|e\.g\.) ",
    re.IGNORECASE,
)
# Alone in its row, such a text is a note and not the name of an unrated player.
NOTE = re.compile(
    r"\d{4}|\d \w|(\S+ ){6}|[:!]$|\bpage \d|\b(arbit(er|re|ro)|árbitro|schiedsrichter|sędzia|судья|секретарь)\b",
    re.IGNORECASE,
)
IN_NAMES = PARTICLES | {"y", "e", "das", "do", "los", "las", "het", "op", "binti"}
FOOTER_ROWS = 10


def player_rows(table: Table, warnings: list[str]) -> list[Row]:
    """The rows that hold a player. Totals and notes are left out, with a warning if they could have been one."""
    names = table.columns_for("name", "last_name", "first_name")
    counters = table.columns_for("no", "rank")
    rows, footer = [], _footer_start(table)
    whole = (not row.is_lone and " " in " ".join(row.cells[index] for index in names) for row in table.rows)
    among_whole_names = 2 * sum(whole) >= len(table.rows)
    closing = first_set_off(table.rows, start_of_titles(table.rows)) or len(table.rows)
    for place, row in enumerate(table.rows):
        # A note has a section too, where that came from a title above it.
        bare = Row(
            row.number, ["" if m == "section" else text for m, text in zip(table.meanings, row.cells, strict=True)]
        )
        name = " ".join(row.cells[index] for index in names).strip()[:MAX_TEXT]
        counts = [row.cells[index] for index in counters if row.cells[index]]
        numbered = any(text[0].isdigit() and len(text) < 12 for text in counts)
        if not any(bare.cells) or (not name and bare.is_lone and counts):
            continue  # a numbered line that nobody filled in, or a note under the numbers
        is_prose = row.number >= footer and not row.sheet and not _could_be_rating(table.cell(row, "rating"))
        is_starred = name.startswith("*") and table.cell(row, "rating").isdigit()
        if (name and numbered) or is_starred or not (is_prose or _is_note(bare, name, counts)):
            rows.append(row)
            is_apart = place >= closing and row.number >= footer
            if name and bare.is_lone and (is_apart or " " not in name) and among_whole_names:
                text = f"“{name[:60]}” stands alone in {table.where(row)}, like a note, but was read as a player."
                warnings.append(Doubt(text, row.number))
        else:
            warnings.append(
                Doubt(f"Left out {table.where(row)}, which is not a player: “{bare.text[:60]}”.", row.number)
            )
    return rows


def _footer_start(table: Table) -> float:
    """The number of the row after the last empty one, unless more rows follow it than a footer has."""
    gaps = [row.number for before, row in pairwise(table.rows[-FOOTER_ROWS - 1 :]) if row.number > before.number + 1]
    return gaps[0] if 0 < len(gaps) < min(FOOTER_ROWS, len(table.rows) - 1) else math.inf


def _could_be_rating(text: str) -> bool:
    """A slip such as 18O0 is no reason to leave a player out."""
    try:
        parse_rating(text)
    except BadInput:
        return bool(re.fullmatch(r"\S{0,2}[0-9]\S{0,4}", text))
    return True


def _is_note(row: Row, name: str, counts: Sequence[str]) -> bool:
    first = next(text for text in row.cells if text)[:MAX_TEXT]
    if TOTAL.fullmatch(first) or TOTAL.fullmatch(name) or PROSE.search(name):
        return True
    if any(re.search(r"[^\W\d]{3}.* |:", text[:MAX_TEXT]) for text in counts):
        return True
    if name:
        return row.is_lone and bool(NOTE.search(name) or _is_sentence(name))
    return bool(PROSE.search(first)) or (row.is_lone and not first.isdigit())


def _is_sentence(text: str) -> bool:
    """Whoever types a name in small letters does not begin it with a capital and go on for four words."""
    words = text.split()
    small = [word for word in words if word.islower() and word not in IN_NAMES]
    return text[0].isupper() and len(words) > 3 and len(small) > 1
