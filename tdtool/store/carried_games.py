"""Taking a tournament's games, with their reviews, from one reviews.sqlite into another."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlite_utils import Database

from tdtool.store.reviews import ReviewStore
from tdtool.store.tournament_games import TournamentGames

REVIEWS = "SELECT review FROM tournament_games WHERE event = ?"
# Each table's rows that belong to a tournament, in an order in which they can be added.
ROWS = {
    "lines": f"id IN (SELECT line FROM reviews WHERE id IN ({REVIEWS}))",
    "reviews": f"id IN ({REVIEWS})",
    "annotations": f"review IN ({REVIEWS})",
    "findings": f"review IN ({REVIEWS})",
    "tournament_games": "event = ? ORDER BY id",
}


def carry_games(source: ReviewStore, event_id: str, target: ReviewStore, as_event: str) -> None:
    """All or nothing. A game or a review that the target has already stays as it is there."""
    with source.file.reading() as db:
        rows = {name: list(db.query(f"SELECT * FROM {name} WHERE {own}", [event_id])) for name, own in ROWS.items()}
    rows["tournament_games"] = [row | {"id": None, "event": as_event} for row in rows["tournament_games"]]
    with target.file.writing() as db:
        asked = (db.execute("SELECT id FROM reviews WHERE id = ?", [row["id"]]).fetchone() for row in rows["reviews"])
        known = {each[0] for each in asked if each}
        for name in ("annotations", "findings"):
            rows[name] = [row for row in rows[name] if row["review"] not in known]
        for name, added in rows.items():
            _insert(db, name, added)


def read_through(source: ReviewStore, event_id: str) -> None:
    """For a database from elsewhere: whatever cannot be read raises here, and not later on a page."""
    games = TournamentGames(source, event_id)
    held = games.held()
    games.whole([each.id for each in held])
    for review in source.listed([each.review for each in held if each.review]):
        source.load(review.id)


def _insert(db: Database, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
    columns = list(db.table(table).columns_dict)
    db.conn.executemany(f"INSERT OR IGNORE INTO {table} VALUES (:{', :'.join(columns)})", rows)
