"""How games ended from positions of the same win% and phase, and from that the chances during a game."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tdtool.forecast.backtest import LEAST_CHANCE
from tdtool.forecast.game_model import PUBLISHED, Chances, result_index, with_draws
from tdtool.review.insights.outline import PHASES, Phase

STEP = 2.5  # of win%, from 50 to 100
BANDS = 21
# A band leans on the same band of all phases as on so many positions, and that on its win% as an expected score.
OTHER_PHASES_WEIGH, WIN_PERCENT_WEIGHS = 400, 20
# The ratings and the match's draw rate count fully at the first move, and no more from this ply on, or once win%
# has moved this far: in a decided position it matters little who is playing.
RATINGS_FADE_BY_PLY, RATINGS_FADE_BY_SWING = 80, 30

# By phase and band: the wins, draws and losses of the side that stood better.
Counts = Mapping[Phase, Sequence[Sequence[int]]]


class Seen(NamedTuple):
    """A position by White's win%, and White's score in its game."""

    win_percent: float
    phase: Phase
    score: float


def count_endings(positions: Iterable[Seen]) -> Counts:
    counts = {phase: [[0, 0, 0] for _ in range(BANDS)] for phase in PHASES}
    for win_percent, phase, score in positions:
        own = score if win_percent >= 50 else 1 - score
        counts[phase][round(abs(win_percent - 50) / STEP)][result_index(own)] += 1
    return counts


@dataclass(frozen=True)
class Endings:
    counts: Counts

    def chances(self, win_percent: float, phase: Phase) -> Chances:
        """White's. A better position never has a smaller chance of a win, nor a greater one of a loss."""
        place, bands = abs(win_percent - 50) / STEP, self._smoothed[phase]
        band = min(int(place), BANDS - 2)
        between = (low + (place - band) * (high - low) for low, high in zip(bands[band], bands[band + 1], strict=True))
        return Chances(*between).for_side(win_percent >= 50)

    def during_game(self, before: Chances, start: float, win_percent: float, phase: Phase, ply: int) -> Chances:
        """White's, tilted so that they set out from `before`, the model's, at the first position's win% `start`."""
        usual, swing = self.chances(start, "opening"), abs(win_percent - start)
        fade = max(0, 1 - ply / RATINGS_FADE_BY_PLY) * max(0, 1 - swing / RATINGS_FADE_BY_SWING)
        tilts = ((max(own, 0.01) / max(theirs, 0.01)) ** fade for own, theirs in zip(before, usual, strict=True))
        return _shares([chance * tilt for chance, tilt in zip(self.chances(win_percent, phase), tilts, strict=True)])

    @cached_property
    def _smoothed(self) -> dict[Phase, list[Chances]]:
        pooled = [
            _leaning(
                [sum(self.counts[phase][band][result] for phase in PHASES) for result in range(3)],
                with_draws(0.5 + band * STEP / 100, PUBLISHED.draw_rate),
                WIN_PERCENT_WEIGHS,
            )
            for band in range(BANDS)
        ]
        return {phase: _orderly(self.counts[phase], pooled) for phase in PHASES}


@dataclass(frozen=True, slots=True)
class Tested:
    """Means over all positions, each foretold by a table without its own match. `base` knows nothing of a position."""

    log_loss: float
    brier: float
    base_log_loss: float
    base_brier: float


def leave_one_out(matches: Sequence[Sequence[Seen]]) -> Tested | None:
    if len(matches) < 2:
        return None
    positions = [each for match in matches for each in match]
    whole, results, sums = count_endings(positions), _results(positions), [0.0] * 4
    for match in matches:
        own = count_endings(match)
        table = Endings({phase: list(map(_less, whole[phase], own[phase])) for phase in PHASES})
        base = _shares([count + 1 for count in _less(results, _results(match))])
        for each in match:
            scores = (*_scores(table.chances(each.win_percent, each.phase), each.score), *_scores(base, each.score))
            sums = [total + score for total, score in zip(sums, scores, strict=True)]
    return Tested(*(round(each / len(positions), 4) for each in sums))


def _results(positions: Sequence[Seen]) -> list[int]:
    return [sum(each.score == score for each in positions) for score in (1, 0.5, 0)]


def _less(whole: Sequence[int], part: Sequence[int]) -> list[int]:
    return [total - own for total, own in zip(whole, part, strict=True)]


def _scores(chances: Chances, score: float) -> tuple[float, float]:
    """Log loss and Brier score over the three results."""
    happened = result_index(score)
    brier = sum((chance - (result == happened)) ** 2 for result, chance in enumerate(chances))
    return -math.log(max(chances[happened], LEAST_CHANCE)), brier


def _shares(weights: Sequence[float]) -> Chances:
    return Chances(*(each / sum(weights) for each in weights))


def _leaning(counts: Sequence[int], prior: Chances, weight: int) -> Chances:
    return _shares([count + weight * chance for count, chance in zip(counts, prior, strict=True)])


def _orderly(counts: Sequence[Sequence[int]], pooled: Sequence[Chances]) -> list[Chances]:
    bands = [_leaning(own, prior, OTHER_PHASES_WEIGH) for own, prior in zip(counts, pooled, strict=True)]
    weights = [sum(each) + OTHER_PHASES_WEIGH for each in counts]
    # At 50 neither side stands better. Both halves of the scale are put in order as one, through that middle.
    level = (bands[0].win + bands[0].loss) / 2
    whites = [*(each.loss for each in bands[:0:-1]), level, *(each.win for each in bands[1:])]
    # No result is ever ruled out.
    rising = _rising(
        [min(max(each, LEAST_CHANCE), 1 - 2 * LEAST_CHANCE) for each in whites], [*weights[:0:-1], *weights]
    )
    sides = zip(rising[BANDS - 1 :], rising[BANDS - 1 :: -1], strict=True)
    return [_shares([win, max(0, 1 - win - loss), loss]) for win, loss in sides]


def _rising(values: Sequence[float], weights: Sequence[int]) -> list[float]:
    """Neighbours that are out of order get their common mean, until none are."""
    runs: list[tuple[float, int, int]] = []  # mean, weight, length
    for run in zip(values, weights, [1] * len(values), strict=True):
        while runs and runs[-1][0] > run[0]:
            mean, weight, length = runs.pop()
            run = (mean * weight + run[0] * run[1]) / (weight + run[1]), weight + run[1], length + run[2]
        runs.append(run)
    return [mean for mean, _, length in runs for _ in range(length)]
