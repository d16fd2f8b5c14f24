"""The check-in desk, the entry rules, and withdrawing."""

from dataclasses import replace

from tdtool.tournament import play
from tdtool.tournament.entry_rules import EntryRules, Fee
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.results import HALF, ByeKind
from tests.events import new_event
from tests.halls import field, paired, played, points, two_sections
from tests.made_up_lists import fide_text, hold
from tests.registering import embedded, history, row_of, walk_in, with_rules
from tests.web.desk import Desk


def test_the_desk_takes_fees_and_withdraws_the_absent_of_all_sections(client):
    event = play.set_bye(with_rules(two_sections(3, 3), 1, fee=4000), 2, 1, 6, ByeKind.HALF)
    desk = Desk(client, event)
    desk.post_json("check-in", player=1, present=True, account={})
    view = desk.post_json("check-in", player=4, present=True, account={"due": "10", "paid": "2,50"}).json
    assert history(desk)[0] == "U2370: P4: checked in, fee 10.00, paid 2.50"
    assert view["tally"] == {"present": 2, "absent": 3, "excused": 1, "withdrawn": 0, "paid": "42.50", "owed": "87.50"}
    refused = desk.post_json("check-in", player=2, present=True, account={"paid": "lots"})
    assert (refused.status_code, desk.section.entry(2).checked_in) == (422, False)

    listed = [
        [f'name="player" value="{n}"' in desk.get(f"check-in/absent{only}").text for n in range(1, 7)]
        for only in ("", "?only=2")
    ]
    assert listed == [[0, 1, 1, 0, 1, 0], [0, 0, 0, 0, 1, 0]]
    assert desk.post("check-in/absent", player=[2, 4]).status_code == 409
    before = desk.event
    assert embedded(desk.post("check-in/absent", player=[2, 3, 5]))["tally"]["owed"] == "7.50"
    assert [each.id for each in desk.event.entries().values() if each.withdrawn_from == 1] == [2, 3, 5]
    desk.post("undo", change=desk.store.history(desk.id, 1)[0].id)
    assert desk.event == before

    desk.post("check-in/absent", player=[2, 3])
    desk.post_json("check-in", player=2, present=True)
    desk.post("reinstate", player=3)
    assert [(each.withdrawn_from, each.checked_in) for each in desk.section.entries] == [(None, True)] * 3


def test_a_late_entry_from_the_list_with_points_and_fee_is_one_change(client):
    hold(client.application.extensions["lists"], fide_text())
    desk = Desk(client, with_rules(played(played(field(4), 1), 1), fee=3000, byes_before_round=1))
    more = {"picked": {"list": "fide", "id": 101}, "byes": {"1": "half", "2": "full", "3": None}, "account": {}}
    row = row_of(walk_in(desk, 1, "made", more, club="Rooks", rating=""), 5)
    assert (row["name"], row["rating"], row["club"], row["missed"]) == ("Mådeup, Bjørn", 2510, "Rooks", [1, 2])
    entry = desk.section.entry(5)
    assert (points(desk.section)[5], entry.number, entry.fee, len(history(desk))) == (1 + HALF, 1, Fee(None, 3000), 2)
    assert "already in the roster" in walk_in(desk, 1, "made", more)["error"]["message"]
    assert "no round 6" in walk_in(desk, 1, "Late", {"byes": {"6": "half"}})["error"]["message"]
    assert "A name is needed" in walk_in(desk, 1, " ")["error"]["message"]
    assert len(desk.section.entries) == 5


def test_withdrawing_leads_to_the_board_or_back_to_where_it_was_asked(client):
    event = paired(field(5), 1, (1, 3), (4, 2), bye=5)
    desk = Desk(client, event)
    back = f"/t/{desk.id}/1/history?all=1"
    answer = desk.post("withdraw", player=1, back=back)
    assert answer.request.path.endswith("/rounds/1") and "needs a decision" in answer.text
    assert desk.post("withdraw", player=5, back=back).request.full_path == back
    for foreign in ("//example.org/", "/t/other/1/history", f"/t/{desk.id}/../../backups"):
        assert desk.post("bye", player=2, round=2, kind="zero", back=foreign).request.path.endswith("/pair")
    assert [desk.section.entry(each).withdrawn_from for each in (1, 5)] == [2, 2]

    section = event.sections[0]
    desk = Desk(client, event.with_section(section.with_round(replace(section.round(1), published=False))))
    assert "pair it again" in desk.post("withdraw", player=1).text
    desk.post("withdraw", player=5)
    desk.post("withdraw", player=2, round=4)
    assert [desk.section.entry(each).withdrawn_from for each in (1, 5, 2)] == [1, 1, 4]


def test_entry_rules_are_saved_and_a_bad_form_is_kept(client):
    desk = Desk(client, two_sections(2, 2))
    form = {"fee": "62.50", "under_rating": "2385", "highest_grade": "K", "most_byes": "0", "last_round_binding": "yes"}
    for wrong, cause in (
        ({"under_age": "ten"}, "Aged under: “ten”"),
        ({"lowest_rating": "2385"}, "Nobody could enter"),
    ):
        refused = desk.post("entry-rules", **form, **wrong)
        assert (refused.status_code, cause in refused.text, 'value="62.50"' in refused.text) == (422, True, True)
    page = desk.post("entry-rules", **form, byes_for_all="yes").text
    assert "2 players on the problem list" in page and 'name="highest_grade" value="K"' in page
    byes = {"most_byes": 0, "last_round_binding": True}
    assert [each.entry_rules for each in desk.event.sections] == [
        EntryRules(6250, under_rating=2385, unrated=False, highest_grade=0, **byes),
        EntryRules(under_rating=2380, **byes),
    ]


def test_every_kind_of_event_has_a_desk_or_says_where_to_go(client):
    for system in PairingSystem:
        desk = Desk(client, new_event(2, system=system))
        pages = [desk.get(path) for path in ("check-in", "check-in/absent", "problems", "entry-rules")]
        assert {each.status_code for each in pages} == {200}
        assert ("Tick who has come tonight" in pages[0].text) == (system is PairingSystem.CLUB_NIGHT)
