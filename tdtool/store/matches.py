"""matches.sqlite: the matches on the Matches tab, their games, and any market prices recorded for them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter
from sqlite_utils import Database

from tdtool.forecast.choices import Choices
from tdtool.forecast.scoresheets import Scoresheet
from tdtool.formats.markets import Market
from tdtool.formats.pgn.scoresheets import sheet_from
from tdtool.review.turning_points import TurningPoint
from tdtool.store.database import DatabaseFile

FILE_NAME = "matches.sqlite"


@dataclass(frozen=True, slots=True)
class HeldSheet:
    """`line` is its moves' id in reviews.sqlite, if they are legal. `pgn` is loaded only when it is asked for."""

    sheet: Scoresheet
    tags: Mapping[str, str]
    result: str
    plies: int
    line: str | None
    pgn: str = ""
    id: int = 0


@dataclass(frozen=True, slots=True)
class HeldMatch:
    choices: Choices
    games: list[HeldSheet] = field(default_factory=list)


_CHOICES, _MARKET, _POINTS = TypeAdapter(Choices), TypeAdapter(Market), TypeAdapter(list[TurningPoint])


def _create_tables(db: Database) -> None:
    # A tournament's own match is here only with its choices and markets. Those, `tags` and `points` are JSON.
    db.execute("CREATE TABLE matches (key TEXT PRIMARY KEY NOT NULL, choices TEXT NOT NULL)")
    db.execute("""
        CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            tags TEXT NOT NULL,
            result TEXT NOT NULL,
            forfeit INTEGER NOT NULL,
            stage TEXT NOT NULL,
            fingerprint TEXT NOT NULL,
            plies INTEGER NOT NULL,
            line TEXT,
            pgn TEXT NOT NULL
        )""")
    db.execute("CREATE INDEX games_by_match ON games (match)")
    db.execute("""
        CREATE TABLE markets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            market TEXT NOT NULL
        )""")
    # Worked out from checked reviews, to spare the records reading a thousand of them. It may be emptied.
    db.execute("CREATE TABLE turning_points (review TEXT PRIMARY KEY NOT NULL, points TEXT NOT NULL)")


MIGRATIONS = [_create_tables]


class MatchStore:
    def __init__(self, data_folder: Path) -> None:
        self.file = DatabaseFile(data_folder / FILE_NAME, MIGRATIONS)

    def close(self) -> None:
        self.file.close()

    def all(self) -> dict[str, HeldMatch]:
        with self.file.reading() as db:
            rows = db.execute("SELECT key, choices FROM matches ORDER BY rowid")
            held = {key: HeldMatch(_CHOICES.validate_json(choices)) for key, choices in rows}
            games = db.execute(
                "SELECT id, match, tags, result, forfeit, stage, fingerprint, plies, line FROM games ORDER BY id"
            )
            for game_id, key, written, result, forfeit, stage, fingerprint, plies, line in games:
                tags = json.loads(written)
                sheet = sheet_from(tags, result, fingerprint, bool(forfeit), stage)
                held[key].games.append(HeldSheet(sheet, tags, result, plies, line, id=game_id))
        return held

    def put(self, matches: Mapping[str, HeldMatch]) -> None:
        """All or none. Of a match's stored games, those that it no longer has are deleted."""
        with self.file.writing() as db:
            for key, match in matches.items():
                _put_choices(db, key, match.choices)
                kept = json.dumps([each.id for each in match.games])
                db.execute(
                    "DELETE FROM games WHERE match = ? AND id NOT IN (SELECT value FROM json_each(?))", [key, kept]
                )
                db.conn.executemany(
                    "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (_row(key, each) for each in match.games if not each.id),
                )

    def remove(self, keys: Iterable[str]) -> None:
        with self.file.writing() as db:
            db.conn.executemany("DELETE FROM matches WHERE key = ?", ([key] for key in keys))

    def pgns(self, games: Sequence[HeldSheet]) -> list[str]:
        with self.file.reading() as db:
            return [row[0] for each in games for row in db.execute("SELECT pgn FROM games WHERE id = ?", [each.id])]

    def markets(self, key: str) -> list[Market]:
        with self.file.reading() as db:
            rows = db.execute("SELECT id, market FROM markets WHERE match = ? ORDER BY id", [key]).fetchall()
        return [replace(_MARKET.validate_json(market), id=market_id) for market_id, market in rows]

    def put_market(self, key: str, choices: Choices, market: Market) -> None:
        """`choices` are for a match that has none stored."""
        with self.file.writing() as db:
            db.execute("INSERT OR IGNORE INTO matches VALUES (?, ?)", [key, _CHOICES.dump_json(choices).decode()])
            written = _MARKET.dump_json(market, exclude={"id"}).decode()
            db.execute("INSERT OR REPLACE INTO markets VALUES (?, ?, ?)", [market.id or None, key, written])

    def remove_market(self, key: str, market_id: int) -> None:
        with self.file.writing() as db:
            db.execute("DELETE FROM markets WHERE match = ? AND id = ?", [key, market_id])

    def turning_points(self) -> dict[str, list[TurningPoint]]:
        with self.file.reading() as db:
            return {each: _POINTS.validate_json(points) for each, points in db.execute("SELECT * FROM turning_points")}

    def note_turning_points(self, by_review: Mapping[str, list[TurningPoint]]) -> None:
        rows = [(review, _POINTS.dump_json(points).decode()) for review, points in by_review.items()]
        with self.file.writing() as db:
            db.conn.executemany("INSERT OR REPLACE INTO turning_points VALUES (?, ?)", rows)


def _put_choices(db: Database, key: str, choices: Choices) -> None:
    db.execute(
        "INSERT INTO matches VALUES (?, ?) ON CONFLICT DO UPDATE SET choices = excluded.choices",
        [key, _CHOICES.dump_json(choices).decode()],
    )


def _row(key: str, game: HeldSheet) -> tuple[object, ...]:
    sheet = game.sheet
    return (
        key,
        json.dumps(game.tags),
        game.result,
        sheet.forfeit,
        sheet.stage,
        sheet.moves,
        game.plies,
        game.line,
        game.pgn,
    )
