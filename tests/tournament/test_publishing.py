"""Names in surname order and shortened, and what the public does not get to see."""

import datetime
import random
from dataclasses import replace

import pytest

from tdtool.tournament import play
from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.model import Event, Person
from tdtool.tournament.names import shortened, shortened_apart, split_name, surname_first, surname_order
from tdtool.tournament.publishing import EVERYONE, for_the_public
from tdtool.tournament.results import ByeKind
from tests import halls
from tests.events import changed, every_feature


@pytest.mark.parametrize(
    ("name", "surname", "listed", "short"),
    [
        ("Smith, Anna", "Smith", "Smith, Anna", "S., Anna"),
        ("Anna Maria Smith", "Smith", "Smith, Anna Maria", "Anna Maria S."),
        ("Jan van der Berg", "van der Berg", "van der Berg, Jan", "Jan v."),
        ("Van Nguyen", "Nguyen", "Nguyen, Van", "Van N."),
        ("Leona Leon", "Leon", "Leon, Leona", "Leona L."),
        ("Tom Lee, Jr.", "Lee Jr.", "Lee Jr., Tom", "Tom L."),
        ("Пётр Иванов", "Иванов", "Иванов, Пётр", "Пётр И."),
        ("山田 太郎", "山田", "山田 太郎", "山. 太郎"),
        ("محمد عبد الله", "عبد الله", "عبد الله, محمد", "محمد ع."),
        ("Madonna", "Madonna", "Madonna", "Madonna"),
    ],
)
def test_a_name_written_either_way_round(name, surname, listed, short):
    assert (split_name(name)[0], surname_first(name), shortened(name)) == (surname, listed, short)


def test_surname_order_ignores_case_accents_and_apostrophes():
    names = [
        "Éva Ábel",
        "Adams, Zoe",
        "Łukasz Łach",
        "Lee, Al",
        "lee, bo",
        "Olsen, O",
        "Pat O'Neil",
        "Østby, A",
        "Ott, B",
    ]
    assert sorted(set(names), key=surname_order) == names


def test_a_surname_keeps_as_many_letters_as_tell_two_children_apart():
    names = ["Anna Smith", "Scott, Anna", "Anna Šmid", "Anna Li", "Anna Lindgren", "Anna Young", "Ben Smith"]
    short = ["Anna Smit.", "Sc., Anna", "Anna Šmid", "Anna Li", "Anna Lin.", "Anna Y.", "Ben S."]
    assert list(shortened_apart(names).values()) == short


@pytest.mark.parametrize("seed", range(5))
def test_different_names_stay_different_when_shortened(seed):
    rng = random.Random(seed)
    surnames = ("".join(rng.choices("abé'ß-", k=rng.randint(0, 5))) for _ in range(150))
    names = {surname_order(name): name for name in (f"A{each}x, {rng.choice(['Al', 'Bo'])}" for each in surnames)}
    assert len(set(shortened_apart(names.values()).values())) == len(names) > 50


@pytest.mark.parametrize(
    ("under", "known", "short"),
    [
        (None, {"born": "2020"}, False),
        (12, {"born": "2014-05-02"}, True),
        (12, {"born": "2014-05-01"}, False),
        (12, {"born": "2014"}, True),
        (12, {"born": "2013"}, False),
        (12, {"grade": 6}, True),
        (12, {"grade": 7}, False),
        (12, {}, False),
        (EVERYONE, {}, True),
    ],
)
def test_a_child_is_under_the_age_on_the_first_day(under, known, short):
    people = (Person(1, "Anna Smith", **known),)
    event = Event("Test", start=datetime.date(2026, 5, 1), people=people, short_names_under=under)
    assert for_the_public(event).people[0].name == ("Anna S." if short else "Anna Smith")


def test_nothing_private_is_left():
    event = every_feature()
    private = replace(event.people[0], contact="555-0199", family="clan-7", grade=11)
    section = event.sections[0].with_entry(replace(event.sections[0].entries[0], fee=Fee(4321, 8765)))
    event = replace(event.with_section(section), people=(private, *event.people[1:]))
    secrets = ["1990", "0123456", "00123", "555-0199", "clan-7", "grade=11", "4321", "8765", "By the door"]
    assert [each for each in secrets if each not in repr(event) or each in repr(for_the_public(event))] == []


def test_a_draft_is_taken_back_and_its_byes_are_requests_again():
    before = play.set_bye(halls.played(halls.field(5), 1), 1, 2, 5, ByeKind.HALF)
    first, second = halls.paired(before, 1).sections[0].rounds
    drafted = changed(halls.paired(before, 1), rounds=(first, replace(second, published=False)))
    assert for_the_public(drafted) == for_the_public(before)
