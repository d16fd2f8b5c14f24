"""Writing a plain file safely."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNFINISHED = ".*.part"
MOVE_TRIES = 20 if os.name == "nt" else 0


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write. `path` holds the old content or the new, whenever the power fails. Raises OSError."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.part")
    try:
        yield unfinished
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        move_over(unfinished, path)
    finally:
        with suppress(OSError):
            unfinished.unlink()
    _sync_folder(path.parent)


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(data)


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def move_over(source: Path, target: Path) -> None:
    for _ in range(MOVE_TRIES):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.25)  # on Windows a virus scanner opens each new file for a moment
    source.replace(target)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tdtool-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _sync_folder(folder: Path) -> None:
    """Or a stick that is pulled out may not have the file's name yet. Windows cannot open a folder."""
    with suppress(OSError):
        opened = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(opened)
        finally:
            os.close(opened)
