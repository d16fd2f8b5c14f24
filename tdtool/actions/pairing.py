"""Pairing, explaining and checking rounds with the engine that a system needs.

A command has to start fast, so each engine, and whatever runs it, is imported only where it is needed.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module

from tdtool.errors import BadInput, NoLegalPairing
from tdtool.pairing import explanation
from tdtool.pairing.by_hand import ByHand, proposal
from tdtool.pairing.explanation import Paired
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine, Pairing
from tdtool.pairing.rounds import RoundCheck, check_rounds, pair_round
from tdtool.pairing.wishes import Considerate
from tdtool.tournament.model import Event, PairingSystem, Round, Section
from tdtool.tournament.pairing_rules import DutchEngine


def _made(module: str, name: str) -> Engine:
    engine: Engine = getattr(import_module(f"tdtool.{module}"), name)()
    return engine


ENGINES: dict[PairingSystem, Callable[[], Engine]] = {
    PairingSystem.DUTCH: partial(_made, "pairing.dutch_engine", "Dutch"),
    PairingSystem.USCHESS: partial(_made, "pairing.uschess", "UsChess"),
    PairingSystem.BERGER: partial(_made, "pairing.berger", "Berger"),
    PairingSystem.CLUB_NIGHT: partial(_made, "pairing.club_night", "ClubNight"),
    PairingSystem.KNOCKOUT: partial(_made, "pairing.knockout", "Knockout"),
    PairingSystem.MATCH: partial(_made, "pairing.match", "Match"),
    PairingSystem.TEAM_SWISS: partial(_made, "outside.gacrux_teams", "GacruxTeams"),
    PairingSystem.TEAM_BERGER: partial(_made, "pairing.teams.berger", "TeamBerger"),
}
# Our engines that search. The others read a table.
SEARCHING = (PairingSystem.DUTCH, PairingSystem.USCHESS, PairingSystem.CLUB_NIGHT)


@contextmanager
def engine_for(system: PairingSystem, *, apart: bool = False, dutch: DutchEngine = DutchEngine.OWN) -> Iterator[Engine]:
    """With `apart`, no search runs in this process. A command needs none of that: Ctrl+C stops it."""
    if system is PairingSystem.DUTCH and dutch is DutchEngine.GACRUX:
        engine = _made("outside.gacrux", "Gacrux")
    elif apart and system in SEARCHING:
        from tdtool.outside.apart import Apart

        engine = Apart(ENGINES[system]())
    else:
        engine = ENGINES[system]()
    with engine if isinstance(engine, AbstractContextManager) else nullcontext():
        yield engine


def pair(event: Event, section: Section, round_number: int, dutch: DutchEngine | None = None) -> Round:
    """`dutch` overrules the section's choice of engine."""
    with engine_for(section.system, dutch=dutch or section.rules.engine) as engine:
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
    """A round as it was paired, and the engine that can say why. Our own answers for a round that gacrux paired."""
    paired = explanation.as_recorded(event, section, number, entry)
    if paired and paired.by_hand:
        yield paired, ByHand(paired.pairing)
        return
    system = paired.system if paired else section.system
    # The Dutch engine has answered before a child process would have started.
    with engine_for(system, apart=system is not PairingSystem.DUTCH) as engine:
        yield paired or explanation.paired_again(event, section, number, engine), Considerate(engine, section.system)


def check_dutch(
    sections: Sequence[tuple[Event, Section]], dutch: DutchEngine | None = None
) -> Iterator[list[RoundCheck]]:
    """Each section's checks, in order. gacrux checks sections side by side, a process to a processor."""
    from concurrent.futures import ThreadPoolExecutor
    from queue import SimpleQueue

    by_gacrux = [each.system.of_teams or (dutch or each.rules.engine) is DutchEngine.GACRUX for _, each in sections]
    workers = min(sum(by_gacrux), os.cpu_count() or 1)
    idle: SimpleQueue[Engine] = SimpleQueue()

    def check(item: tuple[Event, Section], needs_gacrux: bool) -> list[RoundCheck]:
        system = item[1].system
        if system.of_teams or not needs_gacrux:
            with engine_for(system if system.of_teams else PairingSystem.DUTCH) as own:
                return check_rounds(*item, own)
        engine = idle.get()
        try:
            return check_rounds(*item, engine)
        finally:
            idle.put(engine)

    with ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(engine_for(PairingSystem.DUTCH, dutch=DutchEngine.GACRUX)))
        each_of = stack.enter_context(ThreadPoolExecutor(workers)).map if workers else map
        yield from each_of(check, sections, by_gacrux)
