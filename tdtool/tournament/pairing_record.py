"""What a round keeps of how it was paired. It stays true when an earlier result is corrected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from tdtool.tournament.club_night import SeasonSoFar
from tdtool.tournament.pairing_rules import PairingRules, PairingSystem
from tdtool.tournament.results import Colour, Scoring

BY_HAND = "hand"  # in place of an engine's name


class Topic(StrEnum):
    GROUP = "group"  # the score group, or whatever else a system pairs within
    FLOAT = "float"
    OPPONENT = "opponent"
    COLOUR = "colour"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Reason:
    """One thing said about a pairing, in words for a parent. `text` names competitors through `mention`."""

    topic: Topic
    text: str
    article: str = ""  # for the arbiter, as in "C.04.3, 5.2.1" or "US Chess 29E4"
    about: tuple[int, ...] = ()  # in a stored decision: those whose boards it explains

    def spelled(self, names: Mapping[int, str]) -> str:
        return with_names(self.text, names)

    def cited(self, names: Mapping[int, str]) -> str:
        """As a clause, with its article."""
        return self.spelled(names).removesuffix(".") + (f" ({self.article})" if self.article else "")


def with_names(text: str, names: Mapping[int, str]) -> str:
    return re.sub(r"\{(\d{1,9})\}", lambda found: names.get(int(found[1]), "a player since removed"), text)


def mention(entry: int) -> str:
    """Stands for a name, so that a stored sentence follows a corrected spelling."""
    return f"{{{entry}}}"


@dataclass(frozen=True, slots=True)
class PairingInput:
    """One competitor as the engine saw them; see `pairing.interface.Competitor`."""

    entry: int
    number: int
    score: Fraction
    history: str  # a crosstable cell a round, by the pairing numbers of that moment
    present: bool
    virtual_points: tuple[Fraction, ...] = ()  # empty if there were none
    rating: int | None = None
    club: str | None = None
    newcomer: bool = False
    booked_bye: bool = False
    former_opponents: tuple[int, ...] = ()
    game_points: tuple[Fraction, ...] = ()


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the director asks of a pairing, as far as the round can still be paired."""

    apart: tuple[tuple[int, ...], ...] = ()  # groups of entries
    plus: tuple[int, ...] = ()  # those of them whose scores are so high that they may meet each other
    no_bye: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class PairingRecord:
    engine: str
    engine_version: str
    first_colour: Colour
    last_round: bool
    inputs: tuple[PairingInput, ...]
    manual_changes: tuple[str, ...] = ()  # since it was paired; each mentions all the players whom it affected
    system: PairingSystem | None = None  # None in a record of format 1, which has nothing from here on
    rules: PairingRules = field(default_factory=PairingRules)
    scoring: Scoring = field(default_factory=Scoring)
    rounds: int | None = None
    forbidden: tuple[tuple[int, ...], ...] = ()
    agreed: tuple[tuple[int, int], ...] = ()
    season: SeasonSoFar = field(default_factory=SeasonSoFar)
    wishes: Wishes = field(default_factory=Wishes)
    # The engine's answer.
    pairs: tuple[tuple[int, int], ...] = ()
    bye: int | None = None
    idle: tuple[int, ...] = ()
    let_meet: tuple[int, ...] = ()
    spared: int | None = None
    decisions: tuple[Reason, ...] = ()
    warnings: tuple[Reason, ...] = ()  # rules that the round breaks, with its manual changes
    own_tables: bool = False  # the director has moved a game, so a draft is not seated afresh
    preferred_to: str | None = None  # the engine whose different pairing the director turned down
