"""The plain ways with SQLite: a loop for a ledger, and a row a visit for the explorer."""

import itertools
import sqlite3
from collections import defaultdict

from tests.benchmarks.kept import kept


def replay(label, folder, _size, timed):
    """Elo with one K, and no floor, peak or dates. A posting's games are rated from the ratings before it."""
    openings, games = kept(folder, label)
    db = sqlite3.connect(folder / f"{label}.sqlite")
    with db:
        db.execute("CREATE TABLE games (posting, white, black, score)")
        db.executemany("INSERT INTO games VALUES (?, ?, ?, ?)", games)
    del games

    def ratings():
        now = dict(openings)
        for _, posted in itertools.groupby(db.execute("SELECT * FROM games"), key=lambda row: row[0]):
            changes = defaultdict(float)
            for _, white, black, score in posted:
                change = 20 * (score - 1 / (1 + 10 ** ((now[black] - now[white]) / 400)))
                changes[white] += change
                changes[black] -= change
            for member, change in changes.items():
                now[member] += change
        return now

    return {member: round(rating, 3) for member, rating in timed(ratings).items()}


def explore(folder, _size, timed):
    """Only the visits to the positions that are asked for are stored, which keeps its index small."""
    positions, visits = kept(folder, "visits")
    db = sqlite3.connect(folder / "visits.sqlite")
    with db:
        db.execute("CREATE TABLE visits (position, move, result)")
        db.executemany("INSERT INTO visits VALUES (?, ?, ?)", visits)
        db.execute("CREATE INDEX by_position ON visits (position, move, result)")
    del visits
    query = """SELECT move, sum(result = '1-0'), sum(result = '1/2-1/2'), sum(result = '0-1')
        FROM visits WHERE position = ? GROUP BY move"""
    return timed(lambda: [set(db.execute(query, [position])) for position in positions])
