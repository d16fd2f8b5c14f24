"""Seeded inputs that several subjects share. All the players are made up.

The tests' own helpers are not used: they load Hypothesis and pytest, which would count as tdtool's memory.
"""

import datetime
import random
from dataclasses import replace
from functools import cache

from tdtool.actions.pairing import pair
from tdtool.formats.exports import export
from tdtool.tournament import play
from tdtool.tournament.model import Entry, Event, PairingSystem, Person, Section
from tdtool.tournament.notation import parse_result

ROUNDS, PLAYERS = 9, 200
SYLLABLES = "an ber cho dal el fin gor hu is ja ko le mu nov ov ra son"  # ASCII, because gacrux reads TRF as Latin-1
FEDERATIONS = ("NOR", "USA", "IND", "GER", "FRA", "ESP")


def name(rng):
    return "Madeup-{}, {}".format(*("".join(rng.choices(SYLLABLES.split(), k=3)).title() for _ in range(2)))


def by_chance(game, rng):
    """A quarter are drawn, and the better player wins most of the rest."""
    favoured, other = ("1-0", "0-1") if game.white < game.black else ("0-1", "1-0")
    return parse_result(rng.choices([favoured, other, "½-½", "+/-", "-/+"], [51, 22, 25, 1, 1])[0])


@cache
def swiss(players, system=PairingSystem.DUTCH, rounds=ROUNDS):
    """Nine rounds are planned and `rounds` played, with a few forfeits. Ratings fall from 2399 to 1400."""
    rng, numbers = random.Random(players), range(1, players + 1)
    people = tuple(
        Person(n, name(rng), None, rng.choice(FEDERATIONS), str(10**7 + n), born=str(rng.randint(1950, 2000)))
        for n in numbers
    )
    entries = tuple(Entry(n, n, n, 2399 - 1000 * (n - 1) // players) for n in numbers)
    section = Section(1, system=system, planned_rounds=ROUNDS, entries=entries)
    event = Event("Made-up Open", start=datetime.date(2026, 5, 1), people=people, sections=(section,))
    for number in range(1, rounds + 1):
        paired = pair(event, event.sections[0], number)
        games = tuple(replace(game, result=by_chance(game, rng)) for game in paired.games)
        event = play.add_round(event, 1, replace(paired, games=games, published=True))
    return event


def written(event, extension):
    return export(event, event.sections[0], extension).data
