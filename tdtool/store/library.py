"""library.sqlite: the games of files, accounts and reviews, and where each came from."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from tdtool.errors import NotFound
from tdtool.review.library.copies import Copy
from tdtool.review.library.heading import Heading
from tdtool.review.library.selection import Facts
from tdtool.store.database import DatabaseFile, among
from tdtool.store.library_adding import HEADING, Adding, heading_in
from tdtool.store.library_index import forget_games, read_facts, visits_to
from tdtool.store.library_names import Names
from tdtool.store.library_schema import MIGRATIONS

FILE_NAME = "library.sqlite"

Kind = Literal["file", "lichess", "chesscom", "reviews"]


@dataclass(frozen=True)
class Source:
    """`left_out` says in words what a file had besides its `games`."""

    id: int
    kind: Kind
    name: str
    added: date
    games: int
    left_out: str


class LibraryStore:
    def __init__(self, folder: Path) -> None:
        self.file = DatabaseFile(folder / FILE_NAME, MIGRATIONS)
        self.names = Names(self.file)
        with self.file.reading() as db:
            # Fingerprints land all over their index, which SQLite's usual 2 MB cannot hold.
            db.execute("PRAGMA cache_size=-16000")

    def begin_file(self, name: str) -> int:
        """Its games are removed again by `remove_unfinished`, until `finish_file` is called."""
        with self.file.writing() as db:
            return _add_source(db, "file", name)

    def finish_file(self, source: int, left_out: str) -> None:
        """It takes the place of an earlier file of the same name, if it has all of that one's games."""
        with self.file.writing() as db:
            db.execute("UPDATE sources SET complete = 1, left_out = ? WHERE id = ?", [left_out, source])
            earlier = db.execute(
                """SELECT id FROM sources
                WHERE kind = 'file' AND complete AND id != :new AND name = (SELECT name FROM sources WHERE id = :new)
                AND NOT EXISTS (SELECT game FROM holdings WHERE source = sources.id
                                EXCEPT SELECT game FROM holdings WHERE source = :new)""",
                {"new": source},
            )
            for (each,) in earlier.fetchall():
                _remove_source(db, each)

    def lasting_source(self, kind: Kind, name: str = "") -> int:
        """An account or the reviews, which gain games over time. It is added if it is new."""
        with self.file.writing() as db:
            held = db.execute("SELECT id FROM sources WHERE kind = ? AND name = ? COLLATE NOCASE", [kind, name])
            return int(row[0]) if (row := held.fetchone()) else _add_source(db, kind, name)

    def bookmark(self, kind: Kind, name: str) -> tuple[int, ...]:
        """Empty for an account that was never fetched."""
        with self.file.reading() as db:
            row = db.execute("SELECT bookmark FROM sources WHERE kind = ? AND name = ? COLLATE NOCASE", [kind, name])
            return tuple(json.loads((row.fetchone() or [None])[0] or "[]"))

    def note_fetch(self, source: int, bookmark: Sequence[int]) -> None:
        with self.file.writing() as db:
            db.execute(
                "UPDATE sources SET bookmark = ?, added_at = ? WHERE id = ?", [json.dumps(bookmark), _now(), source]
            )

    def add(self, adding: Adding, copies: Sequence[Copy]) -> list[int]:
        with self.file.writing() as db:
            return adding.add(db, copies)

    def sources(self) -> list[Source]:
        """The latest first."""
        with self.file.reading() as db:
            rows = db.execute("""
                SELECT id, kind, name, added_at, (SELECT count(*) FROM holdings WHERE source = sources.id), left_out
                FROM sources WHERE complete ORDER BY added_at DESC, id DESC""").fetchall()
        return [
            Source(each, kind, name, datetime.fromisoformat(added).astimezone().date(), games, left_out)
            for each, kind, name, added, games, left_out in rows
            if games or kind != "reviews"
        ]

    def remove(self, source: int) -> int:
        """Gives the number of games that went with it: those that no other source has."""
        with self.file.writing() as db:
            if not db.execute("SELECT 1 FROM sources WHERE id = ? AND kind != 'reviews'", [source]).fetchone():
                raise NotFound("That file or account is not in the library any more.")
            return _remove_source(db, source)

    def remove_unfinished(self) -> None:
        with self.file.writing() as db:
            for (source,) in db.execute("SELECT id FROM sources WHERE NOT complete").fetchall():
                _remove_source(db, source)

    def count(self) -> int:
        with self.file.reading() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def facts(self) -> Facts:
        with self.file.reading() as db:
            return read_facts(db)

    def position(self, key: int) -> tuple[NDArray[np.void], Facts]:
        """The visits to it, and the facts of all games as they were at the same moment."""
        with self.file.reading() as db:
            return visits_to(db, key), read_facts(db)

    def headings(self, ids: Collection[int]) -> dict[int, Heading]:
        with self.file.reading() as db:
            rows = db.execute(f"SELECT id, {HEADING} FROM games WHERE id {among(ids)}")
            return {game: heading_in(row) for game, *row in rows}

    def pgn(self, game: int) -> str:
        with self.file.reading() as db:
            if not (row := db.execute(f"SELECT pgn FROM games WHERE id {among([game])}").fetchone()):
                raise NotFound("That game is not in the library any more.")
            return str(row[0])

    def close(self) -> None:
        self.file.close()


def release(db: Database, source: int, games: Collection[int] | None = None) -> int:
    """Take these games, or all, from a source. Gives the number of those that no source has now, and are deleted."""
    these = f"source = ? AND game {among(games)}" if games is not None else "source = ?"
    alone = "NOT EXISTS (SELECT 1 FROM holdings other WHERE other.game = own.game AND other.source != own.source)"
    orphans = [game for (game,) in db.execute(f"SELECT game FROM holdings own WHERE {these} AND {alone}", [source])]
    db.execute(f"DELETE FROM holdings WHERE {these}", [source])
    db.conn.executemany("DELETE FROM games WHERE id = ?", ((game,) for game in orphans))
    forget_games(db, orphans)
    return len(orphans)


def _add_source(db: Database, kind: Kind, name: str) -> int:
    insert = "INSERT INTO sources (kind, name, added_at, complete) VALUES (?, ?, ?, ?)"
    return db.execute(insert, [kind, name, _now(), kind != "file"]).lastrowid or 0


def _remove_source(db: Database, source: int) -> int:
    db.execute("DELETE FROM sources WHERE id = ?", [source])
    return release(db, source)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
