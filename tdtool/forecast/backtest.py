"""How well the model would have foretold matches that it had not seen, beside simpler rules."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from tdtool.errors import BadInput
from tdtool.forecast.fit import LEAST_GAMES, Fit, fit_model
from tdtool.forecast.game_model import Model
from tdtool.forecast.match_chance import Matchup
from tdtool.forecast.played_match import PlayedMatch
from tdtool.forecast.terms import certain_winner
from tdtool.tournament.notation import count_of_matches, many

LEAST_MATCHES = 3
# What is called impossible and happens would cost without end.
LEAST_CHANCE = 0.001
BANDS = 10
MODEL, ELO, EQUALS, COIN = "model", "elo", "equals", "coin"


class Call(NamedTuple):
    """A chance that was given, and what happened: 1, 0, or ½ for a draw."""

    chance: float
    outcome: float
    match: int = 0

    @property
    def log_loss(self) -> float:
        sides = ((self.outcome, self.chance), (1 - self.outcome, 1 - self.chance))
        return -sum(share * math.log(max(chance, LEAST_CHANCE)) for share, chance in sides)

    @property
    def brier(self) -> float:
        return (self.chance - self.outcome) ** 2


@dataclass(frozen=True, slots=True)
class Score:
    """`behind` is its log loss less the model's. `error` is that gap's standard error, with a match as one case."""

    log_loss: float
    brier: float
    behind: float
    error: float


@dataclass(frozen=True, slots=True)
class Band:
    """Calls of about the same chance: how many, their mean, and how often the thing happened."""

    count: int
    foretold: float
    happened: float


@dataclass(frozen=True, slots=True)
class Trial:
    count: int
    scores: dict[str, Score]  # by MODEL, ELO, EQUALS and COIN
    calibration: list[Band]


@dataclass(frozen=True, slots=True)
class Backtest:
    matches: int
    fit: Fit  # on all of them
    games: Trial
    before: Trial  # a match's winner, before game 1
    during: Trial  # and before each game


def backtest(all_matches: Iterable[PlayedMatch]) -> Backtest:
    """Each match is foretold by a fit on the others."""
    matches = [each for each in all_matches if all(each.ratings) and any(each.rated_games())]
    samples = [[game for _, game in each.rated_games()] for each in matches]
    _check_enough(list(map(len, samples)))
    games, before, during = (defaultdict[str, list[Call]](list) for _ in range(3))
    results: list[Call] = []
    for index, (match, sample) in enumerate(zip(matches, samples, strict=True)):
        fitted = fit_model(game for other in samples if other is not sample for game in other).model
        for name, model in _rivals(fitted).items():
            games[name] += (Call(model.chances(gap).expected, score, index) for gap, score in sample)
            calls = list(_winner_calls(match, model, name, index))
            before[name] += calls[:1]
            during[name] += calls
        for gap, score in sample:
            results += (
                Call(chance, score == each) for chance, each in zip(fitted.chances(gap), (1, 0.5, 0), strict=True)
            )
    return Backtest(
        len(matches),
        fit_model(game for sample in samples for game in sample),
        _trial(games, results),
        _trial(before, map(_of_the_favourite, before[MODEL])),
        _trial(during, map(_of_the_favourite, during[MODEL])),
    )


def calibration(calls: Iterable[Call]) -> list[Band]:
    bands = defaultdict(list)
    for call in calls:
        bands[min(int(call.chance * BANDS), BANDS - 1)].append(call)
    return [
        Band(len(own), fmean(each.chance for each in own), fmean(each.outcome for each in own))
        for _, own in sorted(bands.items())
    ]


def _check_enough(sizes: Sequence[int]) -> None:
    if len(sizes) < LEAST_MATCHES or sum(sizes) - max(sizes) < LEAST_GAMES:
        raise BadInput(
            f"There are too few games for a back-test: {many(sum(sizes), 'rated game')} in "
            f"{count_of_matches(len(sizes))}. It takes {LEAST_MATCHES} matches, and {LEAST_GAMES} games outside each.",
            code="too_few_games",
        )


def _rivals(fitted: Model) -> dict[str, Model]:
    """Elo says nothing of draws, so the others are lent the fitted rate."""
    equals = replace(fitted, k=0, edge=0)
    return {MODEL: fitted, ELO: replace(fitted, k=1, edge=0), EQUALS: equals, COIN: equals}


def _winner_calls(match: PlayedMatch, model: Model, name: str, index: int) -> Iterator[Call]:
    """Before each game, for as long as either player can win."""
    if (won := match.first_won) is None:
        return
    results = match.results[:-1]
    chances = Matchup(match.terms, 0 if name == EQUALS else match.gap, model).curve(results)
    for played, chance in enumerate(chances):
        if certain_winner(match.terms, results[:played]) is None:
            yield Call(0.5 if name == COIN else chance, won, index)


def _of_the_favourite(call: Call) -> Call:
    return call if call.chance >= 0.5 else Call(1 - call.chance, 1 - call.outcome)


def _trial(calls: dict[str, list[Call]], plotted: Iterable[Call]) -> Trial:
    scores = {name: _score(own, calls[MODEL]) for name, own in calls.items() if own}
    return Trial(len(calls[MODEL]), scores, calibration(plotted))


def _score(calls: Sequence[Call], models: Sequence[Call]) -> Score:
    gaps = [own.log_loss - ours.log_loss for own, ours in zip(calls, models, strict=True)]
    behind, excess = fmean(gaps), defaultdict[int, float](float)
    for call, gap in zip(calls, gaps, strict=True):
        excess[call.match] += gap - behind
    spread = sum(each**2 for each in excess.values()) * len(excess) / max(1, len(excess) - 1)
    log_loss, brier = fmean(each.log_loss for each in calls), fmean(each.brier for each in calls)
    return Score(log_loss, brier, behind, math.sqrt(spread) / len(calls))
