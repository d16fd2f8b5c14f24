"""What a section announces about its standings, beside the list of tie-breaks."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RankingRules:
    unrated_as: int | None = None  # the rating that an unrated player has in tie-breaks (C.07, article 10)
