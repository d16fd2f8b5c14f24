"""The chances of a match and of a tournament."""

from tdtool.actions.pairing import engine_for
from tdtool.actions.simulation import Order, Simulation
from tdtool.forecast.event_chances import USUAL_SEED, simulate
from tdtool.forecast.event_odds import odds_for
from tdtool.forecast.match_chance import Matchup
from tdtool.forecast.play_out import PlayOut
from tdtool.forecast.terms import DRAW, Terms
from tdtool.tournament.pairing_rules import DutchEngine
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep, kept
from tests.benchmarks.made_up import swiss
from tests.benchmarks.peers import by_numpy

GAP = 50
PRIZES = ("500 300 200 100", {"cash": "100 50", "rating": "U2000", "trophies": 1}, "100: U1700")


def game_chances(folder, _games):
    from tests.matches import whites_chances  # as in `running_event`

    keep(folder, "game chances", (whites_chances(GAP), whites_chances(-GAP)[::-1], 1 / (1 + 10 ** (-GAP / 400))))


def match_curve(_folder, games, timed):
    return [round(each, 9) for each in timed(lambda: Matchup(Terms(games), GAP).curve([DRAW] * games))]


def running_event(folder, _runs):
    """Six of nine rounds are played, with 60 players, the usual tie-breaks and eight prizes."""
    from tests.prize_events import with_prizes  # here, or what it loads would count as the sides' memory

    keep(folder, "running", with_prizes(swiss(60, rounds=6), *PRIZES))


def in_processes(folder, runs, timed):
    event = kept(folder, "running")

    def work():
        simulation = Simulation(event, event.sections[0], Order(runs))
        while simulation.running:
            simulation.wait(1)
        return simulation.forecast.tally

    return timed(work)


def paired_by_gacrux(folder, runs, timed):
    """No other program does this job, so the rest of it is ours."""
    event = kept(folder, "running")
    section = event.sections[0]
    with engine_for(section.system, dutch=DutchEngine.GACRUX) as gacrux:
        play = PlayOut(event, section, gacrux, odds_for(event, section))
        return timed(lambda: simulate(play, USUAL_SEED, range(runs)))


CASES = [
    Case(
        "chances-match",
        "A match's chance after each game",
        14,
        "games",
        game_chances,
        match_curve,
        by_numpy.match_curve,
        "NumPy's convolve",
    ),
    Case(
        "chances-event",
        "A tournament's chances",
        50,
        "simulations",
        running_event,
        in_processes,
        paired_by_gacrux,
        "Ours, paired by gacrux",
    ),
]
