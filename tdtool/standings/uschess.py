"""US Chess's tie-breaks (rule 34E)."""

from collections.abc import Sequence

from tdtool.standings.own_record import running_scores
from tdtool.standings.scores import PLAYED, Scores
from tdtool.standings.values import Modifiers, Value, added, averaged, ends
from tdtool.tournament.results import Colour, Outcome

KASHDAN: dict[object, int] = {Outcome.WIN: 4, Outcome.DRAW: 2, Outcome.LOSS: 1}
NET_WINS: dict[object, int] = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}
LONG_EVENT = 9  # from this many games a median drops two at each end that it cuts


def modified_median(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E1: a plus score drops the lowest opponent, a minus score the highest, and an even score both."""
    lead = 2 * scores.points[entry] - len(scores.cards[entry]) * (scores.win + scores.loss)
    return _opponents(scores, entry, low=lead >= 0, high=lead <= 0)


def solkoff(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E2: the opponents' adjusted scores."""
    return _opponents(scores, entry, low=False, high=False)


def cumulative(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E3: the running score after each round, less the points got without playing."""
    lines = zip(scores.cards[entry], running_scores(scores, entry), scores.gained[entry], strict=True)
    return added(
        [running if line.outcome in PLAYED else (running or 0) - points for line, running, points in lines], scores.unit
    )


def median(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E4: without both ends."""
    return _opponents(scores, entry, low=True, high=True)


def head_to_head(scores: Scores, tied: Sequence[int]) -> dict[int, Value]:
    """34E5: wins less losses among the tied."""
    others = set(tied)
    return {
        entry: added(
            [NET_WINS.get(line.outcome) if line.opponent in others else None for line in scores.cards[entry]]
        )._replace(among=tied)
        for entry in tied
    }


def most_blacks(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E6."""
    return added([int(line.colour is Colour.BLACK and line.outcome in PLAYED) for line in scores.cards[entry]])


def kashdan(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E7: 4 for a win, 2 for a draw and 1 for a loss; nothing for an unplayed game."""
    return added([KASHDAN.get(line.outcome, 0) for line in scores.cards[entry]])


def opposition_cumulative(scores: Scores, entry: int, _: Modifiers) -> Value:
    """34E9: the cumulatives of the opponents who were played."""
    theirs = scores.of_everyone(cumulative)
    card = scores.cards[entry]
    return added(
        [theirs[line.opponent].scaled if line.opponent and scores.was_met(line) else None for line in card], scores.unit
    )


def opposition_rating(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """34E11: the mean rating of the opponents who were played."""
    card = scores.cards[entry]
    ratings = [scores.ratings[line.opponent] if line.opponent and scores.was_met(line) else None for line in card]
    return averaged(ratings, modifiers, decimals=1)


def _opponents(scores: Scores, entry: int, *, low: bool, high: bool) -> Value:
    """An opponent's unplayed games count as draws. The player's own is an opponent with no points."""
    theirs, card = scores.unplayed_as_draws, scores.cards[entry]
    addends = [theirs[line.opponent] if line.opponent and scores.was_met(line) else 0 for line in card]
    each = 2 if len(addends) >= LONG_EVENT else 1
    return added(addends, scores.unit, ends(addends, each * low, each * high))
