"""A game, or the bye, for those who come after the round is paired. No other board moves."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict
from tdtool.pairing.club_night.colours import allot
from tdtool.pairing.club_night.room import Room
from tdtool.pairing.field import field_before
from tdtool.pairing.two_games import games_of_board
from tdtool.tournament.evenings import check_season, dates_of, in_order
from tdtool.tournament.model import Bye, Event, Game, Round, Section
from tdtool.tournament.results import ByeKind
from tdtool.tournament.tables import free_tables, tables_of


def waiting(section: Section, shown: Round) -> list[int]:
    """Those who could still be given a game in a round."""
    playing = {side for game in shown.first_games for side in (game.white, game.black)}
    return [each.id for each in section.entries if each.id not in playing and not each.is_withdrawn_in(shown.number)]


def seat_late(event: Event, section_id: int, number: int, first: int, second: int | None) -> Event:
    """Either of the two gives up a bye that they had. With no `second`, `first` gets the odd player's bye."""
    section = check_season(event.section(section_id))
    shown, people = section.round(number), event.people_by_entry()
    late = [section.entry(entry).id for entry in (first, second) if entry is not None]
    if first == second:
        raise BadInput("Choose two different players.")
    if taken := [entry for entry in late if entry not in waiting(section, shown)]:
        raise Conflict(f"{people[taken[0]].name} has a game in round {number}, or has withdrawn.")
    if second is None and shown.odd_player is not None:
        raise Conflict(f"{people[shown.odd_player].name} has the bye already, and can be the opponent.")
    shown = replace(shown, byes=tuple(bye for bye in shown.byes if bye.entry not in late))
    shown = replace(shown, revision=shown.revision + shown.published)
    if second is None:
        record = shown.record and replace(shown.record, bye=first)
        shown = replace(shown, byes=(*shown.byes, Bye(first, ByeKind.PAIRING)), record=record)
    else:
        shown = _with_game(event, section, shown, late)
    evening = section.evening
    if evening.day == dates_of(section)[number - 1]:
        evening = replace(evening, present=in_order(section, {*evening.present, *late}))
    return event.with_section(replace(section.with_round(shown), evening=evening))


def _with_game(event: Event, section: Section, shown: Round, late: list[int]) -> Round:
    room = Room(field_before(event, section, shown.number))
    pair = allot(room, *sorted(late, key=lambda entry: room.players[entry].place))[:2]
    table = next(each for each in free_tables(event, section, shown.number) if each not in tables_of(shown))
    games = list(shown.games)
    for game_id, (white, black) in enumerate(games_of_board(pair, section.rules.games), start=event.next_game_id()):
        games.append(Game(game_id, white, black, table=None if table == len(games) + 1 else table))
    if record := shown.record:
        record = replace(record, pairs=(*record.pairs, pair), bye=None if record.bye in pair else record.bye)
    return replace(shown, games=tuple(games), record=record)
