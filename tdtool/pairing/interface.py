"""What every pairing engine is given and gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from tdtool.tournament.cards import Card
from tdtool.tournament.results import Colour, Scoring


@dataclass(frozen=True, slots=True)
class Competitor:
    entry: int
    name: str
    card: Card  # the rounds before this one; opponents are entries
    score: Fraction  # with this round's virtual points
    virtual_points: tuple[Fraction, ...]  # for each round up to this one
    present: bool  # to be paired in this round


@dataclass(frozen=True, slots=True)
class Field:
    """A section just before a round."""

    round: int
    last_round: bool
    first_colour: Colour
    scoring: Scoring
    competitors: tuple[Competitor, ...]  # in the order of their pairing numbers
    forbidden: tuple[tuple[int, ...], ...] = ()  # no two entries of a group may meet

    def places(self) -> Mapping[int, int]:
        """Each entry's place in the order of pairing numbers, from 1 and without gaps."""
        return {competitor.entry: place for place, competitor in enumerate(self.competitors, start=1)}


@dataclass(frozen=True, slots=True)
class Pairing:
    pairs: tuple[tuple[int, int], ...]  # White's and Black's entry, in board order
    bye: int | None = None


class Engine(Protocol):
    name: str
    version: str

    def pair(self, field: Field) -> Pairing:
        """Raises NoLegalPairing when the system's rules allow none."""
