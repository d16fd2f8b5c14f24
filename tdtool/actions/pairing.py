"""Pairing and checking rounds with the engine that a system needs."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue

from tdtool.outside.gacrux import Gacrux
from tdtool.pairing.berger import Berger
from tdtool.pairing.rounds import RoundCheck, check_rounds, pair_round
from tdtool.tournament.model import Event, PairingSystem, Round, Section


def pair(event: Event, section: Section, round_number: int) -> Round:
    if section.system is PairingSystem.BERGER:
        return pair_round(event, section, round_number, Berger())
    with Gacrux() as engine:
        return pair_round(event, section, round_number, engine)


def check_dutch(sections: Sequence[tuple[Event, Section]]) -> Iterator[list[RoundCheck]]:
    """Each section's checks, in order. Sections are checked side by side, an engine to a processor."""
    workers = max(1, min(len(sections), os.cpu_count() or 1))
    idle: SimpleQueue[Gacrux] = SimpleQueue()

    def check(item: tuple[Event, Section]) -> list[RoundCheck]:
        engine = idle.get()
        try:
            return check_rounds(*item, engine)
        finally:
            idle.put(engine)

    with ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(Gacrux()))
        yield from stack.enter_context(ThreadPoolExecutor(workers)).map(check, sections)
