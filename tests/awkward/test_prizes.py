"""The awkward situations of the prize-giving, and the rest of its pages."""

import re
from dataclasses import replace

from tdtool.formats.prize_reports import prize_report
from tdtool.tournament.model import PairingSystem, PrizePaid
from tests import halls, knockouts, team_events
from tests.events import changed, new_event, with_round
from tests.prize_events import fund_form, scored, with_people, with_prizes
from tests.web.desk import Desk, words


def rows(response, label):
    """Of the table with this label, without the working."""
    table = re.search(rf'<table[^>]*aria-label="{label}".*?<tbody>(.*?)</tbody>', response.text, re.S)
    return [words(row) for row in re.sub(r"<p>.*?</p>", "", table[1], flags=re.S).split("</tr>")[:-1]] if table else []


def two_rounds(*last):
    """After round 1, P1 and P2 have a point, P5 and P6 have half."""
    event = with_round(new_event(6, planned_rounds=2), (1, 3, "1-0"), (2, 4, "1-0"), (5, 6, "½-½"))
    return with_round(event, *((*pair, result) for pair, result in zip([(1, 2), (5, 3), (4, 6)], last, strict=True)))


def test_a_result_changes_after_the_awards(client):
    desk = Desk(client, two_rounds("1-0", "1-0", "0-0"))
    desk.post("prizes/fund", **fund_form({"cash": "300 200", "trophies": 1}))
    assert "Changed since the awards" not in desk.post("prizes/all-paid").text
    paid = (PrizePaid(1, "1st", 300_00), PrizePaid(1, "1st", 0), PrizePaid(5, "2nd", 200_00))
    assert desk.section.decisions.prizes_paid == paid
    desk.post_json("result", game=4, result="0-1")
    page = desk.get("prizes")
    assert rows(page, "Changed since the awards") == [
        "P2 3 No prize 1 1st, with trophy 300.00 Owed 300.00",
        "P1 1 1st, with trophy 300.00 3 No prize 300.00 Overpaid by 300.00 Paid back Has the 1st trophy Given back",
    ]
    assert "P2 from 3 to 1; P1 from 1 to 3" in words(page.text)
    assert desk.section.decisions.prizes_paid == paid
    desk.post("prizes/paid", entry=1, cents=-300_00)
    assert desk.section.decisions.prizes_paid == (*paid, PrizePaid(1, "Paid back", -300_00))
    desk.post("prizes/unpaid", entry=1, trophy="1st")
    assert "Changed since the awards" not in desk.post("prizes/accept").text
    desk.post_json("result", game=4, result="½-½")
    desk.post("prizes/paid", entry=2, cents=100_00)
    moved = " | ".join(rows(desk.get("prizes"), "Changed since the awards"))
    assert ("100.00 Underpaid by 66.67" in moved, "200.00 Overpaid by 33.34" in moved) == (True, True)


def test_a_tie(client):
    event = with_round(new_event(4, planned_rounds=1), (1, 3, "1-0"), (2, 4, "1-0"))
    event = with_prizes(event, {"cash": "300 100.01", "trophies": 1})
    shared = [("P1", "200.01"), ("P2", "200.00")]
    page = Desk(client, event).get("prizes")
    assert re.findall(r"1st–2nd \(shared\) (P\d) .*? (\d+\.\d\d) Settled", " ".join(rows(page, "Cash"))) == shared
    assert "1st (300.00) + 2nd (100.01). That is 400.01 for 2" in words(page.text)
    assert "Undecided" in rows(page, "Trophies")[0]
    assert re.search(r'href="[^"]*/1/standings">Decide it in the standings', page.text)
    for decided, winner in (({"play_offs": ((2, 1),)}, "P2"), ({"lots": ((1, 2),)}, "P1"), ({"lots": ((2, 1),)}, "P2")):
        page = Desk(client, changed(event, decisions=replace(event.sections[0].decisions, **decided))).get("prizes")
        assert re.fullmatch(rf"1st {winner} \d+ 1 1 Settled Hand over", rows(page, "Trophies")[0])
        assert sorted(re.findall(r"(P\d) .*? (\d+\.\d\d) Settled", " ".join(rows(page, "Cash")))) == shared
    # With a second round, Buchholz tells two leaders apart.
    page = Desk(client, with_prizes(two_rounds("½-½", "0-1", "0-0"), {"cash": 100, "trophies": 1})).get("prizes")
    assert [row.split()[-1] for row in rows(page, "Cash")] == ["50.00", "50.00"]
    assert rows(page, "Trophies") == ["1st P1 2390 1 1½ Settled Hand over"]


def test_an_unrated_winners_prize_is_capped(client):
    desk = Desk(client, scored([None], [1500], [1400, 1300, 1200]))
    page = desk.post("prizes/fund", **fund_form("1440 720 400 240", unrated_limit="600"))
    assert re.findall(r"([\d,.]+) Settled", " ".join(rows(page, "Cash"))) == [
        *("600.00", "1,440.00", "253.34", "253.33", "253.33")
    ]
    assert "Fund 2,800.00; awarded 2,800.00." in page.text
    assert "720.00 to P2, 40.00 to P3, 40.00 to P4, 40.00 to P5" in page.text
    notes = [row[-1] for row in prize_report(desk.event, desk.section).rows]
    assert notes[:3] == ["Limited to 600.00 of 1,440.00", *(f"Includes {n}.00 from a limited prize" for n in (720, 40))]


def test_a_thin_turnout(client):
    desk = Desk(client, scored(*[[1500]] * 6))
    for settings, paid, working in (
        ({"based_on": "8"}, ["450.00", "150.00"], "Based on 8 entries, with 6 counted: 75% is paid."),
        ({"based_on": "30"}, ["300.00", "100.00"], "the guaranteed 50% is paid"),
        ({"based_on": "30", "guarantee": "70"}, ["420.00", "140.00"], "the guaranteed 70% is paid"),
        ({"based_on": "30", "guaranteed1": "yes"}, ["600.00", "200.00"], "Fund 800.00"),
        ({"based_on": "4"}, ["600.00", "200.00"], "paid in full"),
    ):
        page = desk.post("prizes/fund", **fund_form("600 200", **settings))
        assert ([row.split()[-1] for row in rows(page, "Cash")], working in page.text) == (paid, True)


def test_settled_prizes_are_paid_while_the_last_games_run(client):
    desk = Desk(client, with_prizes(two_rounds("1-0", "1-0", ""), "300 200"))
    assert rows(desk.get("prizes"), "Cash") == [
        "1st P1 2390 1 2 300.00 Settled Pay 300.00",
        "2nd P5 2350 2 1½ 200.00 Provisional Pay early",
    ]
    assert rows(desk.post("prizes/all-paid"), "Cash")[0].endswith("✓ Paid Untick")
    desk.post("prizes/paid", entry=5, cents=200_00)
    assert desk.store.history(desk.id)[0].summary == "200.00 paid to P5, before it was settled"
    desk.post("prizes/unpaid", entry=5)
    desk.post_json("result", game=6, result="0-1")
    page = desk.get("prizes")
    assert ("Changed since the awards" in page.text, len(rows(page, "Cash"))) == (False, 3)
    assert desk.section.decisions.prizes_paid == (PrizePaid(1, "1st", 300_00),)


def test_setting_up_copying_and_exceptions(client):
    event = halls.played(halls.two_sections(2, 2, planned_rounds=1), 1, (1, 2))
    desk = Desk(client, event, within="")
    refused = desk.post("2/prizes/fund", **fund_form("300 200", "50: strongish"))
    assert (refused.status_code, "Line 2: “strongish”" in refused.text, 'value="300 200"' in refused.text) == (
        422,
        1,
        1,
    )
    assert desk.event == event
    desk.post("2/prizes/fund", **fund_form("300 200"))
    assert 'value="300 200"' in desk.post("1/prizes/copy", source=2).text
    assert desk.post("1/prizes/players", entry=1, terms="amount").status_code == 422
    assert (
        "The total is 25.00 more than the fund"
        in desk.post("1/prizes/players", entry=1, terms="amount", amount="325").text
    )
    page = desk.post("1/prizes/players", entry=1, terms="excluded")
    assert rows(page, "Cash")[0].startswith("1st P2")
    assert "Passed over: P1 is left out by the director." in words(page.text)
    desk.post("1/prizes/players", entry=1, terms="none")
    assert desk.section.entry(1).prize_terms is None


def test_every_kind_of_event_has_its_prize_pages(client):
    lines = {"cash": "300 200", "trophies": 1}, "50: U1800", {"cash": 5, "contest": "upset"}
    lines += ({"trophies": 1, "contest": "clubs"},)
    played = with_people(two_rounds("1-0", "1-0", "0-1"), P1={"club": "<i>Oak"}, P2={"club": "<i>Oak"})
    events = [new_event(0), new_event(3), knockouts.match(2, "1="), knockouts.to_the_end(knockouts.knockout(3))]
    events += [played, *(changed(played, system=each) for each in (PairingSystem.CLUB_NIGHT, PairingSystem.BERGER))]
    for event in (*events, team_events.new_teams(2)):
        desk = Desk(client, with_prizes(event, *lines, counted="2", based_on="4"))
        for path in ("prizes", "prizes/fund", "prizes/players", "prizes/teams"):
            page = desk.get(path)
            assert (page.status_code, "<i>" in page.text) == (200, False)


def test_a_team_section_gives_its_place_prizes_to_teams(client):
    event = team_events.paired(team_events.new_teams(2, team_events.LEAGUE), team_events.TeamBerger())
    for game in event.sections[0].rounds[0].games:
        event = knockouts.scored(event, max(game.white, game.black), "1")
    desk = Desk(client, with_prizes(event, "300 200", "50: U2500"))
    page = desk.post("prizes/all-paid")
    assert rows(page, "Cash") == ["1st T2 1 2 300.00 ✓ Paid Untick", "2nd T1 2 0 200.00 ✓ Paid Untick"]
    assert "teams can win place prizes only" in page.text
    assert [each.team for each in desk.section.decisions.prizes_paid] == ["T2", "T1"]
