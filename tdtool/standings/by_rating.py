"""The tie-breaks that are made of ratings (handbook C.07, article 10)."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction

from tdtool.rating.fide_tables import DIFFERENCES, DP, expected_score
from tdtool.rating.performance import Performance, performance
from tdtool.standings.scores import PLAYED, Scores
from tdtool.standings.values import Addends, Modifiers, Value, averaged
from tdtool.tournament.cards import Line
from tdtool.tournament.results import GAME_SCORES, ONE, ZERO, Outcome, total

CERTAIN = DIFFERENCES[-1] + 1  # the lead in rating from which the table expects every point
# In hundredths, for each lead from -CERTAIN on. A perfect performance looks up some hundred of them.
EXPECTED = [int(100 * expected_score(lead)) for lead in range(-CERTAIN, CERTAIN + 1)]
FOR_RATING = dict[object, Fraction]([*GAME_SCORES.items(), (Outcome.FORFEIT_WIN, ONE)])


def average_rating(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """10.1: the mean rating of the opponents played."""
    return averaged(_of_opponents(scores, entry, scores.ratings.__getitem__), modifiers)


def tournament_performance(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """10.2: that mean, plus the difference for the share of the points."""
    games = average_rating(scores, entry, modifiers)
    return games._replace(scaled=performance_in(scores, entry, games).rating) if games.kept else games


def performance_in(scores: Scores, entry: int, games: Value) -> Performance:
    return performance(list(games.kept.values()), score_in(scores, entry, games))


def score_in(scores: Scores, entry: int, games: Value) -> Fraction:
    """A win is 1 and a draw ½, whatever the event's own points."""
    return total(FOR_RATING.get(scores.cards[entry][at].outcome, ZERO) for at in games.kept)


def perfect_performance(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """10.3: the lowest rating whose expected score reaches the score; for none, 800 under the lowest opponent."""
    games = average_rating(scores, entry, modifiers)
    if not (ratings := list(games.kept.values())):
        return games
    if not (hundredths := int(100 * score_in(scores, entry, games))):
        return games._replace(scaled=min(ratings) - DP[-1])
    candidates = range(min(ratings) - CERTAIN, max(ratings) + CERTAIN + 1)
    return games._replace(
        scaled=candidates[bisect_left(candidates, hundredths, key=lambda own: _expected(own, ratings))]
    )


def opponents_performance(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """10.4."""
    theirs = scores.of_everyone(tournament_performance)
    return averaged(_of_opponents(scores, entry, lambda other: theirs[other].scaled), modifiers)


def opponents_perfect_performance(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """10.5."""
    theirs = scores.of_everyone(perfect_performance)
    return averaged(_of_opponents(scores, entry, lambda other: theirs[other].scaled), modifiers)


def own_rating(scores: Scores, entry: int, _: Modifiers) -> Value:
    """10.6."""
    return Value(scores.ratings[entry])


def _expected(own: int, ratings: Sequence[int]) -> int:
    leads = [own - rating for rating in ratings]
    return sum([0 if lead < -CERTAIN else 100 if lead > CERTAIN else EXPECTED[lead + CERTAIN] for lead in leads])


def _of_opponents(scores: Scores, entry: int, figure: Callable[[int], int]) -> Addends:
    return [
        figure(line.opponent) if line.opponent and _was_played(scores, line) else None for line in scores.cards[entry]
    ]


def _was_played(scores: Scores, line: Line) -> bool:
    """15.2: until 2026 a round robin's forfeit was a game here too."""
    if line.outcome is None or not scores.counts_as_game(line):
        return False
    return line.outcome in PLAYED or not scores.edition.forfeits_set_apart
