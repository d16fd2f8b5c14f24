"""Looks for slow pages among all of a tournament's, over HTTP: python -m tests.studies.every_page FILE.trf

The event is shown before its last round, during it, and finished. A page is asked for just after a change, so that
nothing remembered from an earlier request counts. The pages that the benchmarks have are left out.
"""

import re
import secrets
import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tdtool.formats.files import read_file
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.web.app import create_app
from tests.running import Server

RUNS = 7
SHEETS = ("boards", "names", "slips", "wall", "standings", "crosstable", "teams", "cards", "check-in", "prizes")
LIMIT_MS = 300
BENCHMARKED = ("rounds/<int:number>", "standings", "crosstable", "norms")
SECTION = "/t/<event_id>/<int:section_id>/"


def stages(event):
    section = event.sections[0]
    last = section.rounds[-1]
    section = replace(section, planned_rounds=last.number)
    half = tuple(replace(game, result=None) if board % 2 else game for board, game in enumerate(last.games))
    yield "before", event.with_section(replace(section, rounds=section.rounds[:-1]))
    yield "during", event.with_section(section.with_round(replace(last, games=half)))
    yield "finished", event.with_section(section)


def pages(folder):
    for rule in create_app(folder).url_map.iter_rules():
        if rule.rule.startswith(SECTION) and "GET" in rule.methods and "<extension>" not in rule.rule:
            yield rule.rule.removeprefix(SECTION)
    yield from (f"print?sheet={sheet}" for sheet in SHEETS)


class Director:
    def __init__(self, server, event_id):
        self.base, self.open = f"{server.url}/t/{event_id}/1/", build_opener(ProxyHandler({})).open
        self.headers = {"X-CSRF-Token": server.token()}

    def timed(self, page, data=None):
        started = time.perf_counter()
        with self.open(Request(self.base + page, data, self.headers)) as answer:
            body = answer.read()
        return 1000 * (time.perf_counter() - started), answer, body

    def stamp(self):
        version = re.search(rb'data-version="(\d+)"', self.timed("settings")[2])[1]
        return {"key": secrets.token_hex(), "version": int(version)}

    def after_a_change(self, page, turn):
        change = {"family": "no", "club": "no", "lapses_at": turn + 1}
        self.timed("keep-apart/rules", urlencode(self.stamp() | change).encode())
        return self.timed(page)[0]


def measure(server, events, routes):
    slowest = {}
    for stage, stored in events.items():
        director = Director(server, stored.id)
        for route in (each for each in routes if each not in BENCHMARKED):
            page = route.replace("<int:number>", str(len(stored.event.sections[0].rounds)))
            _, answer, _ = director.timed(page)
            if answer.url == director.base + page and answer.headers.get_content_type() == "text/html":
                taken = statistics.median(director.after_a_change(page, turn) for turn in range(RUNS))
                slowest[route] = max(slowest.get(route, (0, "")), (taken, stage))
    for page, (taken, stage) in sorted(slowest.items(), key=lambda each: each[1]):
        print(f"{page:40}{taken:7,.0f} ms  {stage:10}{'over the limit' * (taken > LIMIT_MS)}")


def main(path, folder):
    event = read_file(path.read_bytes(), path.name).event
    with closing(EventStore(folder / FILE_NAME)) as store:
        events = {stage: store.create(stage, "create", each, "Created") for stage, each in stages(event)}
    server = Server(folder)
    server.start()
    try:
        measure(server, events, list(pages(folder / "routes")))
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
