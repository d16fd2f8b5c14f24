"""Where each player sits in a round: what someone who looks for their own name is told."""

from dataclasses import dataclass

from tdtool.tournament.model import Game, Round
from tdtool.tournament.results import Colour
from tdtool.tournament.tables import tables_of


@dataclass(frozen=True, slots=True)
class Seat:
    table: int
    colour: Colour
    opponent: int
    game: Game


def seats_in(shown: Round) -> dict[int, list[Seat]]:
    """By entry, in playing order. A second game, a play-off or an extra game gives a further seat."""
    seats: dict[int, list[Seat]] = {}
    for game, table in zip(shown.games, tables_of(shown), strict=True):
        seats.setdefault(game.white, []).append(Seat(table, Colour.WHITE, game.black, game))
        seats.setdefault(game.black, []).append(Seat(table, Colour.BLACK, game.white, game))
    return seats
