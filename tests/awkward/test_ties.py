from tdtool.formats.files import read_file
from tdtool.pairing.berger import Berger
from tdtool.tournament.cards import rated_games
from tdtool.tournament.model import PairingSystem
from tdtool.web.setup_form import form_of
from tests.events import new_event, players_and_games, with_round
from tests.playing import always, field_of, next_round, with_results
from tests.standings_pages import places, rows, why
from tests.web.desk import Desk, words


def white_wins(event, rounds):
    for _ in range(rounds):
        event = with_results(event, next_round(event, Berger()), always("1-0"))
    return event


def test_someone_leaves_a_round_robin(client):
    # Berger's table for six, White first: 1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1.
    early = Desk(client, white_wins(new_event(6, system=PairingSystem.BERGER, tiebreaks=("SB",)), 2))
    early.post("withdraw", player=6)
    desk = Desk(client, white_wins(early.event, 3))
    # Without No. 6 each has won two games of four. No. 1's win and No. 4's loss against them count for nothing.
    assert places(desk) == [("1–5", f"P{n}", "2.0") for n in range(1, 6)]
    crosstable = desk.get("crosstable")
    first, *_, leaver = rows(crosstable)
    assert (first["R1"], first["SB"]) == ("6w1", "4.00")
    assert [leaver[key] for key in ("R2", "R3", "Pts", "Rank", "Note")] == ["4w1", "2b-", "1.0", "", "left early"]
    assert "Games against P6, who left with under half played, do not count." in words(crosstable.text)
    assert why(desk, 6, 1) == "P6 left with under half their games played, and has no place in the standings."
    assert {row["Name"]: row["Games"] for row in rows(desk.get("ratings"))}["P6"] == "2"

    form = form_of(desk.event, desk.section).to_dict(flat=False) | {"keeps_leavers": "yes"}
    desk.post("settings", **form)
    assert [row["Pts"] for row in rows(desk.get("crosstable"))] == ["3.0", "3.0", "3.0", "2.0", "3.0", "1.0"]
    assert places(desk)[-1] == ("6", "P6", "1.0")

    half = Desk(client, white_wins(new_event(5, system=PairingSystem.BERGER), 3))
    half.post("withdraw", player=1)  # who rested in round 1, and has played two games of four
    assert len(places(half)) == 5


def test_a_player_is_expelled(client):
    event = with_round(new_event(4, planned_rounds=3), (1, 3, "1-0"), (4, 2, "0-1"))
    desk = Desk(client, with_round(event, (2, 1, "0-1"), (3, 4, "1-0")))
    before, games = rows(desk.get("standings")), rated_games(desk.event)
    assert "Expelled P1." in desk.post("decisions/expel", player=1).text
    after = rows(desk.get("standings"))
    assert [(row["Rank"], row["Name"]) for row in after] == [("1–2", "P2"), ("1–2", "P3"), ("3", "P4")]
    assert [row | {"Rank": ""} for row in after] == [row | {"Rank": ""} for row in before[1:]]
    assert rated_games(desk.event) == games
    assert [each.entry for each in field_of(desk.event).present()] == [2, 3, 4]
    own = rows(desk.get("crosstable"))[0]
    assert [own[key] for key in ("Name", "R1", "Rank", "BH", "Note")] == ["P1", "3w1", "", "", "expelled"]
    for extension in ("csv", "trf"):
        read = read_file(desk.get(f"export.{extension}").data, f"event.{extension}").event
        assert players_and_games(read)[1][2][:2] == [(1, "3w1"), (2, "2b1")]
    assert b"expelled" in desk.get("export.csv").data
    assert read_file(desk.get("export.xlsx").data, "event.xlsx").event == desk.event

    assert "is expelled" in desk.post("reinstate", player=1).text
    desk.post("decisions/readmit", player=1)
    assert (places(desk)[0], desk.section.entry(1).withdrawn_from) == (("1", "P1", "2.0"), 3)
    desk.post("decisions/expel", player=1)
    desk.post("decisions/readmit", player=1, plays_on="yes")
    assert desk.section.entry(1) == event.sections[0].entry(1)
