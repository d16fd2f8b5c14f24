"""A section's chances, simulated in child processes at low priority, so that entering a result never waits."""

import threading
from dataclasses import dataclass

from tdtool.actions.pairing import engine_for
from tdtool.actions.workers import Worker, reports_of, start_worker
from tdtool.errors import OUR_FAULT, BadInput, TdtoolError
from tdtool.forecast.event_chances import MOST_RUNS, USUAL_RUNS, USUAL_SEED, Forecast, Tally
from tdtool.forecast.event_odds import odds_for
from tdtool.forecast.game_model import checked_model
from tdtool.forecast.needs import Needs, last_round_needs
from tdtool.forecast.play_out import before_last_round, check_playable
from tdtool.outside.apart import packed, unpacked
from tdtool.outside.engine_pool import engines_for_this_machine
from tdtool.tournament.model import Event, Section

RUNS_FOR_A_WORKER = 50  # fewer are done before another process has started


@dataclass(frozen=True, slots=True)
class Order:
    """Of the model's numbers, None leaves one to `odds_for`."""

    runs: int = USUAL_RUNS
    seed: int = USUAL_SEED
    k: float | None = None
    edge: float | None = None
    draw_rate: float | None = None


class Simulation:
    """It starts at once. The outcome does not depend on the number of processes."""

    def __init__(self, event: Event, section: Section, order: Order, processes: int | None = None) -> None:
        check_playable(event, section)
        if not 1 <= order.runs <= MOST_RUNS:
            raise BadInput(f"The number of simulations must be from 1 to {MOST_RUNS:,}.")
        self.event, self.section, self.order = event, section, order
        self.odds = odds_for(event, section, order.k, order.edge, order.draw_rate)
        checked_model(self.odds.model.k, self.odds.model.edge, self.odds.model.draw_rate)
        self.problem: TdtoolError | None = None
        self._tally, self._lock, self._stopped = Tally(), threading.Lock(), False
        count = processes or min(engines_for_this_machine(), order.runs // RUNS_FOR_A_WORKER + 1)
        self._workers = [start_worker("tdtool.actions.simulation_worker") for _ in range(count)]
        self._threads = [
            threading.Thread(target=self._listen, args=(worker, range(first, order.runs, count)), daemon=True)
            for first, worker in enumerate(self._workers)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    @property
    def forecast(self) -> Forecast:
        """From the endings so far."""
        return Forecast(self.event, self.section, self.odds, self.order.seed, self._tally)

    def wait(self, seconds: float) -> None:
        if thread := next((each for each in self._threads if each.is_alive()), None):
            thread.join(seconds)

    def stop(self) -> None:
        self._stopped = True
        for worker in self._workers:
            worker.kill()

    def _listen(self, worker: Worker, runs: range) -> None:
        left = len(runs)
        for news in reports_of(worker, packed((self.event, self.section, self.odds, self.order.seed, runs))):
            if "error" in news:
                self.problem = BadInput(news["error"], code=news["code"])
                continue
            tally = unpacked(news)
            left -= tally.runs
            with self._lock:
                self._tally += tally
        if left and not self._stopped:
            self.problem = self.problem or TdtoolError(OUR_FAULT)
            self.stop()


class Simulations:
    """The latest of each section, until tdtool stops. One runs at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[tuple[str, int], Simulation] = {}
        self._needs: tuple[Event, Section, list[Needs] | None] | None = None

    def of(self, event_id: str, section: Section) -> Simulation | None:
        return self._latest.get((event_id, section.id))

    def start(self, event_id: str, event: Event, section: Section, order: Order) -> Simulation:
        with self._lock:
            started = Simulation(event, section, order)
            self.close()
            self._latest[event_id, section.id] = started
        return started

    def needs(self, event: Event, section: Section) -> list[Needs] | None:
        """The last answer is remembered: it can take a pairing, and a page asks every few seconds."""
        known = self._needs
        if not (known and known[0] is event and known[1] is section):
            known = self._needs = event, section, needs_in(event, section, apart=True)
        return known[2]

    def close(self) -> None:
        for each in list(self._latest.values()):
            each.stop()


def needs_in(event: Event, section: Section, *, apart: bool = False) -> list[Needs] | None:
    """If the last round is the next to be paired, it is taken as the engine would pair it."""
    with engine_for(section.system, apart=apart) as engine:
        section = before_last_round(event, section, engine)
    return last_round_needs(event.with_section(section), section)
