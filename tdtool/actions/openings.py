"""Opening scores from a library: a line of moves and the filters, as they were typed."""

from calendar import monthrange
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import chess

from tdtool.errors import BadInput
from tdtool.formats.pgn.copies import tags_of
from tdtool.formats.pgn.games import read_moves
from tdtool.review.game import USUAL_EPD
from tdtool.review.library.heading import Heading, day_of, parts_of_day
from tdtool.review.library.positions import key_of
from tdtool.review.library.selection import Selection, span_of
from tdtool.review.library.speed import Speed
from tdtool.review.openings.explorer import Explored, explore
from tdtool.review.openings.names import Opening, opening_along, opening_at, opening_in_tags
from tdtool.store.library import LibraryStore


@dataclass(frozen=True)
class Filters:
    """The dates are text: a year, a month or a day."""

    side: chess.Color = chess.WHITE
    min_rating: int | None = None
    max_rating: int | None = None
    speeds: Sequence[Speed] = ()
    player: str = ""
    event: str = ""
    since: str = ""
    until: str = ""

    def __post_init__(self) -> None:
        if self.min_rating is not None and self.max_rating is not None and self.min_rating > self.max_rating:
            raise BadInput(f"The lowest rating, {self.min_rating}, is above the highest, {self.max_rating}.")
        first, last = self.days
        if first and last and first > last:
            raise BadInput(f"The first date, {self.since}, is after the last, {self.until}.")

    @property
    def days(self) -> tuple[int | None, int | None]:
        return _span(self.since)[0] if self.since else None, _span(self.until)[1] if self.until else None

    @property
    def described(self) -> list[str]:
        parts = [
            self.player and f"{self.player} as {chess.COLOR_NAMES[self.side].capitalize()}",
            self.min_rating is not None and f"both rated {self.min_rating} or more",
            self.max_rating is not None and f"both rated {self.max_rating} or less",
            " or ".join(map(str, self.speeds)),
            self.event and f"event “{self.event}”",
            self.since and f"from {self.since}",
            self.until and f"until {self.until}",
        ]
        return [part for part in parts if part]


@dataclass(frozen=True)
class Position:
    """The board after `sans`. `latest` are some of its games, by id."""

    sans: list[str]
    board: chess.Board
    opening: Opening | None
    filters: Filters
    explored: Explored
    latest: dict[int, Heading]

    @property
    def legal_moves(self) -> dict[str, str]:
        """SAN by UCI, for the page's board, which knows no rules."""
        return {move.uci(): self.board.san(move) for move in self.board.legal_moves}

    @property
    def title(self) -> str:
        line = chess.Board().variation_san(self.board.move_stack) or "The starting position"
        return f"{line}: {self.opening.eco} {self.opening.name}" if self.opening else line


def position_after(store: LibraryStore, moves: str, filters: Filters, names: Collection[int] | None = None) -> Position:
    """`names` are those of the filters' player."""
    board = chess.Board()
    sans = [board.san_and_push(move) for move in read_moves(moves)]
    events = store.names.events_with(filters.event) if filters.event else None
    wanted = Selection(
        filters.side, filters.min_rating, filters.max_rating, filters.speeds or None, names, events, *filters.days
    )
    explored = explore(board, *store.position(key_of(board)), wanted)
    headings = store.headings(explored.latest)
    latest = {game: headings[game] for game in explored.latest if game in headings}
    opening = None
    if sans and board.epd() != USUAL_EPD:
        opening = opening_at(board) or _as_tagged(store, latest) or opening_along(chess.Board(), board.move_stack)
    return Position(sans, board, opening, filters, explored, latest)


def _as_tagged(store: LibraryStore, games: Collection[int]) -> Opening | None:
    """The name that all these games' tags agree on. A code alone says less than the last name along the line."""
    named = {opening_in_tags(tags_of(store.pgn(game))) for game in games}
    opening = named.pop() if len(named) == 1 else None
    return opening if opening and opening.name != opening.eco else None


def _span(text: str) -> tuple[int, int]:
    day = day_of(text.strip())
    year, *rest = parts_of_day(day)
    # A month 13 is read as unknown in a PGN, but here it is a slip.
    if not day or sum(map(bool, rest)) != sum(map(text.count, "./-")) or rest[1] > monthrange(year, rest[0] or 1)[1]:
        raise BadInput(f"“{text[:40]}” is not a date. Write it as 2024, 2024-03 or 2024-03-31.")
    return span_of(day)
