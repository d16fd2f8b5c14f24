"""The Report tab."""

import html
import io
import re
from dataclasses import replace

import chess.pgn

from tdtool.tournament import play
from tdtool.tournament.copying import copy_of
from tdtool.tournament.model import ASSIGNED, Game, Round
from tdtool.tournament.report_details import EventDetails, SectionDetails
from tests import halls, knockouts, seasons, team_events
from tests.events import new_event, with_entries, with_people, with_round
from tests.filings import day, fit
from tests.web.desk import HOME, Desk

PLAYED = with_round(new_event(2, planned_rounds=1), (1, 2, "1-0"))
TYPED = {"affiliate": "a7654321", "chief_id": "12345678", "city": "Troy", "state": "ny", "zip_code": "12180"}


def links(page):
    lists = "".join(re.findall(r'(?s)<dl class="findings">.*?</dl>', page.text))
    return {subject: html.unescape(url) for url, subject in re.findall(r'href="(.*?)"><bdi>(.*?)</bdi>', lists)}


def test_from_the_check_through_the_details_to_the_files(client):
    desk = Desk(client, with_people(fit(PLAYED, "uschess", details=EventDetails()), [2], uschess_id="123"))
    found = links(desk.get("report"))
    assert found["P2"].endswith("/1/players?player=2&field=uschess_id")
    assert re.search('name="zip_code"[^>]* autofocus', client.get(found["ZIP code"], base_url=HOME).text)

    refused = desk.post("report/details", **TYPED | {"zip_code": "121"})
    assert (refused.status_code, "is not a ZIP code" in refused.text, 'value="Troy"' in refused.text) == (
        422,
        True,
        True,
    )
    assert desk.event.details == EventDetails()
    saved = desk.post("report/details", **TYPED, **{"scholastic-1": "S", "grand_prix_points-1": "10"})
    assert desk.event.details == EventDetails("A7654321", "12345678", city="Troy", state="NY", zip_code="12180")
    assert (list(links(saved)), desk.event.arbiter) == (["P2"], "Judge, Jo")

    assert "This report would be rejected" in desk.get("report/uschess").text
    anyway = re.search('href="([^"]*)">Download DBF files anyway', saved.text)[1]
    assert client.get(html.unescape(anyway), base_url=HOME).mimetype == "application/zip"

    copy = copy_of(desk.event, "Next", day(6, 1), with_players=False)
    assert (copy.details, copy.sections[0].details) == (desk.event.details, SectionDetails("S"))


def test_dates_for_all_sections_and_a_finished_section_need_not_wait(client):
    event = halls.paired(halls.played(halls.two_sections(2, 2, planned_rounds=2), 1, (1, 2)), 2, (3, 4))
    desk = Desk(client, fit(event, "fide"))
    refused = desk.post("report/dates", **{"round-1": "2026-05-02", "round-2": "soon"})
    assert (refused.status_code, "Round 2: “soon” is not a date" in refused.text) == (422, True)
    desk.post("report/dates", **{"round-1": "2026-05-02", "every": "0", "everywhere": "yes"})
    assert {each.round_dates for each in desk.event.sections} == {(day(5, 2), day(5, 2))}
    assert [desk.get(f"report/fide?part={part}").mimetype for part in (1, 2)] == ["text/plain", "text/html"]


def test_a_rounds_pgn_has_every_board_before_the_results_and_no_draft(client):
    event = with_round(with_round(new_event(4, round_dates=(None, day(5, 2))), (1, 2, "=")), (1, 3, ""), (4, 2, ""))
    event = play.add_round(event, 1, Round(3, (Game(9, 1, 4),), published=False))
    desk = Desk(client, with_entries(event, [3], rating_source=ASSIGNED))
    assert re.findall(r"Round (\d) PGN", desk.get("report").text) == ["1", "2"]
    text = io.StringIO(desk.get("report/round/2").text)
    games = iter(lambda: chess.pgn.read_headers(text), None)
    assert [[tags.get(tag) for tag in ("Round", "Date", "White", "Result", "BlackElo")] for tags in games] == [
        ["2.1", "2026.05.02", "P1", "*", None],
        ["2.2", "2026.05.02", "P4", "*", "2380"],
    ]
    assert "Round 3 has not been published" in desk.get("report/round/3").text


def test_every_kind_of_event_has_its_files_and_every_link_leads_somewhere(client):
    teams = [team_events.new_teams(2, system) for system in (team_events.SWISS, team_events.LEAGUE)]
    events = [
        *(team_events.with_matches(each, (1, 2, "1=")) for each in teams),
        *(knockouts.to_the_end(knockouts.knockout(3)), knockouts.match(2, "1=")),
        seasons.played(seasons.season(3), (1, 2, "1-0"), bye=3),
        new_event(0),
    ]
    for event in events:
        desk = Desk(client, replace(fit(event, "fide", "uschess"), place=""))
        files = [desk.get(f"report/{each}?anyway=yes").mimetype for each in ("fide", "uschess")]
        assert files == (["text/plain", "application/zip"] if event.people else ["text/html"] * 2)
        pages = {re.sub(r"\d+\?.*", "", url): url for url in links(desk.get("report")).values()}
        assert {client.get(url, base_url=HOME, follow_redirects=True).status_code for url in pages.values()} == {200}
