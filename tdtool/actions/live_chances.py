"""Keeping the engines on the boards of a broadcast: each newest position first, then the graph behind it."""

from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from tdtool.actions.analysis import Analyst
from tdtool.errors import EngineTrouble, StorageTrouble
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.budget import QUICK, Budget
from tdtool.review.evaluation import Evaluation, Search
from tdtool.review.live_board import LiveBoard, doubtful_ply, shared_plies
from tdtool.review.stretches import Position, single_positions

# Short, because a search that is put off for a new move starts again.
FILL_PLIES = 32
# When the boards have kept the engines busy for so long, they queue with the reviews until they have caught up.
PRECEDENCE_SECONDS = 10
RETRY_SECONDS = 20
LONG_QUEUE = 4  # boards for each engine

Purpose = Literal["newest", "fill", "second look"]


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
    orders: dict[Purpose, _Order] = field(default_factory=dict)
    # Since its tile was made, and since it was found to need no second look.
    changed: bool = True
    doubted: bool = True
    retry_at: float = float("-inf")
    trouble: str | None = None

    def move_on(self, board: LiveBoard) -> None:
        shared = shared_plies(self.board.game, board.game)
        if shared < len(board.game.moves) and "newest" in self.orders:
            self.orders.pop("newest").errand.cancelled = True
        self.forget_after(shared)
        self.board = board

    def forget_after(self, ply: int) -> None:
        """Drop the findings and the work for later positions. -1 drops everything."""
        self.deep, self.quick = ({at: each[at] for at in each if at <= ply} for each in (self.deep, self.quick))
        for purpose in [purpose for purpose, order in self.orders.items() if order.positions[-1].ply > ply]:
            self.orders.pop(purpose).errand.cancelled = True
        self.changed = self.doubted = True

    def note(self, ply: int, search: Search, *, quick: bool) -> None:
        (self.quick if quick else self.deep)[ply] = search.evaluation
        self.changed, self.doubted, self.trouble = True, True, None

    def evaluations(self) -> dict[int, Evaluation]:
        return {**self.quick, **self.deep, **self.board.game.settled}

    def blank_plies(self) -> list[int]:
        return sorted(range(len(self.board.game.moves) + 1) - self.evaluations().keys())


class LiveChances:
    """For one thread, which never waits for an engine. `on_found` is called, from another, when a search ends."""

    def __init__(self, analyst: Analyst, review_budget: Budget, on_found: Callable[[], None]) -> None:
        self.analyst, self.review_budget, self._on_found = analyst, review_budget, on_found
        self._caught_up_at = 0.0

    @property
    def _budget(self) -> Budget:
        return replace(self.review_budget, lines=1)

    def work(self, boards: Collection[WatchedBoard], now: float) -> None:
        """Collect what the engines have found, and give them what is to be searched next."""
        self._collect(boards, now)
        ready = [each for each in boards if each.board.set_up and each.retry_at <= now]
        # Games in progress come before those that are over.
        ready.sort(key=lambda each: each.board.reviewable)
        self._search_newest(ready, now)
        self._fill(ready)
        self._look_again(ready)

    def _search_newest(self, boards: list[WatchedBoard], now: float) -> None:
        waiting = [each.orders["newest"] for each in boards if "newest" in each.orders]
        if not waiting:
            self._caught_up_at = now
        urgency = Urgency.LIVE if now - self._caught_up_at < PRECEDENCE_SECONDS else Urgency.ASKED
        for order in waiting:
            order.errand.urgency = urgency
        idle = (each for each in boards if "newest" not in each.orders)
        wanted = {each: found for each in idle if (found := self._unknown(each, len(each.board.game.moves)))}
        # In a long queue, a rough figure costs next to nothing and spares the last boards a long blank.
        if len(waiting) + len(wanted) > LONG_QUEUE * self.analyst.pool.size:
            for each in (each for each in wanted if "fill" not in each.orders):
                each.orders["fill"] = self._submit(wanted[each], QUICK, urgency)
        for each, positions in wanted.items():
            each.orders["newest"] = self._submit(positions, self._budget, urgency)

    def _fill(self, boards: list[WatchedBoard]) -> None:
        """Only a few at a time, and as urgent as a review: one that is asked for meanwhile is next in line."""
        blank = (each for each in boards if "fill" not in each.orders and each.blank_plies())
        for each in islice(blank, self._room(boards, "fill")):
            positions = list(single_positions(each.board.game, each.blank_plies()[-FILL_PLIES:]))
            each.orders["fill"] = self._submit(positions, QUICK, Urgency.ASKED)

    def _look_again(self, boards: list[WatchedBoard]) -> None:
        """A quick look misses tactics, and the graph would show swings that never were. This takes idle time only."""
        doubted = (each for each in boards if each.doubted and not each.orders)
        for each in islice(doubted, self._room(boards, "second look")):
            ply = doubtful_ply(each.evaluations(), each.quick.keys() - each.deep.keys())
            each.doubted = ply is not None
            if ply is not None and (positions := self._unknown(each, ply)):
                each.orders["second look"] = self._submit(positions, self._budget, Urgency.BULK_CHECK)

    def _room(self, boards: list[WatchedBoard], purpose: Purpose) -> int:
        return max(0, self.analyst.pool.size - sum(purpose in each.orders for each in boards))

    def _unknown(self, watched: WatchedBoard, ply: int) -> list[Position]:
        """The position, unless its evaluation is known or can be taken from the cache."""
        if ply in watched.deep or ply in watched.board.game.settled:
            return []
        [position] = single_positions(watched.board.game, [ply])
        # The cache only saves time, so a broadcast goes on without it.
        with suppress(StorageTrouble):
            if found := self.analyst.cache.recall([position.key], self.analyst.engine, self._budget):
                watched.note(ply, found[position.key], quick=False)
                return []
        return [position]

    def _submit(self, positions: list[Position], budget: Budget, urgency: Urgency) -> _Order:
        errand = Errand(urgency)
        future = self.analyst.pool.submit([position.board for position in positions], budget, errand)
        future.add_done_callback(lambda _: self._on_found())
        return _Order(positions, budget, errand, future)

    def _collect(self, boards: Collection[WatchedBoard], now: float) -> None:
        fresh: dict[Budget, dict[str, Search]] = {}
        ended = [(each, purpose) for each in boards for purpose, order in each.orders.items() if order.future.done()]
        for each, purpose in ended:
            order = each.orders.pop(purpose)
            for position, search in _outcome(each, order, now):
                each.note(position.ply, search, quick=purpose == "fill")
                # A fill's searches do not each start from a blank memory, as their keys would claim.
                if purpose != "fill":
                    fresh.setdefault(order.budget, {})[position.key] = search
        with suppress(StorageTrouble):
            for budget, searches in fresh.items():
                self.analyst.cache.remember(searches, budget)


def _outcome(watched: WatchedBoard, order: _Order, now: float) -> list[tuple[Position, Search]]:
    try:
        return list(zip(order.positions, order.future.result(), strict=True))
    except CancelledError:
        return []
    except EngineTrouble as error:
        watched.trouble, watched.retry_at, watched.changed = str(error), now + RETRY_SECONDS, True
        return []
