"""How often insights speak without cause, and how well they find and size what was planted.

python -m tests.studies.insights [PLAYERS]
"""

import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import quantiles

from tdtool.review.insights.summary import insights_of
from tests.made_up_players import WITHOUT_A_PATTERN, Habits, own_games

# The topic, the habits, and the words before the size that is told.
PLANTED = {
    "3 times the blunders under 30 s": ("by_clock", Habits(in_time_trouble=3), r"blunder ([\d.]+) times .* 30 seconds"),
    "2 times the blunders under 30 s": ("by_clock", Habits(in_time_trouble=2), r"blunder ([\d.]+) times .* 30 seconds"),
    "A move that costs 10 more": ("by_move", Habits(slips={("French Defense", 6): 10}), r"Bb4 .* you ([\d.]+) points"),
    "Each move in the last 20 games costs 2 more": ("drift", Habits(slips={"recent": 2}), r"fallen by ([\d.]+)"),
    "Each move with Black costs 1 more": ("by_colour", Habits(slips={"black": 1}), r"([\d.]+) points lower with Black"),
}


def told(habits, games, seed):
    return [(topic.key, claim.sentence) for topic, claim in insights_of(own_games(habits, games, seed)).leading]


def main(players):
    with ProcessPoolExecutor() as pool:

        def run(habits, games, count):
            return list(pool.map(told, [habits] * count, [games] * count, range(count), chunksize=10))

        for (name, habits), games in product(WITHOUT_A_PATTERN.items(), (40, 100, 300)):
            found = run(habits, games, players)
            topics = Counter(key for each in found for key, _ in each)
            print(f"{name}, {games} games: {sum(map(bool, found))} of {players} get a sentence {dict(topics)}")
        for (name, (topic, habits, pattern)), games in product(PLANTED.items(), (100, 300)):
            sentences = [text for each in run(habits, games, players // 4) for key, text in each if key == topic]
            sizes = [float(size[1]) for text in sentences if (size := re.search(pattern, text))]
            deciles = [round(each, 1) for each in quantiles(sizes, n=10)[::4]] if sizes[1:] else sizes
            print(f"{name}, {games} games: {len(sizes)} of {players // 4} are told so; sizes (10%, 50%, 90%) {deciles}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
