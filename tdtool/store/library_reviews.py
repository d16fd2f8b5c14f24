"""The evaluations of the library's games, and which of the app's reviews it has taken in."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tdtool.review.evaluation import Evaluation
from tdtool.review.insights.outline import Outline
from tdtool.review.insights.repeated_moves import Checks, Choice
from tdtool.review.openings.names import Opening
from tdtool.store.database import DatabaseFile, among
from tdtool.store.library import release
from tdtool.store.searches import evaluation_as_json, evaluation_of


@dataclass(frozen=True)
class Evaluated:
    """`evaluations` are those of every position. `method` says where they come from."""

    method: str
    by_engine: bool
    evaluations: Sequence[Evaluation]
    outline: Outline | None = None


class LibraryReviews:
    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    def of(self, games: Collection[int]) -> dict[int, Evaluated]:
        with self._file.reading() as db:
            rows = db.execute(
                f"SELECT game, method, by_engine, evaluations, outline FROM reviews WHERE game {among(games)}"
            ).fetchall()
        return {
            game: Evaluated(method, bool(by_engine), _evaluations_of(evaluations), outline and _outline_of(outline))
            for game, method, by_engine, evaluations, outline in rows
        }

    def waiting(self, games: Collection[int]) -> dict[int, bool]:
        """Those that lack a review or its outline, each with whether it may do without an engine."""
        with self._file.reading() as db:
            rows = db.execute(
                f"""SELECT id, has_evaluations OR game NOT NULL FROM games LEFT JOIN reviews ON game = id
                WHERE id {among(games)} AND outline IS NULL"""
            )
            return {game: bool(evaluated) for game, evaluated in rows}

    def keep(self, reviews: Mapping[int, Evaluated]) -> None:
        """A game keeps the evaluations that it has. One that was deleted meanwhile is passed over."""
        rows = [
            (
                each.method,
                each.by_engine,
                _evaluations_text(each.evaluations),
                each.outline and json.dumps(vars(each.outline)),
                game,
            )
            for game, each in reviews.items()
        ]
        with self._file.writing() as db:
            db.conn.executemany(
                """INSERT INTO reviews SELECT id, ?, ?, ?, ? FROM games WHERE id = ?
                ON CONFLICT (game) DO UPDATE SET outline = coalesce(excluded.outline, outline)""",
                rows,
            )

    def checks(self) -> Checks:
        with self._file.reading() as db:
            rows = db.execute("SELECT position, move, evaluations FROM checks")
            return {(int(position), move): _evaluations_of(evaluations) for position, move, evaluations in rows}

    def keep_check(self, choice: Choice, evaluations: Sequence[Evaluation]) -> None:
        with self._file.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO checks VALUES (?, ?, ?)", [*map(str, choice), _evaluations_text(evaluations)]
            )

    def taken(self) -> set[str]:
        with self._file.reading() as db:
            return {review for (review,) in db.execute("SELECT review FROM taken_reviews")}

    def review_of(self, game: int) -> str | None:
        with self._file.reading() as db:
            row = db.execute(f"SELECT review FROM taken_reviews WHERE game {among([game])}").fetchone()
        return str(row[0]) if row else None

    def note_taken(self, games: Mapping[str, int | None]) -> None:
        with self._file.writing() as db:
            db.conn.executemany("INSERT OR REPLACE INTO taken_reviews VALUES (?, ?)", games.items())

    def forget_taken(self, source: int, reviews: Collection[str]) -> None:
        """These were deleted. So are their games, unless another review or another source has them."""
        with self._file.writing() as db:
            db.conn.executemany("DELETE FROM taken_reviews WHERE review = ?", ((each,) for each in reviews))
            query = "SELECT game FROM holdings WHERE source = ? EXCEPT SELECT game FROM taken_reviews"
            release(db, source, [game for (game,) in db.execute(query, [source]).fetchall()])


def _evaluations_text(evaluations: Sequence[Evaluation]) -> str:
    return json.dumps(list(map(evaluation_as_json, evaluations)), separators=(",", ":"))


def _evaluations_of(text: str) -> list[Evaluation]:
    return list(map(evaluation_of, json.loads(text)))


def _outline_of(text: str) -> Outline:
    record = json.loads(text)
    opening, line = record["opening"] and Opening(*record["opening"]), list(map(tuple, record["line"]))
    return Outline(**record | {"opening": opening, "line": line})
