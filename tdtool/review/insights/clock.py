"""Blunders by the time left on the clock."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tdtool.review.insights.chance import Sums, figure_above_zero, likely_range
from tdtool.review.insights.own_game import OwnGame
from tdtool.review.insights.topic import LEAST_GAMES, Case, Claim, Figures, Group, Need, Topic, Use, percent
from tdtool.review.library.speed import Speed
from tdtool.tournament.notation import count_of, rounded_text

LIMITS = {10: "10 seconds", 30: "30 seconds", 60: "a minute", 120: "2 minutes", 300: "5 minutes"}
BANDS = ("Under 10 s", "10 to 30 s", "30 to 60 s", "1 to 2 min", "2 to 5 min", "5 min or more")
LEAST_RATIO = 1.3
LEAST_SPOILT_GAMES = 8
# The columns of a game's counts, under a limit and from it.
LOW_MOVES, LOW_BLUNDERS, HIGH_MOVES, HIGH_BLUNDERS = range(4)


class _Timed(NamedTuple):
    """A move whose clock is known."""

    ply: int
    left: float
    spent: float | None
    blundered: float  # its cost, if it is a blunder


def by_clock(games: Sequence[OwnGame]) -> Topic:
    timed = {game: moves for game in games if (moves := _timed(game))}
    bands = [
        (most, group)
        for label, least, most in zip(BANDS, [0, *LIMITS], [*LIMITS, None], strict=True)
        if (group := _band(label, least, most, timed))
    ]
    cost = fmean([move.blundered for moves in timed.values() for move in moves if move.blundered] or [0])
    claims, short = [], LEAST_GAMES
    for limit in LIMITS:
        counts = _counts(timed, limit)
        telling = int(np.count_nonzero(counts[..., [LOW_MOVES, HIGH_MOVES]], axis=(0, 1)).min())
        short = min(short, LEAST_GAMES - telling)
        if telling >= LEAST_GAMES:
            under = [group for most, group in bands if most and most <= limit]
            claims.append(_claim(counts, limit, telling, under, cost / len(games)))
    need = Need(short, "in which your time ran short" if timed else "with clock times")
    left_out = {"clock times": len(games) - len(timed)}
    return Topic("by_clock", len(timed), [group for _, group in bands], claims, need, left_out=left_out)


def _timed(game: OwnGame) -> list[_Timed]:
    return [
        _Timed(move.ply, left, game.outline.time_spent(move.ply), move.cost * move.is_blunder)
        for move in game.moves
        if (left := game.outline.time_left(move.ply)) is not None
    ]


def _band(label: str, least: int, most: int | None, timed: dict[OwnGame, list[_Timed]]) -> Group | None:
    sizes, blunders, spent, cases = [], [], list[float](), []
    for game, all_moves in timed.items():
        if moves := [move for move in all_moves if move.left >= least and (most is None or move.left < most)]:
            sizes.append(len(moves))
            blunders.append(count := sum(bool(move.blundered) for move in moves))
            spent += (move.spent for move in moves if move.spent is not None)
            cases.append(_case(game, moves, count))
    if not sizes:
        return None
    figures: Figures = {
        "time_left": label,
        "from_seconds": least,
        "to_seconds": most,
        "games": len(sizes),
        "moves": sum(sizes),
        "blunders": sum(blunders),
        "blunder_rate": 100 * sum(blunders) / sum(sizes),
        "seconds_a_move": fmean(spent) if spent else None,
    }
    return Group(label, figures, likely_range([100 * count for count in blunders], sizes), cases)


def _case(game: OwnGame, moves: list[_Timed], blunders: int) -> Case:
    worst = max(moves, key=lambda move: move.blundered)
    if not blunders:
        return Case(game, f"No blunder in {count_of(len(moves), 'move')}", 0, worst.ply)
    minutes, seconds = divmod(int(worst.left), 60)
    note = f"Blunder at move {game.outline.number(worst.ply)}, with {minutes}:{seconds:02} left"
    return Case(game, note + f", and {blunders - 1} more" * (blunders > 1), worst.blundered, worst.ply)


def _counts(timed: dict[OwnGame, list[_Timed]], limit: int) -> Sums:
    """By game and speed, so that bullet is not compared with rapid. Only a speed with moves on both sides counts.

    Above half of a game's time are mostly book moves, so a game that began with less than twice the limit is left out.
    """
    counts = np.zeros((len(timed), len(Speed), 4))
    for place, (game, moves) in enumerate(timed.items()):
        if max(game.outline.base or 0, *(move.left for move in moves)) >= 2 * limit:
            low = [move for move in moves if move.left < limit]
            in_all, in_low = (sum(bool(move.blundered) for move in some) for some in (moves, low))
            counts[place, game.heading.speed] = len(low), in_low, len(moves) - len(low), in_all - in_low
    totals = counts.sum(axis=0)
    counts[:, (totals[:, LOW_MOVES] == 0) | (totals[:, HIGH_MOVES] == 0)] = 0
    return counts


def _rates(sums: Sums) -> tuple[Sums, Sums]:
    """Under the limit; and from it, in the same mix of speeds."""
    moves = np.maximum(sums[..., LOW_MOVES].sum(axis=-1), 1)
    expected = sums[..., LOW_MOVES] * sums[..., HIGH_BLUNDERS] / np.maximum(sums[..., HIGH_MOVES], 1)
    return 100 * sums[..., LOW_BLUNDERS].sum(axis=-1) / moves, 100 * expected.sum(axis=-1) / moves


def _claim(counts: Sums, limit: int, telling: int, groups: list[Group], cost_a_game: float) -> Claim:
    total, when = counts.sum(axis=0), f"with under {LIMITS[limit]} on the clock"
    low, high = map(float, _rates(total))
    if high:
        sentence = (
            f"You blunder {rounded_text(low / high, 1)} times as often {when}: "
            f"on {percent(low)} of those moves, against {percent(high)} with more time."
        )
    else:
        sentence = f"You blunder only {when}, and then on {percent(low)} of your moves."
    # The spread of a rate grows with it, and that of its root does not.
    chance = figure_above_zero(counts, lambda sums: np.subtract(*np.sqrt(_rates(sums))), telling)
    large = low >= LEAST_RATIO * high and np.count_nonzero(counts[..., LOW_BLUNDERS]) >= LEAST_SPOILT_GAMES
    stake = (low - high) / 100 * float(total[:, LOW_MOVES].sum()) * cost_a_game
    # An effect under 30 seconds shows under a minute too, thinned out. The limit that explains most is the one to tell.
    moves, blunders = total[:, [LOW_MOVES, HIGH_MOVES]], total[:, [LOW_BLUNDERS, HIGH_BLUNDERS]]
    fit = _likelihood(blunders, moves) - _likelihood(blunders.sum(axis=1), moves.sum(axis=1))
    return Claim(sentence, chance, bool(large), Use.CHANGE, stake, groups, fit)


def _likelihood(blunders: Sums, moves: Sums) -> float:
    """The logarithm of that of these counts, if each cell has its own rate."""
    counts = np.array([blunders, moves - blunders])
    return float((counts * np.log(np.maximum(counts, 1) / np.maximum(moves, 1))).sum())
