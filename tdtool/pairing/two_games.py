"""Two games a round, where a system knows only one: the field that it is given, and the games of its boards."""

from dataclasses import astuple, replace
from itertools import groupby

from tdtool.pairing.interface import Competitor, Field
from tdtool.tournament.cards import Line, score
from tdtool.tournament.results import ZERO, Outcome, Scoring


def games_of_board(pair: tuple[int, int], games: int) -> tuple[tuple[int, int], ...]:
    """White and Black in each. A second game has the colours reversed."""
    return (pair, pair[::-1])[:games]


def as_one_game_a_round(field: Field) -> Field:
    """Each round becomes one game, worth twice as much, with the first game's colours.

    What a win, draw or loss cannot express, such as 1½–½, is carried as virtual points, so that every score, now
    and before each earlier round, is the true one.
    """
    if field.rules.games == 1:
        return field
    doubled = Scoring(*(2 * points for points in astuple(field.scoring)))
    competitors = tuple(_joined(each, field.scoring, doubled) for each in field.competitors)
    return replace(field, scoring=doubled, competitors=competitors, rules=replace(field.rules, games=1))


def _joined(competitor: Competitor, scoring: Scoring, doubled: Scoring) -> Competitor:
    card, carried = [], [ZERO]
    for _, same_round in groupby(competitor.card, key=lambda line: line.round):
        lines = list(same_round)
        card.append(_one_line(lines, scoring, doubled))
        carried.append(carried[-1] + score(lines, scoring) - card[-1].points(doubled))
    virtual = tuple(own + extra for own, extra in zip(competitor.virtual_points, carried, strict=True))
    return replace(competitor, card=card, virtual_points=virtual)


def _one_line(lines: list[Line], scoring: Scoring, doubled: Scoring) -> Line:
    if open_game := next((line for line in lines if line.opponent is not None and line.outcome is None), None):
        return open_game
    if not any(line.played for line in lines):
        return min(lines, key=lambda line: line.points(scoring))
    points = score(lines, scoring)
    outcome = next((each for each in (Outcome.WIN, Outcome.DRAW) if doubled.points(each) <= points), Outcome.LOSS)
    return replace(lines[0], outcome=outcome)
