"""tdtool's own file: the whole event as JSON."""

import json
import re
from dataclasses import dataclass, fields
from functools import cache

from pydantic import TypeAdapter, ValidationError

from tdtool.errors import BadInput
from tdtool.tournament.consistency import check_event, check_values
from tdtool.tournament.model import ClubRules, Event, RatingInputs

FORMAT, VERSION = "tdtool", 5
MOST_GAMES, LARGEST_FIGURE = 999_999, 9_999
SCORES = {"win", "draw", "loss", "pairing_bye", "absence", "score", "points", "virtual_points", "game_points"}


@dataclass(frozen=True)
class EventFile:
    format: str
    version: int
    event: Event


@cache
def _adapter() -> TypeAdapter[EventFile]:
    return TypeAdapter(EventFile)


def write_json(event: Event, indent: int | None = 1) -> bytes:
    # Defaults are written too, so that a file keeps its meaning if a later default differs.
    return _adapter().dump_json(EventFile(FORMAT, VERSION, event), indent=indent)


def read_json(text: str) -> Event:
    try:
        head = json.loads(text, object_hook=_refuse_huge_scores)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is not valid JSON ({error})") from error
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        raise BadInput("it is JSON, but not a tdtool tournament or a section's standings from US Chess")
    if head.get("version") not in range(1, VERSION + 1):
        raise BadInput(
            f"it has format version {head.get('version')!r}, and this tdtool reads the numbers 1 to {VERSION}"
        )
    try:
        event = _adapter().validate_json(text).event
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except (ArithmeticError, TypeError) as error:
        raise BadInput(f"it has a score that is not a number ({error})") from error
    check_event(event)
    check_values(event)
    for number, section in enumerate(event.sections):
        _check_figures(f"event.sections.{number}.club_rules", section.club_rules)
        for entry in section.entries:
            for system, inputs in entry.rating_inputs.items():
                _check_figures(f"Entry {entry.id}, rating_inputs.{system}", inputs)
    return event


def _check_figures(where: str, figures: ClubRules | RatingInputs) -> None:
    """The rating formulas overflow on figures far beyond any that can be typed."""
    for name in (each.name for each in fields(figures)):
        value, most = getattr(figures, name), MOST_GAMES if "games" in name or "career" in name else LARGEST_FIGURE
        if isinstance(value, int | float) and not abs(value) <= most:  # NaN fails every comparison
            raise BadInput(f"{where}.{name}: {value!s:.40} is not a number up to {most:,}")


def _refuse_huge_scores(members: dict[str, object]) -> dict[str, object]:
    """A fraction such as "1e999999999" would take hours to write out."""
    for key in members.keys() & SCORES:
        if re.search(r"\d[eE]", str(members[key])):
            raise BadInput(f"“{key}” must be written as a fraction, such as 1/2")
    return members
