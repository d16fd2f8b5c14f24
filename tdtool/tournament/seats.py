"""Where each player sits in a round: what someone who looks for their own name is told."""

from dataclasses import dataclass, replace

from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.in_play import round_in_play
from tdtool.tournament.model import Event, Game, Round, Section
from tdtool.tournament.results import Colour
from tdtool.tournament.tables import pinned, tables_of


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


def with_games_elsewhere(event: Event, section: Section, shown: Round) -> Round:
    """With the extra games that its players have in other sections, and every table written out.

    Sections need not be in the same round, so one that is still on goes with the round that this one is playing.
    """
    games = pinned(shown)
    for each in extra_games(event, section):
        if each.host.id != section.id and (each.host.round(each.round).published or not shown.published):
            playing = None if each.game.result else round_in_play(section)
            if min(max(each.round, playing.number if playing else 1), len(section.rounds)) == shown.number:
                games.append(each.game)
    return replace(shown, games=tuple(games))
