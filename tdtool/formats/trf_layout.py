"""The columns and letters of FIDE's Tournament Report File, shared by its reader and its writer."""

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
# Record 162.
SCORING = {"W": "win", "D": "draw", "L": "loss", "A": "absence", "P": "pairing_bye"}
