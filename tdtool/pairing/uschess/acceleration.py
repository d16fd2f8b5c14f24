"""Accelerated pairings (28R): other groups than the score groups, in rounds 1 and 2."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction

from tdtool.pairing.interface import Competitor, Field
from tdtool.pairing.uschess.players import Player, Seat, seated
from tdtool.tournament.pairing_rules import ACCELERATIONS, Acceleration, PairingSystem

DRAW_ADJUSTMENT = 100
Rated = tuple[Player, int]


def method_in(field: Field) -> Acceleration:
    """Virtual points from a file are an acceleration already, and are not added to."""
    method = field.rules.acceleration
    if field.round > 2 or method not in ACCELERATIONS[PairingSystem.USCHESS]:
        return Acceleration.NONE
    return Acceleration.NONE if any(any(each.virtual_points[-1:]) for each in field.competitors) else method


def by_adjusted_rating(field: Field) -> bool:
    return field.round == 2 and method_in(field) is Acceleration.ADJUSTED_RATING


def line_up(field: Field, groups: Sequence[Sequence[Player]], without: Collection[Player] = ()) -> list[Seat]:
    """The seats of the score groups' players, but for those who need no opponent."""
    rated = [[(each, each.rating) for each in group if each not in without] for group in groups]
    if method_in(field) is Acceleration.NONE:
        return seated(rated)
    places, added = field.places(), added_points(field)
    everyone = sorted((each for group in rated for each in group), key=lambda each: (-each[1], places[each[0].entry]))
    if by_adjusted_rating(field):
        return seated(_adjusted_groups(field, everyone, {entry for entry, points in added.items() if points}))
    by_score: dict[Fraction, list[Rated]] = defaultdict(list)
    for player, rating in everyone:
        by_score[player.competitor.score + added[player.entry]].append((player, rating))
    return seated(by_score[score] for score in sorted(by_score, reverse=True))


def added_points(field: Field) -> dict[int, Fraction]:
    """A win for the upper half of the starting field; by sixths, two for its top third and one for the next.

    Someone who missed round 1 goes with the starters of their strength.
    """
    order = sorted(field.competitors, key=lambda each: -(each.rating or 0))
    starters = [place for place, each in enumerate(order) if _started(each, field)]
    boards = len(starters) // 2
    sixths = method_in(field) is Acceleration.SIXTHS
    sizes = [2 * ((boards + 2) // 3), 2 * ((2 * boards + 2) // 3)] if sixths else [boards]
    cuts = [starters[size] if size < len(starters) else len(order) for size in sizes]
    win = field.scoring.win * field.rules.games
    return {each.entry: win * sum(place < cut for cut in cuts) for place, each in enumerate(order)}


def _started(competitor: Competitor, field: Field) -> bool:
    return competitor.present if field.round == 1 else competitor.was_paired


def _adjusted_groups(field: Field, everyone: list[Rated], upper: set[int]) -> list[list[Rated]]:
    """28R2's groups A, B and C, and D. B and C are the halves of one group."""
    drawn = (field.scoring.win + field.scoring.loss) * field.rules.games / 2
    lost = field.scoring.loss * field.rules.games
    a: list[Rated] = []
    b: list[Rated] = []
    c: list[Rated] = []
    d: list[Rated] = []
    for player, rating in everyone:
        score = player.competitor.score
        shift = DRAW_ADJUSTMENT if rating and lost < score <= drawn else 0
        if player.entry in upper:
            (a if score > drawn else b).append((player, rating + shift))
        else:
            (c if score > lost else d).append((player, rating and max(rating - shift, 1)))
    if len(a) % 2:
        odd = next((each for each in reversed(a) if each[1]), a[-1])
        a.remove(odd)
        c.append(odd)
    b.sort(key=lambda each: (each[0].competitor.score <= lost, -each[1]))
    pool = b + d
    b, c, d = (sorted(part, key=lambda each: -each[1]) for part in (pool[: len(c)], c, pool[len(c) :]))
    return [a, b + c, d]
