"""Filling players in from the official lists, and refreshing them."""

import datetime
from dataclasses import replace

import pytest

from tdtool.errors import Conflict
from tdtool.tournament import picking, refreshing, roster
from tdtool.tournament.listed import Listed, ListedRating
from tdtool.tournament.model import Person, RatingInputs, Section
from tdtool.tournament.problems import problems
from tdtool.tournament.refreshing import Difference
from tdtool.tournament.roster import RowEdit
from tests.events import new_event, table, with_round

SOURCE = "FIDE standard list of Nov 2026"


def fide(fide_id="101", name="Made-up, Ann", rating=2105, k=20, rapid=None, **details):
    ratings = {"fide": ListedRating(SOURCE, rating, k), "fide-rapid": ListedRating("Rapid", rapid, rapid and 40)}
    return Listed("fide", name, ratings, fide_id=fide_id, **details)


def member(rating):
    return Listed("uschess", "Made-up, Ann", {"uschess": rating}, None, "12000001", expires=datetime.date(2026, 4, 30))


def picked(event, *records, entry=None, section=1):
    return picking.pick(event, section, entry, records)[0]


def typed(event, **texts):
    return roster.edit_roster(event, 1, [RowEdit(1, texts)])


def first(event):
    return event.sections[0].entry(1)


def refreshed(event, *records, **options):
    return refreshing.refresh(event, 1, {"fide": {int(each.fide_id): each for each in records}}, ["fide"], **options)


def test_a_pick_fills_in_the_person_and_every_system():
    event = picked(new_event(0), fide(title="WFM", federation="ENG", born="1984", sex="w"))
    assert event.people == (Person(1, "Made-up, Ann", "WFM", "ENG", "101", born="1984", sex="w"),)
    assert (first(event).rating, first(event).rating_source) == (2105, SOURCE)
    assert first(event).rating_inputs == {"fide": RatingInputs(2105, k=20), "fide-rapid": RatingInputs(unrated=True)}


@pytest.mark.parametrize(
    ("systems", "rapid", "rating"),
    [(("elo", "fide-rapid", "fide"), 1990, 1990), (("fide-rapid",), None, 2105), (("elo",), 1990, None)],
)
def test_the_first_federation_system_gives_the_rating_for_pairing(systems, rapid, rating):
    assert first(picked(new_event(0, rating_systems=systems), fide(rapid=rapid))).rating == rating


def test_a_provisional_member_whose_membership_lapses():
    event = replace(new_event(0, rating_systems=("uschess",)), start=datetime.date(2026, 5, 1))
    counted, _, _ = picking.pick(event, 1, None, [member(ListedRating("US", 932, provisional=True, games=7))])
    assert first(counted).inputs_for("uschess") == RatingInputs(932, games=7)
    assert "ends on 30 Apr 2026" in problems(counted)[0].text
    assert "how many games" in picking.pick(event, 1, None, [member(ListedRating("US", 932, provisional=True))])[2][0]
    assert first(typed(counted, games="9")).inputs_for("uschess").games == 9


def test_a_player_in_the_roster_is_refused_but_their_namesake_is_not():
    event = picked(new_event(0), fide())
    with pytest.raises(Conflict, match=r"Made-up, Ann \(FIDE ID 101\) is already in the roster, as No. 1"):
        picked(event, fide())
    assert len(picked(event, fide("102")).people) == 2


def test_a_player_of_another_section_stays_one_person():
    event = picked(new_event(0), fide())
    event = picked(replace(event, sections=(*event.sections, Section(2, "Side"))), fide(), section=2)
    assert (len(event.people), len(event.entries())) == (1, 2)


def test_picking_the_namesake_instead_leaves_nothing_of_the_first():
    event = picked(picked(new_event(0), fide(title="WFM", born="1984")), fide("102", rating=None, k=None), entry=1)
    assert [(each.fide_id, each.title, each.born) for each in event.people] == [("102", None, None)]
    assert first(event).rating is None


def test_a_pick_keeps_a_whole_birth_date_and_an_assigned_rating():
    event = picked(typed(new_event(1), born="1984-02-03"), fide(rating=None, k=None, born="1984"), entry=1)
    assert (event.people[0].born, first(event).rating, first(event).inputs_for("fide").rating) == (
        "1984-02-03",
        2390,
        None,
    )


def test_a_retyped_rating_takes_the_lists_equal_one_with_it():
    entry = first(typed(picked(new_event(0), fide(rapid=1990)), rating="2150"))
    assert (entry.inputs_for("fide").rating, entry.inputs_for("fide-rapid").rating) == (2150, 1990)


def test_a_typed_k_wins_over_the_list_even_after_a_refresh():
    event = typed(picked(new_event(0), fide()), k="40")
    assert [first(each).inputs_for("fide").k for each in (event, refreshed(event, fide())[0])] == [40, 40]


def test_a_refresh_goes_by_id_and_accounts_for_everyone():
    event = table("""
        Name,Rating,FIDE ID,K
        Ann Madeup,1500,101,20
        Same Sam,1900,102,20
        "Made-up, Ann",1800,,
        Gone Gus,1700,999,
        Wrong Wilma,1600,103,""")
    after, report = refreshed(event, fide(), fide("102", "Sam, Same", 1900), fide("103", "Other, Otto"))
    assert (report.changed, report.unchanged) == ([("Ann Madeup", [Difference("Rating", 1500, 2105)])], 1)
    assert (report.without_id, report.not_found) == (["Made-up, Ann"], ["Gone Gus (FIDE ID 999)"])
    assert report.strangers == ["Wrong Wilma: FIDE ID 103 belongs to Other, Otto"]
    assert [each.rating for each in after.sections[0].by_number()] == [2105, 1900, 1800, 1700, 1600]


def test_a_second_refresh_changes_nothing():
    event = picked(new_event(0), fide())
    after, report = refreshed(event, fide())
    assert (after, report.changed, report.unchanged) == (event, [], 1)


def test_paired_players_keep_their_ratings_unless_the_director_says_otherwise():
    event = with_round(picked(new_event(2), fide(), entry=1), (1, 2, "1-0"))
    newer = fide(rating=2410, k=10, title="IM")
    after, report = refreshed(event, newer)
    assert (first(after), after.person(1).title) == (first(event), "IM")
    assert report.frozen == [("Made-up, Ann", [Difference("Rating", 2105, 2410), Difference("K", 20, 10)])]
    assert first(refreshed(event, newer, even_frozen=True)[0]).inputs_for("fide") == RatingInputs(2410, k=10)
    assert first(picked(event, newer, entry=1)).rating == 2105
