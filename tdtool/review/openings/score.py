"""A score from wins, draws and losses, and how sure it is."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from tdtool.errors import BadInput
from tdtool.tournament.values import parse_whole

RELIABLE_FROM = {"reliable": 1000, "tentative": 100, "anecdotal": 1}
MOST_GAMES = 999_999_999
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Tally:
    """From one side. Without games every figure is None."""

    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        return (100 * self.wins + 50 * self.draws) / self.games if self.games else None

    @property
    def reliability(self) -> str | None:
        return next((word for word, least in RELIABLE_FROM.items() if self.games >= least), None)

    @property
    def interval(self) -> tuple[float, float] | None:
        """95%, by Agresti and Coull: about two wins and two losses are added, so that three wins prove nothing.

        A draw lies halfway, so it adds less to the spread than a decisive game.
        """
        if self.score is None:
            return None
        games, wins = self.games + Z**2, self.wins + Z**2 / 2
        mean = (wins + self.draws / 2) / games
        margin = Z * math.sqrt(((wins + self.draws / 4) / games - mean**2) / games)
        return max(0.0, 100 * (mean - margin)), min(100.0, 100 * (mean + margin))

    def other_side(self) -> "Tally":
        return Tally(self.losses, self.draws, self.wins)


def typed_tally(wins: str, draws: str, losses: str) -> Tally:
    """An empty count is 0."""
    counts = []
    for name, text in (("Wins", wins), ("Draws", draws), ("Losses", losses)):
        try:
            counts.append(parse_whole(text, "count", 0, MOST_GAMES) or 0)
        except BadInput as error:
            raise BadInput(f"{name}: “{text[:40]}” is not a number of games.") from error
    return Tally(*counts)
