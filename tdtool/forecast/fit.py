"""The model's three numbers by maximum likelihood, with their standard errors."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

import numpy as np

from tdtool.errors import BadInput
from tdtool.forecast.game_model import MOST_EDGE, MOST_K, Model, RatedGame, result_index
from tdtool.forecast.simplex import Point, lowest
from tdtool.tournament.notation import many

LEAST_GAMES = 20
STEPS = (0.3, 30, -0.05)
ROUGH_K = 0.5  # with a standard error beyond this, the games cannot tell plain Elo from a coin

Tally = Mapping[int, list[int]]  # by gap: White's wins, draws and losses


@dataclass(frozen=True, slots=True)
class Fit:
    """`errors` has the standard error in place of each number, or is None if the games leave them open."""

    model: Model
    errors: Model | None
    results: tuple[int, int, int]  # White's wins, draws and losses
    log_likelihood: float
    crowded: int  # games whose gap leaves no room for the draw rate

    @property
    def games(self) -> int:
        return sum(self.results)

    @property
    def warnings(self) -> list[str]:
        found = []
        if not self.errors or self.errors.k > ROUGH_K or self.results[1] == self.games:
            found.append("These games say little about k: they are too few, too alike, or between players too close.")
        if self.crowded:
            found.append(
                f"In {many(self.crowded, 'game')} the gap leaves no room for the draw rate. There the model gives the "
                "weaker player no wins at all, so a single upset at a wide gap holds k and the draw rate down."
            )
        return found


def fit_model(games: Iterable[RatedGame]) -> Fit:
    tally: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    for (gap, score), count in Counter(games).items():
        tally[gap][result_index(score)] += count
    wins, draws, losses = (sum(counts[index] for counts in tally.values()) for index in range(3))
    if (count := wins + draws + losses) < LEAST_GAMES:
        raise BadInput(
            f"There are too few games to fit: {count or 'none'} with a result and both ratings, and it takes at least "
            f"{LEAST_GAMES}.",
            code="too_few_games",
        )
    if len(tally) == 1:
        raise BadInput(
            "There are too few different games to fit: with one rating gap in all, k cannot be told from the edge.",
            code="too_few_games",
        )
    # Between equals, with some draws and some wins, no result is impossible.
    start = (0.0, 0.0, min(max(draws / count, 0.06), 0.99))
    model = Model(*lowest(lambda point: -_log_likelihood(point, tally), start, STEPS))
    crowded = sum(sum(counts) for gap, counts in tally.items() if model.chances(gap).draw < model.draw_rate - 1e-3)
    return Fit(model, _errors(model, tally), (wins, draws, losses), _log_likelihood(astuple(model), tally), crowded)


def _log_likelihood(point: Point, tally: Tally) -> float:
    model, total = Model(*point), 0.0
    if not (abs(model.k) <= MOST_K and abs(model.edge) <= MOST_EDGE and 0 <= model.draw_rate <= 1):
        return -math.inf
    for gap, counts in tally.items():
        for count, chance in zip(counts, model.chances(gap), strict=True):
            if count:
                if chance <= 0:
                    return -math.inf
                total += count * math.log(chance)
    return total


def _errors(model: Model, tally: Tally) -> Model | None:
    """From the inverse of Fisher's information."""

    def chances(point: np.ndarray) -> np.ndarray:
        return np.array([Model(*point).chances(gap) for gap in tally])

    at, nudges = np.array(astuple(model)), 1e-6 * np.array(STEPS)
    slopes = np.array([chances(at + each) - chances(at - each) for each in np.diag(nudges)]) / (
        2 * nudges[:, None, None]
    )
    games, expected = np.array([[sum(counts)] for counts in tally.values()]), chances(at)
    # A result that the model all but rules out would pass for a flood of information.
    weights = games / np.maximum(expected, 1e-3)
    try:
        variances = np.diag(np.linalg.inv(np.einsum("igr,jgr,gr->ij", slopes, slopes, weights)))
    except np.linalg.LinAlgError:
        return None
    return Model(*map(math.sqrt, variances)) if all(0 < each < 1e12 for each in variances) else None
