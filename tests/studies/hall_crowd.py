"""Times a crowd of phones while the director works, all on 127.0.0.1.

python -m tests.studies.hall_crowd FILE.trf
"""

import asyncio
import gzip
import json
import logging
import multiprocessing
import re
import secrets
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import waitress

from tdtool.formats.files import read_file
from tdtool.outside.networks import LOOPBACK
from tdtool.store.events import FILE_NAME, EventStore
from tests.running import Server

PHONES, WAVES, PAUSE, PATIENCE = 500, 3, 1.5, 30
FIRST_VISIT = ["/", "/hall.css", "/find.js", "/updates.js", "/icon.svg"]
CROWDS = {
    "Find your board": (["/"], False),
    "Pairings by board": (["/pairings-1.html"], False),
    "Standings": (["/standings-1.html"], False),
    "A first visit: 5 files": (FIRST_VISIT, False),
    "After 500 silent connections": (["/"], True),
}
opener = build_opener(ProxyHandler({}))


async def phone(port, paths, held):
    """Seconds until it has everything. Like a browser, it keeps its connection for as long as it may."""
    started, connection = time.perf_counter(), None
    for path in paths:
        reader, writer = connection = connection or await asyncio.open_connection(LOOPBACK, port)
        held.append(writer)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        if b"Connection: close" in head:
            writer.close()
            connection = None
    return time.perf_counter() - started


async def wave(port, paths, silent):
    held = [(await asyncio.open_connection(LOOPBACK, port))[1] for _ in range(PHONES * silent)]
    phones = (asyncio.wait_for(phone(port, paths, held), PATIENCE) for _ in range(PHONES))
    answers = await asyncio.gather(*phones, return_exceptions=True)
    for writer in held:
        writer.close()
    return [each for each in answers if isinstance(each, float)]


def run_wave(port, paths, silent):
    return asyncio.run(wave(port, paths, silent))


def bare_waitress(bound, bodies):
    """It is given room for every connection: with its usual 100 it would leave most phones waiting."""

    def app(environ, start_response):
        body = bodies[environ["PATH_INFO"]]
        start_response("200 OK", [("Content-Length", str(len(body))), ("Content-Encoding", "gzip")])
        return [body]

    logging.disable()
    waitress.serve(app, sockets=[bound], connection_limit=4 * PHONES, asyncore_use_poll=True, _quiet=True)


class Director:
    """Saves a result every fifth of a second, and opens the round's page after every third."""

    def __init__(self, server, stored):
        self.url, self.version = f"{server.url}/t/{stored.id}/1", stored.version
        self.round = stored.event.sections[0].rounds[-1]
        self.headers = {"X-CSRF-Token": server.token()}
        self.games, self.count = list(self.round.games), 0

    def switch_on(self):
        form = {"key": secrets.token_hex(), "address": LOOPBACK}
        page = opener.open(Request(f"{self.url}/hall/on", urlencode(form).encode(), self.headers)).read().decode()
        return int(re.search(r'id="hall-address" href="http://127\.0\.0\.1:(\d+)/', page)[1])

    def work(self, busy, saves, pages):
        while busy() and self.games:
            change = {"key": secrets.token_hex(), "version": self.version, "game": self.games.pop().id, "result": "1-0"}
            headers = self.headers | {"Content-Type": "application/json"}
            saves.append(timed(Request(f"{self.url}/result", json.dumps(change).encode(), headers)))
            self.count += 1
            if self.count % 3 == 0:
                pages.append(timed(f"{self.url}/rounds/{self.round.number}"))
            time.sleep(0.2)


def timed(request):
    started = time.perf_counter()
    opener.open(request, timeout=PATIENCE).read()
    return time.perf_counter() - started


def spread(times):
    return f"{1000 * statistics.median(times):,.0f} / {1000 * max(times):,.0f}" if times else ""


def with_last_round_open(event):
    section = event.sections[0]
    games = tuple(replace(game, result=None) for game in section.rounds[-1].games)
    return event.with_section(section.with_round(replace(section.rounds[-1], games=games)))


def compare(director, port, peer_port, crowd):
    def row(*cells):
        print(f"{cells[0]:30}", *(f"{cell:>16}" for cell in cells[1:]), flush=True)

    row("Median / slowest, in ms", "answered", "a phone", "bare waitress", "a save", "the round's page")
    saves, pages = [], []
    director.work(lambda: len(saves) < 24, saves, pages)
    row("No phones", "", "", "", spread(saves), spread(pages))
    for name, (paths, silent) in CROWDS.items():
        ours, peers, saves, pages = [], [], [], []
        for _ in range(WAVES):
            for target, answers, notes in ((port, ours, (saves, pages)), (peer_port, peers, ([], []))):
                running = crowd.submit(run_wave, target, paths, silent)
                director.work(lambda running=running: not running.done(), *notes)
                answers += running.result()
            time.sleep(PAUSE)  # so that the next wave finds its page outdated
        row(name, f"{len(ours)} of {WAVES * PHONES}", spread(ours), spread(peers), spread(saves), spread(pages))


def main(path, folder):
    event = with_last_round_open(read_file(path.read_bytes(), path.name).event)
    print(f"{len(event.people)} players, {len(event.sections[0].rounds)} rounds; {WAVES} waves of {PHONES} phones")
    with closing(EventStore(folder / FILE_NAME)) as store:
        stored = store.create("benchmark", "create", event, "Created")
    server, processes = Server(folder), multiprocessing.get_context("spawn")
    server.start()
    try:
        director = Director(server, stored)
        port = director.switch_on()
        paths = {path for asked, _ in CROWDS.values() for path in asked}
        bodies = {path: gzip.compress(opener.open(f"http://{LOOPBACK}:{port}{path}").read(), 6) for path in paths}
        print("Packed sizes in kB:", ", ".join(f"{path} {len(bodies[path]) / 1000:.0f}" for path in sorted(paths)))
        with socket.create_server((LOOPBACK, 0)) as bound, ProcessPoolExecutor(1, processes) as crowd:
            peer = processes.Process(target=bare_waitress, args=(bound, bodies), daemon=True)
            peer.start()
            crowd.submit(int).result()  # its start is not to be timed
            compare(director, port, bound.getsockname()[1], crowd)
            peer.kill()
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
