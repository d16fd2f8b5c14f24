"""Times workbooks and crosstables of 1,000 and 10,000 made-up players beside peers: python -m tests.benchmarks.files

Each step runs in a process of its own, so that its peak memory is its own. That needs Linux.
"""

import csv
import datetime
import io
import os
import pickle
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from openpyxl import Workbook, load_workbook
from python_calamine import CalamineWorkbook

from tdtool.formats.files import read_file
from tdtool.tournament.model import Bye, Entry, Event, Game, Numbering, Person, Round, Section
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import GAME_SCORES, ByeKind
from tests.saved_events import repacked, written

SIZES, ROUNDS = (1000, 10_000), 11
RESULTS = [parse_result(text) for text in ["1-0", "0-1", "½-½"] * 30 + ["+/-", "-/+"]]
COMMANDS = [
    *("convert big.trf out.xlsx", "convert plain.csv out.xlsx", "convert own.xlsx out.json"),
    *("players own.xlsx", "standings own.xlsx", "players plain.xlsx"),
]


def made_up(players):
    """Each round pairs neighbours in the standings, with a few byes and forfeits."""
    rng, numbers, ids = random.Random(players), range(1, players + 1), count(1)
    federations = ("NOR", "USA", "IND", "GER")
    people = [
        Person(
            n, f"Made-up {n}, Test", None, rng.choice(federations), str(10**7 + n), born=str(rng.randint(1950, 2015))
        )
        for n in numbers
    ]
    entries = [Entry(n, n, n, 2700 - 1300 * n // players) for n in numbers]
    scores, rounds = dict.fromkeys(numbers, 0), []
    for number in range(1, ROUNDS + 1):
        away = set(rng.sample(numbers, players // 100))
        order = sorted(scores.keys() - away, key=lambda n: (-scores[n], rng.random()))
        byes = [Bye(n, ByeKind.HALF) for n in sorted(away)] + [Bye(order[-1], ByeKind.PAIRING)] * (len(order) % 2)
        games = [Game(next(ids), *pair, rng.choice(RESULTS)) for pair in zip(order[::2], order[1::2], strict=False)]
        for game in games:
            scores[game.white] += GAME_SCORES.get(game.result.white, 0)
            scores[game.black] += GAME_SCORES.get(game.result.black, 0)
        rounds.append(Round(number, tuple(games), tuple(byes)))
    section = Section(1, planned_rounds=ROUNDS, numbering=Numbering.GIVEN, entries=tuple(entries), rounds=tuple(rounds))
    return Event("Made up", start=datetime.date(2026, 5, 1), people=tuple(people), sections=(section,))


def bare_workbook(sheets):
    book, output = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def calamine_cells(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [book.get_sheet_by_name(name, load_merged_cells=True).to_python() for name in book.sheet_names]


def openpyxl_cells(data):
    return [list(sheet.values) for sheet in load_workbook(io.BytesIO(data), read_only=True)]


def csv_cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def ours(data):
    return read_file(data, "big")


STEPS = {
    "Write our workbook": ("event.pickle", lambda event: written(event, "xlsx")),
    "  openpyxl, the same cells bare": ("cells.pickle", bare_workbook),
    "Read our workbook": ("own.xlsx", ours),
    "  with a result edited": ("edited.xlsx", ours),
    "  openpyxl, cells only": ("own.xlsx", openpyxl_cells),
    "  calamine, cells only": ("own.xlsx", calamine_cells),
    "Read a plain crosstable, xlsx": ("plain.xlsx", ours),
    "  openpyxl, its cells only": ("plain.xlsx", openpyxl_cells),
    "  calamine, its cells only": ("plain.xlsx", calamine_cells),
    "Read a plain crosstable, csv": ("plain.csv", ours),
    "  Python's csv, cells only": ("plain.csv", csv_cells),
}


def prepare(folder, players):
    event = made_up(players)
    own, plain = written(event, "xlsx"), written(event, "csv")
    cells = calamine_cells(own) if players <= SIZES[0] else []
    files = {
        "event.pickle": pickle.dumps(event),
        "cells.pickle": pickle.dumps([[[cell if cell != "" else None for cell in row] for row in s] for s in cells]),
        "own.xlsx": own,
        "edited.xlsx": edited(own),
        "big.trf": written(event, "trf") if players <= SIZES[0] else b"",
        "plain.csv": plain,
        "plain.xlsx": bare_workbook([[[int(c) if c.isdigit() else c for c in row] for row in csv_cells(plain)]]),
    }
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)


def edited(own):
    """With the first draw of round 1 turned into a win."""
    return repacked(own, lambda name, part: part.replace("½–½".encode(), b"1-0", name.endswith("/sheet3.xml")))


def megabytes(kind):
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure(step, folder, small):
    """Prints the step's seconds and the megabytes that it adds. A small event goes first, to load the modules."""
    name, work = STEPS[step]

    def given(place):
        data = (place / name).read_bytes()
        return pickle.loads(data) if name.endswith(".pickle") else data

    work(given(small))
    argument, times = given(folder), []
    Path("/proc/self/clear_refs").write_text("5")  # the peak so far is forgotten
    before = megabytes("VmRSS")
    # As long for both sizes, so that a busy machine slows both alike.
    for run in range(1 if "openpyxl" in step else round(SIZES[1] / int(folder.name))):
        started = time.process_time()
        work(argument)
        times.append(time.process_time() - started)
        if not run:
            peak = megabytes("VmHWM") - before
    print(statistics.mean(times), peak)


def whole_command(command, folder):
    words = [str(folder / word) if "." in word else word for word in command.split()]
    times = []
    for _ in range(5):
        before = sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", "tdtool", *words, "--json"], check=True, capture_output=True)
        times.append(sum(os.times()[2:4]) - before)
    return statistics.median(times)


def main(scratch):
    for players in (20, *SIZES):
        prepare(scratch / str(players), players)
    print(f"Processor time and peak memory, {ROUNDS} rounds")
    print(f"{'':34}{f'{SIZES[0]:,} players':>19}{f'{SIZES[1]:,} players':>19}{'ratios':>14}")
    for step in STEPS:
        sizes = SIZES[:1] if "openpyxl" in step else SIZES  # it would take minutes
        runs = ([sys.executable, "-m", __spec__.name, step, scratch / str(size), scratch / "20"] for size in sizes)
        found = [[*map(float, subprocess.check_output(run).split())] for run in runs]
        figures = "".join(f"{seconds:9.2f} s{memory:5.0f} MB" for seconds, memory in found)
        ratios = "".join(f"{many / few:7.1f}" for few, many in zip(*found, strict=True)) if found[1:] else ""
        print(f"{step:34}{figures}{ratios}", flush=True)
    print(f"Whole commands with their start-up, {SIZES[0]:,} players")
    for command in COMMANDS:
        print(f"{command:34}{whole_command(command, scratch / str(SIZES[0])):9.2f} s", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1], *map(Path, sys.argv[2:]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
