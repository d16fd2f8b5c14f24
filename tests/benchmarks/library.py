"""Indexing 100,000 games beside a `chess.pgn.read_game` loop, and then stepping through the explorer. It needs Linux.

python -m tests.benchmarks.library PGN...

The files' games are repeated under new names and dates until there are enough.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from tests.running import Server

GAMES = 100_000
LINE = ["e4", "c5", "Nf3", "d6", "d4", "cxd4", "Nxd4", "Nf6", "Nc3", "a6"]
FILTERS = {"min_rating": 2500, "since": 1990, "event": "c"}
PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
OURS = """
import sys
from pathlib import Path
from tdtool.actions.library_import import import_file
from tdtool.store.library import LibraryStore
print(import_file(LibraryStore(Path(sys.argv[2])), Path(sys.argv[1]), "games.pgn", lambda *_: None).added.new)
"""
PEER = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    print(sum(1 for _ in iter(lambda: chess.pgn.read_game(file), None)))
"""


def write_games(paths, target):
    texts = (path.read_text("latin-1") for path in paths)
    games = [re.sub(r"\]\n+(?!\[)", "]\n\n", each.strip()) for text in texts for each in text.split("[Event ")[1:]]
    with target.open("w") as file:
        for number, game in enumerate(islice(cycle(games), GAMES)):
            game = re.sub(r'\[(White|Black) "', rf"\g<0>{number % 5000} ", game)
            game = re.sub(r'\[Date "[^"]*', f'[Date "{1980 + number // len(games)}.01.01', game)
            file.write(f"[Event {game}\n\n")


def timed(name, program, *arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", program + PEAK, *arguments], stdout=subprocess.PIPE, check=True)
    seconds, (games, peak) = time.perf_counter() - start, map(int, done.stdout.split())
    print(f"{name}: {games:,} games in {seconds:.1f} s and {peak / 1000:.0f} MB")
    return seconds


def steps(server, filters):
    times = []
    for _ in range(5):
        for plies in range(len(LINE) + 1):
            start = time.perf_counter()
            urlopen(f"{server.url}/review/openings?{urlencode({'moves': ' '.join(LINE[:plies]), **filters})}").read()
            times.append(1000 * (time.perf_counter() - start))
    first, slowest = statistics.median(times[:: len(LINE) + 1]), max(times)
    print(
        f"Steps with {filters}: median {statistics.median(times):.0f} ms, start {first:.0f} ms, most {slowest:.0f} ms"
    )


def main(paths):
    with tempfile.TemporaryDirectory() as folder:
        pgn, data = Path(folder, "games.pgn"), Path(folder, "data")
        write_games(paths, pgn)
        ours, peer = timed("Index", OURS, pgn, data), timed("read_game", PEER, pgn)
        sizes = (each.stat().st_size / 1e6 for each in (pgn, data / "library.sqlite"))
        print("{:.1f} times as fast; {:.0f} MB of PGN, {:.0f} MB stored".format(peer / ours, *sizes))
        server = Server(data)
        server.start()
        try:
            start = time.perf_counter()
            urlopen(f"{server.url}/review/openings?moves=e4").read()
            print(f"The first page after a start, with the names: {time.perf_counter() - start:.2f} s")
            steps(server, {})
            steps(server, FILTERS)
        finally:
            server.kill()


if __name__ == "__main__":
    main([Path(each) for each in sys.argv[1:]])
