"""Imports a made-up FIDE list into a running tdtool, and saves results meanwhile.

python -m tests.studies.list_import_load [--players N] [--form zip|txt|xml] [--keep FOLDER]
Memory is read from /proc, so it needs Linux.
"""

import argparse
import http.client
import itertools
import json
import os
import secrets
import statistics
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

from tdtool.store.events import FILE_NAME, EventStore
from tests.benchmarks.made_up_list import list_file
from tests.benchmarks.processes import descendants, peak_megabytes
from tests.events import new_event, with_round
from tests.running import Server

PART_BYTES = 2_000_000  # as the page sends them
token_of = cache(Server.token)


def ask(server, path, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {"X-CSRF-Token": token_of(server)}
    if isinstance(body, dict):
        body, headers["Content-Type"] = json.dumps(body), "application/json"
    connection.request("GET" if body is None else "POST", path, body, headers)
    answer = json.load(connection.getresponse())
    connection.close()
    assert "error" not in answer, answer
    return answer


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def spread(times):
    ordered = sorted(times)
    median, most = statistics.median(times), ordered[len(times) * 95 // 100]
    return f"median {median:.1f} ms, 95% {most:.1f} ms, worst {ordered[-1]:.1f} ms"


def import_list(server, path):
    """Gives the child's peak memory."""
    progress = ask(server, "/lists/import", {"name": path.name, "size": path.stat().st_size, "written": "2026-11-01"})
    with path.open("rb") as file:
        while part := file.read(PART_BYTES):
            progress = ask(server, f"/lists/import/{progress['id']}/part?offset={file.tell() - len(part)}", part)
    peak = 0
    while progress["stage"] == "building":
        peak = max([peak, *map(peak_megabytes, descendants(server.process.pid))])
        time.sleep(0.1)
        progress = ask(server, "/lists/import")
    assert progress["stage"] == "done", progress
    return peak


def result_saver(server, stored):
    version, results = stored.version, itertools.cycle(["1-0", "0-1"])

    def save():
        nonlocal version
        change = {"key": secrets.token_hex(8), "version": version, "game": 1, "result": next(results)}
        version = ask(server, f"/t/{stored.id}/1/result", change)["saved"][1]

    return save


def measure(server, stored, path):
    save, saves, finished = result_saver(server, stored), [], threading.Event()
    token_of(server)
    print(f"Saving a result, idle: {spread([timed(save) for _ in range(40)])}")

    def keep_saving():
        while not finished.wait(0.2):
            saves.append(timed(save))

    saver, started = threading.Thread(target=keep_saving, daemon=True), time.perf_counter()
    saver.start()
    child, pid = import_list(server, path), server.process.pid
    print(f"Import, with upload: {time.perf_counter() - started:.1f} s")
    finished.set()
    saver.join()
    print(f"Peak memory: child {child:.0f} MB, server {peak_megabytes(pid):.0f} MB")
    print(f"Database: {(server.data / 'lists/fide.sqlite').stat().st_size / 1e6:.0f} MB")
    print(f"Saving a result, during the import ({len(saves)} times): {spread(saves)}")


def main(options, folder):
    files = options.keep or folder
    path = list_file(files, options.players, options.form)
    print(f"{options.players:,} made-up players, {options.form}, {path.stat().st_size / 1e6:.0f} MB")
    store = EventStore(folder / "data" / FILE_NAME)
    event = with_round(new_event(200), *((board, board + 100, "") for board in range(1, 101)))
    stored = store.create("benchmark", "create", event, "Created")
    store.close()
    server = Server(folder / "data")
    server.start()
    try:
        measure(server, stored, path)
    finally:
        server.kill()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2_000_000)
    parser.add_argument("--form", choices=["zip", "txt", "xml"], default="zip")
    parser.add_argument("--keep", type=Path, help="a folder in which the generated list is kept for the next run")
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
