"""The check before a report."""

from dataclasses import replace

import pytest

from tdtool.formats.federation.findings import findings
from tdtool.tournament import extra_games, play
from tdtool.tournament.model import ASSIGNED, Round
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tests import halls, knockouts
from tests.events import changed, new_event, with_entries, with_people, with_round
from tests.filings import DETAILS, day, fit, with_game

PLAYED = with_round(new_event(4, planned_rounds=1, round_dates=(day(5, 1),)), (1, 3, "1-0"), (4, 2, "="))
FIDE, US = fit(PLAYED, "fide"), fit(PLAYED, "uschess")
UNDATED = changed(US, round_dates=())
DRAFT = play.add_round(changed(US, planned_rounds=2), 1, Round(2, published=False))


def found(event):
    return [f"{each.weight.name} {each.page} {each.field}: {each.text}" for each in findings(event)]


def repeated(rounds, system, **settings):
    event = new_event(2, planned_rounds=rounds, **settings)
    for _ in range(rounds):
        event = with_round(event, *[(1, 2, "=")] * event.sections[0].rules.games)
    return fit(event, system)


def test_an_event_in_order_has_none():
    assert found(FIDE) == found(US) == found(fit(new_event(3), "elo", details=replace(DETAILS, city=""))) == []


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (with_game(US, 1, result=None), "STOPS round : No result"),
        (with_game(FIDE, 1, result=None, pairing_result=parse_result("=")), "STOPS round : Only a temporary"),
        (extra_games.add_extra_game(US, 1, 1, 1, 2), "STOPS round : No result"),
        (DRAFT, "FROWNED_ON round : A draft"),
        (changed(US, planned_rounds=2), "FROWNED_ON round : Still to be played"),
        (with_game(US, 1, result=parse_result("½-0")), "FROWNED_ON round : Will not be rated"),
        (with_game(US, 1, result=parse_result("1-0 unrated")), "FROWNED_ON round : An unrated game"),
        (with_game(FIDE, 1, result=parse_result("0-0")), "FROWNED_ON round : A rated result that does not add up"),
        (with_game(FIDE, 1, colours_known=False), "REJECTED round : The colours"),
        (with_game(FIDE, 1, rating_result=parse_result("=")), "FROWNED_ON round : Reported as corrected"),
        (replace(US, details=replace(DETAILS, affiliate="")), "REJECTED details affiliate: Not given"),
        (replace(US, name="N" * 36), "FROWNED_ON details name: Cut to 35"),
        (replace(FIDE, arbiter=""), "REJECTED details arbiter: Not given"),
        (replace(FIDE, federation="Norway"), "REJECTED details federation: Not three letters"),
        (replace(UNDATED, end=None), "REJECTED details end: Not given"),
        (replace(US, start=day(5, 2)), "REJECTED dates : Dated outside"),
        (changed(FIDE, round_dates=()), "FROWNED_ON dates : Rounds without a date"),
        (replace(US, time_control=""), "REJECTED details time_control: No time control"),
        (changed(US, time_control="quickish"), "REJECTED details time_control-1: The time control “quickish”"),
        (replace(US, time_control="G/3;d1"), "REJECTED details time_control: G/3;d1 is too fast"),
        (replace(US, time_control="G/24;d5"), "FROWNED_ON details time_control: G/24;d5 is rated as"),
        (replace(FIDE, time_control="49+10"), "REJECTED details time_control: A time control of 59 minutes"),
        (replace(FIDE, time_control="59+30"), "REJECTED details time_control: Players rated 1800"),
        (
            replace(with_entries(FIDE, [1], rating=2400), time_control="89+30"),
            "REJECTED details time_control: Players rated 2400",
        ),
        (replace(FIDE, time_control="25/90, SD/30"), "REJECTED details time_control: The first period"),
        (changed(FIDE, time_control="2-day to round 1: 25+5"), "REJECTED details time_control-1: A time control of 30"),
        (with_people(US, [2], uschess_id=None), "REJECTED roster uschess_id: No US Chess ID"),
        (with_people(US, [2], uschess_id="1234567"), "REJECTED roster uschess_id: A US Chess ID that is not eight"),
        (with_people(FIDE, [2], fide_id="12"), "REJECTED roster fide_id: A FIDE ID that is not"),
        (with_people(US, [2], name="李 明"), "REJECTED roster name: A name that is not in Latin"),
        (with_people(FIDE, [2], name="N" * 34), "FROWNED_ON roster name: A name that is cut to 33"),
        (with_entries(US, [2], rating_source=ASSIGNED), "FROWNED_ON roster rating: Reported as unrated"),
        (
            with_entries(FIDE, [2], rating=1399),
            "FROWNED_ON roster rating: Reported as unrated: FIDE has no rating under",
        ),
        (repeated(17, "uschess", rules=PairingRules(games=2)), "REJECTED dates : Open has 34 rounds"),
        (repeated(4, "fide", round_dates=(day(5, 1),) * 4), "REJECTED dates : 4 rounds in a day"),
        (with_entries(fit(knockouts.match(2, "1="), "uschess"), [2], rating=1900), "REJECTED roster : A match needs"),
    ],
)
def test_one_fault_gives_one_finding(event, expected):
    (only,) = found(event)
    assert only.startswith(expected)


def test_a_newcomer_to_fide_needs_birth_federation_and_sex():
    fields = {each.field for each in findings(with_people(FIDE, [2], fide_id=None, sex="w")) if each.entry == 2}
    assert fields - {"fide_id"} == {"born", "federation"}


def test_two_people_with_one_id_are_both_named_but_one_person_may_enter_two_sections():
    assert [each.entry for each in findings(with_people(US, [2], uschess_id="30000001"))] == [1, 2]
    twice = with_people(fit(halls.two_sections(2, 2), "uschess"), [3], uschess_id="30000001", name="P1")
    assert not [each for each in findings(twice) if each.entry]


def test_an_id_is_missed_before_play_but_not_that_of_someone_who_never_came():
    event = with_people(fit(new_event(3, planned_rounds=1), "uschess"), [3], uschess_id=None)
    assert [each.entry for each in findings(event) if each.entry] == [3]
    assert found(with_round(event, (1, 2, "="))) == []


def test_an_extra_game_with_a_player_of_an_unrated_section_is_named_as_left_out():
    event = fit(halls.played(halls.two_sections(2, 2, planned_rounds=1), 1, (1, 2)), "uschess")
    event = extra_games.add_extra_game(event.with_section(replace(event.section(2), rating_systems=())), 1, 1, 1, 3)
    assert found(event) == ["FROWNED_ON round : Left out, as US Chess does not rate the section of one player"]
