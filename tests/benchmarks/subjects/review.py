"""Reviewing games with Stockfish, and without it: a tournament's PGN and a live relay."""

import io
import os
import random
import time
from dataclasses import replace
from functools import cache, partial

import chess.engine

from tdtool.actions.live_broadcast import Broadcast
from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, find_stockfish
from tdtool.review.budget import Budget
from tdtool.tournament.notation import parse_result
from tests.benchmarks.answers import moves_in
from tests.benchmarks.apps import app_with, text_of
from tests.benchmarks.caches import forget_inputs
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep, kept
from tests.benchmarks.made_up import ROUNDS, swiss
from tests.benchmarks.made_up_games import PLIES, lines, movetext
from tests.benchmarks.peers import python_chess
from tests.relaying import game_text

POLL_SECONDS = 0.25  # as the review page asks


def played_games(folder, games):
    """Moves by chance would be all blunders, so a shallow Stockfish plays, choosing among its nearly best moves."""
    program, rng, texts = str(find_stockfish(None)), random.Random(1), []
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        while len(texts) < games:
            board, sans = chess.Board(), []
            while len(sans) < PLIES and not board.is_game_over():
                found = engine.analyse(board, chess.engine.Limit(depth=4), multipv=3)
                scores = {each["pv"][0]: each["score"].relative.score(mate_score=9999) for each in found}
                near = [move for move, score in scores.items() if score > max(scores.values()) - 30]
                sans.append(board.san_and_push(rng.choice(near)))
            if not board.is_game_over():
                texts.append(game_text(len(texts) + 1, movetext(sans), "1/2-1/2"))
    (folder / "played.pgn").write_text("".join(texts))
    keep(folder, "played", texts)
    keep(folder, "engine", (program, Budget().depth, Budget().lines))


def review(folder, _size, timed):
    """Until every game has its accuracies. Like the peer, it pays for starting the engine."""
    (client, _), texts = app_with(swiss(2, rounds=0), folder), kept(folder, "played")

    def judged(review_id):
        while (found := client.get(f"/api/v1/reviews/{review_id}").json)["status"] != "done":
            assert found["status"] != "failed", found
            time.sleep(POLL_SECONDS)
        return sum(move["win_percent"] is not None for move in found["moves"])

    def work():
        ids = [client.post("/api/v1/reviews", json={"pgn": text}).json["id"] for text in texts]
        return [judged(each) for each in ids]

    return timed(work, once=True)


@cache
def event_games(folder, games):
    """A game for each board, with an evaluation at every move."""
    event, rng, texts = swiss(2 * games // ROUNDS), random.Random(1), []
    section, people = event.sections[0], event.people_by_entry()
    won = parse_result("1-0")
    rounds = tuple(replace(each, games=tuple(replace(g, result=won) for g in each.games)) for each in section.rounds)
    for each in rounds:
        for game in each.games:
            tags = {"Round": each.number, "White": people[game.white].name, "Black": people[game.black].name}
            texts.append(game_text(0, movetext(rng.choice(lines()), " { [%eval 0.2] }"), "1-0", **tags))
    keep(folder, "event with games", event.with_section(replace(section, rounds=rounds)))
    (folder / "event.pgn").write_text("".join(texts), encoding="utf-8")


class GamesTab:
    def __init__(self, folder):
        os.environ[VARIABLE] = "no-such-engine"
        self.client, stored = app_with(kept(folder, "event with games"), folder)
        self.address, self.data = f"/t/{stored.id}/1/games", (folder / "event.pgn").read_bytes()
        self.client.get(self.address)  # which compiles the templates

    def drop(self):
        text_of(self.client.post(self.address, data={"file": (io.BytesIO(self.data), "event.pgn")}))

    def wait_for_reviews(self):
        while self.client.application.extensions["reviewer"].in_hand():
            time.sleep(0.1)

    def annotated(self):
        return text_of(self.client.get(f"{self.address}/annotated.pgn"))


def drop(folder, _size, timed):
    tab = GamesTab(folder)
    timed(tab.drop, once=True)
    tab.wait_for_reviews()
    return len(moves_in(tab.annotated()))


def annotate(folder, _size, timed):
    tab = GamesTab(folder)
    tab.drop()
    tab.wait_for_reviews()
    return moves_in(timed(tab.annotated, before=forget_inputs))


def relay_file(folder, boards):
    texts = (game_text(board, movetext(sans[:60])) for board, sans in enumerate(lines()[:boards], start=1))
    (folder / "relay.pgn").write_text("".join(texts))


def no_engine():
    raise EngineTrouble("None is wanted.")


def follow(folder, _size, timed):
    def join():
        broadcast = Broadcast(folder / "relay.pgn", 0, no_engine, time.monotonic)
        broadcast.look_for_engine()
        broadcast.read()
        broadcast.show()
        return broadcast.wall.since(0).tiles

    return [tile.fen.split()[0] for tile in timed(join, before=forget_inputs)]


def of_event(name, title, *sides):
    return Case(name, title, 90, "games", event_games, *sides, "python-chess")


CASES = [
    Case(
        "review",
        "Review games of 40 moves",
        1,
        "games",
        played_games,
        review,
        python_chess.analyse,
        "Stockfish in a loop",
        limit=120,
    ),
    of_event("pgn-attach", "Put a tournament's PGN on its boards", drop, partial(python_chess.count, "event.pgn")),
    of_event("pgn-write", "Write it annotated", annotate, python_chess.rewrite),
    Case("live", "Join a relay at move 30", 10, "boards", relay_file, follow, python_chess.positions, "python-chess"),
]
