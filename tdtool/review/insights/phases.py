"""Accuracy in the opening, the middlegame and the endgame."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from tdtool.review.insights.accuracies import LEAST_GAP, Games, blunder_rate
from tdtool.review.insights.chance import likely_range, mean_above_zero
from tdtool.review.insights.outline import PHASES, Phase
from tdtool.review.insights.own_game import Move, OwnGame
from tdtool.review.insights.topic import LEAST_GAMES, Case, Claim, Figures, Group, Need, Topic, Use, percent, points


def by_phase(games: Games) -> Topic:
    """Everyone is more accurate in the opening, so a phase must also be worse for the player than for the opponents."""
    groups, claims, most = [], [], 0
    for phase in PHASES:
        own = {game: _split(game.moves, phase) for game in games}
        if reached := [game for game in games if own[game][0]]:
            theirs = {game: _split(game.replies, phase) for game in reached}
            groups.append(_group(phase, {game: (own[game][0], theirs[game][0]) for game in reached}))
            both = [(*own[game], *theirs[game]) for game in reached if all(own[game]) and all(theirs[game])]
            most = max(most, len(both))
            if len(both) >= LEAST_GAMES:
                claims.append(_claim(phase, both, groups[-1], len(games)))
    return Topic("by_phase", len(games), groups, claims, Need(LEAST_GAMES - most))


def _split(moves: Sequence[Move], phase: Phase) -> tuple[list[Move], list[Move]]:
    return [move for move in moves if move.phase == phase], [move for move in moves if move.phase != phase]


def _mean(moves: Sequence[Move]) -> float:
    return fmean([move.accuracy for move in moves])


def _group(phase: Phase, played: Mapping[OwnGame, tuple[list[Move], list[Move]]]) -> Group:
    accuracies = {game: _mean(own) for game, (own, _) in played.items()}
    moves = [move for own, _ in played.values() for move in own]
    theirs = [_mean(replies) for _, replies in played.values() if replies]
    figures: Figures = {
        "phase": phase,
        "games": len(played),
        "moves": len(moves),
        "accuracy": fmean(accuracies.values()),
        "opponents": fmean(theirs) if theirs else None,
        "blunder_rate": blunder_rate(moves),
    }
    cases = []
    for game, (own, _) in played.items():
        note, worst = f"Accuracy {percent(accuracies[game])} in the {phase}", max(own, key=lambda move: move.cost)
        cases.append(Case(game, note, sum(move.cost for move in own), worst.ply))
    return Group(phase.capitalize(), figures, likely_range(list(accuracies.values())), cases)


def _claim(phase: Phase, games: Sequence[Sequence[list[Move]]], group: Group, all_games: int) -> Claim:
    """Each game has the player's moves in the phase and outside it, and then the opponent's."""
    means = [tuple(map(_mean, game)) for game in games]
    falls = [outside - inside for inside, outside, _, _ in means]
    beyond_theirs = [fall - (outside - inside) for fall, (_, _, inside, outside) in zip(falls, means, strict=True)]
    inside, outside, their_inside, their_outside = map(fmean, zip(*means, strict=True))
    sentence = (
        f"Your accuracy falls by {points(outside - inside)} in the {phase}: to {percent(inside)}, from "
        f"{percent(outside)} in the rest of those games. Your opponents have {percent(their_inside)} and "
        f"{percent(their_outside)}."
    )
    chance = max(mean_above_zero(falls), mean_above_zero(beyond_theirs))
    stake = sum(sum(move.cost for move in own) - len(own) * fmean(m.cost for m in rest) for own, rest, *_ in games)
    large = min(fmean(falls), fmean(beyond_theirs)) >= LEAST_GAP
    return Claim(sentence, chance, large, Use.CHANGE, stake / all_games, [group])
