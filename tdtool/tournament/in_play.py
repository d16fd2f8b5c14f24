"""Games with their place in the hall, and which of them results can be coming in for."""

from dataclasses import dataclass, replace

from tdtool.tournament.model import Event, Game, Round, Section
from tdtool.tournament.play import find_board
from tdtool.tournament.tables import tables_of


@dataclass(frozen=True, slots=True)
class Placed:
    section: Section
    round: Round
    table: int
    game: Game


def placed_in(section: Section, shown: Round) -> list[Placed]:
    return [Placed(section, shown, table, game) for game, table in zip(shown.games, tables_of(shown), strict=True)]


def locate(section: Section, game_id: int) -> Placed:
    shown, board = find_board(section, game_id)
    return Placed(section, shown, tables_of(shown)[board - 1], shown.games[board - 1])


def with_game(event: Event, section_id: int, changed: Game) -> Event:
    section = event.section(section_id)
    shown, _ = find_board(section, changed.id)
    games = tuple(changed if game.id == changed.id else game for game in shown.games)
    return event.with_section(section.with_round(replace(shown, games=games)))


def round_in_play(section: Section) -> Round | None:
    """The published round that the hall is playing, or played last. A temporary result holds no round open."""
    published = [each for each in section.rounds if each.published]
    return next((each for each in published if each.undecided), published[-1] if published else None)


def games_in_play(section: Section, shown: Round) -> list[Placed]:
    """The games of a round, then those of earlier rounds that are still on."""
    earlier = (each for each in section.rounds[: shown.number - 1] if any(not game.result for game in each.games))
    still_on = (placed for each in earlier for placed in placed_in(section, each) if not placed.game.result)
    return [*placed_in(section, shown), *still_on]
