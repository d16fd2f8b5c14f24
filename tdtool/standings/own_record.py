"""The tie-breaks that look at a player's own card alone (handbook C.07, article 7)."""

from collections.abc import Callable
from itertools import accumulate, zip_longest

from tdtool.standings.scores import PLAYED, Scores
from tdtool.standings.values import Modifiers, Value, added, ends
from tdtool.tournament.cards import Line
from tdtool.tournament.results import ByeKind, Colour, Outcome

WON = frozenset((Outcome.WIN, Outcome.FORFEIT_WIN))


def wins(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.1: rounds that gave a win's points, played or not."""
    return added([1 if points == scores.win else 0 for points in scores.gained[entry]])


def games_won(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.2."""
    return _games(scores, entry, lambda line: line.outcome in WON)


def games_with_black(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.3."""
    return _games(scores, entry, lambda line: line.colour is Colour.BLACK)


def wins_with_black(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.4."""
    return _games(scores, entry, lambda line: line.colour is Colour.BLACK and line.outcome in WON)


def progressive(scores: Scores, entry: int, modifiers: Modifiers) -> Value:
    """7.5: the running score after each round. It never falls, so a cut takes the first rounds."""
    running = running_scores(scores, entry)
    return added(running, scores.unit, ends(running, modifiers.low, modifiers.high))


def running_scores(scores: Scores, entry: int) -> list[int | None]:
    """With two games a round, the second has the score."""
    card = scores.cards[entry]
    return [
        None if following and following.round == line.round else points
        for line, following, points in zip_longest(card, card[1:], accumulate(scores.gained[entry]))
    ]


def rounds_elected(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.6: the rounds, less half- and zero-point byes and forfeit losses."""

    def elected(line: Line) -> bool:
        if line.outcome is Outcome.FORFEIT_LOSS:
            return _over_the_board(scores, line)
        return not scores.is_voluntary(line) and line.outcome is not ByeKind.REST

    return added([int(elected(line)) for line in scores.cards[entry]])


def standard_points(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.7: 1 for scoring more than the opponent and ½ for as much. An unplayed round is compared with a draw."""

    def halves(line: Line, points: int, nth: int) -> int:
        if line.outcome is None and line.opponent:
            return 0
        lead = points - scores.draw
        if line.outcome in PLAYED and line.opponent and line.opponent in scores.cards:
            theirs = zip(scores.cards[line.opponent], scores.gained[line.opponent], strict=True)
            lead = (
                points - [each for other, each in theirs if (other.round, other.opponent) == (line.round, entry)][nth]
            )
        return (lead > 0) + (lead >= 0)

    card, found = scores.cards[entry], []
    for at, line in enumerate(card):
        is_return_game = at > 0 and (card[at - 1].round, card[at - 1].opponent) == (line.round, line.opponent)
        found.append(halves(line, scores.gained[entry][at], is_return_game))
    return added(found, 2)


def pairing_number(scores: Scores, entry: int, _: Modifiers) -> Value:
    """7.8."""
    return Value(scores.numbers[entry])


def _games(scores: Scores, entry: int, counts: Callable[[Line], bool]) -> Value:
    return added([int(counts(line) and _over_the_board(scores, line)) for line in scores.cards[entry]])


def _over_the_board(scores: Scores, line: Line) -> bool:
    """15.2: a round robin's forfeit is a game, though since 2026 only for its winner."""
    if line.outcome is Outcome.FORFEIT_LOSS:
        return scores.round_robin and not scores.edition.forfeits_set_apart
    return line.outcome in PLAYED or (scores.round_robin and line.outcome is Outcome.FORFEIT_WIN)
