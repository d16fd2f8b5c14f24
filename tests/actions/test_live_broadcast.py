"""A broadcast taken step by step, with a clock and engines that do as the test says."""

import os
from concurrent.futures import Future
from types import SimpleNamespace

import chess
import pytest

from tdtool.actions.analysis import Analyst, MemoryCache
from tdtool.actions.live_broadcast import UNREADABLE_SECONDS, Broadcast
from tdtool.actions.live_chances import PRECEDENCE_SECONDS, RETRY_SECONDS
from tdtool.errors import EngineTrouble
from tdtool.outside.engine_pool import Urgency
from tdtool.review.budget import QUICK, Budget
from tdtool.review.evaluation import Centipawns, Line, Search
from tdtool.review.relay_trust import SETTLE_SECONDS
from tests.relaying import Clock, first, game_text
from tests.reviewing import eventually

ONE_LINE = Budget(9, lines=1)
# 50 + 50 * (2 / (1 + e^(-0.00368208 * centipawns)) - 1)
TWO_PAWNS_DOWN = 32.4


class Pool:
    size = 1

    def __init__(self):
        self.tasks = []

    def submit(self, boards, budget, errand):
        plies = [board.ply() for board in boards]
        self.tasks.append(SimpleNamespace(plies=plies, budget=budget, errand=errand, future=Future()))
        return self.tasks[-1].future

    def open(self):
        return [task for task in self.tasks if not task.future.done() and not task.errand.cancelled]

    def asked(self):
        return [(task.plies, task.budget, task.errand.urgency) for task in self.open()]

    def answer(self, centipawns=lambda _ply: 0):
        for task in self.open():
            task.future.set_result([Search("Stand-in", 9, (Line(Centipawns(centipawns(p))),)) for p in task.plies])


class Studio:
    def __init__(self, path, delay=0):
        self.path, self.clock, self.pool = path, Clock(), Pool()
        self.analyst = Analyst("Stand-in", self.pool, MemoryCache())
        self.broadcast = Broadcast(path, delay, self.engine, self.clock)

    def engine(self):
        if not self.analyst:
            raise EngineTrouble("Stockfish was not found.")
        return self.analyst, Budget(9)

    def step(self, *games, after=0):
        if games:
            self.path.write_text("".join(games))
        self.clock.now += after
        for step in (self.broadcast.read, self.broadcast.look_for_engine, self.broadcast.show):
            step()
        return self.broadcast.wall.since(0).tiles


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path / "games.pgn")


def test_neither_the_wall_nor_the_engine_hears_of_a_move_early(tmp_path):
    studio = Studio(tmp_path / "games.pgn", delay=900)
    assert (studio.step(game_text(1, "e4")), studio.broadcast.status().first_in) == ([], 900)
    assert (studio.step(game_text(1, "e4 e5", "1-0"), after=899), studio.pool.tasks) == ([], [])
    [tile] = studio.step(after=1)
    version = studio.broadcast.wall.since(0).version
    assert (tile.last_move, tile.result, studio.broadcast.status().first_in) == ("1. e4", None, None)
    assert (studio.step(after=898), studio.broadcast.wall.since(0).version) == ([tile], version)
    assert max(max(task.plies) for task in studio.pool.tasks) == 1
    assert [(tile.last_move, tile.result) for tile in studio.step(after=1)] == [("1... e5", "1-0")]


def test_the_newest_position_comes_first_and_superseded_work_is_dropped(studio):
    studio.step(game_text(1, first(2)))
    assert studio.pool.asked() == [([2], ONE_LINE, Urgency.LIVE), ([0, 1, 2], QUICK, Urgency.ASKED)]
    studio.step(game_text(1, first(3)))
    assert studio.pool.asked() == [([0, 1, 2], QUICK, Urgency.ASKED), ([3], ONE_LINE, Urgency.LIVE)]


def test_stopping_cancels_every_search(studio):
    studio.path.write_text(game_text(1, "e4"))
    studio.broadcast.start()
    eventually(studio.pool.asked)
    studio.broadcast.stop()
    eventually(lambda: not studio.pool.asked())


def test_a_corrected_move_loses_its_evaluation(studio):
    studio.step(game_text(1, "e4 e5"))
    studio.pool.answer()
    assert studio.step(game_text(1, "e4 c5"))[0].chances == [50, 50, 50]
    assert studio.step(after=SETTLE_SECONDS)[0].chances == [50, 50, None]


def test_a_swing_that_only_the_quick_look_saw_is_searched_again_last_of_all(studio):
    studio.step(game_text(1, first(4)))
    studio.pool.answer(lambda ply: -200 if ply == 2 else 0)
    assert studio.step()[0].chances == [50, 50, TWO_PAWNS_DOWN, 50, 50]
    assert studio.pool.asked() == [([2], ONE_LINE, Urgency.BULK_CHECK)]
    studio.pool.answer()
    assert (studio.step()[0].chances, studio.pool.asked()) == ([50] * 5, [])


def test_many_boards_get_a_rough_figure_first_and_do_not_starve_reviews(studio):
    studio.step(*(game_text(board, first(board)) for board in range(1, 9)))
    assert [budget for _, budget, _ in studio.pool.asked()] == [QUICK] * 8 + [ONE_LINE] * 8
    assert {urgency for _, _, urgency in studio.pool.asked()} == {Urgency.LIVE}
    studio.step(after=PRECEDENCE_SECONDS)
    assert {urgency for _, budget, urgency in studio.pool.asked() if budget == ONE_LINE} == {Urgency.ASKED}


def test_a_position_that_another_board_had_comes_from_the_cache(studio):
    studio.step(game_text(1, "e4"), game_text(2))
    studio.pool.answer(lambda _ply: -200)
    assert studio.step(game_text(1, "e4"), game_text(2, "e4"))[1].chances[-1] == TWO_PAWNS_DOWN
    assert ONE_LINE not in [budget for _, budget, urgency in studio.pool.asked() if urgency is Urgency.LIVE]


def test_a_failing_engine_is_named_on_the_tile_and_tried_again_later(studio):
    studio.step(game_text(1))
    for task in studio.pool.open():
        task.future.set_exception(EngineTrouble("It stopped."))
    assert (studio.step()[0].fault, studio.pool.asked()) == ("It stopped.", [])
    studio.step(after=RETRY_SECONDS)
    studio.pool.answer()
    assert [(tile.fault, tile.chances) for tile in studio.step()] == [(None, [50])]


def test_the_relays_evaluations_count_only_while_there_is_no_engine(studio):
    analyst, studio.analyst = studio.analyst, None
    assert studio.step(game_text(1, "e4 {[%eval -2.0]}"))[0].chances[-1] == TWO_PAWNS_DOWN
    assert studio.broadcast.status().no_engine
    studio.analyst = analyst
    assert studio.step()[0].chances == [None, None]


def test_only_changed_tiles_are_sent_and_they_stand_by_board_number(studio):
    two, one = studio.step(game_text(2, "d4"), game_text(1, "e4"))
    before = studio.broadcast.wall.since(0)
    studio.step(game_text(1, "e4"), game_text(2, "d4 d5"))
    changes = studio.broadcast.wall.since(before.version)
    assert (before.order, changes.order, [tile.id for tile in changes.tiles]) == ([one.id, two.id], None, [two.id])


def test_a_file_replaced_by_one_of_the_same_size_and_time_is_read(studio):
    studio.step(game_text(1, "e4   "))
    before, other = studio.path.stat(), studio.path.with_suffix(".tmp")
    other.write_text(game_text(1, "e4 e5"))
    os.utime(other, ns=(before.st_atime_ns, before.st_mtime_ns))
    other.replace(studio.path)
    assert studio.step()[0].last_move == "1... e5"


def lock(studio, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "The process cannot access the file")

    monkeypatch.setattr(type(studio.path), "open", refuse)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda studio, _: studio.path.unlink(), "no such file"),
        (lambda studio, _: studio.path.write_bytes(b"\0" * 500), "empty"),
        (lambda studio, _: studio.path.write_text(game_text(1, "e4")[:-5]), "breaks off"),
        (lock, "locked"),
    ],
)
def test_a_file_is_reported_only_if_it_stays_unreadable(studio, monkeypatch, spoil, said):
    [tile] = studio.step(game_text(1, "e4"))
    spoil(studio, monkeypatch)
    assert (studio.step(after=1), studio.broadcast.status().file_trouble) == ([tile], None)
    assert studio.step(after=UNREADABLE_SECONDS) == [tile]
    assert said in studio.broadcast.status().file_trouble
    monkeypatch.undo()
    assert chess.Board(studio.step(game_text(1, "e4 e5"))[0].fen).ply() == 2
    assert studio.broadcast.status().file_trouble is None
