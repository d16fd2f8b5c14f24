"""Reading TRF's record 001: a player and their rounds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.reading import located
from tdtool.formats.trf import columns as trf_columns
from tdtool.formats.trf import layout
from tdtool.formats.trf.columns import NAME
from tdtool.formats.trf.lines import Record
from tdtool.tournament.cards import Line
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.fields import FIELDS, MAX_ROUNDS
from tdtool.tournament.model import Entry, Person
from tdtool.tournament.notation import listing
from tdtool.tournament.results import ByeKind
from tdtool.tournament.values import parse_rating, parse_text, parse_whole

ROUND_CELL = re.compile(r" *(\d{0,4}) ([wb -]) (.)  ", re.IGNORECASE)
# Without an opponent, some programs write a bye as the result that it is worth. `-` is an absence.
LONE_RESULTS = {
    **layout.BYES,
    **dict.fromkeys("+1W", ByeKind.FULL),
    **dict.fromkeys("=D", ByeKind.HALF),
    **dict.fromkeys("0L", ByeKind.ZERO),
}
NO_RESULT = " *?X"
PERSONAL = {key: place for key, place in layout.PLAYER_FIELDS.items() if key not in ("name", "rating")}


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    where: str
    name: str
    line: str  # with blanks for the name, and every other field in its columns

    @property
    def born(self) -> str:
        return self.line[layout.PLAYER_FIELDS["born"]].strip()


def in_columns(records: Sequence[Record], warnings: list[str]) -> list[PlayerRecord]:
    players, moved = [], []
    for where, line in records:
        end = trf_columns.end_of_players_name(line)
        if end is None and (end := trf_columns.end_in_moved_line(line)):
            moved.append(where)
        with located(where):
            if not trf_columns.has_gaps_before_name(line):
                raise BadInput("the columns are out of line: the starting rank belongs in 5 to 8, the name from 15.")
            if end is None and not trf_columns.has_numbers_in_place(line):
                raise BadInput(
                    "the columns are out of line: the rating belongs in 49 to 52, the points in 81 to 84, "
                    "and round 1 in 92 to 99."
                )
        end = end or NAME.stop
        players.append(PlayerRecord(where, line[NAME.start - 1 : end], trf_columns.without_name(line, NAME, end)))
    if moved:
        warnings.append(f"The columns after the name were out of line and were moved back in {listing(moved, 5)}.")
    return players


def player_rows(
    records: Sequence[PlayerRecord], birth: Callable[[str], str], source: str, warnings: list[str]
) -> list[PlayerRow]:
    """`birth` spells a date of birth so that it has one reading, if the file shows which."""
    rows = []
    for player_id, record in enumerate(records, start=1):
        with located(record.where):
            entry = _entry(record.line, player_id, source)
            name = parse_text(record.name.strip()) or f"No. {entry.number}"
            person = Person(player_id, name, **_personal(record, birth, warnings))
            rows.append(PlayerRow(record.where, person, entry, _rounds(record.line), _points(record.line)))
    if nameless := [each.where for each in records if not each.name.strip()]:
        warnings.append(f"Players without a name go by their number: {listing(nameless, 5)}.")
    return rows


def _entry(line: str, player_id: int, source: str) -> Entry:
    number = parse_whole(line[layout.NUMBER], "a starting rank", 1, MAX_PLAYERS)
    if number is None:
        raise BadInput("the player has no starting rank in columns 5 to 8.")
    place = layout.PLAYER_FIELDS["rating"]
    rating = parse_rating(line[place])
    if rating and len(line) < place.stop:
        raise BadInput(f"the line ends inside the rating, “{rating}”, which belongs in columns 49 to 52.")
    return Entry(player_id, player_id, number, rating, source if rating else None)


def _personal(record: PlayerRecord, birth: Callable[[str], str], warnings: list[str]) -> dict[str, Any]:
    values = {}
    for key, place in PERSONAL.items():
        if text := record.line[place].strip():
            try:
                if place.start > NAME.stop and _is_astray(record.line, place):
                    raise BadInput(f"it belongs in columns {place.start + 1} to {place.stop}.")
                values[key] = FIELDS[key].parse(birth(text) if key == "born" else text)
            except BadInput as error:
                warnings.append(f"Left out of {record.where}, {FIELDS[key].label}: {error}")
    return values


def _is_astray(line: str, place: slice) -> bool:
    """Whether a word runs across either edge of the field."""
    return any(len(line[edge - 1 : edge + 1].strip()) > 1 for edge in (place.start, place.stop))


def _points(line: str) -> Fraction | None:
    written = re.match(r" {0,4}([0-9]{1,3})(?:[.,]([0-9]{1,2}))?(?: |$)", line[layout.POINTS.start - 1 :])
    return Fraction(100 * int(written[1]) + int((written[2] or "").ljust(2, "0")), 100) if written else None


def _rounds(line: str) -> list[Line]:
    starts = range(layout.FIRST_ROUND, len(line), layout.ROUND_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise BadInput(f"it has more than {MAX_ROUNDS} rounds.")
    line = line.replace("½", "=").replace("–", "-")
    cells = (line[start : start + layout.ROUND_WIDTH].ljust(layout.ROUND_WIDTH) for start in starts)
    return [found for number, cell in enumerate(cells, start=1) if (found := _line(cell, number))]


def _line(cell: str, round_number: int) -> Line | None:
    match = ROUND_CELL.fullmatch(cell)
    opponent, colour, letter = (int(match[1] or 0), match[2].lower(), match[3].upper()) if match else (0, "", "!")
    # Lichess marks a game that is still on with Z.
    if opponent and (letter in layout.RESULTS or letter in f"{NO_RESULT}Z"):
        outcome, rated = layout.RESULTS.get(letter, (None, True))
        return Line(round_number, outcome, opponent, layout.COLOURS.get(colour), rated)
    if not opponent and letter in LONE_RESULTS:
        return Line(round_number, LONE_RESULTS[letter])
    if not opponent and letter in f"{NO_RESULT}-":
        return Line(round_number) if cell.strip() and letter in " -" else None
    raise BadInput(f"round {round_number} reads “{cell.strip()}”, which is not an opponent, a colour and a result.")
