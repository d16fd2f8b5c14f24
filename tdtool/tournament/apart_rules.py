"""How firmly a section keeps relatives, and players of one club or school, from meeting."""

from dataclasses import dataclass
from enum import StrEnum

from tdtool.errors import BadInput
from tdtool.tournament.variations import MAX_PLUS


class Apart(StrEnum):
    NO = "no"
    PREFERRED = "preferred"  # lapses at high scores, and gives way when the round cannot be paired otherwise
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class ApartRules:
    family: Apart = Apart.PREFERRED
    club: Apart = Apart.NO
    lapses_at: int = 2  # wins less losses; the figure is US Chess's for team-mates (28N1)

    def __post_init__(self) -> None:
        if not 1 <= self.lapses_at <= MAX_PLUS:
            raise BadInput(f"The plus score at which a preference lapses is from 1 to {MAX_PLUS}.")
