"""Reviews in the app: a request is stored and answered at once, and a worker runs the engine behind it."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tdtool.actions.engine import evaluate_plies, find_engine, why_engine_is_needed
from tdtool.errors import BadInput, EngineTrouble, StorageTrouble, TdtoolError
from tdtool.formats.pgn_games import read_one_game
from tdtool.outside.stockfish import DEFAULT_DEPTH, Stockfish
from tdtool.review.accuracy import formula_version
from tdtool.review.evaluation import Evaluation
from tdtool.review.game import UNFINISHED, known_evaluations, missing_plies
from tdtool.review.game_review import Review, review_game
from tdtool.store.reviews import ReviewStore, StoredReview

Status = Literal["queued", "running", "done", "failed"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    """A review as far as it has got. `engine` and `depth` are None if no engine had a part in it."""

    id: str
    status: Status
    review: Review
    engine: str | None
    depth: int | None
    problem: TdtoolError | None


class Reviewer:
    """Only evaluations and the end of a review are stored, never a failure or a place in the queue.

    So nothing can be stuck: a restart takes up every unfinished review, and asking again retries one.
    """

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self._lock = threading.RLock()
        self._opened: ReviewStore | None = None
        # The first review in the queue is the one being worked on. The worker runs while there is one.
        self._queue: deque[str] = deque()
        self._problems: dict[str, TdtoolError] = {}

    def resume(self) -> None:
        """Take up what the last run left. Damage to this file must not keep a tournament from starting."""
        try:
            for review_id in self._store().unfinished():
                self._enqueue(review_id)
        except StorageTrouble as error:
            log.warning("Games cannot be reviewed: %s", error)

    def request(self, pgn: str, formula: str) -> Progress:
        """Review one finished game."""
        formula_version(formula)
        game = read_one_game(pgn).game
        if game.result == UNFINISHED:
            raise BadInput("The game has no result. Only finished games are reviewed.", code="unfinished_game")
        store = self._store()
        stored = store.load(store.add(game, formula, DEFAULT_DEPTH))
        with self._lock:
            in_hand = stored.id in self._queue
        if not stored.finished and not in_hand:
            self._begin(stored)
        return self.progress(stored.id)

    def progress(self, review_id: str) -> Progress:
        # Under the lock the worker cannot leave the queue between the two looks.
        with self._lock:
            stored = self._store().load(review_id)
            problem = None if stored.finished else self._problems.get(review_id)
            status: Status = "done" if stored.finished else "failed" if problem else self._enqueue(review_id)
        review = review_game(stored.game, _evaluations(stored), stored.formula)
        return Progress(review_id, status, review, stored.engine, stored.depth if stored.engine else None, problem)

    def _store(self) -> ReviewStore:
        with self._lock:
            self._opened = self._opened or ReviewStore(self.data_folder)
            return self._opened

    def _begin(self, stored: StoredReview) -> None:
        """Settle at once what needs no search: a game that is evaluated already, or the lack of an engine."""
        store = self._store()
        if missing := _missing(stored):
            try:
                engine = find_engine(self.data_folder)
            except EngineTrouble as error:
                problem = self._problems[stored.id] = why_engine_is_needed(stored.game, missing, error)
                if stored.game.annotations:
                    return
                raise problem from error
            with self._lock:
                if stored.id in self._queue:
                    return
                self._problems.pop(stored.id, None)
                store.assign_engine(stored.id, engine.name)
                if _missing(store.load(stored.id)):
                    self._enqueue(stored.id)
                    return
        store.finish(stored.id)

    def _enqueue(self, review_id: str) -> Literal["queued", "running"]:
        with self._lock:
            if review_id not in self._queue:
                self._queue.append(review_id)
                if len(self._queue) == 1:
                    threading.Thread(target=self._work, name="reviews", daemon=True).start()
            return "running" if self._queue[0] == review_id else "queued"

    def _work(self) -> None:
        while True:
            review_id, problem = self._queue[0], None
            try:
                self._analyse(review_id)
            except TdtoolError as error:
                problem = error
            except Exception:
                log.exception("Review %s failed", review_id)
                problem = TdtoolError("tdtool ran into a fault of its own; its window has the details.")
            with self._lock:
                if problem:
                    self._problems[review_id] = problem
                self._queue.popleft()
                if not self._queue:
                    return

    def _analyse(self, review_id: str) -> None:
        store = self._store()
        if _missing(store.load(review_id)):
            with Stockfish(find_engine(self.data_folder).program) as stockfish:
                store.assign_engine(review_id, stockfish.name)
                stored = store.load(review_id)
                for ply, evaluation in evaluate_plies(stockfish, stored.game, _missing(stored), stored.depth):
                    store.add_evaluation(review_id, ply, evaluation)
        store.finish(review_id)


def _evaluations(stored: StoredReview) -> dict[int, Evaluation]:
    return stored.evaluations | known_evaluations(stored.game)


def _missing(stored: StoredReview) -> list[int]:
    return missing_plies(stored.game, _evaluations(stored))
