"""A round's cell in any program's notation.

One cell does not tell how it is meant: `W12` is a win beside `L7` and White beside `B7`, and `b` is White in French.
So a table's notation is worked out from all of its cells first.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tdtool.errors import BadInput
from tdtool.tournament.cards import Line
from tdtool.tournament.notation import NOT_A_CELL, OUTCOMES
from tdtool.tournament.results import ByeKind, Colour, Outcome

LONGEST = 40
# The last five are what ½ becomes in the wrong code page.
HALF = re.compile(r"(?<![0-9])(?:0?[.,]50?|1[/⁄]2)(?![0-9])|=|â½|[«˝ѕ\ufffd]")
WHOLE = re.compile(r"(?<![0-9])([01])[.,]0+(?![0-9])")
TOKEN = re.compile(r"[0-9]+|[^\s:/()\[\]*.,↑↓^]")
OPPONENT = re.compile(r"([^0-9.,]*)([1-9][0-9]+|[2-9]|1(?=:$))")
TWO_CELLS = re.compile(r"([WDLXF][0-9]{1,4})[ ,/]{1,2}([WDLXF][0-9]{1,4})")
EXCEL_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
BYE_WORDS = {
    ByeKind.HALF: r"half.*|hbye|hpb",
    ByeKind.PAIRING: r"b|pab|bye|exe(mpt)?|(spiel)?frei|libre|descansa|folga|riposo|oneven|pauza|volno",
    ByeKind.FULL: r"fb|fpb|full.*|x",
    ByeKind.ZERO: r"[uznfl]|zpb|zero.*|unp.*|wd|w?dr?n|withdr.*|abs.*|out|na|np|for|zbye",
}
LONE_SCORES = {"1": ByeKind.PAIRING, "+": ByeKind.FULL, "½": ByeKind.HALF, "0": ByeKind.ZERO}
# Against opponent 0, as SwissPerfect and TRF write a bye.
AGAINST_NOBODY = {"w": ByeKind.PAIRING, "+": ByeKind.PAIRING, "u": ByeKind.PAIRING, "f": ByeKind.FULL}
RESULT_MARKS = {"1": "1", "0": "0", "½": "½", "d": "½", "l": "0", "x": "+", ">": "+", "<": "-"}
FORFEITED = {"1": "+", "0": "-"}
# SwissSys writes a round of two games in one cell.
TWO_GAMES = {"$": "11", "#": "1½", "w": "10", "%": "½½", "d": "½0", "l": "00"}
# Others write a letter for each game.
TWO_GAMES |= {a + b: x + y for a, x in zip("wdl", "1½0", strict=True) for b, y in zip("wdl", "1½0", strict=True)}


class Parts(NamedTuple):
    before: str
    opponent: int | None
    after: str


@dataclass(frozen=True, slots=True, eq=False)
class Notation:
    colours: dict[str, Colour]
    w_wins_before: bool = True  # W12
    w_wins_after: bool = False  # 12:W
    score_first: bool = False  # 1w12
    signed: bool = False  # +12, so that -1 is a loss and not a bye
    signs_are_played: bool = False  # 12w+ is a win, not a forfeit
    half: str = ""  # what stands where ½ was
    two_games: bool = False
    only_signs: bool = False  # no decided game is written other than 12w+ and 12w-
    only_numbers: bool = False  # 12/1, which Excel takes for a date


def notation_of(texts: Iterable[str]) -> Notation:
    counts: Counter[str] = Counter()
    for text, times in Counter(texts).items():
        for part, pattern, _ in () if EXCEL_DATE.search(text) else _patterns(text):
            if 0 < len(part) <= LONGEST:
                counts[pattern] += times
    tokens = {text: _tokens(text) for text in counts}
    numbers = {text: [int(one) for one in each if _is_number(one)] for text, each in tokens.items()}
    score_first = sum(counts[text] * ((n[1] > 1) - (n[0] > 1)) for text, n in numbers.items() if len(n) == 2) > 0
    shapes: Counter[tuple[str, str]] = Counter()
    for text, each in tokens.items():
        if (parts := _parts(each, score_first, signed=False)).opponent:
            shapes[parts.before, parts.after] += counts[text]
    marks = {mark for shape in shapes for mark in "".join(shape)}
    last = Counter(after[-1:] for _, after in shapes.elements())
    colours = _colours(marks)
    black = "".join(letter for letter, colour in colours.items() if colour is Colour.BLACK)
    stand_ins = (mark for mark in "x?_" if last[mark] and (mark != "x" or "f" not in marks))
    return Notation(
        colours,
        w_wins_before=shapes["l", ""] + shapes["d", ""] >= sum(shapes[letter, ""] for letter in black),
        w_wins_after=shapes["", "l"] + shapes["", "d"] > sum(shapes["", letter] for letter in black),
        score_first=score_first,
        signed=bool(shapes["+", ""] or shapes["-", ""]),
        half="" if "½" in marks or shapes["", "?"] else next(stand_ins, ""),
        two_games=bool(marks & set("$#%") or shapes["ll", ""] or shapes["dd", ""] or shapes["ld", ""]),
        only_signs=last["+"] > 3 and not marks & set("10l"),
        only_numbers=bool(shapes["", "0"] + shapes["", "½"] + shapes["", "-0"] + shapes["", "-½"]),
    )


def from_excel_date(text: str, notation: Notation) -> str | None:
    """What was typed into a cell that Excel made a date of: an opponent and a score, or 1/2."""
    if not (match := EXCEL_DATE.search(text)):
        return None
    year, month, day = map(int, match.groups())
    if match[0] != text or not notation.only_numbers:  # a round of several columns has the score in its own
        return text.replace(match[0], "½") if {month, day} == {1, 2} else None
    if (year, day) == (2000, 1):
        return f"{month}/0"
    return f"{max(month, day)}/1" if 1 in (month, day) else None


def read_cell(text: str, round_number: int, notation: Notation) -> list[Line]:
    """The lines in a cell. Their opponents are the table's numbers."""
    lines = []
    for part, pattern, opponent in _patterns(text):
        found = _lines(pattern, notation) if len(part) <= LONGEST else None
        if found is None:
            raise BadInput(NOT_A_CELL.format(part.strip()[:LONGEST]))
        for each in found:
            lines.append(
                Line(round_number, each.outcome, each.opponent and (opponent or each.opponent), each.colour, each.rated)
            )
    return lines


def plain_cell(text: str) -> str:
    """In lower case, with one spelling of a half and of a dash."""
    return re.sub("[‐‑–—−]", "-", WHOLE.sub(r"\1", HALF.sub("½", text.lower())))


# Each cell is asked for twice: for the notation, and to be read.
@lru_cache(maxsize=16_384)
def _patterns(text: str) -> tuple[tuple[str, str, int], ...]:
    """For each game in a cell: its text, its pattern and its opponent."""
    games = match.groups() if (match := TWO_CELLS.fullmatch(text)) else text.split("&")
    return tuple([(part, *_pattern(part[:LONGEST])) for part in games])


def _pattern(text: str) -> tuple[str, int]:
    """The cell with 2 for its opponent, and that opponent. A table has thousands of cells but few such patterns."""
    match = OPPONENT.match(text)
    return (f"{match[1]}2{text[match.end() :]}", int(match[2])) if match else (text, 0)


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(TOKEN.findall(plain_cell(text)))


def _is_number(token: str) -> bool:
    return "0" <= token[0] <= "9"


def _parts(tokens: tuple[str, ...], score_first: bool, signed: bool) -> Parts:
    numbers = [index for index, token in enumerate(tokens) if _is_number(token)]
    whole = "".join(tokens)
    lone = len(numbers) == 1 and re.fullmatch(r"[-?]*[01]|.*[^\W\d½]{3}.*", whole)
    if not numbers or (lone and not (signed and whole in ("-1", "1"))):
        return Parts(whole, None, "")
    at = numbers[-1 if score_first else 0]
    # A score of several digits is no score; one digit then makes the cell wrong, and not another result.
    marks = [str(min(int(token), 9)) if _is_number(token) else token for token in tokens]
    return Parts("".join(marks[:at]), int(tokens[at]), "".join(marks[at + 1 :]))


def _colours(marks: set[str]) -> dict[str, Colour]:
    """Where White is blanc, blancas, bianco, brancas, białe, bílý or белые, b is not Black."""
    if "w" not in marks and marks & set("npcčч"):
        return dict.fromkeys("bб", Colour.WHITE) | dict.fromkeys("npcčч", Colour.BLACK)
    return {"w": Colour.WHITE} | dict.fromkeys("b" if "b" in marks else "bsz", Colour.BLACK)


@lru_cache(maxsize=1024)
def _lines(text: str, notation: Notation) -> list[Line] | None:
    """Without their round."""
    before, opponent, after = _parts(_tokens(text), notation.score_first, notation.signed)
    if notation.half and (after or before).endswith(notation.half) and (opponent or before.strip("-") == notation.half):
        before, after = (before, after[:-1] + "½") if after else (before[:-1] + "½", "")
    if not opponent:
        if opponent is None and not before:
            return []
        outcome = _without_opponent(before + after, against_nobody=opponent == 0)
        return None if outcome is None else [Line(0, outcome)] * (1 + notation.two_games)
    if notation.two_games and before in TWO_GAMES and not after:
        return [Line(0, OUTCOMES[sign], opponent) for sign in TWO_GAMES[before]]
    sign, rest = _result(before, after, notation)
    colour = next((notation.colours[mark] for mark in rest if mark in notation.colours), None)
    others = [mark for mark in rest if mark not in "-?"]
    # k is kampflos, and Vega's N stands for no colour.
    forfeits = set("fkn") - notation.colours.keys()
    if forfeits.intersection(others):
        sign = FORFEITED.get(sign, sign or "-")
    known = {*forfeits, "u"} if sign else set("a")  # WinTD's A is a game that is still on
    if sum(mark not in known for mark in others) > (colour is not None):
        return None
    rated = "u" not in others and not (sign == "½" and forfeits.intersection(others))
    return [Line(0, OUTCOMES.get(sign), opponent, colour, rated)]


def _result(before: str, after: str, notation: Notation) -> tuple[str, str]:
    """The result as tdtool writes it, if any, and the marks that are left."""
    if re.fullmatch(r"[a-z]-", before):
        before = before[0]
    if re.fullmatch(r"-[a-z]", after):
        after = after[1]
    marks = before + after
    if mark := next((each for each in marks if each in RESULT_MARKS), None):
        return RESULT_MARKS[mark], marks.replace(mark, "", 1)
    if sign := next((each for each in "+-" if each in marks), None):
        played = notation.signs_are_played or (sign in before and not after.endswith(sign))
        return {"+": "1", "-": "0"}[sign] if played else sign, marks.replace(sign, "", 1)
    wins = ("w" in before and notation.w_wins_before) or ("w" in after and notation.w_wins_after)
    if "w" in marks and "f" not in marks and (wins or sum(mark in notation.colours for mark in marks) == 2):
        return "1", marks.replace("w", "", 1)
    return "", marks


def _without_opponent(marks: str, *, against_nobody: bool) -> Outcome | ByeKind | None:
    if re.fullmatch(r"\?[10½]", marks):
        return OUTCOMES[marks[1]]
    word, score = re.sub(r"[-+10½]", "", marks), re.sub(r"[^+10½]", "", marks)
    if against_nobody and (kind := AGAINST_NOBODY.get(word + score)):
        return kind
    if not word:
        return LONE_SCORES.get(score or "0")
    kinds = (kind for kind, words in BYE_WORDS.items() if re.fullmatch(words, word))
    kind = ByeKind.HALF if word in ("h", "d") else next(kinds, None)
    if kind is ByeKind.PAIRING and (score in ("½", "0") or marks == "-bye"):
        return LONE_SCORES[score or "0"]
    return kind
