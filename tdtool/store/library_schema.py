"""The formats of library.sqlite, each as the migration from the one before."""

from sqlite_utils import Database


def _create_tables(db: Database) -> None:
    # A file that is not `complete` is being imported, or was when tdtool stopped. An account's `bookmark` is its
    # site's client's note of how far it has been fetched.
    db.execute("""
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL CHECK (kind IN ('file', 'lichess', 'chesscom', 'reviews')),
            name TEXT NOT NULL,
            added_at TEXT NOT NULL,
            complete INTEGER NOT NULL,
            left_out TEXT NOT NULL DEFAULT '',
            bookmark TEXT
        )""")
    # An id is never used twice, because `visits` may still name it. `source` is the first that had the game.
    db.execute("""
        CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint INTEGER NOT NULL,
            identity INTEGER NOT NULL,
            source INTEGER NOT NULL,
            white TEXT NOT NULL,
            black TEXT NOT NULL,
            outcome INTEGER NOT NULL,
            white_rating INTEGER NOT NULL,
            black_rating INTEGER NOT NULL,
            event TEXT NOT NULL,
            place TEXT NOT NULL,
            day INTEGER NOT NULL,
            time INTEGER NOT NULL,
            round TEXT NOT NULL,
            site TEXT NOT NULL,
            address TEXT NOT NULL,
            speed INTEGER NOT NULL,
            has_clocks INTEGER NOT NULL,
            has_evaluations INTEGER NOT NULL,
            notes_digest INTEGER NOT NULL,
            pgn TEXT NOT NULL
        )""")
    db.execute("CREATE INDEX games_by_fingerprint ON games (fingerprint, identity)")
    db.execute("""
        CREATE TABLE holdings (
            game INTEGER NOT NULL,
            source INTEGER NOT NULL,
            PRIMARY KEY (game, source)
        ) WITHOUT ROWID""")
    db.execute("CREATE INDEX holdings_by_source ON holdings (source)")
    db.execute("""
        CREATE TABLE names (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL,
            site TEXT NOT NULL,
            written TEXT NOT NULL,
            UNIQUE (key, site)
        )""")
    # Each link both ways round. A person is all the names that links lead to.
    db.execute("CREATE TABLE links (name INTEGER NOT NULL, other INTEGER NOT NULL, PRIMARY KEY (name, other))")
    db.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, folded TEXT NOT NULL UNIQUE)")
    # Both hold packed arrays: see library_index.py.
    db.execute("CREATE TABLE facts (page INTEGER PRIMARY KEY, rows BLOB NOT NULL)")
    db.execute("""
        CREATE TABLE visits (
            bucket INTEGER NOT NULL,
            first_game INTEGER NOT NULL,
            last_game INTEGER NOT NULL,
            rows BLOB NOT NULL
        )""")
    db.execute("CREATE INDEX visits_by_bucket ON visits (bucket, first_game, last_game)")
    # JSON. `evaluations` are raw, by ply. `outline` follows from the game's PGN: set to NULL, it is worked out again.
    db.execute("""
        CREATE TABLE reviews (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            method TEXT NOT NULL,
            by_engine INTEGER NOT NULL,
            evaluations TEXT NOT NULL,
            outline TEXT
        )""")
    # The check's evaluations before and after an opening move, as JSON, by the key of its position and its SAN.
    db.execute(
        "CREATE TABLE checks (position TEXT, move TEXT, evaluations TEXT NOT NULL, PRIMARY KEY (position, move))"
    )
    # The reviews of reviews.sqlite that have been looked at. One that the library does not take has no game.
    db.execute("CREATE TABLE taken_reviews (review TEXT PRIMARY KEY NOT NULL, game INTEGER) WITHOUT ROWID")


MIGRATIONS = [_create_tables]
