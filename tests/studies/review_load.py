"""When a review's page has its first graph and its check, and whether reviews hold up a pairing.

python -m tests.studies.review_load GAMES.pgn EVENT.trf

Every game of the file that is long enough is cut to 40 moves, and its evaluations are dropped. Each review is
asked of a newly started `tdtool serve` with an empty data folder, over HTTP.
Then round 9 of the event is paired, with the engines idle and with them busy.
"""

import json
import statistics
import sys
import tempfile
import time
import timeit
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tdtool.formats.pgn.games import ReadGame, read_pgn_file
from tests.running import Server, run

PLIES = 80
POLL_SECONDS = 0.25  # as the review page asks


@contextmanager
def new_server():
    """Gives a function that asks the API: with a game, for its review."""

    def ask(route, game=None):
        body = game and json.dumps({"pgn": " ".join(move.numbered for move in game.played[:PLIES]) + " 1/2-1/2"})
        connection.request("POST" if game else "GET", f"/api/v1/{route}", body, {"Content-Type": "application/json"})
        return connection.getresponse().read()

    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.start()
        try:
            connection = HTTPConnection("127.0.0.1", server.port)
            ask("health")  # once in a run, the app asks the engine for its name
            yield ask
        finally:
            server.kill()


def median_seconds(action, runs):
    return statistics.median(timeit.repeat(action, number=1, repeat=runs))


def stages(game):
    """Seconds until the first full graph; from the accuracies to the end of the check; and for a cached review."""

    def seconds_until(holds):
        while not holds(json.loads(ask(f"reviews/{review_id}"))):
            time.sleep(POLL_SECONDS)
        return time.perf_counter() - began

    with new_server() as ask:
        began = time.perf_counter()
        review_id = json.loads(ask("reviews", game))["id"]
        graph = seconds_until(lambda review: all(move["win_percent"] is not None for move in review["moves"]))
        done = seconds_until(lambda review: review["status"] == "done")
        checked = seconds_until(lambda review: review["check"] == "done")
        return graph, checked - done, median_seconds(lambda: ask("reviews", game), 21)


def pairing(event, games):
    def pair():
        return median_seconds(lambda: run("pair", event, "--round", 9).check_returncode(), 5)

    with new_server() as ask:
        idle = pair()
        for game in games:
            ask("reviews", game)
        return idle, pair()


def main(path, event):
    read = [each.game for each in read_pgn_file(path.read_bytes(), path.name) if isinstance(each, ReadGame)]
    games = [game for game in read if len(game.moves) >= PLIES][:5]
    print("first graph  the check adds    cached")
    for game in games:
        graph, check, cached = stages(game)
        print(f"{graph:9.2f} s{check:14.1f} s{cached * 1000:7.1f} ms")
    print("Pairing: {:.2f} s with the engines idle, {:.2f} s with them busy".format(*pairing(event, games)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
