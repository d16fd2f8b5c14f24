"""What every pairing engine is given and gives back."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Protocol

from tdtool.pairing.colours import colour_difference
from tdtool.tournament.cards import Card
from tdtool.tournament.club_night import SeasonSoFar
from tdtool.tournament.pairing_record import Reason, Wishes
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import ByeKind, Colour, Outcome, Scoring

# After any of these a player may not get the odd player's bye (C.04.3, 2.1.2; US Chess 28L3).
FREE_POINTS = (ByeKind.PAIRING, ByeKind.FULL, Outcome.FORFEIT_WIN)


@dataclass(frozen=True, slots=True)
class Competitor:
    """A player, or in a team event a team: then `entry` is the team's id and the card holds its matches."""

    entry: int
    name: str
    card: Card  # the rounds before this one, a line a game; an opponent need not be in the field
    score: Fraction  # with this round's virtual points
    virtual_points: tuple[Fraction, ...]  # for each round up to this one
    present: bool  # to be paired in this round
    rating: int | None = None
    club: str | None = None
    newcomer: bool = False  # unrated, and not known to have played a rated game
    booked_bye: bool = False  # a half-point bye in a later round
    former_opponents: tuple[int, ...] = ()  # met before a re-entry, by either of the two, and so to be avoided
    game_points: tuple[Fraction, ...] = ()  # a team's, round by round

    @property
    def met(self) -> set[int]:
        """A forfeited pairing is not a meeting."""
        return {line.opponent for line in self.card if line.played and line.opponent is not None}

    @property
    def was_paired(self) -> bool:
        """In any earlier round: to a game, be it forfeited, or to the odd player's bye."""
        return any(line.opponent is not None or line.played or line.outcome is ByeKind.PAIRING for line in self.card)

    @property
    def colours(self) -> list[Colour]:
        """Of the games played, in order."""
        return [line.colour for line in self.card if line.played and line.colour]

    @property
    def colour_difference(self) -> int:
        return colour_difference(self.colours)

    @property
    def free_rounds(self) -> int:
        """Rounds won without playing. Of two games, one won by forfeit does not make such a round."""
        earned = {line.round for line in self.card if line.outcome not in FREE_POINTS}
        return len({line.round for line in self.card} - earned)

    @property
    def had_free_point(self) -> bool:
        return self.free_rounds > 0


@dataclass(frozen=True, slots=True)
class Field:
    """A section just before a round."""

    round: int
    last_round: bool
    first_colour: Colour
    scoring: Scoring
    competitors: tuple[Competitor, ...]  # in the order of their pairing numbers
    forbidden: tuple[tuple[int, ...], ...] = ()  # no two entries of a group may meet
    rules: PairingRules = dataclasses.field(default_factory=PairingRules)
    rounds: int | None = None  # in all, where that is known
    agreed: tuple[tuple[int, int], ...] = ()  # settled beforehand: challenges, or a knockout's third place
    season: SeasonSoFar = dataclasses.field(default_factory=SeasonSoFar)
    wishes: Wishes = dataclasses.field(default_factory=Wishes)  # for `wishes.Considerate`; no system reads them
    rounds_known: bool = True  # if not, a round robin takes as many rounds as its games need

    def places(self) -> Mapping[int, int]:
        """Each entry's place in the order of pairing numbers, from 1 and without gaps."""
        return {competitor.entry: place for place, competitor in enumerate(self.competitors, start=1)}

    def by_entry(self) -> dict[int, Competitor]:
        return {competitor.entry: competitor for competitor in self.competitors}

    def present(self) -> list[Competitor]:
        return [competitor for competitor in self.competitors if competitor.present]

    def kept_apart(self) -> set[tuple[int, int]]:
        """The forbidden pairs, each both ways round."""
        return {pair for group in self.forbidden for pair in permutations(group, 2)}


@dataclass(frozen=True, slots=True)
class Pairing:
    pairs: tuple[tuple[int, int], ...]  # White's and Black's entry, in board order
    bye: int | None = None
    idle: tuple[int, ...] = ()  # others whom the system leaves without a game: a knockout's top seeds
    decisions: tuple[Reason, ...] = ()  # what the engine chose along the way; stored with the round
    let_meet: tuple[int, ...] = ()  # those who could not be kept from each other as wished
    spared: int | None = None  # the system gave them the bye, and they are exempt from it

    def board_of(self, entry: int) -> tuple[int, int] | None:
        return next((pair for pair in self.pairs if entry in pair), None)


class Engine(Protocol):
    """The same field always gives the same pairing. Reasons go by the arguments alone, which a round stores."""

    name: str
    version: str

    def pair(self, field: Field) -> Pairing:
        """Raises NoLegalPairing when the system's rules allow none."""

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        """Why a competitor who was present has this opponent and these colours, or no game."""

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        """The first rule or criterion that would be worse if these two, both present, had met."""
