import json
import time
from urllib.request import Request, urlopen

import pytest

from tdtool import __version__
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.web.app import create_app
from tests.reviewing import (
    FOOLS_MATE,
    FOOLS_MATE_ACCURACIES,
    NO_ENGINE,
    PARTLY_EVALUATED,
    SCHOLARS_MATE,
    ScriptedEngine,
    accuracies,
    real_stockfish,
)
from tests.running import Server, run_json


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    return create_app(tmp_path / "data").test_client()


@pytest.fixture
def use_engine(client, monkeypatch):
    return lambda program: monkeypatch.setenv(VARIABLE, str(program))


@pytest.fixture
def stockfish():
    return real_stockfish()


def post(client, pgn, **more):
    return client.post("/api/v1/reviews", json={"pgn": pgn, **more})


def eventually(look):
    for _ in range(3000):
        if found := look():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


def settled(client, review_id):
    def look():
        review = client.get(f"/api/v1/reviews/{review_id}").json
        return review["status"] in ("done", "failed") and review

    return eventually(look)


def test_health_names_the_engine_or_null(stockfish, client, use_engine):
    assert client.get("/api/v1/health").json == {"version": __version__, "engine": None}
    use_engine(stockfish)
    assert client.get("/api/v1/health").json["engine"].startswith("Stockfish")


def test_a_game_with_evaluations_is_done_at_once_without_an_engine(client):
    answer = post(client, FOOLS_MATE, formula="mean")
    review = answer.json
    assert (answer.status_code, review["status"], review["formula"], review["engine"]) == (200, "done", "mean", None)
    assert accuracies(review) == FOOLS_MATE_ACCURACIES
    assert review["moves"][2].items() >= {"ply": 3, "san": "g4", "judgement": "mistake"}.items()
    assert client.get(f"/api/v1/reviews/{review['id']}").json == review


@pytest.mark.parametrize("pgn", [SCHOLARS_MATE, PARTLY_EVALUATED], ids=["plain", "partly evaluated"])
def test_stockfish_gives_the_api_and_the_command_the_same_numbers(stockfish, client, use_engine, tmp_path, pgn):
    use_engine(stockfish)
    started = post(client, pgn)
    assert (started.status_code, accuracies(started.json)) == (202, (None, None))
    review = settled(client, started.json["id"])
    assert (review["moves"][5]["judgement"], review["moves"][5]["win_percent"]) == ("blunder", 100)
    (tmp_path / "game.pgn").write_text(pgn)
    (printed,) = run_json("review", tmp_path / "game.pgn")["games"]
    del printed["game"]
    assert review.items() >= printed.items()


def test_without_an_engine_a_plain_game_gets_the_way_to_install_one(client):
    answer = post(client, SCHOLARS_MATE)
    assert (answer.status_code, answer.json["error"]["code"]) == (503, "no_engine")
    assert "To install Stockfish" in answer.json["error"]["message"]


def test_gaps_wait_for_an_engine_and_say_so(client, use_engine, tmp_path):
    review = post(client, PARTLY_EVALUATED).json
    assert (review["status"], accuracies(review)) == ("failed", (None, None))
    assert "missing for 5 of 8 positions" in review["problem"]["message"]
    assert review["moves"][0]["win_percent"] == pytest.approx(59.1026, abs=1e-4)
    scripted = ScriptedEngine(tmp_path)
    use_engine(scripted.program)
    assert settled(client, post(client, PARTLY_EVALUATED).json["id"])["status"] == "done"
    assert scripted.searches() == 5


def test_the_same_moves_are_analysed_once(client, use_engine, tmp_path):
    scripted = ScriptedEngine(tmp_path)
    use_engine(scripted.program)
    (review_id,) = {post(client, SCHOLARS_MATE).json["id"] for _ in range(3)}
    settled(client, review_id)
    renamed = post(client, SCHOLARS_MATE.replace("Cleo", "Eve"))
    assert (renamed.status_code, renamed.json["white"]["name"]) == (200, "Eve")
    assert scripted.searches() == 7


def test_a_failed_review_holds_up_no_other_and_is_retried_where_it_stopped(client, use_engine, tmp_path):
    scripted = ScriptedEngine(tmp_path, "dies", good_searches=3)
    use_engine(scripted.program)
    first, second = (post(client, pgn).json["id"] for pgn in (SCHOLARS_MATE, "1. d4 1-0"))
    assert "stopped unexpectedly" in settled(client, first)["problem"]["message"]
    assert settled(client, second)["status"] == "failed"
    scripted.mend()
    post(client, SCHOLARS_MATE)
    assert settled(client, first).items() >= {"status": "done", "problem": None}.items()
    assert scripted.searches() == 7


def test_a_review_is_resumed_after_the_server_is_killed(tmp_path):
    def ask(route, body=None):
        request = Request(f"{server.url}/api/v1/{route}", body, {"Content-Type": "application/json"})
        with urlopen(request) as answer:
            return json.load(answer)

    scripted = ScriptedEngine(tmp_path, "ignores", good_searches=3)
    server = Server(tmp_path / "data", env=scripted.env)
    server.start()
    try:
        route = "reviews/" + ask("reviews", json.dumps({"pgn": SCHOLARS_MATE}).encode())["id"]
        eventually(lambda: ask(route)["moves"][1]["win_percent"])
        server.kill()
        scripted.mend()
        server.start()
        eventually(lambda: scripted.searches() == 7)
        eventually(lambda: ask(route)["status"] == "done")
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"pgn": FOOLS_MATE.replace("0-1", "*")}, "unfinished_game"),
        ({"pgn": "1. e4 e5"}, "unfinished_game"),
        ({"pgn": "1. e4 e4 1-0"}, "illegal_move"),
        ({"pgn": '[Variant "Crazyhouse"] 1. e4 1-0'}, "variant"),
        ({"pgn": "hello"}, "no_game"),
        ({"pgn": FOOLS_MATE * 2}, "many_games"),
        ({"pgn": FOOLS_MATE, "formula": "median"}, "unknown_formula"),
        ({"pgn": " " * 1_000_001}, "bad_input"),
        ({"pgn": "\ud800"}, "bad_input"),
        ({"pgn": 5}, "bad_input"),
        ([], "bad_input"),
    ],
)
def test_a_bad_request_is_refused_with_a_code(client, body, code):
    answer = client.post("/api/v1/reviews", json=body)
    assert (answer.status_code, answer.json["error"]["code"]) == (422, code)


def test_only_json_is_taken(client):
    assert client.post("/api/v1/reviews", data=json.dumps({"pgn": FOOLS_MATE})).status_code == 415
    assert client.post("/api/v1/reviews", data="{", content_type="application/json").status_code == 422


def test_an_unknown_review(client):
    assert client.get("/api/v1/reviews/nothing").json["error"]["code"] == "not_found"


def test_a_request_cannot_choose_the_engine(client, tmp_path):
    program = str(ScriptedEngine(tmp_path).program)
    assert post(client, SCHOLARS_MATE, engine=program, engine_path=program).status_code == 503
    for origin in ("chrome-extension://abc", "https://lichess.org"):
        assert client.post("/review", data={"engine_path": program}, headers={"Origin": origin}).status_code == 403


def test_openapi_describes_every_route(client):
    document = client.get("/api/v1/openapi.json").json
    routes = {rule.rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/v1")}
    assert set(document["paths"]) == {route.replace("<review_id>", "{id}") for route in routes}
    assert set(document["components"]["schemas"]["ReviewAnswer"]["required"]) == set(post(client, FOOLS_MATE).json)


def test_a_damaged_file_of_reviews_stops_only_reviews(tmp_path):
    (tmp_path / "reviews.sqlite").write_text("not a database, " * 100)
    client = create_app(tmp_path).test_client()
    assert client.get("/review").status_code == 200
    assert "reviews.sqlite cannot be used" in post(client, FOOLS_MATE).json["error"]["message"]


def test_the_page_says_how_to_install_an_engine_and_load_the_extension(client):
    page = client.get("/review").text
    assert "To install Stockfish" in page
    assert "Load unpacked" in page


def test_the_page_saves_only_an_engine_that_answers(client, tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE)
    program = ScriptedEngine(tmp_path).program
    saved = client.post("/review", data={"engine_path": f' "{program}" '}, follow_redirects=True)
    assert "Scripted is ready" in saved.text
    refused = client.post("/review", data={"engine_path": str(tmp_path / "gone")})
    assert refused.status_code == 422
    assert "There is no program at" in refused.text
    assert client.get("/api/v1/health").json["engine"] == "Scripted"
    client.post("/review", data={"engine_path": ""})
    assert client.get("/api/v1/health").json["engine"] != "Scripted"
