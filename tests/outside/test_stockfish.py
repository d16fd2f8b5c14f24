import os
import sys

import chess
import pytest

from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, find_stockfish
from tdtool.outside.stockfish import Interrupted, Stockfish, engine_name
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Line, Mate
from tests.reviewing import ScriptedEngine, real_stockfish


@pytest.fixture(scope="module")
def stockfish():
    with Stockfish(real_stockfish()) as engine:
        yield engine


@pytest.fixture
def no_variable(monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)


def evaluation(stockfish, board, depth):
    return stockfish.search(board, Budget(depth)).evaluation


def test_stockfish_says_its_name():
    assert engine_name(real_stockfish()).startswith("Stockfish")


@pytest.mark.parametrize("turn", ["w", "b"])
def test_evaluations_are_whites_whoever_is_to_move(stockfish, turn):
    black_has_no_queen = chess.Board(f"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {turn} KQkq - 0 1")
    assert evaluation(stockfish, black_has_no_queen, 6).value > 400


def test_a_forced_mate_names_its_winner(stockfish):
    white_is_mated_in_one = chess.Board("8/8/8/8/8/6k1/r7/7K w - - 0 1")
    assert evaluation(stockfish, white_is_mated_in_one, 8) == Mate(chess.BLACK, 1)
    assert evaluation(stockfish, white_is_mated_in_one.mirror(), 8) == Mate(chess.WHITE, 1)


def test_earlier_searches_do_not_change_an_evaluation(stockfish):
    first = evaluation(stockfish, chess.Board(), 8)
    evaluation(stockfish, chess.Board(), 12)
    assert evaluation(stockfish, chess.Board(), 8) == first


@pytest.mark.parametrize("budget", [Budget(8), Budget(40, seconds=0.1)], ids=["by depth", "by time"])
def test_three_different_best_moves_come_with_legal_lines(stockfish, budget):
    board = chess.Board("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4")
    lines = stockfish.search(board, budget).lines
    assert lines[0] == Line(Mate(chess.WHITE, 1), "h5f7", ("Qxf7#",))
    assert len({line.uci for line in lines}) == 3
    for line in lines:
        ahead = board.copy()
        for san in line.sans:
            ahead.push_san(san)
        assert ahead.move_stack[0].uci() == line.uci


def test_a_forced_move_is_the_only_line(stockfish):
    assert [line.uci for line in stockfish.search(chess.Board("7k/8/8/8/8/8/r5r1/K7 w - - 0 1"), Budget(4)).lines] == [
        "a1b1"
    ]


def test_a_search_that_is_no_longer_wanted_ends_and_leaves_no_trace(stockfish):
    first = stockfish.search(chess.Board(), Budget(6))
    with pytest.raises(Interrupted):
        stockfish.search(chess.Board(), Budget(40), wanted=lambda: False)
    assert stockfish.search(chess.Board(), Budget(6)) == first


def test_chess960(stockfish):
    board = chess.Board("1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R2Q1KR w KQkq - 0 1", chess960=True)
    board.push_san("O-O")
    assert evaluation(stockfish, board, 4).value > 400


@pytest.mark.parametrize(("fault", "message"), [("dies", "stopped unexpectedly"), ("hangs", "gave no answer")])
def test_a_failing_engine_is_reported_and_ended(tmp_path, fault, message):
    scripted = ScriptedEngine(tmp_path, fault)
    with Stockfish(scripted.program, patience=1) as engine, pytest.raises(EngineTrouble, match=message):
        engine.search(chess.Board(), Budget())
    assert not scripted.running()


def test_the_engine_runs_below_our_priority(tmp_path):
    scripted = ScriptedEngine(tmp_path)
    with Stockfish(scripted.program):
        theirs = os.getpriority(os.PRIO_PROCESS, *scripted.started())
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
