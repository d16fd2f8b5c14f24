"""The rows of one section of a table, with whatever games they show, as a section of the event."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tdtool.formats.agreement import PlayerRow
from tdtool.formats.assembly import assemble, paired_rounds
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.crosstables.by_opponent import goes_by_opponent, held_in_rounds
from tdtool.formats.crosstables.grid import find_grid, grid_lines
from tdtool.formats.crosstables.opponents import swiss_lines
from tdtool.formats.crosstables.points import TELLING, counting_wins_as, scoring_of, with_stated_points
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.title_lines import stated_rounds
from tdtool.tournament.cards import score
from tdtool.tournament.fields import Player
from tdtool.tournament.model import Event, Numbering, PairingSystem, Section
from tdtool.tournament.notation import stated_points
from tdtool.tournament.numbering import in_ranking_order, numbered, renumbered


def read_section(
    event: Event,
    name: str,
    table: Table,
    rows: Sequence[Row],
    players: Sequence[Player],
    warnings: list[str],
    inquiry: Inquiry,
) -> Event:
    """`event` with one more section. Each player has the row's pairing number."""
    numbers = [entry.number for _, entry in players]
    # Rounds refer to the table's own numbers, so those stay. A bare list is numbered by rating.
    given = "no" in table.meanings or bool(table.round_columns)
    section = Section(len(event.sections) + 1, name, numbering=Numbering.GIVEN if given else Numbering.RATING)
    columns: list[Mapping[int, int]] = [table.round_columns] * len(rows)
    if grid := find_grid(table, rows, numbers):
        cells = grid_lines(table, rows, numbers, grid, warnings, inquiry)
        cards = [[line for line, _ in each] for each in cells]
        columns = [{line.round: column for line, column in each} for each in cells]
        section = replace(section, system=PairingSystem.BERGER, rounds_known=not any(cards))
        unknown = "no rounds, so they are" if grid.notation.coloured else "neither rounds nor colours, so both are"
        warnings += [f"The grid shows {unknown} unknown."] * any(cards)
    else:
        cards = swiss_lines(table, rows, numbers, warnings, inquiry)
        if goes_by_opponent(table, cards):
            listed, cards = cards, held_in_rounds(cards, numbers)
            columns = [
                {line.round: table.round_columns[cell.round] for cell, line in zip(*both, strict=True)}
                for both in zip(listed, cards, strict=True)
            ]
            section = replace(section, rounds_known=False)
    read = [
        PlayerRow(
            table.where(row), *player, card, stated_points(table.cell(row, "points")), partial(_quoted, table, row, own)
        )
        for row, player, card, own in zip(rows, players, cards, columns, strict=True)
    ]
    win = grid.notation.win if grid else 1
    section = replace(
        section,
        planned_rounds=_planned_rounds(table, read) if section.rounds_known and not grid else None,
        scoring=counting_wins_as(win, warnings) if win > 1 else scoring_of(read, warnings),
    )
    games = [replace(row, stated_points=None) for row in read]
    section = assemble(section, games, warnings, system_known=False, first_game=event.next_game_id(), inquiry=inquiry)
    section = with_stated_points(section, table, rows, read, warnings, inquiry)
    if not section.rounds and any(row.stated_points for row in read) and not any(cards):
        warnings.append("The table has points but not the games, so only the players were read.")
    event = replace(event, sections=(*event.sections, section))
    return _with_start_numbers(event, section, read, inquiry) if given else renumbered(event, section.id)


def _quoted(table: Table, row: Row, columns: Mapping[int, int], round_number: int) -> str:
    if (column := columns.get(round_number)) is None:
        return "no such game"
    text = f"“{row.cells[column]}”" if row.cells[column] else "nothing"
    return f"{text} in cell {column_letters(column)}{row.number} (column {table.headings[column] or round_number})"


def _planned_rounds(table: Table, rows: Sequence[PlayerRow]) -> int | None:
    """Columns for rounds to come tell how many there are, unless there is one only, added to hold byes."""
    last, paired = max(table.round_columns, default=0), paired_rounds(rows)
    if (stated := stated_rounds(table.above)) and stated >= last:
        return stated
    if "section" in table.meanings and paired:
        # The columns are shared, and may be there for a longer section.
        last = max(line.round for row in rows for line in row.lines)
    unused = all(line.round < last for row in rows for line in row.lines)
    return last if last > paired + 1 or (last > paired and unused) else None


def _with_start_numbers(event: Event, section: Section, rows: Sequence[PlayerRow], inquiry: Inquiry) -> Event:
    """A Swiss is paired by start numbers, and a table of standings may not have them."""
    in_order = sorted(rows, key=lambda row: row.entry.number)
    if len(rows) < TELLING or not section.rounds or not section.system.is_swiss:
        return event
    if all((first.entry.rating or 0) >= (second.entry.rating or 0) for first, second in pairwise(in_order)):
        return event
    if any(first < second for first, second in pairwise(score(row.lines, section.scoring) for row in in_order)):
        return event
    text = "The table numbers the players by their place, and further rounds are paired by start numbers."
    choices = {"place": "keep the table's numbers", "rating": "number the players by rating"}
    if inquiry.ask("numbers", text, choices, "place", lasting=True) == "place":
        return event
    return event.with_section(numbered(section, in_ranking_order(event, section.entries)))
