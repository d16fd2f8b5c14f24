"""Before the last round: what each contender needs for first place. It is worked out on points, without chance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import product

from tdtool.forecast.leaders import Competing, ranked
from tdtool.forecast.play_out import RESULTS, with_results
from tdtool.tournament.model import Event, Game, Section
from tdtool.tournament.notation import joined, points_text, spoken
from tdtool.tournament.results import Result

MOST_NAMED = 6
NOBODY = Fraction(-(10**6))  # the points of a side that has no place in the standings

Sides = tuple[int, int]
Ways = list[tuple[Fraction, Fraction]]  # a board's endings, as both sides' final points, the first side's best first


class Reach(StrEnum):
    SURE = "sure"
    POSSIBLE = "possible"
    OUT = "out"


@dataclass(frozen=True, slots=True)
class Case:
    """What one result of their own leaves. Being `level` on top is at least that; tie-breaks then decide."""

    result: str
    points: Fraction
    alone: Reach
    level: Reach
    text: str


@dataclass(frozen=True, slots=True)
class Needs:
    contender: Competing
    opponent: Competing | None
    cases: list[Case]  # the best result first


def last_round_needs(event: Event, section: Section) -> list[Needs] | None:
    """For all who can still have the top score. None unless the last round is paired and only it has open games."""
    if not section.fully_paired or section.system.knocks_out or any(each.unfinished for each in section.rounds[:-1]):
        return None
    boards = _open_boards(section)
    if not boards or len({side for sides in boards for side in sides}) < 2 * len(boards):
        return None
    section = replace(section, tiebreaks=())
    now = {row.id: row for row in ranked(event, section)}
    tables = [_finals(event, section, boards, way) for way in range(max(map(_count_ways, boards.values())))]
    ways = {sides: _ways(sides, tables) for sides in boards}
    playing = {side for sides in boards for side in sides}
    ways |= {(each, 0): [(tables[0][each], NOBODY)] for each in now if each not in playing and each in tables[0]}
    race = _Race(now, ways, section.system.of_teams)
    found = {side: race.needs(side, sides) for sides in ways for side in sides if side in now and side in tables[0]}
    return [found[each] for each in now if each in found and found[each].cases[0].level is not Reach.OUT]


def _open_boards(section: Section) -> dict[Sides, list[tuple[Game, bool]]]:
    """The open games of each pair of players or teams, each with whether the first of the pair has White."""
    last, boards = section.rounds[-1], defaultdict[Sides, list[tuple[Game, bool]]](list)
    side_of = {
        player: team
        for match in last.matches
        if match.black is not None
        for team, line_up in ((match.white, match.white_line_up), (match.black, match.black_line_up))
        for player in line_up
    }
    for game in last.unfinished:
        white, black = side_of.get(game.white, game.white), side_of.get(game.black, game.black)
        boards[min(white, black), max(white, black)].append((game, white < black))
    return boards


def _scripts(games: int) -> list[tuple[int, ...]]:
    """Results as places in RESULTS. With other points than 1, ½ and 0, two draws are not a win and a loss."""
    counts = (each for each in product(range(games + 1), repeat=2) if sum(each) <= games)
    return [(0,) * wins + (1,) * draws + (2,) * (games - wins - draws) for wins, draws in counts]


def _count_ways(games: Sequence[object]) -> int:
    return len(_scripts(len(games)))


def _finals(
    event: Event, section: Section, boards: Mapping[Sides, list[tuple[Game, bool]]], way: int
) -> dict[int, Fraction]:
    """The real standings know penalties, byes and match points. One table serves every board's ending No. `way`."""
    results: dict[int, Result] = {}
    for games in boards.values():
        scripts = _scripts(len(games))
        for (game, white), step in zip(games, scripts[way % len(scripts)], strict=True):
            results[game.id] = RESULTS[step if white else 2 - step]
    ended = with_results(section, lambda game: results[game.id])
    return {row.id: row.points for row in ranked(event.with_section(ended), ended)}


def _ways(sides: Sides, tables: Sequence[Mapping[int, Fraction]]) -> Ways:
    found = {(table.get(sides[0], NOBODY), table.get(sides[1], NOBODY)) for table in tables}
    return sorted(found, key=lambda each: (-each[0], each[1]))


@dataclass(frozen=True)
class _Race:
    now: Mapping[int, Competing]
    ways: Mapping[Sides, Ways]
    of_teams: bool

    def needs(self, side: int, sides: Sides) -> Needs:
        own_first = sides[0] == side
        own = sorted((each if own_first else each[::-1] for each in self.ways[sides]), key=lambda e: (-e[0], e[1]))
        cases = []
        for place, (points, opponents) in enumerate(own):
            result = _result_words(place, len(own), points)
            if opponents > points or points < self._least_top:
                cases.append(Case(result, points, Reach.OUT, Reach.OUT, "cannot be first"))
                continue
            level = self._conditions(sides, points, alone=False)
            alone = self._conditions(sides, points, alone=True) if opponents < points else None
            cases.append(Case(result, points, _reach(alone), _reach(level), _sentence(alone, level)))
        return Needs(self.now[side], self.now.get(sides[own_first]), cases)

    @cached_property
    def _least_top(self) -> Fraction:
        return max(min(map(max, ways)) for ways in self.ways.values())

    def _conditions(self, own: Sides, points: Fraction, *, alone: bool) -> list[str] | None:
        """What the other boards must do for nobody to pass these points, or to reach them. None if they cannot."""
        found: list[str] = []
        for sides, ways in self.ways.items():
            fits = [[each < points if alone else each <= points for each in way] for way in ways]
            if sides != own and not all(map(all, fits)):
                if not any(map(all, fits)):
                    return None
                found += self._in_words(sides, ways, fits)
        return found

    def _in_words(self, sides: Sides, ways: Ways, fits: Sequence[Sequence[bool]]) -> Iterator[str]:
        bound = [at for at in (0, 1) if not all(each[at] for each in fits)]
        names = [self._name(sides[at]) for at in bound]
        allowed = [way for way, each in zip(ways, fits, strict=True) if all(each)]
        if len(ways) != len(RESULTS):
            for name, at in zip(names, bound, strict=True):
                yield f"{name} ends on at most {points_text(max(way[at] for way in allowed))}"
        elif len(bound) == 2:
            yield f"{names[0]} draws with {names[1]}"
        else:
            yield f"{names[0]} {'loses' if len(allowed) == 1 else 'does not win'}"

    def _name(self, side: int) -> str:
        return self.now[side].name if self.of_teams else spoken(self.now[side].name)


def _result_words(place: int, count: int, points: Fraction) -> str:
    if count == 1:
        return "Finished"
    return ("Win", "Draw", "Loss")[place] if count == len(RESULTS) else f"Ending on {points_text(points)}"


def _reach(conditions: list[str] | None) -> Reach:
    return Reach.OUT if conditions is None else Reach.POSSIBLE if conditions else Reach.SURE


def _sentence(alone: list[str] | None, level: list[str] | None) -> str:
    if level is None:
        return "cannot be first"
    if alone is None:
        return f"level at the top{_provided(level)}"
    if alone == level:
        return f"first alone{_provided(alone)}"
    return f"first alone{_provided(alone)}; " + (f"level{_provided(level)}" if level else "otherwise level at the top")


def _provided(conditions: Sequence[str]) -> str:
    more = [f"{len(conditions) - MOST_NAMED} more results go right"] * (len(conditions) > MOST_NAMED + 1)
    return f" if {joined([*conditions[: MOST_NAMED if more else None], *more])}" if conditions else ""
