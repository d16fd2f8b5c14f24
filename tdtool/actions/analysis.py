"""Running the engines over one game: the quick pass, the review's own searches, and the check."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from tdtool.outside.engine_pool import EnginePool, Errand, Urgency
from tdtool.review.budget import QUICK, Budget
from tdtool.review.check import plies_to_check
from tdtool.review.evaluation import Findings, Search
from tdtool.review.game import Game, evaluations_of
from tdtool.review.stretches import Position, single_positions, stretches


class Cache(Protocol):
    """Searches by position, engine and budget."""

    def recall(self, keys: Collection[str], engine: str, budget: Budget) -> Mapping[str, Search]: ...

    def remember(self, searches: Mapping[str, Search], budget: Budget) -> None: ...


class MemoryCache:
    def __init__(self) -> None:
        self._searches: dict[tuple[str, str, Budget], Search] = {}

    def recall(self, keys: Collection[str], engine: str, budget: Budget) -> Mapping[str, Search]:
        return {key: search for key in keys if (search := self._searches.get((key, engine, budget)))}

    def remember(self, searches: Mapping[str, Search], budget: Budget) -> None:
        self._searches |= {(key, search.engine, budget): search for key, search in searches.items()}


@dataclass(frozen=True)
class Analyst:
    """An engine, by its name, with the processes that run it and what it has found before."""

    engine: str
    pool: EnginePool
    cache: Cache


@dataclass(frozen=True)
class Analysis:
    """Its methods wait for the engines, and fill `findings` as answers arrive. `on_found` is told of each."""

    analyst: Analyst
    game: Game
    budget: Budget
    errand: Errand
    findings: Findings = field(default_factory=Findings)
    on_found: Callable[[], None] = lambda: None

    def recall(self, plies: Collection[int]) -> list[list[Position]]:
        """Take what the cache has, and give the stretches in which one of `plies` is still to be searched."""
        return self._recall(stretches(self.game), plies, self.budget, self.findings.searches)

    def evaluate(self, plies: Collection[int], *, quick_pass: bool = False) -> None:
        wanted = self.recall(plies)
        if quick_pass:
            known = evaluations_of(self.game, self.findings)
            blank = sorted((each for run in wanted for each in run if each.ply not in known), key=lambda each: each.ply)
            size = self.analyst.pool.size
            urgency = Urgency.QUICK if self.errand.urgency is Urgency.ASKED else None
            # Nothing waits for these: whatever becomes of them, the deeper searches decide.
            for share in filter(None, (blank[start::size] for start in range(size))):
                self._submit(share, QUICK, self.findings.quick, urgency)
        self._search([(stretch, self.budget) for stretch in wanted], self.findings.searches)

    def check(self, budget: Budget) -> None:
        """Search both sides of every suspect move within `budget`, but in any case deeper than the review did."""
        checks, found = self.findings.checks, dict[int, Search]()
        plies = plies_to_check(self.game, evaluations_of(self.game, self.findings)) - checks.keys()
        alone = [[position] for position in single_positions(self.game, plies)]
        least = {ply: self.findings.searches[ply].depth + 1 if ply in self.findings.searches else 1 for ply in plies}
        self._search([(each, budget) for each in alone if least[each[0].ply] <= budget.depth], found)
        shallow = {ply for ply in plies if ply not in found or found[ply].depth < least[ply]}
        checks.update({ply: search for ply, search in found.items() if ply not in shallow})
        uncapped = replace(budget, seconds=None)
        self._search(
            [(each, replace(uncapped, depth=least[each[0].ply])) for each in alone if each[0].ply in shallow], checks
        )

    def _recall(
        self, runs: Sequence[list[Position]], plies: Collection[int], budget: Budget, into: dict[int, Search]
    ) -> list[list[Position]]:
        def open_runs() -> Iterator[list[Position]]:
            return (run for run in runs if any(each.ply in plies and each.ply not in into for each in run))

        plies_by_key = [(each.key, each.ply) for run in runs for each in run if each.ply not in into]
        cached = self.analyst.cache.recall([key for key, _ in plies_by_key], self.analyst.engine, budget)
        into.update({ply: cached[key] for key, ply in plies_by_key if key in cached})
        return list(open_runs())

    def _search(self, orders: Sequence[tuple[list[Position], Budget]], into: dict[int, Search]) -> None:
        running = {
            self._submit(stretch, budget, into): (stretch, budget)
            for stretch, budget in orders
            if self._recall([stretch], [each.ply for each in stretch], budget, into)
        }
        try:
            for future in as_completed(running):
                stretch, budget = running[future]
                keys = (position.key for position in stretch)
                self.analyst.cache.remember(dict(zip(keys, future.result(), strict=True)), budget)
        except BaseException:
            self.errand.cancelled = True
            raise

    def _submit(
        self, stretch: list[Position], budget: Budget, into: dict[int, Search], urgency: Urgency | None = None
    ) -> Future[list[Search]]:
        boards = [position.board for position in stretch]
        return self.analyst.pool.submit(boards, budget, self.errand, partial(self._note, stretch, into), urgency)

    def _note(self, stretch: list[Position], into: dict[int, Search], place: int, search: Search) -> None:
        into[stretch[place].ply] = search
        self.on_found()
