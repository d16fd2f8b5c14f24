"""The child process that builds a list: its order is a line of JSON on stdin, its reports are lines on stdout.

If tdtool is killed meanwhile, the next report cannot be written, and that ends this process too.
"""

import datetime
import sqlite3
from pathlib import Path
from typing import Any

from tdtool.actions.workers import report, serve
from tdtool.errors import StorageTrouble
from tdtool.formats.official_lists.files import open_list
from tdtool.store.list_building import build
from tdtool.store.lists import ListStore

READING_SHARE = 0.5  # of the progress bar; indexing takes about as long


def work(folder: str, upload: str, target: str, name: str, written: str, system: str | None) -> None:
    store, size = ListStore(Path(folder)), Path(upload).stat().st_size
    with (
        Path(upload).open("rb") as stream,
        open_list(stream, name, datetime.date.fromisoformat(written), system) as file,
    ):
        key = file.reading.list

        def reading(count: int) -> None:
            report(step=f"Reading: {count:,} players so far", share=READING_SHARE * stream.tell() / size)

        def indexing(share: float) -> None:
            report(step="Indexing the names", share=READING_SHARE + (1 - READING_SHARE) * share)

        count = build(Path(target), store.path(key) if key in store.held() else None, file, reading, indexing)
        report(built=key, systems=file.reading.systems, count=count, left_out=file.reading.left_out.reasons)


def work_or_report(**order: Any) -> None:
    try:
        work(**order)
    except BrokenPipeError:
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        raise StorageTrouble(f"The list could not be stored: {error}") from error


if __name__ == "__main__":
    serve(work_or_report)
