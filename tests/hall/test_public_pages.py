"""What phones, projectors and the web site show, and what they never do."""

import gzip
import io
import re
import threading
import zipfile
from dataclasses import replace

import pytest

from tdtool.formats.report import NAME, Report
from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.interface import Pairing
from tdtool.standings.table import standings
from tdtool.store.events import Stored, Ticket
from tdtool.tournament import moving, play
from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.in_play import current_round, rounds_in_play
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.tournament.notation import parse_result
from tdtool.web.context import new_key
from tdtool.web.hall import pages, public
from tdtool.web.hall.pages import Pages
from tdtool.web.hall.public import PublicEvent
from tdtool.web.hall.shelf import LONGEST_LIFE, SHORTEST_LIFE
from tests import halls, knockouts, playing, seasons, team_events
from tests.events import changed, every_feature, new_event, random_event, with_round
from tests.phones import Hall
from tests.web.desk import Desk, words

SECRETS = ("2017", "77001234", "88005678", "mum@example.org", "FAMILY7", "4321", "43.21", "Surname", "Seen cheating")


def with_last_round(event, section_id=1, **changes):
    section = event.section(section_id)
    return event.with_section(section.with_round(replace(section.rounds[-1], **changes)))


def open_event():
    """Open, with a bye for P5, is in round 2; the lower section is in round 1."""
    event = halls.played(halls.two_sections(5, 4), 1, (1, 3), (4, 2), bye=5)
    return halls.paired(halls.paired(event, 1, (4, 1), (5, 2), bye=3), 2, (6, 8), (9, 7))


def with_private_details(event):
    private = {"born": "2017-03-04", "fide_id": "77001234", "uschess_id": "88005678", "contact": "mum@example.org"}
    people = tuple(
        replace(each, name=f"Surname, {each.name}", family="FAMILY7", grade=3, **private) for each in event.people
    )
    for section in event.sections:
        event = event.with_section(
            replace(section, entries=tuple(replace(e, fee=Fee(4321, 4321)) for e in section.entries))
        )
    return replace(event, people=people, short_names_under=14)


def drawn(event):
    return {name: draw() for name, draw in Pages(Stored("id", 1, event)).drawers.items()}


def seat_of(page, name):
    return words(re.search(rf'<li[^>]*><a href="[^"]*">{name}</a>.*?</li>', page, re.DOTALL)[0])


def site_of(desk):
    with zipfile.ZipFile(io.BytesIO(desk.get("hall/site.zip").data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_player_is_told_table_colour_and_opponent_in_any_section():
    found = drawn(with_last_round(open_event(), revision=1))
    assert seat_of(found["index.html"], "P2") == "P2 Open · 2380 Round 2 Revised Table 2 Black against P5"
    assert seat_of(found["index.html"], "P3").endswith("Round 2 Revised Bye (odd player)")
    assert seat_of(found["index.html"], "P9").endswith("Round 1 Table 4 White against P7")
    assert "Score 1 1 White P3 2370 1 2 Revised 1 Black P4 2360" in words(found["player-1.html"])
    revised = {name for name, page in found.items() if "Revised" in page}
    assert {"pairings-1.html", "round-1-2.html", "projector-1-boards.html", "projector-all-names.html"} <= revised
    assert not {"round-1-1.html", "pairings-2.html", "projector-2-names.html"} & revised


def test_someone_who_changed_section_is_found_once_and_names_link_to_their_own_cards():
    event = moving.move_player(halls.played(halls.two_sections(4, 4), 1, (1, 3), (4, 2)), 1, 4, 2)
    found = drawn(event)
    assert found["index.html"].count(">P4</a>") == 1
    assert event.sections[1].name in seat_of(found["index.html"], "P4")
    linked = re.findall(r'href="player-(\d+).html">(P\d)<', found["round-1-1.html"])
    assert linked == [("1", "P1"), ("3", "P3"), ("4", "P4"), ("2", "P2")]


def test_no_route_and_no_file_of_the_site_shows_what_is_private(client):
    """Neither in so many words, nor by looking any different for a draft, a note or a temporary result."""
    plain = with_private_details(open_event())
    first, second = plain.sections[0].rounds[-1].games
    noted = with_last_round(
        plain, games=(replace(first, note="Seen cheating", pairing_result=parse_result("0-1")), second)
    )
    drafted = with_last_round(halls.paired(halls.finished(noted, 2), 2), 2, published=False)
    seen = []
    for event in (halls.finished(plain, 2), drafted):
        desk = Desk(client, event)
        hall = Hall(desk)
        phone, names = hall.deputy(), [*Pages(desk.store.load(desk.id)).drawers, "round-2-2.html"]
        routes = [rule.rule[1:] for rule in hall.app.url_map.iter_rules() if "GET" in rule.methods]
        paths = [*(name for route in routes for name in (names if route == "<name>" else [route])), "deputy?table=1"]
        paths += [f"deputy{query}={game}" for query in ("/game?id", "?saved") for game in range(1, 9)]
        shown = {path: phone.get(path).text for path in paths} | {f"site/{n}": t for n, t in site_of(desk).items()}
        steady = rf'{desk.id}|name="(key|csrf_token)" value="\w+"|As of .*|\?[0-9a-f]{{8}}'
        seen.append({path: re.sub(steady, "", text) for path, text in shown.items()})
    assert len(seen[0]) > 70 and "S., P1" in seen[0][""] and "S., P1" in seen[0]["deputy?table=1"]
    assert seen[0] == seen[1]
    assert [(path, secret) for path, text in seen[1].items() for secret in SECRETS if secret in text] == []


def test_nothing_of_the_directors_is_reachable_and_strangers_are_refused(client):
    desk = Desk(client, open_event())
    hall = Hall(desk)
    phone, before = hall.deputy(), desk.event
    values = {"event_id": desk.id, "filename": "tdtool.css", "extension": "json"}
    for rule in client.application.url_map.iter_rules():
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda part: values.get(part[1], "1"), rule.rule)[1:]
        answer = phone.get(path) if "GET" in rule.methods else phone.post(path, key=new_key())
        assert answer.status_code in (404, 405) or path == "", path
    assert {phone.get(path).status_code for path in ("tdtool.css", "base.html", "..%2Fhall.json")} == {404}
    for rule in hall.app.url_map.iter_rules():
        path = rule.rule[1:].replace("<name>", "index.html")
        if "GET" in rule.methods:
            assert phone.get(path, {"Host": "example.org:8643"}).status_code == 403
            assert "default-src 'self'" in phone.get(path).headers["Content-Security-Policy"]
        else:
            origins = ({}, {"Origin": "null"}, {"Origin": "http://example.org"}, {"Origin": "http://127.0.0.1:9"})
            assert {phone.post(path, origin).status_code for origin in origins} == {403}
    assert phone.post("deputy/sign-in", pin="1" * 3000).status_code == 413
    assert desk.event == before


def kinds():
    draws = playing.always("½-½")
    league = team_events.new_teams(2, PairingSystem.TEAM_BERGER)
    return {
        "nobody": (Event("Empty", sections=(Section(1),)), "Nobody is listed yet"),
        "no teams": (Event("Empty", sections=(Section(1, system=PairingSystem.TEAM_SWISS),)), "Team standings"),
        "no bracket": (Event("Empty", sections=(Section(1, system=PairingSystem.KNOCKOUT),)), "Nobody is listed yet"),
        "no rounds": (new_event(3), "Standings before round 1"),
        "every feature": (every_feature(), "Standings after round 1"),
        "US Chess": (halls.played(halls.field(4, system=PairingSystem.USCHESS), 1), "US-MM"),
        "round robin": (playing.played(new_event(3, system=PairingSystem.BERGER), 3, draws), "Standings after round 3"),
        "club night": (seasons.played(seasons.season(4), (2, 1, "1-0")), "Season's table"),
        "knockout": (knockouts.to_the_end(knockouts.knockout(3)), "Bracket"),
        "match": (knockouts.match(2, "1"), "Match over 2 games"),
        "team Swiss": (team_events.with_matches(team_events.new_teams(3), (1, 2, "1="), bye=3), "Team standings"),
        "team league": (team_events.paired(league, ByHand(Pairing(((1, 2),), None))), "Board prizes"),
    }


@pytest.mark.parametrize("kind", kinds().values(), ids=kinds())
def test_every_kind_of_event_has_all_its_pages_and_names_stay_text(kind):
    event, expected = kind
    tag = "<i id=x>"
    sections = tuple(replace(s, name=tag, teams=tuple(replace(t, name=tag) for t in s.teams)) for s in event.sections)
    people = tuple(replace(each, name=tag, club=tag) for each in event.people)
    found = drawn(replace(event, name=tag, place=tag, people=people, sections=sections))
    assert expected in words(found["standings-1.html"])
    assert [name for name, page in found.items() if tag in page] == []
    assert {link for page in found.values() for link in re.findall(r'href="([^"]+\.html)"', page)} <= found.keys()


@pytest.mark.parametrize("seed", range(5))
def test_the_public_ranks_are_the_directors(seed):
    event = replace(random_event(seed), short_names_under=18)
    own, shown = standings(event, event.sections[0]), PublicEvent(event).sections[0].table
    assert [(r.entry.id, r.place, r.points, r.values) for r in shown.rows] == [
        (r.entry.id, r.place, r.points, r.values) for r in own.rows
    ]


def test_a_schedule_paired_ahead_shows_the_round_being_played_and_a_swiss_its_latest():
    def rounds(event):
        return current_round(event.sections[0]).number, [each.number for each in rounds_in_play(event.sections[0])]

    event = new_event(4, system=PairingSystem.BERGER)
    for games in (((1, 4, ""), (2, 3, "")), ((4, 3, ""), (1, 2, "")), ((2, 4, "+/-"), (3, 1, ""))):
        event = with_round(event, *games)
    assert rounds(event) == (1, [1])
    event = play.set_result(event, 1, 1, parse_result("1-0"))
    assert rounds(event) == (1, [1, 2])
    assert rounds(changed(event, system=PairingSystem.DUTCH)) == (3, [1, 2, 3])
    assert rounds(play.set_result(event, 1, 2, parse_result("1-0"))) == (2, [2])
    assert rounds(halls.finished(event, 1)) == (3, [])


def test_a_page_is_drawn_once_for_a_change_and_sent_only_when_it_differs(client, monkeypatch):
    desk, drawings, real = Desk(client, open_event()), [], pages.draw
    hall = Hall(desk)

    def counted(template, **values):
        drawings.append(template)
        hall.clock.now += values.get("tab") == "standings"  # a page that takes a second
        return real(template, **values)

    monkeypatch.setattr(pages, "draw", counted)
    crowd = [threading.Thread(target=hall.phone().get, args=["pairings-1.html"]) for _ in range(8)]
    for step in ("start", "join"):
        for each in crowd:
            getattr(each, step)()
    phone = hall.phone()
    first, index = phone.get("pairings-1.html", {"Accept-Encoding": "gzip"}), phone.get()
    assert gzip.decompress(first.data) == phone.get("pairings-1.html").data
    hall.clock.now += 100
    assert phone.get("pairings-1.html", {"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert drawings == ["tables.html", "index.html"]

    def enter(game, result, wait):
        desk.post_json("result", game=game, result=result)
        hall.clock.now += wait
        return phone.get("pairings-1.html").text

    assert "1–0" in enter(3, "1-0", SHORTEST_LIFE)
    assert phone.get("", {"If-None-Match": index.headers["ETag"]}).status_code == 304
    phone.get("standings-1.html")
    assert "0–1" not in enter(4, "0-1", SHORTEST_LIFE)
    hall.clock.now += LONGEST_LIFE
    assert "0–1" in phone.get("pairings-1.html").text


def test_the_site_stands_alone_and_has_prizes_only_at_the_end(client, monkeypatch):
    def made_up(name):
        return lambda event, section, public: Report("table", name, name, [NAME], [[f"{name} public={public}"]])

    monkeypatch.setattr(public, "prize_report", made_up("Cups"))
    monkeypatch.setattr(public, "best_scores_report", made_up("Schools"))
    event = changed(open_event(), planned_rounds=2)
    desk = Desk(client, event)
    assert "prizes-1.html" not in site_of(desk)
    desk.store.change(Ticket(desk.id, 10**6, new_key()), "result", lambda event: (halls.finished(event, 1), "Ended"))
    site = site_of(desk)
    assert {"index.html", "round-1-1.html", "round-1-2.html", "round-2-1.html", "crosstable-2.html"} <= site.keys()
    assert "Cups public=True" in site["prizes-1.html"] and "prizes-2.html" not in site
    assert "Schools public=True" in site["standings-2.html"]
    text = "".join(page for name, page in site.items() if name.endswith(".html"))
    assert set(re.findall(r'(?:href|src|action)="([^"#?]+)', text)) <= site.keys()
    assert not re.search(r'updates\.js|deputy|projector-|type="module"', text)
