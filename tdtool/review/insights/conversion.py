"""Winning positions that were won, and lost ones that were saved."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np

from tdtool.review.accuracy import WINNING
from tdtool.review.insights.accuracies import Games
from tdtool.review.insights.chance import Sums, figure_above_zero, mean_above_zero
from tdtool.review.insights.own_game import OwnGame
from tdtool.review.insights.topic import LEAST_GAMES, Case, Claim, Figures, Group, Need, Topic, Use, percent
from tdtool.review.openings.score import Tally

LEAST_GAP = 10.0

Moments = Mapping[OwnGame, int]


def conversion(games: Games) -> Topic:
    """The opponents in the same games are the yardstick: what the player saves, they fail to win."""
    winning = {game: ply for game in games if (ply := _first_winning(game, own=True)) is not None}
    losing = {game: ply for game in games if (ply := _first_winning(game, own=False)) is not None}
    won, held = sum(game.score == 1 for game in winning), sum(game.score > 0 for game in losing)
    converted, saved = (100 * count / len(some) if some else None for count, some in ((won, winning), (held, losing)))
    groups = [
        *([_group("winning", "Winning positions won", winning, won, saved)] if winning else []),
        *([_group("lost", "Lost positions saved", losing, held, converted)] if losing else []),
    ]
    short = {"winning": LEAST_GAMES - len(winning), "lost": LEAST_GAMES - len(losing)}
    scarcer, claims = max(short, key=short.__getitem__), []
    need = Need(short[scarcer], f"with a {scarcer} position")
    if need.games <= 0 and len({game.score for game in games}) == 1:
        # A collection of someone's wins has been chosen by the very thing that is measured here.
        need = Need(1, "with another result")
    elif need.games <= 0 and converted is not None and saved is not None:
        counts = np.array(
            [
                [
                    game in winning,
                    game in winning and game.score == 1,
                    game in losing,
                    game in losing and not game.score,
                ]
                for game in games
            ],
            float,
        )
        telling, gap = min(len(winning), len(losing)), 100 - saved - converted
        # Each claim must also hold against the score that the positions themselves promised.
        dropped, gained = [-each for each in _surplus(winning)], _surplus(losing)
        claims = [
            Claim(
                f"You win only {percent(converted, 0)} of your winning positions ({won} of {len(winning)}). "
                f"Your opponents win {percent(100 - saved, 0)} of theirs.",
                max(figure_above_zero(counts, _behind, telling), mean_above_zero(dropped)),
                *(gap >= LEAST_GAP, Use.CHANGE, sum(dropped) / len(games), groups[:1]),
            ),
            Claim(
                f"You save {percent(saved, 0)} of your lost positions ({held} of {len(losing)}), and your opponents "
                f"only {percent(100 - converted, 0)} of theirs. Keep playing on.",
                max(figure_above_zero(counts, lambda sums: -_behind(sums), telling), mean_above_zero(gained)),
                *(-gap >= LEAST_GAP, Use.KEEP, sum(gained) / len(games), groups[1:]),
            ),
        ]
    return Topic("conversion", len(games), groups, claims, need)


def _first_winning(game: OwnGame, *, own: bool) -> int | None:
    """The first ply after which the player, or else the opponent, was to move and winning."""
    side = game.side if own else not game.side
    plies = range(0 if game.outline.mover(1) == side else 1, len(game.chances), 2)
    return next((ply for ply in plies if (game.chances[ply] if own else 100 - game.chances[ply]) >= WINNING), None)


def _surplus(moments: Moments) -> list[float]:
    return [100 * game.score - game.chances[ply] for game, ply in moments.items()]


def _behind(sums: Sums) -> Sums:
    """The opponents' share of winning positions won, less the player's."""
    return sums[:, 3] / sums[:, 2] - sums[:, 1] / sums[:, 0]


def _group(kind: str, label: str, moments: Moments, successes: int, failed_against: float | None) -> Group:
    endings = [game.ending for game in moments]
    figures: Figures = {
        "position": kind,
        "games": len(moments),
        **{each: endings.count(each) for each in ("won", "drawn", "lost")},
        "rate": 100 * successes / len(moments),
        "opponents": None if failed_against is None else 100 - failed_against,
        "expected_score": fmean(game.chances[ply] for game, ply in moments.items()),
    }
    cases = []
    for (game, ply), surplus in zip(moments.items(), _surplus(moments), strict=True):
        note = f"{percent(game.chances[ply], 0)} at move {game.outline.number(ply + 1)}, and {game.ending}"
        cases.append(Case(game, note, surplus if kind == "lost" else -surplus, ply))
    return Group(label, figures, Tally(successes, 0, len(moments) - successes).interval, cases)
