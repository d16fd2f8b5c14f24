"""Temporary results: what a game that is still on counts as, for pairing the next round and for nothing else."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.in_play import Placed, locate, placed_in, with_game
from tdtool.tournament.model import Event, Section
from tdtool.tournament.results import Outcome, OutcomePair

DRAWN = OutcomePair(Outcome.DRAW, Outcome.DRAW)  # C.04.2, 3.1


def set_temporary(event: Event, section_id: int, game_id: int, outcomes: OutcomePair | None) -> Event:
    """With no `outcomes`, take it back."""
    placed = locate(event.section(section_id), game_id)
    if outcomes:
        _check_pairs_by_results(placed.section)
        if placed.game.result:
            raise Conflict(f"The game at table {placed.table} has its real result now, and needs no temporary one.")
        if not (outcomes.played and placed.game.counts):
            raise BadInput("A temporary result is a win, a draw or a loss, in a game that counts for the pairing.")
    return with_game(event, section_id, replace(placed.game, pairing_result=outcomes))


def draw_undecided(event: Event, section_id: int, round_number: int) -> Event:
    """A temporary draw in each game of a round that has neither a result nor a temporary one."""
    section = event.section(section_id)
    _check_pairs_by_results(section)
    shown = section.round(round_number)
    undecided = {game.id for game in shown.undecided}
    games = tuple(replace(game, pairing_result=DRAWN) if game.id in undecided else game for game in shown.games)
    return event.with_section(section.with_round(replace(shown, games=games)))


def awaited(section: Section) -> list[Placed]:
    """The games whose real result is still to replace a temporary one."""
    rounds = (each for each in section.rounds if any(game.pairing_result for game in each.games))
    placed = (placed for each in rounds for placed in placed_in(section, each))
    return [each for each in placed if each.game.pairing_result and not each.game.result]


def _check_pairs_by_results(section: Section) -> None:
    if not section.system.is_swiss:
        raise BadInput(f"Temporary results are for pairing a Swiss, and this is a {section.system.noun}.")
