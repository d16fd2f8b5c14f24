"""Expected values are the examples of Glickman and Doan's paper, or follow by hand from the rule that is named."""

import random
from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tdtool.rating import uschess
from tdtool.rating.change import RatedGame
from tdtool.rating.systems import rate_section
from tdtool.rating.uschess import floors, formulas, starts
from tdtool.rating.uschess.time_control import is_dual_rated
from tdtool.tournament.model import Entry, Event, Game, Person, RatingInputs, Round, Section, Streak
from tdtool.tournament.notation import parse_result
from tests.events import changed, random_event, seeds, table, with_inputs
from tests.running import run_json

DAY = date(2026, 5, 1)
RULES = uschess.rules_on(DAY)
QUAD = """
    No,Name,Rating,Games,Birth,R1,R2,R3
    1,A,1700,,,W4,W3,W2
    2,B,1650,12,,D3,W4,L1
    3,C,1500,5,,D2,L1,L4
    4,D,,,1970,L1,L2,W3
"""


def games(*results):
    return [RatedGame(n, n, rating, Fraction(score)) for n, (rating, score) in enumerate(results, start=1)]


def one(results, system="uschess", day=DAY, options=None, **inputs):
    return uschess.rate_player(RatingInputs(**inputs), games(*results), system, day=day, **options or {})


def rated(event, system="uschess", section=0, **options):
    return uschess.rate(event, event.sections[section], system, day=DAY, **options)


def figure(change, label):
    return float(dict(change.working)[label].split(":")[0])


def test_a_whole_section():
    changes = rated(table(QUAD))
    assert figure(changes[4], "First estimate") == 1437.5
    assert [figure(each, "First pass") for each in changes.values()] == [1739.07, 1628.42, 1435.94, 1483.33]
    assert [each.exact for each in changes.values()] == approx([1735.70, 1630.17, 1443.85, 1467.81], abs=0.005)
    assert [game.opponent_rating for game in changes[1].games] == approx([1483.33, 1435.94, 1628.42], abs=0.005)
    assert [each.note for each in changes.values()] == ["", *(f"Provisional, {n} games" for n in (15, 8, 3))]


def test_the_command(tmp_path):
    (path := tmp_path / "quad.csv").write_text(QUAD.replace(" ", ""))
    players = run_json("rate", path, "--system", "uschess", "--date", DAY)["players"]
    assert [(each["before"], each["after"], each["games"]) for each in players] == [
        (1700, 1736, 3), (1650, 1630, 3), (1500, 1444, 3), (None, 1468, 3),
    ]  # fmt: skip
    assert [each["change"] for each in players] == approx([35.70, -19.83, -56.15, None], abs=0.005)
    assert [each["k"] for each in players] == approx([800 / 23.01, 800 / 15, None, None], abs=0.01)


@pytest.mark.parametrize(
    ("rating", "count", "day", "expected"),
    [
        (1700, 30, DAY, 20.01),
        (1700, 12, DAY, 12),
        (2356, None, DAY, 50),
        (2400, 40, DAY, 40),
        (1700, None, date(2013, 5, 7), 50 / 3.5**0.5),
    ],
)
def test_effective_games(rating, count, day, expected):
    assert formulas.effective_games(rating, count, uschess.rules_on(day)) == approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("rating", "effective", "streak", "opponents", "score", "expected"),
    [
        (1200, 6, None, [1100, 1300, 1400], 2, 1266.67),
        (1200, 6, None, [1100, 1300, 1750], 2, 1300),
        (500, 0, None, [400] * 4, 4, 800),
        (1000, 0, None, [400] * 4, 4, 1000),
        (1300, 0, None, [200, 1500], 1, 1100),
        (1200, 3, Streak.WINS, [1500], 1, 1900),
        (1200, 3, Streak.LOSSES, [900], 0, 500),
        (1300, 0, None, [2600], 1, 2700),
    ],
)
def test_special_formula(rating, effective, streak, opponents, score, expected):
    assert formulas.special_rating(rating, effective, opponents, score, streak) == approx(expected, abs=0.005)


@settings(max_examples=300)
@given(st.integers(100, 2600), st.integers(0, 8), st.lists(st.integers(100, 2300), min_size=1), st.data())
def test_special_formula_gives_the_rating_that_expects_the_score(rating, count, opponents, data):
    score = data.draw(st.integers(0, 2 * len(opponents))) / 2
    found = formulas.special_rating(rating, count, opponents, score)
    expected = sum(min(1, max(0, 0.5 + (found - each) / 800)) for each in [rating] * count + opponents)
    assert expected == approx(score + count / 2, abs=1e-6)
    assert found >= rating - 1e-6 or score < len(opponents)
    assert found <= rating + 1e-6 or score > 0


def test_the_formula_goes_by_games_played_not_by_effective_games():
    assert formulas.effective_games(200, 9, RULES) < 8
    assert one([(200, 1)], rating=200, games=9).k is not None
    assert one([(200, 1)], rating=200, games=8).k is None
    assert one([(200, 1)], rating=200, games=20, streak=Streak.LOSSES).k is None


@pytest.mark.parametrize(
    ("count", "played", "k"), [(20, 4, 33.33), (20, 6, 30.77), (20, 10, 26.67), (50, 4, 14.81), (500, 10, 13.33)]
)
def test_k(count, played, k):
    assert one([(2400, 0.5)] * played, rating=2400, games=count).k == approx(k, abs=0.005)


@pytest.mark.parametrize(
    ("system", "rating", "numerator"),
    [("uschess", 2200, 800), ("uschess", 2400, 400), ("uschess", 2600, 200), ("uschess-quick", 2400, 800)],
)
def test_dual_rated_k(system, rating, numerator):
    assert one([(2400, 1)], system, options={"dual": True}, rating=rating, games=30).k == approx(numerator / 31)


def test_a_section_is_dual_by_its_systems_or_its_time_control():
    event = table("Name,Rating,R1\nA,2600,W2\nB,2600,L1")
    both = changed(event, rating_systems=("uschess", "uschess-quick"))
    events = (event, both, replace(event, time_control="G/45;d5"), replace(event, time_control="G/90;d5"))
    assert [rated(each)[1].k * 51 for each in events] == approx([800, 200, 200, 800])
    own_clocks = changed(events[2], time_control="G/90;d5"), changed(events[3], time_control="G/45;d5")
    assert [rated(each)[1].k * 51 for each in own_clocks] == approx([800, 200])
    assert dict(rated(both, "uschess-quick")[1].assumed)["rating"] == "the rating for pairing"


def test_time_controls():
    dual = ["G/60;d5", "G/25 d5", "G/30", "25+5", "G/45;inc15", "G/50;+10", "30/30,SD/30;d5", "45 min + 10 sec"]
    other = ["", "G/61;d5", "G/24 d5", "90+30", "40/90,SD/30;d5", "G/30;d5 online", "Round 1: G/60;d5, then G/90"]
    assert [text for text in dual + other if is_dual_rated(text)] == dual


def test_only_a_k_meant_for_us_chess_applies():
    event = table("Name,Rating,K,R1\nA,2400,10,W2\nB,2400,10,L1")
    assert rated(event)[1].k == approx(800 / 51)
    own = with_inputs(event, 1, "uschess", k=24)
    assert (rated(own)[1].k, rated(own, k=32)[1].k) == (24, 32)


@pytest.mark.parametrize(
    ("opponents", "paid"), [("ab", False), ("abc", True), ("aab", False), ("aabb", True), ("aaabc", False)]
)
def test_when_a_bonus_is_paid(opponents, paid):
    wins = [RatedGame(1, ord(each), 1800, Fraction(1)) for each in opponents]
    change = uschess.rate_player(RatingInputs(1800), wins, "uschess", day=DAY, k=40)
    gain = 20 * len(opponents)
    assert (change.bonus, change.change) == ((gain - 20, 2 * gain - 20) if paid else (0, gain))


@pytest.mark.parametrize(
    ("day", "threshold"),
    [
        *[("2008-06-05", 10), ("2008-06-06", 6), ("2012-08-03", 8), ("2014-03-20", 10), ("2015-06-01", 12)],
        *[("2017-06-01", 14), ("2023-01-31", 14), ("2023-02-01", 12), ("2024-12-31", 12), ("2025-01-01", 10)],
    ],
)
def test_the_bonus_threshold_goes_by_date(day, threshold):
    assert one([(1800, 1)] * 9, day=date.fromisoformat(day), rating=1800, k=20).bonus == 90 - 3 * threshold


def test_a_given_bonus_threshold_comes_before_the_date():
    event = changed(table(QUAD), bonus_threshold=0)
    assert rated(event)[1].bonus == approx(rated(event)[1].change / 2)
    assert rated(event, bonus=50)[1].bonus == 0


def test_a_backdated_threshold_is_pointed_out():
    event = table(QUAD)

    def warnings(day):
        return "".join(rate_section(event, event.sections[0], "uschess", day=day).warnings)

    assert "from 12 to the 10" in warnings(date(2025, 3, 21))
    assert warnings(DAY) == ""


def test_while_ratings_were_whole_numbers_a_win_gained_a_point():
    assert [one([(800, 1)], day=day, rating=2000).after for day in (date(2014, 8, 31), DAY)] == [2001, 2000]


@pytest.mark.parametrize(
    ("born", "adult", "rating"),
    [
        ("2014-05-01", None, 600),
        ("1970", None, 1300),
        (None, None, 750),
        (None, True, 1300),
        ("2025-01-01", None, 750),
    ],
)
def test_a_start_from_age(born, adult, rating):
    assert starts.age_rating(born, adult, DAY) == approx(rating)


def test_age_goes_by_the_last_day_and_not_by_the_day_of_the_rules():
    event = replace(table("Name,Rating,Birth,R1\nA,,2008-05-01,W2\nB,100,,L1"), end=date(2020, 5, 1))
    assert rated(event)[1].exact == approx(600)


@pytest.mark.parametrize(
    ("system", "rating", "expected"),
    [
        *[("fide", 2000, (2060.4, 5)), ("fide", 2100, (2162, 10)), ("cfc", 1000, (700, 5))],
        *[("cfc", 1150, (822, 5)), ("cfc", 1610, (1414.1, 5)), ("cfc", 2000, (1960, 5))],
        *[("uschess", 1500, (1500, 10)), ("uschess-blitz", 1500, (1500, 5))],
    ],
)
def test_conversions(system, rating, expected):
    assert starts.converted(system, RatingInputs(rating), RULES) == approx(expected)


def test_the_papers_example_of_blending():
    """It starts an online rating, for which Blitz counts 10 games. Over the board it counts 5: half the weight."""
    born, last_day = "2000-07-01", date(2020, 9, 1)
    others = {
        "uschess": RatingInputs(1759, rated_on=date(2018, 3, 25)),
        "uschess-quick": RatingInputs(1643, rated_on=date(2018, 1, 13)),
        "uschess-blitz": RatingInputs(1658, rated_on=date(2016, 7, 16)),
    }
    ages = [starts.age_rating(born, None, each.rated_on) for each in others.values()]
    assert ages == approx([886.52, 876.80, 802.05], abs=0.005)
    weights = [starts.weigh(*each, born, None, last_day, RULES).weight for each in others.items()]
    assert weights == approx([5.98, 2.74, 4.15 / 2], abs=0.005)
    start = starts.start_of(RatingInputs(), others, born, last_day, RULES)
    assert start.rating == approx((5.98 * 1759 + 2.74 * 1643 + 2.075 * 1658) / 10.795, abs=0.1)
    assert start.games == 10


def test_a_rating_counts_for_no_more_games_than_it_rests_on():
    event = with_inputs(table("Name,Rating,R1\nA,,D2\nB,1500,D1"), 1, "uschess-quick", rating=1500, games=3)
    change = rated(event)[1]
    assert (change.before, change.after, change.note) == (None, 1500, "Provisional, 4 games")


@pytest.mark.parametrize(
    ("inputs", "system", "floor"),
    [
        ({"peak": 1941}, "uschess", 1700),
        ({"peak": 1388}, "uschess", 100),
        ({"peak": 2700}, "uschess-blitz", 2100),
        ({"rating": 1999.51}, "uschess-quick", 1800),
        ({"rating": 1999.51, "games": 25}, "uschess", 100),
        ({"rating": 1999.49, "games": 26}, "uschess", 1700),
        ({"life_master": True}, "uschess", 2200),
        ({"life_master": True}, "uschess-quick", 100),
        ({"prize_limit": 1800}, "uschess", 1800),
        ({"prize_limit": 1050}, "uschess", 1100),
        ({"career_wins": 3, "career_draws": 1, "career_events": 10}, "uschess", 124),
        ({"career_wins": 30}, "uschess", 150),
        ({"floor": 1400, "peak": 1500}, "uschess", 1400),
    ],
)
def test_floors(inputs, system, floor):
    assert one([(1000, 0)], system, **{"rating": 1000, **inputs}).floor == floor


def test_the_lowest_earned_floor_was_once_1400():
    days = date(2010, 3, 31), date(2010, 4, 1)
    assert [floors.earned_floor(1550, uschess.rules_on(day)) for day in days] == [None, 1300]


def test_the_event_counts_towards_the_personal_floor():
    change = one([(100, 0.5), (100, 0), (100, 0)], rating=100)
    assert (change.after, change.note) == (103, "Held at the floor of 103")


def test_a_floor_does_not_change_the_opponents_rating():
    free, held = (rated(table(f"Name,Rating,Floor,R1\nA,1500,{floor},L2\nB,1500,,W1")) for floor in ("", 1500))
    assert (held[1].change, held[2].exact) == (0, free[2].exact)
    assert [dict(each.assumed).get("floor") for each in (free[1], free[2], held[1])] == [
        "no floor above 1300",
        None,
        None,
    ]


def test_byes_and_forfeits_change_nothing():
    changes = rated(table("Name,Rating,Floor,R1\nA,1500,1600,X2\nB,1500,,F1\nC,,,B"))
    assert [(each.after, each.change) for each in changes.values()] == [(1500, 0), (1500, 0), (None, None)]


def test_a_re_entry_is_one_player_to_itself_and_to_its_opponents():
    head = "No,Name,Rating,USCF ID,R1,R2,R3\n"
    once = rated(table(head + "1,A,1800,11,L2,L2,W3\n2,B,1500,,W1,W1,U\n3,C,1700,,U,U,L1"))
    rows = "1,A,1800,11,L2,U,U\n2,B,1500,,W1,W4,U\n3,C,1700,,U,U,L4\n4,{},1800,11,U,L2,W3"
    twice = rated(table(head + rows.format("A")))
    assert [twice[n].exact for n in (1, 2, 3, 4)] == [once[n].exact for n in (1, 2, 3, 1)]
    assert len(rated(table(head + rows.format("Someone else")))[1].games) == 1


def test_an_opponent_in_another_section_is_worth_their_own_first_pass():
    win = parse_result("1-0")
    a, b, c = (Entry(n, n, n, 1400 + 100 * n) for n in (1, 2, 3))
    first, second = Game(1, 1, 2, win), Game(2, 2, 3, win)
    people = tuple(Person(n, str(n)) for n in (1, 2, 3))
    together = Event("", people=people, sections=(Section(1, entries=(a, b, c), rounds=(Round(1, (first, second)),)),))
    sections = (
        Section(1, entries=(a,), rounds=(Round(1, (first,)),)),
        Section(2, entries=(b, c), rounds=(Round(1, (second,)),)),
    )
    apart = replace(together, sections=sections)
    assert rated(apart) | rated(apart, section=1) == rated(together)


def varied_event(seed):
    """Every kind of start and floor. Also each entry's floor, as far as it follows without arithmetic."""
    event, rng, lowest = random_event(seed), random.Random(seed), {}
    for entry in event.sections[0].entries:
        rating, count = rng.choice([None, 100, rng.uniform(100, 2600)]), rng.choice([None, None, 0, 3, 15])
        floor = rng.choice([None, int(rating or 900) // 100 * 100])
        streak, unrated = rng.choice([None, None, *Streak]), rating is None
        event = with_inputs(
            event, entry.number, "uschess", rating=rating, games=count, floor=floor, streak=streak, unrated=unrated
        )
        lowest[entry.id] = floor or 100
    return event, lowest


@given(seeds)
def test_no_rating_ends_under_its_floor(seed):
    event, lowest = varied_event(seed)
    for entry, change in rated(event).items():
        assert not change.games or change.exact >= change.floor >= lowest[entry]


@given(seeds)
def test_the_order_of_players_and_rounds_changes_not_a_digit(seed):
    (event, _), rng = varied_event(seed), random.Random(seed)
    section = event.sections[0]
    entries, rounds = (rng.sample(each, len(each)) for each in (section.entries, section.rounds))
    shuffled = changed(
        event,
        entries=tuple(replace(entry, number=number) for number, entry in enumerate(entries, start=1)),
        rounds=tuple(replace(each, number=number) for number, each in enumerate(rounds, start=1)),
    )
    assert {n: each.exact for n, each in rated(shuffled).items()} == {n: each.exact for n, each in rated(event).items()}
