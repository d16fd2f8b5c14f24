"""reviews.sqlite: the games sent for review and their raw evaluations. No percentage is stored."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import chess
from sqlite_utils import Database

from tdtool.errors import NotFound
from tdtool.review.accuracy import formula_version
from tdtool.review.evaluation import Centipawns, Evaluation, Mate
from tdtool.review.game import Game
from tdtool.store.database import DatabaseFile

FILE_NAME = "reviews.sqlite"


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


MIGRATIONS = [_create_tables]


@dataclass(frozen=True)
class StoredReview:
    """`evaluations` are what `engine` has found at `depth` so far, by ply. The PGN's own are in `game`."""

    id: str
    game: Game
    formula: str
    formula_version: int
    depth: int
    engine: str | None
    evaluations: dict[int, Evaluation]
    finished: bool


class ReviewStore:
    def __init__(self, data_folder: Path) -> None:
        self._file = DatabaseFile(data_folder / FILE_NAME, MIGRATIONS)

    def add(self, game: Game, formula: str, depth: int) -> str:
        """The id of this request's review. The same request again adds nothing and gets the same id."""
        line = [game.start_fen, game.chess960, " ".join(move.uci() for move in game.moves)]
        review = [_digest(line), game.white, game.black, game.result, formula, formula_version(formula), depth]
        annotations = [(ply, *_columns(evaluation)) for ply, evaluation in sorted(game.annotations.items())]
        review_id = _digest([review, annotations])
        with self._file.writing() as db:
            db.execute("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", [_digest(line), *line])
            db.execute(
                "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, NULL)",
                [review_id, *review, _now()],
            )
            for annotation in annotations:
                db.execute("INSERT OR IGNORE INTO annotations VALUES (?, ?, ?, ?, ?)", [review_id, *annotation])
        return review_id

    def load(self, review_id: str) -> StoredReview:
        with self._file.reading() as db:
            rows = list(db.query("SELECT * FROM reviews r JOIN lines l ON l.id = line WHERE r.id = ?", [review_id]))
            if not rows:
                raise NotFound("There is no review with this id.")
            row = rows[0]
            columns = "ply, centipawns, mate_for, mate_in"
            annotations = _by_ply(db.execute(f"SELECT {columns} FROM annotations WHERE review = ?", [review_id]))
            evaluations = _by_ply(
                db.execute(
                    f"SELECT {columns} FROM evaluations WHERE line = ? AND engine = ? AND depth = ?",
                    [row["line"], row["engine"], row["depth"]],
                )
            )
        moves = tuple(map(chess.Move.from_uci, row["moves"].split()))
        game = Game(
            row["white"], row["black"], row["result"], moves, row["start_fen"], bool(row["chess960"]), annotations
        )
        return StoredReview(
            id=review_id,
            game=game,
            formula=row["formula"],
            formula_version=row["formula_version"],
            depth=row["depth"],
            engine=row["engine"],
            evaluations=evaluations,
            finished=row["finished_at"] is not None,
        )

    def unfinished(self) -> list[str]:
        """Ids, oldest request first."""
        with self._file.reading() as db:
            rows = db.execute("SELECT id FROM reviews WHERE finished_at IS NULL ORDER BY requested_at")
            return [review_id for (review_id,) in rows]

    def assign_engine(self, review_id: str, engine: str) -> None:
        """An unfinished review takes only this engine's evaluations from now on: two are never mixed."""
        with self._file.writing() as db:
            db.execute("UPDATE reviews SET engine = ? WHERE id = ? AND finished_at IS NULL", [engine, review_id])

    def add_evaluation(self, review_id: str, ply: int, evaluation: Evaluation) -> None:
        """Keep what the review's engine found, for every review of the same moves."""
        with self._file.writing() as db:
            db.execute(
                "INSERT OR IGNORE INTO evaluations SELECT line, engine, depth, ?, ?, ?, ? FROM reviews WHERE id = ?",
                [ply, *_columns(evaluation), review_id],
            )

    def finish(self, review_id: str) -> None:
        with self._file.writing() as db:
            db.execute("UPDATE reviews SET finished_at = coalesce(finished_at, ?) WHERE id = ?", [_now(), review_id])

    def close(self) -> None:
        self._file.close()


def _columns(evaluation: Evaluation) -> tuple[int | None, str | None, int | None]:
    if isinstance(evaluation, Mate):
        return None, chess.COLOR_NAMES[evaluation.winner], evaluation.moves
    return evaluation.value, None, None


def _by_ply(rows: Iterable[tuple[int, int, str | None, int]]) -> dict[int, Evaluation]:
    return {
        ply: Mate(mate_for == "white", mate_in) if mate_for else Centipawns(centipawns)
        for ply, centipawns, mate_for, mate_in in rows
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
