"""Stand-ins for Lichess, Chess.com and a club's site: their addresses, replies and the markup that adapters read."""

import html
import io
import re
from urllib.parse import urlsplit

import chess
import chess.pgn

LICHESS, CHESSCOM, CLUB = "https://lichess.org", "https://www.chess.com", "https://club.example"
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'"
TCN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?"
DATA_PATH = re.compile(r"/(game/export|api|callback)/|.*\.pgn$")


def moves_of(pgn):
    return list(chess.pgn.read_game(io.StringIO(pgn)).mainline_moves())


def with_tags(pgn, **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + pgn


def lichess_path(*ucis):
    """A place in Lichess's move tree: each square of each move, counted from "#" for a1."""
    return "".join(chr(35 + chess.parse_square(square)) for uci in ucis for square in (uci[:2], uci[2:4]))


def lichess_tree(pgn, side_line=()):
    ucis = [move.uci() for move in moves_of(pgn)]
    paths = [lichess_path(*ucis[:ply]) for ply in range(1, len(ucis) + 1)]
    main = "".join(f'<move p="{html.escape(path)}"><san>move</san></move>' for path in paths)
    side = f'<line><move p="{html.escape(lichess_path(*side_line))}"><san>side</san></move></line>' if side_line else ""
    return f"""<div class="analyse__tools"><div class="analyse__moves"><div class="tview2 tview2-column">
        {main}<interrupt><lines>{side}</lines></interrupt></div></div></div>"""


def lichess_analysis(pgn):
    """A running correspondence game has this page too."""
    return f"""<main class="analyse"><aside class="analyse__side"><div class="game__meta"></div></aside>
        <div class="analyse__board main-board"><div class="cg-wrap orientation-white"></div></div>{lichess_tree(pgn)}
        <div class="analyse__underboard"><div class="fen-pgn">
        <div class="analyse__underboard__fen"><input readonly value="{chess.STARTING_FEN}"></div>
        <div class="pgn">{html.escape(pgn)}</div></div></div></main>"""


LICHESS_PLAYING = '<main class="round"><div class="game__meta"></div><div class="round__app"></div></main>'


def lichess_chapter(pgn, chapter, side_line=()):
    return f"""<main class="analyse"><div class="study__chapters"><button class="active" data-id="{chapter}"></button>
        </div>{lichess_tree(pgn, side_line)}<textarea>{html.escape(pgn)}</textarea></main>"""


def chesscom_board(plies, *, over):
    node = '<div class="node {}"><span class="node-highlight-content">move</span></div>'
    nodes = node.format("main-line-ply") * plies + node.format("variation-ply")
    result = '<div class="result-row"><span class="game-result">1-0</span></div>' if over else ""
    return f"""<wc-chess-board></wc-chess-board><wc-simple-move-list hidden></wc-simple-move-list>
        <wc-simple-move-list>{nodes}{result}</wc-simple-move-list>"""


def tcn(ucis):
    return "".join(TCN[chess.parse_square(square)] for uci in ucis for square in (uci[:2], uci[2:4]))


def chesscom_reply(pgn, **changes):
    tags = chess.pgn.read_game(io.StringIO(pgn)).headers
    moves = tcn(move.uci() for move in moves_of(pgn))
    game = {
        "isFinished": True,
        "type": "chess",
        "typeName": "Standard Chess",
        "initialSetup": "",
        "moveList": moves,
        "plyCount": len(moves) // 2,
        "pgnHeaders": {**tags, "WhiteElo": 1500, "SetUp": "1", "FEN": chess.STARTING_FEN},
    }
    return {"game": game | changes, "players": {"top": {"color": "black"}, "bottom": {"color": "white"}}}


class Sites:
    """Answers a browser context's requests from `served`, by address. Anything else is a 404.

    A value is a page's markup, a file's text or bytes, JSON, a status, or a function that takes the route.
    """

    def __init__(self, context):
        self.served, self.asked = {}, []
        context.route(re.compile("^https://"), self._answer)

    def _answer(self, route):
        address = urlsplit(route.request.url)
        found = self.served.get(f"https://{address.netloc}{address.path}", 404)
        is_data = DATA_PATH.match(address.path)
        if is_data:
            self.asked.append(route.request)
        if callable(found):
            found(route)
        elif isinstance(found, int):
            route.fulfill(status=found)
        elif isinstance(found, dict):
            route.fulfill(json=found)
        elif is_data:
            route.fulfill(content_type="text/plain", body=found)
        else:
            page = f'<!doctype html><meta charset="utf-8"><title>Stand-in</title><body>{found}'
            route.fulfill(content_type="text/html", body=page, headers={"Content-Security-Policy": POLICY})

    # Each of these serves a game and gives its page's address.

    def lichess_game(self, number, pgn, *, over=True, status=None):
        game = f"Game{number:04}"
        status = status or ("mate" if over else "started")
        self.served[f"{LICHESS}/game/export/{game}"] = {"id": game, "status": status, "variant": "standard", "pgn": pgn}
        self.served[f"{LICHESS}/{game}Priv"] = LICHESS_PLAYING
        return self.page(f"{LICHESS}/{game}", lichess_analysis(pgn))

    def study(self, number, pgn, *, over=True):
        """The chapter claims a result in any case; the game that it comes from decides."""
        return self.chapter(number, with_tags(pgn, Site=self.lichess_game(number, pgn, over=over)))

    def broadcast(self, number, pgn, *, over=True):
        return self.chapter(number, pgn if over else re.sub("1-0|0-1", "*", pgn), "broadcast/open/round-1")

    def chapter(self, number, pgn, kind="study", side_line=()):
        chapter = f"Chap{number:04}"
        self.served[f"{LICHESS}/api/study/Study001/{chapter}.pgn"] = pgn
        return self.page(f"{LICHESS}/{kind}/Study001/{chapter}", lichess_chapter(pgn, chapter, side_line))

    def chesscom_live(self, number, pgn, *, over=True, **changes):
        self.served[f"{CHESSCOM}/callback/live/game/{number}"] = chesscom_reply(pgn, **changes) if over else 404
        return self.page(f"{CHESSCOM}/game/live/{number}", self._chesscom_page(pgn, over))

    def chesscom_daily(self, number, pgn, *, over=True):
        self.served[f"{CHESSCOM}/callback/daily/game/{number}"] = chesscom_reply(pgn, isFinished=over)
        return self.page(f"{CHESSCOM}/analysis/game/daily/{number}", self._chesscom_page(pgn, over))

    def page(self, address, content):
        self.served[address] = content
        return address

    def _chesscom_page(self, pgn, over):
        # The text is there to tempt a click that goes round the adapter.
        return f"{chesscom_board(len(moves_of(pgn)), over=over)}<textarea>{html.escape(pgn)}</textarea>"
