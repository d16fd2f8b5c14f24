"""Awkward situations about who meets whom, and where."""

from dataclasses import replace
from fractions import Fraction

from tdtool.rating.systems import rate_section
from tdtool.standings.prizes import awards
from tdtool.standings.table import standings
from tdtool.standings.tiebreaks import parse_tiebreak
from tdtool.tournament import schedules
from tdtool.tournament.club_night import Order
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.prize_fund import Category, PrizeFund
from tdtool.tournament.tables import tables_of
from tests import seasons
from tests.events import with_entries, with_people, with_round
from tests.halls import field, finished, played, points, two_schedules, two_sections
from tests.playing import boards
from tests.web.desk import Desk

US = {"system": PairingSystem.USCHESS}


def meetings(desk):
    return {frozenset(pair) for pair in boards(desk.section.rounds[-1])}


def test_siblings_or_school_mates(client):
    """P1 and P2 are brothers, and win every game. Eight players would have them meet in round 3."""
    event = with_people(field(8, **US), [1, 2], family="Okafor")
    after_one = played(event, 1, (1, 5), (2, 6), (7, 3), (8, 4))
    desk = Desk(client, with_entries(after_one, [7, 8], withdrawn_from=2))
    desk.post("pair", round=2)
    assert {1, 2} not in meetings(desk)  # alone at the top, but only on plus one

    desk = Desk(client, played(after_one, 1, (1, 7), (2, 8), (3, 5), (4, 6)))
    page = desk.post("pair", round=3).text
    assert {1, 2} in meetings(desk)
    assert "are of one family or club, and meet: at their scores the wish to keep them apart has lapsed" in page
    assert "although" in desk.store.history(desk.id, 1)[0].summary

    desk.post("rounds/3/unpair")
    assert "Okafor" in desk.post("keep-apart/rules", family="always", club="no", lapses_at=2).text
    desk.post("pair", round=3)
    assert {1, 2} not in meetings(desk)


def test_an_odd_field(client):
    desk = Desk(client, with_entries(field(5, **US), [5], exempt_from_bye=True))
    assert "Add a house player" in desk.get("pair").text
    desk.post("pair", round=1)
    assert desk.section.rounds[0].odd_player == 4

    desk = Desk(
        client, field(3, **US, planned_rounds=2, prizes=PrizeFund(categories=(Category(cash=(400, 300, 200, 100)),)))
    )
    desk.post("house-players/add", name="House", rating="2500")
    event = played(desk.event, 1, (4, 1), (2, 3))
    desk = Desk(client, with_entries(event, [3], withdrawn_from=2))
    desk.post("pair", round=2)
    assert (meetings(desk), desk.section.rounds[1].byes) == ({frozenset((1, 2))}, ())
    event = finished(desk.event, 1)
    assert {each.entry for each in awards(event, event.sections[0])} == {1, 2}


def test_a_player_changes_section_mid_event(client):
    event = played(played(two_sections(4, 4), 1, (1, 3), (4, 2)), 2)
    desk = Desk(client, event)
    desk.post("move", player=3, target=2, bye="half")
    upper, lower = desk.event.sections
    new = lower.entries[-1]
    assert (upper.rounds, upper.entry(3).withdrawn_from) == (event.sections[0].rounds, 2)
    assert (new.person, new.id != 3, points(lower)[new.id]) == (3, True, Fraction(1, 2))


def test_two_day_and_three_day_schedules(client):
    event = two_schedules(8, [5, 6, 7, 8], **US)
    event = event.with_section(replace(event.section(2), time_control="G/45;d5"))
    desk = Desk(client, played(played(event, 1, (1, 3), (2, 4)), 2, (7, 5), (8, 6)))
    assert schedules.hold_up(desk.event, desk.section)
    desk.post("sections/merge", section=2)
    assert points(desk.section) == {1: 1, 2: 1, 7: 1, 8: 1, 3: 0, 4: 0, 5: 0, 6: 0}
    assert (len(desk.event.sections), "to round 1: G/45;d5" in desk.section.time_control) == (1, True)
    desk.post("pair", round=2)
    assert meetings(desk) == {frozenset(pair) for pair in [(1, 7), (2, 8), (3, 5), (4, 6)]}
    assert {black for _, black in boards(desk.section.rounds[1])} == {1, 2, 5, 6}  # the higher of each alternates


def test_a_re_entry(client):
    event = played(field(4, **US, rating_systems=("elo",)), 1, (3, 1), (2, 4))
    desk = Desk(client, event)
    desk.post("re-enter", player=1, target=1, bye="full")
    assert desk.section.entry(1).withdrawn_from == 2
    rated = {each.entry.id: len(each.rating.games) for each in rate_section(desk.event, desk.section, "elo").players}
    rows = standings(desk.event, desk.section, 1, [parse_tiebreak("WON")]).rows
    assert (rated[3], next(row.points for row in rows if row.entry.id == 3)) == (1, 1)
    desk.post("pair", round=2)
    assert {3, 5} not in meetings(desk)

    both = Desk(client, with_round(field(6, **US), (3, 1, "1-0"), (2, 5, "1/2-1/2"), (4, 6, "1/2-1/2")))
    for player in (1, 3):
        both.post("re-enter", player=player, target=1, bye="full")
    both.post("pair", round=2)
    assert {7, 8} in meetings(both)  # the new entries, alone on one point


def test_a_player_needs_one_table_all_day(client):
    def seating(event):
        desk = Desk(client, event)
        page = desk.post("pair", round=1).text
        shown = desk.section.rounds[0]
        return dict(zip(map(min, boards(shown)), tables_of(shown), strict=True)), page

    event = with_entries(field(8, **US), [8], fixed_table=1)
    assert seating(event)[0] == {1: 2, 2: 3, 3: 4, 4: 1}
    assert seating(with_entries(event, [4], fixed_table=9))[0] == {1: 2, 2: 3, 3: 4, 4: 1}
    tables, page = seating(with_entries(event, [2], fixed_table=1))
    assert (tables, "needs table 1" in page) == ({1: 2, 2: 1, 3: 3, 4: 4}, True)


def test_club_night(client):
    def evening(desk, present):
        desk.post_json("tonight/present", present=present)
        desk.post("pair", round=desk.section.next_round)
        return meetings(desk), desk.section.rounds[-1].odd_player

    for order in Order:
        desk = Desk(client, seasons.season(7, order=order))
        assert (desk.section.total_rounds, evening(desk, [1, 2, 4, 5, 7])) == (
            None,
            ({frozenset((1, 2)), frozenset((4, 5))}, 7),
        )
        desk = Desk(client, finished(desk.event, 1, "1/2-1/2"))
        met, bye = evening(desk, [1, 2, 4, 5, 7])
        assert (met & {frozenset((1, 2)), frozenset((4, 5))}, bye != 7) == (set(), True)
    challenged = seasons.paired(seasons.season(4), [1, 2, 3, 4], [(4, 1)])
    assert sorted(seasons.meetings(challenged)) == [(1, 4), (2, 3)]


def test_my_rating_is_wrong(client):
    page = Desk(client, played(field(2), 1, (2, 1))).get("ratings/players/2?system=fide").text
    # Ten points down, the expected score is 0.49 (B.02, 8.1.2).
    for shown in ("(estimate)", "20 × (1 − 0.49) = +10.2", "Inputs", "2380", "may start from a newer rating"):
        assert shown in page
