"""Times Follow live on 100 boards, and a result's save meanwhile: python -m tests.studies.live_load FILE.pgn"""

import itertools
import json
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import chess.pgn

from tdtool.formats.files import read_file
from tdtool.web.app import create_app
from tests.relaying import game_text
from tests.running import SAMPLES, Server

BOARDS, JOINED_AT, MOVES_A_SECOND = 100, 60, 3


class Relay:
    def __init__(self, source, path):
        with source.open(encoding="latin-1") as file:
            games = iter(lambda: chess.pgn.read_game(file), None)
            lines = ([node.san() for node in game.mainline()] for game in games)
            self.lines = list(itertools.islice((line for line in lines if len(line) > JOINED_AT + 5), BOARDS))
        self.path, self.plies = path, [JOINED_AT] * len(self.lines)
        self.turns = itertools.cycle(range(len(self.lines)))
        self.play(0)

    def play(self, moves):
        for board in itertools.islice(self.turns, moves):
            self.plies[board] += 1
        shown = enumerate(zip(self.lines, self.plies, strict=True), start=1)
        self.path.write_text("".join(game_text(board, " ".join(line[:plies])) for board, (line, plies) in shown))


class Director:
    def __init__(self, data):
        event = read_file((SAMPLES / "spring-open.trf").read_bytes(), "open.trf").event
        store = create_app(data).extensions["events"]
        stored = store.create("benchmark", "create", event, "Created")
        store.close()
        self.address, self.version = f"/t/{stored.id}/1/result", stored.version
        self.game = next(game.id for game in event.sections[0].rounds[0].games if game.white and game.black)
        self.results = itertools.cycle(["0-0", "1-0"])
        self.server = Server(data)
        self.server.start()
        self.token = self.server.token()

    def ask(self, path, data=None, headers=None):
        headers = {"X-CSRF-Token": self.token, **(headers or {})}
        with build_opener(ProxyHandler({})).open(Request(self.server.url + path, data, headers)) as answer:
            return answer.read()

    def save(self):
        change = {"key": secrets.token_hex(), "version": self.version, "game": self.game, "result": next(self.results)}
        started = time.perf_counter()
        answer = self.ask(self.address, json.dumps(change).encode(), {"Content-Type": "application/json"})
        seconds = time.perf_counter() - started
        self.version = json.loads(answer)["saved"][-1]
        time.sleep(0.2)
        return seconds

    def wait_for(self, stage, reached, started):
        saves = [self.save()]
        while not reached(json.loads(self.ask("/review/live/boards"))["tiles"]):
            saves.append(self.save())
        report(f"{stage} after {time.perf_counter() - started:.1f} s", saves)


def report(stage, saves):
    print(f"{stage:44} a save: median {1000 * statistics.median(saves):.0f} ms, most {1000 * max(saves):.0f} ms")


def main(relay, director):
    report("Not following", [director.save() for _ in range(15)])
    started = time.perf_counter()
    director.ask("/review/live", f"delay=0&path={relay.path}".encode())
    director.wait_for(f"{len(relay.lines)} boards", lambda tiles: tiles, started)
    director.wait_for("Their chances", lambda tiles: all(each["chances"][-1] is not None for each in tiles), started)
    director.wait_for("At the review's depth", lambda tiles: not any(each["rough"] for each in tiles), started)
    director.wait_for("Their graphs", lambda tiles: all(None not in each["chances"] for each in tiles), started)
    everything = director.ask("/review/live/boards")
    version, saves, sizes = json.loads(everything)["version"], [], []
    for _ in range(15):
        relay.play(MOVES_A_SECOND)
        saves += [director.save() for _ in range(5)]
        changes = director.ask(f"/review/live/boards?since={version}")
        version, sizes = json.loads(changes)["version"], [*sizes, len(changes)]
    report(f"{MOVES_A_SECOND} moves a second", saves)
    print(f"All tiles: {len(everything):,} bytes; a second's changes: {statistics.median(sizes):,} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        playing, directing = Relay(Path(sys.argv[1]), Path(scratch, "games.pgn")), Director(Path(scratch, "data"))
        try:
            main(playing, directing)
        finally:
            directing.server.kill()
