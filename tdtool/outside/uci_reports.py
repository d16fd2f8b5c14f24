"""Reading the `info` lines of one search.

python-chess would play through every line of every depth, which takes a twentieth of a review's time. Only the
last depth counts, so the lines are kept as text until the search is over.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import chess
import chess.engine

from tdtool.review.evaluation import Centipawns, Evaluation, Line, Mate

LINE_PLIES = 10
SCORE = re.compile(r" score (cp|mate) ([+-]?\d+)( lowerbound| upperbound)?")


@dataclass(frozen=True, slots=True)
class _Report:
    text: str
    score: re.Match[str]

    def number(self, name: str, default: int) -> int:
        found = re.search(rf" {name} (\d+)", self.text)
        return int(found[1]) if found else default


class RecordingUci(chess.engine.UciProtocol):
    """`heard` is what the engine has said since its latest search began."""

    def __init__(self) -> None:
        super().__init__()
        self.heard: list[str] = []
        self.last_heard = 0.0

    def send_line(self, line: str) -> None:
        if line.startswith("go"):
            self.heard = []
        super().send_line(line)

    def line_received(self, line: str) -> None:
        self.heard.append(line)
        self.last_heard = time.monotonic()


def last_complete_depth(board: chess.Board, heard: Sequence[str]) -> tuple[int, tuple[Line, ...]] | None:
    """That depth, and its lines. A search that the clock cuts off ends in bounds, which are no evaluations."""
    reports = [_Report(text, score) for text in heard if "info string" not in text and (score := SCORE.search(text))]
    complete: list[_Report] = []
    coming: list[_Report] = []
    for report in reports:
        if report.number("multipv", 1) == 1:
            coming = []
        if not report.score[3]:
            coming = [*coming, report]
            complete = coming if len(coming) >= len(complete) else complete
    chosen = complete or reports[-1:]
    return (chosen[0].number("depth", 0), tuple(_line(board, report) for report in chosen)) if chosen else None


def _line(board: chess.Board, report: _Report) -> Line:
    ahead, sans = board.copy(stack=False), []
    with suppress(ValueError):  # the moves end at the first word that is not one
        for word in report.text.partition(" pv ")[2].split()[:LINE_PLIES]:
            sans.append(ahead.san_and_push(ahead.parse_uci(word)))
    return Line(_evaluation(board.turn, report.score), ahead.move_stack[0].uci() if sans else None, tuple(sans))


def _evaluation(turn: chess.Color, score: re.Match[str]) -> Evaluation:
    """An engine speaks for the side to move."""
    value = int(score[2])
    if score[1] == "cp":
        return Centipawns(value if turn == chess.WHITE else -value)
    return Mate(turn if value > 0 else not turn, abs(value))
