"""Made-up matches as PGN, and the match model written out again from its description."""

import io
from itertools import product

from tdtool.actions.match_files import collect, matches_in

RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1"}
# So that no two games of a match are alike.
OPENINGS = [f"1. {white}3 {black}6" for white, black in product("abcdefgh", repeat=2)]


def game_pgn(white, black, result, moves="1. e4 e5", **tags):
    tags = {"Event": "Club match", "Date": "2025.??.??", "White": white, "Black": black, "Result": result} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value) + f"\n{moves} {result}\n\n"


def match_pgn(results, first="Madeup, Ann", second="Madeup-Elm, Bob", ratings=(2100, 2000), start=1, seed=0, **tags):
    """The first player's results, with White in the odd games. A space is a game that the file lacks.

    Another `seed` gives other moves.
    """
    games = []
    for number, sign in enumerate(results, start=start):
        if sign != " ":
            (white, white_elo), (black, black_elo) = list(zip((first, second), ratings, strict=True))[
                :: 1 if number % 2 else -1
            ]
            result = RESULTS[sign if number % 2 else {"1": "0", "0": "1"}.get(sign, sign)]
            own = {"Round": number, "WhiteElo": white_elo, "BlackElo": black_elo} | tags
            games.append(game_pgn(white, black, result, OPENINGS[(number + seed) % 64], **own))
    return "".join(games)


def files(*texts):
    return [(f"file {n}.pgn", io.BytesIO(text.encode())) for n, text in enumerate(texts, start=1)]


def matches_of(*texts):
    return matches_in(collect(files(*texts)))


def whites_chances(gap, k=0.35, edge=40, draw_rate=0.68):
    expected = 1 / (1 + 10 ** (-(k * gap + edge) / 400))
    draw = min(draw_rate, 2 * min(expected, 1 - expected))
    return expected - draw / 2, draw, 1 - expected - draw / 2


def every_way(gap, games, results=(), **model):
    """Each way in which the open games can go: the first player's scores in all games, and its chance."""
    by_colour = whites_chances(gap, **model), whites_chances(-gap, **model)[::-1]
    for rest in product(range(3), repeat=games - len(results)):
        chance = 1.0
        for index, outcome in enumerate(rest, start=len(results)):
            chance *= by_colour[index % 2][outcome]
        yield [*results, *(1 - outcome / 2 for outcome in rest)], chance


def brute_force(gap, games, results=(), **model):
    """The chances that the first player ends ahead, level and behind."""
    sums = [0.0, 0.0, 0.0]
    for scores, chance in every_way(gap, games, results, **model):
        sums[0 if 2 * sum(scores) > games else 1 if 2 * sum(scores) == games else 2] += chance
    return sums
