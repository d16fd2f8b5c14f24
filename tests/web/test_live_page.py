"""Follow live through its routes, with no engine and a clock that the test moves."""

import os
import re
import threading
from contextlib import suppress

import pytest

from tdtool.actions import live_broadcast
from tdtool.actions.hall_interlock import HallInterlock
from tdtool.actions.live import Follower
from tdtool.errors import Conflict
from tdtool.forecast.choices import Choices
from tdtool.formats.pgn.relay import MAX_RELAY_BYTES
from tdtool.web.app import create_app
from tests.relaying import Clock, game_text
from tests.reviewing import FOOLS_MATE, NO_ENGINE, eventually
from tests.web.desk import words

LIVE = "/review/live"


class Director:
    def __init__(self, folder):
        self.data, self.file, self.clock = folder / "data", folder / "round one.pgn", Clock()
        self.app = create_app(self.data)
        parts = self.app.extensions
        self.interlock = parts["hall interlock"]
        parts["follower"] = Follower(self.data, parts["reviewer"], self.interlock, self.clock)
        self.client = self.app.test_client()
        self.file.write_text(game_text(1, "e4"))

    def start(self, delay="0", path=None):
        return self.client.post(LIVE, data={"path": path or f' "{self.file}" ', "delay": delay})

    def stop(self):
        self.client.post(f"{LIVE}/stop")

    def boards(self):
        return self.client.get(f"{LIVE}/boards").json

    def review(self, tile=1):
        return self.client.post(f"{LIVE}/review", data={"broadcast": self.boards()["broadcast"], "tile": tile})


@pytest.fixture
def director(tmp_path, monkeypatch):
    for name, value in NO_ENGINE.items():
        monkeypatch.setenv(name, value)
    for pace in ("READ_SECONDS", "SHOW_SECONDS"):
        monkeypatch.setattr(live_broadcast, pace, 0.01)
    director = Director(tmp_path)
    yield director
    director.stop()


def test_a_game_and_its_review_wait_for_the_delay(director):
    director.file.write_text(FOOLS_MATE)
    assert director.start("15").status_code == 303
    assert eventually(lambda: director.boards()["first_in"]) == 900
    director.clock.now += 899
    assert (director.boards()["first_in"], director.boards()["tiles"], director.review().status_code) == (1, [], 404)
    assert not any("Qh4" in (text := director.client.get(path).text) or "Ann" in text for path in (LIVE, "/review"))
    assert director.start("0").status_code == 409
    director.clock.now += 1
    [tile] = eventually(lambda: director.boards()["no_engine"] and director.boards()["tiles"])
    assert (tile["last_move"], tile["result"]) == ("2... Qh4#", "0-1")
    eventually(lambda: director.boards()["tiles"][0]["chances"] == [51.4, 50, 50, 32.4, 0])
    assert "Ann" in director.client.get(director.review().location).text


def test_a_game_in_progress_has_no_review(director):
    director.start()
    eventually(lambda: director.boards()["tiles"])
    assert director.review().status_code == 409


def test_path_and_delay_are_remembered_but_following_is_not(director):
    page = director.client.get(LIVE).text
    assert ('value="15"' in page, 'href="/review/engine">Install' in page) == (True, True)
    assert [director.start("2,5").status_code for _ in range(2)] == [303, 303]
    again = create_app(director.data).test_client()
    assert again.get(f"{LIVE}/boards").json == {"broadcast": None}
    assert all(f'value="{value}"' in again.get(LIVE).text for value in (director.file, "2.5"))


def test_following_and_the_hall_exclude_each_other(director):
    director.interlock.take("hall")
    refused = director.start()
    assert (refused.status_code, "Switch the hall&#39;s pages off" in refused.text) == (409, True)
    director.stop()
    assert (director.start().status_code, director.boards()) == (409, {"broadcast": None})
    director.interlock.release("hall")
    assert director.start().status_code == 303
    with pytest.raises(Conflict, match="Stop following first"):
        director.interlock.take("hall")
    director.stop()
    director.interlock.take("hall")


def test_of_two_that_ask_at_once_exactly_one_gets_the_interlock():
    def take(interlock, together, taker, holders):
        together.wait()
        with suppress(Conflict):
            interlock.take(taker)
            holders.append(taker)

    for _ in range(50):
        interlock, together, holders = HallInterlock(), threading.Barrier(2), []
        threads = [
            threading.Thread(target=take, args=(interlock, together, each, holders)) for each in ("hall", "live")
        ]
        for step in (threading.Thread.start, threading.Thread.join):
            list(map(step, threads))
        assert len(holders) == 1


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: path.write_text("e4 is my secret\n[secret]"), "holds no game"),
        (lambda path: path.write_bytes(b'[Event "secret"]' + bytes(range(32)) * 9), "holds no game"),
        (lambda path: path.write_bytes(b"secret".ljust(MAX_RELAY_BYTES + 1)), "larger than 10 MB"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: getattr(os, "mkfifo", os.mkdir)(path), "not a file"),
        (lambda path: None, "no such file"),
    ],
)
def test_what_is_no_pgn_file_is_refused_without_its_content(director, make, said):
    path = director.file.with_name("notes")
    make(path)
    refused = director.start(path=str(path))
    assert (refused.status_code, said in refused.text, "secret" in refused.text) == (422, True, False)
    director.interlock.take("hall")


def test_bad_values_are_refused_and_an_empty_pgn_file_is_waited_for(director):
    assert {director.start(delay).status_code for delay in ("", "-1", "181", "nan", "soon")} == {422}
    assert {director.start(path=path).status_code for path in (" ", "games.pgn", f"{director.file}\0")} == {422}
    director.file.write_text("")
    assert director.start().status_code == 303


def test_an_extension_cannot_see_the_boards(director):
    assert director.client.get(f"{LIVE}/boards", headers={"Origin": "chrome-extension://abc"}).status_code == 403


def test_a_matchs_chance_waits_for_the_delay_too(director):
    def panel():
        return words(director.client.get(f"{LIVE}/match"))

    director.file.write_text(game_text(1, "e4 {[%eval 0.2]} e5 {[%eval 9]}", Round="2", White="Elm,B", Black="Ash,A"))
    director.start("15")
    eventually(lambda: director.boards()["first_in"])
    assert panel() == ""
    director.clock.now += 900
    eventually(lambda: "Is this game part of a match?" in panel())
    # Ann's loss in game 2 is entered before the wall has it.
    director.app.extensions["matches"].keep("key", Choices(("Ann Ash", "Bob Elm"), games=2, results="1 0"))
    shown = re.search(
        r"1–0 before game 2 of 2 Ann Ash ([\d.]+)%.* Bob Elm wins (\d+)% 50%",
        eventually(lambda: "wins 9" in panel() and panel()),
    )
    assert float(shown[1]) == pytest.approx(100 - int(shown[2]) / 2, abs=0.6)


def test_a_result_that_the_wall_has_shown_outlasts_its_board(director):
    def shows(text):
        director.clock.now += 5
        return text in words(director.client.get(f"{LIVE}/match"))

    director.app.extensions["matches"].keep("key", Choices(("Ann Ash", "Bob Elm"), games=2))
    director.file.write_text(game_text(1, "e4 e5", "1-0", Round="1", White="Ann Ash", Black="Bob Elm"))
    director.start()
    eventually(lambda: shows("1–0 after game 1"))
    director.file.write_text(game_text(1, "d4", Round="2", White="Bob Elm", Black="Ann Ash"))
    eventually(lambda: shows("") and [each["round"] for each in director.boards()["tiles"]] == ["2"])
    assert shows("1–0 before game 2")
    director.file.write_text(game_text(1, "c4", Round="3", White="Ann Ash", Black="Bob Elm"))
    eventually(lambda: shows("comes after its last game"))
