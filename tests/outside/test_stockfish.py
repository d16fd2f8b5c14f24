import os
import sys

import chess
import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, find_stockfish
from tdtool.outside.stockfish import Stockfish, engine_name
from tdtool.review.evaluation import Mate
from tests.reviewing import ScriptedEngine, real_stockfish


@pytest.fixture(scope="module")
def stockfish():
    with Stockfish(real_stockfish()) as engine:
        yield engine


@pytest.fixture
def no_variable(monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)


def test_stockfish_says_its_name():
    assert engine_name(real_stockfish()).startswith("Stockfish")


@pytest.mark.parametrize("turn", ["w", "b"])
def test_evaluations_are_whites_whoever_is_to_move(stockfish, turn):
    black_has_no_queen = chess.Board(f"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {turn} KQkq - 0 1")
    assert stockfish.evaluate(black_has_no_queen, 6).value > 400


def test_a_forced_mate_names_its_winner(stockfish):
    white_is_mated_in_one = chess.Board("8/8/8/8/8/6k1/r7/7K w - - 0 1")
    assert stockfish.evaluate(white_is_mated_in_one, 8) == Mate(chess.BLACK, 1)
    assert stockfish.evaluate(white_is_mated_in_one.mirror(), 8) == Mate(chess.WHITE, 1)


def test_earlier_searches_do_not_change_an_evaluation(stockfish):
    first = stockfish.evaluate(chess.Board(), 8)
    stockfish.evaluate(chess.Board(), 12)
    assert stockfish.evaluate(chess.Board(), 8) == first


def test_chess960(stockfish):
    board = chess.Board("1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R2Q1KR w KQkq - 0 1", chess960=True)
    board.push_san("O-O")
    assert stockfish.evaluate(board, 4).value > 400


@pytest.mark.parametrize(("fault", "message"), [("dies", "stopped unexpectedly"), ("hangs", "gave no answer")])
def test_a_failing_engine_is_reported_and_ended(tmp_path, fault, message):
    scripted = ScriptedEngine(tmp_path, fault)
    with Stockfish(scripted.program, patience=2) as engine, pytest.raises(EngineTrouble, match=message):
        engine.evaluate(chess.Board(), 5)
    assert not scripted.is_running()


def test_the_engine_runs_below_our_priority(tmp_path):
    scripted = ScriptedEngine(tmp_path)
    with Stockfish(scripted.program):
        theirs = os.getpriority(os.PRIO_PROCESS, int((scripted.folder / "pid").read_text()))
    assert theirs >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)


def test_a_program_that_is_no_engine_is_reported(tmp_path):
    program = ScriptedEngine(tmp_path).program
    program.write_text(f"#!{sys.executable}\nprint('hello')\n")
    with pytest.raises(EngineTrouble, match="did not answer as a chess engine"):
        Stockfish(program)


def test_the_variable_comes_before_the_setting_and_the_setting_before_path(tmp_path, monkeypatch, no_variable):
    chosen = ScriptedEngine(tmp_path).program
    on_path = tmp_path / "stockfish"
    on_path.symlink_to(chosen)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_stockfish(None) == on_path
    assert find_stockfish(str(chosen)) == chosen
    monkeypatch.setenv(VARIABLE, str(on_path))
    assert find_stockfish(str(chosen)) == on_path


def test_a_folder_stands_for_the_download_in_it(tmp_path, no_variable):
    (tmp_path / "stockfish-notes.txt").touch()
    program = ScriptedEngine(tmp_path).program.rename(tmp_path / "stockfish-ubuntu-x86-64")
    assert find_stockfish(str(tmp_path)) == program


def test_a_choice_that_names_nothing_is_no_engine(tmp_path, no_variable):
    with pytest.raises(EngineTrouble, match=r"gone, which is not a program.*To install Stockfish") as trouble:
        find_stockfish(str(tmp_path / "gone"))
    assert trouble.value.code == "no_engine"
