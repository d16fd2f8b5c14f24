"""The columns and letters of FIDE's Tournament Report File, shared by its reader and its writer."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from tdtool.errors import BadInput
from tdtool.tournament.notation import decimal_text
from tdtool.tournament.results import ByeKind, Colour, Outcome


def columns(first: int, last: int) -> slice:
    """The specification counts columns from 1, both ends included."""
    return slice(first - 1, last)


# Record 001.
NUMBER, POINTS, RANK = columns(5, 8), columns(81, 84), columns(86, 89)
PLAYER_FIELDS = {
    "name": columns(15, 47),
    "sex": columns(10, 10),
    "title": columns(11, 13),
    "rating": columns(49, 52),
    "federation": columns(54, 56),
    "fide_id": columns(58, 68),
    "born": columns(70, 79),
}
FIRST_ROUND, ROUND_WIDTH = 91, 10  # the offset of round 1's cell, in records 001 and 132

TEXT_RECORDS = {"012": "name", "022": "place", "032": "federation", "102": "arbiter", "122": "time_control"}
COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK}
# Each letter's outcome, and whether the game is rated.
RESULTS = {
    "1": (Outcome.WIN, True),
    "=": (Outcome.DRAW, True),
    "0": (Outcome.LOSS, True),
    "W": (Outcome.WIN, False),
    "D": (Outcome.DRAW, False),
    "L": (Outcome.LOSS, False),
    "+": (Outcome.FORFEIT_WIN, True),
    "-": (Outcome.FORFEIT_LOSS, True),
}
BYES = {"U": ByeKind.PAIRING, "F": ByeKind.FULL, "H": ByeKind.HALF, "Z": ByeKind.ZERO}
BYE_LETTERS = {kind: letter for letter, kind in BYES.items()}
# Record 162.
SCORING = {"W": "win", "D": "draw", "L": "loss", "A": "absence", "P": "pairing_bye"}
BB_SCORING = {"BBW": "win", "BBD": "draw", "BBL": "loss", "BBZ": "absence", "BBF": "absence", "BBU": "pairing_bye"}

COMMENT = "###"
UNAVAILABLE = f"{COMMENT} Players not available in round"
TEAM_NAMES = {"013": columns(5, 36), "310": columns(9, 40)}
NICKNAME = columns(42, 46)
OF_TEAMS = ("013", "300", "310", "320", "330", "352", "362")
# The records that tdtool reads, or works out anew.
READ = {
    *("001", "042", "052", "062", "072", "082", "092", "112", "132", "142", "152", "162", "182", "192", "202", "212"),
    *("240", "250", "260", "XXA", "XXC", "XXP", "XXR", "XXS", "XXZ"),
    *TEXT_RECORDS,
    *BB_SCORING,
    *OF_TEAMS,
}
# A federation's own data on a player: its code and a starting rank, and no further number where the name belongs.
NATIONAL = re.compile(r"(?!XX|BB)[A-Z]{3} (?: {3}\d|  \d\d| \d{3}|\d{4})(?= |$)(?! {1,9}\d)", re.IGNORECASE | re.ASCII)
PENALTY = re.compile(r"299 {10}((?:[ -][0-9]|[0-9]{2})\.[0-9])  [ 0]([ 0][1-9]|[1-9][0-9])(?: [ 0-9]{4})+")


def penalty_in(line: str) -> tuple[Fraction, int] | None:
    """The points taken and the round, if this is a record 299 for named players in one round."""
    match = PENALTY.fullmatch(line)
    return (-Fraction(match[1]), int(match[2])) if match else None


def declared_bye(line: str) -> ByeKind:
    """Of a record 240."""
    if (letter := line[4:5].upper()) not in ("F", "H", "Z"):
        raise BadInput("a bye in record 240 must be F, H or Z.")
    return BYES[letter]


def points_field(points: Fraction, width: int = 4) -> str:
    text = decimal_text(points)
    return (text if "." in text else f"{text}.0")[:width].rstrip(".").rjust(width)


def acceleration_fields(virtual: Sequence[tuple[int, Sequence[Fraction]]]) -> Iterator[tuple[str, str]]:
    """From each number's virtual points, those of each record 250, and its first and last round and number."""
    for own, alike in groupby(virtual, key=lambda item: item[1]):
        numbers = [number for number, _ in alike]
        for points, run in groupby(enumerate(own, start=1), key=lambda item: item[1]):
            rounds = [number for number, _ in run]
            if points:
                yield points_field(points), f"{rounds[0]:3} {rounds[-1]:3} {numbers[0]:4} {numbers[-1]:4}"
