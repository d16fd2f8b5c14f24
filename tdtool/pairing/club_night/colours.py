"""Which of two players has White."""

from enum import Enum, auto
from typing import NamedTuple

from tdtool.pairing.club_night.room import Player, Room
from tdtool.pairing.colours import due_colour, last_difference
from tdtool.tournament.results import Colour

LIMIT = 2  # of one colour running, and of one colour ahead


class Ground(Enum):
    """In the order in which they are tried."""

    LIMIT = auto()
    BALANCE = auto()
    REMATCH = auto()
    ALTERNATION = auto()
    CHALLENGER = auto()
    LOWER = auto()


class Colours(NamedTuple):
    white: int
    black: int
    ground: Ground


def is_third_running(player: Player, colour: Colour) -> bool:
    return player.colours[-LIMIT:] == (colour,) * LIMIT


def lead_in(player: Player, colour: Colour) -> int:
    return player.lead if colour is Colour.WHITE else -player.lead


def over_limit(room: Room, white: int, black: int) -> list[tuple[Player, Colour]]:
    """Who would have a colour three times running, or be three ahead in it. Two games a round even out anyway."""
    sides = (room.players[white], Colour.WHITE), (room.players[black], Colour.BLACK)
    if room.field.rules.games == 2:
        return []
    return [(own, colour) for own, colour in sides if is_third_running(own, colour) or lead_in(own, colour) >= LIMIT]


def fewest_over_limit(room: Room, one: int, other: int) -> int:
    return len(over_limit(room, one, other)) and min(
        len(over_limit(room, *way)) for way in ((one, other), (other, one))
    )


def due(player: Player) -> Colour | None:
    return due_colour(player.colours)


def allot(room: Room, higher: int, lower: int) -> Colours:
    """`higher` is the one who comes first in the order of the round."""
    one, other = room.players[higher], room.players[lower]
    met, challenge = one.meetings.get(lower), room.challenges.get(higher)
    # Each is above 0 if it speaks for White for the higher player, and below 0 if against.
    claims = {
        Ground.LIMIT: len(over_limit(room, lower, higher)) - len(over_limit(room, higher, lower)),
        Ground.BALANCE: other.lead - one.lead,
        Ground.REMATCH: _for_white(met.colour if met else None),
        Ground.ALTERNATION: _alternation(one, other),
        Ground.CHALLENGER: {(higher, lower): 1, (lower, higher): -1}.get(challenge or (0, 0), 0),
        Ground.LOWER: -1,
    }
    ground = next(ground for ground, claim in claims.items() if claim)
    return Colours(higher, lower, ground) if claims[ground] > 0 else Colours(lower, higher, ground)


def _alternation(one: Player, other: Player) -> int:
    if ago := last_difference(one.colours, other.colours):
        return _for_white(one.colours[-ago])
    if one.colours and other.colours:
        return 0
    return _for_white(next(reversed(one.colours), None)) - _for_white(next(reversed(other.colours), None))


def _for_white(had: Colour | None) -> int:
    return {Colour.BLACK: 1, Colour.WHITE: -1, None: 0}[had]
