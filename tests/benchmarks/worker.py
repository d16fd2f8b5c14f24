"""The process in which one side of one case is measured. It loads little, so that its memory is the side's own."""

import gc
import os
import pickle
import resource
import signal
import sys
import time
from pathlib import Path

from tests.benchmarks.processes import descendants, forget_own_peak, peak_megabytes, processor_seconds

MOST_RUNS = 15


def processor_time():
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = sum(map(processor_seconds, descendants(os.getpid())))
    return time.process_time() + ended.ru_utime + ended.ru_stime + running


class Timer:
    def __init__(self, limit, enough):
        self.limit, self.enough = limit, enough

    def __call__(self, work, *, before=None, once=False, command=False):
        """Repeats `work` for `enough` seconds of processor time, and gives its last result.

        `before` is not timed. A `command` does its work in a child, so this process's memory does not count.
        """
        # Both sides get the collector's settings of the tdtool command.
        gc.collect()
        gc.freeze()
        gc.set_threshold(50_000)
        forget_own_peak()
        runs = []
        while not runs or not (once or len(runs) == MOST_RUNS or sum(used for _, used in runs) >= self.enough):
            result = None  # or the last one would add to this run's memory
            if before:
                before()
            signal.alarm(self.limit)  # which ends this process
            used, started = processor_time(), time.perf_counter()
            result = work()
            runs.append((time.perf_counter() - started, processor_time() - used))
            signal.alarm(0)
        self.runs = runs[1:] or runs  # the first has loaded modules and templates
        self.command, self.megabytes = command, peak_megabytes("self")
        return result


def main(file):
    side, folder, size, limit, enough = pickle.loads(file.read_bytes())
    answer = side(folder, size, timer := Timer(limit, enough))
    megabytes = (
        resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6 if timer.command else timer.megabytes
    )
    file.write_bytes(pickle.dumps((timer.runs, megabytes, timer.command, answer)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    os._exit(0)  # without waiting for an app's background work
