"""Backups: whole copies of the tournament database in one folder, and which of them are worth keeping."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import NotFound
from tdtool.store.database import DatabaseFile
from tdtool.store.disk import UNFINISHED

FOLDER_NAME = "backups"
TIME = "%Y%m%dT%H%M%S.%fZ"  # in UTC, so that names sort by age whatever the time zone
NAME = re.compile(r"(?P<time>\d{8}T\d{6}\.\d{6}Z)-(?P<reason>[a-z]+)(-(?P<event>[0-9a-f]+))?\.sqlite")
AUTOMATIC, MANUAL, UPGRADE = "automatic", "manual", "migration"
LATEST_AUTOMATIC, LATEST_OTHERS = 3, 20
# So many hours, days, months and years keep their last backup. Only those count that have one, so neither a summer's
# break nor a wrong clock empties the folder.
PERIODS = {"%Y%m%d%H": 24, "%Y%m%d": 14, "%Y%m": 12, "%Y": 100}
LONGEST_WRITE = datetime.timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken: datetime.datetime
    reason: str  # one of the three above, or what was about to happen: pairing, import, deletion, restore, ...
    event: str | None  # the event that it was about to happen to

    @property
    def name(self) -> str:
        return self.path.name


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def take(self, database: DatabaseFile, reason: str, event_id: str | None = None) -> str:
        """Returns the backup's name."""
        parts = [now().strftime(TIME), reason, event_id]
        name = f"{'-'.join(filter(None, parts))}.sqlite"
        database.copy_to(self.folder / name)
        return name

    def all(self) -> list[Backup]:
        """Newest first. None in a folder that cannot be read."""
        found = []
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.sqlite"), reverse=True):
                with suppress(ValueError):
                    if named := NAME.fullmatch(path.name):
                        found.append(Backup(path, _moment(named["time"]), named["reason"], named["event"]))
        return found

    def find(self, name: str) -> Backup:
        return named(self.all(), name)

    def thin(self) -> None:
        """Only files that tdtool named are deleted. One that cannot be is left for the next time."""
        moment, backups = now(), self.all()
        for each in set(backups) - worth_keeping(backups, moment):
            with suppress(OSError):
                each.path.unlink()
        with suppress(OSError):
            for path in self.folder.glob(UNFINISHED):  # what a power cut left
                if path.stat().st_mtime < (moment - LONGEST_WRITE).timestamp():
                    path.unlink()


def named(backups: Sequence[Backup], name: str) -> Backup:
    for backup in backups:
        if backup.name == name:
            return backup
    raise NotFound("There is no such backup, or not any more.")


def worth_keeping(backups: Sequence[Backup], moment: datetime.datetime) -> set[Backup]:
    """`backups` come newest first. If the clock was put back, those from its future must not crowd out the new ones."""
    past = [each for each in backups if each.taken <= moment]
    kept = {each for each in backups if each.reason in (MANUAL, UPGRADE) or each.taken > moment}
    kept.update([each for each in past if each.reason == AUTOMATIC][:LATEST_AUTOMATIC])
    kept.update([each for each in past if each.reason != AUTOMATIC][:LATEST_OTHERS])
    for period, most in PERIODS.items():
        last_of = {each.taken.strftime(period): each for each in reversed(past)}
        kept.update(list(last_of.values())[-most:])
    return kept


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _moment(text: str) -> datetime.datetime:
    return datetime.datetime.strptime(text, TIME).replace(tzinfo=datetime.UTC).astimezone()
