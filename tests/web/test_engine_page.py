import json
import socket
from dataclasses import replace

import pytest

from tdtool.actions.engine import find_engine
from tdtool.errors import EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.review.budget import Budget
from tdtool.store.settings import Settings, change_settings, load_settings
from tests.releases import TAR, ZIP, BareComputer, Host
from tests.reviewing import ScriptedEngine

PAGE, INSTALL = "/review/engine", "/review/engine/install"
INSTALLED = ["engine", "engine/Copying.txt", "engine/stockfish", "settings.json"]
BUTTON = ">Install Stockfish</button>"
BUDGETS = {"by": "depth", "review_depth": "14", "review_seconds": "0.5", "check_depth": "20", "check_seconds": "3"}


@pytest.fixture
def computer(tmp_path, monkeypatch):
    with Host() as host:
        bare = BareComputer(tmp_path / "data", host, monkeypatch)
        bare.offer(bare.build())
        yield bare


@pytest.fixture
def client(computer):
    return computer.app.test_client()


@pytest.fixture
def install(computer, client):
    def page_afterwards():
        client.post(INSTALL)
        computer.files()
        return client.get(PAGE).text

    return page_afterwards


@pytest.fixture
def halfway(computer, client):
    computer.host.flowing.clear()
    client.post(INSTALL)
    assert computer.host.halfway.wait(30)


def test_the_button_installs_an_engine_that_moves_with_the_data_folder(computer, client, install, tmp_path):
    assert BUTTON in client.get(PAGE).text
    assert computer.host.downloads == []
    page = install()
    assert ("checked and installed" in page, "is ready" in page, BUTTON in page) == (True, True, False)
    assert "checked and installed" not in client.get(PAGE).text
    assert computer.files() == INSTALLED
    moved = computer.folder.rename(tmp_path / "moved")
    assert find_engine(moved).program == moved / "engine" / "stockfish"


def test_a_download_with_the_wrong_digest_is_never_run(computer, install, tmp_path):
    build = computer.build(program=f"#!/bin/sh\ntouch '{tmp_path}/ran'\n".encode())
    computer.offer(replace(build, sha256="0" * 64))
    assert "digest differs. Nothing was installed." in install()
    assert (computer.files(), (tmp_path / "ran").exists()) == ([], False)


def test_without_the_internet_the_page_says_so_and_offers_the_button_again(computer, install):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        computer.host.address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        computer.offer(computer.build())
        page = install()
    assert ("could not be reached" in page, BUTTON in page, computer.files()) == (True, True, [])


def test_a_download_that_is_cut_off_leaves_nothing(computer, install):
    computer.host.files[TAR] = computer.host.files[TAR][:50]
    assert ("ended early" in install(), computer.files()) == (True, [])


@pytest.mark.parametrize("fault", ["dies", None], ids=["dies in its search", "misses the mate"])
def test_a_program_that_greets_but_cannot_search_is_not_installed(computer, install, tmp_path, fault):
    computer.offer(computer.build(program=f"#!/bin/sh\nexec '{ScriptedEngine(tmp_path, fault).program}'".encode()))
    assert ("does not run on this computer" in install(), computer.files()) == (True, [])


def test_the_next_build_is_tried_when_the_first_does_not_run(computer, install):
    computer.offer(computer.build(TAR, program=b"\x7fELF\0for another processor"), computer.build(ZIP))
    assert "is ready" in install()
    assert (computer.host.downloads, computer.files()) == ([TAR, ZIP], INSTALLED)


def test_settings_that_cannot_be_saved_take_the_program_out_again(computer, install):
    (computer.folder / "settings.json").mkdir(parents=True)
    assert ("Nothing was installed" in install(), computer.files()) == (True, ["settings.json"])


def test_a_second_click_downloads_nothing_more(computer, client, install, halfway):
    client.post(INSTALL)
    computer.host.flowing.set()
    assert computer.files() == INSTALLED
    install()
    assert computer.host.downloads == [TAR]


def test_cancelling_does_not_wait_for_a_silent_host(computer, client, halfway):
    assert "Cancelled. Nothing was installed." in client.post(f"{INSTALL}/cancel", follow_redirects=True).text
    computer.host.flowing.set()
    assert (computer.files(), client.get(INSTALL).json["stage"]) == ([], "none")


def test_what_a_killed_tdtool_left_is_cleared_at_the_next_start(computer):
    (computer.folder / ".installing-stockfish-abc").mkdir(parents=True)
    computer.offer()
    assert computer.files() == []


def test_a_system_without_a_build_is_told_the_other_ways(computer, client):
    computer.offer()
    page = client.get(PAGE).text
    assert ("have no build for" in page, "stockfishchess.org/download" in page, BUTTON in page) == (True, True, False)
    assert client.post(INSTALL).status_code == 409


def test_installing_clears_a_path_that_names_nothing(computer, install):
    change_settings(computer.folder, engine_path="/gone/stockfish", review_depth=9)
    assert "is ready" in install()
    assert load_settings(computer.folder) == Settings(review_depth=9)


def test_a_path_saved_during_the_download_stays(computer, client, halfway, tmp_path):
    client.post(PAGE, data={"engine_path": str(ScriptedEngine(tmp_path).program)})
    computer.host.flowing.set()
    assert (computer.files(), find_engine(computer.folder).name) == (INSTALLED, "Scripted")


def test_installing_passes_over_just_the_missing_program_that_the_variable_named(
    computer, install, tmp_path, monkeypatch
):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "scripted" / "engine"))
    page = install()
    assert ("is ready" in page, "is passed over" in page) == (True, True)
    ScriptedEngine(tmp_path)
    assert find_engine(computer.folder).name == "Scripted"
    monkeypatch.setenv(VARIABLE, str(tmp_path / "mistyped"))
    with pytest.raises(EngineTrouble, match=r"mistyped, which is not a program.*Engine page"):
        find_engine(computer.folder)


def test_a_variable_that_names_another_program_must_be_mended_first(computer, install, monkeypatch):
    monkeypatch.setenv(VARIABLE, "true")
    page = install()
    assert ("chooses this program" in page, BUTTON in page, computer.host.downloads) == (True, False, [])


def test_only_the_path_of_an_engine_that_answers_is_saved(computer, client, tmp_path):
    program = ScriptedEngine(tmp_path).program
    assert "Scripted is ready" in client.post(PAGE, data={"engine_path": f' "{program}" '}, follow_redirects=True).text
    for path, message in (("/gone", "There is no program at /gone"), ("true", "The setting was not changed")):
        refused = client.post(PAGE, data={"engine_path": path})
        assert (refused.status_code, message in refused.text, f'value="{path}"' in refused.text) == (422, True, True)
    assert find_engine(computer.folder).program == program
    assert BUTTON in client.post(PAGE, data={"engine_path": ""}, follow_redirects=True).text


def test_budgets_by_time_then_by_depth_then_the_defaults(computer, client):
    change_settings(computer.folder, engine_path="/kept")
    client.post(PAGE, data={**BUDGETS, "by": "time", "review_depth": "", "check_depth": "8"})
    assert load_settings(computer.folder).review_budget() == Budget(40, 0.5)
    client.post(PAGE, data={**BUDGETS, "review_seconds": "not read"})
    saved = load_settings(computer.folder)
    assert (saved.review_budget(), saved.check_budget()) == (Budget(14), Budget(20, 3, lines=1))
    client.post(f"{PAGE}/defaults")
    assert json.loads((computer.folder / "settings.json").read_bytes()) == {"engine_path": "/kept"}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"check_depth": "14"}, "give it a depth above 14"),
        ({"review_depth": "40"}, "from 1 to 39"),
        ({"review_depth": "7.5"}, "whole number from 1 to 39"),
        ({"by": "time", "check_depth": "1"}, "from 2 to 40"),
        ({"by": "time", "review_seconds": ""}, "from 0.05 to 600 seconds"),
        ({"check_seconds": "nan"}, "from 0.05 to 600 seconds"),
    ],
)
def test_a_budget_that_cannot_be_is_refused_and_stays_in_the_form(computer, client, typed, message):
    refused = client.post(PAGE, data={**BUDGETS, **typed})
    assert (refused.status_code, message in refused.text, computer.files()) == (422, True, [])
    name, text = list(typed.items())[-1]
    assert f'name="{name}" value="{text}"' in refused.text


def test_saving_mends_damaged_settings(computer, client):
    computer.folder.mkdir(exist_ok=True)
    (computer.folder / "settings.json").write_text("{")
    assert "is damaged" in client.get(PAGE).text
    client.post(PAGE, data=BUDGETS)
    assert load_settings(computer.folder).review_depth == 14
