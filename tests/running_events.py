"""Made-up sections in the middle of play."""

import random
from dataclasses import replace

from tdtool.actions.pairing import pair
from tdtool.forecast.play_out import RESULTS, with_results
from tdtool.tournament import play
from tests.events import new_event, with_entries


def running(players, played, rounds, seed=1, **settings):
    """Ratings fall from 2390 in steps of 1,000 / `players`. Results go by plain Elo, with a quarter drawn."""
    event, rng = new_event(players, planned_rounds=rounds, **settings), random.Random(seed)
    ratings = {entry: 2390 - (entry - 1) * 1000 // players for entry in range(1, players + 1)}
    for entry, rating in ratings.items():
        event = with_entries(event, [entry], rating=rating)

    def result(game):
        expected = 1 / (1 + 10 ** ((ratings[game.black] - ratings[game.white]) / 400))
        return RESULTS[1 if rng.random() < 0.25 else 0 if rng.random() < expected else 2]

    for _ in range(played):
        event = paired(event)
        event = event.with_section(with_results(event.sections[0], result))
    return event


def paired(event):
    """With the next round paired, as the app pairs it."""
    section = event.sections[0]
    return play.add_round(event, 1, replace(pair(event, section, section.next_round), published=True))
