"""The formats of reviews.sqlite, each as the migration from the one before."""

from sqlite_utils import Database


def _create_tables(db: Database) -> None:
    # An evaluation is White's centipawns, or a forced mate as its winner and its length in moves.
    evaluation = """
        centipawns INTEGER,
        mate_for TEXT CHECK (mate_for IN ('white', 'black')),
        mate_in INTEGER CHECK ((mate_in IS NULL) = (mate_for IS NULL))
            CHECK ((mate_in IS NULL) != (centipawns IS NULL))
    """
    # A line is a game without its players: what an engine sees. Its moves are in UCI notation.
    db.execute("""
        CREATE TABLE lines (
            id TEXT PRIMARY KEY NOT NULL,
            start_fen TEXT NOT NULL,
            chess960 INTEGER NOT NULL,
            moves TEXT NOT NULL
        )""")
    db.execute("""
        CREATE TABLE reviews (
            id TEXT PRIMARY KEY NOT NULL,
            line TEXT NOT NULL REFERENCES lines,
            white TEXT,
            black TEXT,
            result TEXT NOT NULL,
            formula TEXT NOT NULL,
            formula_version INTEGER NOT NULL,
            depth INTEGER NOT NULL,
            engine TEXT,
            requested_at TEXT NOT NULL,
            finished_at TEXT
        )""")
    db.execute("CREATE INDEX unfinished_reviews ON reviews (requested_at) WHERE finished_at IS NULL")
    db.execute(f"""
        CREATE TABLE annotations (
            review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
            ply INTEGER NOT NULL,
            {evaluation},
            PRIMARY KEY (review, ply)
        ) WITHOUT ROWID""")
    db.execute(f"""
        CREATE TABLE evaluations (
            line TEXT NOT NULL REFERENCES lines,
            engine TEXT NOT NULL,
            depth INTEGER NOT NULL,
            ply INTEGER NOT NULL,
            {evaluation},
            PRIMARY KEY (line, engine, depth, ply)
        ) WITHOUT ROWID""")


def _add_best_lines_and_checks(db: Database) -> None:
    """Reviews of format 1 keep their evaluations, and go on saying that they searched one line."""
    for column in (
        "seconds REAL",
        "best_lines INTEGER NOT NULL DEFAULT 1",
        "tags TEXT NOT NULL DEFAULT '{}'",
        "clocks TEXT NOT NULL DEFAULT '{}'",
        "queue TEXT CHECK (queue IN ('asked', 'bulk'))",
        "checked_at TEXT",
        "filename TEXT",
        # White's and Black's, for lists. Set to NULL, they are worked out again from the evaluations.
        "accuracies TEXT",
    ):
        db.execute(f"ALTER TABLE reviews ADD COLUMN {column}")
    db.execute("UPDATE reviews SET queue = 'asked' WHERE finished_at IS NULL")
    db.execute("DROP INDEX unfinished_reviews")
    db.execute("CREATE INDEX reviews_by_line ON reviews (line)")
    db.execute("CREATE INDEX reviews_by_time ON reviews (requested_at)")
    # `lines` is JSON: for each, White's centipawns or [mating side, moves], the first move in UCI, and all in SAN.
    db.execute("""
        CREATE TABLE findings (
            review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
            kind TEXT NOT NULL CHECK (kind IN ('review', 'check')),
            ply INTEGER NOT NULL,
            engine TEXT NOT NULL,
            depth INTEGER NOT NULL,
            lines TEXT NOT NULL,
            PRIMARY KEY (review, kind, ply)
        ) WITHOUT ROWID""")
    db.execute("""
        CREATE TABLE cache (
            position TEXT NOT NULL,
            engine TEXT NOT NULL,
            budget TEXT NOT NULL,
            depth INTEGER NOT NULL,
            lines TEXT NOT NULL,
            PRIMARY KEY (position, engine, budget)
        ) WITHOUT ROWID""")
    db.execute("""
        INSERT INTO findings
        SELECT id, 'review', ply, engine, depth, json_array(json_array(
            CASE WHEN mate_for IS NULL THEN centipawns ELSE json_array(mate_for, mate_in) END, NULL, ''))
        FROM reviews JOIN evaluations USING (line, engine, depth)""")
    db.execute("DROP TABLE evaluations")
    _create_tournament_games(db)


def _create_tournament_games(db: Database) -> None:
    # `heading`, `play` and `attachment` are JSON. A game that is left over has no review, so it keeps its own moves.
    # An id is never used twice, because an outdated page may still name it.
    db.execute("""
        CREATE TABLE tournament_games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            event TEXT NOT NULL,
            digest TEXT NOT NULL,
            filename TEXT NOT NULL,
            number INTEGER NOT NULL,
            heading TEXT NOT NULL,
            play TEXT NOT NULL,
            attachment TEXT,
            review TEXT REFERENCES reviews ON DELETE CASCADE CHECK ((review IS NULL) = (attachment IS NULL)),
            UNIQUE (event, digest)
        )""")
    db.execute("CREATE INDEX tournament_games_by_review ON tournament_games (review)")


MIGRATIONS = [_create_tables, _add_best_lines_and_checks]
