"""A line for each tournament. The lines are kept in a file, because loading years of events would slow every start."""

import datetime
import json
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from tdtool import __version__
from tdtool.errors import Damaged
from tdtool.store.disk import replace_file
from tdtool.store.events import EventStore
from tdtool.tournament.model import Event
from tdtool.tournament.progress import progress_of_all, system_name

FILE_NAME = "tournament-list.json"


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    dates: str = ""
    system: str = ""
    players: int = 0
    state: str = ""
    sections: int = 1
    first_section: int = 1


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    changed: datetime.datetime
    line: Line
    parted: bool


def tournament_list(store: EventStore, data_folder: Path) -> list[Listed]:
    """The last changed first."""
    path, kept, lines, listed = data_folder / FILE_NAME, {}, {}, []
    with suppress(OSError, ValueError, TypeError, AttributeError):
        kept = {key: Line(*fields) for key, fields in json.loads(path.read_bytes()).items()}
    for last in (each for each in store.last_changes() if not each.deleted):
        key = f"{__version__} {last.event} {last.key}"
        try:
            line = lines[key] = kept.get(key) or _line_of(store.load(last.event).event)
        except Damaged:
            line = Line(store.names()[last.event], state="Damaged")
        listed.append(Listed(last.event, last.at, line, last.parted))
    if lines != kept:
        with suppress(OSError):
            replace_file(path, json.dumps({key: astuple(line) for key, line in lines.items()}).encode())
    return listed


def _line_of(event: Event) -> Line:
    first, sections = event.sections[0], len(event.sections)
    state = progress_of_all(event.sections)
    return Line(event.name, event.dates, system_name(first), len(event.entries()), state, sections, first.id)
