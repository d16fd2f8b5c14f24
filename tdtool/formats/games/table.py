"""A table with one game a row: a plain list of games, or the pairing lists of one or more rounds."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from tdtool.errors import BadInput
from tdtool.formats.games.cells import Results, points_in, side_in
from tdtool.formats.games.columns import is_title, with_own_headings
from tdtool.formats.games.event import event_of
from tdtool.formats.games.headings import (
    COLOURS,
    DECIDED,
    GAME_MEANINGS,
    SIDES,
    UNCOLOURED,
    heading_of,
    is_white,
    round_named,
)
from tdtool.formats.games.listed import (
    NO_OPPONENT,
    ListedGame,
    Side,
    bye_of,
    is_bye,
    number_in,
    plain,
    round_and_part,
    stage_of,
)
from tdtool.formats.games.results import one_score, read_result, unmangled
from tdtool.formats.inquiry import Doubt, Inquiry
from tdtool.formats.reading import Reading, located
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.title_lines import DATE, with_titles
from tdtool.tournament.dates import (
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST,
    date_readings,
    dates_by_order,
    from_serial,
    likely_orders,
)
from tdtool.tournament.model import Event
from tdtool.tournament.results import HALF, ONE, ZERO, Colour, Result, Scoring
from tdtool.tournament.values import MAX_TEXT, fold, parse_name, plain_number

NO_SIDES = "a list of games needs two columns of names: White and Black, Player and Opponent, or Winner and Loser"
BYE_POINTS = {"1": ONE, "+": ONE, "½": HALF, "0": ZERO}
# "Pairings for Round 3. Spring Open: U1800", "Section: U1800" or "U1800 Section".
SECTION_LINE = re.compile(r"pairings for round \d+\..*: (.+)|section:? (.+)|(.+) section", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Line:
    """A row of a game or a bye, under the titles that stand above it."""

    row: Row
    sides: tuple[Side, Side]
    round: str
    section: str
    day: datetime.date | None

    @property
    def is_game(self) -> bool:
        return all(side.name and not is_bye(side.name) for side in self.sides)


def read_game_table(table: Table, name: str, source: str, inquiry: Inquiry) -> Reading:
    """The table as an event called `name`."""
    naming = next((pair for pair in (COLOURS, UNCOLOURED, DECIDED) if set(pair) <= set(table.meanings)), None)
    if naming is None:
        raise BadInput(NO_SIDES)
    if twice := [each for each, count in Counter(table.meanings).items() if count > 1 and each in GAME_MEANINGS]:
        raise BadInput(f"more than one column is marked as {GAME_MEANINGS[twice[0]]}")
    warnings = list(table.warnings)
    if table.rows and (stray := [each for each in table.meanings if each and each not in GAME_MEANINGS]):
        warnings.append(
            f"Left out of this list of games: {table.where(table.rows[0], table.meanings.index(stray[0]))}."
        )
    table = with_own_headings(table)
    lines = list(_lines(table, [table.meanings.index(each) for each in naming], name, warnings))
    if not any(line.is_game for line in lines):
        raise BadInput("it has headings but no games")
    results = Results(table, [line.row for line in lines if line.is_game], warnings, inquiry)
    days = _days(table, lines, warnings, inquiry)
    sections: dict[str, list[ListedGame]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for place, line in enumerate(lines):
        game = _game(table, line, place, results, colours_known=naming == COLOURS)
        with located(game.where):
            section = spellings.setdefault(fold(line.section), parse_name(line.section or "Open"))
        sections[section].append(replace(game, day=days.get(table.cell(line.row, "game_date"), line.day)))
    event = with_titles(Event(name), [row for row in table.above if not round_named(row.text)])
    return event_of(event, sections, source, warnings, inquiry)


def _lines(table: Table, columns: list[int], name: str, warnings: list[str]) -> Iterator[_Line]:
    """Titles are followed, repeated headings skipped, and notes left out with a warning."""
    above = [" ".join(dict.fromkeys(filter(None, row.cells))) for row in table.above if len(set(row.cells)) <= 4]
    titles = [name.replace("_", " "), table.sheet, *above]
    own = "game_round" in table.meanings
    number = "" if own else str(next(filter(None, map(round_named, reversed(titles))), ""))
    section = next(filter(None, map(_section_named, reversed(above))), "")
    blocks = {meaning: _heads_blocks(table, meaning) for meaning in ("game_round", "game_section")}
    sheet, day = "", next((_day_in(text) for text in reversed(above) if round_named(text)), None)
    for row in table.rows:
        if row.sheet != sheet:
            sheet, named, day = row.sheet, round_named(row.sheet), None
            number, section = (str(named), "") if named else ("", sheet)
        first, second = (side_in(table, row, side, column) for side, column in zip(SIDES, columns, strict=True))
        text = " ".join(dict.fromkeys(filter(None, row.cells)))
        whole = first.name and second.name and not is_title(row)
        if not whole and len(set(row.cells)) <= 4 and (round_named(text) or _section_named(text)):
            number, section = str(round_named(text) or number), _section_named(text) or section
            day = _day_in(text) if round_named(text) else day
        elif all(heading_of(row.cells[at]).what == "name" for at in columns) and _repeats_headings(table, row):
            continue
        elif _holds_a_player(table, row, first, second):
            cells = table.cell(row, "game_round"), table.cell(row, "game_section")
            yield _Line(row, (first, second), cells[0] or number, cells[1] or section, day)
            number = cells[0] if cells[0] and blocks["game_round"] else number
            section = cells[1] if cells[1] and blocks["game_section"] else section
        elif not re.fullmatch(r"[\d\W_]*", text):  # else a rule, or a board that nobody filled in
            warnings.append(Doubt(f"Left out {table.where(row)}, which is not a game: “{text[:60]}”.", row.number))


def _day_in(title: str) -> datetime.date | None:
    readings = [day for text in DATE.findall(title[:MAX_TEXT]) for day in date_readings(text)]
    return readings[0] if len(readings) == 1 else None


def _section_named(text: str) -> str:
    found = SECTION_LINE.fullmatch(text[:MAX_TEXT])
    return found[found.lastindex or 0] if found else ""


def _heads_blocks(table: Table, meaning: str) -> bool:
    """Whether the column is filled in only where its value changes, as merged cells are."""
    filled = [text for row in table.rows if (text := table.cell(row, meaning))]
    return all(one != other for one, other in pairwise(filled))


def _repeats_headings(table: Table, row: Row) -> bool:
    return all(heading_of(own) == heading_of(its) for own, its in zip(row.cells, table.headings, strict=True))


def _holds_a_player(table: Table, row: Row, first: Side, second: Side) -> bool:
    """A name alone is a player's only beside a bye, a round, a board, a number or a result."""
    names = [side for side in (first, second) if side.name and not is_bye(side.name)]
    if is_title(row) or not names:
        return False
    placed = any(table.cell(row, meaning)[:1].isdigit() for meaning in ("game_round", "board"))
    return bool((first.name and second.name) or placed or names[0].number or _bye_text(table, row, int(not first.name)))


def _game(table: Table, line: _Line, place: int, results: Results, *, colours_known: bool) -> ListedGame:
    row, (first, second) = line.row, line.sides
    number, part = round_and_part(line.round if "." in line.round[:3] else plain_number(line.round))
    if number is None and re.search(r"\d", line.round):
        where = table.where(row, table.meanings.index("game_round"))
        raise BadInput(f"{where}: “{line.round[:40]}” is not a round from 1 to 99.")
    game = ListedGame(
        table.where(row), place, first, second, row=row.number, round=number, part=part, colours_known=colours_known
    )
    if not line.is_game:
        side = 0 if first.name and not is_bye(first.name) else 1
        text = _bye_text(table, row, side)
        said = NO_OPPONENT.get(plain(line.sides[1 - side].name or text))
        return replace(game, white=line.sides[side], black=None, bye=bye_of(said, _bye_points(text, side)))
    result = results.of(row, line.sides)
    game = replace(game, result=result, stage=stage_of(table.cell(row, "game_note")))
    game = replace(game, board=number_in(table.cell(row, "board")))
    white = None if colours_known else is_white(table.cell(row, "colour"))
    if white is False:
        if result and result.white is not result.black and not results.puts_white_first(row):
            result = Result(result.black, result.white, result.rated)
        game = replace(game, white=second, black=first, result=result)
    return game if white is None else replace(game, colours_known=True)


def _bye_text(table: Table, row: Row, side: int) -> str:
    return table.cell(row, f"{SIDES[side]}_score") or table.cell(row, "result")


def _bye_points(text: str, side: int) -> Fraction | None:
    """From `1`, `½` or `1 - 0`."""
    try:
        result = read_result(unmangled(text) or text)
    except BadInput:
        return BYE_POINTS.get(one_score(text.rstrip(" -:")) or "", points_in(text))
    return Scoring().points(result.of(list(Colour)[side])) if result else None


def _days(table: Table, lines: list[_Line], warnings: list[str], inquiry: Inquiry) -> dict[str, datetime.date]:
    """By the cells' texts. One date such as 13/4/2024 tells how the others are written."""
    rows = {text: line.row for line in reversed(lines) if (text := table.cell(line.row, "game_date"))}
    found = {text: dates_by_order(_as_date(text), datetime.date.today().year + 1) for text in reversed(rows)}
    if unread := next((rows[text] for text, dates in found.items() if not dates), None):
        where = table.where(unread, table.meanings.index("game_date"))
        warnings.append(Doubt(f"Dates that cannot be read, as in {where}, were left out.", unread.number))
    found = {text: dates for text, dates in found.items() if dates}
    orders = likely_orders({DAY_FIRST, MONTH_FIRST, YEAR_FIRST}.intersection(*found.values()))
    readings = {text: [dates[order] for order in orders or likely_orders(set(dates))] for text, dates in found.items()}
    doubtful = next((text for text, days in readings.items() if len(set(days)) > 1), None)
    order = "day"
    if doubtful:
        where = table.where(rows[doubtful], table.meanings.index("game_date"))
        choices = {"day": "the day is first", "month": "the month is first", "none": "such dates are left out"}
        order = inquiry.ask("game-dates", f"“{doubtful}” in {where} can be two dates.", choices, "none", lasting=True)
    return {
        text: days[-(order == "month")] for text, days in readings.items() if order != "none" or days[0] == days[-1]
    }


def _as_date(text: str) -> str:
    return str(from_serial(int(text))) if re.fullmatch(r"[2-5][0-9]{4}", text) else text
