"""Awkward situations around a pairing. Entry, pairing number and name agree: entry 3 is No. 3, P3."""

import shutil

from tdtool.tournament import roster
from tdtool.tournament.cards import cards, rated_games
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import result_text
from tdtool.tournament.seats import seats_in
from tdtool.web.app import create_app
from tests import halls
from tests.changing import Director
from tests.playing import boards, field_of
from tests.web.desk import HOME, main_words


def tables(shown):
    return {entry: seats[0].table for entry, seats in seats_in(shown).items()}


def test_too_few_players_for_the_rounds(client):
    event = halls.field(4, planned_rounds=4)
    early = Director(client, event)
    assert "4 players cannot play 4 rounds" in early.reads("pair")
    early.post("settings/round-robin")
    assert early.section.system is PairingSystem.BERGER

    for pairs in (((1, 3), (4, 2)), ((4, 1), (2, 3)), ((1, 2), (3, 4))):
        event = halls.played(event, 1, *pairs)
    late = Director(client, event)
    assert "Choose Pair by hand" in main_words(late.post("pair", round=4))
    question = late.confirmed("pair/by-hand", round=4, white=["3", "2"], black=["1", "4"])
    assert "P3 has already played P1. C.04.1, 2" in question
    assert late.boards == [(3, 1), (2, 4)]
    assert "although P3 has already played P1 (C.04.1, 2)" in late.latest_change


def test_a_latecomer_after_publication(client):
    event = halls.paired(halls.field(7), 1, (1, 4), (5, 2), (3, 6), bye=7)
    event = halls.entered(halls.entered(event, 1, "P8", 1500), 1, "P9", 1400)
    director = Director(client, event)
    director.result(2, "+/-")
    assert "P8 entered after the pairing" in director.reads("rounds/1")
    offered = director.reads("rounds/1/change").split("P8 (0) entered after the pairing")[1].split("P9 (0) entered")[0]
    assert offered.strip() == "Play P9 (0) Play P5 (0) Play P7 (0) The bye ½ bye 0 bye 1 bye"

    start = director.event
    for opponent, table, byes in ((7, 4, {}), (9, 4, {7: "pairing"}), (5, 2, {7: "pairing", 2: "zero"})):
        director = Director(client, start)
        director.change(1, 8, opponent, move="pair")
        seated = tables(director.last)
        assert (seated[8], seated[opponent], seated[1], seated[3], director.byes) == (table, table, 1, 3, byes)
        assert (director.last.published, director.last.revision) == (True, 1)
    director.change(1, 9, bye="half")
    assert director.byes[9] == "half"

    director = Director(client, start)
    assert "Paired by hand: " in director.change(1, 8, 9, 5, 7, move="pair")
    assert (tables(director.last).keys(), director.byes) == ({1, 3, 4, 5, 6, 7, 8, 9}, {2: "zero"})
    assert [tables(director.last)[entry] for entry in (1, 4, 5, 3, 6)] == [1, 1, 2, 3, 3]


def test_an_empty_chair(client):
    director = Director(client, halls.paired(halls.field(6), 1, (1, 4), (5, 2), (3, 6)))
    for absent in (4, 5):
        director.post("rounds/1/forfeit", player=absent)
    director.result(3, "1-0")
    assert [result_text(game.result) for game in director.last.games] == ["+/−", "−/+", "1–0"]
    assert rated_games(director.event).keys() == {3, 6}
    first = field_of(director.event).by_entry()[1]
    assert (first.score, first.colours, first.met) == (1, [], set())

    summary = director.reads("pair")
    assert "Withdraw all 2 who did not come P4 Withdraw P5 Withdraw" in summary
    again = Director(client, director.event)
    assert "already played" not in (again.confirmed("pair/by-hand", round=2, white="1", black="4") or "")
    director.post("pair/withdraw", player=[4, 5])
    assert "4 players to pair" in director.reads("pair")


def test_a_paired_player_withdraws(client):
    event = halls.field(7, system=PairingSystem.USCHESS)
    draft = Director(client, event)
    draft.confirmed("pair/by-hand", round=1, white=["1", "5", "3"], black=["4", "2", "6"], bye="7")
    draft.post("withdraw", player=4, round=1)
    draft.post("bye", player=5, round=1, kind="half")
    assert "Stale draft" in (page := draft.reads("rounds/1"))
    assert "P4 has withdrawn. P5 has asked for a half-point bye." in page
    assert (draft.boards, draft.byes) == ([(1, 4), (5, 2), (3, 6)], {7: "pairing"})
    assert "The draft of round 1 is stale" in draft.reads("pair")
    stale = draft.event
    draft.post("pair/again", round=1)
    assert (tables(draft.last).keys(), draft.byes) == ({1, 2, 3, 6}, {7: "pairing", 5: "half"})
    assert "Stale" not in draft.reads("rounds/1")

    as_it_was = Director(client, stale)
    as_it_was.post("rounds/1/publish", stale=2)
    assert (5 in as_it_was.byes, as_it_was.section.entry(5).requested_byes) == (False, {})
    assert as_it_was.post("bye", player=5, round=1, kind="half").status_code == 409

    published = Director(client, roster.withdraw(halls.paired(event, 1, (1, 4), (5, 2), (3, 6), bye=7), 1, 4))
    offer = "P4 has withdrawn and still has a game here. If it will not be played: Forfeit Re-pair the opponent"
    assert offer in published.reads("rounds/1")
    assert "P1 (0) won by forfeit Play P7" in main_words(published.post("rounds/1/forfeit", player=4, re_pair="yes"))
    assert result_text(published.last.games[0].result) == "+/−"
    published.change(1, 1, 7, move="pair")
    assert (published.boards, published.byes) == ([(1, 7), (5, 2), (3, 6)], {4: "zero"})


def test_wrong_colours_or_the_wrong_opponent(client):
    director = Director(client, halls.played(halls.field(8), 1, (1, 5), (6, 2), (3, 7), (8, 4)))
    assert "the result reads P5 0–1 P1" in director.change(1, 1, move="colours")
    question = director.change(1, 6, 7, move="pair")
    assert "The result P6 1–0 P2 is lost. The result P3 1–0 P7 is lost." in question
    assert "P2 is due to play and has no game" in question
    assert "P2 (0) has no game Play P3" in director.reads("rounds/1/change")
    director.change(1, 2, 3, move="pair")
    assert director.boards == [(5, 1), (6, 7), (2, 3), (8, 4)]
    assert director.last.record.warnings == ()
    for board in (2, 3):
        director.result(board, "=")
    later = field_of(director.event).by_entry()
    assert [(later[each].score, later[each].colours, later[each].met) for each in (1, 6)] == [
        (1, ["black"], {5}),
        (0.5, ["white"], {7}),
    ]


def test_a_wrong_result_found_soon(client):
    director = Director(client, halls.played(halls.field(4), 1, (1, 3), (4, 2)))
    director.confirmed("pair/by-hand", round=2, white=["4", "2"], black=["1", "3"])
    draft = director.last
    director.result(1, "0-1", number=1)
    assert "Round 1: the result of P1 against P3 has changed." in director.reads("rounds/2")
    assert director.last == draft
    assert director.post("rounds/2/publish").status_code == 409  # from a page that did not say so

    director.result(1, "1-0", number=1)
    director.post("rounds/2/publish")
    director.result(1, "=", number=1)
    assert result_text(director.section.round(1).games[0].result) == "½–½"
    assert (director.boards, director.last.published, director.last.revision) == (boards(draft), True, 0)
    assert "Stale" not in director.reads("rounds/2")


def test_the_laptop_dies(client, tmp_path):
    director = Director(client, halls.played(halls.field(6), 1, (1, 4), (5, 2), (3, 6)))
    saved = director.event
    director.confirmed("pair/by-hand", round=2, white="1", black="5")
    other_machine = create_app(tmp_path / "spare")
    other_machine.jinja_env.bytecode_cache = client.application.jinja_env.bytecode_cache
    shutil.copytree(director.store.backups.folder, tmp_path / "spare" / "backups", dirs_exist_ok=True)
    backup = director.store.backups.all()[0].name
    director.client, director.store = other_machine.test_client(), other_machine.extensions["events"]
    director.client.post(f"/backups/{backup}/{director.id}", base_url=HOME, data={"key": "restore-key"})
    assert director.event == saved

    refused = director.post("pair/paper", round=2, lines="5 1 0-1\n9 3 =\nP2 - P1 1-0")
    assert (refused.status_code, director.event) == (422, saved)
    assert "Line 2: there is no No. 9. Line 3: P1 is on line 1 already." in main_words(refused)
    assert "9 3 =\nP2 - P1 1-0</textarea>" in refused.text
    director.confirmed("pair/paper", round=2, lines="5 1 0-1\nP4 - P3 =\n2 bye\nP6 half")
    director.confirmed("pair/paper", round=3, lines="1 1-0 3\n2 4 +/-\n6 5 0-1")
    assert halls.points(director.section) == {1: 3, 2: 2, 3: 1.5, 4: 0.5, 5: 2, 6: 0.5}
    assert [line.opponent for line in cards(director.section)[1]] == [4, 5, 3]
    assert all(each.published for each in director.section.rounds)
    other_machine.extensions["reviewer"].close()
