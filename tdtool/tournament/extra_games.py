"""Extra rated games: between any two people of the event, outside pairing and standings."""

from dataclasses import dataclass, replace
from itertools import chain

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.model import Event, Game, PairingSystem, Round, Section, players_in
from tdtool.tournament.play import find_board
from tdtool.tournament.sections import INDIVIDUAL_SWISS, sections_by_entry
from tdtool.tournament.tables import pinned, spare_table

# In the other kinds a round's games make up its matches.
HOSTS = (*INDIVIDUAL_SWISS, PairingSystem.BERGER, PairingSystem.CLUB_NIGHT)


@dataclass(frozen=True, slots=True)
class ExtraGame:
    host: Section  # whose round holds it, and takes its result
    round: int
    game: Game  # with its table


def add_extra_game(event: Event, section_id: int, round_number: int, white: int, black: int) -> Event:
    section, people = event.section(section_id), event.people_by_entry()
    shown = section.round(round_number)
    if section.system not in HOSTS:
        raise Conflict(f"A round of a {section.system.noun} cannot hold an extra game.")
    if white not in people or black not in people:
        raise BadInput("That player is not in the tournament any more. Reload the page.")
    if people[white].id == people[black].id:
        raise BadInput("Choose two different players.")
    game = Game(event.next_game_id(), white, black, rating_only=True, table=spare_table(event, round_number))
    return event.with_section(section.with_round(replace(shown, games=(*shown.games, game))))


def remove_extra_game(event: Event, section_id: int, game_id: int) -> Event:
    section = event.section(section_id)
    shown, board = find_board(section, game_id)
    game = shown.games[board - 1]
    if not game.rating_only:
        raise Conflict("That game is part of the pairing. Only an extra game can be removed.")
    if game.result or game.rating_result:
        raise Conflict("That extra game has a result. Clear it first.")
    games = (*shown.games[: board - 1], *pinned(shown)[board:])
    return event.with_section(section.with_round(replace(shown, games=games)))


def extra_games(event: Event, section: Section) -> list[ExtraGame]:
    """Those that a section holds, or that one of its players has elsewhere."""
    own = section.numbers()
    return [
        ExtraGame(host, each.number, game)
        for host in event.sections
        for each in host.rounds
        if any(game.rating_only for game in each.games)
        for game in pinned(each)
        if game.rating_only and (host.id == section.id or game.white in own or game.black in own)
    ]


def proposed_games(event: Event, section: Section, shown: Round) -> list[tuple[int, int]]:
    """While a round is on: its odd player against each other one who is waiting in a round of that number."""
    if section.system not in HOSTS or not shown.unfinished:
        return []
    rounds = [each for part in event.sections for each in part.rounds if each.number == shown.number]
    busy = players_in(game for each in rounds for game in each.games if game.rating_only)
    sections, entries = sections_by_entry(event), event.entries()
    waiting = [
        entry
        for entry in chain.from_iterable(each.left_over for each in rounds if each.unfinished)
        if entry not in busy and sections[entry].system in HOSTS
    ]
    own = next((entry for entry in shown.left_over if entry in waiting), None)
    return [(own, other) for other in waiting if entries[other].person != entries[own].person] if own else []


def at_the_board(event: Event, entry: int) -> bool:
    """Whether the entry has a game without a result."""
    games = (game for section in event.sections for each in section.rounds for game in each.games)
    return any(game.result is None and entry in (game.white, game.black) for game in games)
