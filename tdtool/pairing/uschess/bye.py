"""The odd player's full-point bye (28L)."""

from dataclasses import dataclass
from enum import IntEnum

from tdtool.pairing.interface import Competitor, Field
from tdtool.pairing.uschess.options import Options
from tdtool.pairing.uschess.players import Player, Seat
from tdtool.tournament.results import ByeKind

ROUNDS_FOR_A_RATING = 4


class Standing(IntEnum):
    """The order in which a score group's players are taken."""

    RATED = 0
    UNRATED = 1
    NEWCOMER = 2
    HALF_POINT_BYE = 3  # 28L4


@dataclass(frozen=True, slots=True)
class ByeChoice:
    player: Player
    needed: list[Player]  # were before them in line, but the others could not be paired without them


def standing_of(player: Player) -> Standing:
    return standing_in_line(player.competitor)


def standing_in_line(competitor: Competitor) -> Standing:
    if competitor.booked_bye or any(line.outcome is ByeKind.HALF for line in competitor.card):
        return Standing.HALF_POINT_BYE
    return _by_rating(competitor)


def _by_rating(competitor: Competitor) -> Standing:
    return Standing.RATED if competitor.rating else Standing.NEWCOMER if competitor.newcomer else Standing.UNRATED


def in_line(field: Field, options: Options) -> list[Seat]:
    """Those who could sit out first: never before, then the lowest score group, their standing, the lowest rating."""
    seats = options.seats
    keys = {each: (each.player.competitor.free_rounds, -each.group, standing_of(each.player)) for each in seats}
    line = sorted(seats, key=lambda each: (keys[each], _by_rating(each.player.competitor), -each.rank))
    had, group, standing = keys[line[0]]
    can_earn_a_rating = standing is Standing.NEWCOMER and all(each.played for each in line[0].player.competitor.card)
    if field.rounds == ROUNDS_FOR_A_RATING and field.rules.games == 1 and can_earn_a_rating:
        # 28L5: a newcomer needs all four games for a rating, so the group above goes first.
        line.sort(
            key=lambda each: not (had, group + 1, Standing.RATED) <= keys[each] <= (had, group + 1, Standing.UNRATED)
        )
    return line


def choose_bye(field: Field, options: Options) -> tuple[ByeChoice, list[Player]]:
    """The first in line without whom the rest can be paired, and their equals who could take over (28L2a)."""
    line, possible = in_line(field, options), options.could_sit_out()
    able = [each for each in line if possible >> each.rank & 1]
    chosen = able[0]

    def standing(seat: Seat) -> tuple[int, ...]:
        competitor = seat.player.competitor
        return seat.group, competitor.free_rounds, standing_in_line(competitor), _by_rating(competitor)

    equals = [each.player for each in able[1:] if each.group == chosen.group and standing(each) == standing(chosen)]
    return ByeChoice(chosen.player, [each.player for each in line[: line.index(chosen)]]), equals
