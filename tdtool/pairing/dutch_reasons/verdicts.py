"""The first rule by which a demand loses against the pairing that was made."""

from dataclasses import dataclass

from tdtool.pairing.dutch_criteria import CRITERIA, Bracket, Criterion, Mates, brackets, bye_score, turn
from tdtool.pairing.dutch_reasons.alternatives import Alternatives, Demand
from tdtool.pairing.dutch_terms import Player
from tdtool.pairing.impasse import BYE


@dataclass(frozen=True, slots=True)
class Incomplete:
    """C4."""

    left: tuple[int, ...]  # BYE among them if nobody could have it
    certain: bool  # these have no possible opponent; otherwise others could be left in their place


@dataclass(frozen=True, slots=True)
class OtherBye:
    """C5. A lower one would mean that the engine and this reading of the rules disagree."""

    receiver: Player  # one of the lowest possible score
    real: Player


@dataclass(frozen=True, slots=True)
class Difference:
    level: int
    criterion: Criterion | None  # None where only the order of trying tells them apart
    real: Bracket
    other: Bracket
    worse: bool  # False only if the engine and this reading of the rules disagree


Verdict = Incomplete | OtherBye | Difference


def meeting(one: Player, other: Player) -> Demand:
    return {one.entry: {other.entry}, other.entry: {one.entry}}


def moving_down(paired: Alternatives, player: Player, level: int) -> Demand:
    members = {each.entry for each in paired.brackets[level].players}
    return {player.entry: set(paired.seats(level)) - members}


def first_difference(paired: Alternatives, mates: Mates, level: int = 0) -> Difference:
    """Bracket by bracket from `level`, of two pairings that differ. Until then the same players move down in both."""
    for index, (real, other) in enumerate(zip(paired.brackets, brackets(paired.players, mates), strict=True)):
        if index < level:
            continue
        for criterion in CRITERIA:
            if (own := criterion.measure(real)) != (theirs := criterion.measure(other)):
                return Difference(index, criterion, real, other, theirs > own)
        if real.pairs != other.pairs:
            return Difference(index, None, real, other, turn(other) > turn(real))
    raise AssertionError("The real pairing meets this demand.")


def judged(paired: Alternatives, demand: Demand, level: int, *, from_top: bool = False) -> Verdict:
    """For a demand that first touches the bracket at `level`. Only `from_top` may those above it be paired anew."""
    highest = 0 if from_top else level
    if impasse := _impasse(paired, demand, highest):
        return impasse
    # A bracket above changes only if this one cannot be paired, or not as well as C8 foresaw there.
    while True:
        mates = paired.best(level, demand)
        if mates and bye_score(paired.players, mates) != paired.bye_score:
            return OtherBye(paired.by_entry[mates[BYE]], paired.by_entry[paired.mates[BYE]])
        found = first_difference(paired, mates, highest) if mates else None
        if found and found.level == level:
            return found
        level += 1 if found and found.level > level else -1


def _impasse(paired: Alternatives, demand: Demand, level: int) -> Incomplete | OtherBye | None:
    remaining = paired.remaining(level, demand, None)
    if left := paired.completed(remaining)[1]:
        return Incomplete(tuple(left), bool(paired.without_choice(remaining)))
    if paired.bye_score is None:
        return None
    for score in sorted(score for score in paired.levels if score >= paired.bye_score):
        mates, left = paired.completed(paired.remaining(level, demand, score))
        if not left:
            break
    if score == paired.bye_score:
        return None
    return OtherBye(paired.by_entry[mates[BYE]], paired.by_entry[paired.mates[BYE]])
