"""Results by table, checking, following other tabs, the consequences of a correction, and the history."""

import re
from dataclasses import replace

import pytest

from tdtool.actions import consequences
from tdtool.errors import BadInput
from tdtool.rating.names import SYSTEMS
from tdtool.rating.systems import rate_section
from tdtool.tournament import play, temporary
from tdtool.tournament.in_play import locate
from tdtool.tournament.model import Decisions, PairingSystem, PrizePaid
from tdtool.tournament.notation import parse_cell, parse_result
from tdtool.tournament.prize_fund import Category, PrizeFund
from tdtool.tournament.results import Outcome, OutcomePair
from tdtool.web import history
from tests import halls, team_events
from tests.events import changed, new_event, random_event, with_round
from tests.playing import always, next_round, played
from tests.web.desk import Desk, main_words
from tests.web.result_pages import by_deputy, games_on, last_line

OPEN_ROUND = with_round(halls.field(4), (1, 3, ""), (4, 2, ""))


def test_slips_cover_every_section_and_games_still_on_but_no_draft(client):
    event = temporary.draw_undecided(halls.paired(halls.two_sections(4, 4), 1), 1, 1)
    event = halls.as_draft(halls.paired(halls.played(halls.paired(event, 1), 2), 2), 2)
    desk = Desk(client, event)
    found = [(each["section"], each["round"], each["table"]) for each in games_on(desk.get("by-table")).values()]
    assert [each[:2] for each in found] == [(1, 2), (1, 2), (1, 1), (1, 1), (2, 1), (2, 1)]
    assert [each[2] for each in found] == [3, 4, 1, 2, 5, 6]  # the long games keep their tables
    assert {each["round"] for each in games_on(desk.get("by-table?check=list&round=1")).values()} == {1}
    assert {each["round"] for each in games_on(desk.get("rounds/")).values()} == {2}
    assert "No games are being played" in main_words(Desk(client, new_event(0)).get("by-table"))


def test_checks_stop_at_a_mismatch_and_stay_out_of_the_way_of_undo(client):
    desk = Desk(client, OPEN_ROUND)
    assert "no result to check" in desk.post_json("check", game=1, result="1-0").json["error"]["message"]
    desk.post_json("result", game=1, result="1-0")
    desk.post_json("result", game=2, result="1-0")
    assert desk.post_json("check", game=1, result="0-1").json["error"]["code"] == "mismatch"
    assert [game.checked for game in desk.section.round(1).games] == [False, False]
    desk.post_json("check", game=1, result="1-0")
    undo = desk.post_json("check", game=2, result="1-0").json["undo"]
    assert [each["checked"] for each in games_on(desk.get("rounds/1")).values()] == [True, True]
    assert undo["summary"] == "Round 1, table 2: P4 1–0 P2"
    assert [main_words(desk.get(path)).count(", checked") for path in ("history", "history?checks=yes")] == [0, 2]

    desk.post("undo", change=undo["change"])
    assert desk.section.round(1).games[1] == OPEN_ROUND.sections[0].round(1).games[1]
    answer = desk.post_json("check", game=1, result="0-1", corrects=True).json
    assert (answer["game"]["result"], answer["game"]["checked"]) == ("0–1", True)
    assert answer["undo"]["summary"].endswith("(was 1–0), found by checking")
    assert not desk.post_json("result", game=1, result="½-½").json["game"]["checked"]


def test_an_open_page_learns_of_a_deputys_result_and_cannot_overwrite_it(client):
    desk = Desk(client, OPEN_ROUND)
    seen = desk.store.load(desk.id).version
    assert desk.get(f"changes?since={seen}").json == {"version": seen}
    by_deputy(desk, 2, "0-1")
    news = desk.get(f"changes?since={seen}").json
    assert [(each["id"], each["result"], each["by"]) for each in news["games"]] == [(2, "0–1", "Dana")]
    assert (news["only_results"], news["moved"], news["undo"]["by"]) == (True, [], "Dana")
    clash = desk.post_json("result", game=2, result="1-0", version=seen)
    assert (clash.status_code, "P4 0–1 P2, entered by Dana" in clash.json["error"]["message"]) == (409, True)

    desk.post_json("result", game=2, result="")
    desk.post("rounds/1/unpair")
    news = desk.get(f"changes?since={seen}").json
    assert (news["only_results"], {each["id"] for each in news["moved"]}) == (False, {1, 2})


def test_a_deputys_entry_is_undone_only_after_a_question(client):
    desk = Desk(client, OPEN_ROUND)
    change, entered = by_deputy(desk, 1, "1-0"), desk.event
    assert "Dana’s entry" in desk.get("rounds/1").text
    for _ in range(2):  # the second time, it is the redoing of the entry that is undone
        assert ("Undo Dana ’s entry?" in main_words(desk.post("undo", change=change)), desk.event) == (True, entered)
        desk.post("undo", change=change, asked="yes")
        assert desk.event == OPEN_ROUND
        desk.post("undo", change=desk.store.load(desk.id).version)
        change = desk.store.load(desk.id).version


def test_the_history_is_paged_and_filtered(client, monkeypatch):
    monkeypatch.setattr(history, "SHOWN", 2)
    desk = Desk(
        client, replace(OPEN_ROUND, people=(replace(OPEN_ROUND.people[0], name="Çelik"), *OPEN_ROUND.people[1:]))
    )
    for result in ("1-0", "0-1", "½-½"):
        desk.post_json("result", game=1, result=result)
    by_deputy(desk, 2, "0-1")

    def lines(query):
        return re.findall(r"(Director|Dana) Round 1, table \d: \S+ (\S+)", main_words(desk.get(f"history?{query}")))

    assert lines("") == [("Dana", "0–1"), ("Director", "½–½")]
    assert lines("page=2") == [("Director", "0–1"), ("Director", "1–0")]
    assert lines("find=dana") == [("Dana", "0–1")]
    assert lines("find=celik&page=9") == lines("find=celik+1-0") == [("Director", "1–0")]


def test_a_correction_says_whose_places_prizes_and_ratings_move_and_that_a_draft_goes_stale(client):
    event = with_round(halls.field(4, tiebreaks=(), planned_rounds=1), (1, 3, "1-0"), (4, 2, "½-½"))
    paid = Decisions(prizes_paid=(PrizePaid(1, "1st", 10_000),))
    event = changed(event, decisions=paid, prizes=PrizeFund(categories=(Category(cash=(10_000,)),)))
    said = main_words(Desk(client, event).get("game?game=1&result=0-1"))
    assert "P3 4 1 P1 1 4" in said
    assert "P3 none 1st (100.00) P1 Already paid, and stays on record: 1st (100.00) 1st (100.00) none" in said
    assert "P1 FIDE 2399 (+9.4) 2379 (−10.6)" in said  # 20 points up is an expected score of 0.53, and K is 20

    desk = Desk(client, halls.as_draft(halls.paired(changed(event, planned_rounds=5), 1), 1))
    said = main_words(desk.get("game?game=1&result=0-1"))
    assert ("The draft of round 2 becomes stale" in said, "Round 2 has not ended" in said) == (True, True)
    desk.post("game", game=1, white="loss", black="win", scope="rating")
    assert "although round 2 had not ended" in last_line(desk)
    assert "needs a result" in main_words(desk.post("game", game=1, scope="rating"))
    desk.post_json("result", game=1, result="½-½")
    assert desk.section.round(1).games[0].rating_result is None


@pytest.mark.parametrize("seed", range(4))
def test_the_ratings_that_a_correction_announces_are_those_that_follow(seed):
    event = changed(random_event(seed), rating_systems=("fide", "glicko2", "uschess", "elo"))
    placed = locate(event.sections[0], 1)
    result = parse_result("0-1" if placed.game.result == parse_result("1-0") else "1-0")
    announced = consequences.consequences(event, placed, result).ratings
    for system in placed.section.rating_systems:
        before, after = (
            {each.person.name: each.rating.after for each in rate_section(made, made.sections[0], system).players}
            for made in (event, play.set_result(event, 1, 1, result))
        )
        said = {each.name: each.after.split()[0] for each in announced if each.remark == SYSTEMS[system]}
        assert {name: said.get(name, str(before[name] or "unrated")) for name in before} == {
            name: str(rating or "unrated") for name, rating in after.items()
        }


@pytest.mark.parametrize("system", PairingSystem)
def test_every_kind_of_event_has_slips_and_corrections(client, system):
    if system.of_teams:
        event = team_events.new_teams(4, system)
    else:
        event = halls.field(2 if system is PairingSystem.MATCH else 4, system=system)
        event = changed(event, evening=replace(event.sections[0].evening, present=(1, 2, 3, 4)))
    event = played(event, 1, always("1-0"))
    event = changed(event, evening=replace(event.sections[0].evening, present=tuple(event.entries())))
    desk = Desk(client, played(event, 1, iter(lambda: None, 0)))
    assert bool(next(iter(games_on(desk.get("by-table")).values()))["label"]) == system.of_teams
    assert 1 in games_on(desk.get("rounds/1"))
    said = main_words(desk.get("game?game=1&result=0-1"))
    assert ("Round 2 stays as paired" in said, "Nobody’s points change" in said) == (True, False)
    assert (desk.post("temporary/draws", round=2).status_code == 200) == system.is_swiss
    if system is PairingSystem.TEAM_SWISS:
        scores = [each.score for each in next_round(desk.event).record.inputs]
        assert scores == [2] * 4  # two drawn matches: White won both boards, then both count as draws


def test_a_temporary_result_is_for_a_game_that_is_on_and_a_marked_cell_is_read_as_shown():
    assert halls.points(temporary.draw_undecided(OPEN_ROUND, 1, 1).sections[0])[1] == 0
    with pytest.raises(BadInput, match="a win, a draw or a loss"):
        temporary.set_temporary(OPEN_ROUND, 1, 1, OutcomePair(Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS))
    assert parse_cell("3w1* & W4u*", 1) == parse_cell("3w1 & W4u", 1)
