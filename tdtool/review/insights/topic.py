"""One question about a player's games: its counts, the claims that were tested, and which of them hold."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from tdtool.review.insights.chance import growth_needed
from tdtool.review.insights.own_game import OwnGame
from tdtool.tournament.notation import rounded_text

# How often a topic may give a sentence by chance alone, shared among its claims (Bonferroni). With eight topics, a
# player who has no pattern gets any sentence less than 1 time in 20.
TOPIC_CHANCE = 0.006
# On each side of a comparison.
LEAST_GAMES = 15
# A difference that would need more than this many times the games to be sure is not worth waiting for.
MOST_GROWTH = 5

Figures = Mapping[str, str | int | float | None]


class Use(IntEnum):
    """What a player can do with a sentence, the most useful first."""

    CHANGE = 1  # it names a move, an opening or a habit
    WATCH = 2  # it says where to look
    KEEP = 3  # it is good news


class Case(NamedTuple):
    """A game behind a figure. The higher its `weight`, the more it is worth a look, at `ply`."""

    game: OwnGame
    note: str
    weight: float
    ply: int = 0


@dataclass(frozen=True)
class Group:
    """A row of a topic's table. `figures` have the keys of the JSON. `likely` is the range of the charted one."""

    label: str
    figures: Figures
    likely: tuple[float, float] | None
    cases: Sequence[Case]


@dataclass(frozen=True)
class Claim:
    """`chance` is that of seeing as much without a cause, and `large` whether it is enough to matter.

    `stake` is the win% that it costs in an average game. Of a topic's claims, those of the best `fit` are told first.
    """

    sentence: str
    chance: float
    large: bool
    use: Use
    stake: float
    groups: Sequence[Group]
    fit: float = 0


class Need(NamedTuple):
    """So many more games, of a kind: "with Black". With `if_it_holds`, they would prove what is now a hint."""

    games: int
    kind: str = ""
    if_it_holds: bool = False


@dataclass(frozen=True)
class Topic:
    """It rests on `games`. `short` is what it lacks to test any claim at all."""

    key: str
    games: int
    groups: Sequence[Group]
    claims: Sequence[Claim]
    short: Need
    most_sentences: int = 1
    left_out: Mapping[str, int] = field(default_factory=dict)  # by what the games lack
    grows: bool = True  # more games would make its samples larger

    @property
    def proved(self) -> list[Claim]:
        sure = (claim for claim in self.claims if claim.large and claim.chance <= self._allowed_chance)
        return sorted(sure, key=lambda claim: (claim.use, -claim.fit, -claim.stake))[: self.most_sentences]

    @property
    def need(self) -> Need | None:
        """None if there is a sentence, or enough games and no sign of one."""
        if not self.claims:
            return self.short
        growths = (growth_needed(claim.chance, self._allowed_chance) for claim in self.claims if claim.large)
        if (growth := min(growths, default=math.inf)) > MOST_GROWTH or self.proved or not self.grows:
            return None
        return Need(5 * math.ceil(self.games * (growth - 1) / 5), if_it_holds=True)

    @property
    def _allowed_chance(self) -> float:
        return TOPIC_CHANCE / len(self.claims)


def percent(value: float, decimals: int = 1) -> str:
    return f"{rounded_text(value, decimals)}%"


def points(value: float) -> str:
    return f"{rounded_text(value, 1)} points"
