"""Accuracy by time control, by colour, and from the last games to those before."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import permutations
from statistics import fmean

from tdtool.review.game import SIDES
from tdtool.review.insights.chance import likely_range, mean_above
from tdtool.review.insights.own_game import Move, OwnGame
from tdtool.review.insights.topic import LEAST_GAMES, Case, Claim, Figures, Group, Need, Topic, Use, percent, points
from tdtool.review.library.speed import KNOWN_SPEEDS, Speed

DRIFT_GAMES = 20
# A mean over all moves is slow to move: twice the blunders can be under two points.
LEAST_GAP = 1.0

Games = Sequence[OwnGame]


def by_speed(games: Games) -> Topic:
    played = {name: own for name, speed in KNOWN_SPEEDS.items() if (own := _at(speed, games))}
    groups = {name: _group(name.capitalize(), {"speed": name}, own) for name, own in played.items()}
    claims = [
        _worse(played[worse], played[better], games, groups[worse], f"in {worse} than in {better}", by_speed=False)
        for worse, better in permutations(played, 2)
        if min(len(played[worse]), len(played[better])) >= LEAST_GAMES
    ]
    first, second, *_ = [*sorted(map(len, played.values()), reverse=True), 0, 0]
    short = max(0, LEAST_GAMES - first) + LEAST_GAMES - second
    kind = "at a second time control" if first >= LEAST_GAMES else "at two time controls"
    need = Need(short, kind if played else "with a time control")
    known = sum(map(len, played.values()))
    return Topic(
        "by_speed", known, list(groups.values()), claims, need, left_out={"a time control": len(games) - known}
    )


def by_colour(games: Games) -> Topic:
    played = {name.capitalize(): [game for game in games if game.side == side] for name, side in SIDES.items()}
    groups = {name: _group(name, {"colour": name.lower()}, own) for name, own in played.items() if own}
    short = {name: LEAST_GAMES - len(own) for name, own in played.items() if len(own) < LEAST_GAMES}
    claims = [
        _worse(played[worse], played[better], games, groups[worse], f"with {worse} than with {better}")
        for worse, better in permutations(played)
        if not short
    ]
    kind = f"({' and '.join(f'{count} with {name}' for name, count in short.items())})"
    need = Need(sum(short.values()), f"with {next(iter(short))}" if len(short) == 1 else kind)
    return Topic("by_colour", len(games), list(groups.values()), claims, need)


def drift(games: Games) -> Topic:
    """`games` are in the order of play."""
    dated = [game for game in games if game.heading.day]
    recent, earlier = dated[-DRIFT_GAMES:], dated[-2 * DRIFT_GAMES : -DRIFT_GAMES]
    named = (("earlier", f"The {len(earlier)} before", earlier), ("recent", f"The last {len(recent)}", recent))
    groups = [_group(label, {"period": period}, own) for period, label, own in named if own]
    claims = []
    if len(earlier) == DRIFT_GAMES:
        now, before = _accuracy(recent), _accuracy(earlier)
        for verb, use, worse, better in (("fallen", Use.WATCH, recent, earlier), ("risen", Use.KEEP, earlier, recent)):
            sentence = (
                f"Your accuracy has {verb} by {points(abs(now - before))}: {percent(now)} in your last "
                f"{DRIFT_GAMES} games, against {percent(before)} in the {DRIFT_GAMES} before."
            )
            chance = beyond_speed(better, worse, games, lambda game: game.accuracy)
            large, stake = _accuracy(better) - _accuracy(worse) >= LEAST_GAP, _extra_cost(worse, better) / DRIFT_GAMES
            claims.append(Claim(sentence, chance, large, use, stake, groups[1:]))
    need = Need(2 * DRIFT_GAMES - len(dated), "with a date" * (len(dated) < len(games)))
    left_out = {"a date": len(games) - len(dated)}
    return Topic("drift", len(recent) + len(earlier), groups, claims, need, left_out=left_out, grows=False)


def beyond_speed(higher: Games, lower: Games, games: Games, value: Callable[[OwnGame], float]) -> float:
    """The chance of the difference, which must hold too when each game is set against the others of its speed."""
    values = defaultdict(list)
    for game in games:
        values[game.heading.speed].append(value(game))
    usual = {speed: fmean(some) for speed, some in values.items()}
    plain = ([value(game) for game in some] for some in (higher, lower))
    adjusted = ([value(game) - usual[game.heading.speed] for game in some] for some in (higher, lower))
    return max(mean_above(*plain), mean_above(*adjusted))


def _at(speed: Speed, games: Games) -> list[OwnGame]:
    return [game for game in games if game.heading.speed == speed]


def _accuracy(games: Games) -> float:
    return fmean(game.accuracy for game in games)


def _extra_cost(worse: Games, better: Games) -> float:
    """The win% that the moves of the worse games cost beyond what they would have in the better."""
    costs, usual = ([move.cost for game in some for move in game.moves] for some in (worse, better))
    return sum(costs) - len(costs) * fmean(usual)


def blunder_rate(moves: Sequence[Move]) -> float:
    return 100 * sum(move.is_blunder for move in moves) / len(moves)


def _group(label: str, named: Figures, games: Games) -> Group:
    figures = {
        **named,
        "games": len(games),
        "accuracy": _accuracy(games),
        "blunder_rate": blunder_rate([move for game in games for move in game.moves]),
        "score": 100 * fmean(game.score for game in games),
    }
    cases = [Case(game, f"Accuracy {percent(game.accuracy)}", -game.accuracy) for game in games]
    return Group(label, figures, likely_range([game.accuracy for game in games]), cases)


def _worse(worse: Games, better: Games, games: Games, group: Group, where: str, *, by_speed: bool = True) -> Claim:
    low, high = _accuracy(worse), _accuracy(better)
    sentence = f"Your accuracy is {points(high - low)} lower {where}: {percent(low)} against {percent(high)}."
    if by_speed:
        chance = beyond_speed(better, worse, games, lambda game: game.accuracy)
    else:
        chance = mean_above([game.accuracy for game in better], [game.accuracy for game in worse])
    return Claim(sentence, chance, high - low >= LEAST_GAP, Use.WATCH, _extra_cost(worse, better) / len(games), [group])
