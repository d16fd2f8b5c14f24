"""What the disk and SQLite report, in a director's words."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from tdtool.errors import Damaged, StorageTrouble

TOURNAMENTS = "tournaments.sqlite"
DAMAGED = f"{TOURNAMENTS} is damaged. Quit tdtool and start it again: it will offer the latest good backup."
FULL, READ_ONLY, GONE, BUSY, UNREADABLE = (
    "the disk is full",
    "it is read-only",
    "it is not there any more",
    "another program is using it",
    "it is damaged",
)
ADVICE = {
    FULL: "Free some space, and try again.",
    READ_ONLY: "Allow writing to it and to its folder, and try again.",
    GONE: "Put it back, or quit tdtool and start it again.",
    BUSY: "Close that program, and try again.",
}
BY_NUMBER = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), READ_ONLY),
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO), GONE),
    errno.ENOTDIR: "a file has the name of one of its folders",
    errno.EEXIST: "a file has the name of one of its folders",
}
BY_NAME = {
    "SQLITE_FULL": FULL,
    "SQLITE_READONLY_DBMOVED": GONE,
    "SQLITE_READONLY": READ_ONLY,
    "SQLITE_PERM": READ_ONLY,
    "SQLITE_BUSY": BUSY,
    "SQLITE_CORRUPT": UNREADABLE,
    "SQLITE_NOTADB": UNREADABLE,
}
NEARLY_FULL = 1_000_000


def cause_of(path: Path, error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return BY_NUMBER.get(error.errno or 0) or (error.strerror or str(error)).lower()
    # Python's own error has no name: it is about text that is not UTF-8.
    name = getattr(error, "sqlite_errorname", None) or "SQLITE_CORRUPT"
    if known := next((cause for start, cause in BY_NAME.items() if name.startswith(start)), None):
        return known
    if str(error).startswith(("no such table", "no such column", "unsupported file format")):
        return UNREADABLE
    # SQLite calls it an I/O error, or cannot open its journal, when there is no room even for that.
    with suppress(OSError):
        if shutil.disk_usage(path.parent).free < NEARLY_FULL:
            return FULL
    if name.startswith("SQLITE_CANTOPEN") and not path.is_dir():
        return READ_ONLY if path.parent.is_dir() else GONE
    return str(error)


def damaged(path: Path) -> str:
    if path.name == TOURNAMENTS:
        return DAMAGED
    return f"{path} is damaged. The tournaments do not need it. Quit tdtool and move it away, and a new one is begun."


def trouble_with(path: Path, error: OSError | sqlite3.Error) -> StorageTrouble:
    cause = cause_of(path, error)
    if cause == UNREADABLE:
        return Damaged(damaged(path))
    return StorageTrouble(f"Nothing was saved, because {cause}: {path}. {ADVICE.get(cause, '')}".strip())
