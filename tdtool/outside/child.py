"""A child process that answers a line of JSON with a line of JSON, within a time limit, unless it is cancelled."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import tdtool
from tdtool.errors import Cancelled, EngineTrouble

TIME_LIMIT = 600  # seconds for one answer


class Child:
    """Use it in a `with` block, from one thread; only `cancel` is for others. One process gives all the answers."""

    name: str

    def __init__(self, module: str, time_limit: float = TIME_LIMIT) -> None:
        self._module, self._time_limit = module, time_limit
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def cancel(self) -> None:
        self._cancelled = True
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", self._module],
                cwd=Path(tdtool.__file__).parent.parent,  # so that it finds this very tdtool, installed or not
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        process = self._process
        assert process.stdin and process.stdout
        watchdog = threading.Timer(0 if self._cancelled else self._time_limit, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(json.dumps(request, default=float).encode() + b"\n")
            process.stdin.flush()
            answer: dict[str, Any] = json.loads(process.stdout.readline())
        except (OSError, ValueError) as error:
            self.stop()
            if self._cancelled:
                raise Cancelled from None
            raise EngineTrouble(
                f"The pairing engine of {self.name} stopped, or had no answer within {self._time_limit:g} seconds. "
                "Nothing was paired."
            ) from error
        finally:
            watchdog.cancel()
        return answer
