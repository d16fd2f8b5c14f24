"""Times the main job on a TRF file, each step beside a peer: python -m tests.benchmarks.main_job FILE"""

import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tdtool.formats.files import read_file
from tdtool.standings.table import standings
from tdtool.web.app import create_app
from tests.peers import gacrux_ranks, gacrux_reads, gacrux_standings

CODES = ["BH/C1", "BH", "SB", "DE", "WIN"]


def milliseconds(work, runs):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return f"{1000 * statistics.median(times):,.0f} ms"


def compare(task, ours, peer_name, peer, runs=5):
    print(f"{task:34}{milliseconds(ours, runs):>12}   {peer_name}: {milliseconds(peer, runs)}", flush=True)


def main(path, folder):
    data = path.read_bytes()
    text, event = data.decode().replace("\r", "\n"), read_file(data, path.name).event
    section, last = event.sections[0], len(event.sections[0].rounds)
    print(f"{len(section.entries)} players, {last} rounds; medians")

    def rank():
        read = read_file(data, path.name).event
        standings(read, read.sections[0])

    theirs = gacrux_reads(text)
    compare("Rank", lambda: standings(event, section), "gacrux", lambda: gacrux_ranks(theirs, CODES), 9)
    compare("Read TRF and rank", rank, "gacrux", lambda: gacrux_standings(text, CODES))

    app = create_app(folder)
    store, client = app.extensions["events"], app.test_client()
    address = f"/t/{(event_id := store.create('benchmark', 'create', event, 'Created').id)}/1"
    games, bare = iter(section.rounds[-1].games), sqlite3.connect(folder / "bare.sqlite", isolation_level=None)
    bare.executescript("PRAGMA synchronous=EXTRA; CREATE TABLE results (result)")

    def save():
        change = {"key": secrets.token_hex(), "version": store.load(event_id).version, "result": "0-0"}
        assert client.post(f"{address}/result", json={**change, "game": next(games).id}).json["saved"]

    compare("Save a result", save, "one SQLite commit", lambda: bare.execute("INSERT INTO results VALUES (1)"), 9)
    bare.close()
    store.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
