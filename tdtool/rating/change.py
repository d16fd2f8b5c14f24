"""What every rating system takes and gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdtool.tournament.model import RatingInputs
from tdtool.tournament.results import total


@dataclass(frozen=True, slots=True)
class RatedGame:
    round: int
    opponent: int  # an entry
    opponent_rating: int
    score: Fraction  # 1, ½ or 0


@dataclass(frozen=True, slots=True)
class RatingChange:
    """A rating before and after, with its working. An unrated player has None for each figure."""

    before: int | None = None
    after: int | None = None
    change: Fraction | None = None  # unrounded
    k: int | None = None
    why_k: str = ""
    games: tuple[RatedGame, ...] = ()
    expected: tuple[Fraction, ...] = ()  # the expected score of each game
    note: str = ""

    @property
    def score(self) -> Fraction:
        return total(game.score for game in self.games)

    @property
    def expected_score(self) -> Fraction:
        return total(self.expected)


def change_from(k: int, games: Sequence[RatedGame], expected: Sequence[Fraction]) -> Fraction:
    """Elo's rule, which FIDE's shares: K times the score above expectation."""
    return k * (total(game.score for game in games) - total(expected))


def highest_rating(inputs: RatingInputs) -> int:
    return max(inputs.rating or 0, inputs.peak or 0)


def round_half_away(value: Fraction) -> int:
    whole = math.floor(abs(value) + Fraction(1, 2))
    return whole if value >= 0 else -whole
