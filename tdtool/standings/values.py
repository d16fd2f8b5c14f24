"""A tie-break's value with what it adds up, and the modifiers that change it (handbook C.07, article 14)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tdtool.rating.change import round_half_up

Addends = Sequence[int | None]  # one for each line of a card; None where the line plays no part


@lru_cache(maxsize=4096)
def exact(scaled: int, unit: int) -> Fraction:
    """A large field has few different values, and a Fraction is slow to make."""
    return Fraction(scaled, unit)


@dataclass(frozen=True, slots=True)
class Modifiers:
    low: int = 0  # how many of the least significant values are left out (14.1, 14.2)
    high: int = 0  # and of the most significant (14.3, 14.4)
    limit: int = 0  # half points by which Koya's limit moves (14.5)
    forfeits: bool = False  # they count as games against the scheduled opponent
    fore: bool = False  # the games of the final round count as draws
    reverse: bool = False


PLAIN = Modifiers()


class Value(NamedTuple):
    """Whole numbers of `unit`ths, which are exact and far quicker than Fractions to add up and sort."""

    scaled: int
    unit: int = 1
    addends: Addends = ()
    cut: Sequence[int] = ()  # the places of the addends that are left out
    missing: bool = False  # a mean of no games, which is less than any other
    among: Sequence[int] = ()  # the tied players, where the value depends on who they are

    @property
    def total(self) -> Fraction:
        return exact(self.scaled, self.unit)

    @property
    def shown(self) -> Fraction | None:
        return None if self.missing else exact(self.scaled, self.unit)

    @property
    def kept(self) -> dict[int, int]:
        """The addends that count, by their place on the card."""
        return {at: each for at, each in enumerate(self.addends) if each is not None and at not in self.cut}


def ends(addends: Addends, low: int, high: int) -> list[int]:
    """The places of the lowest addends, and then of the highest."""
    if not (low or high):
        return []
    order = [at for _, at in sorted((each, at) for at, each in enumerate(addends) if each is not None)]
    return order[:low] + order[low:][::-1][:high]


def added(addends: Addends, unit: int = 1, cut: Sequence[int] = ()) -> Value:
    left_out = sum([addends[at] or 0 for at in cut]) if cut else 0
    return Value(sum(filter(None, addends)) - left_out, unit, addends, cut)


def averaged(addends: Addends, modifiers: Modifiers, unit: int = 1, decimals: int = 0) -> Value:
    """The mean of what the cuts leave, a half rounded up."""
    whole, finer = added(addends, unit, ends(addends, modifiers.low, modifiers.high)), 10**decimals
    count = len(whole.kept)
    mean = round_half_up(Fraction(whole.scaled * finer, unit * (count or 1)))
    return Value(mean * unit, unit * finer, [each and each * finer for each in addends], whole.cut, missing=not count)
