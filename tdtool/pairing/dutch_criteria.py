"""The brackets of a Dutch pairing, the criteria that judge one (C.04.3, article 2), and the order of trying (4).

A criterion lists its faults in a bracket. Each fault belongs to one pair or one downfloater, so the faults of the
parts of a bracket add up to those of the whole.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from itertools import groupby, zip_longest
from typing import NamedTuple

from tdtool.pairing.dutch_terms import Float, Player, Strength, allocate
from tdtool.pairing.impasse import BYE
from tdtool.tournament.results import Colour

Mates = Mapping[int, int]  # each entry's opponent; the bye's receiver and BYE have each other
LAST_ROUND, ROUND_BEFORE = 0, 1  # places in `Profile.floats`


@dataclass(frozen=True, slots=True)
class Bracket:
    """1.3: the players of one score and those moved down to them, as they were paired. All is in rank order."""

    score: Fraction
    pairs: tuple[tuple[Player, Player], ...] = ()
    downfloaters: tuple[Player, ...] = ()
    next_downfloaters: tuple[Player, ...] = ()  # those of the bracket below
    bye: Player | None = None  # its only downfloater, where that player ends with the bye

    @property
    def players(self) -> list[Player]:
        return sorted([*self.downfloaters, *(each for pair in self.pairs for each in pair)], key=lambda each: each.rank)

    @property
    def residents(self) -> list[Player]:
        return [each for each in self.players if each.score == self.score]

    @property
    def moved_down_pairs(self) -> list[tuple[Player, Player]]:
        return [pair for pair in self.pairs if pair[0].score != self.score]

    @property
    def remainder(self) -> list[Player]:
        """3.3: the residents who are left for each other."""
        taken = {lower for _, lower in self.moved_down_pairs}
        return [each for each in self.residents if each not in taken]

    @property
    def halves(self) -> tuple[list[Player], list[Player]]:
        """3.2: the remainder's S1 and S2."""
        remainder, size = self.remainder, len(self.pairs) - len(self.moved_down_pairs)
        return remainder[:size], remainder[size:]


def brackets(players: Sequence[Player], mates: Mates) -> list[Bracket]:
    """From the top. A pair is made in the bracket of its lower score. `players` are in rank order."""
    made: list[Bracket] = []
    arriving: tuple[Player, ...] = ()
    for score, residents in groupby(players, key=lambda each: each.score):
        members = {each.entry: each for each in (*arriving, *residents)}
        met = ((each, members[mates[entry]]) for entry, each in members.items() if mates[entry] in members)
        arriving = tuple(each for entry, each in members.items() if mates[entry] not in members)
        bye = arriving[0] if [mates[each.entry] for each in arriving] == [BYE] else None
        made.append(Bracket(score, tuple((a, b) for a, b in met if a.rank < b.rank), arriving, bye=bye))
    return [
        replace(each, next_downfloaters=below.downfloaters) if below else each
        for each, below in zip_longest(made, made[1:])
    ]


class Fault(NamedTuple):
    player: Player
    size: Fraction | int = 1


def bye_score(players: Sequence[Player], mates: Mates) -> Fraction | None:
    """C5 (2.3.1). It concerns the whole round, and comes before every criterion of a bracket."""
    return next((each.score for each in players if mates[each.entry] == BYE), None)


def downfloaters(bracket: Bracket) -> list[Fault]:
    """C6 (2.4.1)."""
    return [Fault(each) for each in bracket.downfloaters]


def downfloater_scores(bracket: Bracket) -> list[Fault]:
    """C7 (2.4.2). Given their number, only those who came from above can make a difference."""
    return [Fault(each, each.score) for each in bracket.downfloaters if each.score != bracket.score]


def next_downfloaters(bracket: Bracket) -> list[Fault]:
    """C8 (2.4.3): C6 in the bracket below."""
    return [Fault(each) for each in bracket.next_downfloaters]


def next_downfloater_scores(bracket: Bracket) -> list[Fault]:
    """C8 (2.4.3): C7 in the bracket below."""
    return [Fault(each, each.score) for each in bracket.next_downfloaters if each.score >= bracket.score]


def unplayed_games_of_bye(bracket: Bracket) -> list[Fault]:
    """C9 (2.4.4)."""
    return [Fault(bracket.bye, bracket.bye.profile.unplayed)] if bracket.bye and bracket.bye.profile.unplayed else []


def wide_colour_differences(bracket: Bracket) -> list[Fault]:
    """C10 (2.4.5): topscorers or their opponents whose colour difference would pass two."""
    return [
        fault for fault in _denied_on_topscorers_boards(bracket) if abs(fault.player.profile.colour_difference) >= 2
    ]


def third_colours_running(bracket: Bracket) -> list[Fault]:
    """C11 (2.4.6): topscorers or their opponents with one colour three times running."""
    return [
        fault
        for fault in _denied_on_topscorers_boards(bracket)
        if (due := fault.player.profile.preference) and fault.player.profile.colours[-2:] == (due.other, due.other)
    ]


def denied_preferences(bracket: Bracket) -> list[Fault]:
    """C12 (2.4.7)."""
    seats = (seat for pair in bracket.pairs for seat in _seats(*pair))
    return [Fault(each) for each, colour in seats if each.profile.preference is colour.other]


def denied_strong_preferences(bracket: Bracket) -> list[Fault]:
    """C13 (2.4.8). An absolute preference that is denied counts too."""
    return [fault for fault in denied_preferences(bracket) if fault.player.profile.strength >= Strength.STRONG]


def repeated_downfloats(when: int, bracket: Bracket) -> list[Fault]:
    """C14 and C16 (2.4.9, 2.4.11): resident downfloaters who had a downfloat then."""
    again = (each for each in bracket.downfloaters if each.profile.floats[when] is Float.DOWN)
    return [Fault(each) for each in again if each.score == bracket.score]


def repeated_upfloats(when: int, bracket: Bracket) -> list[Fault]:
    """C15 and C17 (2.4.10, 2.4.12): opponents of moved-down players who had an upfloat then."""
    return [Fault(fault.player) for fault in repeated_upfloat_gaps(when, bracket)]


def repeated_downfloat_gaps(when: int, bracket: Bracket) -> list[Fault]:
    """C18 and C20 (2.4.13, 2.4.15). Given C7, the differences change only with who is passed further down."""
    return [fault for fault in downfloater_scores(bracket) if fault.player.profile.floats[when] is Float.DOWN]


def repeated_upfloat_gaps(when: int, bracket: Bracket) -> list[Fault]:
    """C19 and C21 (2.4.14, 2.4.16)."""
    pairs = bracket.moved_down_pairs
    return [Fault(low, high.score - low.score) for high, low in pairs if low.profile.floats[when] is Float.UP]


def _seats(higher: Player, lower: Player) -> list[tuple[Player, Colour]]:
    colour, _ = allocate(higher, lower)
    return [(higher, colour), (lower, colour.other)]


def _denied_on_topscorers_boards(bracket: Bracket) -> list[Fault]:
    """A granted preference is no fault, even if rounds paired by hand have left the player beyond the limits."""
    return denied_preferences(
        Bracket(bracket.score, tuple(pair for pair in bracket.pairs if pair[0].profile.topscorer))
    )


class Subject(Enum):
    """The part of a bracket in which a criterion finds its faults."""

    DOWNFLOATER = auto()
    NEXT = auto()  # a downfloater of the next bracket
    BYE = auto()
    COLOURS = auto()
    UPFLOATER = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Criterion:
    code: str
    article: str
    subject: Subject
    faults: Callable[[Bracket], list[Fault]]

    def measure(self, bracket: Bracket) -> list[Fraction | int]:
        """Less is better. Sizes are compared one by one from the largest, never summed."""
        return sorted((fault.size for fault in self.faults(bracket)), reverse=True)


CRITERIA = (
    Criterion("C6", "2.4.1", Subject.DOWNFLOATER, downfloaters),
    Criterion("C7", "2.4.2", Subject.DOWNFLOATER, downfloater_scores),
    Criterion("C8", "2.4.3", Subject.NEXT, next_downfloaters),
    Criterion("C8", "2.4.3", Subject.NEXT, next_downfloater_scores),
    Criterion("C9", "2.4.4", Subject.BYE, unplayed_games_of_bye),
    Criterion("C10", "2.4.5", Subject.COLOURS, wide_colour_differences),
    Criterion("C11", "2.4.6", Subject.COLOURS, third_colours_running),
    Criterion("C12", "2.4.7", Subject.COLOURS, denied_preferences),
    Criterion("C13", "2.4.8", Subject.COLOURS, denied_strong_preferences),
    Criterion("C14", "2.4.9", Subject.DOWNFLOATER, partial(repeated_downfloats, LAST_ROUND)),
    Criterion("C15", "2.4.10", Subject.UPFLOATER, partial(repeated_upfloats, LAST_ROUND)),
    Criterion("C16", "2.4.11", Subject.DOWNFLOATER, partial(repeated_downfloats, ROUND_BEFORE)),
    Criterion("C17", "2.4.12", Subject.UPFLOATER, partial(repeated_upfloats, ROUND_BEFORE)),
    Criterion("C18", "2.4.13", Subject.DOWNFLOATER, partial(repeated_downfloat_gaps, LAST_ROUND)),
    Criterion("C19", "2.4.14", Subject.UPFLOATER, partial(repeated_upfloat_gaps, LAST_ROUND)),
    Criterion("C20", "2.4.15", Subject.DOWNFLOATER, partial(repeated_downfloat_gaps, ROUND_BEFORE)),
    Criterion("C21", "2.4.16", Subject.UPFLOATER, partial(repeated_upfloat_gaps, ROUND_BEFORE)),
)


def turn(bracket: Bracket) -> list[list[int]]:
    """3.6 and 3.7: of two ways to make as many pairs in a bracket, the one with the lesser turn is tried first."""
    moved, places = bracket.moved_down_pairs, {each: place for place, each in enumerate(bracket.remainder)}
    pairs = [(places[higher], places[lower]) for higher, lower in bracket.pairs[len(moved) :]]
    # The earliest exchange that can give these pairs is the one that has the higher of each in S1.
    first_half = {higher for higher, _ in pairs}
    entering = sorted(place for place in first_half if place >= len(pairs))
    leaving = [place for place in reversed(range(len(pairs))) if place not in first_half]
    return [
        [higher.rank for higher, _ in moved],  # 4.4
        [lower.rank for _, lower in moved],  # 4.2
        [len(entering), sum(entering) - sum(leaving), *(-place for place in leaving), *entering],  # 4.3
        [lower for _, lower in pairs],  # 4.2
    ]
