"""Drafts: what makes one stale, publishing, taking back, and what the pages say afterwards."""

from dataclasses import replace

import pytest

from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.interface import Pairing
from tdtool.tournament import play, roster
from tdtool.tournament.model import ForbiddenPairs, PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.tournament.publishing import for_the_public
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import RowEdit
from tests import halls, seasons, team_events
from tests.changing import Director
from tests.events import changed, every_feature
from tests.playing import next_round
from tests.web.desk import HOME, main_words


def drafted(event, engine=None):
    return play.add_round(event, 1, replace(next_round(event, engine), published=False))


def stale(event):
    return stale_reasons(event, event.sections[0])


@pytest.fixture(scope="module")
def draft():
    """Round 2, paired with a temporary draw on board 1. P7 has asked for a bye."""
    event = halls.played(halls.field(7), 1, (1, 4), (5, 2), (3, 6), bye=7)
    first = event.sections[0].rounds[0]
    games = (replace(first.games[0], result=None, pairing_result=parse_result("=")), *first.games[1:])
    event = play.set_bye(changed(event, rounds=(replace(first, games=games),)), 1, 2, 7, ByeKind.HALF)
    return drafted(event, ByHand(Pairing(((5, 3), (2, 1), (4, 6)))))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda e: play.set_result(e, 1, 1, parse_result("=")), None),
        (lambda e: play.set_result(e, 1, 1, parse_result("1-0")), "Round 1: the result of P1 against P4 has changed."),
        (lambda e: roster.withdraw(e, 1, 2, 2), "P2 has withdrawn."),
        (lambda e: roster.withdraw(e, 1, 2, 3), None),
        (lambda e: play.set_bye(e, 1, 2, 2, ByeKind.ZERO), "P2 has asked for a zero-point bye."),
        (lambda e: play.set_bye(play.set_bye(e, 1, 2, 2, ByeKind.ZERO), 1, 2, 2, None), None),
        (lambda e: play.set_bye(e, 1, 2, 7, None), "P7 is due to play now."),
        (lambda e: play.set_bye(e, 1, 4, 2, ByeKind.HALF), None),
        (lambda e: halls.entered(e, 1, "Late", 2700), "Late has entered."),
        (
            lambda e: roster.edit_roster(e, 1, [RowEdit(6, {"rating": "2500"})]),
            "The rating of P6 has changed from 2340 to 2500.",
        ),
        (lambda e: roster.edit_roster(e, 1, [RowEdit(6, {"name": "Respelt"})]), None),
        (lambda e: changed(e, forbidden_pairs=(ForbiddenPairs((3, 5)),)), "P3 and P5 are now to be kept apart."),
        (lambda e: changed(e, planned_rounds=2), "The settings that the pairing goes by have changed."),
    ],
)
def test_a_draft_is_stale_when_what_it_was_paired_from_changes(draft, edit, reason):
    event = edit(draft)
    assert stale(event) == ([reason] if reason else [])
    assert stale(play.publish(event, 1, 2)) == []


def test_what_the_director_mends_by_hand_is_stale_no_longer(client, draft):
    director = Director(client, halls.entered(roster.withdraw(draft, 1, 2, 2), 1, "Late"))
    assert stale(director.event) == ["P2 has withdrawn.", "Late has entered."]
    director.change(2, 2, 8, move="swap")
    assert (stale(director.event), director.last.revision) == ([], 0)


@pytest.mark.parametrize(
    "event",
    [
        halls.field(5, system=PairingSystem.BERGER, planned_rounds=None),
        halls.field(5, system=PairingSystem.KNOCKOUT, planned_rounds=None),
        seasons.coming(seasons.season(5), (1, 2, 3, 4, 5)),
        team_events.new_teams(3, team_events.LEAGUE),
    ],
    ids=lambda event: event.sections[0].system,
)
def test_each_kind_has_drafts(client, event):
    director = Director(client, drafted(event))
    assert "Draft The players cannot see it yet" in director.reads("rounds/1")
    white, black = director.boards[0]
    director.change(1, white, move="colours")
    director.change(1, white, move="table", table=12)
    assert (director.boards[0], director.last.games[0].table, stale(director.event)) == ((black, white), 12, [])
    assert "Change the pairings of round 1 (draft)" in director.reads("rounds/1/change")
    director.post("withdraw", player=white, round=1)
    assert stale(director.event) == [f"{director.event.people_by_entry()[white].name} has withdrawn."]
    director.post("pair/again", round=1)
    assert (stale(director.event), director.last.published) == ([], False)
    assert not any(white in (game.white, game.black) for game in director.last.unfinished)


def test_a_team_can_withdraw_from_a_draft_or_ask_for_a_bye(client):
    director = Director(client, drafted(team_events.new_teams(4), ByHand(Pairing(((1, 3), (4, 2))))))
    assert "A team withdraws or asks for a bye" in director.reads("rounds/1")
    director.post("teams/withdraw", team=3, round=1)
    director.post("teams/bye", team=4, round=1, kind="half")
    assert stale(director.event) == ["T3 has withdrawn.", "T4 has asked for a half-point bye."]


def test_a_swiss_goes_no_further_than_its_draft(client, draft):
    director = Director(client, draft)
    assert "Round 2 is still a draft. Publish it first." in director.reads("pair")
    assert director.post("pair/paper", round=3, lines="1 3").status_code == 422
    assert len(for_the_public(director.event).sections[0].rounds) == 1
    printing = director.post("rounds/2/publish", then_print="yes").history[0].location
    assert printing.endswith("?round=2&sheet=boards")
    assert len(for_the_public(director.event).sections[0].rounds) == 2


def test_a_round_robin_keeps_its_later_drafts(client):
    director = Director(client, halls.field(4, system=PairingSystem.BERGER, planned_rounds=None))
    for number in (1, 2, 3):
        director.post("pair", round=number)
    director.post("pair/again", round=1)
    director.result(1, "1-0", number=2)
    assert [each.published for each in director.section.rounds] == [True, True, False]


def test_a_round_that_the_players_have_seen_comes_back_revised(client):
    director = Director(client, drafted(halls.field(4, system=PairingSystem.BERGER, planned_rounds=None)))
    revisions = []
    for steps in (["pair/again"], ["rounds/1/unpublish", "pair/again"], ["rounds/1/unpair", "pair"]):
        for path in (*steps, "rounds/1/publish"):
            assert director.post(path, round=1).status_code == 200
        revisions.append(director.last.revision)
    assert (revisions, "Revised since" in director.reads("rounds/1")) == ([0, 1, 2], True)
    assert director.post("pair/again", round=1).status_code == 409


def test_results_are_lost_only_as_agreed(client):
    director = Director(client, halls.paired(halls.field(4), 1))
    director.result(1, "1-0")
    assert "it has 1 result" in main_words(director.post("rounds/1/unpublish"))
    assert "Round 1 has 1 result, which would be lost" in main_words(director.post("rounds/1/unpair"))
    director.result(2, "0-1")
    assert "Unpair and lose 2 results" in main_words(director.post("rounds/1/unpair", losing=1))
    director.post("rounds/1/unpair", losing=2)
    assert (director.section.rounds, director.latest_change) == ((), "Unpaired round 1, losing 2 results")


def test_no_undo_leaves_a_played_game_in_a_draft(client, draft):
    def undo(steps_back):
        return director.post("undo", change=director.store.history(director.id)[steps_back].id)

    director = Director(client, draft)
    director.result(1, "1-0")
    undo(0)
    assert not director.last.published
    director.result(1, "1-0")
    director.result(2, "1-0")
    undo(1)
    assert (director.last.published, director.last.games[0].result) == (True, None)
    director = Director(client, draft)
    director.post("rounds/2/publish")
    director.result(1, "1-0")
    assert "cannot be a draft again" in main_words(undo(1))


def test_all_drafts_are_published_at_once_but_for_the_stale(client):
    director = Director(client, halls.two_sections(4, 4, system=PairingSystem.BERGER, planned_rounds=None))
    director.post("sections/pair", section=[1, 2])
    assert [each.rounds[0].published for each in director.event.sections] == [False, False]
    director.post("withdraw", player=1, round=1)
    assert "the draft is stale: Open" in main_words(director.post("sections/publish", section=[1, 2]))
    assert [each.rounds[0].published for each in director.event.sections] == [False, True]


def test_the_reasons_tell_what_the_director_changed(client):
    director = Director(client, drafted(halls.field(6, system=PairingSystem.BERGER)))
    director.change(1, 6, 5, move="swap")  # Berger's round 1: 1-6, 2-5, 3-4
    assert "Swapped P6 and P5: P1 – P5 at table 1; P2 – P6 at table 2, although" in director.latest_change
    answer = director.reads("rounds/1/why?player=1&against=6")
    assert "P1 has White against P5 Opponent The director changed this by hand" in answer
    assert "P1 and P6 were paired with each other until the director changed it" in answer
    assert "describe it as it was first paired" in director.reads("rounds/1/why?player=3")


def test_the_summary_names_those_who_are_not_checked_in(client):
    event = halls.field(4)
    assert "checked in" not in Director(client, event).reads("pair")
    entries = tuple(replace(each, checked_in=each.id < 3) for each in event.sections[0].entries)
    summary = Director(client, changed(event, entries=entries)).reads("pair")
    assert "Withdraw all 2 who are not checked in P3 Withdraw P4 Withdraw" in summary
    assert "the field is even" in summary


def test_a_round_with_odd_parts_can_be_changed(client):
    director = Director(client, every_feature())
    director.change(1, 2, 3, move="swap")
    assert (director.boards, director.byes) == ([(1, 3), (3, 5)], {2: "pairing"})
    other = client.get(f"/t/{director.id}/2/rounds/1/change?came=5", base_url=HOME)
    assert "has come after all" in main_words(other)
