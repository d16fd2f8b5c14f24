"""A game's time control, from its PGN tags, and the class that it belongs to."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tdtool.tournament.time_control import read_time_control

# The PGN standard's periods (section 9.6.1), in seconds: 300+3, or 40/5400+30:1800+30.
PERIOD = re.compile(r"(?:(?P<moves>\d{1,3})/)?(?P<seconds>\d{1,8})(?:\+(?P<increment>\d{1,4}(?:\.\d{1,3})?))?")
USUAL_MOVES = 40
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
    """In seconds: the first period's, and what each move adds."""

    base: int
    increment: float


@lru_cache(maxsize=1024)
def control_of(tag: str, online: bool) -> Control | None:
    """People type 90+30 and mean minutes. Only the game sites have games of a few seconds."""
    if period := PERIOD.fullmatch(tag.partition(":")[0]):
        base, increment = int(period["seconds"]), float(period["increment"] or 0)
        in_minutes = not online and (base < 30 or (base <= 150 and (increment >= 10 or period["moves"])))
        return Control(base * 60 if in_minutes else base, increment) if base or increment else None
    written = read_time_control(tag)
    return Control(written.periods[0][1] * 60, 0 if written.delay else written.seconds) if written else None


@lru_cache(maxsize=1024)
def speed_of(control: Control | None, event: str) -> Speed:
    """Without a time control, the event's name may tell, unless it is a "Rapid and Blitz"."""
    if control is None:
        named = set(NAMED_SPEED.findall(event.lower()))
        return KNOWN_SPEEDS[named.pop()] if len(named) == 1 else Speed.UNKNOWN
    seconds = control.base + USUAL_MOVES * control.increment
    return next((speed for speed, limit in FASTER_THAN.items() if seconds < limit), Speed.CORRESPONDENCE)
