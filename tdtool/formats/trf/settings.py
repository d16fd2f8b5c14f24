"""The TRF records that tell an engine how to pair: TRF26's, JaVaFo's XX lines and bbpPairings' BB lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.reading import located
from tdtool.formats.trf import layout
from tdtool.formats.trf.layout import columns
from tdtool.formats.trf.lines import Records, lines_under, tiebreak_codes
from tdtool.formats.trf.notes import read_notes
from tdtool.pairing.acceleration import baku_group_size, baku_points
from tdtool.standings.tiebreaks import parse_tiebreak
from tdtool.tournament.cards import Line
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Decisions, ForbiddenPairs, Numbering, PairingSystem, Penalty, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import ZERO, ByeKind, Colour, Scoring
from tdtool.tournament.values import parse_whole

Players = dict[int, PlayerRow]  # by starting rank

SCORING_LETTERS = {**layout.SCORING, "Z": "absence"}  # bbpPairings writes Z for A
XXS_SCORING = {
    **dict.fromkeys(["W", "WW", "BW", "FW", "FPB"], "win"),
    **dict.fromkeys(["D", "WD", "BD", "HPB"], "draw"),
    **dict.fromkeys(["L", "WL", "BL"], "loss"),
    **dict.fromkeys(["ZPB", "FL"], "absence"),
    "PAB": "pairing_bye",
}


def read_settings(records: Records, rows: list[PlayerRow], warnings: list[str]) -> tuple[Section, bool]:
    """A section without players, and whether the file names its system. Byes and virtual points go into `rows`."""
    players = {row.entry.number: row for row in rows}
    kind = " ".join(line for _, line in lines_under(records, "192") or lines_under(records, "092")).upper()
    planned = None
    for where, line in lines_under(records, "XXR", "142"):
        with located(where):
            planned = parse_whole(line[4:], "a number of rounds", 0, MAX_ROUNDS) or planned
    section = Section(
        1,
        system=PairingSystem.BERGER if re.search("ROBIN|BERGER", kind) else PairingSystem.DUTCH,
        planned_rounds=planned,
        numbering=Numbering.GIVEN,
        scoring=_scoring(records),
        tiebreaks=_tiebreaks(records, warnings),
        forbidden_pairs=tuple(_forbidden_pairs(records, players)),
        decisions=Decisions(_first_colour(records, warnings), penalties=tuple(_penalties(records, players))),
    )
    ours = read_notes(lines_under(records, layout.COMMENT), section, rows)
    if other := not ours and re.search("DUBOV|BURSTEIN|DOUBLESWISS|KNOCKOUT|SCHILLER|SCHEVENINGEN|TEAM", kind):
        warnings.append(f"This is a {other[0].title()} event. Its players and games were read as an individual one.")
    unreadable = (where for where, line in lines_under(records, "XXS") if "=" not in line)
    warnings += (f"XXS in {where} gives no points, such as W=3, and is not followed." for where in unreadable)
    _declare_byes(records, players)
    _accelerate(records, players)
    if ours:
        return ours, True
    if "BAKU" in kind and not other and not lines_under(records, "250", "XXA"):
        _accelerate_by_baku(section, players)
    rules = PairingRules(
        cycles=2 if re.search("DOUBLE.?ROUND.?ROBIN", kind) else 1,
        plain_order="BERGER_DOUBLE" in kind,
        acceleration=Acceleration.BAKU if "BAKU" in kind and not other else Acceleration.NONE,
    )
    return replace(section, rules=rules), bool(re.search("ROBIN|BERGER|SWISS|DUTCH", kind))


def _number(text: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?|\.[0-9]{1,2}", text.strip()):
        raise BadInput(f"“{text.strip()[:40]}” is not a number of points.")
    return Fraction(text.strip())


def _round(text: str) -> int:
    return parse_whole(text, "a round", 0, MAX_ROUNDS) or 0


def _named(text: str, players: Players) -> list[PlayerRow]:
    words = [word for word in re.split("[ ,;]", text) if word.strip("0")]
    for word in words:
        if not re.fullmatch("[0-9]{1,4}", word) or int(word) not in players:
            raise BadInput(f"there is no player {word[:20]}.")
    return [players[int(word)] for word in words]


def _scoring(records: Records) -> Scoring:
    given: dict[str, Fraction] = {}
    for where, line in lines_under(records, "162", "XXS", *layout.BB_SCORING):
        if line.startswith("162"):
            found = [(SCORING_LETTERS.get(letter), text) for letter, text in re.findall(r"([A-Z]) *(\S+)", line[4:])]
        elif line.startswith("XXS"):
            found = [(XXS_SCORING.get(code), text) for code, text in re.findall(r"\b(\w+) ?= ?([^\s,;]+)", line[4:])]
        else:
            found = [(layout.BB_SCORING[line[:3]], line[4:])]
        with located(where):
            for attribute, text in found:
                if attribute and given.setdefault(attribute, _number(text)) != _number(text):
                    raise BadInput(f"it gives two values for a {attribute.replace('_', ' ')}; tdtool takes one.")
    scoring = Scoring(**given)
    return replace(scoring, pairing_bye=given.get("pairing_bye", scoring.win))


def _first_colour(records: Records, warnings: list[str]) -> Colour | None:
    colour = None
    for where, line in lines_under(records, "XXC", "152"):
        words = line[4:].lower().split()
        colour = next((layout.COLOURS[word[0]] for word in words if word[0] in layout.COLOURS), colour)
        if "rank" in words:
            warnings.append(f"“rank” in {where} is not followed: players are seeded by their starting ranks.")
    return colour


def _tiebreaks(records: Records, warnings: list[str]) -> tuple[str, ...] | None:
    known, unknown = [], []
    for code in (code for code in tiebreak_codes(records) if code.upper() not in ("PTS", "")):
        try:
            known.append(parse_tiebreak(code).code)
        except BadInput:
            unknown.append(code)
    if unknown:
        warnings.append(f"tdtool lacks these tie-breaks and ranks without them: {listing(unknown)}.")
    return tuple(known) or None


def _forbidden_pairs(records: Records, players: Players) -> Iterator[ForbiddenPairs]:
    for where, line in lines_under(records, "260", "XXP"):
        with located(where):
            if line.startswith("XXP"):
                yield ForbiddenPairs(tuple(row.entry.id for row in _named(line[4:], players)))
            else:
                entries = tuple(row.entry.id for row in _named(line[12:], players))
                yield ForbiddenPairs(entries, _round(line[columns(5, 7)]) or 1, _round(line[columns(9, 11)]) or None)


def _penalties(records: Records, players: Players) -> Iterator[Penalty]:
    for where, line in lines_under(records, "299"):
        if penalty := layout.penalty_in(line):
            with located(where):
                yield from (Penalty(row.entry.id, *penalty) for row in _named(line[23:], players))


def _declare_byes(records: Records, players: Players) -> None:
    coming = 1 + max((line.round for row in players.values() for line in row.lines if line.opponent), default=0)
    for where, line in lines_under(records, "240", "XXZ"):
        with located(where):
            if line.startswith("XXZ"):
                bye, named = Line(coming, ByeKind.ZERO), line[4:]
            else:
                kind = layout.declared_bye(line)
                bye, named = Line(_round(line[columns(7, 9)]) or coming, kind), line[10:]
            for row in _named(named, players):
                if all(each.round != bye.round for each in row.lines):
                    row.lines.append(bye)


def _accelerate(records: Records, players: Players) -> None:
    def give(row: PlayerRow, rounds: range, points: Fraction) -> None:
        virtual = [*row.entry.virtual_points, *[ZERO] * (rounds.stop - 1 - len(row.entry.virtual_points))]
        virtual[rounds.start - 1 : rounds.stop - 1] = [points] * len(rounds)
        row.entry = replace(row.entry, virtual_points=tuple(virtual))

    for where, line in lines_under(records, "XXA"):
        with located(where):
            for row in _named(line[layout.NUMBER], players):
                for number, start in enumerate(range(9, len(line), 5)[:MAX_ROUNDS], start=1):
                    if points := _number(line[start : start + 4].strip() or "0"):
                        give(row, range(number, number + 1), points)
    for where, line in lines_under(records, "250"):
        with located(where):
            first, last = (parse_whole(line[at : at + 4], "a player", 0, 9999) or 0 for at in (22, 27))
            rounds = range(_round(line[columns(15, 17)]) or 1, _round(line[columns(19, 21)]) + 1)
            points = _number(line[columns(10, 13)].strip() or "0")
            for number in range(first, last + 1) if points else ():
                if number in players:
                    give(players[number], rounds, points)


def _accelerate_by_baku(section: Section, players: Players) -> None:
    if section.planned_rounds is None:
        raise BadInput("Baku acceleration needs the number of rounds (record 142)")
    starters = [
        number
        for number, row in sorted(players.items())
        if all(line.round != 1 or line.opponent or line.outcome is ByeKind.PAIRING for line in row.lines)
    ]
    last = max(starters[: baku_group_size(len(starters))], default=0)
    for row in (row for number, row in players.items() if number <= last):
        row.entry = replace(row.entry, virtual_points=baku_points(section.planned_rounds, section.scoring.win))
