"""A school event's entries and money, from the spreadsheet to the teams' trophies."""

import io
from collections import Counter

import pytest

from tdtool.errors import Conflict
from tdtool.rating.names import SYSTEMS
from tdtool.rating.norms.section import section_norms
from tdtool.rating.systems import rate_section
from tdtool.tournament import check_in, house_players, moving, rank_decisions, roster, sections
from tdtool.tournament.fees import fee_owed
from tdtool.tournament.model import ASSIGNED, Decisions
from tdtool.tournament.roster import RowEdit
from tests.events import changed, new_event, with_people, with_round
from tests.playing import reimported
from tests.prize_events import trophies, with_prizes, with_terms
from tests.registering import history, weekend, with_rules
from tests.team_events import new_teams, with_matches
from tests.web.desk import Desk

ENTRIES = """Name,USCF ID,Rating,School,Section,Paid
Ann Ash,30000001,700,Oak,k3,yes
Bob Ash,,,Oak,K-6,10
Cy Elm,30000003,900,Pine,K-6,no
"""


def imported(desk, text, **form):
    return desk.post("players/import", file=(io.BytesIO(text.encode()), "entries.csv"), **form).text


def accounts(event):
    people, paired = event.people_by_entry(), roster.ever_paired(event)
    return {
        (section.name, people[entry.id].name): (entry.fee.paid, fee_owed(section, entry, paired))
        for section in event.sections
        for entry in sections.latest_entries(event, section)
    }


def test_advance_entries_go_to_their_sections_once_with_what_they_paid(client):
    desk = Desk(client, weekend(**{"K-3": {"fee": 2500}}))
    imported(desk, ENTRIES, confirm="yes")
    expected = {("K-3", "Ann Ash"): (2500, 0), ("K-6", "Bob Ash"): (1000, 1500), ("K-6", "Cy Elm"): (0, 2500)}
    assert accounts(desk.event) == expected
    namesakes = "Bob Ash,,,Pine,K-6,\nAnn Ash,30000009,700,Oak,K-6,\n"
    assert "Added 2 players. Left out 3" in imported(desk, ENTRIES + namesakes, confirm="yes")
    imported(desk, ENTRIES, confirm="yes", again="yes", **{"into-K-6": "1"})
    assert [len(each.entries) for each in desk.event.sections] == [4, 4]

    assert "Ann Ash (25.00)" in desk.post_json("players/remove", entries=[1]).json["warnings"][0]
    assert "Ann Ash (25.00)" in history(desk)[0]

    desk = Desk(client, weekend())
    assert "no amount for 1 player" in imported(desk, ENTRIES)
    imported(desk, ENTRIES, confirm="yes")
    assert [each.name for each in desk.event.sections] == ["k3", "K-6"]


def after_one_round():
    event = with_rules(new_event(4, planned_rounds=3), fee=2500, re_entry_fee=1000)
    event = with_round(check_in.set_fee(event, 1, None, None), (1, 2, "0-1"), (3, 4, "1-0"))
    return sections.add_section(event, 1, "Reserve")


def test_a_house_player_owes_nothing_unless_a_fee_is_typed():
    event = house_players.set_house(after_one_round(), 1, 2, house=True)
    assert accounts(event)["Open", "P2"] == accounts(check_in.set_fee(event, 2, None, None))["Open", "P2"] == (0, 0)
    assert accounts(check_in.set_fee(event, 2, 2500, 0))["Open", "P2"] == (0, 2500)
    assert accounts(house_players.set_house(event, 1, 2, house=False))["Open", "P2"] == (0, 2500)


def test_a_payment_outlives_a_re_entry_or_a_move_that_is_removed():
    event = after_one_round()
    again, moved = moving.re_enter(event, 1, 1, 1), moving.move_player(event, 1, 1, 2)
    assert accounts(again)["Open", "P1"] == (2500, 1000)
    for undone in (
        roster.remove_players(again, 1, [5]),
        roster.remove_players(moved, 2, [5]),
        sections.delete_section(moved, 2),
    ):
        assert accounts(undone) == accounts(event)


def test_a_set_amount_goes_with_the_player_and_an_expelled_one_goes_nowhere():
    event = with_terms(after_one_round(), 1, amount=5000)
    for move, target in ((moving.re_enter, 1), (moving.move_player, 2)):
        assert [each.id for each in move(event, 1, 1, target).entries().values() if each.prize_terms] == [5]
        with pytest.raises(Conflict, match="expelled"):
            move(rank_decisions.expel(event, 1, 1), 1, 1, target)


def test_removing_a_player_keeps_the_decisions_that_do_not_name_them():
    decisions = Decisions(recalled=(1,), team_orders=(("Oak", "Pine"),))
    event = roster.remove_players(changed(new_event(3), decisions=decisions), 1, [3])
    assert event.sections[0].decisions == decisions


def test_an_assigned_rating_changes_no_calculation_and_is_never_read_back_as_published():
    event = changed(after_one_round(), rating_systems=tuple(SYSTEMS))
    event = roster.edit_roster(event, 1, [RowEdit(2, {"rating": ""})])
    assigned = roster.edit_roster(event, 1, [RowEdit(1, {"assigned": "2700"}), RowEdit(2, {"assigned": "2385"})])

    def figures(each):
        section = each.sections[0]
        rated = [{p.entry.id: p.rating for p in rate_section(each, section, system).players} for system in SYSTEMS]
        return rated, Counter(player.performance for player in section_norms(each, section).players)

    assert figures(assigned) == figures(event)
    for extension in ("trf", "csv"):
        back = reimported(assigned, extension).sections[0].entries
        marked = [(each.rating, each.published_rating) for each in back if each.rating_source == ASSIGNED]
        assert marked == [(2700, 2390), (2385, None)]


def test_schools_that_stay_level_are_parted_by_the_director(client):
    event = with_round(new_event(6, planned_rounds=1), (1, 3, "½-½"), (2, 5, "½-½"), (4, 6, "½-½"))
    event = with_people(with_people(event, (1, 2), club="Oak"), (3, 4), club="Pine")
    desk = Desk(client, with_prizes(event, {"trophies": 1, "contest": "clubs"}, counted="2", fewest="2"))
    teams = ["Oak", "Pine"]
    assert "team: <bdi>Oke<" in Desk(client, with_people(desk.event, (5,), club="Oke")).get("prizes/teams").text
    assert "Decide it between the teams" in desk.get("prizes").text
    assert desk.post("prizes/teams", how="order", team=teams, place=[1, 1]).status_code == 422
    assert "Pine is above Oak" in desk.post("prizes/teams", how="order", team=teams, place=[2, 1]).text
    assert list(trophies(desk.event)) == ["Pine"]
    assert "Undecided" not in desk.get("prizes").text
    assert desk.post("prizes/teams", how="lots", team=teams).status_code == 409
    assert "Undecided" in Desk(client, with_people(desk.event, (5, 6), club="Elm")).get("prizes").text

    desk.post("prizes/teams", how="take back", team=teams)
    assert not desk.section.decisions.team_orders
    desk.post("prizes/teams", how="lots", team=teams)
    assert list(trophies(desk.event)) == [desk.section.decisions.team_orders[0][0]]


def test_teams_that_stay_level_are_parted_for_their_trophy(client):
    event = with_matches(new_teams(2, rounds=1), (1, 2, "=="))
    desk = Desk(client, with_prizes(event, {"trophies": 1}))
    names = [team.name for team in desk.section.teams]
    for places, winner in (([2, 1], names[1]), ([1, 2], names[0])):
        assert "Undecided" in desk.get("prizes").text
        desk.post("prizes/teams", how="order", team=names, place=places)
        assert list(trophies(desk.event)) == [winner]
        desk.post("prizes/teams", how="take back", team=names)
