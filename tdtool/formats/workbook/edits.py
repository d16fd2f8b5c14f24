"""Finding what was edited in one of our own workbooks: the visible cells that differ from its hidden data."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from string import digits

from tdtool.errors import BadInput
from tdtool.formats.containers.sheets import Sheet
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.reading import located
from tdtool.formats.reports import chart_cells
from tdtool.formats.round_sheet import EXTRA_GAME, KNOCKOUT_BYE, NOT_PAIRED
from tdtool.formats.tables.player_cells import texts_of
from tdtool.formats.tables.player_table import pairing_number
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.workbook.data import ShownOn
from tdtool.formats.workbook.sheet_xml import held
from tdtool.formats.workbook.table import players_on
from tdtool.rating.inputs import inputs_of
from tdtool.tournament.cards import Line
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.fields import field_value
from tdtool.tournament.model import Event, Round, Section, players_in
from tdtool.tournament.notation import (
    BYE_NAMES,
    NO_OPPONENT,
    cell_text,
    parse_cell,
    parse_result,
    points_text,
    result_text,
)
from tdtool.tournament.results import CARRIED_OUTCOMES, REQUESTED_BYES, ByeKind, Colour, Outcome
from tdtool.tournament.tables import tables_of
from tdtool.tournament.ties import play_off_name
from tdtool.tournament.values import parse_whole, tidy

BYES_BY_NAME = {**{name: kind for kind, name in BYE_NAMES.items()}, NOT_PAIRED: ByeKind.ZERO}
BYES_BY_NAME[KNOCKOUT_BYE] = ByeKind.PAIRING
FORMULAS = ("Games", "Score", "Expected", "Change", "After")  # on a sheet of rating changes
SAME_NUMBERS = {number: number for number in range(1, MAX_PLAYERS + 1)}


@dataclass(frozen=True, slots=True)
class Edit:
    text: str
    where: str


@dataclass
class Edits:
    """One section's edits, by pairing number."""

    fields: dict[tuple[int, str], Edit] = field(default_factory=dict)  # by roster field, or by "system:input"
    cells: dict[tuple[int, int], Edit] = field(default_factory=dict)  # by round, as a crosstable cell
    deleted: set[int] = field(default_factory=set)
    computed: list[str] = field(default_factory=list)  # where points, ranks and the like were overtyped
    boards: list[str] = field(default_factory=list)  # sheets whose list of boards was changed


class EditFinder:
    def __init__(self, event: Event, section: Section) -> None:
        people = event.people_by_entry()
        _, chart = chart_cells(section)
        self.edits, self.warnings = Edits(), list[str]()
        self._scoring, self._numbers, self._games = section.scoring, section.numbers(), section.rules.games
        self._players = {entry.number: (people[entry.id], entry) for entry in section.entries}
        self.cells = {
            (entry.number, number): text
            for entry in section.entries
            for number, text in enumerate(chart[entry.id], start=1)
        }
        # As exported, by round and pairing numbers.
        self._byes = {(each.number, self._numbers[bye.entry]): bye.kind for each in section.rounds for bye in each.byes}
        self._colours_known = {
            (each.number, self._numbers.get(game.white), self._numbers.get(game.black)): game.colours_known
            for each in section.rounds
            for game in each.games
        }

    def compare_players(self, sheet: Sheet, shown: ShownOn) -> None:
        """A sheet with one player a row: the crosstable, the standings, the rating changes or accuracy."""
        table = players_on(sheet, shown.kind)
        seen, edits, overtyped = set(), len(self.edits.fields), len(self.edits.computed)
        for row in table.rows:
            number = pairing_number(table, row)
            if number in seen:
                raise BadInput(f"{table.where(row)}: No. {number} is in the sheet twice.")
            seen.add(number)
            for key, text in texts_of(table, row, titles_in_names=False).items():
                column = table.meanings.index(key) if key in table.meanings else 0
                self._compare_field(number, key, Edit(text, _place(table, row, column)))
            for round_number, column in table.round_columns.items():
                self._compare_cell(number, round_number, Edit(row.cells[column], _place(table, row, column)))
            self._compare_figures(table, row, number, shown)
        # A program that does not calculate saves our own formulas without their values.
        ours = {column_letters(index) for index, heading in enumerate(table.headings) if heading in FORMULAS}
        valueless = (cell for cell in sheet.valueless if shown.kind != "ratings" or cell.rstrip(digits) not in ours)
        self.warnings += replace(sheet, valueless=tuple(valueless)).warnings
        if shown.kind == "ratings" and len(self.edits.fields) > edits:
            del self.edits.computed[overtyped:]  # the formulas have followed a new rating or K
        if shown.kind == "crosstable":
            self.edits.deleted = self._players.keys() - seen

    def _compare_figures(self, table: Table, row: Row, number: int, shown: ShownOn) -> None:
        for column, heading in enumerate(table.headings):
            written, text = shown.figures.get(heading, {}), row.cells[column]
            if number in written and not _is_figure(text, written[number]):
                edit = Edit(text, _place(table, row, column))
                if shown.system and heading in ("Before", "K"):
                    self._compare_input(number, shown.system, "k" if heading == "K" else "rating", edit)
                elif text or heading not in FORMULAS:
                    self.edits.computed.append(edit.where)

    def _compare_input(self, number: int, system: str, key: str, edit: Edit) -> None:
        """The edit goes where the figure came from: to the system's own input, or to the roster."""
        given = self._players[number][1].own_inputs(system)
        if system in ("fide", "elo") and getattr(given, key) is None and not given.unrated:
            self._compare_field(number, "club_rating" if (system, key) == ("elo", "rating") else key, edit)
        elif key in inputs_of(system):
            self.edits.fields[number, f"{system}:{key}"] = edit
        else:
            self.edits.computed.append(edit.where)

    def compare_round(self, sheet: Sheet, shown: Round) -> None:
        paired = [game for game in shown.games if game.counts]
        if not players_in(paired) <= self._numbers.keys():
            return  # its numbers do not all mean players of this section
        self.warnings += sheet.warnings
        rows = [[tidy(text) for text in row] for row in sheet.rows]
        top = next((index for index, row in enumerate(rows) if "Result" in row and row.count("No") == 2), None)
        if top is None:
            raise BadInput(f"sheet {sheet.name} has lost its No or Result heading")
        if len(paired) < len(shown.games) and "Note" not in rows[top]:
            return  # its extra games cannot be told from the others
        result = rows[top].index("Result")
        lines: dict[int, list[Line]] = defaultdict(list)
        places, extras = {}, [result_text(game.result) for game in shown.games if not game.counts]
        outside = (EXTRA_GAME, *(play_off_name(game) for game in shown.games if game.play_off))
        for number, row in enumerate(rows[top + 1 :], start=top + 2):
            where = f"sheet {sheet.name}, row {number}"
            sides = [
                {heading: row[index] for index, heading in enumerate(rows[top]) if (index < result) == left}
                for left in (True, False)
            ]
            if sides[1].get("Note", "").startswith(outside):
                if extras and row[result] != extras.pop(0):
                    self.warnings.append(f"A play-off or extra game's result is not read from the workbook: {where}.")
                continue
            with located(where):
                for own, line in self._board(sides, row[result], shown, where):
                    lines[own].append(line)
                    places[own] = f"sheet {sheet.name}, cell {column_letters(result)}{number}"
        column = rows[top].index("Board") if "Board" in rows[top] else 0
        boards = sorted(row[column] for row in rows[top + 1 :] if row[column].isdigit())
        if boards != sorted(map(str, tables_of(shown))):
            self.edits.boards.append(sheet.name)
        for own, own_lines in lines.items():
            text = " & ".join(cell_text(line, SAME_NUMBERS) for line in own_lines)
            self._compare_cell(own, shown.number, Edit(text, places[own]))

    def _board(self, sides: list[dict[str, str]], result: str, shown: Round, where: str) -> list[tuple[int, Line]]:
        white, black = (parse_whole(side["No"], "a pairing number", 1, MAX_PLAYERS) for side in sides)
        names = [
            next((side[key] for key in ("White", "Black", "Player", "Opponent") if key in side), None) for side in sides
        ]
        for number, side, name in zip((white, black), sides, names, strict=True):
            for key, text in (("name", name), ("rating", side.get("Rating"))):
                if number and text is not None:
                    self._compare_field(number, key, Edit(text, where))
        if white is None:
            return []
        if black is None:
            return [(white, Line(shown.number, self._bye(white, names[1] or "", result, shown)))] * self._games
        outcome = parse_result(result)
        known = self._colours_known.get((shown.number, white, black), True)
        rated = outcome.rated if outcome else True
        return [
            (own, Line(shown.number, outcome.of(colour) if outcome else None, other, colour if known else None, rated))
            for own, other, colour in ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
        ]

    def _bye(self, number: int, name: str, points: str, shown: Round) -> ByeKind | Outcome:
        """Either the bye's name or its points may have been changed. A game with no known opponent stays one."""
        before = self._byes.get((shown.number, number), ByeKind.ZERO)
        points_changed = points != points_text(self._scoring.points(before) * self._games)
        kind = before if name == NO_OPPONENT else BYES_BY_NAME.get(name)
        if points_changed and kind is before:
            worth = {points_text(self._scoring.points(each) * self._games): each for each in REQUESTED_BYES}
            kind = worth.get({"0.5": "½", "0,5": "½"}.get(points, points))
        if kind is None:
            raise BadInput(f"“{name}” with “{points}” is not a bye, and there is no opponent's number.")
        return CARRIED_OUTCOMES.get(kind, kind) if name == NO_OPPONENT else kind

    def _compare_field(self, number: int, key: str, edit: Edit) -> None:
        before = field_value(self._players[number], key) if number in self._players else None
        if edit.text != held(before):
            _agree(self.edits.fields.setdefault((number, key), edit), edit)

    def _compare_cell(self, number: int, round_number: int, edit: Edit) -> None:
        before = self.cells.get((number, round_number), "")
        if edit.text != before:
            with located(edit.where):
                lines = parse_cell(edit.text, round_number)
            edit = replace(edit, text=" & ".join(cell_text(line, SAME_NUMBERS) for line in lines))
        if edit.text != before:
            _agree(self.edits.cells.setdefault((number, round_number), edit), edit)


def _place(table: Table, row: Row, column: int) -> str:
    return f"sheet {table.sheet}, cell {column_letters(column)}{row.number}"


def _is_figure(text: str, figure: float | None) -> bool:
    """A spreadsheet keeps 15 digits, so a figure that it saved again is only close."""
    try:
        return not text if figure is None else math.isclose(float(text), figure, abs_tol=1e-6)
    except ValueError:
        return False


def _agree(first: Edit, second: Edit) -> None:
    if first.text != second.text:
        raise BadInput(f"{first.where} was changed to “{first.text}” but {second.where} to “{second.text}”.")
