"""gacrux reading TRF, ranking and looking up FIDE's expected scores."""

import pickle

from gacrux.rating import ComputeExpectedScore

from tests.benchmarks.kept import kept
from tests.peers import gacrux_ranks_in_place, gacrux_reads

TIEBREAKS = ["BH/C1", "BH", "SB", "DE", "WIN"]


def text_in(folder):
    return (folder / "event.trf").read_text(encoding="utf-8")


def read(folder, _size, timed):
    games = timed(lambda: gacrux_reads(text_in(folder)))["gameList"]
    return {(game["round"], game["white"]["cid"], game["black"]["cid"]) for game in games if game["black"]}


def rank(folder, _size, timed):
    original, copies = pickle.dumps(gacrux_reads(text_in(folder))), []
    found = timed(
        lambda: gacrux_ranks_in_place(copies.pop(), TIEBREAKS), before=lambda: copies.append(pickle.loads(original))
    )
    return {number: (place, points, *values[:3]) for number, (place, points, *values) in found.items()}


def rate(folder, _size, timed):
    """K is 20 for all, and a gap counts as 400 at most."""
    ratings, games = kept(folder, "rated games")

    def changes():
        surplus = dict.fromkeys(ratings, 0)
        for white, black, score in games:
            gap = max(-400, min(400, ratings[black] - ratings[white]))
            gain = score - float(ComputeExpectedScore(ratings[white], ratings[white] + gap))
            surplus[white] += gain
            surplus[black] -= gain
        return {number: 20 * each for number, each in surplus.items()}

    return {number: round(change, 1) for number, change in timed(changes).items()}
