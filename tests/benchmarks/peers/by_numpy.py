"""A match's final scores as a convolution of its games."""

from functools import reduce

import numpy as np

from tests.benchmarks.kept import kept


def match_curve(folder, games, timed):
    """The chance before each game and after the last, when all are drawn. A level match goes to a tie-break."""
    *by_colour, if_level = map(np.array, kept(folder, "game chances"))

    def chance(played):
        # By the half points that the first player drops in the open games.
        finals = reduce(np.convolve, (by_colour[game % 2] for game in range(played, games)), np.ones(1))
        return float(finals[: games - played].sum() + finals[games - played] * if_level)

    return [round(each, 9) for each in timed(lambda: [chance(played) for played in range(games + 1)])]
