"""Direct encounter (handbook C.07, article 6). It gives an order among tied players, not a number."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby

from tdtool.standings.scores import Scores
from tdtool.standings.values import Value


def places_among(scores: Scores, tied: Sequence[int]) -> dict[int, Value]:
    """Each one's place among the tied, 1 being best; 0 if nothing was decided."""
    parts, values = direct_encounter(scores, tied), dict[int, Value]()
    for part in parts:
        values |= dict.fromkeys(part, Value(len(values) + 1 if len(parts) > 1 else 0, among=tied))
    return values


def direct_encounter(scores: Scores, tied: Sequence[int], *, again: bool = True) -> list[list[int]]:
    """The tied in groups, best first; one group means that nothing was decided. `again` goes on within each."""
    if len(tied) < 2:
        return [list(tied)]
    others = set(tied)
    against = {entry: points_against(scores, entry, others) for entry in tied}
    points = {entry: sum(against[entry].values()) for entry in tied}
    missing = {entry: len(tied) - 1 - len(against[entry]) for entry in tied}
    order = sorted(tied, key=lambda entry: -points[entry])
    groups = []
    if not any(missing.values()):
        # 6.2: all have met, so their games among themselves rank them.
        groups = [list(group) for _, group in groupby(order, key=points.__getitem__)]
    elif not scores.edition.virtual_opponent:
        # 6.3: a player is placed only if nobody below could catch up by winning every missing game.
        best_case = {entry: points[entry] + missing[entry] * scores.win for entry in tied}
        while len(order) > 1 and all(points[order[0]] > best_case[other] for other in order[1:]):
            groups.append([order.pop(0)])
        groups.append(order)
    if len(groups) < 2:
        return [list(tied)]
    return [part for group in groups for part in direct_encounter(scores, group)] if again else groups


def points_against(scores: Scores, entry: int, tied: Collection[int]) -> dict[int, int | Fraction]:
    """6.1: a Swiss leaves forfeits out; two games against one opponent count as their average."""
    games: dict[int, list[int]] = defaultdict(list)
    for line, points in zip(scores.cards[entry], scores.gained[entry], strict=True):
        if line.opponent and line.opponent in tied and line.outcome and scores.counts_as_game(line):
            games[line.opponent].append(points)
    return {other: Fraction(sum(each), len(each)) if each[1:] else each[0] for other, each in games.items()}
