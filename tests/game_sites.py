"""A local stand-in for the two sites' lists of a user's games, which pages and refuses as they document."""

import json
import re
import threading
from collections import deque
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

FIRST_START = 1_700_000_000_000
MOVES = "1. e4 { [%clk 0:03:00] } e5 { [%clk 0:03:00] } 2. Nf3 { [%clk 0:02:58] } Nc6 { [%clk 0:02:55] }"


def site_pgn(address, white, start, result="1-0", more=""):
    when = datetime.fromtimestamp(start / 1000, UTC)
    tags = {"Event": "Made-up game", "Site": address, "White": white, "Black": "madeup_rival", "Result": result}
    tags |= {"UTCDate": f"{when:%Y.%m.%d}", "UTCTime": f"{when:%H:%M:%S}", "TimeControl": "180+2"}
    return "".join(f'[{name} "{text}"]\n' for name, text in tags.items()) + f"{more}\n{MOVES} {result}\n"


def lichess_game(number, user="Mia", start=None, **changes):
    start, game_id = start or FIRST_START + number * 60_000, f"g{number:07}"
    pgn = site_pgn(f"https://lichess.org/{game_id}", user, start)
    return {"id": game_id, "createdAt": start, "status": "resign", "perf": "blitz", "pgn": pgn, **changes}


def chesscom_game(number, user="Mia", **changes):
    pgn = site_pgn(f"https://www.chess.com/game/live/{number + 1}", user, FIRST_START + number * 60_000)
    return {"rules": "chess", "pgn": pgn, **changes}


class Sites:
    """`lichess` has each user's games, and `chesscom` each user's months, such as "2024/01", with theirs.

    Each of `faults` stands for one request in turn: None for the usual answer, or a status, headers and a body.
    """

    def __init__(self):
        self.lichess, self.chesscom, self.faults = {}, {}, deque()
        self.requests, self.agents = [], set()
        # Lichess does not say whether a game at exactly `since` or `until` is sent.
        self.bounds_inside = True

    def answer(self, path, query):
        if self.faults and (fault := self.faults.popleft()):
            return fault
        if (asked := re.fullmatch(r"/api/games/user/([\w-]+)", path)) and asked[1].lower() in self.lichess:
            return 200, {}, "".join(json.dumps(game) + "\n" for game in self._export(asked[1].lower(), query))
        if (asked := re.fullmatch(r"/pub/player/([a-z0-9_-]+)/games/(.+)", path)) and asked[1] in self.chesscom:
            months = self.chesscom[asked[1]]
            if asked[2] == "archives":
                listed = [f"https://archive.invalid/pub/player/{asked[1]}/games/{month}" for month in sorted(months)]
                return 200, {}, json.dumps({"archives": listed})
            if months.get(asked[2]) is not None:
                return 200, {}, json.dumps({"games": months[asked[2]]})
        return 404, {}, '{"error": "Not found"}'

    def _export(self, user, query):
        edge = not self.bounds_inside
        since, until = int(query.get("since", 0)) + edge, int(query.get("until", 10**14)) - edge
        games = [
            {key: value for key, value in game.items() if key != "pgn" or query.get("pgnInJson") == "true"}
            for game in self.lichess[user]
            if since <= game["createdAt"] <= until and query.get("perfType", game["perf"]) == game["perf"]
        ]
        return sorted(games, key=lambda game: -game["createdAt"])[: int(query.get("max", 10**9))]


@contextmanager
def running_sites():
    """Its `variables` point tdtool at it."""
    with serving(sites := Sites()) as address:
        sites.variables = {"TDTOOL_LICHESS": address, "TDTOOL_CHESSCOM": address}
        yield sites


@contextmanager
def serving(sites):
    """Gives the local address of anything that has `answer`, `requests` and `agents`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            sites.requests.append((address.path, query := dict(parse_qsl(address.query))))
            sites.agents.add(self.headers["User-Agent"])
            status, headers, body = sites.answer(address.path, query)
            self.send_response(status)
            for name, value in {"Content-Length": len(body.encode()), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
