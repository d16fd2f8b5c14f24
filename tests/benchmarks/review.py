"""Times the app's review of 40-move games beside a plain python-chess loop: python -m tests.benchmarks.review PGN

Every game of the file that is long enough is cut to 40 moves, and its evaluations are dropped. Each review is
asked of a newly started `tdtool serve` with an empty data folder, over HTTP. Both sides pay for starting Stockfish.
"""

import json
import statistics
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

import chess.engine

from tdtool.formats.pgn_games import ReadGame, read_pgn_file
from tdtool.outside.find_stockfish import find_stockfish
from tdtool.review.budget import Budget
from tests.running import Server

PLIES = 80
POLL_SECONDS = 0.25  # as the review page asks


def plain_loop(game):
    budget, began, board = Budget(), time.perf_counter(), game.start()
    with chess.engine.SimpleEngine.popen_uci(str(find_stockfish(None))) as engine:
        for move in [None, *game.moves[:PLIES]]:
            if move:
                board.push(move)
            engine.analyse(board, chess.engine.Limit(depth=budget.depth), multipv=budget.lines)
    return time.perf_counter() - began


def ours(game):
    """Seconds until the first full graph, the accuracies and the end of the check; then for a cached review."""
    body = json.dumps({"pgn": " ".join(move.numbered for move in game.played[:PLIES]) + " 1/2-1/2"})

    def ask(route="", body=None):
        connection.request(
            "POST" if body else "GET", f"/api/v1/reviews{route}", body, {"Content-Type": "application/json"}
        )
        return connection.getresponse().read()

    def seconds_until(holds):
        while not holds(json.loads(ask(f"/{review_id}"))):
            time.sleep(POLL_SECONDS)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.start()
        try:
            connection = HTTPConnection("127.0.0.1", server.port)
            connection.request("GET", "/api/v1/health")  # once in a run, the app asks the engine for its name
            connection.getresponse().read()
            began = time.perf_counter()
            review_id = json.loads(ask(body=body))["id"]
            graph = seconds_until(lambda review: all(move["win_percent"] is not None for move in review["moves"]))
            done = seconds_until(lambda review: review["status"] == "done")
            checked = seconds_until(lambda review: review["check"] == "done")
            cached = []
            for _ in range(21):
                began = time.perf_counter()
                ask(body=body)
                cached.append(time.perf_counter() - began)
        finally:
            server.kill()
    return graph, done, checked, statistics.median(cached)


def main(path):
    games = [each.game for each in read_pgn_file(path.read_bytes(), path.name) if isinstance(each, ReadGame)]
    print("first graph  full review  plain loop  ratio  with the check  cached")
    for game in [each for each in games if len(each.moves) >= PLIES][:5]:
        peer, (graph, done, checked, cached) = plain_loop(game), ours(game)
        print(
            f"{graph:9.2f} s {done:10.1f} s {peer:9.1f} s {peer / done:6.2f} {checked:13.1f} s {cached * 1000:5.1f} ms"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
