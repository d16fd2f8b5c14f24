"""Opening a database: its format version, its migrations, and transactions that reach the disk."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from sqlite_utils import Database, Migrations

from tdtool.errors import StorageTrouble
from tdtool.store.disk import replacing
from tdtool.store.trouble import trouble_with

Migration = Callable[[Database], None]
NEWER = "newer_format"
UNSYNCED = "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"


class DatabaseFile:
    """One SQLite file shared by all threads. Its format version is the number of migrations applied.

    A file of a newer format is refused untouched. `before_migration` is given the open file before an
    older one is upgraded, to back it up.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[Migration],
        before_migration: Callable[["DatabaseFile"], object] | None = None,
    ) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._reporting():
            path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(path, timeout=30, check_same_thread=False, isolation_level=None)
            try:
                self._db = Database(connection, execute_plugins=False)
                self._prepare(migrations, before_migration)
            except BaseException:
                connection.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._lock, self._reporting(), self._db.atomic():
            yield self._db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction that holds the write lock from its start and is on disk once the block ends."""
        with self._lock, self._reporting():
            self._db.conn.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._db.conn.execute("COMMIT")
            finally:
                self._db.conn.rollback()

    def copy_to(self, target: Path) -> None:
        """Write what is committed to `target`, which appears whole or not at all."""
        with self._reporting(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # Changes wait only while it is read, and not until the copy is on the disk.
            with replacing(target) as unfinished, closing(sqlite3.connect(unfinished)) as copy:
                copy.executescript(UNSYNCED)
                # A connection of its own can read while this thread's transaction holds the write lock.
                with self._lock, closing(connect_existing(self.path)) as source:
                    # Reading first gives up on another program's lock in the end, which copying would not.
                    source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
                    source.backup(copy)

    def skip_syncing(self) -> None:
        """For a temporary file, which need not outlast a power cut."""
        self._db.conn.executescript(UNSYNCED)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _prepare(
        self, migrations: Sequence[Migration], before_migration: Callable[["DatabaseFile"], object] | None
    ) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            raise StorageTrouble(
                f"{self.path} was written by a newer tdtool (format {version}; this one reads up to "
                f"{len(migrations)}). It was left untouched. Upgrade tdtool to open it.",
                code=NEWER,
            )
        # EXTRA is FULL plus a sync of the folder, which makes a rollback journal's commit survive a power
        # cut. macOS flushes the drive's own cache only with fullfsync.
        self._db.conn.executescript("PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON")
        if version == len(migrations):
            return
        if version and before_migration:
            before_migration(self)
        steps = Migrations("tdtool")
        for number, migration in enumerate(migrations, start=1):
            steps(name=f"format {number}")(partial(_migrate, migration, number))  # type: ignore[type-var]
        steps.apply(self._db)

    @contextmanager
    def _reporting(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the disk's
        except (sqlite3.DatabaseError, OSError) as error:
            raise trouble_with(path or self.path, error) from error


def connect_existing(path: Path) -> sqlite3.Connection:
    """SQLite would otherwise make an empty database where one has gone."""
    path.stat()
    return sqlite3.connect(path, timeout=30)


def among(ids: Iterable[int]) -> str:
    """SQL for being one of these, of which there may be more than a statement can have parameters."""
    return f"IN ({', '.join(f'{each:d}' for each in ids)})"


def _migrate(migration: Migration, number: int, db: Database) -> None:
    migration(db)
    db.execute(f"PRAGMA user_version={number}")
