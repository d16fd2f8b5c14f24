"""Nobody but the director gets in, on any route of either listener."""

import io
import os
import re
from urllib.parse import quote, urlencode

import pytest
from flask.testing import FlaskClient

from tdtool.web.app import create_app
from tests.events import every_feature
from tests.halls import field, paired
from tests.phones import HOST, Hall
from tests.running import ROOT
from tests.watching import watching
from tests.web.desk import HOME, Desk
from tests.web.route_table import addresses, store_of

STRANGERS = [
    {"Host": "example.org"},
    {"Host": "127.0.0.1.example.org:8642"},
    {"Host": "127.0.0.1:9999"},
    {"Origin": "https://example.org"},
    {"Origin": "http://127.0.0.1:9999"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors", "Sec-Fetch-Dest": "script"},
    {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "iframe"},
]
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def test_every_route_only_reads_or_takes_a_post(app):
    """The tests below know these two methods alone."""
    assert {method for rule in app.url_map.iter_rules() for method in rule.methods} == {
        "GET",
        "HEAD",
        "OPTIONS",
        "POST",
    }


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_foreign_host_or_origin_is_refused_everywhere(app, method):
    client, found = app.test_client(), list(addresses(app, method, every_feature()))
    assert len(found) > 100
    for headers in STRANGERS:
        answers = [client.open(path, method=method, base_url=HOME, headers=headers) for path in found]
        assert {(each.status_code, each.headers["Content-Security-Policy"]) for each in answers} == {(403, POLICY)}
        assert not any(app.extensions["csrf token"] in each.text for each in answers)


@pytest.mark.parametrize(("method", "expected"), [("GET", ["health", "reviews"]), ("POST", ["reviews"])])
def test_an_extension_reaches_only_health_and_reviews(app, method, expected):
    client, options = app.test_client(), {"method": method, "headers": {"Origin": "chrome-extension://abcdef"}}
    found = addresses(app, method, every_feature())
    reached = [path for path in found if client.open(path, base_url=HOME, **options).status_code != 403]
    assert sorted(path.split("/")[3] for path in reached) == expected


def test_a_change_without_the_pages_token_is_refused_everywhere(app, tmp_path):
    found, client = list(addresses(app, "POST", every_feature())), FlaskClient(app)
    before, stamp = store_of(app).all(), {"key": "some-key-1", "version": 10**6}
    anothers = create_app(tmp_path / "another").extensions["csrf token"]
    for sent in (
        {"data": stamp},
        {"json": stamp},
        {"data": stamp | {"csrf_token": "é"}},
        {"json": stamp, "headers": {"X-CSRF-Token": anothers}},
        {"data": stamp, "query_string": {"csrf_token": app.extensions["csrf token"]}},
    ):
        admitted = [path for path in found if client.post(path, base_url=HOME, **sent).status_code != 403]
        assert admitted == ["/api/v1/reviews"]
    assert client.post("/api/v1/reviews", base_url=HOME, data={"pgn": "1. e4 1-0"}).status_code == 415
    assert store_of(app).all() == before


def test_a_page_left_open_over_a_restart_can_still_save(app):
    token = re.search(r'name="csrf_token" value="(\w+)"', app.test_client().get("/new").text)[1]
    restarted = create_app(app.extensions["data_folder"])
    FlaskClient(restarted).post("/sample", data={"key": "some-key-1", "csrf_token": token})
    assert len(store_of(restarted).all()) == 1


def test_every_form_that_posts_carries_the_token():
    texts = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html")}
    forms = [(name, form) for name, text in texts.items() for form in re.findall(r"<form.*?</form>", text, re.DOTALL)]
    posting = [(name, form) for name, form in forms if 'method="post"' in form]
    assert len(posting) > 80
    assert [name for name, form in posting if not re.search(r"\{\{ (stamp|csrf_field|csrf_token)", form)] == []


def test_the_hall_takes_no_post_without_that_phones_own_token(client):
    desk = Desk(client, paired(field(4), 1))
    hall = Hall(desk)
    dana, eli, before = hall.deputy("Dana"), hall.deputy("Eli"), desk.event
    routes = [rule.rule[1:] for rule in hall.app.url_map.iter_rules() if "POST" in rule.methods]
    slip = dana.slip(1) | {"result": "1–0"}
    for token in ("", hall.phone().token, eli.token, client.application.extensions["csrf token"]):
        assert {dana.post(route, **slip | {"csrf_token": token}).status_code for route in routes} == {403}
    assert (len(routes), desk.event) == (3, before)
    assert dana.post("deputy/result", {"Origin": f"http://{HOST}", "Host": "example.org"}, **slip).status_code == 403
    assert dana.post("deputy/result", **slip).status_code == 200
    assert desk.event != before
    assert FlaskClient(client.application).post("/backups", data={"csrf_token": dana.token}).status_code == 403


def test_no_request_names_a_file_or_a_program_but_those_of_the_three_settings(app, tmp_path):
    """Every field that any page or view knows is given a path: in the address, in a form and in JSON."""
    (bait := tmp_path / "bait.pgn").write_text("1. e4 1-0")
    bait.chmod(0o755)
    sources = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "tdtool" / "web").rglob("*.py")]
    named = r'name="(\w+)"|\(form, "(\w+)"|(?:args|form)(?:\.get\(|\[)"(\w+)"|^    (\w+): \w'
    found = (re.findall(named, path.read_text(encoding="utf-8"), re.MULTILINE) for path in sources)
    fields = {"".join(each): str(bait) for names in found for each in names} | {"key": "some-key-1", "version": 10**6}
    fields |= {"delay": "0", "folder": str(tmp_path / "bait")}
    (tmp_path / "bait").mkdir()
    event, client, took, asked = every_feature(), app.test_client(), set(), []

    def watch(_, arguments):
        if f"{tmp_path}/bait" in str(arguments):
            took.add(asked[-1])

    reading, posting = ([*addresses(app, method, event)] for method in ("GET", "POST"))
    query = urlencode(fields)
    with watching(watch):
        for path in reading:
            asked.append(f"GET {path}")
            client.get(path, query_string=query)
        for path in (path for path in posting if not path.endswith("/delete")):
            asked.append(path)
            client.post(path, data=query, content_type="application/x-www-form-urlencoded")
            client.post(path, json=fields)
            client.post(path, data={"key": "some-key-2", "file": (io.BytesIO(b"Name\nAnn"), str(bait))})
            app.extensions["follower"].stop()
            if path in took:
                app.extensions["backup keeper"].forget_second_folder()
        asked.append("a file by its name")
        for start in ("/static", "/library", "/help", "/help/images", "/backups"):
            climbing = quote(os.path.relpath(bait, ROOT / "templates" / "static"), safe="")
            assert {client.get(f"{start}/{each}", follow_redirects=True).status_code for each in (climbing, bait)} == {
                404
            }
    assert took == {"/review/engine", "/review/live", "/backups/second-folder"}
