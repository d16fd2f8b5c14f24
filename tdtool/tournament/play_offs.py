"""Settling a level tie: by more games, or by a ruling."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.bracket import ties_at
from tdtool.tournament.knockout import Ruling
from tdtool.tournament.model import Event, Game, Section
from tdtool.tournament.play import find_board
from tdtool.tournament.tables import tables_of
from tdtool.tournament.ties import State, Tie


def tie_of(section: Section, number: int, entry: int) -> Tie:
    """A player's tie in a paired round. A match's is in its last."""
    section.round(number)
    for tie in ties_at(section, number):
        if tie.round == number and tie.games and entry in tie.players:
            return tie
    raise NotFound(f"That player has no tie to settle in round {number}.")


def level_tie(event: Event, section_id: int, number: int, entry: int) -> Tie:
    tie = tie_of(event.section(section_id), number, entry)
    if tie.state is not State.LEVEL:
        people = event.people_by_entry()
        cause = "it is decided" if tie.settled else "a result is missing"
        raise Conflict(f"The tie of {' and '.join(people[side].name for side in tie.players)} is not level: {cause}.")
    return tie


def add_play_off(event: Event, section_id: int, number: int, white: int, *, armageddon: bool) -> Event:
    """Two games with colours reversed, or one that Black wins by a draw. The players keep their table."""
    section, tie = event.section(section_id), level_tie(event, section_id, number, white)
    played, board = find_board(section, tie.games[-1].id)
    black, stage = tie.opponent_of(white), tie.play_offs[-1][0].stage + 1 if tie.play_offs else 1
    assert black is not None
    boards = [(white, black)] if armageddon else [(white, black), (black, white)]
    games = (
        Game(game_id, *sides, table=tables_of(played)[board - 1], play_off=True, stage=stage, armageddon=armageddon)
        for game_id, sides in enumerate(boards, start=event.next_game_id())
    )
    last = section.round(number)
    return event.with_section(section.with_round(replace(last, games=(*last.games, *games))))


def remove_play_off(event: Event, section_id: int, game_id: int) -> Event:
    """Take out a play-off game that has no result, and the other of its pair if that has none either."""
    section = event.section(section_id)
    played, board = find_board(section, game_id)
    chosen = played.games[board - 1]
    if not chosen.play_off:
        raise BadInput("Only a play-off game can be removed.")
    if chosen.result:
        raise Conflict("That play-off game has a result. Clear it first.")

    def goes(game: Game) -> bool:
        together = game.stage == chosen.stage and {game.white, game.black} == {chosen.white, chosen.black}
        return game.play_off and together and game.result is None

    games = tuple(game for game in played.games if not goes(game))
    return event.with_section(section.with_round(replace(played, games=games)))


def add_ruling(event: Event, section_id: int, number: int, ruling: Ruling) -> Event:
    section = event.section(section_id)
    if level_tie(event, section_id, number, ruling.winner).opponent_of(ruling.winner) != ruling.loser:
        raise BadInput(f"Those two did not meet in round {number}.")
    played = section.round(number)
    return event.with_section(section.with_round(replace(played, rulings=(*played.rulings, ruling))))


def remove_ruling(event: Event, section_id: int, number: int, entry: int) -> Event:
    section = event.section(section_id)
    played = section.round(number)
    kept = tuple(ruling for ruling in played.rulings if entry not in (ruling.winner, ruling.loser))
    if kept == played.rulings:
        raise NotFound(f"There is no decision on that tie in round {number}.")
    return event.with_section(section.with_round(replace(played, rulings=kept)))
