"""A time control, read from the ways in which directors write one."""

import re
from dataclasses import dataclass

from tdtool.tournament.model import Event, Section
from tdtool.tournament.values import MAX_TEXT

_MINUTES = r"(?:minutes?|mins?|m|')(?![a-z'])\.?"
_SECONDS = r"(?:seconds?|secs?|s|\"|'')(?![a-z])\.?"
_KIND = r"(?<![a-z])(?:delay|d|increment|inc|i)(?![a-z])"
_REWORDINGS = (
    (r"(?:starting )?from move (?:1|one)|(?:per |a |/ ?)move\b", " "),
    (rf"(\d+) ?{_MINUTES} ?(?:for|/) ?(?:the first )?(\d+)(?: ?moves)?", r"\2/\1 min"),
    (r"(\d+) ?moves ?(?:in|/) ?(\d+)", r"\1/\2"),
)
# d5, inc 30; 30 sec increment; and a bare +30, unless it is a further period's minutes.
_EXTRA = re.compile(
    rf"{_KIND} ?(?:of |/)? ?(\d+)(?: ?{_SECONDS})?"
    rf"|(\d+) ?{_SECONDS}(?: ?{_KIND})?"
    rf"|\+ ?(\d+)(?!\d| ?(?:/|{_MINUTES}|{_SECONDS}))(?: ?{_KIND})?"
    rf"|[,;] ?(\d+)(?: ?{_KIND})?$"
)
_PERIOD = re.compile(rf"(?:(\d+) ?/ ?)?(\d+)(?: ?{_MINUTES})?")
_FILLING = re.compile(
    r"[ ,;:/+.()]|\b(?:g|game|sd|in|with|an?|and|plus|then|followed by|for|the|rest|of|all|moves|each|per|player)\b"
)
_MERGED_NOTE = re.compile(r"(?:^|; )[^;]+ to round \d+: ")


@dataclass(frozen=True, slots=True)
class TimeControl:
    periods: tuple[tuple[int | None, int], ...]  # moves and minutes; the last has no number of moves
    seconds: int = 0  # for each move
    delay: bool = False  # otherwise those are an increment

    @property
    def length(self) -> int:
        """The minutes that a player has for 60 moves, by which both federations class a game."""
        return sum(minutes for _, minutes in self.periods) + self.seconds


def read_time_control(text: str) -> TimeControl | None:
    """None for a text that is anything but one time control."""
    plain = " ".join(text[:MAX_TEXT].lower().replace("’", "'").replace("”", '"').split())
    for pattern, words in _REWORDINGS:
        plain = re.sub(pattern, words, plain)
    extras = {
        (int("".join(each.groups(""))), "d" in re.sub("seconds?", "", each[0])) for each in _EXTRA.finditer(plain)
    }
    plain = _EXTRA.sub(" ", plain)
    periods = [(int(moves) if moves else None, int(minutes)) for moves, minutes in _PERIOD.findall(plain)]
    unknown = _FILLING.sub("", _PERIOD.sub(" ", plain))
    if unknown or len(extras) > 1 or [moves for moves, _ in periods if not moves] != [None] or periods[-1][0]:
        return None
    if all(minutes >= 300 and minutes % 60 == 0 for _, minutes in periods):  # TRF's code, which is in seconds
        periods = [(moves, seconds // 60) for moves, seconds in periods]
    control = TimeControl(tuple(periods), *next(iter(extras), (0, False)))
    return control if control.length < 1000 else None


def time_controls_of(event: Event, section: Section) -> list[str]:
    """The section's own or the event's, and then those of the schedules that have merged into it."""
    own, *merged = _MERGED_NOTE.split(section.time_control)
    return [own or event.time_control, *merged]


def with_merged_clock(time_control: str, schedule: Section) -> str:
    """With a note of the time control at which a schedule played until it merged."""
    note = f"{schedule.name} to round {len(schedule.rounds)}: {schedule.time_control}"
    return f"{time_control}; {note}" if time_control else note


def without_merged_clocks(time_control: str) -> str:
    """A section's time control as it was before schedules left their notes in it."""
    return _MERGED_NOTE.split(time_control)[0]
