"""A round typed from paper: a line for each game or bye, with players by number or by name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tdtool.errors import BadInput
from tdtool.tournament.model import Section
from tdtool.tournament.notation import listing, parse_result
from tdtool.tournament.results import ByeKind, Result
from tdtool.tournament.spelling import spellings, words

Pair = tuple[int, int]
MOST_LINES, LONGEST_LINE = 10_000, 200

_SCORE = r"(?:1/2|0?[.,]5|[10½=+−-])"
_RESULT = rf"(?:{_SCORE}[-–—−:/]{_SCORE}(?:u| ?unrated)?|\+-|-\+|--)"
_RESULT_LAST = re.compile(rf"(.*\S)\s+({_RESULT}|½|=|1/2|\*)", re.IGNORECASE)
_RESULT_BETWEEN = re.compile(rf"(.*\S)\s+({_RESULT})\s+(.+)", re.IGNORECASE)
_BETWEEN = re.compile(r"\s+(?:[-–—]|vs?\.?)\s+|\s*[\t;]\s*|(?<=\d)[-–,]\s*(?=\d)")
_BYE = re.compile(r"(.*?\S)\s+(?:[-–]\s+)?(?:(half|zero|full)(?:-point)?(?: bye)?|bye)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PaperRound:
    pairs: tuple[Pair, ...]  # White and Black; of two games, the first
    bye: int | None = None  # the odd player
    byes: Mapping[int, ByeKind] = field(default_factory=dict)  # those asked for
    results: Mapping[Pair, Result] = field(default_factory=dict)  # by White and Black


class BadLines(BadInput):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def read_paper_round(text: str, section: Section, names: Mapping[int, str]) -> PaperRound:
    """`names` are the competitors'. Raises BadLines, with every line that cannot be read."""
    reader, problems, lines = _Reader(section, names), [], text.splitlines()
    if len(lines) > MOST_LINES:
        raise BadInput(f"A round has at most {MOST_LINES} lines.")
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                reader.read(line.strip(), number)
        except BadInput as error:
            problems.append(f"Line {number}: {error}")
    if problems:
        raise BadLines(problems)
    return PaperRound(tuple(reader.pairs), reader.bye, reader.byes, reader.results)


class _Reader:
    def __init__(self, section: Section, names: Mapping[int, str]) -> None:
        self.pairs: list[Pair] = []
        self.bye: int | None = None
        self.byes: dict[int, ByeKind] = {}
        self.results: dict[Pair, Result] = {}
        self._section, self._names, self._numbers = section, names, section.competitor_numbers()
        self._by_number = {number: entry for entry, number in self._numbers.items()}
        self._spellings = {entry: set(spellings(names[entry])) for entry in self._numbers}
        self._lines: dict[int, int] = {}  # where each competitor stands
        self._second_games: set[Pair] = set()  # those that may still be typed

    def read(self, line: str, number: int) -> None:
        if len(line) > LONGEST_LINE:
            raise BadInput("that is too long for a game or a bye.")
        if found := _BYE.fullmatch(line):
            self._read_bye(self._competitor(found[1]), found[2], number)
            return
        sides, result = _sides_and_result(line)
        white, black = map(self._competitor, sides)
        if result and self._section.system.of_teams:
            raise BadInput("a match has no one result. Enter its boards' results on the round's page.")
        if white == black:
            raise BadInput(f"{self._names[white]} is on both sides.")
        if (white, black) in self._second_games:
            self._second_games.remove((white, black))
        else:
            self._place(number, white, black)
            self.pairs.append((white, black))
            if self._section.rules.games == 2:
                self._second_games.add((black, white))
        if result:
            self.results[white, black] = result

    def _read_bye(self, entry: int, kind: str | None, number: int) -> None:
        system = self._section.system
        if kind and system.of_teams:
            raise BadInput("a team asks for a bye on the page before the round.")
        if kind and system.has_fixed_field:
            raise BadInput(f"a {system.noun} has no requested byes. Type the missed game as a forfeit.")
        if not kind and self.bye is not None:
            raise BadInput(f"{self._names[self.bye]} has the odd player's bye. Write half, zero or full for another.")
        self._place(number, entry)
        if kind:
            self.byes[entry] = ByeKind(kind.lower())
        else:
            self.bye = entry

    def _place(self, number: int, *entries: int) -> None:
        for entry in entries:
            if entry in self._lines:
                raise BadInput(f"{self._names[entry]} is on line {self._lines[entry]} already.")
        self._lines |= dict.fromkeys(entries, number)

    def _competitor(self, text: str) -> int:
        """By the whole name, else by whole words of it, else by their beginnings. Never by a guess."""
        if re.fullmatch(r"[0-9]{1,9}", text):
            if int(text) not in self._by_number:
                raise BadInput(f"there is no No. {text}.")
            return self._by_number[int(text)]
        typed = set(words(text))
        found = [entry for entry, own in self._spellings.items() if typed and typed <= own]
        found = [entry for entry in found if typed == set(words(self._names[entry]))] or found
        found = found or [
            entry
            for entry, own in self._spellings.items()
            if typed and all(any(word.startswith(start) for word in own) for start in typed)
        ]
        if not found:
            raise BadInput(f"nobody here is called “{text}”.")
        if len(found) > 1:
            choices = listing((f"No. {self._numbers[entry]} {self._names[entry]}" for entry in found), 4)
            raise BadInput(f"“{text}” could be {choices}. Type the number.")
        return found[0]


def _sides_and_result(line: str) -> tuple[list[str], Result | None]:
    if found := _RESULT_BETWEEN.fullmatch(line):
        return [found[1], found[3]], parse_result(found[2])
    found = _RESULT_LAST.fullmatch(line)
    players = found[1] if found else line
    sides = _BETWEEN.split(players)
    sides = sides if len(sides) > 1 else players.split()
    if len(sides) != 2:
        raise BadInput(f"“{line[:60]}” is not a game or a bye. Write it like 3 12 1-0, Ann Lee - Bo Ek 0-1 or 7 bye.")
    return sides, parse_result(found[2]) if found else None
