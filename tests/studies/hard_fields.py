"""How long the pairing engines search in fields that are built to be hard: python -m tests.studies.hard_fields"""

import random
import time
from dataclasses import replace

from tdtool.outside.gacrux import Gacrux
from tdtool.pairing.dutch_engine import Dutch
from tdtool.pairing.uschess import UsChess
from tests.pairing.odd_fields import HARD_FIELDS
from tests.swiss_fields import played_out, starting_field

DUTCH_SIZES = (200, 1000)  # gacrux is given the first only
USCHESS_SIZES = (500, 5000)


def seconds(engine, field):
    started = time.perf_counter()
    engine.pair(field)
    return time.perf_counter() - started


def dutch():
    with Gacrux() as gacrux:
        for hard in HARD_FIELDS:
            for size, engine in (*((size, Dutch()) for size in DUTCH_SIZES), (DUTCH_SIZES[0], gacrux)):
                print(f"{hard.__name__:18} {size:5} {engine.name:7} {seconds(engine, hard(size)):6.2f} s", flush=True)


def one_school(field, share, rng):
    competitors = tuple(replace(each, club="Elm" if rng.random() < share else None) for each in field.competitors)
    return replace(field, competitors=competitors)


def uschess():
    for players in USCHESS_SIZES:
        rng = random.Random(players)
        events = {
            "30 schools": starting_field(players, rng, unrated=0.05, clubs=30, team_mates_apart=True),
            "60% of one school": one_school(starting_field(players, rng, team_mates_apart=True), 0.6, rng),
        }
        for label, start in events.items():
            slowest = max(seconds(UsChess(), field) for field, _ in played_out(start, rng))
            print(f"{label:18} {players:5} US Chess, the slowest of 9 rounds: {slowest:.2f} s", flush=True)


if __name__ == "__main__":
    dutch()
    uschess()
