"""FIDE ratings in an event that runs for months: each month is rated alone, from the list that the one before gave."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.rating.change import RatedGame, RatingChange, games_by_person, highest_rating
from tdtool.tournament.model import Event, RatingInputs, Section
from tdtool.tournament.notation import count_of, signed_text
from tdtool.tournament.periods import Period, round_periods, runs_for_months

Rate = Callable[[RatingInputs, int | None, Sequence[RatedGame]], RatingChange]  # one period; with the year of birth
IN_TIME = ("period_games", "each month reported in time, and no other event")


def rate_by_period(
    event: Event, section: Section, inputs: Mapping[int, RatingInputs], rate: Rate, year: int, lowest: int
) -> dict[int, RatingChange]:
    """By entry, for those who have played. Empty for an event that is rated as one.

    `rate` counts ages in `year`; `lowest` is the lowest rating that is published.
    """
    periods = round_periods(event, section)
    if len(set(periods.values())) < 2 or not runs_for_months(event, section):
        return {}
    played, people = games_by_person(event, section, dict.fromkeys(inputs, 0)), event.people_by_entry()
    games: dict[Period, dict[int, list[RatedGame]]] = defaultdict(lambda: defaultdict(list))
    for each in section.entries:
        for game in played[each.person]:
            games[periods[min(game.round, len(periods))]][each.id].append(game)
    now, months = dict(inputs), defaultdict[int, dict[Period, RatingChange]](dict)
    for period in sorted(games):
        listed = {entry: own.rating for entry, own in now.items() if own.rating is not None}
        for entry, own in games[period].items():
            met = [RatedGame(g.round, g.opponent, listed[g.opponent], g.score) for g in own if g.opponent in listed]
            born = people[entry].birth_year
            months[entry][period] = rate(now[entry], born and born - (period.year - year), met)
            now[entry] = _carried(now[entry], months[entry][period], lowest)
    return {entry: _together(own) for entry, own in months.items()}


def _carried(inputs: RatingInputs, month: RatingChange, lowest: int) -> RatingInputs:
    """What the next month starts from."""
    count = len(month.games)
    if month.after is None:
        earlier = (inputs.pooled_games or 0) if inputs.pooled_average else 0
        if not count or not (earlier or month.score):  # 8.2.1: a first event with no points is disregarded
            return inputs
        ratings = earlier * (inputs.pooled_average or 0) + sum(game.opponent_rating for game in month.games)
        score = (inputs.pooled_score or 0) * bool(earlier) + float(month.score)
        return replace(
            inputs, pooled_games=earlier + count, pooled_average=ratings / (earlier + count), pooled_score=score
        )
    if month.after < lowest:  # 7.2.1
        return RatingInputs()
    games = inputs.games if month.before is not None else inputs.pooled_games or 0
    return RatingInputs(month.after, None if games is None else games + count, inputs.k, int(highest_rating(inputs)))


def _together(months: Mapping[Period, RatingChange]) -> RatingChange:
    first, last = months[min(months)], months[max(months)]
    working = tuple((str(period), _month_text(month)) for period, month in months.items())
    steps = tuple(month for month in months.values() if month.k is not None and month.games)
    assumed = tuple((dict(first.assumed) | dict([IN_TIME])).items())
    if not steps:
        games = tuple(game for month in months.values() for game in month.games)
        rated = next((month for month in months.values() if month.after is not None), last)
        return replace(rated, games=games, assumed=assumed, working=working)
    return RatingChange(
        first.before,
        last.after,
        sum((Fraction(step.change or 0) for step in steps), Fraction()),
        steps[0].k,
        steps[0].why_k + ("" if steps[-1].k == steps[0].k else f"; later {steps[-1].k}"),
        tuple(game for step in steps for game in step.games),
        tuple(each for step in steps for each in step.expected),
        "; ".join(filter(None, ["First rating during the event" * (first.before is None), last.note])),
        assumed=assumed,
        working=working,
        steps=steps,
    )


def _month_text(month: RatingChange) -> str:
    games = count_of(len(month.games), "game")
    if month.change is None:
        return f"{games}. {month.note}{f': {month.after}' if month.after else ''}"
    return f"{games} with K {month.k}: {month.before} {signed_text(month.change, 2)} gives {month.after}"
