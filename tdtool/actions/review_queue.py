"""The reviews that are waiting or being worked on, and the threads that see each one through."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

from tdtool.errors import OUR_FAULT, TdtoolError
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.evaluation import Findings

# How many reviews are in hand at a time. With two, the engines start on one game as they finish another.
IN_HAND = {Urgency.ASKED: 3, Urgency.ASKED_CHECK: 2, Urgency.BULK: 2, Urgency.BULK_CHECK: 2}
CHECK_AFTER = {Urgency.ASKED: Urgency.ASKED_CHECK, Urgency.BULK: Urgency.BULK_CHECK}
HURRIED = {Urgency.BULK: Urgency.ASKED, Urgency.BULK_CHECK: Urgency.ASKED_CHECK}
STOPPED = TdtoolError("The review was stopped.", code="stopped")

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    review_id: str
    errand: Errand
    findings: Findings = field(default_factory=Findings)
    running: bool = False

    @property
    def checking(self) -> bool:
        return self.errand.urgency not in CHECK_AFTER


class ReviewQueue:
    """`work` is called twice for a job, on a thread of its own: for the figures, and later for the check.

    A failure is remembered only until the review is added again, so nothing can be stuck for good.
    """

    def __init__(self, work: Callable[[Job], None]) -> None:
        self._work = work
        self._lock = threading.RLock()
        self._jobs: dict[str, Job] = {}
        self._problems: dict[str, TdtoolError] = {}

    def add(self, review_ids: Iterable[str], urgency: Urgency) -> None:
        """A review that is here already keeps its place."""
        with self._lock:
            for each in review_ids:
                self._problems.pop(each, None)
                self._jobs.setdefault(each, Job(each, Errand(urgency)))
            self._dispatch()

    def hurry(self, review_id: str) -> None:
        """Take a review out of its bulk, and put it with those that someone is waiting for."""
        with self._lock:
            if (job := self._jobs.get(review_id)) and job.errand.urgency in HURRIED:
                job.errand.urgency = HURRIED[job.errand.urgency]
                self._dispatch()

    def fail(self, review_id: str, problem: TdtoolError) -> None:
        with self._lock:
            self._problems[review_id] = problem

    def cancel(self, review_ids: Iterable[str]) -> None:
        with self._lock:
            for each in review_ids:
                self._problems.pop(each, None)
                if job := self._jobs.pop(each, None):
                    job.errand.cancelled = True
            self._dispatch()

    def state(self, review_id: str) -> Job | TdtoolError | None:
        with self._lock:
            return self._jobs.get(review_id) or self._problems.get(review_id)

    def lacks_engine(self) -> bool:
        with self._lock:
            return any(problem.code == "no_engine" for problem in self._problems.values())

    def jobs(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def _dispatch(self) -> None:
        in_hand = Counter(job.errand.urgency for job in self._jobs.values() if job.running)
        for job in self._jobs.values():
            urgency = job.errand.urgency
            if not job.running and in_hand[urgency] < IN_HAND[urgency]:
                job.running = True
                in_hand[urgency] += 1
                threading.Thread(target=self._run, args=[job], name="review", daemon=True).start()

    def _run(self, job: Job) -> None:
        problem = None
        try:
            self._work(job)
        except CancelledError:
            problem = STOPPED
        except TdtoolError as error:
            problem = error
        except Exception:
            log.exception("Review %s failed", job.review_id)
            problem = TdtoolError(OUR_FAULT)
        with self._lock:
            if self._jobs.get(job.review_id) is not job:
                return
            if problem:
                self._problems[job.review_id] = problem
            if problem or job.checking:
                del self._jobs[job.review_id]
            else:
                job.errand.urgency, job.running = CHECK_AFTER[job.errand.urgency], False
            self._dispatch()
