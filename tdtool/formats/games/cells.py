"""The cells of a row that holds a game: its two players and its result."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from tdtool.errors import BadInput
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.games.headings import DETAILS, SIDES, is_white
from tdtool.formats.games.listed import Side, number_in, plain
from tdtool.formats.games.results import DRAW, RESULT_CHOICES, SCORES, one_score, read_result, unmangled
from tdtool.formats.inquiry import Doubt, Inquiry
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.fields import FIELDS
from tdtool.tournament.notation import result_text
from tdtool.tournament.results import Result
from tdtool.tournament.values import FIDE_TITLES, MAX_TEXT, NOTHING, UNRATED, parse_points

_NAME = re.compile(rf"(?:(?P<no>[0-9]{{1,4}})\.? (?=\D))?(?:(?P<title>{'|'.join(FIDE_TITLES)}|NM) )?(?P<name>.*)")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WON = re.compile(r"1 ?[-–:] ?0|0 ?[-–:] ?1")
_RATING = re.compile(r"[0-9]{3,4}(?:[/pP][0-9]{0,2})?")


def side_in(table: Table, row: Row, side: str, column: int) -> Side:
    name, texts = _in_name(_with_brackets(table, row, column))
    texts = texts | {key: text for key in DETAILS if (text := table.cell(row, f"{side}_{key}").strip("()[]"))}
    name = ", ".join(filter(None, [name, texts.get("first_name")]))
    return Side(
        name,
        {key: text for key, text in texts.items() if key in FIELDS},
        number_in(texts.get("no", "")),
        points_in(texts.get("points", "")),
    )


def _with_brackets(table: Table, row: Row, column: int) -> str:
    """In aligned text, the brackets after a name can fall into columns of their own."""
    after = takewhile(lambda at: not (table.headings[at] or table.meanings[at]), range(column + 1, len(row.cells)))
    whole = " ".join([row.cells[column], *(row.cells[at] for at in after)]).strip()
    rest = whole[len(row.cells[column]) :].strip()
    return whole if rest.endswith(")") and (rest.startswith("(") or "(" not in rest) else row.cells[column]


@lru_cache(maxsize=1000)
def points_in(text: str) -> Fraction | None:
    with suppress(BadInput):
        return parse_points(text)
    return None


@lru_cache(maxsize=20_000)
def _in_name(cell: str) -> tuple[str, dict[str, str]]:
    """The name, and what pairing programs print with it: `GM Name (2.0 1850)`, `Name (12)`."""
    parts = _NAME.fullmatch(cell)
    if parts is None or len(cell) > 2 * MAX_TEXT or cell.lower() in NOTHING:
        return "" if cell.lower() in NOTHING else cell, {}
    name, texts = parts["name"], {key: parts[key] for key in ("no", "title") if parts[key]}
    for bracket in _BRACKETS.finditer(name):
        words = re.split(r"[ ;:]+|,(?![05]\b(?![.,]))", bracket[1])
        rating = next((word for word in words if _RATING.fullmatch(word) or word.lower() in UNRATED - {"0"}), None)
        points = next((word for word in words if word != rating and points_in(word) is not None), None)
        if len(words) == 1 and words[0].isdigit() and len(words[0]) < 3:
            texts["no"] = words[0]
        elif rating or points:
            texts |= {key: text for key, text in (("rating", rating), ("points", points)) if text}
        else:
            continue
        name = name.replace(bracket[0], "")
    return " ".join(name.split()), texts


class Results:
    """Reads each row's result, in the light of how the rest of its column is written."""

    def __init__(self, table: Table, games: Sequence[Row], warnings: list[str], inquiry: Inquiry) -> None:
        self.table, self.warnings, self.inquiry = table, warnings, inquiry
        written = [table.cell(row, "result") for row in games]
        # Typed as formulas, 1-0, 0-1 and 1/2-1/2 give 1, -1 and 0.
        self.calculated = "-1" in written
        self.signed = "+" in written  # then a lone dash is White's loss by forfeit, and no game that is still on
        self.two_sided = any(map(_WON.fullmatch, written))

    def of(self, row: Row, sides: Sequence[Side]) -> Result | None:
        if "result" in self.table.meanings and self.table.cell(row, "result"):
            return self._whole(row, sides)
        own, theirs = (self.table.cell(row, f"{side}_score").strip("_") for side in SIDES)
        if not own and not theirs:
            return read_result("1-0") if "winner" in self.table.meanings else None
        first, second = (one_score(text) or ("½" if unmangled(text) == DRAW else None) for text in (own, theirs))
        first, second = first if own else SCORES.get(second or ""), second if theirs else SCORES.get(first or "")
        if {first, second} & {"+", "-"}:  # "1F" beside a plain "0"
            first, second = ({"1": "+", "0": "-"}.get(each or "", each) for each in (first, second))
        with suppress(BadInput):
            return read_result(f"{first}:{second}")
        return self._asked(
            row, "white_score" if own else "black_score", f"“{own[:20]}” and “{theirs[:20]}” are no result"
        )

    def puts_white_first(self, row: Row) -> bool:
        """Beside a player who had Black, 1-0 can be a win or a loss."""
        text = self.table.cell(row, "result")
        if not text or one_score(text) or (text.isalpha() and is_white(text) is None):
            return False
        question = f"In {self._where(row)}, “{text[:40]}” stands beside a player who had Black."
        choices = {"white": "White's score is first", "player": "the player's score is first"}
        return self._asked_once("first-score", question, choices, "white") == "white"

    def _asked_once(self, key: str, text: str, choices: Mapping[str, str], usual: str) -> str:
        """For a whole column, with the first of its cells as the example."""
        asked = self.inquiry.questions.get(key)
        return self.inquiry.ask(key, asked.text if asked else text, choices, usual)

    def _whole(self, row: Row, sides: Sequence[Side]) -> Result | None:
        text, column = self.table.cell(row, "result"), self.table.meanings.index("result")
        heading = plain(self.table.headings[column])
        if heading == "draw" and plain(text) in ("yes", "y", "x", "true", "1", "no", "n", "false", "0"):
            return read_result("1-0" if plain(text) in ("no", "n", "false", "0") else DRAW)
        if plain(text) and plain(text) in (names := [plain(side.name) for side in sides]):
            return read_result("0-1" if names.index(plain(text)) else "1-0")
        score = one_score(text)
        if text == "0" and self.calculated:
            question = f"The results in column {column_letters(column)} are 1, 0 and -1, as in {self._where(row)}."
            choices = {DRAW: "0 is a draw", "0-1": "0 is a win for Black", "0-0": "0 is 0–0"}
            return read_result(self._asked_once("zero", question, choices, DRAW))
        if text == "0" and self.two_sided:
            return self._asked(row, "result", "“0” can be 0–1, or what a spreadsheet made of ½–½")
        if meant := unmangled(text) or {"-1": "0-1", "1": "1-0" * self.two_sided}.get(text):
            result = read_result(meant)
            said = f"“{text}” was read as {result_text(result)}, which a spreadsheet turns into that"
            self.warnings.append(Doubt(f"In {self._where(row)}, {said}.", row.number, column))
            return result
        with suppress(BadInput):
            return read_result(f"{score}:{SCORES[score]}" if score and (text != "-" or self.signed) else text)
        return self._asked(row, "result", f"“{text[:40]}” is not a result")

    def _where(self, row: Row, meaning: str = "result") -> str:
        return self.table.where(row, self.table.meanings.index(meaning))

    def _asked(self, row: Row, meaning: str, cause: str) -> Result | None:
        text = f"In {self._where(row, meaning)}, {cause}. Write 1-0, ½-½, 0-1, or +/-, -/+, -/- for a forfeit."
        return read_result(
            self.inquiry.ask(f"result-{row.sheet and plain(row.sheet) + '-'}{row.number}", text, RESULT_CHOICES)
        )
