"""Backups: whole copies of the tournament database, in a folder beside it."""

import datetime
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import NotFound, StorageTrouble
from tdtool.store.database import DatabaseFile

TIME = "%Y%m%dT%H%M%S.%fZ"  # in UTC, so that names sort by age whatever the clocks do
NAME = re.compile(r"(?P<time>\d{8}T\d{6}\.\d{6}Z)-(?P<reason>[a-z]+)(-(?P<event>[0-9a-f]+))?\.sqlite")


@dataclass(frozen=True, slots=True)
class Backup:
    name: str
    taken: datetime.datetime
    reason: str  # what was about to happen: pairing, import, deletion, migration, restore; or manual
    event: str | None  # the event that it was about to happen to


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def take(self, database: DatabaseFile, reason: str, event_id: str | None = None) -> str:
        """Returns the backup's name."""
        parts = [datetime.datetime.now(datetime.UTC).strftime(TIME), reason, event_id]
        name = f"{'-'.join(filter(None, parts))}.sqlite"
        database.copy_to(self.folder / name)
        return name

    def all(self) -> list[Backup]:
        """Newest first."""
        matches = (NAME.fullmatch(path.name) for path in sorted(self.folder.glob("*.sqlite"), reverse=True))
        return [Backup(each[0], _moment(each["time"]), each["reason"], each["event"]) for each in matches if each]

    def find(self, name: str) -> Backup:
        for backup in self.all():
            if backup.name == name:
                return backup
        raise NotFound("There is no such backup.")

    @contextmanager
    def scratch_copy(self, backup: Backup) -> Iterator[Path]:
        """A copy to open, which may have to be migrated. The backup itself is never written to."""
        with tempfile.TemporaryDirectory() as scratch:
            try:
                copy = Path(shutil.copyfile(self.folder / backup.name, Path(scratch, backup.name)))
            except OSError as error:
                raise StorageTrouble(f"The backup {backup.name} cannot be read: {error.strerror}.") from error
            yield copy


def _moment(text: str) -> datetime.datetime:
    return datetime.datetime.strptime(text, TIME).replace(tzinfo=datetime.UTC).astimezone()
