"""Measuring both sides of a case, each in a process of its own, and comparing their answers."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from tests.benchmarks.case import Case
from tests.benchmarks.processes import descendants, peak_megabytes
from tests.running import ROOT

ENOUGH = 1.0  # seconds of processor time, for which short work is repeated
OUR_LIMIT = 600
LOOK_SECONDS = 0.05


@dataclass(frozen=True)
class Measurement:
    clock: float
    processor: float
    megabytes: float
    answer: object


@dataclass(frozen=True)
class Comparison:
    case: Case
    size: int | None
    ours: Measurement
    peer: Measurement | None  # None too if it was stopped at the case's limit

    @property
    def agrees(self):
        """None where there is nothing to compare. Two empty answers do not agree."""
        if not (self.peer and self.case.same_answer):
            return None
        return bool(self.ours.answer) and self.ours.answer == self.peer.answer


def compare(case, size, scratch, enough=ENOUGH):
    """Cases of one size share a folder, and so their inputs."""
    folder = scratch / str(size)
    folder.mkdir(exist_ok=True)
    if case.inputs:
        case.inputs(folder, size)
    ours = measure(case.ours, folder, size, OUR_LIMIT, enough)
    assert ours, f"{case.name} took over {OUR_LIMIT} s"
    return Comparison(case, size, ours, case.peer and measure(case.peer, folder, size, case.limit, enough))


def measure(side, folder, size, limit, enough):
    file = folder / "measurement.pickle"
    file.write_bytes(pickle.dumps((side, folder, size, limit, enough)))
    # The user's own settings must not count, nor gacrux checking each stored round in the background.
    env = os.environ | {"XDG_DATA_HOME": str(folder), "TDTOOL_SECOND_OPINION": "off"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", "tests.benchmarks.worker", file]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL, process_group=0) as worker:
        try:
            of_children = watch(worker)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(worker.pid, signal.SIGKILL)
    if worker.returncode == -signal.SIGALRM:
        return None
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, command)
    runs, megabytes, is_command, answer = pickle.loads(file.read_bytes())
    clock, processor = map(median, zip(*runs, strict=True))
    return Measurement(clock, processor, megabytes + (0 if is_command else of_children), answer)


def watch(worker):
    """Waits for it, and gives the most megabytes that the processes under it had together."""
    most = last = 0
    while worker.poll() is None:
        now = sum(map(peak_megabytes, descendants(worker.pid)))
        # Two looks must agree: a child shows its parent's memory until it has loaded its own program.
        most, last = max(most, min(last, now)), now
        time.sleep(LOOK_SECONDS)
    return most
