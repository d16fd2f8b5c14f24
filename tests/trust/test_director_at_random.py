"""A director acts at random, undo included. After each step the tournament is consistent and survives its files.

The deeds, the invariants and the machine that joins them are in `director`. A failure lists the history that led to it.
"""

import os
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.trust.director.deeds import DEEDS
from tests.trust.director.machine import HABITS, Director, Tally
from tests.trust.director.routine import KINDS

LONG = bool(os.environ.get("TDTOOL_TEST_WHOLE_CORPUS"))
# The team Swiss starts gacrux for each round, and no other kind has byes for teams.
# “schedules” is a US Chess Swiss too, and the settings can give any Swiss two games a round.
QUICK_KINDS = [kind for kind in KINDS if kind not in ("team swiss", "uschess", "double rounds")]
SEED = 4  # one with which the first event of each kind is enough
# The rounds with results that an event has to reach. A knockout's third is its final.
DEPTHS = dict.fromkeys(KINDS, 3) | {"knockout": 2}


def direct(kind, tally, *, steps, slow_share):
    # Shrinking would outlast the time that a test is given.
    chosen = settings(
        max_examples=1,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    machine = partial(Director, kind, tally, slow_share, frozenset(tally.succeeded), SEED + tally.steps)
    run_state_machine_as_test(machine, settings=chosen)


def shortfall(tally):
    """What has not been tried enough, each with the kind of event to try it in."""
    shallow = {f"round {DEPTHS[kind]} of {kind}": kind for kind in QUICK_KINDS if tally.deepest[kind] < DEPTHS[kind]}
    homes = dict.fromkeys(HABITS, "dutch") | {name: deed.home for name, deed in DEEDS.items()}
    return shallow | {name: kind for name, kind in homes.items() if kind in QUICK_KINDS and not tally.succeeded[name]}


def test_whatever_a_director_does_leaves_a_tournament_that_is_consistent_and_survives_its_files():
    tally = Tally()
    for kind in QUICK_KINDS:
        direct(kind, tally, steps=80, slow_share=0.1)
    # Any change to the rules makes the dice fall otherwise, which must not fail the test.
    for _ in range(20):
        if kind := next(iter(shortfall(tally).values()), None):
            direct(kind, tally, steps=80, slow_share=0.1)
    assert not shortfall(tally)


@pytest.mark.skipif(not LONG, reason="TDTOOL_TEST_WHOLE_CORPUS is not set")
@pytest.mark.parametrize("kind", KINDS)
def test_a_longer_event_survives_every_format_after_every_step(kind):
    tally = Tally()
    for _ in range(5):
        if tally.deepest[kind] < DEPTHS[kind]:
            direct(kind, tally, steps=120, slow_share=1)
    assert tally.deepest[kind] >= DEPTHS[kind]
