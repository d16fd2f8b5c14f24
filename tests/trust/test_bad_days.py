"""A damaged file, a full disk, a read-only folder, a busy port and a second copy: each gets plain words."""

import errno
import os
import random
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from werkzeug.test import Client

from tdtool.cli.main import tdtool
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.store.soundness import has_sound_tournaments
from tdtool.web.app import create_app
from tdtool.web.door import Door
from tests.halls import field, paired
from tests.phones import Hall
from tests.reviewing import eventually
from tests.running import ROOT, run
from tests.trust.at_the_desk import Tab, on_disk, stored_in
from tests.trust.disks import ext4_disk, needs_mounts
from tests.web.desk import Desk, main_words, words

EVENT = paired(field(8), 1)
DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "overwritten": lambda data: b"not a database" * 100,
    "a page of zeros": lambda data: data[:8192] + bytes(4096) + data[12288:],
    "one result turned round": lambda data: data.replace(
        b'"white":"win","black":"loss"', b'"white":"loss","black":"win"', 1
    ),
    "gone": lambda data: None,
}


@pytest.fixture
def desk(client):
    """One result is in the latest backup, and a second came after it."""
    desk = Desk(client, EVENT)
    desk.store.back_up()
    desk.post_json("result", game=1, result="1-0")
    desk.store.back_up()
    desk.backed_up, desk.path = desk.event, desk.store.file.path
    desk.post_json("result", game=2, result="0-1")
    return desk


@pytest.fixture
def start():
    """As `tdtool serve` does, but with no socket."""
    doors = []

    def started(path):
        doors.append(Door(path.parent, sound=has_sound_tournaments(path), notices=[], stop=lambda: None))
        return Client(doors[-1])

    yield started
    for door in doors:
        door.close()


def press(browser, label):
    page = browser.get("/").text
    button = re.search(rf"<button([^>]*)>{label}", page)[1]
    form = dict(re.findall(r'name="(\w+)" value="([^"]+)"', button + re.search("<input[^>]*csrf[^>]*>", page)[0]))
    return browser.post("/", data=form, follow_redirects=True)


def serve(folder, *options):
    return CliRunner().invoke(tdtool, ["serve", "--data", str(folder), "--no-browser", *map(str, options)])


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_noticed_at_the_start_and_the_latest_backup_is_offered(desk, start, damage):
    desk.store.close()
    damaged = DAMAGE[damage](desk.path.read_bytes())
    desk.path.unlink() if damaged is None else desk.path.write_bytes(damaged)
    browser, old_page = start(desk.path), {"X-CSRF-Token": desk.client.application.extensions["csrf token"]}
    change = {"json": {"key": "some-key", "version": 3, "game": 3, "result": "1-0"}, "headers": old_page}
    assert browser.post(f"/t/{desk.id}/1/result", **change).json["error"]["message"].startswith("Not saved")
    assert "Last change: Round 1, " in words(
        browser.get("/backups", headers={"Accept": "text/html"}, follow_redirects=True)
    )
    assert "Enter again what came after it" in press(browser, "Go on from this backup").text
    assert browser.post(f"/t/{desk.id}/1/result", **change).status_code == 403
    with closing(EventStore(desk.path)) as store:
        assert store.load(desk.id).event == desk.backed_up
    assert [each.read_bytes() for each in desk.path.parent.glob("damaged-*")] == ([] if damaged is None else [damaged])


def test_a_damaged_backup_is_passed_over_for_the_sticks_copy_or_an_earlier_one(desk, start, tmp_path):
    keeper, (latest, earlier) = desk.client.application.extensions["backup keeper"], desk.store.backups.all()
    keeper.choose_second_folder(str(tmp_path))
    (copy := keeper.second.path / latest.name).write_bytes(latest.path.read_bytes())
    desk.store.close()
    for path in (desk.path, latest.path):
        path.write_bytes(DAMAGE["one result turned round"](path.read_bytes()))
    browser = start(desk.path)
    assert latest.name in browser.get("/").text
    copy.unlink()
    assert earlier.name in browser.get("/").text
    assert "Run a chess tournament" in press(browser, "Start empty").text


def test_a_damaged_file_can_be_looked_at_for_its_latest_results_if_it_opens(desk, start):
    desk.store.close()
    whole = desk.path.read_bytes()
    desk.path.write_bytes(DAMAGE["overwritten"](whole))
    browser = start(desk.path)
    assert "cannot be opened as it is" in press(browser, "Try the damaged file").text
    desk.path.write_bytes(DAMAGE["one result turned round"](whole))
    assert "2 results to come" in press(browser, "Try the damaged file").text


def test_no_damage_to_a_byte_goes_unnoticed_and_changes_the_tournament(desk, tmp_path):
    whole, rng, noticed = desk.path.read_bytes(), random.Random(4), 0
    for place in [*range(16, 100, 7), *rng.sample([n for n, byte in enumerate(whole) if byte and n > 100], 100)]:
        (path := tmp_path / "flipped.sqlite").write_bytes(
            whole[:place] + bytes([whole[place] ^ 2]) + whole[place + 1 :]
        )
        if has_sound_tournaments(path):
            with closing(EventStore(path)) as store:
                assert [each.event for each in store.all()] == [desk.event], place
        else:
            noticed += 1
    assert noticed > 50


def test_an_old_tournament_that_is_damaged_is_restored_by_itself_and_todays_stay(desk):
    good = desk.store.backups.all()[0].name
    stored_in(desk.path.parent, *[field(2)] * 3)
    with desk.store.file.writing() as db:
        db.execute("UPDATE records SET body = '{' WHERE event = ? AND kind = 'game'", [desk.id])
    assert has_sound_tournaments(desk.path)
    app = create_app(desk.path.parent)
    client, store = app.test_client(), app.extensions["events"]
    page = client.get(f"/t/{desk.id}/1/standings")
    assert (page.status_code, f"{EVENT.name} is damaged. Restore it" in page.text) == (507, True)
    assert ["Damaged" in client.get(path).text for path in ("/", f"/backups/{good}")] == [True, True]
    client.post(f"/backups/{good}/{desk.id}", data={"key": "restore-key"})
    assert [each.event for each in store.all()] == [desk.backed_up, *[field(2)] * 3]
    assert has_sound_tournaments(desk.path)


def test_with_the_file_and_its_backups_gone_the_sticks_are_offered(desk, start, tmp_path):
    keeper = desk.client.application.extensions["backup keeper"]
    keeper.choose_second_folder(str(tmp_path))
    keeper.look()
    desk.store.close()
    desk.path.unlink()
    shutil.rmtree(desk.store.backups.folder)
    assert "2 results to come" in press(start(desk.path), "Go on from this backup").text


def test_a_damaged_file_of_games_is_named_on_the_first_page_and_stops_no_tournament(desk, start):
    desk.client.application.extensions["reviewer"].store.close()
    desk.path.with_name("reviews.sqlite").write_bytes(b"not a database" * 100)
    browser = start(desk.path)
    eventually(lambda: "reviews.sqlite is damaged" in browser.get("/").text)
    assert "Leaves out any attached games" in browser.get(f"/t/{desk.id}/1/export").text
    assert browser.get(f"/t/{desk.id}/1/export.tdtool").status_code == 200


@pytest.mark.parametrize(
    ("pragma", "told"), [("max_page_count=1", "the disk is full"), ("query_only=ON", "it is read-only")]
)
def test_what_the_disk_did_not_take_is_never_called_saved(desk, pragma, told):
    """SQLite's own limits give the errors that a full or a read-only disk gives."""
    phone, connection = Hall(desk).deputy(), desk.store.file._db.conn
    connection.execute(f"PRAGMA {pragma}")
    for turn in range(100):  # until the last page has no room
        before, answer = desk.event, desk.post_json("result", game=3, result=("1-0", "0-1")[turn % 2])
        if "saved" not in answer.json:
            break
    assert (answer.status_code, f"Nothing was saved, because {told}" in answer.json["error"]["message"]) == (507, True)
    on_phone = phone.send(phone.slip(4), "1–0")
    assert (on_phone.status_code, "Not saved." in words(on_phone), str(desk.path) in on_phone.text) == (
        507,
        True,
        False,
    )
    assert "Standings" in main_words(desk.get("standings"))
    with closing(EventStore(desk.path)) as afresh:
        assert afresh.load(desk.id).event == desk.event == before
    connection.executescript("PRAGMA max_page_count=100000; PRAGMA query_only=OFF")
    assert desk.post_json("result", game=4, result="1-0").json["saved"]


@needs_mounts
def test_on_a_disk_that_is_really_full_tdtool_starts_shows_and_refuses(unstarted_server, tmp_path):
    with ext4_disk(tmp_path) as disk:
        server, server.data = unstarted_server, disk.folder / "data"
        ((event_id, version),) = stored_in(server.data, EVENT).items()
        filler = disk.fill()
        server.start()
        with closing(Tab(server, server.token())) as tab:
            assert "because the disk is full" in tab.enter(event_id, 1, "1-0", version)["error"]["message"]
            assert tab.ask(f"/t/{event_id}/1/print")[0].status == 200
            eventually(lambda: "No backups" in tab.ask("/alive")[1])
            filler.unlink()
            assert tab.enter(event_id, 1, "1-0", version)["saved"]
            eventually(lambda: "No backups" not in tab.ask("/alive")[1])
        server.kill()
        disk.power_on("ro")
        assert "because it is read-only" in serve(server.data).stderr


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "because a file has the name of one of its folders" in serve(tmp_path / "file" / "data").stderr

    def refuse(dir):  # permissions do not stop root, as which the tests may run
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    done = serve(tmp_path)
    assert (done.exit_code, f"cannot keep its data in {tmp_path}, because it is read-only" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the browser is chosen through a variable")
def test_with_no_terminal_the_reason_for_not_starting_is_shown_in_the_browser(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        stored_in(tmp_path, EVENT)
        db.execute("PRAGMA user_version=99")
    done = run(
        "serve", "--data", tmp_path, "--port", 0, "--no-terminal", env={"HOME": str(tmp_path), "BROWSER": "echo"}
    )
    page = tmp_path / "tdtool-did-not-start.html"
    assert (done.returncode, done.stdout.strip(), "newer tdtool" in page.read_text()) == (2, page.as_uri(), True)


def test_with_no_terminal_a_busy_port_is_told_on_the_first_page_at_another(unstarted_server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = unstarted_server.port = taken.getsockname()[1]
        unstarted_server.start("--no-terminal")
    assert f"Another program has port {busy}" in Tab(unstarted_server, "").ask("/")[1]


def test_a_second_launch_opens_the_running_app_and_after_a_crash_starts_anew(server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    done = CliRunner().invoke(tdtool, ["serve", "--data", str(server.data), "--port", "0"])
    assert (done.exit_code, f"already running at {server.url}" in done.stdout, opened) == (0, True, [server.url])
    server.kill()
    server.port = 0
    server.start()
    assert f"already running at {server.url}" in serve(server.data).stdout


def test_quit_stops_the_app_with_a_last_backup(unstarted_server):
    server = unstarted_server
    ((event_id, version),) = stored_in(server.data, EVENT).items()
    server.start()
    with closing(Tab(server, server.token())) as tab:
        tab.enter(event_id, 1, "1-0", version)
        assert tab.submit("/quit").status == 200
    server.wait()
    assert on_disk(max((server.data / "backups").iterdir()))[event_id, 1][3] == ["win", "loss"]


def test_the_first_page_is_the_same_before_the_other_screens_are_loaded(desk, start):
    early, late = (re.sub(r'"key" value="\w+"', "", each.get("/").text) for each in (start(desk.path), desk.client))
    assert early.splitlines() == late.splitlines() and "2 results to come" in early
    for address in set(re.findall(r'(?:href|src|action)="(/[^"]*)"', early)):
        assert desk.client.get(address, follow_redirects=True).status_code in (200, 405), address


def test_the_first_page_loads_none_of_the_heavy_parts():
    script = "import sys, tdtool.cli.serve, tdtool.web.door; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    heavy = ("chess", "openpyxl", "rich", "tdtool.forecast", "tdtool.review", "tdtool.web.context")
    assert "tdtool.web.home" in loaded and [name for name in heavy if name in loaded] == []
