"""The official lists that are held: a disposable database for each federation."""

import datetime
import sqlite3
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tdtool.errors import StorageTrouble
from tdtool.formats.official_lists.rows import INACTIVE, ListRow
from tdtool.store.disk import move_over
from tdtool.store.list_building import FORMAT, LONGEST_PREFIX, PLACE_MARK
from tdtool.tournament.listed import FIDE, LIST_NAMES, SPEEDS, USCHESS, Edition, Listed, ListedRating

CANDIDATES = 40  # from each question to the index
MOST_TERMS = 200


@dataclass(frozen=True, slots=True)
class HeldList:
    key: str
    players: int
    editions: tuple[Edition, ...]  # slowest first


class ListStore:
    """Windows cannot replace an open file. So a list is open only during one question, under the lock of the swap."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.sqlite"

    def held(self) -> dict[str, HeldList]:
        """A list that is damaged, or of another format, counts as not held: importing it again is the repair."""
        lists = {}
        for key in LIST_NAMES:
            try:
                with self._open(key) as db:
                    if db.execute("PRAGMA user_version").fetchone() == (FORMAT,):
                        lists[key] = HeldList(key, db.execute("SELECT * FROM totals").fetchone()[0], _editions(db, key))
            except StorageTrouble:
                continue
        return lists

    def by_ids(self, key: str, ids: Iterable[int]) -> dict[int, Listed]:
        with self._open(key) as db:
            return _players(db, key, "id = ?", ids)

    def members_with_fide_id(self, fide_id: int) -> list[Listed]:
        with self._open(USCHESS) as db:
            return list(_players(db, USCHESS, "fide_id > 0 AND fide_id = ?", [fide_id]).values())

    def candidates(self, key: str, words: Sequence[str], home: str = "") -> list[Listed]:
        """The strongest players with exactly these words, with words that begin so, and such players from `home`.

        The words are those of `spelling.words`. One after the first may also be a federation, state or birth year.
        """
        with self._open(key) as db:
            begun = " AND ".join(_beginning(db, word, or_place=index > 0) for index, word in enumerate(words))
            ranks = _first_matches(db, begun)
            if len(ranks) == CANDIDATES:
                ranks |= _first_matches(db, " AND ".join(map(_quoted, words)))
                ranks |= _first_matches(db, f"{_quoted(PLACE_MARK + home)} AND {begun}") if home else set()
            return list(_players(db, key, "rowid = ?", sorted(ranks)).values())

    def swap_in(self, key: str, built: Path) -> None:
        with self._lock, self._reporting(key):
            move_over(built, self.path(key))

    def remove(self, key: str) -> None:
        with self._lock, self._reporting(key):
            self.path(key).unlink(missing_ok=True)

    @contextmanager
    def _open(self, key: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._reporting(key):
            self.path(key).stat()  # connecting would create a missing file
            with closing(sqlite3.connect(self.path(key))) as db:
                yield db

    @contextmanager
    def _reporting(self, key: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StorageTrouble(f"The {LIST_NAMES[key]} list cannot be used: {error}. Import it again.") from error


def _first_matches(db: sqlite3.Connection, question: str, most: int = CANDIDATES) -> set[int]:
    found = db.execute("SELECT rowid FROM names WHERE names MATCH ? ORDER BY rowid LIMIT ?", [question, most])
    return {rank for (rank,) in found}


def _beginning(db: sqlite3.Connection, word: str, *, or_place: bool) -> str:
    """The question for names with a word that begins with `word`."""
    if len(word) > LONGEST_PREFIX:
        # For such a prefix SQLite gathers all matches before it gives one; for whole words it does not.
        between = "SELECT term FROM terms WHERE term >= ? AND term < ? LIMIT ?"
        terms = [term for (term,) in db.execute(between, [word, word + chr(sys.maxunicode), MOST_TERMS])]
        if len(terms) < MOST_TERMS:
            return f"({' OR '.join(map(_quoted, terms or [word]))})"
    elif or_place and _first_matches(db, place := _quoted(PLACE_MARK + word), 1):
        return f"({_quoted(word)}* OR {place})"
    return f"{_quoted(word)}*"


def _quoted(word: str) -> str:
    """As a string of the index's query language, in which nothing is an operator."""
    return '"' + word.replace('"', '""') + '"'


def _editions(db: sqlite3.Connection, key: str) -> tuple[Edition, ...]:
    found = {
        system: Edition(system, datetime.date.fromisoformat(date), bool(stated), filename, rated)
        for system, date, stated, filename, rated in db.execute("SELECT * FROM editions")
    }
    return tuple(found[system] for system in SPEEDS[key] if system in found)


def _players(db: sqlite3.Connection, key: str, where: str, values: Iterable[int]) -> dict[int, Listed]:
    sources = {edition.system: edition.source for edition in _editions(db, key)}
    rows = (ListRow(*row) for each in values for row in db.execute(f"SELECT * FROM players WHERE {where}", [each]))
    return {row.id: _listed(key, row, sources) for row in rows}


def _listed(key: str, row: ListRow, sources: dict[str, str]) -> Listed:
    pairs = ((row.rating_1, row.count_1), (row.rating_2, row.count_2), (row.rating_3, row.count_3))
    ratings = {
        system: _rating(key, sources[system], *pair)
        for system, pair in zip(SPEEDS[key], pairs, strict=True)
        if system in sources
    }
    fide_id = row.id if key == FIDE else row.fide_id
    return Listed(
        key,
        row.name,
        ratings,
        fide_id=str(fide_id) if fide_id else None,
        uschess_id=None if key == FIDE else f"{row.id:08}",
        title=row.title or None,
        federation=row.federation or None,
        born=str(row.born) if row.born else None,
        sex=row.sex or None,
        state=row.state or None,
        expires=datetime.date.fromisoformat(row.expires) if row.expires else None,
        inactive=row.status == INACTIVE,
    )


def _rating(key: str, source: str, rating: int, count: int) -> ListedRating:
    if not rating:
        return ListedRating(source, None)
    if key == FIDE:
        return ListedRating(source, rating, k=count or None)
    return ListedRating(source, rating, provisional=count != 0, games=count if count > 0 else None)
