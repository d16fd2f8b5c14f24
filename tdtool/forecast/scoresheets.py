"""Games as a PGN lists them, and which of them say something about the ratings."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.forecast.game_model import RatedGame
from tdtool.review.library.heading import Heading, name_of, parts_of_day
from tdtool.review.player_names import could_be_one
from tdtool.tournament.notation import many
from tdtool.tournament.spelling import words

TIEBREAK = re.compile(r"play[- ]?off|tie[- ]?break|\btb\b|armageddon|sudden death|stichkampf", re.IGNORECASE)
FASTER = re.compile(r"\b(?:rapid|blitz)\b|\b\d+'|\bg/\d+", re.IGNORECASE)
LEFT_OUT = {
    "forfeits": ("forfeit", ""),
    "tiebreaks": ("tiebreak game", ""),
    "unrated": ("game", " without both ratings"),
    "no_result": ("game", " without a result"),
    "others": ("game", " of other events"),
}

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Scoresheet:
    """A finished game. `moves` is a fingerprint of them, or empty. `stage` is the tag that tdtool gives a play-off."""

    heading: Heading
    moves: str = ""
    forfeit: bool = False
    stage: str = ""

    @property
    def pair(self) -> Pair:
        return self.heading.white, self.heading.black

    @property
    def year(self) -> int:
        return parts_of_day(self.heading.day)[0]

    @property
    def rated(self) -> bool:
        return bool(self.heading.white_rating and self.heading.black_rating)

    @property
    def occasion(self) -> tuple[str, str, int, frozenset[str]]:
        """The same for the games of two players at one event."""
        return self.heading.event, self.stage, self.year, frozenset(name_of(each).key for each in self.pair)

    def settles(self, other: "Scoresheet") -> bool:
        """Whether this looks like a tiebreak of the match to which the other game belongs. Only `Event` tells."""
        event, main = f"{self.heading.event} {self.stage}", f"{other.heading.event} {other.stage}"
        if TIEBREAK.search(main) or not 0 <= self.year - other.year <= 1:
            return False
        faster = FASTER.search(event) and not FASTER.search(main) and not self.heading.site
        return bool(TIEBREAK.search(event) or (faster and event.startswith(other.heading.event)))


def same_players(one: Pair, other: Pair) -> bool:
    return any(all(map(could_be_one, one, order)) for order in (other, other[::-1]))


def tiebreaks_among(sheets: Sequence[Scoresheet]) -> set[Scoresheet]:
    firsts = {sheet.occasion: sheet for sheet in sheets}
    by_word = defaultdict(list)
    for sheet in firsts.values():
        for word in set(words(" ".join(sheet.pair))):
            by_word[word].append(sheet)

    def is_tiebreak(sheet: Scoresheet) -> bool:
        event = f"{sheet.heading.event} {sheet.stage}"
        if not (TIEBREAK.search(event) or (FASTER.search(event) and not sheet.heading.site)):
            return False
        white, black = ({each for word in words(name) for each in by_word[word]} for name in sheet.pair)
        return any(sheet.settles(other) and same_players(sheet.pair, other.pair) for other in white & black)

    settling = {occasion for occasion, sheet in firsts.items() if is_tiebreak(sheet)}
    return {sheet for sheet in sheets if sheet.occasion in settling} if settling else set()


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
        if sheet.forfeit or sheet in tiebreaks or not sheet.rated:
            sample.left_out["forfeits" if sheet.forfeit else "tiebreaks" if sheet in tiebreaks else "unrated"] += 1
        else:
            sample.games.append((heading.white_rating - heading.black_rating, heading.outcome.whites_score))
    return sample
