"""Reading a collection of games for the library.

Nearly every game is written as programs write it. Those are cut up by a few patterns and played through together.
Any other goes to the review's own reader, which has the last word on what a game says and on what is wrong with it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import chess

from tdtool.formats.pgn.copies import COMMENT, copy_of, heading_from, notes_in
from tdtool.formats.pgn.games import MAX_PLIES, MAX_TAGS, BadGame, read_game, result_of
from tdtool.formats.pgn.stream import Part
from tdtool.formats.pgn.text import GAME_TAGS, PLAIN_SIGNS, RESULTS, SIGN, GameText, split_games
from tdtool.review.game import UNFINISHED
from tdtool.review.library.copies import Copy
from tdtool.review.library.heading import OUTCOMES
from tdtool.review.library.lockstep import UNREAD_ORDER, order_of, walks
from tdtool.review.library.positions import Walk

BATCH_GAMES = 10_000
NAMED_FAULTS = 20

PLAIN_GAME = re.compile(
    r'\s*+(?P<tags>(?:\[\w{1,60} "[^"\\\n]{0,1000}+"\]\s*+)++)(?P<moves>(?:[^{}\[\];%]++|\{[^{}]*+\})++)(?=\[|\Z)'
)
PLAIN_TAG = re.compile(r'\[(\w+) "([^"]*)"\]')
GAMES_END = re.compile(r'\{[^{}]*+\}|(?P<end>(?:1-0|0-1|1/2|\*)[ \t]*+\n\s*+(?=\[\w+ "))')
INNER_VARIATION = re.compile(r"\([^()]*\)")
NO_MOVE = re.compile(r"\d{1,3}|\$\d+")
MOST_NESTED = 20


@dataclass
class LeftOut:
    """The games of a file that the library does not take. `faults` names the first few that could not be read."""

    unfinished: int = 0
    unplayed: int = 0  # decided by the arbiter, as 0-0 or +/-
    variants: int = 0
    unreadable: int = 0
    faults: list[str] = field(default_factory=list)


class _Plain(NamedTuple):
    tags: dict[str, str]
    result: str
    orders: list[int]
    comments: str


class _Piece(NamedTuple):
    """A stretch of text that begins and ends between games."""

    line: int
    text: str
    plain: _Plain | None


class Collection:
    """Reads the parts of one file, and keeps count."""

    def __init__(self) -> None:
        self.left_out = LeftOut()
        self.games = 0
        self._numbers = Counter[str]()

    def batches(self, part: Part) -> Iterator[list[Copy]]:
        pieces = _pieces(part)
        while some := list(islice(pieces, BATCH_GAMES)):
            played = iter(walks([each.plain.orders for each in some if each.plain]))
            copies = (copy for each in some for copy in self._read(part, each, each.plain and next(played)))
            while batch := list(islice(copies, BATCH_GAMES)):
                yield batch

    def _read(self, part: Part, piece: _Piece, walk: Walk | None) -> Iterator[Copy]:
        if piece.plain and walk:
            self._count(part)
            if self._takes(piece.plain.result):
                heading = heading_from(piece.plain.tags, piece.plain.result, piece.plain.comments)
                yield Copy(heading, notes_in(piece.plain.comments), walk, piece.text)
            return
        for place, written in enumerate(split_games(piece.text)):
            read = read_game(self._count(part), written)
            if isinstance(read, BadGame):
                self._refuse(
                    read, f"{part.member}, " * bool(part.member) + f"{'after ' * bool(place)}line {piece.line}"
                )
            elif self._takes(read.game.result):
                yield copy_of(read.game)

    def _count(self, part: Part) -> int:
        self.games += 1
        self._numbers[part.member] += 1
        return self._numbers[part.member]

    def _takes(self, result: str) -> bool:
        if result == UNFINISHED:
            self.left_out.unfinished += 1
        elif result not in OUTCOMES:
            self.left_out.unplayed += 1
        return result in OUTCOMES

    def _refuse(self, bad: BadGame, where: str) -> None:
        if bad.error.code == "variant":
            self.left_out.variants += 1
            return
        self.left_out.unreadable += 1
        if len(self.left_out.faults) < NAMED_FAULTS:
            self.left_out.faults.append(f"{where}: {bad.title}: {bad.error}")


def _pieces(part: Part) -> Iterator[_Piece]:
    text, at, line = part.text, 0, part.line
    while at < len(text):
        found = PLAIN_GAME.match(text, at)
        plain = found and _plain(found["tags"], found["moves"])
        if found and plain:
            end = found.end()
        else:
            end = next((each.end() for each in GAMES_END.finditer(text, at) if each["end"]), len(text))
        yield _Piece(line, text[at:end], plain)
        at, line = end, line + text.count("\n", at, end)


def _plain(tag_text: str, moves: str) -> _Plain | None:
    """None unless it is one game from the usual start, with a result at its end."""
    written = PLAIN_TAG.findall(tag_text)
    tags = {name.lower(): value for name, value in written}
    if not len(tags) == len(written) <= MAX_TAGS or GAME_TAGS.isdisjoint(tags):
        return None
    if tags.get("variant", "Standard") != "Standard" or tags.get("fen", chess.STARTING_FEN) != chess.STARTING_FEN:
        return None
    parts = COMMENT.split(moves)
    main_line = " ".join(parts[::2])
    for _ in range(MOST_NESTED):
        if "(" not in main_line:
            break
        main_line = INNER_VARIATION.sub(" ", main_line)
    words = main_line.replace(".", " ").split()
    ending = RESULTS.get(words.pop()) if words else None
    if not ending or len(orders := list(filter(None, map(_order, words)))) > MAX_PLIES or UNREAD_ORDER in orders:
        return None
    return _Plain(tags, result_of(GameText(tags, ending=ending)), orders, "".join(parts[1::2]))


@lru_cache(maxsize=65536)
def _order(word: str) -> int:
    """0 for a move's number or an annotator's sign."""
    word = word.translate(PLAIN_SIGNS)
    if NO_MOVE.fullmatch(word) or (SIGN.fullmatch(word) and set("()*").isdisjoint(word)):
        return 0
    return order_of(word.rstrip("+#!?"))
