"""Awkward situations at registration, through the pages."""

from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.rating.names import SYSTEMS
from tdtool.rating.systems import rate_section
from tdtool.tournament.model import ASSIGNED
from tdtool.tournament.problems import problems
from tdtool.tournament.results import ByeKind
from tests.events import changed, with_round
from tests.halls import field, played, points
from tests.made_up_lists import fide_text, hold, player
from tests.registering import embedded, enter, history, row_of, walk_in, weekend, with_rules
from tests.web.desk import Desk


def test_two_people_share_a_name(client):
    known = {"uschess_id": "12000001", "state": "NY", "club": "Rooks", "rating": "1850", "expires": "2027-03-31"}
    desk = Desk(client, enter(weekend(("uschess",), Open={}, Reserve={}), 1, "Sample, Ann", **known))

    (twin,) = walk_in(desk, 2, "Ann Sample")["twins"]
    assert twin["particulars"] == "US Chess ID 12000001, NY, Rooks, 1850, expires 2027-03-31"
    assert len(desk.event.people) == 1 and not desk.section.entry(1).checked_in

    view = walk_in(desk, 2, "Ann Sample", {"someone_else": True}, rating="900")
    assert [(row["section"], row["rating"], row["presence"]) for row in view["rows"]] == [
        (1, 1850, "absent"),
        (2, 900, "present"),
    ]
    assert {key: str(row_of(view, 1)[key]) for key in known} == known
    assert [each.uschess_id for each in desk.event.people] == ["12000001", None]
    assert [each.text for each in problems(desk.event)] == ["No US Chess ID"]

    typed = desk.post_json("players", rows=[{"entry": None, "texts": {"name": "Sampel, Ann"}}]).json
    assert any(
        each.startswith("Sampel, Ann: Nearly the same name as Ann Sample in Reserve") for each in typed["warnings"]
    )
    assert len(desk.event.people) == 3


def test_no_id_or_membership_lapses_before_the_last_day(client):
    event = enter(weekend(("uschess", "fide")), 1, "Just, Enough", uschess_id="1", fide_id="1", expires="2026-05-03")
    desk = Desk(client, event)
    view = walk_in(desk, 1, "Lapsing, Lee", uschess_id="2", fide_id="2", expires="2026-05-02")
    assert "ends on 2 May 2026" in row_of(view, 2)["problems"][0]["text"]
    assert row_of(walk_in(desk, 1, "Nobody, Ned"), 3)["presence"] == "present"
    assert [(each.entry, each.field, each.rejected_by) for each in problems(desk.event)] == [
        (2, "expires", "uschess"),
        (3, "uschess_id", "uschess"),
        (3, "fide_id", "fide"),
    ]
    page = desk.get("problems").text
    assert "players?player=2&amp;field=expires" in page and "US Chess report" in page and ">Allow</button>" not in page
    assert embedded(desk.get("players?player=2&field=expires"))["start"] == {"player": 2, "field": "expires"}

    mended = [{"entry": 2, "texts": {"expires": "Life"}}, {"entry": 3, "texts": {"uschess_id": "3", "fide_id": "3"}}]
    desk.post_json("players", rows=mended)
    assert "No problems" in desk.get("problems").text


def test_too_strong_or_too_old_for_the_section(client):
    event = weekend(Open={}, U1800={"under_rating": 1800}, U1400={"under_rating": 1400}, Kids={"under_age": 12})
    desk = Desk(client, event)
    (strong,) = row_of(walk_in(desk, 3, "Strong, Sue", rating="1400"), 1)["problems"]
    (old,) = row_of(walk_in(desk, 4, "Old, Otto", rating="1900", born="2013"), 2)["problems"]
    assert (strong["text"], strong["right"]) == ("Too strong: 1400 is not under 1400", 2)
    assert (old["text"], old["right"]) == ("Too old: the section is for under 12", 1)
    assert "Move to U1800" in desk.get("problems").text

    assert row_of(desk.post_json("problems/move", player=1, target=2).json, 1)["section"] == 2
    assert "No problems" in desk.post("problems/allow", player=2, waiver=old["waiver"]).text
    assert history(desk)[0] == "Kids: Old, Otto: allowed despite “Too old: the section is for under 12”"


def test_unrated_here_rated_elsewhere(client):
    desk = Desk(client, field(1))
    view = walk_in(desk, 1, "Abroad, Abe", assigned="2400", assigned_from="ECF", fide_id="105")
    entry = desk.section.entry(2)
    assert (entry.number, entry.rating, entry.rating_source) == (1, 2400, ASSIGNED)
    assert (row_of(view, 2)["assigned"], row_of(embedded(desk.get("players")), 2)["assigned"]) == ("ECF", 2400)

    event = with_round(desk.event, (1, 2, "0-1"))
    unrated = with_round(enter(field(1), 1, "Abroad, Abe"), (1, 2, "0-1"))
    for system in SYSTEMS:
        ours, theirs = (rate_section(each, each.sections[0], system).players for each in (event, unrated))
        assert {each.entry.id: each.rating.after for each in ours} == {
            each.entry.id: each.rating.after for each in theirs
        }

    written = export(desk.event, desk.section, "csv").data
    assert b'1,"Abroad, Abe",,105,2400,ECF' in written
    assert read_file(written, "again.csv").event.sections[0].by_number()[0].rating_source == ASSIGNED

    hold(client.application.extensions["lists"], fide_text([player(105, "Abroad, Abe", rating=1710, k=40)]))
    report = desk.post_json("players/refresh", even_frozen=True).json["report"]
    assert report["assigned"] == ["Abroad, Abe: assigned 2400, published 1710"]
    assert (desk.section.entry(2).rating, desk.section.entry(2).inputs_for("fide").rating) == (2400, 1710)


def test_a_bye_request_past_the_limit_or_deadline(client):
    desk = Desk(client, with_rules(field(4), most_byes=1, byes_before_round=1, last_round_binding=True))
    desk.post("bye", player=1, round=5, kind="half")
    asked = desk.post("bye", player=1, round=3, kind="half").text
    assert "over the limit of 1 bye" in asked and "Zero-point bye instead" in asked
    assert "last round, 5, is binding" in desk.post("bye", player=1, round=5).text
    assert desk.post_json("check-in", player=1, present=True, byes={"3": "half"}).json["zero_in"] == [3]
    assert (desk.section.entry(1).requested_byes, desk.section.entry(1).checked_in) == ({5: ByeKind.HALF}, False)
    desk.post("bye", player=1, round=3, kind="zero")
    assert desk.section.entry(1).requested_byes == {3: ByeKind.ZERO, 5: ByeKind.HALF}

    desk = Desk(client, played(desk.event, 1, (2, 1), (3, 4)))
    assert points(desk.section)[1] == 0
    assert "had to be asked for before round 1" in desk.post("bye", player=2, round=2, kind="half").text
    desk.post("bye", player=2, round=2, kind="half", insist="yes")
    assert desk.section.entry(2).requested_byes == {2: ByeKind.HALF}
    assert "against the entry rules: a half-point bye in round 2 had to be asked for" in history(desk)[0]

    typed = desk.post_json("players", rows=[{"entry": 3, "texts": {"byes": "3 4"}}]).json
    assert "P3: A half-point bye in round 4 is over the limit of 1 bye." in typed["warnings"]
    assert "against the entry rules" in history(desk)[0]
    assert [each.entry for each in problems(desk.event) if each.field == "byes"] == [3]


def test_a_rating_list_changes_nobody(client):
    event = enter(enter(changed(field(0), planned_rounds=3), 1, "Same, Sam", rating="1900", fide_id="101"), 1, "No, Id")
    listed = [player(101, "Same, Sam", country="", sex="", rating=1900), player(102, "Other, Otto")]
    hold(client.application.extensions["lists"], fide_text(listed))
    desk = Desk(client, event)
    report = desk.post_json("players/refresh", even_frozen=False).json["report"]
    assert (report["changed"], report["frozen"], report["unchanged"], report["without_id"]) == ([], [], 1, ["No, Id"])
    assert report["editions"][0] == "FIDE standard list of 3 Nov 2026: 1 rated, of 2 in the list"
    assert "it may be the wrong file" in desk.get("players").text
    assert history(desk)[0] == "Refreshed ratings from the official lists: nobody changed"
