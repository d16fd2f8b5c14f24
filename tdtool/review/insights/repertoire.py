"""The openings, and the player's own opening moves, that keep costing win%."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from tdtool.review.game import move_number
from tdtool.review.insights.accuracies import Games, beyond_speed
from tdtool.review.insights.chance import at_least, likely_range
from tdtool.review.insights.outline import OPENING_MOVES
from tdtool.review.insights.own_game import Move, OwnGame
from tdtool.review.insights.repeated_moves import COSTLY
from tdtool.review.insights.topic import LEAST_GAMES, Case, Claim, Figures, Group, Need, Topic, Use, points
from tdtool.tournament.notation import rounded_text

LEAST_OPENING_GAMES = 8
LEAST_MOVE_GAMES = 5
# Over all of a game's opening moves.
LEAST_EXTRA_COST = 4.0
SPELT_OUT_PLIES = 6

# Each game's own opening moves, in the order of play.
Early = Mapping[OwnGame, Sequence[Move]]


def by_opening(games: Early) -> Topic:
    costs = {game: sum(move.cost for move in moves) for game, moves in games.items() if moves}
    played = defaultdict(list)
    for game in costs:
        if game.outline.opening:
            played[game.outline.opening.family, game.colour].append(game)
    groups, claims, short = [], [], LEAST_OPENING_GAMES + LEAST_GAMES
    for (name, colour), own in sorted(played.items(), key=lambda item: (-len(item[1]), item[0])):
        groups.append(_opening_group(name, colour, {game: games[game] for game in own}, costs))
        others = _others(own, list(costs))
        missing = max(0, LEAST_OPENING_GAMES - len(own)) + max(0, LEAST_GAMES - len(others))
        short = min(short, missing)
        if not missing:
            cost, usual = (fmean(costs[game] for game in some) for some in (own, others))
            sentence = (
                f"The {name} keeps costing you as {colour.capitalize()}: {points(cost)} of win% by move "
                f"{OPENING_MOVES}, on average over {len(own)} games. Your other openings cost {rounded_text(usual, 1)}."
            )
            chance, extra = beyond_speed(own, others, list(costs), costs.__getitem__), cost - usual
            stake = extra * len(own) / len(games)
            claims.append(Claim(sentence, chance, extra >= LEAST_EXTRA_COST, Use.CHANGE, stake, groups[-1:]))
    named = sum(map(len, played.values()))
    kind = (
        "in other openings"
        if max(map(len, played.values()), default=0) >= LEAST_OPENING_GAMES
        else "in the openings that you play"
    )
    left_out = {"a named opening": len(games) - named}
    return Topic("by_opening", named, groups, claims, Need(short, kind), most_sentences=2, left_out=left_out)


def by_move(games: Early) -> Topic:
    """An engine gives one position one evaluation, so a mean's spread says nothing here. What is tested is how often
    the move was costly, against how often the player's other opening moves are.
    """
    played = defaultdict[tuple[int, str], dict[OwnGame, Move]](dict)
    for game, moves in games.items():
        for move in moves:
            if game.outline.line:
                played[game.outline.line[move.ply - 1]].setdefault(game, move)
    all_costs = [move.cost for own in played.values() for move in own.values()]
    all_costly = sum(cost >= COSTLY for cost in all_costs)
    groups, claims = [], []
    for own in sorted(played.values(), key=lambda own: -sum(move.cost for move in own.values())):
        if len(own) < 2:
            continue
        cost, costly = fmean(move.cost for move in own.values()), sum(move.cost >= COSTLY for move in own.values())
        large = cost >= COSTLY and costly > len(own) / 2
        groups += [_move_group(own, cost)] if large else []
        if len(own) >= LEAST_MOVE_GAMES:
            # Laplace's rule: that no other move was costly does not make it impossible.
            usual = (all_costly - costly + 1) / (len(all_costs) - len(own) + 2)
            sentence = (
                f"You keep playing {_described(*next(iter(own.items())))}. In {len(own)} games it has cost you "
                f"{points(cost)} of win% on average."
            )
            stake = cost * len(own) / len(games)
            claims.append(
                Claim(sentence, at_least(costly, len(own), usual), large, Use.CHANGE, stake, groups[-1:] * large)
            )
    short = LEAST_MOVE_GAMES - max(map(len, played.values()), default=0)
    usual_start = sum(bool(game.outline.line) for game in games)
    left_out = {"the usual starting position": len(games) - usual_start}
    need = Need(short, "that begin alike")
    return Topic("by_move", usual_start, groups, claims, need, most_sentences=2, left_out=left_out)


def _others(own: Games, games: Games) -> Sequence[OwnGame]:
    """With the same colour, if the player has enough of those."""
    these = set(own)
    others = [game for game in games if game not in these]
    alike = [game for game in others if game.side == own[0].side]
    return alike if len(alike) >= LEAST_GAMES else others


def _opening_group(name: str, colour: str, games: Early, costs: Mapping[OwnGame, float]) -> Group:
    figures: Figures = {
        "opening": name,
        "colour": colour,
        "games": len(games),
        "cost": fmean(costs[game] for game in games),
        "score": 100 * fmean(game.score for game in games),
    }
    cases = []
    for game in games:
        worst, opening = max(games[game], key=lambda move: move.cost), game.outline.opening
        note = f"Cost {rounded_text(costs[game], 1)}" + (f" in {opening.eco} {opening.name}" if opening else "")
        cases.append(Case(game, note, costs[game], worst.ply))
    return Group(f"{name}, as {colour.capitalize()}", figures, likely_range([costs[game] for game in games]), cases)


def _move_group(played: Mapping[OwnGame, Move], cost: float) -> Group:
    game, move = next(iter(played.items()))
    figures: Figures = {
        "move": _numbered(game, move.ply),
        "after": _line(game, move.ply),
        "colour": game.colour,
        "games": len(played),
        "cost": cost,
        "score": 100 * fmean(each.score for each in played),
    }
    cases = [Case(each, f"Cost {rounded_text(own.cost, 1)}", own.cost, own.ply) for each, own in played.items()]
    return Group(_described(game, move), figures, likely_range([own.cost for own in played.values()]), cases)


def _described(game: OwnGame, move: Move) -> str:
    played, opening = _numbered(game, move.ply), game.outline.opening
    if move.ply == 1:
        return played
    if move.ply <= SPELT_OUT_PLIES + 1 or not opening:
        return f"{played} after {_line(game, move.ply)}"
    return f"{played} after {_numbered(game, move.ply - 1)} in the {opening.family}"


def _numbered(game: OwnGame, ply: int) -> str:
    return f"{move_number(game.outline.number(ply), game.outline.mover(ply))} {game.outline.line[ply - 1][1]}"


def _line(game: OwnGame, before: int) -> str:
    return " ".join(_numbered(game, ply) if ply % 2 else game.outline.line[ply - 1][1] for ply in range(1, before))
