"""Who wins a match: every way that the open games can go, counted exactly."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import ceil, floor

from tdtool.errors import BadInput
from tdtool.forecast.game_model import PUBLISHED, Chances, Model
from tdtool.forecast.terms import DRAW, LOSS, WIN, IfLevel, Points, Results, Terms, score_of, wins_in
from tdtool.rating.change import logistic

Finals = dict[Points, float]


@dataclass(frozen=True, slots=True)
class MatchChance:
    """`first` and `second` count a level match as the terms settle it, so they add up to 1."""

    first: float
    tie: float  # that the scheduled games end level
    finals: Finals  # by final score, the first player's best first; in a match for wins, a score counts wins only

    @property
    def second(self) -> float:
        return 1 - self.first


@dataclass(frozen=True)
class Matchup:
    terms: Terms
    gap: float = 0  # the first player's rating less the second's
    model: Model = PUBLISHED

    def game_chances(self, number: int) -> Chances:
        """The first player's, before the game begins."""
        return self._by_colour[self.terms.first_is_white(number)]

    @property
    def if_level(self) -> float:
        """The first player's chance once the games have ended level."""
        rule = self.terms.if_level
        return logistic(self.gap) if rule is IfLevel.TIEBREAK else float(rule is IfLevel.FIRST)

    def chance(self, results: Results = ()) -> MatchChance:
        finals = self._finals(results)
        ahead, behind, level = (
            sum(share for (own, other), share in finals.items() if (own > other) - (own < other) == sign)
            for sign in (1, -1, 0)
        )
        # Dividing by the sum keeps a certain match at exactly 1, whatever was rounded on the way.
        whole = ahead + behind + level
        ordered = dict(sorted(finals.items(), key=lambda each: (each[0][1] - each[0][0], each[0][1])))
        return MatchChance((ahead + level * self.if_level) / whole, level / whole, ordered)

    def curve(self, results: Results) -> list[float]:
        """The first player's chance before game 1 and after each game."""
        games = self.terms.games
        if games is None or self.terms.wins:
            return [self.chance(results[:played]).first for played in range(len(results) + 1)]
        # For points, only the sum of the open games counts. From the end, each moment has one open game more.
        curve, later = [], [1.0]
        for played in range(max(games, len(results)), -1, -1):
            if played <= len(results):
                curve.append(self._first_with(results[:played], later))
            if 0 < played <= games:
                later = _with_game(later, self.game_chances(played))
        return curve[::-1]

    def stakes(self, results: Results, number: int) -> tuple[float, float, float]:
        """The first player's chance after a win, a draw and a loss in this game."""
        before = [*results[: number - 1], *[None] * (number - 1 - len(results))]
        win, draw, loss = (self.chance([*before, each, *results[number:]]).first for each in (WIN, DRAW, LOSS))
        return win, draw, loss

    @cached_property
    def _by_colour(self) -> dict[bool, Chances]:
        return {True: self.model.chances(self.gap), False: self.model.chances(-self.gap).for_side(False)}

    def _first_with(self, results: Results, later: list[float]) -> float:
        """`later` has the chances of the games after `results`, by the half points that the first player drops."""
        for number, result in enumerate(results[: self.terms.games], start=1):
            if not result:
                later = _with_game(later, self.game_chances(number))
        own, other = score_of(results)
        lead = own - other + len(later) // 2  # after winning them all; each half point dropped takes one off it
        ahead = sum(later[: max(0, ceil(lead))])
        level = later[int(lead)] if lead % 1 == 0 and 0 <= lead < len(later) else 0
        behind = sum(later[max(0, floor(lead) + 1) :])
        return (ahead + level * self.if_level) / (ahead + behind + level)

    def _finals(self, results: Results) -> Finals:
        terms, finals = self.terms, defaultdict[Points, float](float)
        last = terms.games or max(len(results), len(terms.whites))
        games = [number for number in range(1, last + 1) if number > len(results) or not results[number - 1]]
        gains = (WIN, (0, 0) if terms.wins else DRAW, LOSS)
        scores: Finals = {wins_in(results, terms.wins) if terms.wins else score_of(results): 1.0}
        for played, number in enumerate(games):
            steps = [each for each in zip(gains, self.game_chances(number), strict=True) if each[1]]
            scores, before = defaultdict(float), scores
            for (own, other), share in before.items():
                if terms.stops_at(own, other, len(games) - played):
                    finals[own, other] += share
                    continue
                for (gain, others_gain), chance in steps:
                    scores[own + gain, other + others_gain] += share * chance
        for score, share in (scores if terms.games else self._without_limit(scores, last + 1)).items():
            finals[score] += share
        return finals

    def _without_limit(self, scores: Finals, number: int) -> Finals:
        """From win to win. The draws between them are a geometric series, and only decide who has White."""
        wins, finals = self.terms.wins or 0, defaultdict[Points, float](float)
        reached = defaultdict[tuple[float, float, bool], float](float)
        for (own, other), share in scores.items():
            if max(own, other) >= wins:
                finals[own, other] += share
            else:
                reached[own, other, self.terms.first_is_white(number)] = share
        decided = 1 - self._by_colour[True].draw * self._by_colour[False].draw  # one of the next two games
        if reached and not decided:
            raise BadInput("With every game drawn, a match for wins never ends. Give it a number of games too.")
        for own, other, white in product(range(wins), range(wins), (True, False)):
            if share := reached[own, other, white]:
                for colour, weight in ((white, 1), (not white, self._by_colour[white].draw)):
                    game = self._by_colour[colour]
                    for score, chance in (((own + 1, other), game.win), ((own, other + 1), game.loss)):
                        reached[*score, not colour] += share * weight * chance / decided
        for (first, second, _), share in reached.items():
            if max(first, second) == wins and share:
                finals[first, second] += share
        return finals


def _with_game(dropped: list[float], chances: Chances) -> list[float]:
    """The chances of dropping each number of half points, with one game more."""
    win, draw, loss = chances
    shifted = zip([*dropped, 0, 0], [0, *dropped, 0], [0, 0, *dropped], strict=True)
    return [win * none + draw * one + loss * two for none, one, two in shifted]
