"""The games dropped on a tournament, in reviews.sqlite: those on a board, and those left over."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

import chess
from sqlite_utils import Database

from tdtool.errors import StorageTrouble
from tdtool.review.attachments import Attachment, HeldGame
from tdtool.review.boards import Seat
from tdtool.review.game import Game
from tdtool.review.player_names import Written
from tdtool.store.reviews import AMONG, ReviewStore
from tdtool.store.searches import evaluation_as_json, evaluation_of


@dataclass(frozen=True, slots=True)
class Arrival:
    """A game to hold. It has both an attachment and a review, or neither."""

    filename: str
    number: int
    game: Game
    attachment: Attachment | None = None
    review: str | None = None


class TournamentGames:
    def __init__(self, reviews: ReviewStore, event_id: str) -> None:
        self._file, self._event = reviews.file, event_id

    def held(self) -> list[HeldGame]:
        """In the order in which they came or were last moved."""
        with self._reading() as db:
            rows = db.execute(
                "SELECT id, digest, filename, number, heading, attachment, review FROM tournament_games "
                "WHERE event = ? ORDER BY id",
                [self._event],
            )
            return [
                HeldGame(key, digest, filename, number, _heading_of(heading), _attachment_of(attachment), review)
                for key, digest, filename, number, heading, attachment, review in rows
            ]

    def whole(self, ids: Collection[int]) -> dict[int, Game]:
        """With their moves."""
        with self._reading() as db:
            rows = db.execute(
                f"SELECT id, heading, play FROM tournament_games WHERE event = ? AND id {AMONG}",
                [self._event, json.dumps(list(ids))],
            )
            return {key: _game_of(heading, play) for key, heading, play in rows}

    def change(self, arrivals: Sequence[Arrival], leaving: Collection[int] = ()) -> None:
        """All or nothing. A game that is held already gives way to its new self."""
        rows = [
            (
                *(self._event, digest_of(each.game), each.filename, each.number, _heading(each.game), _play(each.game)),
                *(each.attachment and json.dumps(astuple(each.attachment)), each.review),
            )
            for each in arrivals
        ]
        with self._file.writing() as db:
            db.execute(
                f"DELETE FROM tournament_games WHERE event = ? AND id {AMONG}", [self._event, json.dumps(list(leaving))]
            )
            db.conn.executemany("INSERT OR REPLACE INTO tournament_games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def set_reviews(self, reviews: Mapping[int, str]) -> None:
        with self._file.writing() as db:
            db.conn.executemany(
                "UPDATE tournament_games SET review = ? WHERE id = ?", [(new, key) for key, new in reviews.items()]
            )

    def unused(self, reviews: Collection[str]) -> set[str]:
        """Those of these reviews that no tournament's game has."""
        with self._reading() as db:
            used = db.execute(f"SELECT review FROM tournament_games WHERE review {AMONG}", [json.dumps(list(reviews))])
            return set(reviews) - {review for (review,) in used}

    @contextmanager
    def _reading(self) -> Iterator[Database]:
        # SQLite notices damage to its own structure, but not within a value.
        try:
            with self._file.reading() as db:
                yield db
        except (ValueError, TypeError) as error:
            raise StorageTrouble(f"{self._file.path} is damaged: a tournament's game cannot be read.") from error


def seat_of_review(reviews: ReviewStore, review_id: str) -> tuple[str, Seat] | None:
    """The tournament, by its id, and the board to which a review's game was last attached."""
    with reviews.file.reading() as db:
        query = "SELECT event, attachment FROM tournament_games WHERE review = ? ORDER BY id DESC"
        row = db.execute(query, [review_id]).fetchone()
    attachment = _attachment_of(row[1]) if row else None
    return (row[0], attachment.seat) if attachment else None


def replace_review(reviews: ReviewStore, old: str, new: str) -> None:
    """On every board that has it."""
    with reviews.file.writing() as db:
        db.execute("UPDATE tournament_games SET review = ? WHERE review = ?", [new, old])


def digest_of(game: Game) -> str:
    """The same for a game that is exported again with other comments or further tags."""
    played = [game.white, game.black, game.result, game.tag("Round"), game.start_fen, [m.uci() for m in game.moves]]
    return hashlib.sha256(json.dumps(played).encode()).hexdigest()[:24]


def _heading(game: Game) -> str:
    return json.dumps([game.white, game.black, game.result, game.tags])


def _heading_of(text: str) -> Game:
    white, black, result, tags = json.loads(text)
    return Game(white, black, result, (), tags=tags)


def _play(game: Game) -> str:
    evaluations = [(ply, evaluation_as_json(each)) for ply, each in game.annotations.items()]
    moves = " ".join(move.uci() for move in game.moves)
    return json.dumps([game.start_fen, game.chess960, moves, evaluations, list(game.clocks.items())])


def _game_of(heading: str, play: str) -> Game:
    start_fen, chess960, moves, evaluations, clocks = json.loads(play)
    return replace(
        _heading_of(heading),
        moves=tuple(map(chess.Move.from_uci, moves.split())),
        start_fen=start_fen,
        chess960=chess960,
        annotations={ply: evaluation_of(each) for ply, each in evaluations},
        clocks=dict(clocks),
    )


def _attachment_of(text: str | None) -> Attachment | None:
    if text is None:
        return None
    seat, swapped, (white, black) = json.loads(text)
    return Attachment(Seat(*seat), swapped, (Written(*white), Written(*black)))
