import pytest
from hypothesis import given

from tdtool.rating.systems import rate_section
from tdtool.tournament.model import ClubRules
from tests.events import changed, random_event, seeds, table


def rate(event, **options):
    return [each.rating for each in rate_section(event, event.sections[0], "elo", **options).players]


def test_1200_beats_1600_with_k_20():
    winner, loser = rate(table("No,Name,Rating,R1\n1,A,1200,2w1\n2,B,1600,1b0"), k=20)
    assert float(winner.change) == pytest.approx(20 * 10 / 11)
    assert (round(float(winner.change), 1), winner.after, loser.after) == (18.2, 1218, 1582)


def test_2500_draws_2500():
    assert [(each.change, each.after) for each in rate(table("Name,Rating,R1\nA,2500,D2\nB,2500,D1"), k=20)] == [
        (0, 2500)
    ] * 2


def test_k_by_rule_by_club_and_by_player():
    event = table("Name,Rating,Games,Peak,K\nA,1500,29,,\nB,1500,30,,\nC,2390,,2400,\nD,1500,,,32\nE,,,,")
    by_name = sorted(rate_section(event, event.sections[0], "elo").players, key=lambda each: each.person.name)
    assert [each.rating.k for each in by_name] == [40, 20, 10, 32, 40]
    assert sorted(each.k for each in rate(changed(event, club_rules=ClubRules(k=16)))) == [16, 16, 16, 16, 32]


def test_the_floor_holds_for_the_club_and_for_one_player():
    event = table("No,Name,Rating,Floor,R1\n1,A,105,,L2\n2,B,105,,W1\n3,C,1403,1400,L4\n4,D,1403,,W3")
    assert [(each.after, each.change) for each in rate(event)] == [(100, -5), (115, 10), (1400, -3), (1413, 10)]


def test_an_unrated_player_starts_at_the_clubs_start_rating():
    event = changed(table("No,Name,Rating,R1\n1,A,1000,L2\n2,B,,W1"), club_rules=ClubRules(start_rating=1000))
    assert [(each.before, each.after) for each in rate(event)] == [(1000, 990), (1000, 1020)]


@given(seeds)
def test_with_one_k_the_changes_add_up_to_nothing(seed):
    assert sum(each.change for each in rate(random_event(seed, odd=False), k=24)) == 0
