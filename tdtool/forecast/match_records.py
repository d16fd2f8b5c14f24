"""What the reviews of a match's games add up to, and the records among many matches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from tdtool.forecast.played_match import MatchGame, PlayedMatch
from tdtool.review.turning_points import TurningPoint

# Any short draw is nearly faultless.
LEAST_MOVES = 30
PLACES = 10


@dataclass(frozen=True, slots=True)
class GameFigures:
    """A game that has moves. `accuracies` are the first player's and the second's."""

    moves: int
    first_is_white: bool  # in the review, which can have the colours that the pairing did not
    review: str | None = None
    accuracies: tuple[float, float] | None = None
    checked: bool = False
    turning_points: Sequence[TurningPoint] = ()
    method: str = ""


@dataclass(frozen=True, slots=True)
class ReviewedMatch:
    key: str
    match: PlayedMatch
    figures: Mapping[MatchGame, GameFigures]
    busy: bool = False

    @property
    def counted(self) -> dict[MatchGame, GameFigures]:
        """Tiebreaks are played faster, and forfeits not at all."""
        return {game: each for game, each in self.figures.items() if not (game.tiebreak or game.forfeit)}

    @property
    def unreviewed(self) -> int:
        return sum(each.accuracies is None for each in self.figures.values())

    @property
    def unchecked(self) -> int:
        return sum(not each.checked for each in self.figures.values())

    @property
    def accuracies(self) -> tuple[float, float] | None:
        """The mean of each player's games, once all are reviewed."""
        known = [each.accuracies for each in self.counted.values() if each.accuracies]
        if not known or len(known) < len(self.counted):
            return None
        return fmean(each[0] for each in known), fmean(each[1] for each in known)

    @property
    def turns(self) -> list["Turn"]:
        return [Turn(self, game, point) for game, each in self.figures.items() for point in each.turning_points]


@dataclass(frozen=True, slots=True)
class Turn:
    reviewed: ReviewedMatch
    game: MatchGame
    point: TurningPoint

    @property
    def by_first(self) -> bool:
        return self.point.white == self.reviewed.figures[self.game].first_is_white

    @property
    def player(self) -> str:
        return self.reviewed.match.names[not self.by_first]

    @property
    def points(self) -> float:
        """What the player got from the game all the same."""
        return self.game.points[not self.by_first]

    @property
    def review(self) -> str | None:
        return self.reviewed.figures[self.game].review


@dataclass(frozen=True, slots=True)
class Records:
    """The best first, each by the mean of both players' accuracies, or by the cost that the check found."""

    games: list[tuple[float, ReviewedMatch, MatchGame]]
    matches: list[tuple[float, ReviewedMatch]]
    blunders: list[Turn]
    missed_wins: list[Turn]  # all of them
    methods: set[str]


def records_of(matches: Iterable[ReviewedMatch]) -> Records:
    found = Records([], [], [], [], set())
    for each in matches:
        if each.accuracies:
            found.matches.append((fmean(each.accuracies), each))
        for game, figures in each.counted.items():
            if figures.accuracies:
                found.methods.add(figures.method)
                if figures.moves >= LEAST_MOVES:
                    found.games.append((fmean(figures.accuracies), each, game))
        found.blunders.extend(turn for turn in each.turns if turn.game in each.counted)
    turns = sorted(found.blunders, key=lambda turn: -turn.point.cost)
    return Records(
        sorted(found.games, key=lambda each: -each[0])[:PLACES],
        sorted(found.matches, key=lambda each: -each[0])[:PLACES],
        turns[:PLACES],
        [turn for turn in turns if turn.point.missed_win],
        found.methods,
    )
