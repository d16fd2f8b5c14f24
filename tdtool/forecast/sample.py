"""Which games say something about the ratings, and why the others are left out of a fit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.forecast.game_model import RatedGame
from tdtool.forecast.scoresheets import Scoresheet, tiebreaks_among
from tdtool.tournament.notation import many

LEFT_OUT = {
    "forfeits": ("forfeit", ""),
    "tiebreaks": ("tiebreak game", ""),
    "unrated": ("game", " without both ratings"),
    "no_result": ("game", " without a usual result"),
    "others": ("game", " of other events"),
}


@dataclass(frozen=True, slots=True)
class Sample:
    """`left_out` counts the other games by the keys of LEFT_OUT."""

    games: list[RatedGame]
    left_out: Counter[str]

    @property
    def left_out_text(self) -> list[str]:
        counts = self.left_out
        return [many(counts[key], noun) + more for key, (noun, more) in LEFT_OUT.items() if counts[key]]


def sample_of(sheets: Sequence[Scoresheet]) -> Sample:
    sample, tiebreaks = Sample([], Counter()), tiebreaks_among(sheets)
    for sheet in sheets:
        heading = sheet.heading
        if sheet.ruling and not sheet.forfeit:
            sample.left_out["no_result"] += 1
        elif sheet.forfeit or sheet in tiebreaks or not sheet.rated:
            sample.left_out["forfeits" if sheet.forfeit else "tiebreaks" if sheet in tiebreaks else "unrated"] += 1
        else:
            sample.games.append((heading.white_rating - heading.black_rating, heading.outcome.whites_score))
    return sample
