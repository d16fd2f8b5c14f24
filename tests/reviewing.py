"""Games with figures worked by hand, and engines that misbehave, for the review's tests."""

import os
import sys

import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, find_stockfish

# White's win% is 51.3804 at the start, then 50, 50, 32.3788 and 0. The moves cost 1.3804, 0, 17.6212 and 0,
# which makes their accuracies 93.9818, 99.9999, 44.7334 and 99.9999.
FOOLS_MATE = """[White "Ann"]
[Black "Bob"]
[Result "0-1"]

1. f3 { [%eval 0.0] } e5 { [%eval 0.0] } 2. g4 { [%eval -2.0] } Qh4# 0-1
"""
FOOLS_MATE_ACCURACIES = pytest.approx((69.3576, 99.9999), abs=1e-3)

SCHOLARS_MATE = """[White "Cleo"]
[Black "Dan"]
[Result "1-0"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
"""
PARTLY_EVALUATED = SCHOLARS_MATE.replace("e4", "e4 { [%eval 1.0] }")

NO_ENGINE = {VARIABLE: "no-such-engine"}


def accuracies(review):
    return review["white"]["accuracy"], review["black"]["accuracy"]


def real_stockfish():
    try:
        return find_stockfish(None)
    except EngineTrouble as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


SCRIPTED_ENGINE = """#!{python}
import os, pathlib, sys, time

folder = pathlib.Path(__file__).parent
(folder / "pid").write_text(str(os.getpid()))
for line in sys.stdin:
    if line.startswith("uci\\n"):
        print("id name Scripted\\nuciok", flush=True)
    elif line.startswith("isready"):
        print("readyok", flush=True)
    elif line.startswith("go"):
        searches = folder / "searches"
        if (folder / "fault").exists() and searches.stat().st_size >= {good_searches}:
            {fault}
        with searches.open("a") as tally:
            tally.write("x")
        print("info depth 1 score cp 0\\nbestmove (none)", flush=True)
"""
FAULTS = {"dies": "sys.exit(1)", "hangs": "time.sleep(600)", "ignores": "continue"}


class ScriptedEngine:
    """A UCI program that finds every position level, until it fails as told after `good_searches`."""

    def __init__(self, folder, fault=None, good_searches=0):
        if sys.platform == "win32":
            pytest.skip("Windows cannot start a script as a program")
        self.folder = folder / "scripted"
        self.folder.mkdir()
        self.program = self.folder / "engine"
        self.program.write_text(
            SCRIPTED_ENGINE.format(python=sys.executable, fault=FAULTS.get(fault), good_searches=good_searches)
        )
        self.program.chmod(0o755)
        (self.folder / "searches").touch()
        if fault:
            (self.folder / "fault").touch()
        self.env = {VARIABLE: str(self.program)}

    def mend(self):
        (self.folder / "fault").unlink()

    def searches(self):
        return (self.folder / "searches").stat().st_size

    def is_running(self):
        try:
            os.kill(int((self.folder / "pid").read_text()), 0)
        except ProcessLookupError:
            return False
        return True
