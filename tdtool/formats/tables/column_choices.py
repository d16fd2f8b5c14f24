"""A director's word on what a table's columns mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.tables.headings import IGNORED, ROUND, heading_key
from tdtool.formats.tables.table import Table
from tdtool.tournament.notation import listing

Chosen = Mapping[int, str]  # a meaning for each of some columns
REPEATABLE = {IGNORED, ROUND}


def with_choice(chosen: Chosen, column: int, meaning: str) -> dict[int, str]:
    """The latest choice of a meaning takes the place of an earlier one."""
    kept = {each: own for each, own in chosen.items() if own != meaning or own in REPEATABLE}
    return kept | {column: meaning}


def with_meanings(table: Table, chosen: Chosen) -> Table:
    """A meaning moves to the column that is given it. Rivals that the choices leave open are still rivals."""
    moved = set(chosen.values()) - REPEATABLE
    meanings = [chosen.get(column, IGNORED if own in moved else own) for column, own in enumerate(table.meanings)]
    rivals = {
        meaning: left
        for meaning, columns in table.rivals.items()
        if meaning not in moved and columns[0] not in chosen and (left := [c for c in columns if c not in chosen])[1:]
    }
    return replace(table if meanings == table.meanings else table.understood_as(meanings), rivals=rivals)


def as_directed(table: Table, columns: Sequence[tuple[str, str]], labels: Mapping[str, str]) -> Table:
    """`columns` pairs a heading or a letter with one of the meanings in `labels`, by its key or its label."""
    spellings = {heading_key(word): meaning for meaning, label in labels.items() for word in (label, meaning)}
    spellings["ignore"] = IGNORED
    chosen: Chosen = {}
    for name, word in columns:
        if heading_key(word) not in spellings:
            meanings = ", ".join(meaning or "ignore" for meaning in labels)
            raise BadInput(f"a column cannot mean “{word}”. Choose from: {meanings}.")
        chosen = with_choice(chosen, _column_called(table, name), spellings[heading_key(word)])
    return with_meanings(table, chosen)


def _column_called(table: Table, name: str) -> int:
    """By its heading or, failing that, its letter."""
    letters = [column_letters(column) for column in range(len(table.headings))]
    key = heading_key(name)
    found = [column for column, heading in enumerate(table.headings) if name and heading == name]
    found = found or [column for column, heading in enumerate(table.headings) if key and heading_key(heading) == key]
    if found[1:]:
        raise BadInput(
            f"more than one column is headed “{name}”. Give its letter: {listing(letters[c] for c in found)}."
        )
    if found:
        return found[0]
    if name.upper() in letters:
        return letters.index(name.upper())
    known = (f"{letter} {heading}".strip() for letter, heading in zip(letters, table.headings, strict=True))
    raise BadInput(f"it has no column “{name}”. Its columns: {listing(known, 30)}.")


def column_names(headings: Sequence[str]) -> list[str]:
    """A name for each column that it keeps wherever it stands. One without a heading goes by the heading before it."""
    names, seen, key = [], Counter[str](), ""
    for heading in headings:
        key = (heading_key(heading) or heading)[:60] or f"{key.removesuffix('+')}+"
        seen[key] += 1
        names.append(key if seen[key] == 1 else f"{key} {seen[key]}")
    return names
