"""How a section is paired: its system, and the rules that the director announces for it."""

from dataclasses import dataclass, field
from enum import StrEnum

from tdtool.errors import BadInput
from tdtool.tournament.club_night import ClubNightRules
from tdtool.tournament.knockout import KnockoutRules
from tdtool.tournament.teams import TeamRules
from tdtool.tournament.variations import Variations

MAX_CYCLES = 4


class PairingSystem(StrEnum):
    DUTCH = "dutch"
    USCHESS = "uschess"
    BERGER = "berger"
    CLUB_NIGHT = "club_night"
    KNOCKOUT = "knockout"
    MATCH = "match"
    TEAM_SWISS = "team_swiss"
    TEAM_BERGER = "team_berger"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def noun(self) -> str:
        """The label inside a sentence."""
        return self.label if self.label[1].isupper() else self.label[0].lower() + self.label[1:]

    @property
    def is_swiss(self) -> bool:
        """Whether equal scores meet, so that a round needs all the results before it."""
        return self in (PairingSystem.DUTCH, PairingSystem.USCHESS, PairingSystem.TEAM_SWISS)

    @property
    def is_round_robin(self) -> bool:
        return self in (PairingSystem.BERGER, PairingSystem.TEAM_BERGER)

    @property
    def of_teams(self) -> bool:
        return self in (PairingSystem.TEAM_SWISS, PairingSystem.TEAM_BERGER)

    @property
    def has_fixed_field(self) -> bool:
        """Whether the pairing numbers settle who meets whom, so that nobody can join or ask for a bye."""
        return self in (PairingSystem.BERGER, PairingSystem.KNOCKOUT, PairingSystem.MATCH)

    @property
    def keeps_players_apart(self) -> bool:
        return self in (PairingSystem.DUTCH, PairingSystem.USCHESS, PairingSystem.CLUB_NIGHT)

    @property
    def knocks_out(self) -> bool:
        """Whether ties are won rather than points added up."""
        return self in (PairingSystem.KNOCKOUT, PairingSystem.MATCH)

    @property
    def plans_rounds(self) -> bool:
        """Whether the director chooses the number of rounds."""
        return self.is_swiss or self is PairingSystem.MATCH


_LABELS = {
    PairingSystem.DUTCH: "FIDE Swiss",
    PairingSystem.USCHESS: "US Chess Swiss",
    PairingSystem.BERGER: "Round robin",
    PairingSystem.CLUB_NIGHT: "Club night",
    PairingSystem.KNOCKOUT: "Knockout",
    PairingSystem.MATCH: "Match",
    PairingSystem.TEAM_SWISS: "Team Swiss",
    PairingSystem.TEAM_BERGER: "Team round robin",
}


def all_play_all(competitors: int) -> int:
    """The rounds that it takes. In an odd field each has one without a game."""
    return max(competitors - 1 + competitors % 2, 0)


def knockout_rounds(players: int) -> int:
    return max(players - 1, 0).bit_length()


class Acceleration(StrEnum):
    NONE = "none"
    BAKU = "baku"  # FIDE's, C.04.7
    ADDED_SCORE = "added_score"  # US Chess's 28R1
    ADJUSTED_RATING = "adjusted_rating"  # 28R2
    SIXTHS = "sixths"  # 28R3


ACCELERATIONS = {
    PairingSystem.DUTCH: (Acceleration.BAKU,),
    PairingSystem.TEAM_SWISS: (Acceleration.BAKU,),
    PairingSystem.USCHESS: (Acceleration.ADDED_SCORE, Acceleration.ADJUSTED_RATING, Acceleration.SIXTHS),
}


class DutchEngine(StrEnum):
    """Which of the two pairs a FIDE Swiss. The other checks it."""

    OWN = "own"
    GACRUX = "gacrux"

    @property
    def other(self) -> "DutchEngine":
        return DutchEngine.GACRUX if self is DutchEngine.OWN else DutchEngine.OWN

    @property
    def label(self) -> str:
        """Also its name in a round's record."""
        return "tdtool" if self is DutchEngine.OWN else "gacrux"


@dataclass(frozen=True, slots=True)
class PairingRules:
    """A system reads the parts that concern it."""

    games: int = 1  # a round, against the same opponent; the second has the colours reversed
    cycles: int = 1  # how often all play all in a round robin
    plain_order: bool = False  # the first of several cycles does not swap its last two rounds
    quads: bool = False  # a round robin in groups of four, by US Chess's table (30G)
    acceleration: Acceleration = Acceleration.NONE
    uschess: Variations = field(default_factory=Variations)
    club_night: ClubNightRules = field(default_factory=ClubNightRules)
    knockout: KnockoutRules = field(default_factory=KnockoutRules)  # a match's too
    teams: TeamRules = field(default_factory=TeamRules)
    engine: DutchEngine = DutchEngine.OWN

    def __post_init__(self) -> None:
        if self.games not in (1, 2):
            raise BadInput("A round has one game or two for each player.")
        if not 1 <= self.cycles <= MAX_CYCLES:
            raise BadInput(f"A round robin has from 1 to {MAX_CYCLES} cycles.")
