"""Games with figures worked by hand, and engines that misbehave, for the review's tests."""

import os
import sys
import time

import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, find_stockfish
from tdtool.review.budget import DEFAULT_DEPTH, QUICK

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

# Légal's mate, put off by some knight moves, so that the game is longer than its opening.
LEGALS_MATE = (
    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nb1 Nc6 6. Nc3 Nb8 7. a3 a6 8. b3 b6 9. Nxe5 Bxd1 "
    "10. Bxf7+ Ke7 11. Nd5# 1-0"
)
# Its comments make a blunder of 2. Nf3, from 50 to 13.69. Any engine knows better.
FALSE_ALARM = "1. e4 {[%eval 0.0]} e5 {[%eval 0.0]} 2. Nf3 {[%eval -5.0]} 0-1"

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


def eventually(look):
    """The first true answer. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def post(client, pgn, **more):
    return client.post("/api/v1/reviews", json={"pgn": pgn, **more})


def settled(client, review_id):
    return _once(client, review_id, lambda review: review["status"] in ("done", "failed"))


def checked(client, review_id):
    return _once(client, review_id, lambda review: review["check"] != "pending")


def _once(client, review_id, holds):
    return eventually(lambda: holds(review := client.get(f"/api/v1/reviews/{review_id}").json) and review)


SCRIPTED_ENGINE = """#!{python}
import os, pathlib, sys, time

folder = pathlib.Path(__file__).parent
(folder / f"{{os.getpid()}}.pid").touch()
log, fault, pondering = folder / "searches", folder / "fault", False
for line in sys.stdin:
    if line.startswith("uci\\n"):
        print("id name Scripted\\nuciok", flush=True)
    elif line.startswith("isready"):
        print("readyok", flush=True)
    elif line.startswith("stop") and pondering:
        pondering = False
        print("bestmove (none)", flush=True)
    elif line.startswith("go"):
        depth = line.split()[2]
        if fault.exists() and depth != "{quick}" and log.read_text().split().count(depth) >= {good_searches}:
            if {once}:
                fault.unlink(missing_ok=True)
            {fault}
        with log.open("a") as tally:
            tally.write(depth + " ")
        print(f"info depth {{depth}} score cp {{100 if depth == '{quick}' else 0}}\\nbestmove (none)", flush=True)
"""
FAULTS = {"dies": "sys.exit(1)", "hangs": "time.sleep(600)", "ponders": "pondering = True; continue"}


class ScriptedEngine:
    """A UCI program that finds every position level, but in the quick pass a pawn better for the side to move.

    It fails as told after `good_searches` deeper ones. One that "ponders" searches until it is stopped.
    """

    def __init__(self, folder, fault=None, good_searches=0, once=False):
        if sys.platform == "win32":
            pytest.skip("Windows cannot start a script as a program")
        self.folder = folder / "scripted"
        self.folder.mkdir()
        self.program = self.folder / "engine"
        script = {"fault": FAULTS.get(fault), "good_searches": good_searches, "once": once, "quick": QUICK.depth}
        self.program.write_text(SCRIPTED_ENGINE.format(python=sys.executable, **script))
        self.program.chmod(0o755)
        (self.folder / "searches").touch()
        if fault:
            (self.folder / "fault").touch()
        self.env = {VARIABLE: str(self.program)}

    def mend(self):
        (self.folder / "fault").unlink()

    def depths(self):
        """Of the searches that it has answered, in order."""
        return [int(depth) for depth in (self.folder / "searches").read_text().split()]

    def searches(self):
        return self.depths().count(DEFAULT_DEPTH)

    def started(self):
        return [int(path.stem) for path in self.folder.glob("*.pid")]

    def running(self):
        return [pid for pid in self.started() if _is_alive(pid)]


def _is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
