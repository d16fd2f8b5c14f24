"""Games with their place in the hall, and which of them results can be coming in for."""

from dataclasses import dataclass, replace

from tdtool.tournament.bracket import awaits_play_off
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
    """The published round that the hall is playing, or played last."""
    return current_round(replace(section, rounds=tuple(each for each in section.rounds if each.published)))


def games_in_play(section: Section, shown: Round) -> list[Placed]:
    """The games of a round, then those of earlier rounds that are still on."""
    earlier = (each for each in section.rounds[: shown.number - 1] if any(not game.result for game in each.games))
    still_on = (placed for each in earlier for placed in placed_in(section, each) if not placed.game.result)
    return [*placed_in(section, shown), *still_on]


def rounds_in_play(section: Section) -> list[Round]:
    """Those with a game to finish. A schedule that is paired ahead counts to the round after the last one begun."""
    reach = _last_played(section) + 1 if _pairs_ahead(section) else None
    waiting = [each for each in section.rounds if any(game.result is None for game in each.games)]
    return [each for each in waiting if reach is None or each.number <= reach] or waiting[:1]


def current_round(section: Section) -> Round | None:
    """The latest, be it a draft; where rounds can be paired ahead, the first that is still to be finished."""
    if _pairs_ahead(section):
        for each in section.rounds[max(_last_played(section) - 1, 0) :]:
            if each.unfinished:
                return each
    return section.rounds[-1] if section.rounds else None


def nothing_to_come(section: Section) -> bool:
    """Whether the rounds that are paired wait for no result and no play-off."""
    return not (any(each.unfinished for each in section.rounds) or awaits_play_off(section))


def is_over(section: Section) -> bool:
    return section.fully_paired and not section.merge and nothing_to_come(section)


def _pairs_ahead(section: Section) -> bool:
    return section.system.is_round_robin or section.system.has_fixed_field


def _last_played(section: Section) -> int:
    """Forfeits do not tell: a withdrawal enters them in all rounds to come."""
    played = (
        each.number for each in section.rounds if any(g.counts and g.result and g.result.played for g in each.games)
    )
    return max(played, default=0)
