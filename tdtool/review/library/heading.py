"""What a game's tags say, in the forms that the library sorts, filters and compares by."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tdtool.review.library.speed import Speed, control_of, speed_of
from tdtool.tournament.spelling import words
from tdtool.tournament.values import fold

SITES = {"lichess": "Lichess", "chesscom": "Chess.com"}
HIGHEST_RATING = 4500
GAME_ADDRESS = re.compile(r"lichess\.org/(\w{8})(?!\w)|chess\.com/(?:game/)?(?:live|daily)/(?:game/)?(\d+)")
DATE = re.compile(r"(\d{4})(?:[./-](\d\d?|\?\?)(?:[./-](\d\d?|\?\?))?)?")
DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})")
TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?")
NUMBER = re.compile(r"\d{1,6}")
ACCOUNT = re.compile(r"[\w-]+")


class Outcome(IntEnum):
    """The library stores the numbers, and 0 where a game was deleted."""

    WHITE_WON = 1
    DRAWN = 2
    BLACK_WON = 3

    def __str__(self) -> str:
        return ("1–0", "½–½", "0–1")[self - 1]

    @property
    def whites_score(self) -> float:
        return (Outcome.BLACK_WON - self) / 2


OUTCOMES = {"1-0": Outcome.WHITE_WON, "1/2-1/2": Outcome.DRAWN, "0-1": Outcome.BLACK_WON}


class Heading(NamedTuple):
    """What is unknown is empty or 0. `day` is 20240131, or 19720000 if only the year is known."""

    white: str
    black: str
    outcome: Outcome
    white_rating: int
    black_rating: int
    event: str
    place: str
    day: int
    time: int  # in seconds of the day, from 1
    round: str
    site: str  # one of SITES
    address: str  # the game's id on that site
    speed: Speed

    @property
    def order(self) -> tuple[int, int, list[int]]:
        """Sorts games as they were played."""
        return self.day, self.time, self.round_numbers

    @property
    def round_numbers(self) -> list[int]:
        return round_numbers_of(self.round)

    @property
    def date_text(self) -> str:
        year, month, day = parts_of_day(self.day)
        return re.sub(r"(-00)+$", "", f"{year}-{month:02}-{day:02}") if year else ""


class Name(NamedTuple):
    """The same user name on two sites can be two people, so an account's name is told by its site too."""

    key: str
    site: str


def heading_of(tags: Mapping[str, str], outcome: Outcome, first_clock: float | None = None) -> Heading:
    """`tags` have their names in lower case, and no value that is only PGN's mark for an unknown."""
    tag = tags.get
    place, event = tag("site", ""), tag("event", "")
    where = f"{place} {tag('link', '')}"
    site = "lichess" if "lichess.org" in where.lower() else "chesscom" if "chess.com" in where.lower() else ""
    address = GAME_ADDRESS.search(where) if site else None
    # In a study on Lichess, the UTC tags say when the game was entered.
    day, utc_day = day_of(tag("date", "")), day_of(tag("utcdate", ""))
    return Heading(
        tag("white", ""),
        tag("black", ""),
        outcome,
        _rating(tag("whiteelo", "")),
        _rating(tag("blackelo", "")),
        event,
        place,
        day or utc_day,
        _time((tag("utctime") if day in (0, utc_day) or not utc_day else None) or tag("starttime") or tag("time")),
        tag("round", ""),
        site,
        address[1] or address[2] if address else "",
        speed_of(control_of(tag("timecontrol", ""), bool(site), first_clock), event, bool(site)),
    )


@lru_cache(maxsize=16384)
def name_of(written: str, site: str = "") -> Name:
    """The same for "Müller, Jan" and "JAN MULLER". A site's broadcasts have real names, which are no accounts."""
    if ACCOUNT.fullmatch(written):
        return Name(fold(written), site)
    return Name(" ".join(sorted(words(written))) or written, "")


@lru_cache(maxsize=4096)
def day_of(text: str) -> int:
    """As much of a date as is known, counting from the year."""
    if parts := DAY_FIRST.fullmatch(text):
        text = f"{parts[3]}.{parts[2]}.{parts[1]}"
    if not (parts := DATE.fullmatch(text)):
        return 0
    year, month, day = (int(part) if part and part.isdecimal() else 0 for part in parts.groups())
    month = month if month <= 12 else 0
    return year and year * 10_000 + month * 100 + (day if month and day <= 31 else 0)


def round_numbers_of(tag: str) -> list[int]:
    """The round, and perhaps the board or the game of a match."""
    return [int(number) for number in NUMBER.findall(tag)]


def parts_of_day(day: int) -> tuple[int, int, int]:
    return day // 10_000, day // 100 % 100, day % 100


def _time(text: str | None) -> int:
    parts = TIME.match(text) if text else None
    return 1 + int(parts[1]) * 3600 + int(parts[2]) * 60 + int(parts[3] or 0) if parts else 0


@lru_cache(maxsize=4096)
def _rating(text: str) -> int:
    """Lichess marks a provisional rating as 1500?."""
    number = NUMBER.match(text)
    return int(number[0]) if number and int(number[0]) <= HIGHEST_RATING else 0
