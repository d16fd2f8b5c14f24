"""A club's own Elo rating. All games of an event are rated from the ratings at its start."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.rating.change import RatedGame, RatingChange, change_from, highest_rating, round_half_away
from tdtool.tournament.model import ClubRules, RatingInputs


def expected_score(difference: int) -> Fraction:
    """The logistic curve, for own rating less the opponent's. The two sides' values add up to exactly 1."""
    higher = Fraction(1 / (1 + 10 ** (-abs(difference) / 400)))
    return higher if difference >= 0 else 1 - higher


def starting_rating(inputs: RatingInputs, rules: ClubRules) -> int:
    return rules.start_rating if inputs.rating is None else inputs.rating


def k_factor(inputs: RatingInputs, rules: ClubRules) -> tuple[int, str]:
    if inputs.k is not None:
        return inputs.k, "as given"
    if rules.k is not None:
        return rules.k, "the club's K"
    if inputs.games is not None and inputs.games < 30:
        return 40, "fewer than 30 games"
    if highest_rating(inputs) >= 2400:
        return 10, "has reached 2400"
    return 20, "established, under 2400"


def rate(inputs: RatingInputs, games: Sequence[RatedGame], rules: ClubRules) -> RatingChange:
    before, notes = starting_rating(inputs, rules), []
    if inputs.rating is None:
        inputs = replace(inputs, games=0)
        notes.append(f"New, starts at {before}")
    k, why_k = k_factor(inputs, rules)
    expected = tuple(expected_score(before - game.opponent_rating) for game in games)
    change = change_from(k, games, expected)
    floor = rules.floor if inputs.floor is None else inputs.floor
    if before + change < floor:
        change = Fraction(floor - before)
        notes.append(f"{'Raised to' if before < floor else 'Held at'} the floor of {floor}")
    after = round_half_away(before + change)
    return RatingChange(before, after, change, k, why_k, tuple(games), expected, "; ".join(notes))
