"""The Dutch engine's speed: python -m tests.benchmarks.dutch_pairing FOLDER [BBPPAIRINGS]

Every round of each TRF file in FOLDER is paired by whole commands, from start to exit: ours, gacrux's, and bbpPairings
if its path is given. Then come a made-up event of 3,000 players, and fields built to be hard. It needs Linux.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

RUNS = 3  # of our command, which is short enough for one disturbance to matter; the median counts
HARD_SIZES = (200, 1000)  # gacrux is given the first only


class Run(NamedTuple):
    seconds: float
    megabytes: float
    pairs: set


def run(command, output):
    """All three programs write the same pairing file: a count, then White's and Black's numbers."""
    output.unlink(missing_ok=True)
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, _, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    assert output.exists(), f"{command} wrote no pairing"
    pairs = {tuple(line.split()) for line in output.read_text().splitlines()[1:] if line.strip()}
    return Run(seconds, usage.ru_maxrss / 1024, pairs)


def ours(path, number, output):
    command = [sys.executable, "-m", "tdtool", "pair", path, "--round", str(number), "--engine", "own"]
    return sorted(run([*command, "--output", output], output) for _ in range(RUNS))[RUNS // 2]


def gacrux(path, number, output):
    options = ["-i", path, "-p", "-n", str(number), "-m", "dutch", "-dT", "-o", output]
    return run([sys.executable, "-m", "gacrux.pairingchecker", *options], output)


def bbp_pairings(program, path, number, output):
    """It pairs the next round only, so the later ones are cut off. The files have the usual points."""
    lines, start = [], 91 + 10 * (number - 1)
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("001"):
            points = sum(
                {"1": 1, "+": 1, "U": 1, "F": 1, "=": 0.5, "H": 0.5}.get(each, 0) for each in line[98:start:10]
            )
            cell = line[start : start + 8]
            absence = "" if re.search(r"[wbU]", cell) else f"  0000 - {cell[7:].strip() or 'Z'}"
            lines.append(f"{line[:80]}{points:4.1f}{line[84 : start - 2].ljust(start - 86)}{absence}")
        elif line[:3] in ("142", "152"):
            lines.append(line)
    (earlier := output.with_suffix(".trf")).write_text("\n".join(lines) + "\n")
    return run([program, "--dutch", earlier, "-p", output], output)


def compare(path, rounds, programs, output):
    runs = {name: [pair(path, number, output) for number in range(1, rounds + 1)] for name, pair in programs.items()}
    slowest = max(each.seconds for each in runs["tdtool"])
    for name, own in runs.items():
        times, memory = [each.seconds for each in own], max(each.megabytes for each in own)
        same = sum(one.pairs == other.pairs for one, other in zip(own, runs["tdtool"], strict=True))
        print(
            f"{path.name:14} {name:12} slowest {max(times):6.2f} s ({max(times) / slowest:4.1f} times ours), "
            f"{memory:4.0f} MB, {same} of {rounds} rounds as ours; by round:",
            *(f"{each:.2f}" for each in times),
            flush=True,
        )


def write_made_up_event(path, players, rounds=9):
    from tdtool.formats.exports import export
    from tdtool.pairing.dutch_engine import Dutch
    from tdtool.tournament import play
    from tdtool.tournament.model import Entry, Event, Person, Section
    from tests.pairing.random_events import chance_result
    from tests.playing import next_round

    rng, numbers = random.Random(1), range(1, players + 1)
    section = Section(1, planned_rounds=rounds, entries=tuple(Entry(n, n, n, 2700 - n // 3) for n in numbers))
    event = Event("Made up", people=tuple(Person(n, f"Made-up {n}") for n in numbers), sections=(section,))
    for _ in range(rounds):
        paired = next_round(event, Dutch())
        games = tuple(replace(game, result=chance_result(game, rng, 0.02, 0.25)) for game in paired.games)
        event = play.add_round(event, 1, replace(paired, games=games))
    path.write_bytes(export(event, event.sections[0], "trf").data)


def hard_fields():
    from tdtool.outside.gacrux import Gacrux
    from tdtool.pairing.dutch_engine import Dutch
    from tests.pairing.odd_fields import HARD_FIELDS

    with Gacrux() as peer:
        for hard in HARD_FIELDS:
            for size, engine in (*((size, Dutch()) for size in HARD_SIZES), (HARD_SIZES[0], peer)):
                field, started = hard(size), time.perf_counter()
                engine.pair(field)
                print(f"{hard.__name__:16} {size:5} {engine.name:7} {time.perf_counter() - started:6.2f} s", flush=True)


def main(folder, program=None):
    # A child's peak memory starts at its parent's, so this process loads nothing of tdtool until they have all run.
    programs = {"tdtool": ours, "gacrux": gacrux}
    programs |= {"bbpPairings": lambda *given: bbp_pairings(program, *given)} if program else {}
    subprocess.run([sys.executable, "-m", "compileall", "-q", "tdtool"], check=True)  # as installing does
    with tempfile.TemporaryDirectory() as scratch:
        output, large = Path(scratch, "pairs.txt"), Path(scratch, "3000p-9r.trf")
        for path in sorted(Path(folder).glob("*.trf"), key=lambda each: each.stat().st_size):
            compare(path, int(re.search(r"(\d+)r", path.name)[1]), programs, output)
        script = f"from {__spec__.name} import *; write_made_up_event(Path({str(large)!r}), 3000)"
        subprocess.run([sys.executable, "-c", script], check=True)
        compare(large, 9, {"tdtool": ours}, output)
    hard_fields()


if __name__ == "__main__":
    main(*sys.argv[1:])
