"""Results, byes, and the points that they are worth."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from tdtool.errors import BadInput

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
Key = TypeVar("Key")


def total(values: Iterable[Fraction]) -> Fraction:
    """The exact sum. `sum` reduces the fraction after every term, which takes most of the time of a ranking."""
    numerator, denominator = 0, 1
    for value in values:
        top, bottom = value.as_integer_ratio()
        if denominator % bottom:
            common = math.lcm(denominator, bottom)
            numerator, denominator = numerator * (common // denominator), common
        numerator += top * (denominator // bottom)
    return Fraction(numerator, denominator)


def as_whole_numbers(values: Mapping[Key, Fraction]) -> dict[Key, int]:
    """All times their common denominator. They add up and sort alike, and far more quickly."""
    unit = math.lcm(*{value.denominator for value in values.values()})
    return {key: value.numerator * unit // value.denominator for key, value in values.items()}


class Colour(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Outcome(StrEnum):
    """How a game ended for one side."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"

    @property
    def played(self) -> bool:
        return self in GAME_SCORES


# What a played game counts for in a rating, whatever the event's own points.
GAME_SCORES = {Outcome.WIN: ONE, Outcome.DRAW: HALF, Outcome.LOSS: ZERO}


class ByeKind(StrEnum):
    PAIRING = "pairing"  # the odd player of a Swiss round
    FULL = "full"
    HALF = "half"
    ZERO = "zero"
    REST = "rest"  # the odd player of a round robin


REQUESTED_BYES = (ByeKind.HALF, ByeKind.ZERO, ByeKind.FULL)
# The bye that carries the points of a game whose opponent is not known, and back.
CARRYING_BYES: dict[object, ByeKind] = {
    Outcome.WIN: ByeKind.FULL,
    Outcome.DRAW: ByeKind.HALF,
    Outcome.LOSS: ByeKind.ZERO,
}
CARRIED_OUTCOMES = {CARRYING_BYES[outcome]: outcome for outcome in GAME_SCORES}


@dataclass(frozen=True, slots=True, eq=False)
class OutcomePair:
    """An outcome for each side. For pairing an unfinished game, even a win for both will do."""

    white: Outcome
    black: Outcome
    rated: bool = True

    def __post_init__(self) -> None:
        if self.white.played != self.black.played:
            raise BadInput("A game cannot be both played and forfeited.")
        if self.white is self.black is Outcome.FORFEIT_WIN:
            raise BadInput("Both players cannot win by forfeit.")

    def __eq__(self, other: object) -> bool:
        """Also between a `Result` and the pair that it is read back as."""
        if not isinstance(other, OutcomePair):
            return NotImplemented
        return (self.white, self.black, self.rated) == (other.white, other.black, other.rated)

    def __hash__(self) -> int:
        return hash((self.white, self.black, self.rated))

    @property
    def played(self) -> bool:
        return self.white.played

    def of(self, colour: Colour) -> Outcome:
        return self.white if colour is Colour.WHITE else self.black


@dataclass(frozen=True, slots=True, eq=False)
class Result(OutcomePair):
    """How a game ended. 0–0 and ½–0 are results; more than one point between the two is not."""

    def __post_init__(self) -> None:
        OutcomePair.__post_init__(self)
        if self.played and GAME_SCORES[self.white] + GAME_SCORES[self.black] > 1:
            raise BadInput("The two players cannot score more than one point between them.")


def forfeit(white_gone: bool, black_gone: bool) -> Result | None:
    """The result of a game that a fixed schedule gives to someone who has withdrawn."""
    if not (white_gone or black_gone):
        return None
    white, black = (Outcome.FORFEIT_LOSS if gone else Outcome.FORFEIT_WIN for gone in (white_gone, black_gone))
    return Result(white, black)


# The field of `Scoring` that each is worth. A table, because ranking and pairing ask for every game.
_WORTH: dict[Outcome | ByeKind, str] = {
    **dict.fromkeys((Outcome.WIN, Outcome.FORFEIT_WIN, ByeKind.FULL), "win"),
    **dict.fromkeys((Outcome.DRAW, ByeKind.HALF), "draw"),
    **dict.fromkeys((Outcome.FORFEIT_LOSS, ByeKind.ZERO), "absence"),
    Outcome.LOSS: "loss",
    ByeKind.PAIRING: "pairing_bye",
}


@dataclass(frozen=True, slots=True)
class Scoring:
    win: Fraction = ONE
    draw: Fraction = HALF
    loss: Fraction = ZERO
    pairing_bye: Fraction = ONE
    absence: Fraction = ZERO  # also a forfeit loss and a zero-point bye

    def points(self, outcome: Outcome | ByeKind) -> Fraction:
        points: Fraction = getattr(self, _WORTH[outcome]) if outcome in _WORTH else ZERO
        return points
