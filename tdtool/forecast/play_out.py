"""One way in which a section can end: its open games by chance, and its further rounds by its own pairing engine."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from random import Random

from tdtool.errors import BadInput, NoLegalPairing
from tdtool.forecast.event_odds import Odds
from tdtool.forecast.game_model import Chances
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine
from tdtool.pairing.rounds import round_of
from tdtool.pairing.wishes import Considerate
from tdtool.rating.change import logistic
from tdtool.tournament.bracket import awaits_play_off, level_ties
from tdtool.tournament.knockout import Ground, Ruling
from tdtool.tournament.model import Event, Game, PairingSystem, Round, Section
from tdtool.tournament.results import Outcome, Result
from tdtool.tournament.schedules import check_pairable

RESULTS = (Result(Outcome.WIN, Outcome.LOSS), Result(Outcome.DRAW, Outcome.DRAW), Result(Outcome.LOSS, Outcome.WIN))
NO_END = "no_end"


def check_playable(event: Event, section: Section) -> None:
    if section.merge:
        raise BadInput(f"{section.name} joins another section, and has no winner of its own.")
    if section.system is PairingSystem.CLUB_NIGHT:
        raise BadInput("A club night has no last round, and who will come is not known, so it cannot be played out.")
    if len(section.competitor_numbers()) < 2:
        raise BadInput(f"It takes at least two {'teams' if section.system.of_teams else 'players'}.")
    if section.total_rounds is None:
        raise BadInput("The number of rounds is not set, so the tournament has no end to play to.", code=NO_END)
    if not _is_paired(section):
        check_pairable(event, section)


def as_after(section: Section, number: int) -> Section:
    """The section as it stood after an earlier round, for a look back."""
    if number > len(section.rounds):
        raise BadInput(f"Round {number} has not been paired.")
    if number == len(section.rounds):
        return section
    entries = (
        each if each.is_withdrawn_in(number + 1) else replace(each, withdrawn_from=None) for each in section.entries
    )
    penalties = tuple(each for each in section.decisions.penalties if each.round <= number)
    return replace(
        section,
        rounds=section.rounds[:number],
        entries=tuple(entries),
        planned_rounds=section.planned_rounds or len(section.rounds),
        decisions=replace(section.decisions, play_offs=(), lots=(), penalties=penalties),
    )


def with_next_round(event: Event, section: Section, engine: Engine) -> Section:
    field = field_before(event, section, section.next_round)
    paired = round_of(event, section, section.next_round, Considerate(engine, section.system).pair(field))
    return replace(section, rounds=(*section.rounds, paired))


def with_results(section: Section, result_of: Callable[[Game], Result]) -> Section:
    """Every open game that counts gets one."""

    def finished(played: Round) -> Round:
        games = tuple(
            replace(game, result=result_of(game)) if game.result is None and not game.rating_only else game
            for game in played.games
        )
        return replace(played, games=games)

    return replace(section, rounds=tuple(finished(each) if each.unfinished else each for each in section.rounds))


def before_last_round(event: Event, section: Section, engine: Engine) -> Section:
    """With its last round paired, if that is all that is left to pair and nothing is in the way."""
    if section.next_round == section.total_rounds and not section.merge and not _awaits_results(section):
        with suppress(NoLegalPairing):
            return with_next_round(event, section, engine)
    return section


class PlayOut:
    """The same seed gives the same ending."""

    def __init__(self, event: Event, section: Section, engine: Engine, odds: Odds) -> None:
        check_playable(event, section)
        self.event, self._section, self._engine, self._odds = event, section, engine, odds
        self._ratings = {entry.id: entry.rating for entry in event.entries().values()}
        self._chances = cache(self._chances_of)

    @cached_property
    def start(self) -> Section:
        """With the rounds that no open result can change, which are paired once for all endings."""
        section = self._section
        with suppress(NoLegalPairing):
            while not _is_paired(section) and (section.system.is_round_robin or not _awaits_results(section)):
                section = with_next_round(self.event.with_section(section), section, self._engine)
        return section

    def ending(self, seed: str) -> Section:
        """Where a round cannot be paired, the section ends before it. Lots settle what tie-breaks leave level."""
        chance = Random(seed)
        section = self._played(self.start, chance)
        with suppress(NoLegalPairing):
            while not _is_paired(section):
                section = self._played(with_next_round(self.event.with_section(section), section, self._engine), chance)
        lots = tuple(chance.sample([entry.id for entry in section.entries], len(section.entries)))
        return replace(section, decisions=replace(section.decisions, lots=(*section.decisions.lots, lots)))

    def _chances_of(self, white: int, black: int) -> Chances:
        return self._odds.chances(self._ratings[white], self._ratings[black])

    def _played(self, section: Section, chance: Random) -> Section:
        def result(game: Game) -> Result:
            win, draw, _ = self._chances(game.white, game.black)
            roll = chance.random()
            return RESULTS[(roll >= win) + (roll >= win + draw)]

        section = with_results(section, result)
        for tie in level_ties(section):
            winner, loser = tie.players
            if chance.random() >= logistic(self._odds.gap(self._ratings[winner], self._ratings[loser])):
                winner, loser = loser, winner
            played = section.round(tie.round)
            section = section.with_round(replace(played, rulings=(*played.rulings, Ruling(winner, loser, Ground.LOT))))
        return section


def _is_paired(section: Section) -> bool:
    return section.fully_paired or len(section.rounds) >= (section.total_rounds or 0)


def _awaits_results(section: Section) -> bool:
    return any(each.unfinished for each in section.rounds) or awaits_play_off(section)
