"""What every rating system takes and gives."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tdtool.tournament.cards import rated_result
from tdtool.tournament.model import Event, RatingInputs, Section
from tdtool.tournament.results import GAME_SCORES, total

# FIDE's figures are exact. The other systems use logarithms and roots, and so floats.
Figure = float | Fraction
NOTICEABLE = 0.05  # a change is shown to one decimal


class RatedGame(NamedTuple):
    """A tuple, because one is made for each side of each game."""

    round: int
    opponent: int  # an entry, or a member of the club
    opponent_rating: float  # as the formula used it
    score: Fraction  # 1, ½ or 0


@dataclass(frozen=True, slots=True)
class RatingChange:
    """A rating before and after, with its working. A figure that does not apply is None."""

    before: float | None = None  # None for a player who was unrated
    after: int | None = None  # as it would be published
    change: Figure | None = None  # unrounded, with any bonus and floor
    k: float | None = None
    why_k: str = ""
    games: tuple[RatedGame, ...] = ()
    expected: tuple[Figure, ...] = ()  # the expected score of each game
    note: str = ""  # what a reader of the table must know, in a few words
    exact: float | None = None  # `after` before rounding, where the system carries decimals on
    bonus: float | None = None
    floor: int | None = None
    deviation: float | None = None  # Glicko-2's, afterwards
    volatility: float | None = None
    assumed: tuple[tuple[str, str], ...] = ()  # each input that was not given: its field and what was taken instead
    working: tuple[tuple[str, str], ...] = ()  # the steps of the calculation: a label and its figures
    steps: tuple["RatingChange", ...] = ()  # one a game, where each game starts from the last one's result
    elsewhere: float = 0  # in a season: how far other games moved the rating between the steps, or before this step

    @property
    def score(self) -> Fraction:
        return total(game.score for game in self.games)

    @property
    def expected_score(self) -> Figure:
        exact = [each for each in self.expected if type(each) is Fraction]
        return total(exact) if exact and len(exact) == len(self.expected) else sum(self.expected)


def games_by_person(event: Event, section: Section, ratings: Mapping[int, float | None]) -> dict[int, list[RatedGame]]:
    """The games of each person in a section, all their entries together, against the entries that have a rating."""
    by_entry: dict[int, list[RatedGame]] = {entry.id: [] for entry in section.entries}
    for each in (each for part in event.sections for each in part.rounds):
        for game in each.games:
            if result := rated_result(game):
                for own, other, outcome in (
                    (game.white, game.black, result.white),
                    (game.black, game.white, result.black),
                ):
                    if own in by_entry and (rating := ratings[other]) is not None:
                        by_entry[own].append(RatedGame(each.number, other, rating, GAME_SCORES[outcome]))
    games = defaultdict[int, list[RatedGame]](list)
    for entry in section.entries:
        games[entry.person] += by_entry[entry.id]
    return games


def change_from(k: int, games: Sequence[RatedGame], expected: Sequence[Fraction]) -> Fraction:
    """K times the score above expectation, exactly."""
    return (total([game.score for game in games]) - total(expected)) * k


def full_note(rating: RatingChange) -> str:
    """The system's own note, or else why a rating did not move."""
    if rating.note or rating.before is None or rating.after != round_half_up(rating.before):
        return rating.note
    if not rating.games:
        return "No rated games"
    return "Scored as expected" if abs(float(rating.change or 0)) < NOTICEABLE else "The change rounds to nothing"


def logistic(difference: float) -> float:
    """Elo's expected score, for own rating less the opponent's."""
    return 1 / (1 + math.pow(10, -difference / 400))


def highest_rating(inputs: RatingInputs) -> float:
    return max(inputs.rating or 0, inputs.peak or 0)


def round_half_up(value: Figure) -> int:
    if isinstance(value, Fraction):  # its arithmetic is slow
        return (2 * value.numerator + value.denominator) // (2 * value.denominator)
    return math.floor(2 * value + 1) // 2


def round_half_away(value: Figure) -> int:
    return round_half_up(value) if value >= 0 else -round_half_up(-value)
