"""Running the engines over one game: the quick pass, the review's own searches, and the check."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, field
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

    def add_best_lines(self) -> None:
        """For the positions that have an evaluation already. No other gains one, or a finished review would change."""
        evaluated = evaluations_of(self.game, self.findings).keys()
        self.evaluate(evaluated)
        for ply in self.findings.searches.keys() - evaluated:
            del self.findings.searches[ply]

    def check(self, budget: Budget) -> None:
        """Search both sides of every suspect move within `budget`, but in any case deeper than the review did.

        The positions must have been evaluated.
        """
        searches, checks = self.findings.searches, self.findings.checks
        plies = plies_to_check(self.game, evaluations_of(self.game, self.findings)) - checks.keys()
        suspects = [(each, searches[each.ply].depth + 1) for each in single_positions(self.game, plies)]
        capped: dict[int, Search] = {}
        self._search([([each], budget) for each, least in suspects if least <= budget.depth], capped)
        checks.update({ply: search for ply, search in capped.items() if search.depth > searches[ply].depth})
        self._search([([each], Budget(least, lines=budget.lines)) for each, least in suspects], checks)

    def search_alone(self, plies: Collection[int]) -> dict[int, Search]:
        """Each of these positions with a blank memory, as the check searches them."""
        found: dict[int, Search] = {}
        self._search([([each], self.budget) for each in single_positions(self.game, plies)], found)
        return found

    def _recall(
        self, runs: Sequence[list[Position]], plies: Collection[int], budget: Budget, into: dict[int, Search]
    ) -> list[list[Position]]:
        unknown = [each for run in runs for each in run if each.ply not in into]
        cached = self.analyst.cache.recall([each.key for each in unknown], self.analyst.engine, budget)
        into.update({each.ply: cached[each.key] for each in unknown if each.key in cached})
        return [run for run in runs if any(each.ply in plies and each.ply not in into for each in run)]

    def _search(self, orders: Sequence[tuple[list[Position], Budget]], into: dict[int, Search]) -> None:
        """Search each stretch of which `into` and the cache lack a position."""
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
