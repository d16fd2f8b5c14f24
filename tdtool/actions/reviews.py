"""Reviews in the app: a request is stored and answered at once, and the engines work behind it."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tdtool.actions.engine import engine_settings, find_engine_name
from tdtool.actions.review_queue import STOPPED, Job, ReviewQueue
from tdtool.actions.review_worker import ReviewWorker, accuracies_of
from tdtool.errors import BadInput, Conflict, EngineTrouble, NotFound, StorageTrouble, TdtoolError
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.accuracy import DEFAULT_FORMULA, formula_version
from tdtool.review.evaluation import Evaluation, Mate
from tdtool.review.game import UNFINISHED, Game, evaluations_of, needed_plies
from tdtool.review.game_review import Review, review_game
from tdtool.review.source import Source, source_of
from tdtool.store.reviews import ListedReview, ReviewStore, StoredReview
from tdtool.store.tournament_games import replace_review

Status = Literal["queued", "running", "done", "failed"]
CheckStatus = Literal["pending", "done", "unavailable"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    """A review as far as it has got. `problem` says why it failed, or why its check is unavailable."""

    id: str
    status: Status
    check: CheckStatus
    problem: TdtoolError | None
    game: Game
    evaluations: dict[int, Evaluation]
    review: Review
    source: Source

    @property
    def positions(self) -> tuple[int, int]:
        """Those that have their final evaluation, and all that need one."""
        needed = needed_plies(self.game, self.review.formula)
        return sum(ply in self.evaluations for ply in needed), len(needed)


@dataclass(frozen=True)
class Summary:
    """A review's line in a list. A stopped review waits until it is asked for again."""

    listed: ListedReview
    status: Status | Literal["stopped"]
    problem: TdtoolError | None
    check_stopped: bool = False


class Reviewer:
    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self.worker = ReviewWorker(data_folder)
        self._queue = ReviewQueue(self.worker.work)

    @property
    def store(self) -> ReviewStore:
        return self.worker.store()

    def resume(self) -> None:
        """Take up what the last run left. Damage to this file must not keep a tournament from starting."""
        try:
            queued = self.store.queued()
        except StorageTrouble as error:
            log.warning("Games cannot be reviewed: %s", error)
            return
        for name, urgency in (("asked", Urgency.ASKED), ("bulk", Urgency.BULK)):
            self._queue.add([each for each, queue in queued if queue == name], urgency)

    def notice_engine(self) -> None:
        """Take up the reviews that waited for an engine, if there is one now."""
        if self._queue.lacks_engine() and find_engine_name(self.data_folder):
            self.resume()

    def request(self, game: Game, formula: str = DEFAULT_FORMULA) -> Progress:
        """Review one finished game, ahead of any bulk. One that needs a missing engine and has nothing is refused."""
        refuse_unfinished(game)
        budget = engine_settings(self.data_folder).review_budget()
        (wanted,) = self.store.ids_for([game], formula, budget, find_engine_name(self.data_folder))
        with suppress(NotFound):
            if (stored := self.store.load(wanted)).checked:
                return self._progress(stored, None)
        self.store.add({wanted: game}, formula, budget, "asked")
        progress = self.retry(wanted)
        if isinstance(progress.problem, EngineTrouble) and progress.status == "failed" and not game.annotations:
            raise progress.problem
        return progress

    def request_many(self, games: Sequence[Game], filename: str | None = None) -> list[str]:
        """Queue finished games behind everything that someone is waiting for, and give their reviews' ids."""
        for game in games:
            refuse_unfinished(game)
        budget = engine_settings(self.data_folder).review_budget()
        ids = self.store.ids_for(games, DEFAULT_FORMULA, budget, find_engine_name(self.data_folder))
        self.store.add(dict(zip(ids, games, strict=True)), DEFAULT_FORMULA, budget, "bulk", filename)
        self._queue.add(ids, Urgency.BULK)
        return ids

    def request_again(self, review_id: str) -> str:
        """The game's review by the present engine alone, with the present budget. It takes over any board."""
        stored = self.store.load(review_id)
        again = self.request(stored.game.unevaluated(), stored.formula).id
        replace_review(self.store, review_id, again)
        return again

    def progress(self, review_id: str) -> Progress:
        """Someone is looking, so a review that is part of a bulk goes to the front. A stopped one stays stopped."""
        self.notice_engine()
        # In this order, a job that ends between the two looks is seen as finished and not as missing.
        state = self._queue.state(review_id)
        stored = self.store.load(review_id)
        if state is None and not stored.checked:
            if stored.queued:
                self._queue.add([review_id], Urgency.ASKED)
            else:
                state = STOPPED
        self._queue.hurry(review_id)
        return self._progress(stored, state)

    def retry(self, review_id: str) -> Progress:
        """Like `progress`, but past a failure or a stop. What needs no search, or can get none, is settled at once."""
        stored = self.store.load(review_id)
        if not stored.checked and not isinstance(self._queue.state(review_id), Job):
            if not stored.queued:
                self.store.set_queue([review_id], "asked")
            try:
                if not stored.finished:
                    self.worker.finish_figures(stored, Job(review_id, Errand(Urgency.ASKED)), search=False)
                self.worker.analyst()
                self._queue.add([review_id], Urgency.ASKED)
            except EngineTrouble as error:
                self._queue.fail(review_id, error)
        return self.progress(review_id)

    def go_on(self, ids: Collection[str]) -> None:
        """Queue stopped and failed reviews again, as a bulk."""
        self.store.set_queue(ids, "bulk")
        self._queue.add(ids, Urgency.BULK)

    def stop(self, ids: Collection[str]) -> None:
        """What the engines have found stays in the cache."""
        self.store.set_queue(ids, None)
        self._queue.cancel(ids)

    def abandon(self, ids: Collection[str]) -> None:
        """Nobody wants these any longer. Those that have their figures stay in the list."""
        self.stop(ids)
        self.remove([each.id for each in self.store.listed(ids) if not each.finished])

    def remove(self, ids: Collection[str]) -> None:
        self._queue.cancel(ids)
        self.store.remove(ids)

    def in_hand(self) -> list[Job]:
        return self._queue.jobs()

    def summaries(self, reviews: Sequence[ListedReview]) -> list[Summary]:
        return [self._summary(each) for each in reviews]

    def close(self) -> None:
        """End the engines. The stored queue stays for the next start."""
        self._queue.cancel([job.review_id for job in self._queue.jobs()])
        self.worker.close()

    def _summary(self, listed: ListedReview) -> Summary:
        state = self._queue.state(listed.id)
        if listed.finished:
            if listed.accuracies is None:
                stored = self.store.load(listed.id)
                accuracies = accuracies_of(stored, evaluations_of(stored.game, stored.findings))
                self.store.note_accuracies(listed.id, accuracies)
                listed = replace(listed, accuracies=accuracies)
            return Summary(listed, "done", None, check_stopped=state is None and not listed.checked)
        if isinstance(state, TdtoolError):
            return Summary(listed, "failed", state)
        return Summary(listed, _status_of(state) if state else "stopped", None)

    def _progress(self, stored: StoredReview, state: Job | TdtoolError | None) -> Progress:
        if stored.formula_version != formula_version(stored.formula):
            raise Conflict(
                f"This review was made with version {stored.formula_version} of the formula “{stored.formula}”, "
                "which this tdtool does not have. Send the game again for a new one.",
                code="other_formula_version",
            )
        problem = state if isinstance(state, TdtoolError) and not stored.checked else None
        findings = stored.findings
        status: Status = "done" if stored.finished else "failed" if problem else "queued"
        if isinstance(state, Job) and not stored.finished:
            findings, status = state.findings.copy(), _status_of(state)
        evaluations = evaluations_of(stored.game, findings)
        review = review_game(stored.game, evaluations, stored.formula, findings)
        if not stored.finished:
            white, black = (replace(player, accuracy=None) for player in (review.white, review.black))
            review = replace(review, white=white, black=black)
        check: CheckStatus = "done" if stored.checked else "unavailable" if problem else "pending"
        source = source_of(stored.game, stored.formula, stored.budget, findings)
        return Progress(stored.id, status, check, problem, stored.game, evaluations, review, source)


def refuse_unfinished(game: Game) -> None:
    if game.result == UNFINISHED:
        ending = game.settled.get(len(game.moves))
        advice = f" Write {'1-0' if ending.winner else '0-1'} after the mate." if isinstance(ending, Mate) else ""
        raise BadInput(f"The game has no result. Only finished games are reviewed.{advice}", code="unfinished_game")


def _status_of(job: Job) -> Status:
    return "running" if job.running or job.checking else "queued"
