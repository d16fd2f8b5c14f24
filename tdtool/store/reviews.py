"""reviews.sqlite: the games sent for review, their raw evaluations, and the queue."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import chess
from sqlite_utils import Database

from tdtool.errors import NotFound
from tdtool.review.accuracy import DEFAULT_FORMULA, formula_version
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Centipawns, Evaluation, Findings, Mate
from tdtool.review.game import Game
from tdtool.review.source import Source
from tdtool.store.database import DatabaseFile
from tdtool.store.review_schema import MIGRATIONS
from tdtool.store.searches import SearchCache, search_columns, search_of
from tdtool.tournament.values import fold

FILE_NAME = "reviews.sqlite"
AMONG = "IN (SELECT value FROM json_each(?))"
FROM_PGN = "EXISTS (SELECT 1 FROM annotations WHERE review = reviews.id)"

Queue = Literal["asked", "bulk"]
Accuracies = tuple[float | None, float | None]


@dataclass(frozen=True)
class StoredReview:
    """`engine` is the one whose evaluations the figures rest on, if any. The PGN's own are in `game`."""

    id: str
    game: Game
    formula: str
    formula_version: int
    budget: Budget
    engine: str | None
    findings: Findings
    queued: bool
    finished: bool
    checked: bool


@dataclass(frozen=True)
class ListedReview:
    """A review's line in a list. `game` has the players and tags but no moves."""

    id: str
    game: Game
    formula: str
    formula_version: int
    source: Source
    filename: str | None
    finished: bool
    checked: bool
    accuracies: Accuracies | None


class ReviewStore:
    def __init__(self, data_folder: Path) -> None:
        self.file = DatabaseFile(data_folder / FILE_NAME, MIGRATIONS)
        self.cache = SearchCache(self.file)

    def ids_for(self, games: Sequence[Game], formula: str, budget: Budget, engine: str | None) -> list[str]:
        """The same request has the same id, until another engine takes the place of the one that made its figures."""
        ids = [_request_id(game, formula, budget) for game in games]
        with self.file.reading() as db:
            rows = db.execute(
                f"SELECT id FROM reviews WHERE engine != ? AND finished_at IS NOT NULL AND id {AMONG}",
                [engine, json.dumps(ids)],
            )
            by_another = {each for (each,) in rows}
        return [_digest([each, engine]) if each in by_another else each for each in ids]

    def add(
        self, games: Mapping[str, Game], formula: str, budget: Budget, queue: Queue, filename: str | None = None
    ) -> None:
        """Store and queue the games under their ids, all or none. One that is there already is only queued."""
        request = {
            "formula": formula,
            "formula_version": formula_version(formula),
            "depth": budget.depth,
            "seconds": budget.seconds,
            "best_lines": budget.lines,
            "filename": filename,
            "requested_at": _now(),
        }
        with self.file.writing() as db:
            for review_id, game in games.items():
                _insert(db, review_id, game, request)
            db.execute(
                f"UPDATE reviews SET queue = coalesce(queue, ?) WHERE checked_at IS NULL AND id {AMONG}",
                [queue, json.dumps(list(games))],
            )

    def load(self, review_id: str) -> StoredReview:
        with self.file.reading() as db:
            rows = list(db.query("SELECT * FROM reviews r JOIN lines l ON l.id = line WHERE r.id = ?", [review_id]))
            if not rows:
                raise NotFound("There is no review with this id.")
            annotations = _by_ply(
                db.execute("SELECT ply, centipawns, mate_for, mate_in FROM annotations WHERE review = ?", [review_id])
            )
            found = db.execute("SELECT kind, ply, engine, depth, lines FROM findings WHERE review = ?", [review_id])
            findings = Findings()
            for kind, ply, *search in found:
                (findings.checks if kind == "check" else findings.searches)[ply] = search_of(*search)
        row = rows[0]
        game = Game(
            white=row["white"],
            black=row["black"],
            result=row["result"],
            moves=tuple(map(chess.Move.from_uci, row["moves"].split())),
            start_fen=row["start_fen"],
            chess960=bool(row["chess960"]),
            annotations=annotations,
            clocks={int(ply): clock for ply, clock in json.loads(row["clocks"]).items()},
            tags=json.loads(row["tags"]),
        )
        return StoredReview(
            id=review_id,
            game=game,
            formula=row["formula"],
            formula_version=row["formula_version"],
            budget=Budget(row["depth"], row["seconds"], row["best_lines"]),
            engine=row["engine"],
            findings=findings,
            queued=row["queue"] is not None,
            finished=row["finished_at"] is not None,
            checked=row["checked_at"] is not None,
        )

    def listed(self, ids: Collection[str]) -> list[ListedReview]:
        """In the order of `ids`."""
        with self.file.reading() as db:
            found = db.query(f"SELECT *, {FROM_PGN} AS from_pgn FROM reviews WHERE id {AMONG}", [json.dumps(list(ids))])
            by_id = {row["id"]: row for row in found}
        rows = [by_id[each] for each in ids if each in by_id]
        return [
            ListedReview(
                id=row["id"],
                game=Game(row["white"], row["black"], row["result"], (), tags=json.loads(row["tags"])),
                formula=row["formula"],
                formula_version=row["formula_version"],
                source=Source(
                    row["engine"], None if row["seconds"] else row["depth"], row["seconds"], bool(row["from_pgn"])
                ),
                filename=row["filename"],
                finished=row["finished_at"] is not None,
                checked=row["checked_at"] is not None,
                accuracies=row["accuracies"] and tuple(json.loads(row["accuracies"])),
            )
            for row in rows
        ]

    def find(self, words: str = "") -> list[str]:
        """The ids of the reviews that are on no tournament's board and have every word in a name, event or file.

        The newest request comes first, and one request's games in their order.
        """
        with self.file.reading() as db:
            rows = db.execute(
                """SELECT id, white, black, json_extract(tags, '$.Event'), filename FROM reviews
                WHERE NOT EXISTS (SELECT 1 FROM tournament_games WHERE review = reviews.id)
                ORDER BY requested_at DESC, rowid"""
            ).fetchall()
        wanted = fold(words).split()
        texts = ((each, fold(" ".join(filter(None, about))) if wanted else "") for each, *about in rows)
        return [each for each, text in texts if all(word in text for word in wanted)]

    def of_lines(self, lines: Collection[str]) -> dict[tuple[str, str, str], str]:
        """By line, White and Black, the id of the review by the usual formula that has got furthest, or is newest."""
        with self.file.reading() as db:
            rows = db.execute(
                f"""SELECT line, white, black, id FROM reviews WHERE formula = ? AND line {AMONG}
                ORDER BY finished_at NOT NULL, checked_at NOT NULL, requested_at""",
                [DEFAULT_FORMULA, json.dumps(list(lines))],
            )
            return {(line, white, black): each for line, white, black, each in rows}

    def with_checks(self, ids: Collection[str]) -> set[str]:
        """Those in which the check has looked at a move."""
        with self.file.reading() as db:
            rows = db.execute(
                f"SELECT review FROM findings WHERE kind = 'check' AND review {AMONG}", [json.dumps(list(ids))]
            )
            return {each for (each,) in rows}

    def finished(self) -> list[str]:
        """The ids of those that have their figures, the oldest first."""
        with self.file.reading() as db:
            return [each for (each,) in db.execute("SELECT id FROM reviews WHERE finished_at NOT NULL ORDER BY rowid")]

    def open_work(self) -> dict[str, bool]:
        """For each review that is not yet checked, the oldest first, whether it has its figures."""
        with self.file.reading() as db:
            rows = db.execute("SELECT id, finished_at IS NOT NULL FROM reviews WHERE checked_at IS NULL ORDER BY rowid")
            return {each: bool(finished) for each, finished in rows}

    def queued(self) -> list[tuple[str, Queue]]:
        """Ids, the oldest request first, each with its queue."""
        with self.file.reading() as db:
            return list(db.execute("SELECT id, queue FROM reviews WHERE queue IS NOT NULL ORDER BY rowid"))

    def set_queue(self, ids: Collection[str], queue: Queue | None) -> None:
        with self.file.writing() as db:
            db.execute(
                f"UPDATE reviews SET queue = ? WHERE checked_at IS NULL AND id {AMONG}", [queue, json.dumps(list(ids))]
            )

    def finish(self, review_id: str, engine: str | None, findings: Findings, accuracies: Accuracies) -> None:
        """Fix the review's figures for good. A second call changes nothing."""
        with self.file.writing() as db:
            if db.execute(
                "UPDATE reviews SET engine = ?, accuracies = ?, finished_at = ? WHERE id = ? AND finished_at IS NULL",
                [engine, json.dumps(accuracies), _now(), review_id],
            ).rowcount:
                db.execute("DELETE FROM findings WHERE review = ?", [review_id])
                _add_findings(db, review_id, findings)

    def finish_check(self, review_id: str, findings: Findings) -> None:
        """Add the checks and the best lines that came after the figures, and take the review off the queue."""
        with self.file.writing() as db:
            if db.execute("UPDATE reviews SET checked_at = ?, queue = NULL WHERE id = ?", [_now(), review_id]).rowcount:
                _add_findings(db, review_id, findings)

    def note_accuracies(self, review_id: str, accuracies: Accuracies) -> None:
        with self.file.writing() as db:
            db.execute("UPDATE reviews SET accuracies = ? WHERE id = ?", [json.dumps(accuracies), review_id])

    def remove(self, ids: Collection[str]) -> None:
        with self.file.writing() as db:
            db.execute(f"DELETE FROM reviews WHERE id {AMONG}", [json.dumps(list(ids))])
            db.execute("DELETE FROM lines WHERE id NOT IN (SELECT line FROM reviews)")

    def close(self) -> None:
        self.file.close()


def line_id(game: Game) -> str:
    """The same for the same moves from the same position."""
    return _digest(_line(game))


def _request_id(game: Game, formula: str, budget: Budget) -> str:
    annotations = [(ply, *_columns(evaluation)) for ply, evaluation in sorted(game.annotations.items())]
    about = [game.white, game.black, game.result, sorted(game.tags.items()), sorted(game.clocks.items())]
    return _digest([_line(game), about, annotations, formula, formula_version(formula), astuple(budget)])


def _line(game: Game) -> list[object]:
    return [game.start_fen, game.chess960, " ".join(move.uci() for move in game.moves)]


def _insert(db: Database, review_id: str, game: Game, request: Mapping[str, object]) -> None:
    line = line_id(game)
    db.execute("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", [line, *_line(game)])
    row = {
        "id": review_id,
        "line": line,
        "white": game.white,
        "black": game.black,
        "result": game.result,
        "tags": json.dumps(game.tags),
        "clocks": json.dumps(game.clocks),
        **request,
    }
    db.execute(f"INSERT OR IGNORE INTO reviews ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    annotations = [(review_id, ply, *_columns(evaluation)) for ply, evaluation in game.annotations.items()]
    db.conn.executemany("INSERT OR IGNORE INTO annotations VALUES (?, ?, ?, ?, ?)", annotations)


def _add_findings(db: Database, review_id: str, findings: Findings) -> None:
    for kind, searches in (("review", findings.searches), ("check", findings.checks)):
        rows = [(review_id, kind, ply, *search_columns(search)) for ply, search in searches.items()]
        db.conn.executemany("INSERT OR IGNORE INTO findings VALUES (?, ?, ?, ?, ?, ?)", rows)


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
