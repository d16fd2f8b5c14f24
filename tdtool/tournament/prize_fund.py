"""The prizes that a section announces, and what the director has decided about them. Amounts are in cents."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tdtool.errors import BadInput
from tdtool.tournament.entry_rules import LAST_GRADE, MAX_AGE
from tdtool.tournament.money import MAX_CENTS
from tdtool.tournament.values import MAX_RATING, MAX_TEXT

MAX_CATEGORIES, MAX_PLACES, MAX_ENTRIES, MAX_COUNTED = 40, 100, 99_999, 50


def _check(value: int | None, what: str, lowest: int, highest: int) -> None:
    if value is not None and not lowest <= value <= highest:
        raise BadInput(f"{what} must be from {lowest} to {highest}.")


class Contest(StrEnum):
    SCORE = "score"
    UPSET = "upset"
    CLUBS = "clubs"  # by their best scores


class Split(StrEnum):
    """What happens to cash when scores are equal."""

    EVEN = "even"
    HORT = "hort"
    TIEBREAK = "tiebreak"


@dataclass(frozen=True, slots=True)
class Span:
    """Whole numbers, with both ends included. An end that is None is open."""

    lowest: int | None = None
    highest: int | None = None

    def __post_init__(self) -> None:
        if self.lowest is None and self.highest is None:
            raise BadInput("A range needs at least one end.")
        if self.lowest is not None and self.highest is not None and self.lowest > self.highest:
            raise BadInput(f"A range cannot run from {self.lowest} down to {self.highest}.")

    def __contains__(self, value: int | None) -> bool:
        if value is None:
            return False
        return (self.lowest is None or self.lowest <= value) and (self.highest is None or value <= self.highest)


@dataclass(frozen=True, slots=True)
class Conditions:
    """A winner must meet all of them."""

    rating: Span | None = None
    unrated: bool = False  # beside those in `rating`; without that, the unrated alone
    age: Span | None = None
    grade: Span | None = None
    women: bool = False
    club: str = ""

    def __post_init__(self) -> None:
        spans = (
            (self.rating, "A rating", MAX_RATING),
            (self.age, "An age", MAX_AGE),
            (self.grade, "A grade", LAST_GRADE),
        )
        for span, what, most in spans:
            for end in (span.lowest, span.highest) if span else ():
                _check(end, what, 0, most)
        _check(len(self.club), "The length of a club's name", 0, MAX_TEXT)


ANYONE = Conditions()


@dataclass(frozen=True, slots=True)
class Category:
    """The prizes for one group of players, from its first place down."""

    cash: tuple[int, ...] = ()
    trophies: int = 0
    conditions: Conditions = ANYONE
    contest: Contest = Contest.SCORE
    name: str = ""  # in place of the one that its conditions give it
    on_top: bool = False  # can be won beside another prize (US Chess 32B1)
    guaranteed: bool = False  # does not shrink with the entries

    def __post_init__(self) -> None:
        if not (self.cash or self.trophies):
            raise BadInput("A prize needs cash or a number of trophies.")
        _check(len(self.cash), "The number of cash prizes", 0, MAX_PLACES)
        _check(self.trophies, "The number of trophies", 0, MAX_PLACES)
        _check(len(self.name), "The length of a prize's name", 0, MAX_TEXT)
        if not all(0 < cents <= MAX_CENTS for cents in self.cash):
            raise BadInput("A cash prize must be more than nothing, and at most 1,000,000,000.")
        if list(self.cash) != sorted(self.cash, reverse=True):
            raise BadInput("A place cannot win more than the one above it. Write the largest amount first.")
        if self.contest is Contest.CLUBS and self.conditions != ANYONE:
            raise BadInput("A prize for club teams is open to all of them: leave its conditions empty.")


@dataclass(frozen=True, slots=True)
class BestScores:
    """Schools or clubs are ranked by the scores of their best players."""

    counted: int = 4
    fewest: int = 2  # the players that it takes to make a team

    def __post_init__(self) -> None:
        _check(self.counted, "The number of scores that count", 1, MAX_COUNTED)
        _check(self.fewest, "The smallest team", 1, MAX_COUNTED)


@dataclass(frozen=True, slots=True)
class PrizeTerms:
    """What the director has decided for one player."""

    limit: int | None = None  # the rest goes to others (US Chess 32C6)
    amount: int | None = None  # is paid in place of what the rules give; nobody else's changes
    excluded: bool = False

    def __post_init__(self) -> None:
        for cents in (self.limit, self.amount):
            _check(cents, "An amount in cents", 0, MAX_CENTS)


@dataclass(frozen=True, slots=True)
class Won:
    """All that a player or a team has won."""

    entry: int  # for a team, one of its players
    team: str = ""
    place: str = ""
    prizes: tuple[tuple[str, int | None], ...] = ()  # each with its cents; None for a trophy

    @property
    def cents(self) -> int:
        return sum(cents or 0 for _, cents in self.prizes)

    @property
    def text(self) -> str:
        """Names a prize once where it is both cash and a trophy."""
        cash = [name for name, cents in self.prizes if cents is not None]
        trophies = [name for name, cents in self.prizes if cents is None]
        parts = [name + ", with trophy" * (name in trophies) for name in cash]
        return "; ".join([*parts, *(f"{name} trophy" for name in trophies if name not in cash)])


@dataclass(frozen=True, slots=True)
class Awarded:
    """The list as it stood when prizes were handed out, so that a later correction can be told from it."""

    winners: tuple[Won, ...] = ()
    ranks: Mapping[int, int] = field(default_factory=dict)  # by entry; empty if games were still out


@dataclass(frozen=True, slots=True)
class PrizeFund:
    based_on: int | None = None  # a number of entries
    categories: tuple[Category, ...] = ()
    split: Split = Split.EVEN
    whole_event: bool = False  # `based_on` is about the entries of all sections
    guarantee: int | None = None  # a percentage; None: by US Chess 32C4
    re_entry_percent: int = 50  # how much of an entry a re-entry counts as
    unrated_limit: int | None = None
    withdrawn_win: bool = False
    age_day: datetime.date | None = None  # None: the event's first day
    best_scores: BestScores | None = None
    awarded: Awarded | None = None

    def __post_init__(self) -> None:
        _check(self.based_on, "The number of entries that prizes are based on", 1, MAX_ENTRIES)
        _check(len(self.categories), "The number of lines of prizes", 0, MAX_CATEGORIES)
        for percent in (self.guarantee, self.re_entry_percent):
            _check(percent, "A percentage", 0, 100)
        _check(self.unrated_limit, "An amount in cents", 0, MAX_CENTS)
        if not self.best_scores and any(each.contest is Contest.CLUBS for each in self.categories):
            raise BadInput("A prize for club teams needs the number of scores that count for a team.")

    @property
    def announced(self) -> int:
        return sum(sum(category.cash) for category in self.categories)

    def afresh(self) -> "PrizeFund":
        """For another event."""
        return replace(self, age_day=None, awarded=None)
