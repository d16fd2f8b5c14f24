"""The terms of the FIDE Dutch system (C.04.3, article 1), and its allocation of colours (article 5)."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from fractions import Fraction

from tdtool.pairing.colours import colour_difference, due_colour, last_difference
from tdtool.pairing.dutch import absolute_preference, is_topscorer
from tdtool.pairing.interface import Competitor, Field
from tdtool.tournament.results import ByeKind, Colour, as_whole_numbers


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Float(Enum):
    DOWN = auto()
    UP = auto()


class ColourRule(StrEnum):
    BOTH_PREFERENCES = "5.2.1"
    STRONGER_PREFERENCE = "5.2.2"
    LAST_DIFFERENCE = "5.2.3"
    HIGHER_RANK = "5.2.4"
    LOT = "5.2.5"


@dataclass(frozen=True, slots=True)
class Profile:
    """All that the criteria read of a player. Two with the same profile differ in rank and past opponents only."""

    score: Fraction
    colours: tuple[Colour, ...]
    colour_difference: int
    preference: Colour | None
    strength: Strength
    floats: tuple[Float | None, Float | None]  # in the last round, and in the one before
    topscorer: bool
    unplayed: int


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    entry: int
    rank: int  # from 1, among those present
    number: int  # as 5.2.5 counts
    by_lot: Colour  # what 5.2.5 gives them as the higher-ranked of a pair
    profile: Profile

    @property
    def score(self) -> Fraction:
        return self.profile.score


def preference(competitor: Competitor) -> tuple[Colour | None, Strength]:
    """1.7."""
    if colour := absolute_preference(competitor):
        return colour, Strength.ABSOLUTE
    if colour := due_colour(competitor.colours):
        return colour, Strength.STRONG if competitor.colour_difference else Strength.MILD
    return None, Strength.NONE


def floats_in(field: Field, round_number: int) -> dict[int, Float]:
    """1.4: who met another score in an earlier round, or had the bye or more than a loss's points without playing."""
    if round_number < 1:
        return {}
    before = _scores_before(field, round_number)
    floats = {}
    for each in field.competitors:
        for line in [line for line in each.card if line.round == round_number]:
            if not line.played:
                if line.outcome is ByeKind.PAIRING or line.points(field.scoring) > field.scoring.loss:
                    floats[each.entry] = Float.DOWN
            elif line.opponent in before and before[line.opponent] != before[each.entry]:
                floats[each.entry] = Float.DOWN if before[each.entry] > before[line.opponent] else Float.UP
    return floats


def _scores_before(field: Field, round_number: int) -> dict[int, int]:
    """With that round's virtual points, as whole numbers in the same order."""
    kinds = {(line.outcome, line.opponent is None): line for each in field.competitors for line in each.card}
    parts: dict[object, Fraction] = {kind: line.points(field.scoring) for kind, line in kinds.items()}
    worth = as_whole_numbers(parts | {each.entry: each.virtual_points[round_number - 1] for each in field.competitors})
    return {
        each.entry: worth[each.entry]
        + sum([worth[line.outcome, line.opponent is None] for line in each.card if line.round < round_number])
        for each in field.competitors
    }


def profiles(field: Field) -> dict[int, Profile]:
    last, earlier = floats_in(field, field.round - 1), floats_in(field, field.round - 2)
    return {
        each.entry: Profile(
            each.score,
            tuple(colours),
            colour_difference(colours),
            *preference(each),
            (last.get(each.entry), earlier.get(each.entry)),
            is_topscorer(each, field),
            field.round - 1 - sum([line.played for line in each.card]),
        )
        for each in field.competitors
        for colours in [each.colours]
    }


def in_rank_order(field: Field) -> list[Competitor]:
    """1.2: by score, then by pairing number."""
    scores = as_whole_numbers({each.entry: each.score for each in field.competitors})
    return sorted(field.competitors, key=lambda each: -scores[each.entry])


def ranked(field: Field) -> list[Player]:
    """Those present, in rank order."""
    known = profiles(field)
    numbers = {each.entry: number for number, each in enumerate(filter(_has_arrived, field.competitors), start=1)}
    lot = (field.first_colour.other, field.first_colour)
    return [
        Player(entry, rank, numbers[entry], lot[numbers[entry] % 2], known[entry])
        for rank, entry in enumerate((each.entry for each in in_rank_order(field) if each.present), start=1)
    ]


def _has_arrived(competitor: Competitor) -> bool:
    """5.2.5 skips whoever has not been in any pairing yet."""
    return competitor.present or competitor.was_paired


def allocate(higher: Player, lower: Player) -> tuple[Colour, ColourRule]:
    """5.2: the higher-ranked player's colour, and the rule that decides it."""
    one, other = higher.profile, lower.profile
    if one.preference is None:
        if other.preference is None:
            return higher.by_lot, ColourRule.LOT
        return other.preference.other, ColourRule.BOTH_PREFERENCES
    if one.preference is not other.preference:
        return one.preference, ColourRule.BOTH_PREFERENCES
    if _claim(one) != _claim(other):
        return one.preference if _claim(one) > _claim(other) else one.preference.other, ColourRule.STRONGER_PREFERENCE
    if back := last_difference(one.colours, other.colours):
        return other.colours[-back], ColourRule.LAST_DIFFERENCE
    return one.preference, ColourRule.HIGHER_RANK


def _claim(profile: Profile) -> tuple[Strength, int]:
    return profile.strength, abs(profile.colour_difference) * (profile.strength is Strength.ABSOLUTE)
