"""Plain loops over python-chess, and Stockfish driven by one."""

from collections import Counter

import chess.engine
import chess.pgn

from tests.benchmarks.answers import moves_in
from tests.benchmarks.kept import kept


def games_in(path):
    with path.open(encoding="utf-8") as file:
        yield from iter(lambda: chess.pgn.read_game(file), None)


def count(name, folder, _size, timed):
    return timed(lambda: sum(not game.errors for game in games_in(folder / name)))


def rewrite(folder, _size, timed):
    return moves_in(timed(lambda: "\n\n".join(map(str, games_in(folder / "event.pgn")))))


def positions(folder, _size, timed):
    return timed(lambda: [game.end().board().board_fen() for game in games_in(folder / "relay.pgn")])


def analyse(folder, _size, timed):
    """One engine, which keeps its hash table. The answer is how many moves were judged in each game."""
    program, depth, lines = kept(folder, "engine")

    def scores(game, engine):
        boards = [game.board(), *(node.board() for node in game.mainline())]
        return [engine.analyse(board, chess.engine.Limit(depth=depth), multipv=lines)[0]["score"] for board in boards]

    def review():
        with chess.engine.SimpleEngine.popen_uci(program) as engine:
            return [len(scores(game, engine)) - 1 for game in games_in(folder / "played.pgn")]

    return timed(review, once=True)


def blunders_by_clock(player, folder, _size, timed):
    """One table of the insights' eight, with no test of it. The answer is the player's games and moves."""

    def tally():
        games, moves, blunders = 0, Counter(), Counter()
        for game in games_in(folder / "own.pgn"):
            games, side, before = games + 1, game.headers["White"] == player, 50
            for ply, node in enumerate(game.mainline(), start=1):
                after = 100 * node.eval().pov(side).wdl(model="lichess").expectation()
                if ply % 2 == side:
                    moves[node.clock() < 30] += 1
                    blunders[node.clock() < 30] += before - after >= 20
                before = after
        return games, moves.total()

    return timed(tally)
