"""Backups: whole copies of the tournament database in one folder, and which of them are worth keeping."""

import datetime
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import NotFound
from tdtool.store.database import DatabaseFile
from tdtool.store.disk import UNFINISHED

FOLDER_NAME = "backups"
TIME = "%Y%m%dT%H%M%S.%fZ"  # in UTC, so that names sort by age whatever the time zone
NAME = re.compile(r"\d{8}T\d{6}\.\d{6}Z-(?P<reason>[a-z]+)(-(?P<event>[0-9a-f]+))?\.sqlite")
AUTOMATIC, MANUAL, UPGRADE = "automatic", "manual", "migration"
FOR_GOOD = (MANUAL, UPGRADE)
LATEST_AUTOMATIC, LATEST_OTHERS, KEPT_WHEN_FULL, SPARE_BYTES = 3, 20, 2, 5_000_000
# So many hours, days, months and years keep their last backup. Only those count that have one, so neither a summer's
# break nor a wrong clock empties the folder.
PERIODS = {"%Y%m%d%H": 24, "%Y%m%d": 14, "%Y%m": 12, "%Y": 100}
LONGEST_WRITE, TICK = datetime.timedelta(hours=1), datetime.timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken: datetime.datetime
    reason: str  # one of the three above, or what was about to happen: pairing, import, deletion, restore, ...
    event: str | None  # the event that it was about to happen to

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def when(self) -> str:
        return f"{self.taken:%d %b %Y, %H:%M:%S}"


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def take(self, database: DatabaseFile, reason: str, event_id: str | None = None) -> str:
        """Returns the backup's name, which sorts after all the others even if the clock has been put back."""
        with suppress(OSError):
            self.make_room(database.path.stat().st_size)
        moment = max([now(), *(_moment(each.name) + TICK for each in self.all()[:1])])
        name = f"{'-'.join(filter(None, [moment.strftime(TIME), reason, event_id]))}.sqlite"
        database.copy_to(self.folder / name)
        return name

    def make_room(self, size: int) -> None:
        """On a full disk the oldest make way, but for the latest and those kept for good. Raises OSError."""
        spare = [each for each in self.all()[KEPT_WHEN_FULL:] if each.reason not in FOR_GOOD]
        while spare and shutil.disk_usage(self.folder).free < size + SPARE_BYTES:
            spare.pop().path.unlink()

    def all(self) -> list[Backup]:
        """Newest first. None in a folder that cannot be read."""
        found = []
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.sqlite"), reverse=True):
                with suppress(ValueError, OSError):
                    if named := NAME.fullmatch(path.name):
                        found.append(Backup(path, _taken(path), named["reason"], named["event"]))
        return found

    def thin(self) -> None:
        """Only files that tdtool named are deleted. One that cannot be is left for the next time."""
        backups = self.all()
        for each in set(backups) - worth_keeping(backups):
            with suppress(OSError):
                each.path.unlink()
        with suppress(OSError):
            for path in self.folder.glob(UNFINISHED):  # what a power cut left
                if path.stat().st_mtime < (now() - LONGEST_WRITE).timestamp():
                    path.unlink()


def named(backups: Sequence[Backup], name: str) -> Backup:
    for backup in backups:
        if backup.name == name:
            return backup
    raise NotFound("There is no such backup, or not any more.")


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    """`backups` come newest first."""
    kept = {each for each in backups if each.reason in FOR_GOOD}
    kept.update([each for each in backups if each.reason == AUTOMATIC][:LATEST_AUTOMATIC])
    kept.update([each for each in backups if each.reason != AUTOMATIC][:LATEST_OTHERS])
    for period, most in PERIODS.items():
        last_of = {each.taken.strftime(period): each for each in reversed(backups)}
        kept.update(list(last_of.values())[-most:])
    return kept


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _taken(path: Path) -> datetime.datetime:
    """A name from the future only keeps the order. The file knows when it was written."""
    moment = _moment(path.name)
    return (
        moment.astimezone() if moment <= now() else datetime.datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    )


def _moment(name: str) -> datetime.datetime:
    return datetime.datetime.strptime(name.partition("-")[0], TIME).replace(tzinfo=datetime.UTC)
