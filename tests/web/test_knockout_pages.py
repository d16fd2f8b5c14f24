import re
from dataclasses import replace

import pytest

from tdtool.tournament.model import PairingSystem
from tdtool.tournament.ties import match_of
from tdtool.web.setup_form import form_of
from tests.events import changed, new_event, random_event
from tests.knockouts import bracket, favourites_won, knockout, match, paired, play_off, scored, to_the_end
from tests.web.desk import Desk


def level():
    """P2 and P3 have drawn their semi-final."""
    return favourites_won(scored(paired(knockout(4)), 2, "="))


def test_every_page_shows_at_every_stage_and_names_stay_text(client):
    swiss = random_event(2)
    events = [
        *(knockout(0), knockout(1), knockout(5, third_place=True), play_off(level(), 2, "1")),
        scored(to_the_end(knockout(6, 2, third_place=True)), 4, "==", number=1),
        paired(scored(scored(paired(knockout(4)), 1, "*"), 2, "*")),
        *(new_event(3, system=PairingSystem.MATCH), match(2, "=="), match(10, "1" * 10)),
        *(changed(swiss, system=system) for system in (PairingSystem.KNOCKOUT, PairingSystem.MATCH)),
    ]
    paths = "/ pair rounds/1 rounds/2 rounds/1/why?player=1 bracket places crosstable norms norms/1 ratings/players/1"
    for event in events:
        pages = Desk(client, replace(event, people=tuple(replace(each, name="<i id=x>") for each in event.people)))
        for path in paths.split() if event.people else ("pair", "bracket", "places"):
            response = pages.get(path.lstrip("/"))
            assert (response.status_code, "<i id=x>" in response.text) == (200, False), path


def test_the_page_before_a_round_names_the_undecided_tie_and_no_absentees(client):
    text = Desk(client, level()).get("pair").text
    assert "P2 and P3 are level (½–½)." in text
    assert re.search("disabled>Pair round 2", text)
    later = Desk(client, favourites_won(paired(favourites_won(paired(knockout(8)))))).get("pair").text
    assert ("missed" in later, re.findall(r">(P\d) \(", later)) == (False, ["P1", "P2"])


def test_the_bracket_says_when_a_correction_changed_a_winner(client):
    event = scored(paired(favourites_won(paired(knockout(4)))), 3, "1", number=1)
    assert "Semi-final: P3 beat P2 1–0. But round 2 was paired with P2" in Desk(client, event).get("bracket").text


def test_a_large_bracket_is_cut_into_sheets_that_hold_everyone(client):
    sheets = Desk(client, knockout(64)).get("bracket").text.split('class="bracket-sheet"')[1:]
    assert [len(set(re.findall(r"<bdi>(P\d+)", each))) for each in sheets] == [16, 16, 16, 16, 0]


@pytest.mark.parametrize(("ground", "winners"), [("seed", {2}), ("director", {3}), ("lot", {2, 3})])
def test_a_decision_settles_a_level_tie_once_and_can_be_taken_back(client, ground, winners):
    pages = Desk(client, level())
    assert [pages.post("rounds/1/decision", player=3, ground=ground).status_code for _ in range(2)] == [200, 409]
    assert bracket(pages.event).rounds[0][1].winner in winners
    pages.post("rounds/1/decision/remove", player=2)
    assert pages.event == level()


def test_only_a_level_tie_gets_a_play_off_and_only_an_unplayed_one_is_removed(client):
    pages = Desk(client, level())
    assert "it is decided" in pages.post("rounds/1/play-off", player=1).text
    pages.post("rounds/1/play-off", player=2, white=3)
    assert [(game.white, game.table) for game in pages.event.sections[0].rounds[0].games[2:]] == [(3, 2), (2, 2)]
    assert "a result is missing" in pages.post("rounds/1/play-off", player=2).text
    pages.post("play-off/remove", game=4)
    assert pages.event == level()
    pages = Desk(client, play_off(level(), 2, "="))
    assert [pages.post("play-off/remove", game=game).status_code for game in (1, 3, 4)] == [422, 409, 200]
    assert bracket(pages.event).rounds[0][1].state == "level"


def test_a_match_is_paired_whole_and_its_length_can_change_without_losing_a_result(client):
    pages = Desk(client, new_event(2, system=PairingSystem.MATCH))
    pages.post("match/schedule", games=3, first_colour="black")
    pages.post("result", game=2, result="1-0")
    assert "Game 2 has a result" in pages.post("match/schedule", games=1).text
    assert "1 result" in pages.post("match/unpair").text
    for games, whites in ((2, [2, 1]), (5, [2, 1, 2, 1, 2])):
        pages.post("match/schedule", games=games)
        assert [game.white for game in match_of(pages.event.sections[0]).games] == whites
    pages.post("result", game=2, result="*")
    pages.post("match/unpair")
    assert pages.event.sections[0].rounds == ()


def test_a_match_is_ended_only_when_won_and_can_be_played_on(client):
    assert "not won yet" in Desk(client, match(4, "11")).post("match/end").text
    pages = Desk(client, match(4, "11="))
    pages.post("match/end")
    assert (len(pages.event.sections[0].rounds), pages.event.sections[0].fully_paired) == (3, True)
    pages.post("result", game=1, result="0-1")
    assert "not decided, and lacks 1 game" in pages.get("").text
    pages.post("match/schedule", games=4)
    assert len(pages.event.sections[0].rounds) == 4


def test_a_match_of_three_says_what_is_wrong(client):
    pages = Desk(client, new_event(3, system=PairingSystem.MATCH))
    for response in (pages.get("pair"), pages.post("match/schedule", games=2)):
        assert "exactly two players, and this one has 3" in response.text


def test_the_settings_cannot_reopen_a_match_that_a_play_off_has_decided(client):
    event = play_off(match(2, "=="), 1, "=", armageddon=True)
    pages, form = Desk(client, event), form_of(event, event.sections[0]).to_dict(flat=False)
    assert "on the Match tab" in pages.post("settings", **form | {"rounds": "4"}).text
    pages.post("settings", **form | {"place": "Hastings"})
    assert (pages.event.place, match_of(pages.event.sections[0]).winner) == ("Hastings", 2)


def test_pairing_all_sections_does_not_start_a_match_with_one_game(client):
    pages = Desk(client, new_event(2, system=PairingSystem.MATCH, planned_rounds=6))
    assert "A match is paired from its own page." in pages.get("overview").text


def test_a_table_says_why_its_order_is_not_that_of_the_points(client):
    assert "Ranked by the round reached" in Desk(client, level()).get("crosstable").text
    assert "decided in a play-off" in Desk(client, play_off(match(2, "=="), 1, "11")).get("standings").text
    assert "The match was" not in Desk(client, match(2, "1=")).get("standings").text
