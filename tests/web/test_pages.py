"""The director's routes, from the route table, so that a new one is covered too."""

import io
from dataclasses import replace

import pytest
from flask import url_for

from tdtool.rating.names import SYSTEMS
from tests.events import every_feature, new_event, random_event
from tests.made_up_lists import fide_text, hold, player
from tests.web.desk import HOME
from tests.web.route_table import addresses, store_of


@pytest.mark.parametrize("event", [every_feature(), random_event(5)], ids=["whole", "random"])
def test_every_page_shows_and_names_stay_text(app, event):
    tag = "<i id=x>'\""
    event = replace(event, name=tag, people=tuple(replace(person, name=tag, club=tag) for person in event.people))
    hold(app.extensions["lists"], fide_text([player(1, tag)]), tag)
    for path in addresses(app, "GET", event):
        if not path.startswith("/api"):
            response = app.test_client().get(path, base_url=HOME, follow_redirects=True)
            as_markup = b"<i id=x>" in response.data and response.mimetype == "text/html"
            assert (response.status_code, as_markup) == (200, False), path
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("body", [{}, {"data": {"key": "some-key-1", "version": "x"}}, {"json": []}])
def test_a_malformed_change_is_refused(app, body):
    paths = [path for path in addresses(app, "POST", every_feature()) if path.startswith(("/t/", "/club"))]
    club = store_of(app).club.load()
    assert {app.test_client().post(path, base_url=HOME, **body).status_code for path in paths} == {422}
    assert [each.event for each in store_of(app).all()] == [every_feature()]
    assert store_of(app).club.load() == club


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_shows_each_players_working_and_the_calculator(app, system):
    event = random_event(3)
    section = f"/t/{store_of(app).create('first-key', 'create', event, 'Created').id}/1/ratings"
    paths = [section, f"{section}/inputs", *(f"{section}/players/{each.number}" for each in event.sections[0].entries)]
    for own in ("", "rating=1500&games=0", "rating=2700&born=2015&k=30", "rating=1500&games=3&floor=1500", "rating=x"):
        paths += [f"/calculator?{own}&opponent=1900&score={score}&opponent=1400" for score in ("", "1", "0")]
    for path in paths:
        address = f"{path}{'&' if '?' in path else '?'}system={system}"
        assert app.test_client().get(address, base_url=HOME).status_code == 200, path


def test_a_form_sent_twice_makes_one_tournament(app):
    form = {"key": "same-key", "name": "Open", "system": "dutch"}
    first, second = (app.test_client().post("/new", base_url=HOME, data=form) for _ in range(2))
    assert (first.location, len(store_of(app).all())) == (second.location, 1)


def test_an_impossible_result_is_refused_with_its_cause(app):
    stored = store_of(app).create("first-key", "create", every_feature(), "Created")
    change = {"key": "other-key", "version": stored.version, "game": 1, "result": "1-1"}
    response = app.test_client().post(f"/t/{stored.id}/1/result", base_url=HOME, json=change)
    assert (response.status_code, "more than one point" in response.json["error"]["message"]) == (422, True)
    assert store_of(app).load(stored.id) == stored


def test_a_wrong_file_is_named_and_imports_nothing(app):
    upload = {"key": "some-key", "confirm": "yes", "file": (io.BytesIO(b"Name,Rating\nA,strong"), "entries.csv")}
    response = app.test_client().post("/import", base_url=HOME, data=upload)
    assert (response.status_code, "entries.csv: row 2, column Rating" in response.text) == (422, True)
    assert store_of(app).all() == store_of(app).backups.all() == []


def test_a_roster_file_with_a_duplicate_id_is_added_with_a_warning(app):
    stored = store_of(app).create("first-key", "create", new_event(0), "Created")
    file = io.BytesIO(b"Name,FIDE ID,State,Expires\nA,123,NY,2027-03-31\nB,123,,"), "entries.csv"
    upload = {"key": "some-key", "version": stored.version, "confirm": "yes", "file": file}
    with app.test_request_context():
        address = url_for("roster_import.choose_roster", event_id=stored.id, section_id=1)
    response = app.test_client().post(address, base_url=HOME, data=upload, follow_redirects=True)
    assert "B: Same FIDE ID as A in Open" in response.text
    people = store_of(app).load(stored.id).event.people
    assert [(each.fide_id, str(each.expires)) for each in people] == [("123", "2027-03-31"), ("123", "None")]
