"""Keeping the engines on the boards of a broadcast: each newest position first, then the graph behind it."""

from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from tdtool.actions.analysis import Analyst
from tdtool.errors import EngineTrouble, StorageTrouble
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.budget import QUICK, Budget
from tdtool.review.evaluation import Evaluation, Search
from tdtool.review.game import Game
from tdtool.review.live_board import LiveBoard, shared_plies
from tdtool.review.stretches import Position, single_positions

# Short, because a search that is put off for a new move starts again.
FILL_PLIES = 32
# When the boards have kept the engines busy for so long, they queue with the reviews until they have caught up.
PRECEDENCE_SECONDS = 10
RETRY_SECONDS = 20


@dataclass(frozen=True)
class _Order:
    positions: list[Position]
    budget: Budget
    errand: Errand
    future: Future[list[Search]]


@dataclass(eq=False)
class WatchedBoard:
    """A board that the delay has released, and what the engine has found in it, by ply."""

    board: LiveBoard
    deep: dict[int, Evaluation] = field(default_factory=dict)
    quick: dict[int, Evaluation] = field(default_factory=dict)
    changed: bool = True
    newest: _Order | None = None
    filling: _Order | None = None
    retry_at: float = float("-inf")
    trouble: str | None = None

    def move_on(self, board: LiveBoard) -> None:
        shared = shared_plies(self.board.game, board.game)
        if self.newest and not self.newest.positions[0].ply == shared == len(board.game.moves):
            self.newest.errand.cancelled, self.newest = True, None
        self.forget_after(shared)
        self.board = board

    def forget_after(self, ply: int) -> None:
        """Drop the findings and the work for later positions. -1 drops everything."""
        self.deep, self.quick = ({at: each[at] for at in each if at <= ply} for each in (self.deep, self.quick))
        if self.newest and self.newest.positions[-1].ply > ply:
            self.newest.errand.cancelled, self.newest = True, None
        if self.filling and self.filling.positions[-1].ply > ply:
            self.filling.errand.cancelled, self.filling = True, None
        self.changed = True


class LiveChances:
    """For one thread, which never waits for an engine. `on_found` is called, from another, when a search ends."""

    def __init__(self, analyst: Analyst, review_budget: Budget, on_found: Callable[[], None]) -> None:
        self.analyst, self.review_budget, self._on_found = analyst, review_budget, on_found
        self._caught_up_at: float | None = None

    def work(self, boards: Collection[WatchedBoard], now: float) -> None:
        """Collect what the engines have found, and give them what is to be searched next."""
        self._collect(boards, now)
        if self._caught_up_at is None or not any(each.newest for each in boards):
            self._caught_up_at = now
        ready = [each for each in boards if each.board.set_up and each.retry_at <= now]
        # Games in progress come before those that are over.
        ready.sort(key=lambda each: each.board.reviewable)
        urgency = Urgency.LIVE if now - self._caught_up_at < PRECEDENCE_SECONDS else Urgency.ASKED
        for each in ready:
            if each.newest:
                each.newest.errand.urgency = urgency
            else:
                self._search_newest(each, urgency)
        # Only a few at a time, and as urgent as a review: one that is asked for meanwhile is next in line.
        room = max(0, self.analyst.pool.size - sum(1 for each in boards if each.filling))
        for each in islice((each for each in ready if not each.filling and _blank_plies(each)), room):
            positions = list(single_positions(each.board.game, _blank_plies(each)[-FILL_PLIES:]))
            each.filling = self._submit(positions, QUICK, Urgency.ASKED)

    def _search_newest(self, watched: WatchedBoard, urgency: Urgency) -> None:
        game, budget = watched.board.game, replace(self.review_budget, lines=1)
        if not _is_open(game, len(game.moves), watched.deep):
            return
        [position] = single_positions(game, [len(game.moves)])
        # The cache only saves time, so a broadcast goes on without it.
        with suppress(StorageTrouble):
            if found := self.analyst.cache.recall([position.key], self.analyst.engine, budget):
                watched.deep[position.ply], watched.changed = found[position.key].evaluation, True
                return
        watched.newest = self._submit([position], budget, urgency)

    def _submit(self, positions: list[Position], budget: Budget, urgency: Urgency) -> _Order:
        errand = Errand(urgency)
        future = self.analyst.pool.submit([position.board for position in positions], budget, errand)
        future.add_done_callback(lambda _: self._on_found())
        return _Order(positions, budget, errand, future)

    def _collect(self, boards: Collection[WatchedBoard], now: float) -> None:
        fresh: dict[Budget, dict[str, Search]] = {}
        for each in boards:
            if (order := each.newest) and order.future.done():
                each.newest = None
                fresh.setdefault(order.budget, {}).update(_outcome(each, order, each.deep, now))
            if (order := each.filling) and order.future.done():
                each.filling = None
                # Not for the cache: these did not each start from a blank memory, as their keys would claim.
                _outcome(each, order, each.quick, now)
        with suppress(StorageTrouble):
            for budget, searches in fresh.items():
                self.analyst.cache.remember(searches, budget)


def _outcome(watched: WatchedBoard, order: _Order, into: dict[int, Evaluation], now: float) -> dict[str, Search]:
    watched.changed = True
    try:
        found = list(zip(order.positions, order.future.result(), strict=True))
    except CancelledError:
        return {}
    except EngineTrouble as error:
        watched.trouble, watched.retry_at = str(error), now + RETRY_SECONDS
        return {}
    watched.trouble = None
    into.update({position.ply: search.evaluation for position, search in found})
    return {position.key: search for position, search in found}


def _is_open(game: Game, ply: int, found: Collection[int]) -> bool:
    return ply not in found and ply not in game.settled


def _blank_plies(watched: WatchedBoard) -> list[int]:
    game, found = watched.board.game, watched.deep.keys() | watched.quick.keys()
    return [ply for ply in range(len(game.moves) + 1) if _is_open(game, ply, found)]
