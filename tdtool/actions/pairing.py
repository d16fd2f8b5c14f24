"""Pairing, explaining and checking rounds with the engine that a system needs."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue

from tdtool.errors import BadInput, NoLegalPairing
from tdtool.outside.apart import Apart
from tdtool.outside.child import Child
from tdtool.outside.gacrux import Gacrux
from tdtool.outside.gacrux_teams import GacruxTeams
from tdtool.pairing import explanation
from tdtool.pairing.berger import Berger
from tdtool.pairing.by_hand import ByHand, proposal
from tdtool.pairing.club_night import ClubNight
from tdtool.pairing.explanation import Paired
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine, Pairing
from tdtool.pairing.knockout import Knockout
from tdtool.pairing.match import Match
from tdtool.pairing.rounds import RoundCheck, check_rounds, pair_round
from tdtool.pairing.teams.berger import TeamBerger
from tdtool.pairing.uschess import UsChess
from tdtool.pairing.wishes import Considerate
from tdtool.tournament.model import Event, PairingSystem, Round, Section

ENGINES: dict[PairingSystem, Callable[[], Engine]] = {
    PairingSystem.DUTCH: Gacrux,
    PairingSystem.USCHESS: UsChess,
    PairingSystem.BERGER: Berger,
    PairingSystem.CLUB_NIGHT: ClubNight,
    PairingSystem.KNOCKOUT: Knockout,
    PairingSystem.MATCH: Match,
    PairingSystem.TEAM_SWISS: GacruxTeams,
    PairingSystem.TEAM_BERGER: TeamBerger,
}
# Our engines that search. The others read a table.
SEARCHING = (PairingSystem.USCHESS, PairingSystem.CLUB_NIGHT)


@contextmanager
def engine_for(system: PairingSystem, *, apart: bool = False) -> Iterator[Engine]:
    """With `apart`, no search runs in this process. A command needs none of that: Ctrl+C stops it."""
    engine = ENGINES[system]()
    if apart and system in SEARCHING:
        engine = Apart(engine)
    try:
        yield engine
    finally:
        if isinstance(engine, Child):
            engine.stop()


def pair(event: Event, section: Section, round_number: int) -> Round:
    with engine_for(section.system) as engine:
        return pair_round(event, section, round_number, engine)


def start_by_hand(event: Event, section: Section) -> Pairing:
    """What the director begins from. A Swiss is paired by hand when its engine has failed, so that is not asked."""
    field = field_before(event, section, section.next_round)
    if not section.system.is_swiss:
        with suppress(BadInput, NoLegalPairing), engine_for(section.system, apart=True) as engine:
            return Considerate(engine, section.system).pair(field)
    return proposal(field)


@contextmanager
def retraced(event: Event, section: Section, number: int, entry: int | None = None) -> Iterator[tuple[Paired, Engine]]:
    """A round as it was paired, and the engine that can say why."""
    paired = explanation.as_recorded(event, section, number, entry)
    if paired and paired.by_hand:
        yield paired, ByHand(paired.pairing)
        return
    with engine_for(paired.system if paired else section.system, apart=True) as engine:
        yield paired or explanation.paired_again(event, section, number, engine), Considerate(engine, section.system)


def check_dutch(sections: Sequence[tuple[Event, Section]]) -> Iterator[list[RoundCheck]]:
    """Each section's checks, in order. Sections are checked side by side, an engine to a processor."""
    workers = max(1, min(len(sections), os.cpu_count() or 1))
    idle: SimpleQueue[Gacrux] = SimpleQueue()

    def check(item: tuple[Event, Section]) -> list[RoundCheck]:
        if item[1].system.of_teams:
            with engine_for(item[1].system) as own:
                return check_rounds(*item, own)
        engine = idle.get()
        try:
            return check_rounds(*item, engine)
        finally:
            idle.put(engine)

    with ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(Gacrux()))
        yield from stack.enter_context(ThreadPoolExecutor(workers)).map(check, sections)
