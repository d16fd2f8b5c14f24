import json
import sqlite3
from contextlib import closing
from urllib.request import Request, urlopen

import pytest

from tdtool import __version__
from tdtool.store.settings import change_settings
from tdtool.web.app import create_app
from tests.reviewing import (
    FALSE_ALARM,
    FOOLS_MATE,
    FOOLS_MATE_ACCURACIES,
    LEGALS_MATE,
    PARTLY_EVALUATED,
    SCHOLARS_MATE,
    ScriptedEngine,
    accuracies,
    checked,
    eventually,
    post,
    settled,
)
from tests.running import Server, run_json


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


@pytest.mark.parametrize("pgn", [LEGALS_MATE, PARTLY_EVALUATED], ids=["plain", "partly evaluated"])
def test_stockfish_gives_the_api_and_the_command_the_same_numbers(stockfish, client, use_engine, tmp_path, pgn):
    use_engine(stockfish)
    change_settings(tmp_path / "data", review_depth=7, check_depth=9)
    # What the cache holds from a game with the same beginning must change nothing.
    settled(client, post(client, LEGALS_MATE.partition("8. ")[0] + "0-1").json["id"])
    started = post(client, pgn)
    assert (started.status_code, accuracies(started.json)) == (202, (None, None))
    review = checked(client, started.json["id"])
    assert review["moves"][-2].items() >= {"win_percent": 100, "provisional": False}.items()
    assert review["moves"][-1]["best"][0]["san"] == review["moves"][-1]["san"]
    (tmp_path / "game.pgn").write_text(pgn)
    (printed,) = run_json("review", tmp_path / "game.pgn", "--depth", 7, "--no-check")["games"]
    for each in (review, printed):
        each["moves"] = [move | {"check": None, "turning_point": False, "missed_win": False} for move in each["moves"]]
    del printed["game"], printed["check"]
    assert review.items() >= printed.items()


def test_the_check_confirms_a_real_blunder_and_withdraws_a_false_one(stockfish, client, use_engine, tmp_path):
    use_engine(stockfish)
    change_settings(tmp_path / "data", review_depth=6, check_depth=10)
    blunder = checked(client, post(client, SCHOLARS_MATE).json["id"])["moves"][5]
    assert (blunder["turning_point"], blunder["missed_win"], blunder["check"]["depth"]) == (True, False, 10)
    first = post(client, FALSE_ALARM)
    assert (first.status_code, first.json["check"]) == (200, "pending")
    after = checked(client, first.json["id"])
    move = after["moves"][2]
    assert (move["turning_point"], move["check"]["confirmed"], len(move["best"])) == (False, False, 3)
    assert (move["judgement"], move["cost"]) == ("blunder", pytest.approx(36.3072, abs=1e-4))
    assert (accuracies(after), after["engine"]) == (accuracies(first.json), None)


@pytest.mark.long
def test_a_check_that_runs_out_of_time_still_goes_deeper_than_the_review(stockfish, client, use_engine, tmp_path):
    use_engine(stockfish)
    change_settings(tmp_path / "data", review_depth=13, check_seconds=0.05)
    assert checked(client, post(client, FALSE_ALARM).json["id"])["moves"][2]["check"]["depth"] > 13


def test_a_time_budget_is_recorded_with_the_depth_that_it_reached(stockfish, client, use_engine, tmp_path):
    use_engine(stockfish)
    change_settings(tmp_path / "data", review_seconds=0.05)
    review = settled(client, post(client, "1. e4 e5 1-0").json["id"])
    assert (review["seconds"], 1 <= review["depth"] < 30) == (0.05, True)


def test_the_quick_pass_gives_the_whole_graph_and_no_accuracy(client, use_engine, tmp_path):
    scripted = ScriptedEngine(tmp_path, "ponders")
    use_engine(scripted.program)
    address = "/api/v1/reviews/" + post(client, "1. e4 e5 2. Nf3 1-0").json["id"]
    eventually(lambda: all(move["win_percent"] for move in client.get(address).json["moves"]))
    review = client.get(address).json
    assert (review["status"], accuracies(review), review["progress"]) == (
        "running",
        (None, None),
        {"done": 0, "total": 4},
    )
    assert [move["win_percent"] for move in review["moves"]] == pytest.approx([40.8974, 59.1026, 40.8974], abs=1e-4)
    assert {(move["provisional"], move["cost"], move["accuracy"]) for move in review["moves"]} == {(True, None, None)}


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
    review = settled(client, post(client, PARTLY_EVALUATED).json["id"])
    assert (review["status"], review["engine"], review["from_pgn"]) == ("done", "Scripted", True)
    assert [move["win_percent"] for move in review["moves"][:2]] == pytest.approx([59.1026, 50], abs=1e-4)


def test_a_position_is_searched_once_for_each_engine_and_depth(client, use_engine, tmp_path):
    scripted = ScriptedEngine(tmp_path)
    use_engine(scripted.program)
    (review_id,) = {post(client, SCHOLARS_MATE).json["id"] for _ in range(3)}
    assert {move["win_percent"] for move in settled(client, review_id)["moves"][:-1]} == {50}
    renamed = post(client, SCHOLARS_MATE.replace("Cleo", "Eve"), formula="lichess")
    assert (renamed.status_code, renamed.json["white"]["name"], scripted.searches()) == (200, "Eve", 7)
    # Only the positions after 2. Qh5 and 2... Nc6 are new; 3. Bc4 transposes.
    settled(client, post(client, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 1-0").json["id"])
    assert scripted.searches() == 9
    change_settings(tmp_path / "data", review_depth=12)
    assert settled(client, post(client, SCHOLARS_MATE).json["id"])["depth"] == 12
    assert scripted.depths().count(12) == 7
    assert settled(client, review_id)["depth"] == 11


def test_reanalyse_ignores_the_games_own_evaluations(client, use_engine, tmp_path):
    use_engine(ScriptedEngine(tmp_path).program)
    review = settled(client, post(client, FALSE_ALARM, reanalyse=True).json["id"])
    assert (review["engine"], review["from_pgn"], review["moves"][2]["win_percent"]) == ("Scripted", False, 50)


def test_the_formula_changes_only_the_players_accuracies(client, use_engine, tmp_path):
    use_engine(ScriptedEngine(tmp_path).program)
    lichess, mean = (
        settled(client, post(client, "1. e4 e5 1-0", formula=name).json["id"]) for name in ("lichess", "mean")
    )
    assert (lichess["formula"], lichess["moves"]) == ("lichess", mean["moves"])
    # By Lichess, 1. e4 falls from +0.15 to the engine's 0.00.
    assert (accuracies(lichess), accuracies(mean)) == (
        pytest.approx((94.98, 100), abs=0.01),
        pytest.approx((100, 100), abs=0.01),
    )


def test_best_lines_that_come_later_change_no_figure(client, use_engine, tmp_path):
    """Lichess's formula does not need the set-up position, so nothing says what the first move cost."""
    use_engine(ScriptedEngine(tmp_path).program)
    pgn = '[FEN "4k3/8/8/8/8/8/r7/R3K3 w - - 0 1"] 1. Kd1 {[%eval -6.0]} Rxa1+ {[%eval -6.0]} 0-1'
    for _ in range(2):
        first = post(client, pgn, formula="lichess")
        assert (first.status_code, first.json["moves"][0]["cost"]) == (200, None)
        assert checked(client, first.json["id"])["moves"] == first.json["moves"]
        # The second time, the cache knows the position.
        settled(client, post(client, pgn, reanalyse=True).json["id"])
        pgn = '[White "Eve"] ' + pgn


def test_a_crash_costs_nothing_but_a_restart(client, use_engine, tmp_path):
    use_engine(ScriptedEngine(tmp_path, "dies", good_searches=3, once=True).program)
    assert settled(client, post(client, SCHOLARS_MATE).json["id"])["status"] == "done"


def test_a_review_whose_engine_keeps_failing_says_so_and_can_be_retried(client, use_engine, tmp_path):
    scripted = ScriptedEngine(tmp_path, "dies")
    use_engine(scripted.program)
    first, second = (post(client, pgn).json["id"] for pgn in ("1. e4 1-0", "1. d4 1-0"))
    assert "stopped unexpectedly" in settled(client, first)["problem"]["message"]
    assert settled(client, second)["status"] == "failed"
    scripted.mend()
    post(client, "1. e4 1-0")
    assert settled(client, first).items() >= {"status": "done", "problem": None}.items()


def test_a_review_of_another_formula_version_is_not_shown_as_this_one(client, tmp_path):
    review_id = post(client, FOOLS_MATE).json["id"]
    with closing(sqlite3.connect(tmp_path / "data/reviews.sqlite")) as connection, connection:
        connection.execute("UPDATE reviews SET formula_version = 99")
    assert client.get(f"/api/v1/reviews/{review_id}").json["error"]["code"] == "other_formula_version"


def test_the_queue_is_resumed_after_the_server_is_killed(tmp_path):
    def ask(route, body=None):
        request = Request(f"{server.url}/api/v1/{route}", body, {"Content-Type": "application/json"})
        with urlopen(request) as answer:
            return json.load(answer)

    scripted = ScriptedEngine(tmp_path, "ponders", good_searches=3)
    server = Server(tmp_path / "data", env=scripted.env)
    server.start()
    try:
        games = SCHOLARS_MATE, "1. d4 1-0"
        routes = ["reviews/" + ask("reviews", json.dumps({"pgn": pgn}).encode())["id"] for pgn in games]
        eventually(lambda: scripted.searches() >= 3)
        server.kill()
        scripted.mend()
        server.start()
        # Nobody asks: the queue goes on by itself. The two games have eight positions to search.
        eventually(lambda: scripted.searches() >= 8)
        eventually(lambda: {ask(route)["status"] for route in routes} == {"done"})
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
        assert (
            client.post("/review/engine", data={"engine_path": program}, headers={"Origin": origin}).status_code == 403
        )


def test_openapi_describes_every_route(client):
    document = client.get("/api/v1/openapi.json").json
    routes = {rule.rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/v1")}
    assert set(document["paths"]) == {route.replace("<review_id>", "{id}") for route in routes}
    assert set(document["components"]["schemas"]["ReviewAnswer"]["required"]) == set(post(client, FOOLS_MATE).json)


def test_a_damaged_file_of_reviews_stops_only_reviews(tmp_path):
    (tmp_path / "reviews.sqlite").write_text("not a database, " * 100)
    client = create_app(tmp_path).test_client()
    assert client.get("/review").status_code == 200
    assert "reviews.sqlite is damaged" in post(client, FOOLS_MATE).json["error"]["message"]
