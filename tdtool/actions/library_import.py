"""Reading a PGN file of any size into a library, and saying what came of it."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import BadInput
from tdtool.formats.collector import collector_paused
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.pgn.collection import Collection, LeftOut
from tdtool.formats.pgn.games import NO_GAME
from tdtool.formats.pgn.stream import HEAD_BYTES, parts_of
from tdtool.formats.pgn.text import is_pgn
from tdtool.formats.reading import located
from tdtool.store.library import LibraryStore
from tdtool.store.library_adding import Added, Adding
from tdtool.tournament.notation import joined, many
from tdtool.tournament.values import tidy

# Told the file's name, the share of it that is read, and its games so far.
OnReading = Callable[[str, float, int], None]


@dataclass(frozen=True)
class Imported:
    name: str
    added: Added
    left_out: LeftOut
    remarks: Sequence[str] = ()

    @property
    def left_out_text(self) -> str:
        out = self.left_out
        counts = {
            "unfinished": out.unfinished,
            "with an arbiter's result such as 0-0": out.unplayed,
            "of another variant": out.variants,
            "that cannot be read": out.unreadable,
        }
        return joined([f"{count:,} {what}" for what, count in counts.items() if count])

    @property
    def summary(self) -> str:
        added = self.added
        text = f"{self.name}: {many(added.new, 'new game') if added.new else 'no new games'}."
        if added.duplicates:
            improved = f", of which {added.improved:,} brought more detail" * bool(added.improved)
            text += f" {many(added.duplicates, 'duplicate')}{improved}."
        return f"{text} Left out: {self.left_out_text}." if self.left_out_text else text

    @property
    def warnings(self) -> list[str]:
        more = self.left_out.unreadable - len(self.left_out.faults)
        return [
            *(f"{self.name}: {each}" for each in self.remarks),
            *(f"{self.name}, {each}" for each in self.left_out.faults),
            *[f"{self.name}: {more:,} more cannot be read."] * bool(more),
        ]


def import_file(
    store: LibraryStore, path: Path, name: str, on_reading: OnReading, *, keep_repeats: bool = False
) -> Imported:
    """After an error, the caller has the store remove what is unfinished."""
    collection, inquiry, start = Collection(), Inquiry(), ""
    with located(name):
        try:
            file, size = path.open("rb"), path.stat().st_size
        except OSError as error:
            raise BadInput(f"it cannot be read ({error.strerror}).") from error
        with file:
            adding = Adding(store.begin_file(tidy(name)), is_file=True, keep_repeats=keep_repeats)
            on_reading(name, 0, 0)
            for part in parts_of(file, inquiry):
                start = start or part.text.strip()[:HEAD_BYTES]
                with collector_paused():
                    for batch in collection.batches(part):
                        store.add(adding, batch)
                on_reading(name, file.tell() / max(1, size), collection.games)
        if start and collection.games == collection.left_out.unreadable:
            first = collection.left_out.faults[:1] if is_pgn(start) else []
            raise BadInput(f"no game in it can be read: {first[0]}" if first else f"it {NO_GAME}", code="no_game")
    imported = Imported(name, adding.added, collection.left_out, inquiry.assumptions())
    store.finish_file(adding.source, imported.left_out_text)
    return imported


@contextmanager
def library_of(
    paths: Sequence[Path], on_reading: OnReading, *, keep_repeats: bool = False
) -> Iterator[tuple[LibraryStore, list[Imported]]]:
    """A library of just these files, for as long as a command needs it."""
    with tempfile.TemporaryDirectory(prefix="tdtool-") as folder, closing(LibraryStore(Path(folder))) as store:
        store.file.skip_syncing()
        yield store, [import_file(store, path, str(path), on_reading, keep_repeats=keep_repeats) for path in paths]
