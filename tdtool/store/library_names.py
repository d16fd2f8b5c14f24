"""The names in the library, which of them are one person, and the events."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlite_utils import Database

from tdtool.review.library.heading import SITES, Name, name_of
from tdtool.store.database import DatabaseFile, among
from tdtool.tournament.values import fold, tidy

COLUMNS = "id, key, site, written"
MOST_WORDS = 50


@dataclass(frozen=True, slots=True)
class HeldName:
    id: int
    key: str
    site: str
    written: str

    @property
    def label(self) -> str:
        return f"{self.written} ({SITES[self.site]})" if self.site else self.written


class Names:
    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    def all(self) -> list[HeldName]:
        return self._where("1")

    def with_key(self, key: str) -> list[HeldName]:
        return self._where("key = ?", key)

    def with_any_word(self, words: Collection[str]) -> list[HeldName]:
        some = sorted(words)[:MOST_WORDS]
        return self._where(" OR ".join(["0", *("instr(key, ?)" for _ in some)]), *some)

    def with_ids(self, ids: Collection[int]) -> list[HeldName]:
        return self._where(f"id {among(ids)}")

    def linked_to(self, name: int) -> list[HeldName]:
        """This name too."""
        return self._where(f"id IN ({_person(name)})")

    def add(self, written: str, site: str = "") -> HeldName:
        """A name can be linked before it has games."""
        with self._file.writing() as db:
            added = name_id(db, name_of(written, site), written)
        return self.with_ids([added])[0]

    def link(self, name: int, other: int) -> None:
        with self._file.writing() as db:
            db.conn.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", [(name, other), (other, name)])

    def unlink(self, name: int, other: int) -> None:
        """`other` leaves, with the names that only it had brought. So a mistaken link is undone."""
        with self._file.writing() as db:
            staying = among(each for (each,) in db.execute(_person(name, without=other)).fetchall())
            db.execute(
                f"DELETE FROM links WHERE name = {other:d} AND other {staying} OR other = {other:d} AND name {staying}"
            )

    def events_with(self, words: str) -> list[int]:
        """Those that have every one of the words."""
        wanted = fold(tidy(words)).split()[:MOST_WORDS]
        with self._file.reading() as db:
            query = " AND ".join(["SELECT id FROM events WHERE 1", *("instr(folded, ?)" for _ in wanted)])
            return [each for (each,) in db.execute(query, wanted)]

    def _where(self, condition: str, *values: str) -> list[HeldName]:
        with self._file.reading() as db:
            return [
                HeldName(*row)
                for row in db.execute(f"SELECT {COLUMNS} FROM names WHERE {condition} ORDER BY id", values)
            ]


def _person(name: int, without: int = 0) -> str:
    """A query for the names that links lead to."""
    further = f"SELECT other FROM links JOIN person USING (name) WHERE other != {without:d}"
    return f"WITH RECURSIVE person (name) AS (VALUES ({name:d}) UNION {further}) SELECT name FROM person"


def name_id(db: Database, name: Name, written: str) -> int:
    """It is added if it is new, as it was first written."""
    held = db.conn.execute("SELECT id FROM names WHERE key = ? AND site = ?", name).fetchone()
    insert = "INSERT INTO names (key, site, written) VALUES (?, ?, ?)"
    return int(held[0] if held else db.conn.execute(insert, (*name, written)).lastrowid or 0)


def event_ids(db: Database, events: Iterable[str]) -> dict[str, int]:
    ids = {"": 0}
    for event in set(events) - {""}:
        db.conn.execute("INSERT OR IGNORE INTO events (folded) VALUES (?)", [fold(event)])
        (ids[event],) = db.conn.execute("SELECT id FROM events WHERE folded = ?", [fold(event)]).fetchone()
    return ids
