"""A tournament's boards, and a game's place on one."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tdtool.tournament.model import Event, Game, Person
from tdtool.tournament.notation import result_text
from tdtool.tournament.results import Result


class Seat(NamedTuple):
    """A board by its round and entries. Board numbers and games' ids go to other pairs when a round is paired again."""

    round: int
    white: int
    black: int
    earlier: int  # how many boards of this round have the same entries with the same colours


@dataclass(frozen=True, slots=True)
class Board:
    seat: Seat
    section: int
    number: int
    label: str
    white: Person
    black: Person
    game: Game

    @property
    def pair(self) -> str:
        return f"{self.white.name} – {self.black.name}"

    @property
    def forfeited(self) -> bool:
        return self.game.result is not None and not self.game.result.played


@dataclass(frozen=True, slots=True)
class Place:
    """With `swapped`, the game's White is the player who was paired as Black."""

    board: Board
    swapped: bool = False

    @property
    def entries(self) -> tuple[int, int]:
        """The game's White and Black."""
        seat = self.board.seat
        return (seat.black, seat.white) if self.swapped else (seat.white, seat.black)

    @property
    def people(self) -> tuple[Person, Person]:
        return (self.board.black, self.board.white) if self.swapped else (self.board.white, self.board.black)

    @property
    def colours_differ(self) -> bool:
        return self.swapped and self.board.game.colours_known

    def result_differs(self, written: str) -> bool:
        """Whether a PGN's result gives either player another score than the board does."""
        stored = self.board.game.result
        if stored is None:
            return False
        sides = (stored.black, stored.white) if self.swapped else (stored.white, stored.black)
        return result_text(Result(*sides)).replace("−", "-").replace("–", "-") != written.replace("1/2", "½")


def boards_of(event: Event) -> list[Board]:
    """Of every section, by round and board."""
    people, boards = event.people_by_entry(), []
    seen = Counter[tuple[int, int, int]]()
    for section in event.sections:
        named = f"{section.name}, " if len(event.sections) > 1 else ""
        for each in section.rounds:
            for position, game in enumerate(each.games, start=1):
                pairing, number = (each.number, game.white, game.black), game.table or position
                seat, label = Seat(*pairing, seen[pairing]), f"{named}round {each.number}, board {number}"
                boards.append(Board(seat, section.id, number, label, people[game.white], people[game.black], game))
                seen[pairing] += 1
    return boards
