"""The library's index, as packed arrays: each game's facts, and the games that visited each position.

A row of SQL for each visit would take longer to write than the games take to read, and the usual starting position has
a visit from every game.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from tdtool.review.library.positions import VISIT, Walk
from tdtool.review.library.selection import FACTS, Facts

PAGE_GAMES = 4096
PAGE_BYTES = PAGE_GAMES * FACTS.itemsize  # the zeros at its end are not stored
BUCKET_SHIFT = 56  # a position's bucket is the first byte of its key


def read_facts(db: Database) -> Facts:
    """With a row for every id that was ever used."""
    (last,) = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'").fetchone()
    pages = np.zeros((last // PAGE_GAMES + 1, PAGE_BYTES), np.uint8)
    for page, rows in db.execute("SELECT page, rows FROM facts"):
        pages[page, : len(rows)] = np.frombuffer(rows, np.uint8)
    return pages.reshape(-1).view(FACTS)


def write_facts(db: Database, ids: Sequence[int], rows: Facts) -> None:
    pages, places = np.divmod(np.array(ids, np.intp), PAGE_GAMES)
    for page in np.unique(pages).tolist():
        held = db.execute("SELECT rows FROM facts WHERE page = ?", [page]).fetchone()
        facts = np.frombuffer(bytearray(held[0] if held else b"").ljust(PAGE_BYTES, b"\0"), FACTS)
        facts[places[pages == page]] = rows[pages == page]
        db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [page, facts.tobytes().rstrip(b"\0")])


def add_visits(db: Database, walks: Mapping[int, Walk]) -> None:
    """By game, in rising order and after all that are there. Each bucket keeps that order, and each game's own."""
    if not walks:
        return
    keys, moves = (np.concatenate(parts) for parts in zip(*walks.values(), strict=True))
    games = np.repeat(list(walks), [len(walk.keys) for walk in walks.values()])
    buckets = (keys >> BUCKET_SHIFT).astype(np.uint8)
    order, visits = np.argsort(buckets, kind="stable"), np.empty(len(keys), VISIT)
    visits["key"], visits["game"], visits["move"] = keys[order], games[order], moves[order]
    first, last = min(walks), max(walks)
    for bucket, rows in enumerate(np.split(visits, np.cumsum(np.bincount(buckets)))):
        if len(rows):
            db.execute("INSERT INTO visits VALUES (?, ?, ?, ?)", [bucket, first, last, rows.tobytes()])


def visits_to(db: Database, key: int) -> NDArray[np.void]:
    found = [b""]
    for (rows,) in db.execute("SELECT rows FROM visits WHERE bucket = ? ORDER BY first_game", [key >> BUCKET_SHIFT]):
        visits = np.frombuffer(rows, VISIT)
        found.append(visits.take(np.flatnonzero(visits["key"] == key)).tobytes())
    return np.frombuffer(b"".join(found), VISIT)


def forget_games(db: Database, ids: Sequence[int]) -> None:
    """After their deletion. Visits stay while a game that came with them does; the facts say which still count."""
    write_facts(db, ids, np.zeros(len(ids), FACTS))
    db.execute("DELETE FROM visits WHERE NOT EXISTS (SELECT 1 FROM games WHERE id BETWEEN first_game AND last_game)")
