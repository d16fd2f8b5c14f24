"""What goes wrong with results in a hall, through the director's pages."""

from fractions import Fraction

import pytest

from tdtool.formats.exports import export
from tdtool.pairing.field import field_before
from tdtool.rating.systems import rate_section
from tdtool.standings.table import standings
from tdtool.tournament.cards import rated_games
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_rules import PairingRules
from tests import halls
from tests.events import changed, with_round
from tests.playing import reimported
from tests.web.desk import Desk, main_words
from tests.web.result_pages import games_on, last_line


def paired_from(desk, number):
    return {each.entry: each.score for each in desk.section.round(number).record.inputs}


def changes(desk):
    return [each.rating.change for each in rate_section(desk.event, desk.section, "fide").players]


@pytest.mark.parametrize(("system", "each_gets"), [(PairingSystem.DUTCH, Fraction(1, 2)), (PairingSystem.USCHESS, 1)])
def test_a_long_game_holds_up_the_round(client, system, each_gets):
    before = with_round(halls.field(6, system=system), (1, 4, ""), (5, 2, "0-1"), (3, 6, "1-0"))
    desk = Desk(client, before)
    assert "Count as draws for pairing" in (offer := main_words(desk.get("pair")))
    assert ("Use for pairing" in offer) == (system is PairingSystem.USCHESS)
    assert desk.post("pair", round=2).status_code == 422
    if system is PairingSystem.USCHESS:
        desk.post("temporary", game=1, white="win", black="win")
    else:
        desk.post("temporary/draws", round=1)
    assert last_line(desk).endswith("for pairing only")
    desk.post("pair", round=2)
    assert paired_from(desk, 2) == {1: each_gets, 2: 1, 3: 1, 4: each_gets, 5: 0, 6: 0}

    # It is no result: prizes and reports wait while a round is unfinished.
    assert [game.id for game in desk.section.round(1).unfinished] == [1]
    assert (halls.points(desk.section)[1], rated_games(desk.event)[1]) == (0, [])
    assert reimported(desk.event, "json") == desk.event
    assert reimported(desk.event, "trf").sections[0].round(1).unfinished
    assert games_on(desk.get("rounds/1"))[1]["remark"].startswith("Temporary")
    for path in ("standings", "players", "rounds/2", "history"):
        assert "wait for the real one: round 1, table 1 ( P1 – P4 )" in main_words(desk.get(path))

    assert desk.post_json("result", game=1, result="1-1").status_code == 422
    desk.post_json("result", game=1, result="0-1", ask_if_late=True)
    assert "temporary result" not in main_words(desk.get("standings"))
    assert [each.score for each in field_before(desk.event, desk.section, 2).competitors] == [0, 1, 1, 1, 0, 0]
    assert paired_from(desk, 2)[1] == each_gets


def test_a_wrong_result_found_late(client):
    event = with_round(halls.field(4), (1, 3, "1-0"), (4, 2, "0-1"))
    desk = Desk(client, event := with_round(event, (2, 1, "½-½"), (3, 4, "1-0")))
    rated = changes(desk)
    address = desk.post_json("result", game=1, result="0–1", ask_if_late=True).json["late"]
    offer = main_words(desk.get(address.partition("/1/")[2]))
    assert desk.event == event
    assert "Round 2 has ended, so the result is to be corrected for rating only (FIDE C.04.2, 4.3)" in offer
    assert offer.index("Correct for rating only") < offer.index("Correct standings and ratings")
    assert ("Round 2 stays as paired" in offer, "P3 1 2 P1 1½ ½" in offer) == (True, True)

    reversed_result = {"game": 1, "white": "loss", "black": "win"}
    marked = games_on(desk.post("game", **reversed_result, scope="rating"))[1]
    assert (marked["result"], marked["mark"], marked["remark"]) == ("1–0", "*", "Rated as 0–1")
    assert standings(desk.event, desk.section).rows == standings(event, event.sections[0]).rows
    assert [new - old for old, new in zip(rated, changes(desk), strict=True)] == [-20, 0, 20, 0]  # K times a point
    crosstable = main_words(desk.get("crosstable"))
    assert ("3w1* 2b½" in crosstable, "1b0* 4w1" in crosstable) == (True, True)
    assert "*: corrected for rating only" in crosstable
    assert reimported(desk.event, "xlsx") == desk.event
    assert export(desk.event, desk.section, "csv").data == export(event, event.sections[0], "csv").data

    assert "Take back the correction" in main_words(desk.get("game?game=1"))
    desk.post("game", game=1, white="win", black="loss", scope="rating")
    assert desk.event == event
    desk.post("game", **reversed_result, scope="all")
    assert "although round 2 had ended" in last_line(desk)
    assert (halls.points(desk.section)[3], desk.section.round(2)) == (2, event.sections[0].round(2))

    us_chess = Desk(client, changed(event, system=PairingSystem.USCHESS))
    assert "US Chess leaves it to the director" in main_words(us_chess.post("game", **reversed_result))
    us_chess.post("game", **reversed_result, scope="all")
    assert last_line(us_chess) == "Round 1, table 1: P1 0–1 P3 (was 1–0)"


def test_both_claim_the_win_or_nobody_reported(client):
    desk = Desk(client, event := with_round(halls.field(4), (1, 3, ""), (4, 2, "")))
    for sides, cause in [({"black": "win"}, "more than one point"), ({}, "Black has no result")]:
        refused = desk.post("game", game=1, white="win", note="Both claim it", **sides)
        assert (refused.status_code, cause in refused.text, 'value="Both claim it"' in refused.text) == (
            422,
            True,
            True,
        )
    assert desk.event == event

    desk.post("game", game=1, white="draw", black="loss", unrated="yes", note="Both claim it")
    shown = games_on(desk.post("game", game=2, note="Nobody reported"))
    assert [(each["result"], each["remark"]) for each in shown.values()] == [
        ("½–0 unrated", "Both claim it"),
        ("", "Nobody reported"),
    ]
    assert (desk.post("pair", round=2).status_code, desk.section.round(1).games[1].result) == (422, None)
    desk.post("game", game=2, white="loss", black="loss", note="Nobody reported")
    assert halls.points(desk.section) == {1: Fraction(1, 2), 2: 0, 3: 0, 4: 0}
    assert rated_games(desk.event).keys() == {2, 4}


def test_two_games_a_round(client):
    event = halls.field(4, rules=PairingRules(games=2), tiebreaks=("DE",))
    desk = Desk(client, halls.paired(event, 1, (1, 2), (3, 4)))
    at_table_1 = [each for each in games_on(desk.get("by-table")).values() if each["table"] == 1]
    assert [(each["white"], each["label"]) for each in at_table_1] == [("P1", "Game 1 of 2"), ("P2", "Game 2 of 2")]
    for game, result in enumerate(["1-0", "1-0", "1-0", "½-½"], start=1):
        desk.post_json("result", game=game, result=result)
    assert "2w1 & 2b0" in main_words(desk.get("crosstable"))
    assert [line.outcome for line in rated_games(desk.event)[1]] == ["win", "loss"]

    # P3 takes 2½ of four games against P4, who draws level by beating P2.
    event = with_round(desk.event, (4, 3, "1-0"), (3, 4, "1-0"), (2, 1, "0-0"), (1, 2, "0-0"))
    event = with_round(event, (3, 1, "0-0"), (1, 3, "0-0"), (4, 2, "1-0"), (2, 4, "0-0"))
    rows = standings(event, event.sections[0]).rows
    assert [(row.entry.id, row.points, row.place) for row in rows[:2]] == [(3, 2.5, "1"), (4, 2.5, "2")]

    late = Desk(client, event)
    late.post("game", game=2, white="draw", black="draw", scope="rating")
    assert "2w1 & 2b0*" in main_words(late.get("crosstable"))
