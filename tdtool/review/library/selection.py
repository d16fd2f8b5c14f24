"""Choosing among the library's games by rating, speed, player, event and date."""

from collections.abc import Collection
from dataclasses import dataclass, field

import chess
import numpy as np
from numpy.typing import NDArray

from tdtool.review.library.speed import Speed

# A row for each game, at its id. Names and the event are ids too. What is unknown is 0, and so is a deleted game.
FACTS = np.dtype(
    [
        *(("outcome", "u1"), ("speed", "u1"), ("white_rating", "<u2"), ("black_rating", "<u2")),
        *(("day", "<u4"), ("white", "<u4"), ("black", "<u4"), ("event", "<u4")),
    ]
)
Facts = NDArray[np.void]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Selection:
    """None selects all. Both players' ratings must be in the range, and `names` must have played `side`."""

    side: chess.Color = chess.WHITE
    min_rating: int | None = None
    max_rating: int | None = None
    speeds: Collection[Speed] | None = None
    names: Collection[int] | None = None
    events: Collection[int] | None = None
    first_day: int | None = None
    last_day: int | None = None


@dataclass(frozen=True)
class Selected:
    """`unknown` counts the games that might have passed, by what they lack: ratings, a time control or a date."""

    passed: Flags
    unknown: dict[str, int] = field(default_factory=dict)


def select(facts: Facts, wanted: Selection) -> Selected:
    possible = facts["outcome"] != 0
    if wanted.names is not None:
        possible &= np.isin(facts[chess.COLOR_NAMES[wanted.side]], list(wanted.names))
    if wanted.events is not None:
        possible &= np.isin(facts["event"], list(wanted.events))
    lacking: dict[str, Flags] = {}
    if wanted.min_rating is not None or wanted.max_rating is not None:
        ratings = facts["white_rating"], facts["black_rating"]
        lacking["ratings"] = np.minimum(*ratings) == 0
        for rating in ratings:
            possible &= (rating == 0) | _is_within(rating, wanted.min_rating, wanted.max_rating)
    if wanted.speeds is not None:
        lacking["a time control"] = facts["speed"] == Speed.UNKNOWN
        possible &= np.isin(facts["speed"], [Speed.UNKNOWN, *wanted.speeds])
    if wanted.first_day is not None or wanted.last_day is not None:
        earliest, latest = _span(facts["day"])
        surely = _is_within(earliest, wanted.first_day, None) & _is_within(latest, None, wanted.last_day)
        lacking["an exact date"] = ~surely
        possible &= _is_within(latest, wanted.first_day, None) & _is_within(earliest, None, wanted.last_day)
    unknown = {what: count for what, games in lacking.items() if (count := int(np.count_nonzero(games & possible)))}
    for games in lacking.values():
        possible &= ~games
    return Selected(possible, unknown)


def span_of(day: int) -> tuple[int, int]:
    """The first and the last day that a date can mean."""
    earliest, latest = _span(np.array([day], np.uint32))
    return int(earliest[0]), int(latest[0])


def _span(days: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    no_year, no_month, no_day = days == 0, days % 10_000 == 0, days % 100 == 0
    return days + no_month * 100 + no_day, days + no_year * 99_990_000 + no_month * 1200 + no_day * 31


def _is_within(values: NDArray[np.integer], least: int | None, most: int | None) -> Flags:
    within: Flags = (values >= (least or 0)) & (most is None or values <= most)
    return within
