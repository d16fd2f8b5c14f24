"""A table with single spaces between its cells, as it comes when copied from a PDF."""

import re

from tdtool.formats.tables.headings import meaning_of, round_of

HEADING = re.compile(r"(?:Rd|Rnd|Round) [0-9]+|\S+", re.IGNORECASE)
# A cell of these is one word, so whatever words are over belong to the name.
ONE_WORD = ("no", "rank", "rating", "federation", "fide_id", "uschess_id", "points")
HEADING_LINES = 20


def spaced_rows(lines: list[str]) -> list[list[str]] | None:
    """None unless a line of headings shows how to split the others."""
    for top, line in enumerate(lines[:HEADING_LINES]):
        headings = HEADING.findall(line[:1000])
        kinds = ["points" if round_of(each) or each.isdigit() else meaning_of(each) for each in headings]
        if len(kinds) > 2 and [kind for kind in kinds if kind not in ONE_WORD] == ["name"]:
            before = kinds.index("name")
            body = (_cells(each.split(), before, len(kinds) - before - 1) for each in lines[top + 1 :])
            return [*([each] for each in lines[:top]), headings, *body]
    return None


def _cells(words: list[str], before: int, after: int) -> list[str]:
    end = len(words) - after
    if end > before:
        return [*words[:before], " ".join(words[before:end]), *words[end:]]
    # A player's line that lacks cells is kept apart from a note, so that it is refused and not skipped.
    return words if words[:1] and words[0][0].isdigit() else [" ".join(words)]
