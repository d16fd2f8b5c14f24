"""Limits, duplicates, fees and the roster's columns for registration."""

import random
from itertools import combinations

import pytest
from rapidfuzz.distance import OSA

from tdtool.errors import BadInput
from tdtool.formats.event_json import write_json
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.tournament import bye_rules, check_in, moving, play, roster, sections
from tdtool.tournament.copying import copy_of
from tdtool.tournament.duplicates import twins
from tdtool.tournament.fees import fee_owed
from tdtool.tournament.model import ASSIGNED, Entry, Person
from tdtool.tournament.problems import problems, waive
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import RowEdit
from tests.events import table
from tests.halls import field, played, two_sections
from tests.playing import reimported
from tests.registering import FIRST_DAY, enter, weekend, with_rules

EXACT = {"age_on_first_day": True}


@pytest.mark.parametrize(
    ("rules", "texts", "problem"),
    [
        ({"under_rating": 1800}, {"rating": "1799"}, ""),
        ({"under_rating": 1800}, {"rating": "1700", "assigned": "1800"}, "Too strong"),
        ({"lowest_rating": 1800}, {"rating": "1800"}, ""),
        ({"lowest_rating": 1800}, {"rating": "1799"}, "Rated too low"),
        ({"lowest_rating": 1800}, {}, ""),
        ({"unrated": False}, {}, "Unrated"),
        ({"under_age": 12}, {"born": "2014-01-01"}, ""),
        ({"under_age": 12}, {"born": "2013-12-31"}, "Too old"),
        ({"lowest_age": 50}, {"born": "1976-12-31"}, ""),
        ({"lowest_age": 50}, {"born": "1977"}, "Too young"),
        ({"under_age": 12}, {}, "No birth date"),
        ({"under_age": 12, **EXACT}, {"born": "2014-05-02"}, ""),
        ({"under_age": 12, **EXACT}, {"born": "2014-05-01"}, "Too old"),
        ({"under_age": 12, **EXACT}, {"born": "2014"}, "Only a year"),
        ({"under_age": 12, **EXACT}, {"born": "2015"}, ""),
        ({"lowest_age": 50, **EXACT}, {"born": "1976-05-02"}, "Too young"),
        ({"highest_grade": 0}, {"grade": "K"}, ""),
        ({"highest_grade": 0}, {"grade": "1st"}, "In grade 1: the section ends at grade K"),
        ({"lowest_grade": 6}, {"grade": "K"}, "In grade K"),
        ({"highest_grade": 5}, {}, "No school grade"),
    ],
)
def test_the_edges_of_a_limit(rules, texts, problem):
    found = problems(enter(weekend(Open=rules), 1, "Ann", **texts))
    assert [each.text[: len(problem)] for each in found] == [problem] * bool(problem)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Müller, Jürgen", "jurgen muller", True),
        ("Wang Hao", "Hao Wang", True),
        ("Sample, John A", "Sample, John", True),
        ("Sample, J.", "John Sample", True),
        ("Sample, John", "Xample, John", True),
        ("Sample, John", "Sample, Jane", False),
        ("Li, Ann", "Lu, Ann", False),
        ("Player 1, Test", "Player 12, Test", False),
    ],
)
def test_names_that_are_alike(one, other, alike):
    assert bool(problems(enter(enter(weekend(A={}, B={}), 1, one), 2, other))) == alike


def test_the_index_of_names_finds_what_comparing_all_pairs_does():
    rng = random.Random(1)
    names = sorted({f"{''.join(rng.choices('bcdf', k=rng.choice([5, 6])))}, {rng.choice('AB')}nna" for _ in range(150)})
    plain = [name.replace(",", "") for name in names]
    expected = {(a, b) for a, b in combinations(range(len(names)), 2) if OSA.distance(plain[a], plain[b]) == 1}
    found = twins([(Person(n, name), Entry(n, n, n)) for n, name in enumerate(names)])
    assert len(expected) > 10
    assert {(twin.entry, later) for later, each in found.items() for twin in each} == expected


def test_ids_tell_namesakes_apart_and_one_id_under_two_names_holds_up_the_report():
    event = enter(weekend(("fide",)), 1, "Sample, Ann", fide_id="1")
    assert problems(enter(event, 1, "Sample, Ann", fide_id="2")) == []
    (same,), (other,) = (problems(enter(event, 1, name, fide_id="01")) for name in ("Ann Sample", "Other, Otto"))
    assert [(each.rejected_by, each.waiver) for each in (same, other)] == [(None, "duplicate"), ("fide", None)]


def test_a_no_show_has_no_problem_and_a_re_entry_is_no_duplicate():
    event = roster.withdraw(field(3), 1, 3)
    event = moving.re_enter(played(event, 1), 1, 2, 1)
    assert [(each.text, event.entries()[each.entry].person) for each in problems(event)] == [
        ("No FIDE ID", 1),
        ("No FIDE ID", 2),
    ]


def test_what_was_allowed_holds_for_that_section_and_that_event_only():
    event = with_rules(two_sections(2, 2, rating_systems=("elo",)), 1, under_rating=2390)
    allowed, _ = waive(event, 1, "rating")
    assert problems(allowed) == []
    for later in (moving.move_player(allowed, 1, 1, 2), copy_of(allowed, "Next", FIRST_DAY, with_players=True)):
        assert [(each.entry, each.field) for each in problems(later)] == [(1, "rating")]


def test_an_earlier_bye_that_was_insisted_on_does_not_put_a_later_one_on_the_list():
    event = play.set_bye(with_rules(field(2, rating_systems=("elo",)), most_byes=1), 1, 4, 1, ByeKind.HALF)
    assert problems(bye_rules.book(event, 1, 1, {2: ByeKind.HALF}, insist=True)[0]) == []
    assert len(problems(with_rules(event, last_bye_round=3))) == 1


def owed(event):
    return {e.id: cents for each in event.sections for e in each.entries if (cents := fee_owed(each, e, ()))}


def test_the_account_follows_the_player():
    event = with_rules(with_rules(two_sections(2, 2), 1, fee=6000, re_entry_fee=2500), 2, fee=4000)
    for entry, due in ((1, None), (2, 1000), (3, None), (4, None)):
        event = check_in.set_fee(event, entry, due, None)
    assert owed(event) == owed(moving.move_player(event, 1, 2, 2)) == owed(sections.join_sections(event, 1, 2)) == {}
    assert owed(moving.move_player(event, 2, 3, 1)) == {3: 2000}
    event = played(event, 1)
    assert owed(moving.move_player(event, 1, 1, 2)) == {5: -2000}
    again = moving.re_enter(event, 1, 2, 1)
    assert owed(again) == {5: 2500}
    assert sum(entry.fee.paid for entry in again.entries().values()) == 6000 + 1000 + 4000 + 4000


def test_an_assigned_rating_stands_in_for_a_published_one_until_it_is_cleared():
    def typed(event, **texts):
        return roster.edit_roster(event, 1, [RowEdit(1, texts)])

    def ratings(event):
        entry = event.entries()[1]
        return entry.rating, entry.rating_source == ASSIGNED, entry.inputs_for("uschess").rating

    raised = enter(weekend(), 1, "Ann", assigned="1600", rating="1200.40")
    assert ratings(raised) == (1600, True, 1200.4)
    assert ratings(typed(raised, rating="1650")) == (1650, True, 1200.4)
    assert ratings(typed(raised, assigned="")) == (1200, False, 1200.4)
    assert ratings(reimported(raised, "csv")) == (1600, True, 1200)
    for marking in ({"assigned": "1500"}, {"assigned_from": "ECF"}):
        assert ratings(typed(enter(weekend(), 1, "Ann", rating="1500"), **marking)) == (1500, True, None)


def test_the_new_columns_are_read_and_kept_but_contacts_are_not_passed_on():
    event = table("""
        Name,Rating,Grade,Family,E-mail,Phone,Fixed table,No odd bye,Assigned rating
        Ann,,K,Ng,ann@example.org,555 0100,7,yes,600
        Bob,900,11th,Ng,,555 0101,,,""")
    assert [(each.grade, each.family, each.contact) for each in event.people] == [
        (0, "Ng", "ann@example.org, 555 0100"),
        (11, "Ng", "555 0101"),
    ]
    ann = event.entries()[1]
    assert (ann.fixed_table, ann.exempt_from_bye, ann.rating, ann.rating_source) == (7, True, 600, ASSIGNED)
    event = check_in.set_fee(with_rules(event, fee=500, most_byes=0), 1, 300, 100)
    assert reimported(event, "json") == reimported(event, "xlsx") == event
    for extension in ("csv", "html", "trf", "pgn"):
        assert b"555 01" not in export(event, event.sections[0], extension).data


@pytest.mark.parametrize(
    ("text", "name", "rating"),
    [
        ("Name,Grade\nAnn,150\nBob,", "Ann", 150),
        ("Name,Grade\nAnn,1850\nBob,9\nCy,1700", "Ann", 1850),
        ("Name,Grade,Elo\nAnn,150,1825", "Ann", 1825),
        ("Name,Grade\nAnn,B", "Ann", None),
        ("Family,First name,Rating\nNg,Ann,1500", "Ng, Ann", 1500),
    ],
)
def test_headings_that_can_mean_two_things(text, name, rating):
    event = table(text)
    assert (event.people[0], event.entries()[1].rating) == (Person(1, name), rating)


@pytest.mark.parametrize(
    ("written", "nonsense"),
    [('"paid": 0', '"paid": -1'), ('"most_byes": null', '"most_byes": -1'), ('"grade": null', '"grade": 13')],
)
def test_a_file_cannot_hold_nonsense(written, nonsense):
    with pytest.raises(BadInput):
        read_file(write_json(field(1)).replace(written.encode(), nonsense.encode()), "event.json")
