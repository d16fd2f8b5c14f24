"""The game library: importing, the explorer, and a player's insights."""

import random
import shutil
from contextlib import closing
from functools import cache, partial

import chess

from tdtool.actions.insights import review_as_they_are, study
from tdtool.actions.library_import import import_file, library_of
from tdtool.actions.library_players import one_player
from tdtool.actions.openings import Filters, position_after
from tdtool.store.library import LibraryStore
from tests import made_up_players
from tests.benchmarks.caches import forget_inputs
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep
from tests.benchmarks.made_up_games import lines, movetext
from tests.benchmarks.peers import plain_sql, python_chess
from tests.relaying import game_text

LINE = made_up_players.OPENINGS["Sicilian Defense"].split()
STEPS = [LINE[:plies] for plies in range(len(LINE) + 1)]


def positions_along(sans):
    board, found = chess.Board(), [chess.Board().epd()]
    for san in sans:
        board.push_san(san)
        found.append(board.epd())
    return found


@cache
def inputs(folder, games):
    """The same few hundred games' moves come again and again, under other names."""
    rng, asked, visits = random.Random(1), positions_along(LINE), []
    pool = []
    for sans in lines():
        # Reversed, so that a position that recurs keeps the move of its first visit.
        moves = dict(reversed(list(zip(positions_along(sans[:20]), sans, strict=False))))
        pool.append((movetext(sans), [(step, moves[each]) for step, each in enumerate(asked) if each in moves]))
    with (folder / "library.pgn").open("w") as file:
        for number in range(games):
            (text, steps), result = rng.choice(pool), rng.choice(["1-0", "1/2-1/2", "0-1"])
            tags = {"White": f"Madeup, W{number % 5000}", "Black": f"Madeup, B{number // 50}"}
            tags |= {"Date": f"{1980 + number % 40}.01.01", "WhiteElo": rng.randint(1500, 2700), "BlackElo": 2100}
            file.write(game_text(number % 100 + 1, text, result, **tags))
            visits += [(step, san, result) for step, san in steps]
    keep(folder, "visits", (range(len(STEPS)), visits))


def quietly(*_):
    pass


def fill(folder):
    shutil.rmtree(folder / "library", ignore_errors=True)
    with closing(LibraryStore(folder / "library")) as store:
        return import_file(store, folder / "library.pgn", "library.pgn", quietly).added.new


def import_games(folder, _size, timed):
    return timed(lambda: fill(folder))


def explore(folder, _size, timed):
    if not (folder / "library").exists():
        fill(folder)
    store = LibraryStore(folder / "library")
    found = timed(lambda: [position_after(store, " ".join(step), Filters()) for step in STEPS])
    tallies = ({move.san: move.scores.tally for move in each.explored.next} for each in found)
    return [{(san, tally.wins, tally.draws, tally.losses) for san, tally in each.items()} for each in tallies]


def own_games(folder, games):
    (folder / "own.pgn").write_text(made_up_players.pgn_of(made_up_players.Habits(in_time_trouble=3), games))


def insights(folder, _size, timed):
    """What `tdtool insights` does with games that have their evaluations."""

    def work():
        with library_of([folder / "own.pgn"], quietly) as (store, _):
            player = one_player(store, [made_up_players.NAME])
            review_as_they_are(store, list(player.sides))
            return study(store, player).insights

    found = timed(work, before=forget_inputs)
    return len(found.games), sum(group.figures["moves"] for group in found.topics["by_clock"].groups)


CASES = [
    Case(
        "library-import",
        "Import into the library",
        10_000,
        "games",
        inputs,
        import_games,
        partial(python_chess.count, "library.pgn"),
        "python-chess",
    ),
    Case(
        "library-explore",
        "Eleven steps in the explorer",
        10_000,
        "games",
        inputs,
        explore,
        plain_sql.explore,
        "An indexed SQLite table",
    ),
    Case(
        "insights",
        "Insights from a PGN",
        100,
        "games",
        own_games,
        insights,
        partial(python_chess.blunders_by_clock, made_up_players.NAME),
        "python-chess",
    ),
]
