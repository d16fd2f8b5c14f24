"""How well a tournament's odds fit real events, beside the title-match model and each event's own best numbers.

python -m tests.studies.event_odds FILE...
"""

import math
import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from tdtool.actions.files import load
from tdtool.forecast.backtest import LEAST_CHANCE
from tdtool.forecast.event_odds import Odds, odds_for
from tdtool.forecast.game_model import PUBLISHED, Model
from tdtool.forecast.play_out import RESULTS
from tdtool.forecast.simplex import lowest


def log_loss(games, chances):
    return fmean(-math.log(max(chances(white, black)[result], LEAST_CHANCE)) for white, black, result in games)


def measure(path):
    event = load(path).event
    ratings = {entry.id: entry.rating for entry in event.entries().values()}
    games, losses = [], []
    for section in event.sections:
        for before, played in enumerate(section.rounds):
            # Each round is foretold with the draw rate of the rounds before it.
            odds = odds_for(event, replace(section, rounds=section.rounds[:before]))
            own = [
                (ratings[game.white], ratings[game.black], RESULTS.index(game.result))
                for game in played.games
                if game.result in RESULTS and game.colours_known and ratings[game.white] and ratings[game.black]
            ]
            games += own
            losses += (log_loss([game], odds.chances) for game in own)

    def cost(point):
        return log_loss(games, Odds(Model(*point), 0).chances) if 0 <= point[2] <= 1 else math.inf

    titles = log_loss(games, lambda white, black: PUBLISHED.chances(white - black))
    best = lowest(cost, (0.8, 30, 0.3), (0.2, 20, 0.05))
    print(f"{path.name[:40]:42}{len(games):6}{fmean(losses):8.3f}{titles:8.3f}{cost(best):8.3f}   {Model(*best)}")


if __name__ == "__main__":
    print(f"{'Log loss over win, draw and loss':42}{'games':>6}{'ours':>8}{'titles':>8}{'best':>8}   the best numbers")
    for name in sys.argv[1:]:
        measure(Path(name))
