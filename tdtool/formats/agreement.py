"""One round's games from its lines. A game shows in both players' rows, and the two must agree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tdtool.errors import BadInput
from tdtool.formats.inquiry import Inquiry
from tdtool.tournament.cards import Line
from tdtool.tournament.model import Bye, Entry, Game, Person
from tdtool.tournament.notation import OUTCOME_WORDS, result_text
from tdtool.tournament.results import CARRYING_BYES, ByeKind, Colour, Outcome, Result

# With more than these the file is not what it was taken for.
MOST_QUESTIONS = 50
BOTH = "both"
REPLIES: dict[object, Outcome] = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    Outcome.FORFEIT_WIN: Outcome.FORFEIT_LOSS,
    Outcome.FORFEIT_LOSS: Outcome.FORFEIT_WIN,
}

_result = cache(Result)  # checking one takes longer than reading it, and a file has only a few different ones


@dataclass(slots=True)
class PlayerRow:
    where: str
    person: Person
    entry: Entry
    lines: list[Line] = field(default_factory=list)  # opponents are pairing numbers
    stated_points: Fraction | None = None
    quoted: Callable[[int], str] | None = None  # names a round's cell and gives its text


class AgreedGame(NamedTuple):
    """A game that has no id yet. A `Game` takes several times as long to make, so each is made only once."""

    white: int
    black: int
    result: Result | None
    colours_known: bool

    def as_game(self, game_id: int) -> Game:
        return Game(game_id, self.white, self.black, self.result, colours_known=self.colours_known)


def games_and_byes(
    lines: Mapping[int, list[Line]],
    rows: Mapping[int, PlayerRow],
    warnings: list[str],
    inquiry: Inquiry | None = None,
) -> tuple[list[AgreedGame], list[Bye]]:
    """From the lines by pairing number. Without `inquiry`, a disagreement is refused."""
    asking = inquiry or Inquiry()
    waiting = {own: list(own_lines) for own, own_lines in lines.items()}
    sides: list[tuple[int, Line, int, Line]] = []
    for own, own_lines in waiting.items():
        for line in own_lines.copy():
            if (other := line.opponent) and other != own and (reply := _take_reply(own, line, waiting.get(other, []))):
                own_lines.remove(line)
                sides.append((own, line, other, reply))
    if any(line.opponent is not None for own_lines in waiting.values() for line in own_lines):
        sides += _one_sided(waiting, {own for first, _, second, _ in sides for own in (first, second)}, rows, asking)
    games = [_game(rows[own], line, rows[other], reply, warnings, asking) for own, line, other, reply in sides]
    if inquiry is None:
        asking.require_answers()
    byes = (_bye(rows[own].entry.id, line) for own, own_lines in waiting.items() for line in own_lines)
    return games, list(dict.fromkeys(filter(None, byes)))  # with two games a round, a bye shows twice


def _bye(entry: int, line: Line) -> Bye | None:
    if line.opponent_unknown:
        return Bye(entry, CARRYING_BYES[line.outcome], opponent_unknown=True)
    return Bye(entry, line.outcome) if isinstance(line.outcome, ByeKind) else None


def _take_reply(own: int, line: Line, others_lines: list[Line]) -> Line | None:
    """Two games in one cell need not stand in the same order in both rows."""
    replies = [each for each in others_lines if each.opponent == own]
    if not replies:
        return None
    reply = next((each for each in replies if not _fault(line, each)), replies[0]) if replies[1:] else replies[0]
    others_lines.remove(reply)
    return reply


def _one_sided(
    waiting: dict[int, list[Line]], playing: set[int], rows: Mapping[int, PlayerRow], inquiry: Inquiry
) -> list[tuple[int, Line, int, Line]]:
    """The games that only one row shows. A mistyped opponent leaves two, and the one that can be right comes first."""
    sides = []
    lone = [(own, line, line.opponent) for own, lines in waiting.items() for line in lines if line.opponent is not None]
    for own, line, other in sorted(lone, key=lambda each: each[2] in playing or each[2] not in rows):
        if line not in waiting[own]:
            continue
        waiting[own].remove(line)
        row, choices = rows[own], {"none": "leave this game out"}
        if other == own:
            problem = f"No. {own} is shown playing against themselves."
        elif other not in rows:
            problem = f"the opponent, No. {other}, is not in the list of players."
        else:
            problem = f"No. {own} has a game against No. {other}, but {rows[other].where} does not show it."
        if other in rows and other != own and other not in playing:
            choices = {"first": _as_told(row, line, rows[other])} | choices
        text = f"{row.where}, round {line.round}: {problem}{_quotes(line.round, row, rows.get(other))}"
        # Whoever did not turn up is often shown as not paired.
        absent = all(each.outcome is ByeKind.ZERO for each in waiting.get(other, []))
        usual = "first" if "first" in choices and line.outcome is Outcome.FORFEIT_WIN and absent else None
        if _ask(inquiry, row, line, text, choices, usual) == "first":
            waiting[other] = []
            playing |= {own, other}
            sides.append((own, line, other, _reply_to(line, own)))
    return sides


def _game(
    row: PlayerRow, line: Line, other: PlayerRow, reply: Line, warnings: list[str], inquiry: Inquiry
) -> AgreedGame:
    if fault := _fault(line, reply):
        text = f"{row.where}, round {line.round}: this row and {other.where} disagree: {fault}"
        line, reply = _settled(row, line, other, reply, text, {"open": "leave what is in doubt open"}, None, inquiry)
    elif line.played and REPLIES[line.outcome] is not reply.outcome:
        # An arbiter can rule 0–0 or ½–0, but it may as well be a slip.
        ended = result_text(_result(line.outcome, reply.outcome))
        text = f"Round {line.round}: {row.person.name} against {other.person.name} ended {ended}"
        if row.quoted:
            line, reply = _settled(row, line, other, reply, f"{text}.", {BOTH: "both cells are right"}, BOTH, inquiry)
        else:
            warnings.append(f"{text} ({row.where} and {other.where})." if row.where else f"{text}.")
    if line.colour is Colour.BLACK or reply.colour is Colour.WHITE:
        row, line, other, reply = other, reply, row, line
    result = None
    if isinstance(line.outcome, Outcome) and isinstance(reply.outcome, Outcome):
        result = _result(line.outcome, reply.outcome, (line.rated and reply.rated) or not line.played)
    return AgreedGame(row.entry.id, other.entry.id, result, bool(line.colour or reply.colour))


def _fault(line: Line, reply: Line) -> str:
    if line.colour is not None and line.colour is reply.colour:
        return f"both players have {line.colour.title()}."
    return _fault_in_result(line, reply)


def _fault_in_result(line: Line, reply: Line) -> str:
    if line.outcome is None and reply.outcome is None:
        return ""
    if not (isinstance(line.outcome, Outcome) and isinstance(reply.outcome, Outcome)):
        return "only one of them has a result."
    try:
        _result(line.outcome, reply.outcome)
    except BadInput as error:
        return str(error)
    return ""


def _settled(
    row: PlayerRow,
    line: Line,
    other: PlayerRow,
    reply: Line,
    text: str,
    third: Mapping[str, str],
    usual: str | None,
    inquiry: Inquiry,
) -> tuple[Line, Line]:
    """The two sides as the director has them: by either row, or the third way."""
    choices = {"first": _as_told(row, line, other), "second": _as_told(other, reply, row), **third}
    answer = _ask(inquiry, row, line, text + _quotes(line.round, row, other), choices, usual)
    if answer == "first":
        return line, _reply_to(line, 0)
    if answer == "second":
        return _reply_to(reply, 0), reply
    if line.colour is reply.colour:
        line, reply = replace(line, colour=None), replace(reply, colour=None)
    return (replace(line, outcome=None), replace(reply, outcome=None)) if _fault(line, reply) else (line, reply)


def _reply_to(line: Line, own: int) -> Line:
    return Line(line.round, REPLIES.get(line.outcome), own, line.colour and line.colour.other, line.rated)


def _as_told(row: PlayerRow, line: Line, other: PlayerRow) -> str:
    colour = f" with {line.colour.title()}" if line.colour else ""
    return f"{row.person.name} {OUTCOME_WORDS.get(line.outcome, 'is paired')}{colour} against {other.person.name}"


def _quotes(number: int, *rows: PlayerRow | None) -> str:
    quotes = dict.fromkeys(f"{row.person.name} has {row.quoted(number)}" for row in rows if row and row.quoted)
    return f" {'; '.join(quotes)}." if quotes else ""


def _ask(inquiry: Inquiry, row: PlayerRow, line: Line, text: str, choices: Mapping[str, str], usual: str | None) -> str:
    answer = inquiry.ask(f"game-{line.round}-{row.entry.id}-{line.opponent}", text, choices, usual)
    if len(inquiry.questions) > MOST_QUESTIONS:
        inquiry.require_answers()
    return answer
