"""What the commands over collections of games share: reading the files."""

import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from tdtool.actions.library_import import Imported, library_of
from tdtool.cli.progress import progress_bar
from tdtool.review.library.speed import KNOWN_SPEEDS
from tdtool.store.library import LibraryStore
from tdtool.tournament.notation import many

SPEEDS = click.Choice(list(KNOWN_SPEEDS), case_sensitive=False)


@contextmanager
def games_of(paths: Sequence[Path], *, keep_repeats: bool = False) -> Iterator[tuple[LibraryStore, list[Imported]]]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            # Being told to stop removes the temporary library too.
            usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, usual)
        with progress_bar() as show:

            def on_reading(name: str, share: float, games: int) -> None:
                show(f"{Path(name).name}: {many(games, 'game')}", share, 1)

            library = stack.enter_context(library_of(paths, on_reading, keep_repeats=keep_repeats))
        yield library


def left_out(files: Sequence[Imported]) -> dict[str, int]:
    kinds = ("unfinished", "unplayed", "variants", "unreadable")
    counts = {kind: sum(getattr(file.left_out, kind) for file in files) for kind in kinds}
    return counts | {"duplicates": sum(file.added.duplicates for file in files)}


def warnings_of(files: Iterable[Imported]) -> Iterator[str]:
    for file in files:
        if file.added.duplicates or file.left_out_text or not file.added.new:
            yield file.summary
        yield from file.warnings
