"""An engine's searches in reviews.sqlite, and the cache of them by position, engine and budget."""

import json
from collections.abc import Collection, Mapping

import chess

from tdtool.review.budget import Budget
from tdtool.review.evaluation import Centipawns, Evaluation, Line, Mate, Search
from tdtool.store.database import DatabaseFile


class SearchCache:
    """No stored review depends on it: each has its own copy of what it found."""

    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    def recall(self, keys: Collection[str], engine: str, budget: Budget) -> Mapping[str, Search]:
        with self._file.reading() as db:
            rows = db.execute(
                """SELECT position, depth, lines FROM cache
                WHERE position IN (SELECT value FROM json_each(?)) AND engine = ? AND budget = ?""",
                [json.dumps(list(keys)), engine, _budget_text(budget)],
            ).fetchall()
        return {key: search_of(engine, depth, lines) for key, depth, lines in rows}

    def remember(self, searches: Mapping[str, Search], budget: Budget) -> None:
        rows = [(key, _budget_text(budget), *search_columns(search)) for key, search in searches.items()]
        with self._file.writing() as db:
            db.conn.executemany(
                "INSERT OR IGNORE INTO cache (position, budget, engine, depth, lines) VALUES (?, ?, ?, ?, ?)", rows
            )


def search_columns(search: Search) -> tuple[str, int, str]:
    lines = [[evaluation_as_json(line.evaluation), line.uci, " ".join(line.sans)] for line in search.lines]
    return search.engine, search.depth, json.dumps(lines, separators=(",", ":"))


def search_of(engine: str, depth: int, lines: str) -> Search:
    read = (Line(evaluation_of(value), uci, tuple(sans.split())) for value, uci, sans in json.loads(lines))
    return Search(engine, depth, tuple(read))


def evaluation_as_json(evaluation: Evaluation) -> int | tuple[str, int]:
    if isinstance(evaluation, Mate):
        return chess.COLOR_NAMES[evaluation.winner], evaluation.moves
    return evaluation.value


def evaluation_of(value: int | tuple[str, int]) -> Evaluation:
    return Centipawns(value) if isinstance(value, int) else Mate(value[0] == "white", value[1])


def _budget_text(budget: Budget) -> str:
    return f"{budget.depth} {budget.seconds or 0:g} {budget.lines}"
