"""What a section announces about its standings, beside the list of tie-breaks."""

from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.tournament.values import MAX_RATING


@dataclass(frozen=True, slots=True)
class RankingRules:
    unrated_as: int | None = None  # the rating that an unrated player has in tie-breaks (C.07, article 10)
    keeps_leavers: bool = False  # who leaves a round robin with under half their games played is ranked all the same

    def __post_init__(self) -> None:
        if self.unrated_as is not None and not 1 <= self.unrated_as <= MAX_RATING:
            raise BadInput(f"The rating of unrated players in tie-breaks must be from 1 to {MAX_RATING}.")
