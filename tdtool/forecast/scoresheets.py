"""Games as a PGN lists them, and which of them are forfeits or tiebreaks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdtool.forecast.terms import DRAW, LOSS, WIN, Points
from tdtool.review.library.heading import Heading, name_of, parts_of_day
from tdtool.review.player_names import could_be_one
from tdtool.tournament.spelling import words

TIEBREAK = re.compile(r"play[- ]?off|tie[- ]?break|\btb\d*\b|armageddon|sudden death|stichkampf", re.IGNORECASE)
FASTER = re.compile(r"\b(?:rapid|blitz)\b|\b\d+'|\bg/\d+", re.IGNORECASE)
TIEBREAK_DAYS = 60  # after a game of its match, at most
# By a PGN's result, White's and Black's.
WHITES_POINTS: dict[str, Points] = {
    **dict.fromkeys(("1-0", "+/-"), WIN),
    **dict.fromkeys(("0-1", "-/+"), LOSS),
    "1/2-1/2": DRAW,
    **dict.fromkeys(("0-0", "-/-"), (0, 0)),
    **dict.fromkeys(("½-0", "1/2-0"), (0.5, 0)),
    **dict.fromkeys(("0-½", "0-1/2"), (0, 0.5)),
}

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Scoresheet:
    """A finished game. `moves` is a fingerprint of them, or empty. `stage` names a play-off that `Event` does not.

    An arbiter's `ruling`, such as 0–0, has White's and Black's points, and stands in place of the heading's outcome.
    """

    heading: Heading
    moves: str = ""
    forfeit: bool = False
    stage: str = ""
    ruling: Points | None = None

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

    @property
    def is_drawn(self) -> bool:
        return self.points_of(True) == DRAW

    @property
    def title(self) -> str:
        return f"{self.heading.event} {self.stage}"

    @property
    def days(self) -> tuple[int, int]:
        """The first and the last day on which it may have been played, counted roughly."""
        year, month, day = parts_of_day(self.heading.day)
        start = round(365.25 * year + 30.44 * max(0, month - 1)) + day
        return (start, start + (0 if day else 31 if month else 366)) if year else (0, 10**7)

    def points_of(self, white: bool) -> Points:
        """That side's first."""
        whites = self.heading.outcome.whites_score
        own, other = self.ruling or (whites, 1 - whites)
        return (own, other) if white else (other, own)

    def settles(self, other: "Scoresheet") -> bool:
        """Whether its name and date make it a tiebreak of the match to which the other game belongs."""
        if days_between(self, other) > TIEBREAK_DAYS or self.days[1] < other.days[0]:
            return False
        more, faster = marks_added(self.title, other.title)
        return more or (faster and not self.heading.site and self.title.startswith(other.heading.event))


def marks_added(name: str, main: str) -> tuple[bool, bool]:
    """Whether an event's name says more of a tiebreak than the match's own does, and more of faster play."""
    tiebreak, faster = (len(each.findall(name)) > len(each.findall(main)) for each in (TIEBREAK, FASTER))
    return tiebreak, faster


def days_between(one: Scoresheet, other: Scoresheet) -> int:
    """The fewest that their dates allow."""
    (start, end), (others_start, others_end) = one.days, other.days
    return max(0, start - others_end, others_start - end)


def with_forfeits(sheets: Sequence[Scoresheet]) -> list[Scoresheet]:
    """A win without moves is a forfeit, unless these are mostly results without moves."""
    if 2 * sum(not each.moves for each in sheets) >= len(sheets):
        return list(sheets)
    return [each if each.moves or each.is_drawn or each.forfeit else replace(each, forfeit=True) for each in sheets]


def same_players(one: Pair, other: Pair) -> bool:
    return any(all(map(could_be_one, one, order)) for order in (other, other[::-1]))


def tiebreaks_among(sheets: Sequence[Scoresheet]) -> set[Scoresheet]:
    occasions = defaultdict[object, list[Scoresheet]](list)
    for sheet in sheets:
        occasions[sheet.occasion].append(sheet)
    # A tiebreak follows the last game of its match.
    lasts = {key: max(own, key=lambda each: each.heading.day) for key, own in occasions.items()}
    by_word = defaultdict(list)
    for sheet in lasts.values():
        for word in set(words(" ".join(sheet.pair))):
            by_word[word].append(sheet)

    def is_tiebreak(sheet: Scoresheet) -> bool:
        if not (TIEBREAK.search(sheet.title) or (FASTER.search(sheet.title) and not sheet.heading.site)):
            return False
        white, black = ({each for word in words(name) for each in by_word[word]} for name in sheet.pair)
        return any(sheet.settles(other) and same_players(sheet.pair, other.pair) for other in white & black)

    settling = {occasion for occasion, sheet in lasts.items() if is_tiebreak(sheet)}
    return {sheet for sheet in sheets if sheet.occasion in settling} if settling else set()
