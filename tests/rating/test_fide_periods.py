"""An event of several months. Expected scores are from table 8.1.2, first ratings by 8.2."""

from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.rating.systems import rate_section
from tests.events import changed, new_event, with_entries, with_inputs, with_round
from tests.filings import day


def duel(results, days, ratings=(2000, 2000)):
    event = with_entries(with_entries(new_event(2), [1], rating=ratings[0]), [2], rating=ratings[1])
    for result in results:
        event = with_round(event, (1, 2, result))
    return changed(event, round_dates=tuple(days))


def ratings(event):
    return [each.rating for each in rate_section(event, event.sections[0], "fide", day=day(1, 1)).players]


def test_thirty_days_are_one_period_and_thirty_one_are_not():
    assert ratings(duel(["1-0"] * 2, [day(1, 20), day(2, 18)]))[0].after == 2020
    assert ratings(duel(["1-0"] * 2, [day(1, 20), day(2, 19)]))[0].after == 2019  # 2010 + 20 × (1 − .53)


def test_k_is_capped_by_the_games_of_a_month_and_falls_after_thirty_games():
    event = duel(["="] * 19 + ["1-0"], [day(1, 5)] * 10 + [day(3, 5)] * 10)
    assert [step.k for step in ratings(with_inputs(event, 1, "fide", games=5))[0].steps] == [40, 40]
    assert [step.k for step in ratings(with_inputs(event, 1, "fide", games=20))[0].steps] == [40, 20]


def test_a_newcomers_months_are_pooled_and_then_rated():
    event = duel(["="] * 5 + ["1-0"], [day(1, 5)] * 3 + [day(2, 5)] * 2 + [day(3, 5)], (None, 1800))
    newcomer, other = ratings(event)
    assert (newcomer.before, newcomer.after, other.after) == (None, 1820, 1790)
    assert read_file(export(event, event.sections[0], "xlsx").data, "event.xlsx").event == event
