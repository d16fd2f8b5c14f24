"""A game's time control, from its PGN tags, and the class that it belongs to."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tdtool.tournament.time_control import read_time_control

# The PGN standard's periods (section 9.6.1), in seconds: 300+3, or 40/5400+30:1800+30.
PERIOD = re.compile(r"(?:(?P<moves>\d{1,3})/)?(?P<seconds>\d{1,8})(?:\+(?P<increment>\d{1,4}(?:\.\d{1,3})?))?")
CLOCK = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?)")
USUAL_MOVES = 40
MOST_MINUTES = 150
HALF_A_DAY = 43_200


class Speed(IntEnum):
    """The library stores the numbers."""

    UNKNOWN = 0
    BULLET = 1
    BLITZ = 2
    RAPID = 3
    CLASSICAL = 4
    CORRESPONDENCE = 5

    def __str__(self) -> str:
        return self.name.lower()


# Lichess's classes, by a player's seconds for 40 moves. FIDE's have no bullet.
FASTER_THAN = {Speed.BULLET: 180, Speed.BLITZ: 480, Speed.RAPID: 1500, Speed.CLASSICAL: HALF_A_DAY}
KNOWN_SPEEDS = {str(speed): speed for speed in Speed if speed}
NAMED_SPEED = re.compile(rf"\b({'|'.join(KNOWN_SPEEDS)})\b")


class Control(NamedTuple):
    """In seconds: the first period's, and what each move adds. One that is `typed` was given in minutes."""

    base: int
    increment: float
    typed: bool = False


def control_of(tag: str, online: bool, first_clock: float | None) -> Control | None:
    """The standard has seconds, but people type 90+30 and 60+5 and mean minutes. A clock time settles it."""
    if not (period := PERIOD.fullmatch(tag.partition(":")[0])):
        return _in_words(tag) if tag else None
    base, increment = int(period["seconds"]), float(period["increment"] or 0)
    if first_clock:
        in_minutes = 0 < base <= MOST_MINUTES and first_clock > 20 * base + increment
    else:
        in_minutes = not online and (base < 30 or (base <= MOST_MINUTES and (increment > 2 or bool(period["moves"]))))
    return Control(base * 60 if in_minutes else base, increment, in_minutes) if base or increment else None


@lru_cache(maxsize=1024)
def speed_of(control: Control | None, event: str, online: bool) -> Speed:
    """Without a time control, the event's name may tell, unless it is a "Rapid and Blitz"."""
    words = set(NAMED_SPEED.findall(event.lower()))
    named = KNOWN_SPEEDS[words.pop()] if len(words) == 1 else Speed.UNKNOWN
    if control is None:
        return named
    seconds = control.base + USUAL_MOVES * control.increment
    speed = next((speed for speed, limit in FASTER_THAN.items() if seconds < limit), Speed.CORRESPONDENCE)
    # At a board, 25+10 is rapid, as anything is with under an hour for 60 moves (the Laws, A.1).
    at_a_board = not online and (control.typed or named is Speed.RAPID)
    return min(speed, Speed.RAPID) if at_a_board and control.base + 60 * control.increment < 3600 else speed


def clock_seconds(clock: str) -> float | None:
    if not (parts := CLOCK.fullmatch(clock)):
        return None
    hours, minutes, seconds = (float(part or 0) for part in parts.groups())
    return 3600 * hours + 60 * minutes + seconds


@lru_cache(maxsize=1024)
def _in_words(tag: str) -> Control | None:
    written = read_time_control(tag)
    return Control(written.periods[0][1] * 60, 0 if written.delay else written.seconds, True) if written else None
