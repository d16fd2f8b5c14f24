"""A child process for an import or a simulation, at low priority. It takes one order, and reports in lines of JSON."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tdtool
from tdtool.errors import TdtoolError

Worker = subprocess.Popen[str]


def start_worker(module: str) -> Worker:
    return subprocess.Popen(
        [sys.executable, "-m", module],
        cwd=Path(tdtool.__file__).parent.parent,  # so that it finds this very tdtool, installed or not
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="ascii",
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def reports_of(worker: Worker, order: Mapping[str, object]) -> Iterator[dict[str, Any]]:
    """Until the worker ends or is killed."""
    assert worker.stdin and worker.stdout
    with suppress(OSError, ValueError), worker:
        print(json.dumps(order), file=worker.stdin, flush=True)
        yield from map(json.loads, worker.stdout)


def report(**news: object) -> None:
    print(json.dumps(news), flush=True)


def serve(work: Callable[..., None]) -> None:
    """The worker's own side: `work` takes the order's keys as its arguments."""
    if sys.platform != "win32":
        os.nice(10)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            work(**json.loads(sys.stdin.readline()))
        except TdtoolError as error:
            report(error=str(error), code=error.code)
