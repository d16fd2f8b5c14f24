"""What is done for a stored review: its figures first, and then the check and any best lines it lacks."""

import threading
from collections.abc import Mapping
from pathlib import Path

from tdtool.actions.analysis import Analysis, Analyst
from tdtool.actions.engine import Engine, engine_settings, find_engine, why_engine_is_needed
from tdtool.actions.review_queue import Job
from tdtool.errors import EngineTrouble
from tdtool.outside.engine_pool import EnginePool
from tdtool.review.check import plies_to_check
from tdtool.review.evaluation import Evaluation, Findings
from tdtool.review.game import evaluations_of, known_evaluations, missing_plies
from tdtool.review.game_review import player_accuracy
from tdtool.store.reviews import Accuracies, ReviewStore, StoredReview


class ReviewWorker:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._lock = threading.Lock()
        self._store: ReviewStore | None = None
        self._pools: dict[Engine, EnginePool] = {}

    def store(self) -> ReviewStore:
        """Opened on first use, so that a damaged file stops nothing but reviews."""
        with self._lock:
            self._store = self._store or ReviewStore(self._data_folder)
            return self._store

    def analyst(self) -> Analyst:
        """The engine that is chosen now, with its pool. `EngineTrouble` if there is none."""
        engine, cache = find_engine(self._data_folder), self.store().cache
        with self._lock:
            return Analyst(engine.name, self._pools.setdefault(engine, EnginePool(engine.program)), cache)

    def work(self, job: Job) -> None:
        stored = self.store().load(job.review_id)
        if job.checking:
            self._check(stored, job)
        elif not stored.finished:
            self.finish_figures(stored, job, search=True)

    def finish_figures(self, stored: StoredReview, job: Job, *, search: bool) -> None:
        """Without `search`, the review is finished only if the PGN and the cache suffice."""
        game, engine, known = stored.game, None, known_evaluations(stored.game)
        if missing_plies(game, known, stored.formula):
            # The first move's cost needs the start, even if the formula does not.
            missing = missing_plies(game, known)
            try:
                analysis = Analysis(self.analyst(), game, stored.budget, job.errand, job.findings)
            except EngineTrouble as error:
                raise why_engine_is_needed(game, missing, error) from error
            engine = analysis.analyst.engine
            # Two engines' evaluations are never mixed.
            job.findings.searches.update({ply: s for ply, s in stored.findings.searches.items() if s.engine == engine})
            if search:
                analysis.evaluate(missing, quick_pass=True)
            elif analysis.recall(missing):
                return
        found = Findings(searches=job.findings.searches.copy())
        self.store().finish(stored.id, engine, found, accuracies_of(stored, evaluations_of(game, found)))

    def close(self) -> None:
        for pool in list(self._pools.values()):
            pool.close()

    def _check(self, stored: StoredReview, job: Job) -> None:
        if stored.checked:
            return
        game, findings = stored.game, stored.findings
        evaluations = evaluations_of(game, findings)
        if (game.open_plies & evaluations.keys()) - findings.searches.keys() or plies_to_check(game, evaluations):
            analysis = Analysis(self.analyst(), game, stored.budget, job.errand, findings)
            analysis.add_best_lines()
            analysis.check(engine_settings(self._data_folder).check_budget())
        self.store().finish_check(stored.id, findings)


def accuracies_of(stored: StoredReview, evaluations: Mapping[int, Evaluation]) -> Accuracies:
    return (
        player_accuracy(stored.game, evaluations, stored.formula, "white"),
        player_accuracy(stored.game, evaluations, stored.formula, "black"),
    )
