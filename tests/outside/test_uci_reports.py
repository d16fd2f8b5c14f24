import chess

from tdtool.outside.uci_reports import last_complete_depth
from tdtool.review.evaluation import Centipawns, Line, Mate

BLACK_TO_MOVE = chess.Board("rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2")
HEARD = [
    "info string score cp 999 is no report",
    "info depth 1 seldepth 9 multipv 1 score cp 10 nodes 20 pv d7d5",
    "info depth 1 seldepth 9 multipv 2 score cp 5 nodes 20 pv d7d6",
    "info depth 2 seldepth 9 multipv 1 score mate 1 nodes 50 pv d8h4",
    "info depth 2 seldepth 9 multipv 2 score cp 150 nodes 50 pv d7d5 e2e3 a1a8 d5d4",
    "info depth 3 currmove d8h4 currmovenumber 1",
    "info depth 3 seldepth 9 multipv 1 score cp 300 lowerbound nodes 90 pv h7h5",
    "info depth 2 seldepth 9 multipv 2 score cp 150 nodes 90 pv d7d5",
    "bestmove d8h4",
]


def test_the_last_complete_depth_is_read_from_whites_side_as_far_as_its_moves_are_legal():
    lines = Line(Mate(chess.BLACK, 1), "d8h4", ("Qh4#",)), Line(Centipawns(-150), "d7d5", ("d5", "e3"))
    assert last_complete_depth(BLACK_TO_MOVE, HEARD) == (2, lines)


def test_a_bound_is_better_than_nothing():
    assert last_complete_depth(BLACK_TO_MOVE, HEARD[5:7]) == (3, (Line(Centipawns(-300), "h7h5", ("h5",)),))
    assert last_complete_depth(BLACK_TO_MOVE, HEARD[-1:]) is None
