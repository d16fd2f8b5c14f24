"""The tie-breaks that are made of the opponents' scores (handbook C.07, articles 8 and 9)."""

from dataclasses import replace
from fractions import Fraction
from operator import itemgetter

from tdtool.standings.scores import Scores
from tdtool.standings.values import PLAIN, Addends, Modifiers, Value, added, averaged
from tdtool.tournament.results import ByeKind

LONG_EVENT = 9  # from this many rounds a mean Buchholz needs a third decimal


def buchholz(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """8.1: the sum of the opponents' scores."""
    scores = scores.as_modified(modifiers)
    addends = scores.opposition[entry]
    return added(addends, scores.unit, _cut(scores, entry, addends, modifiers))


def fore_buchholz(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """8.3: as if every paired game of the final round were drawn."""
    return buchholz(scores, entry, replace(modifiers, fore=True))


def average_buchholz(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """8.2: the mean Buchholz of the opponents played."""
    theirs = scores.of_everyone(buchholz, modifiers)
    addends = [
        theirs[line.opponent].scaled if line.opponent and scores.was_met(line) else None for line in scores.cards[entry]
    ]
    return averaged(addends, PLAIN, scores.unit, mean_decimals(scores.rounds))


def mean_decimals(rounds: int) -> int:
    """The handbook leaves the rounding of 8.2 open. This is gacrux's."""
    return 3 if rounds >= LONG_EVENT else 2


def sonneborn_berger(scores: Scores, entry: int, modifiers: Modifiers, own: Scores | None = None) -> Value:
    """9.1: each opponent's score times the points scored against them, which a team may count in its `own` way."""
    own, scores = own or scores, scores.as_modified(modifiers)
    addends = [
        None if score is None else score * points
        for score, points in zip(scores.opposition[entry], own.gained[entry], strict=True)
    ]
    return added(addends, scores.unit * own.unit, _cut(scores, entry, addends, modifiers))


def koya(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """9.2: the points against those who have at least half of the possible score."""
    limit = koya_limit(scores, entry, modifiers) * scores.unit
    addends = [
        points if line.opponent in scores.points and scores.points[line.opponent] >= limit else None
        for line, points in zip(scores.cards[entry], scores.gained[entry], strict=True)
    ]
    return added(addends, scores.unit)


def koya_limit(scores: Scores, entry: int, modifiers: Modifiers) -> Fraction:
    games = sum(line.outcome is not ByeKind.REST for line in scores.cards[entry])
    return (games * scores.section.scoring.win + modifiers.limit) / 2


def _cut(scores: Scores, entry: int, addends: Addends, modifiers: Modifiers) -> list[int]:
    if not modifiers.low:
        return []
    # 14.1: the least significant value is the one from the lowest-scoring opponent.
    order = sorted(
        [
            (score, addend, at)
            for at, (score, addend) in enumerate(zip(scores.opposition[entry], addends, strict=True))
            if score is not None and addend is not None
        ]
    )
    card, cut = scores.cards[entry], []
    for _ in range(min(modifiers.low, len(order))):
        going = order[0]
        # 16.5: the lowest value from a voluntarily unplayed round goes instead, unless it is lower still.
        if scores.has_cut_exception and (unplayed := [each for each in order if scores.is_voluntary(card[each[2]])]):
            going = max(min(unplayed, key=itemgetter(1)), going, key=itemgetter(1))
        order.remove(going)
        cut.append(going[2])
    return cut + [at for _, _, at in order[::-1][: modifiers.high]]
