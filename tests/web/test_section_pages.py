import re
from dataclasses import replace

import pytest

from tdtool.tournament import extra_games, house_players, play, quads, schedules, sections
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import ByeKind
from tests.clubs import Books
from tests.halls import field, finished, paired, played, two_schedules, two_sections
from tests.web.desk import Desk


class Hall(Desk):
    """Paths begin with the section's id."""

    def __init__(self, client, event):
        super().__init__(client, event, within="")

    def undo(self, section_id):
        return self.post(f"{section_id}/undo", change=self.store.next_to_undo(self.id).id)


def test_all_that_are_ready_are_paired_as_one_change_and_the_others_are_named(client):
    event = field(16, system=PairingSystem.BERGER, planned_rounds=None, rules=PairingRules(quads=True))
    desk = Hall(client, event := paired(quads.cut_quads(event, 1), 2))
    for _ in range(2):
        text = desk.post("1/sections/pair", section=[1, 2, 3], key="a-double-click").text
        assert [len(each.rounds) for each in desk.event.sections] == [1, 1, 1, 0]
    desk.undo(1)
    assert desk.event == event
    text = desk.post("1/sections/pair", section=[1, 2, 3]).text
    assert "Paired round 1 of Quad 1, Quad 3." in text
    assert "Not paired: Quad 2. Round 1 is missing 2 results." in text
    assert "Not paired: Quad 4. It was not ticked." in text


def test_a_no_show_or_an_impasse_holds_back_only_its_own_section(client):
    desk = Hall(client, played(finished(paired(two_sections(2, 2), 1, (1, 2)), 1, "+/-"), 2))
    text = desk.post("1/sections/pair", section=[1, 2]).text
    assert "Not paired: Open. P2 forfeited round 1." in text
    assert "Not paired: U2380. " in text
    assert [len(each.rounds) for each in desk.event.sections] == [1, 1]


def test_a_merge_can_be_undone_and_the_schedules_address_leads_on(client):
    desk = Hall(client, event := played(played(two_schedules(8, (2, 4, 6, 8)), 1), 2))
    assert "Merge 2-day into Open" in desk.get("2/pair").text
    assert "Before round 2" in desk.post("2/sections/merge", section=2).text
    assert desk.event == schedules.merge_schedule(event, 2)
    assert "paired round 1 by hand" in desk.get("1/rounds/1/why?player=2").text
    assert "not in the tournament any more" in desk.get("2/standings").text
    desk.undo(1)
    assert desk.event == event


@pytest.mark.parametrize("system", ["uschess", "knockout", "team_swiss"])
def test_the_pages_show_or_lead_on_for_other_kinds_of_event(client, system):
    desk = Hall(client, sections.add_section(field(5, system=PairingSystem(system)), 1, "Reserve"))
    pages = ("sections", "sections/pairings", "split?by=size&parts=2", "quads", "move?player=1&target=2", "re-enter")
    for path in (*pages, "house-players", "rounds/1/extra-game"):
        assert desk.get(f"1/{path}").status_code == 200, path


def test_a_schedule_in_the_clubs_ledger_is_not_merged_away(client):
    desk, books = Hall(client, event := played(played(two_schedules(4, (3, 4)), 1), 2)), Books()
    books.rate(replace(event, sections=event.sections[::-1]), desk.id)
    desk.store.club.replace_with("club-key", books.club, "Rated")
    assert "Take it out of the ledger first" in desk.post("1/sections/merge", section=2).text
    assert desk.event == event


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("sections/add", {"name": " "}, "A name is needed"),
        ("sections/edit", {"name": "Open", "first_table": 0}, "First_table"),
        ("sections/edit", {"name": "Open", "into": 2}, "Give the first round"),
        ("split", {"by": "size", "parts": 3}, "4 players cannot fill 3 sections"),
        ("split", {"limits": "1800", "unrated": "x"}, "where the unrated players go"),
        ("quads", {}, "not set to be played as quads"),
        ("move", {"player": 1, "target": 2, "bye": "pairing"}, "for each round missed"),
        ("move", {"player": 1, "target": 2, "bye": "half"}, "has not paired all of those rounds"),
        ("re-enter", {"player": 1, "target": 1}, "needs no re-entry"),
        ("house-players/add", {"name": "House", "rating": "strong"}, "House, Rating"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(client, path, form, cause):
    desk = Hall(client, event := sections.add_section(field(4), 1, "Reserve"))
    assert cause in desk.post(f"1/{path}", **form).text
    assert desk.event == event


def test_all_pairings_tell_the_guest_of_an_extra_game_where_to_sit(client):
    event = paired(paired(two_sections(3, 3), 1, (1, 2), bye=3), 2, (4, 5), bye=6)
    text = Hall(client, extra_games.add_extra_game(event, 1, 1, 3, 6)).get("1/sections/pairings").text
    assert re.search(r">3</td>.*P3.*P6.*extra game", text.split("<article")[2])


def test_an_odd_field_whose_house_player_is_away_says_so(client):
    event = play.set_bye(house_players.set_house(field(4), 1, 4, house=True), 1, 1, 4, ByeKind.ZERO)
    assert "no house player is due" in Hall(client, event).get("1/pair").text
