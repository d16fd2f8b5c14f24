"""What became of the games that reached one position, and of each move that was played in it."""

from dataclasses import dataclass
from functools import cache

import chess
import numpy as np
from numpy.typing import NDArray

from tdtool.rating.fide_tables import DIFFERENCES, expected_score
from tdtool.review.library.heading import Outcome
from tdtool.review.library.positions import NO_MOVE, move_of
from tdtool.review.library.selection import Facts, Selection, select
from tdtool.review.openings.score import Tally

LISTED_GAMES = 10


@dataclass(frozen=True)
class Scores:
    """From the chosen side. `expected` is the score that the ratings predict for the `rated` games, which have both."""

    tally: Tally
    rated: Tally
    expected: float | None


@dataclass(frozen=True)
class NextMove:
    san: str
    uci: str
    scores: Scores


@dataclass(frozen=True)
class Explored:
    """`next` has the most played first. `latest` are games' ids. `unknown` is the selection's."""

    scores: Scores
    next: list[NextMove]
    latest: list[int]
    unknown: dict[str, int]


def explore(board: chess.Board, visits: NDArray[np.void], library: Facts, wanted: Selection) -> Explored:
    """`visits` are those to the board's position, by game and then as played. A game counts once, with its first."""
    games = visits["game"]
    visits = visits[np.concatenate([[True], games[1:] != games[:-1]])[: len(games)]]
    selected = select(facts := library.take(visits["game"]), wanted)
    chosen = np.flatnonzero(selected.passed)
    facts, games, moves = facts.take(chosen), visits["game"].take(chosen), visits["move"].take(chosen)

    codes = np.flatnonzero(np.bincount(moves))
    places = np.zeros(int(codes.max(initial=0)) + 1, np.intp)
    places[codes] = np.arange(len(codes))
    sums = _sums(facts, places[moves], len(codes))
    following = [
        NextMove(board.san(move_of(code)), move_of(code).uci(), _scores(row, wanted.side))
        for code, row in zip(codes.tolist(), sums, strict=True)
        if code != NO_MOVE
    ]
    following.sort(key=lambda each: (-each.scores.tally.games, each.san))
    return Explored(_scores(sums.sum(axis=0), wanted.side), following, _latest(facts, games), selected.unknown)


def _sums(facts: Facts, places: NDArray[np.intp], size: int) -> NDArray[np.float64]:
    """A row for each move: the three outcomes without ratings, the three with, and White's expected points."""
    white, black = facts["white_rating"].astype(np.intp), facts["black_rating"].astype(np.intp)
    rated, widest = (white != 0) & (black != 0), len(_expected_by_difference()) // 2
    outcomes = np.bincount(places * 6 + rated * 3 + facts["outcome"] - Outcome.WHITE_WON, minlength=size * 6)
    expected = _expected_by_difference()[np.clip(white - black, -widest, widest) + widest] * rated
    return np.column_stack([outcomes.reshape(size, 6), np.bincount(places, expected, minlength=size)]).astype(float)


def _scores(sums: NDArray[np.float64], side: chess.Color) -> Scores:
    tally, rated = (Tally(*map(int, counts)) for counts in (sums[:3] + sums[3:6], sums[3:6]))
    expected = 100 * float(sums[6]) / rated.games if rated.games else None
    if side == chess.WHITE:
        return Scores(tally, rated, expected)
    return Scores(tally.other_side(), rated.other_side(), None if expected is None else 100 - expected)


@cache
def _expected_by_difference() -> NDArray[np.float64]:
    widest = max(DIFFERENCES) + 1
    return np.array([float(expected_score(difference)) for difference in range(-widest, widest + 1)])


def _latest(facts: Facts, games: NDArray[np.uint32]) -> list[int]:
    by_day = facts["day"].astype(np.int64) << 32 | games
    if len(by_day) > LISTED_GAMES:
        by_day = np.partition(by_day, -LISTED_GAMES)[-LISTED_GAMES:]
    return [each & 0xFFFF_FFFF for each in sorted(by_day.tolist(), reverse=True)]
