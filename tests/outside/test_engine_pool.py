from concurrent.futures import CancelledError
from contextlib import closing

import chess
import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside import engine_pool
from tdtool.outside.engine_pool import EnginePool, Errand, Urgency, engines_for_this_machine
from tdtool.review.budget import QUICK, Budget
from tests.reviewing import ScriptedEngine, eventually

BOARDS = [chess.Board()] * 3


def test_the_engines_work_side_by_side_and_end_with_the_pool(tmp_path):
    scripted = ScriptedEngine(tmp_path, "ponders")
    with closing(EnginePool(scripted.program, size=2)) as pool:
        futures = [pool.submit(BOARDS, Budget(), Errand(Urgency.ASKED)) for _ in range(5)]
        eventually(lambda: len(scripted.running()) == 2)
    assert (len(scripted.started()), scripted.running()) == (2, [])
    assert {type(future.exception()) for future in futures} == {CancelledError}


def test_idle_engines_end_and_come_back_for_new_work(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_pool, "IDLE_SECONDS", 0.01)
    scripted = ScriptedEngine(tmp_path)
    with closing(EnginePool(scripted.program, size=1)) as pool:
        for _ in range(2):
            assert len(pool.submit(BOARDS, Budget(), Errand(Urgency.BULK)).result(60)) == 3
            eventually(lambda: not scripted.running())


@pytest.mark.parametrize("fault", ["dies", "hangs"])
def test_a_failed_engine_is_replaced_and_its_stretch_begun_again(tmp_path, fault):
    scripted = ScriptedEngine(tmp_path, fault, good_searches=2, once=True)
    with closing(EnginePool(scripted.program, size=1, patience=2)) as pool:
        assert len(pool.submit(BOARDS, Budget(), Errand(Urgency.ASKED)).result(60)) == 3
        assert (len(scripted.started()), len(scripted.running()), scripted.searches()) == (2, 1, 5)


def test_a_task_that_fails_three_times_is_given_up_and_the_next_goes_on(tmp_path):
    scripted = ScriptedEngine(tmp_path, "dies")
    with closing(EnginePool(scripted.program, size=1)) as pool:
        doomed, sound = (pool.submit(BOARDS, budget, Errand(Urgency.ASKED)) for budget in (Budget(), QUICK))
        assert isinstance(doomed.exception(60), EngineTrouble)
        assert (len(sound.result(60)), len(scripted.started())) == (3, 4)


def test_urgent_work_takes_the_engine_from_a_bulk_which_then_goes_on(tmp_path):
    scripted = ScriptedEngine(tmp_path, "ponders", good_searches=1, once=True)
    with closing(EnginePool(scripted.program, size=1)) as pool:
        bulk = pool.submit(BOARDS, Budget(20), Errand(Urgency.BULK))
        last = pool.submit(BOARDS[:1], Budget(21), Errand(Urgency.BULK_CHECK))
        eventually(lambda: not (scripted.folder / "fault").exists())
        pool.submit(BOARDS[:1], Budget(7), Errand(Urgency.ASKED))
        assert [len(each.result(60)) for each in (bulk, last)] == [3, 1]
    assert (scripted.depths(), len(scripted.started())) == ([20, 7, 20, 20, 20, 21], 1)


def test_a_cancelled_errand_frees_the_engine(tmp_path):
    errand = Errand(Urgency.ASKED)
    with closing(EnginePool(ScriptedEngine(tmp_path, "ponders").program, size=1)) as pool:
        futures = [pool.submit(BOARDS, Budget(), errand) for _ in range(2)]
        other = pool.submit(BOARDS, QUICK, Errand(Urgency.BULK))
        errand.cancelled = True
        assert len(other.result(60)) == 3
        assert {type(future.exception(60)) for future in futures} == {CancelledError}


@pytest.mark.parametrize(("cores", "engines"), [(1, 1), (2, 2), (4, 4), (6, 5), (64, 8)])
def test_the_pool_is_sized_to_the_machine(monkeypatch, cores, engines):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores), raising=False)
    assert engines_for_this_machine() == engines
