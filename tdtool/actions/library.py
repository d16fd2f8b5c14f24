"""The app's game library: its store, what is coming in, and the reviews that run behind the pages."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.actions.backlog import Backlog
from tdtool.actions.engine import engine_settings, find_engine_name
from tdtool.actions.insights import (
    BATCH_GAMES,
    Study,
    check_move,
    latest_first,
    review_as_they_are,
    review_by_engine,
    study,
)
from tdtool.actions.library_from_reviews import catch_up, is_in_step
from tdtool.actions.library_intake import Intake
from tdtool.actions.library_players import Player
from tdtool.actions.reviews import Reviewer
from tdtool.errors import NotFound, StorageTrouble, TdtoolError
from tdtool.formats.pgn.games import read_one_game
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.insights.repeated_moves import Unchecked
from tdtool.review.library.speed import Speed
from tdtool.store.library import LibraryStore
from tdtool.store.library_reviews import LibraryReviews

# The engine takes some seconds a game, so beyond a player's latest it waits to be asked.
UNASKED_GAMES = 200
# A page waits this long for work that needs no engine, so that a few games are simply there.
PATIENCE_SECONDS = 1.0


@dataclass(frozen=True)
class Reviewing:
    """Of a player's games without a review, how many are `in_hand` and how many `held_back`, and perhaps why."""

    in_hand: int
    held_back: int
    by_engine: bool
    checking: bool  # the insights' unchecked moves
    has_engine: bool
    problem: TdtoolError | None


class Library:
    def __init__(self, data_folder: Path, reviewer: Reviewer) -> None:
        self._data_folder, self._reviewer = data_folder, reviewer
        self._lock = threading.Lock()
        self._store: LibraryStore | None = None
        self.intake = Intake(data_folder, self.store)
        self._from_reviews = Backlog[None](lambda _: catch_up(self.store(), reviewer.store), 1)
        self._reading = Backlog(self._read, BATCH_GAMES)
        self._analysing = Backlog[int | Unchecked](self._analyse, 1)
        self._errand = Errand(Urgency.BULK)
        self._with_gaps = set[int]()  # some of their positions have an evaluation
        self._stopped = False

    def store(self) -> LibraryStore:
        """Opened on first use, so that a damaged file stops nothing else."""
        with self._lock:
            if self._store is None:
                store = LibraryStore(self._data_folder)
                store.remove_unfinished()
                self._store = store
            return self._store

    def take_in_reviews(self) -> bool:
        """Whether that is still going on. Damaged reviews leave the library as it is."""
        store = self.store()
        with suppress(StorageTrouble):
            if not len(self._from_reviews) and not is_in_step(store, self._reviewer.store):
                self._from_reviews.add([None])
                self._from_reviews.wait(PATIENCE_SECONDS)
        return bool(len(self._from_reviews))

    def study(self, player: Player, speed: Speed | None) -> tuple[Study, Reviewing]:
        """The insights so far. Looking at them starts the reviews that they lack."""
        games = latest_first(self.store(), player.sides, speed)
        if evaluated := self._waiting(games, evaluated=True):
            was_idle = not len(self._reading)
            self._reading.add(evaluated)
            self._reading.wait(PATIENCE_SECONDS * was_idle)
        has_engine = find_engine_name(self._data_folder) is not None
        if may_search := has_engine and not self._stopped and not self._analysing.problem:
            self._analysing.add(self._waiting(games[:UNASKED_GAMES], evaluated=False))
        # Before the figures, so that the page goes on refreshing until it has shown the last game.
        by_engine = self._analysing.among(games)
        in_hand = self._reading.among(games) + by_engine
        found = study(self.store(), player, speed)
        checks = found.insights.unchecked
        if may_search:
            self._analysing.add(checks)
        problem, held_back = self._reading.problem or self._analysing.problem, max(0, found.waiting - in_hand)
        return found, Reviewing(in_hand, held_back, bool(by_engine), may_search and bool(checks), has_engine, problem)

    def review_all(self, player: Player, speed: Speed | None) -> None:
        self._stopped, self._analysing.problem = False, None
        self._analysing.add(self._waiting(latest_first(self.store(), player.sides, speed), evaluated=False))

    def stop_reviews(self) -> None:
        """No page starts the engine again until `review_all` has."""
        self._stopped = self._errand.cancelled = True
        self._analysing.clear()

    @property
    def engine_backlog(self) -> int:
        return len(self._analysing)

    def open_review(self, game_id: int) -> str:
        """The id of the game's full review, which finds the library's searches in the cache."""
        if held := LibraryReviews(self.store().file).review_of(game_id):
            with suppress(NotFound):
                return self._reviewer.progress(held).id
        return self._reviewer.request_many([read_one_game(self.store().pgn(game_id)).game])[0]

    def close(self) -> None:
        self.intake.stop()
        self._reading.clear()
        self.stop_reviews()

    def _waiting(self, games: Sequence[int], *, evaluated: bool) -> list[int]:
        waiting = LibraryReviews(self.store().file).waiting(games)
        return [
            game for game in games if game in waiting and (waiting[game] and game not in self._with_gaps) == evaluated
        ]

    def _read(self, games: list[int]) -> None:
        with suppress(NotFound):
            self._with_gaps.update(review_as_they_are(self.store(), games))

    def _analyse(self, items: list[int | Unchecked]) -> None:
        (item,), self._errand, settings = items, Errand(Urgency.BULK), engine_settings(self._data_folder)
        if self._stopped:
            return
        with suppress(NotFound):
            if isinstance(item, Unchecked):
                check_move(self.store(), item, self._reviewer.worker.analyst(), settings.check_budget(), self._errand)
            else:
                review_by_engine(
                    self.store(), item, self._reviewer.worker.analyst(), settings.review_budget(), self._errand
                )
