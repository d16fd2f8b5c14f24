"""FIDE standard, rapid and blitz ratings (handbook B.02). Articles are those of the standard regulations."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from tdtool.rating import fide_tables
from tdtool.rating.change import (
    RatedGame,
    RatingChange,
    change_from,
    games_by_person,
    highest_rating,
    round_half_away,
    round_half_up,
)
from tdtool.rating.fide_periods import rate_by_period
from tdtool.tournament.model import Entry, Event, RatingInputs, Section
from tdtool.tournament.notation import count_of, decimal_text, points_text, signed_text
from tdtool.tournament.results import total
from tdtool.tournament.ties import match_of, won_in_round

STANDARD = "fide"
WIDEST_DIFFERENCE = 400
MOST_K_TIMES_GAMES = 700
FIRST_RATING_GAMES = 5
NEW_K, USUAL_K, TOP_K = 40, 20, 10
NEW_GAMES, JUNIOR_AGE, JUNIOR_RATING, TOP_RATING = 30, 18, 2300, 2400
ONCE_STRONG = 1900  # from here, an earlier rating that lowered K is likely enough to be worth asking about
# 8.2: a first rating counts two draws against this rating, and is at most that one.
HYPOTHETICAL_OPPONENT, HIGHEST_FIRST_RATING = 1800, 2200


@dataclass(frozen=True, slots=True)
class Edition:
    since: datetime.date
    lowest_rating: int = 1400
    hypothetical_draws: int = 2
    one_game_capped: bool = False  # the 400-point rule helps a player in one game only
    uncapped_from: int | None = None  # own rating from which the 400-point rule does not apply
    one_k: int | None = None  # K is the same for everyone
    unrated_gap: tuple[int, int] | None = None  # a game is not rated at this gap, with a player above this rating


_OF_2022 = Edition(datetime.date(2022, 1, 1), lowest_rating=1000, hypothetical_draws=0, one_game_capped=True)
_OF_2024 = Edition(datetime.date(2024, 3, 1))
EDITIONS = (_OF_2022, _OF_2024, Edition(datetime.date(2025, 10, 1), uncapped_from=2650))
RAPID_AND_BLITZ_EDITIONS = (
    replace(_OF_2022, one_k=20),
    replace(_OF_2022, since=datetime.date(2022, 10, 1)),
    _OF_2024,
    Edition(datetime.date(2024, 12, 1), unrated_gap=(600, 2600)),
)


def edition_on(day: datetime.date, system: str = STANDARD) -> Edition:
    """The rules in force on a day. For a day before any that we hold, today's."""
    editions = EDITIONS if system == STANDARD else RAPID_AND_BLITZ_EDITIONS
    return next((edition for edition in reversed(editions) if edition.since <= day), editions[-1])


def k_factor(inputs: RatingInputs, age: int | None, edition: Edition) -> tuple[int, str]:
    """K and the reason for it (8.3.3). `age` is the one reached in the event's year."""
    if inputs.k is not None:
        return inputs.k, "as given"
    if edition.one_k:
        return edition.one_k, "the same for all"
    if highest_rating(inputs) >= TOP_RATING:
        return TOP_K, f"has reached {TOP_RATING}"
    if age is not None and age <= JUNIOR_AGE and highest_rating(inputs) < JUNIOR_RATING:
        return NEW_K, f"junior under {JUNIOR_RATING}"
    if inputs.games is not None and inputs.games < NEW_GAMES:
        return NEW_K, f"fewer than {NEW_GAMES} games"
    return USUAL_K, f"established, under {TOP_RATING}"


def rate_section(
    event: Event, section: Section, system: str, *, day: datetime.date, k: int | None = None
) -> dict[int, RatingChange]:
    entries, people = event.entries(), event.people_by_entry()
    inputs = {entry_id: _inputs(entry, system) for entry_id, entry in entries.items()}
    games = games_by_person(event, section, {entry_id: each.rating for entry_id, each in inputs.items()})
    inputs = inputs if k is None else {entry_id: replace(own, k=k) for entry_id, own in inputs.items()}
    one_month, lowest = partial(rate, day=day, system=system), edition_on(day, system).lowest_rating
    # Article 6 judges a match as a whole.
    monthly = {} if match_of(section) else rate_by_period(event, section, inputs, one_month, day.year, lowest)
    changes = {}
    for entry in section.entries:
        own = inputs[entry.id]
        counted, rule = _of_match(section, games[entry.person], inputs)
        change = monthly.get(entry.id) or rate(own, people[entry.id].birth_year, counted, day, system)
        if rule:
            working = (("Match", rule), *change.working)
            change = replace(change, note="; ".join(filter(None, [rule, change.note])), working=working)
        if own.rating != entry.inputs_for(system).rating:
            note = "; ".join(filter(None, ["Starts from the standard rating", change.note]))
            why_k = "new to this list" if k is None and change.k == NEW_K else change.why_k
            change = replace(change, note=note, why_k=why_k)
        changes[entry.id] = change
    return changes


def rate(
    inputs: RatingInputs, birth_year: int | None, games: Sequence[RatedGame], day: datetime.date, system: str = STANDARD
) -> RatingChange:
    """The change from an event that starts on `day`, and the rating on the next list (8.3)."""
    edition = edition_on(day, system)
    if inputs.rating is None:
        return _first_rating(inputs, games, edition)
    before = round_half_up(inputs.rating)
    counted = _rated(before, games, edition)
    k, why_k = k_factor(inputs, None if birth_year is None else day.year - birth_year, edition)
    assumed = _assumed(inputs, birth_year, k, edition) if counted else ()
    in_period = len(counted) + (inputs.period_games or 0)
    if k * in_period > MOST_K_TIMES_GAMES:
        why_k = f"{k} cut, as K × {in_period} games may not pass {MOST_K_TIMES_GAMES}"
        k = MOST_K_TIMES_GAMES // in_period
    expected = tuple(map(fide_tables.expected_score, differences(before, counted, edition)))
    change = change_from(k, counted, expected)
    in_all, notes = change, []
    if inputs.period_surplus and (elsewhere := k * Fraction(str(inputs.period_surplus))):
        in_all += elsewhere
        notes.append(f"With {signed_text(elsewhere, 2)} from other events")
    after = before + round_half_away(in_all)
    if left_out := len(games) - len(counted):
        notes.append(f"{count_of(left_out, 'game')} not rated: the gap is too wide")
    if after < edition.lowest_rating:  # 7.2.1: the rating is not held at the lowest
        notes.append(f"Under {edition.lowest_rating}: becomes unrated")
    working = (("Rounded once for the period", f"{before} {signed_text(in_all, 2)} gives {after}"),)
    return RatingChange(
        before, after, change, k, why_k, tuple(counted), expected, "; ".join(notes), assumed=assumed, working=working
    )


def differences(rating: int, games: Sequence[RatedGame], edition: Edition) -> list[float]:
    """8.3.1. Each side is judged alone, by its own rating."""
    actual = [rating - game.opponent_rating for game in games]
    if edition.uncapped_from is not None and rating >= edition.uncapped_from:
        return actual
    most = WIDEST_DIFFERENCE
    capped = [most if each > most else -most if each < -most else each for each in actual]
    if edition.one_game_capped and actual:
        widest = actual.index(max(actual))
        return [each if index == widest else max(each, actual[index]) for index, each in enumerate(capped)]
    return capped


def _inputs(entry: Entry, system: str) -> RatingInputs:
    """Rapid and blitz 7.2.1: with no rating on that list, a player is rated from their standard rating."""
    inputs, standard = entry.inputs_for(system), entry.own_inputs(STANDARD)
    if system != STANDARD and inputs.rating is None and standard.rating and not standard.unrated:
        return replace(inputs, rating=standard.rating, k=entry.own_inputs(system).k or NEW_K)
    return inputs


def _of_match(
    section: Section, games: list[RatedGame], inputs: Mapping[int, RatingInputs]
) -> tuple[list[RatedGame], str]:
    """The games that article 6 leaves to be rated, and what it did. It touches only the games of a match."""
    match = match_of(section)
    if match is None:
        return games, ""
    others = [game for game in games if game.opponent not in match.players]
    if any(inputs[side].rating is None for side in match.players):
        return others, "A match with an unrated player is not rated (6.1)"
    won = won_in_round(section)
    late = [game for game in games if won and game.round > won and game not in others]
    if not late:
        return games, ""
    if section.rules.knockout.rate_all_games:
        return games, f"The match was won with game {won}; FIDE has agreed to rate the rest (6.2)"
    rule = f"{count_of(len(late), 'game')} not rated: the match was won with game {won} (6.2)"
    return [game for game in games if game not in late], rule


def _rated(rating: float, games: Sequence[RatedGame], edition: Edition) -> Sequence[RatedGame]:
    if edition.unrated_gap is None:
        return games
    gap, above = edition.unrated_gap
    return [
        game for game in games if abs(rating - game.opponent_rating) < gap or max(rating, game.opponent_rating) <= above
    ]


def _assumed(inputs: RatingInputs, birth_year: int | None, k: int, edition: Edition) -> tuple[tuple[str, str], ...]:
    """Only what would have given another K had it been otherwise."""
    by_rule, highest = inputs.k is None and not edition.one_k, highest_rating(inputs)
    guesses = (
        (by_rule and k == USUAL_K and inputs.games is None, "games", f"{NEW_GAMES}+ games"),
        (by_rule and k == USUAL_K and birth_year is None and highest < JUNIOR_RATING, "born", "not a junior"),
        (by_rule and k != TOP_K and inputs.peak is None and highest >= ONCE_STRONG, "peak", "no higher peak"),
        (inputs.period_games is None, "period_games", "no other event this month"),
    )
    return tuple((key, taken) for applies, key, taken in guesses if applies)


def _first_rating(inputs: RatingInputs, games: Sequence[RatedGame], edition: Edition) -> RatingChange:
    """7.1.4 and 8.2, over this event's games and those of earlier events that are pooled with them."""
    earlier = (inputs.pooled_games or 0) if inputs.pooled_average else 0
    assumed = (("pooled_games", "no earlier games"),) if games and not earlier else ()
    unrated = RatingChange(games=tuple(games), assumed=assumed)
    count, score = len(games) + earlier, unrated.score + Fraction(str(inputs.pooled_score or 0)) * bool(earlier)
    if not count:
        return replace(unrated, note="Unrated")
    if not score:
        return replace(unrated, note="Unrated: a first event with no points is disregarded")
    if count < FIRST_RATING_GAMES:
        return replace(unrated, note=f"Unrated: {count} of the {FIRST_RATING_GAMES} games needed")
    ratings = total(Fraction(game.opponent_rating) for game in games)
    ratings += earlier * Fraction(str(inputs.pooled_average or 0))
    rating, working = _first_rating_from(ratings, count, score, edition)
    if rating < edition.lowest_rating:
        return replace(unrated, note=f"Unrated: {rating} is under {edition.lowest_rating}", working=working)
    return replace(unrated, after=rating, note="First rating", working=working)


def _first_rating_from(
    ratings: Fraction, count: int, score: Fraction, edition: Edition
) -> tuple[int, tuple[tuple[str, str], ...]]:
    draws = edition.hypothetical_draws
    working = [("Against rated opponents", f"{points_text(score)} of {count}")]
    ratings, count, score = ratings + draws * HYPOTHETICAL_OPPONENT, count + draws, score + Fraction(draws, 2)
    average, share = ratings / count, min(score / count, Fraction(1))
    if draws:
        working.append((f"With two draws against {HYPOTHETICAL_OPPONENT}", f"{points_text(score)} of {count}"))
    working.append(("Average of the opponents", decimal_text(round(average, 2))))
    if not draws and 2 * score > count:
        above: Fraction | int = 20 * (2 * score - count)
        working.append(("20 for each half point above 50%", signed_text(above)))
    else:
        above = fide_tables.rating_difference(share)
        working.append((f"Table 8.1.1 for {fide_tables.percentage(share)}%", signed_text(above)))
    rating = round_half_up(average + above)
    if draws and rating > HIGHEST_FIRST_RATING:
        return HIGHEST_FIRST_RATING, (*working, ("First rating", f"{rating}, held at {HIGHEST_FIRST_RATING}"))
    return rating, (*working, ("First rating", str(rating)))
