"""Adding games to the library, each only once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from sqlite_utils import Database

from tdtool.formats.pgn.copies import merged
from tdtool.review.library.copies import Copy, Notes, is_same_game, is_told_apart, knows_more
from tdtool.review.library.heading import Heading, Outcome, name_of
from tdtool.review.library.positions import Walk
from tdtool.review.library.selection import FACTS
from tdtool.review.library.speed import Speed
from tdtool.store.database import among
from tdtool.store.library_index import add_visits, write_facts
from tdtool.store.library_names import event_ids, name_id

HEADING = ", ".join(Heading._fields)
COPY = f"{HEADING}, has_clocks, has_evaluations, notes_digest"
VALUES = ", ".join("?" * (len(Heading._fields) + len(Notes._fields) + 2))
INSERT = f"INSERT INTO games (identity, {COPY}, pgn, fingerprint, source) VALUES ({VALUES}, ?, ?)"
REPLACE = f"UPDATE games SET (identity, {COPY}, pgn) = ({VALUES}) WHERE id = ?"
# A well-known draw has been played thousands of times. Beyond this many, only an exact copy is recognised.
MOST_COMPARED = 20
# Passing over another day's or round's game here is ten times as quick as `is_same_game`, which judges the rest.
ALIKE = f"""
    SELECT id, source, {COPY} FROM games
    WHERE id IN (SELECT id FROM games WHERE fingerprint = :fingerprint LIMIT {MOST_COMPARED})
    AND (address != '' AND address = :address
         OR (day = :day OR day % 100 * (:day % 100) = 0)
         AND (CAST(round AS INT) = CAST(:round AS INT) OR CAST(round AS INT) * CAST(:round AS INT) = 0))"""
EXACT = "SELECT id, source FROM games WHERE fingerprint = ? AND identity = ? LIMIT 1"


@dataclass
class Added:
    """`improved` are the duplicates that brought clocks, evaluations or tags. `repeats` are copies within one file."""

    new: int = 0
    duplicates: int = 0
    improved: int = 0
    repeats: int = 0


class _Held(NamedTuple):
    id: int
    source: int
    heading: Heading
    notes: Notes


@dataclass
class Adding:
    """Games from one source. With `keep_repeats`, only a game that another source has is a duplicate."""

    source: int
    is_file: bool
    keep_repeats: bool = False
    added: Added = field(default_factory=Added)

    def add(self, db: Database, copies: Sequence[Copy]) -> list[int]:
        """Each one's id, which for a duplicate is that of the game held."""
        ids, headings, walks = [], dict[int, Heading](), dict[int, Walk]()
        fingerprints = [copy.fingerprint for copy in copies]
        seen = {
            each
            for (each,) in db.execute(f"SELECT DISTINCT fingerprint FROM games WHERE fingerprint {among(fingerprints)}")
        }
        for copy, fingerprint in zip(copies, fingerprints, strict=True):
            identity = copy.identity
            held = self._held(db, copy, fingerprint, identity) if fingerprint in seen else None
            seen.add(fingerprint)
            if held and self.keep_repeats and held.source == self.source:
                held, self.added.repeats = None, self.added.repeats + 1
            if held is None:
                values = (identity, *copy.heading, *copy.notes, copy.pgn)
                game = db.conn.execute(INSERT, (*values, fingerprint, self.source)).lastrowid or 0
                headings[game] = copy.heading
                if copy.explored:
                    walks[game] = copy.walk
                self.added.new += 1
            else:
                game = held.id
                self.added.duplicates += 1
                if improved := _improve(db, held, copy):
                    headings[game] = improved
                    self.added.improved += 1
            ids.append(game)
        db.conn.executemany("INSERT OR IGNORE INTO holdings VALUES (?, ?)", [(game, self.source) for game in ids])
        _write_facts(db, headings)
        add_visits(db, walks)
        return ids

    def _held(self, db: Database, copy: Copy, fingerprint: int, identity: int) -> _Held | None:
        if exact := db.conn.execute(EXACT, (fingerprint, identity)).fetchone():
            return _Held(exact[0], exact[1], copy.heading, copy.notes)
        own = copy.heading
        asked = {"fingerprint": fingerprint, "address": own.address, "day": own.day, "round": own.round}
        for game, source, *row in db.conn.execute(ALIKE, asked).fetchall():
            heading, notes = Heading._make(row[:-3]), Notes._make(row[-3:])
            in_one_file = self.is_file and source == self.source
            if in_one_file and is_told_apart(own, copy.notes, heading, notes):
                continue
            if is_same_game(own, heading):
                return _Held(game, source, heading, notes)
        return None


def heading_in(row: Sequence[Any]) -> Heading:
    """From the columns of `HEADING`."""
    heading = Heading._make(row)
    return heading._replace(outcome=Outcome(heading.outcome), speed=Speed(heading.speed))


def _improve(db: Database, held: _Held, copy: Copy) -> Heading | None:
    """Gives the game's new heading, if the copy added anything to it."""
    better_notes = copy.notes.adds_to(held.notes)
    if not better_notes and not knows_more(copy.heading, held.heading):
        return None
    (pgn,) = db.conn.execute("SELECT pgn FROM games WHERE id = ?", [held.id]).fetchone()
    both = merged(pgn, held.notes, copy)
    if not better_notes and both.heading == held.heading:
        return None
    db.conn.execute(REPLACE, [both.identity, *both.heading, *both.notes, both.pgn, held.id])
    # A review takes a PGN's evaluations as they stand, so the new copy's replace an engine's.
    change = "DELETE FROM reviews" if better_notes and both.notes.evaluations else "UPDATE reviews SET outline = NULL"
    db.conn.execute(f"{change} WHERE game = ?", [held.id])
    return both.heading


def _write_facts(db: Database, headings: Mapping[int, Heading]) -> None:
    names = dict.fromkeys((name, each.site) for each in headings.values() for name in (each.white, each.black))
    ids = {(name, site): name_id(db, name_of(name, site), name) if name else 0 for name, site in names}
    events = event_ids(db, (each.event for each in headings.values()))
    rows = [
        (
            *(each.outcome, each.speed, each.white_rating, each.black_rating, each.day),
            *(ids[each.white, each.site], ids[each.black, each.site], events[each.event]),
        )
        for each in headings.values()
    ]
    write_facts(db, list(headings), np.array(rows, FACTS))
