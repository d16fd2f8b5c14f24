"""The speed of a match's chance and of a tournament's simulations, each beside a peer in the same run.

python -m tests.benchmarks.forecasts [--runs 1000]
"""

import argparse
import gc
import time
from statistics import median

from tdtool.actions.pairing import ENGINES, engine_for
from tdtool.actions.simulation import Order, Simulation
from tdtool.forecast.event_chances import simulate
from tdtool.forecast.event_odds import odds_for
from tdtool.forecast.match_chance import Matchup
from tdtool.forecast.play_out import PlayOut
from tdtool.forecast.terms import DRAW, Terms
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_rules import DutchEngine
from tests.matches import brute_force
from tests.prize_events import with_prizes
from tests.running_events import running

PRIZES = ("500 300 200 100", {"cash": "100 50", "rating": "U2000", "trophies": 1}, "100: U1700")
PEERS_RUNS = 10


def seconds(work, times=1):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(times))


def matches():
    cases = {
        "24 games": lambda: Matchup(Terms(24), 50).chance(),
        "24 games, the chance after each": lambda: Matchup(Terms(24), 50).curve([DRAW] * 24),
        "First to 6 wins, no limit": lambda: Matchup(Terms(None, 6), 50).chance(),
        "10 games": lambda: Matchup(Terms(10), 50).chance(),
        "10 games by the peer, brute force": lambda: brute_force(50, 10),
    }
    for name, work in cases.items():
        print(f"{name:58}{1000 * seconds(work, 21):9.2f} ms")


def in_processes(event, runs, processes=None):
    simulation = Simulation(event, event.sections[0], Order(runs), processes)
    while simulation.running:
        simulation.wait(1)
    assert simulation.forecast.tally.runs == runs, simulation.problem


def tournaments(runs):
    """The last three of nine rounds, with 60 players, the usual tie-breaks and eight prizes."""
    for system in (PairingSystem.DUTCH, PairingSystem.USCHESS):
        event = with_prizes(running(60, 6, 9, system=system), *PRIZES)
        for name, processes in (("as the app runs them", None), ("in one process", 1)):
            taken = seconds(lambda event=event, processes=processes: in_processes(event, runs, processes))
            print(f"{f'{runs:,} simulations, {system.label}, {name}':58}{taken:9.1f} s", flush=True)
    event = with_prizes(running(60, 6, 9), *PRIZES)
    section, tallies = event.sections[0], []
    with engine_for(PairingSystem.DUTCH, dutch=DutchEngine.GACRUX) as gacrux:
        for engine in (ENGINES[PairingSystem.DUTCH](), gacrux):
            play = PlayOut(event, section, engine, odds_for(event, section))
            simulate(play, 1, [0])
            taken = seconds(lambda play=play: tallies.append(simulate(play, 1, range(PEERS_RUNS))))
            print(f"{f'One simulation paired by {engine.name}':58}{1000 * taken / PEERS_RUNS:9.1f} ms")
    print(f"Both engines gave {'the same' if tallies[0] == tallies[1] else 'DIFFERENT'} chances.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    gc.set_threshold(50_000)
    matches()
    tournaments(parser.parse_args().runs)
