"""How scores, results, byes and crosstable cells are written, and read back."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import BadInput
from tdtool.tournament.cards import Line
from tdtool.tournament.model import Bye
from tdtool.tournament.results import GAME_SCORES, HALF, ByeKind, Colour, Outcome, OutcomePair, Result

SIGNS = {Outcome.WIN: "1", Outcome.DRAW: "½", Outcome.LOSS: "0", Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "-"}
OUTCOMES = {sign: outcome for outcome, sign in SIGNS.items()}
# US Chess's letters, for games whose colours are not known.
LETTERS = {Outcome.WIN: "W", Outcome.DRAW: "D", Outcome.LOSS: "L", Outcome.FORFEIT_WIN: "X", Outcome.FORFEIT_LOSS: "F"}
BYE_CELLS = {
    ByeKind.PAIRING: "B",
    ByeKind.FULL: "FB",  # a lone F is a forfeit loss in US Chess's tables
    ByeKind.HALF: "H",
    ByeKind.ZERO: "U",
    ByeKind.REST: "U",
}
OUTCOME_WORDS: dict[object, str] = {
    Outcome.WIN: "won",
    Outcome.DRAW: "drew",
    Outcome.LOSS: "lost",
    Outcome.FORFEIT_WIN: "won by forfeit",
    Outcome.FORFEIT_LOSS: "lost by forfeit",
}
BYE_NAMES = {
    ByeKind.PAIRING: "bye (odd player)",
    ByeKind.FULL: "full-point bye",
    ByeKind.HALF: "half-point bye",
    ByeKind.ZERO: "zero-point bye",
    ByeKind.REST: "rest round",
}
LEGEND = (
    "12w1: against No. 12, with White, won. + and -: forfeit won, lost. "
    "B: bye for the odd player. H: half-point bye. FB: full-point bye. U: not paired."
)
NO_OPPONENT = "opponent not in the file"
UNKNOWN_CELLS: dict[object, str] = {outcome: f"?{SIGNS[outcome]}" for outcome in GAME_SCORES}
NOT_A_CELL = "“{}” is not a game or a bye. Write it like 12w1, 7b½, W12, 5w+, B, H or U."
UNRATED = "u"
CORRECTED = "*"  # after a game that is rated with another result; it is not read back

_LONE_CELLS: dict[str, Outcome | ByeKind] = {
    **{cell.lower(): kind for kind, cell in BYE_CELLS.items()},
    **dict.fromkeys(["u", "z", "f", "0", "-", "-0"], ByeKind.ZERO),
    **dict.fromkeys(["bye", "-1"], ByeKind.PAIRING),
    **dict.fromkeys(["x", "+"], ByeKind.FULL),
    "-½": ByeKind.HALF,
    **{UNKNOWN_CELLS[outcome]: outcome for outcome in GAME_SCORES},
}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK}
_WITH_COLOUR = re.compile(r"(\d{1,5})([wb?])([10½+-]?)(u?)\*?")
_WITHOUT_COLOUR = re.compile(r"([wdlxf])(\d{1,5})(u?)\*?")
_RESULT = re.compile(r"([10½+-])[-:/]([10½+-])(u|unrated|\(unrated\))?")


def points_text(points: Fraction) -> str:
    """3½ rather than 3.5; other fractions as decimals."""
    if points.denominator == 2 and points > 0:
        return f"{points - HALF or ''}½"
    return decimal_text(points)


def stated_points(text: str) -> Fraction | None:
    """A score as any table shows it, also with an x or a ? where ½ was lost. None if the text is no score."""
    plain = re.sub(r"(?: ?(?:Â?½|[x?«˝Ѕ\ufffd])| 1/2|^1/2)$", ".5", text[:12]).replace(",", ".")
    return Fraction(plain) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?|\.[0-9]{1,4}", plain) else None


def decimal_text(value: Fraction) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def rounded_text(value: float | Fraction, decimals: int = 0) -> str:
    """A half goes away from zero, as in a spreadsheet; Python's own formatting takes it to the even digit."""
    size = abs(float(value))
    return f"{'−' if value < 0 else ''}{size + 1e-9 * (size + 1) / 10**decimals:.{decimals}f}"


def signed_text(value: float | Fraction, decimals: int = 0) -> str:
    """With its sign, unless it rounds to nothing."""
    text = rounded_text(abs(float(value)), decimals)
    return f"{'−' if value < 0 else '+'}{text}" if float(text) else text


def chance_text(chance: float, decimals: int = 1) -> str:
    """Only what is certain reads 0% or 100%."""
    least = 10.0**-decimals
    if 0 < 100 * chance < least:
        return f"<{least:g}%"
    if 100 - least < 100 * chance < 100:
        return f">{100 - least:g}%"
    return f"{rounded_text(100 * chance, decimals if 0 < chance < 1 else 0)}%"


def date_text(day: datetime.date) -> str:
    return f"{day.day} {day:%b %Y}"


def count_of(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def many(count: int, thing: str) -> str:
    """For counts that run into thousands."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def count_of_matches(count: int) -> str:
    return f"{count} match{'' if count == 1 else 'es'}"


def count_of_points(points: Fraction, unit: str = "point") -> str:
    return f"{points_text(points)} {unit}{'' if 0 < points <= 1 else 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def joined(parts: Sequence[str], separator: str = ", ") -> str:
    """With "and" before the last."""
    if separator == ", " and any(map(_ends_leftwards, parts)):
        separator = "; "
    return " and ".join(filter(None, [separator.join(parts[:-1]), *parts[-1:]]))


def listing(items: Iterable[object], most: int = 8) -> str:
    texts = [str(item) for item in items]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ("; " if any("," in text or _ends_leftwards(text) for text in texts) else ", ").join(texts[:most]) + more


def _ends_leftwards(text: str) -> bool:
    """Two right-to-left names with only a comma between them would be drawn as one, the second first."""
    return bool(text) and unicodedata.bidirectional(text[-1]) in ("R", "AL")


def spoken(name: str) -> str:
    """The given name first. In a sentence, the comma after a surname would read as a list."""
    surname, _, given = name.partition(", ")
    return name if not given or re.search(r",|^(Jr|Sr|I+|IV)\.?$", given) else f"{given} {surname}"


def added_and_changed(added: int, changed: int) -> str:
    counts = (("added", added), ("changed", changed))
    return " and ".join(f"{verb} {count_of(count, 'player')}" for verb, count in counts if count).capitalize()


def result_text(result: OutcomePair | None) -> str:
    if result is None:
        return ""
    if not result.played:
        return f"{SIGNS[result.white]}/{SIGNS[result.black]}".replace("-", "−")
    return f"{SIGNS[result.white]}–{SIGNS[result.black]}{'' if result.rated else ' unrated'}"


def parse_result(text: str) -> Result | None:
    """Read `1-0`, `½–½`, `0.5:0.5`, `+/-` and the like. Nothing, or `*`, is no result yet."""
    plain = _plain(text)
    plain = {"½": "½-½", "+-": "+/-", "-+": "-/+", "--": "-/-"}.get(plain, plain)
    if plain in ("", "*"):
        return None
    match = _RESULT.fullmatch(plain)
    if not match:
        raise BadInput(f"“{text}” is not a result. Write 1-0, ½-½, 0-1, or +/-, -/+, -/- for a forfeit.")
    return Result(OUTCOMES[match[1]], OUTCOMES[match[2]], rated=not match[3])


def bye_name(bye: Bye) -> str:
    return NO_OPPONENT if bye.opponent_unknown else BYE_NAMES[bye.kind]


def cell_text(line: Line, numbers: Mapping[int, int]) -> str:
    """One line of a card as a crosstable shows it; `numbers` gives each entry's number."""
    if line.opponent is None:
        kind = line.outcome if isinstance(line.outcome, ByeKind) else ByeKind.ZERO
        return UNKNOWN_CELLS.get(line.outcome) or BYE_CELLS[kind]
    # An opponent from another section has no row here.
    opponent = numbers.get(line.opponent, "")
    colour = line.colour[0] if line.colour else "?"
    if not isinstance(line.outcome, Outcome):
        return f"{opponent}{colour}"
    mark = "" if line.rated else UNRATED
    if line.colour is None:
        return f"{LETTERS[line.outcome]}{opponent}{mark}"
    return f"{opponent}{colour}{SIGNS[line.outcome]}{mark}"


def round_cells(card: Iterable[Line], numbers: Mapping[int, int], rounds: int) -> list[str]:
    """A cell for each round; two games in one round share a cell."""
    cells: list[list[str]] = [[] for _ in range(rounds)]
    for line in card:
        cells[line.round - 1].append(cell_text(line, numbers))
    return [" & ".join(cell) for cell in cells]


def parse_cell(text: str, round_number: int) -> list[Line]:
    """The lines in a crosstable cell. Their opponents are the table's numbers, not entries."""
    return [_parse_line(part, round_number) for part in text.split("&") if part.strip()]


def _parse_line(text: str, round_number: int) -> Line:
    plain, line = _plain(text), Line(round_number)
    if plain in _LONE_CELLS:
        return replace(line, outcome=_LONE_CELLS[plain])
    if match := _WITH_COLOUR.fullmatch(plain):
        return Line(round_number, OUTCOMES.get(match[3]), int(match[1]), _COLOURS.get(match[2]), not match[4])
    if match := _WITHOUT_COLOUR.fullmatch(plain):
        outcome = next(each for each, letter in LETTERS.items() if letter == match[1].upper())
        return Line(round_number, outcome, int(match[2]), None, not match[3])
    raise BadInput(NOT_A_CELL.format(text.strip()))


def _plain(text: str) -> str:
    plain = re.sub(r"\s", "", text.lower())
    return re.sub(r"[‐‑–—−]", "-", re.sub(r"1[/⁄]2|0?[.,]5|=", "½", plain))
