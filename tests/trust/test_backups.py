"""Backups by the minute, their thinning, the second folder, and bringing a tournament back."""

import datetime
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tdtool.actions.backup_keeper import BackupKeeper
from tdtool.actions.rescue import latest_good_backup
from tdtool.store import second_folder
from tdtool.store.backups import TIME, Backups
from tdtool.web.app import create_app
from tests.halls import field, paired
from tests.phones import Clock
from tests.trust.at_the_desk import on_disk
from tests.web.desk import Desk, main_words

WIN = ["win", "loss"]


@pytest.fixture
def desk(client):
    """With a keeper whose clock the test moves, and which looks only when told to."""
    desk, parts = Desk(client, paired(field(8), 1)), client.application.extensions
    desk.clock = Clock()
    desk.keeper = parts["backup keeper"] = BackupKeeper(desk.store, parts["data_folder"], desk.clock)
    return desk


@pytest.fixture
def stick(desk, tmp_path):
    (path := tmp_path / "STICK").mkdir()
    assert desk.client.post("/backups/second-folder", data={"folder": f' "{path}" '}).status_code == 303
    return path


def enter(desk, game, seconds=60):
    assert desk.post_json("result", game=game, result="1-0").json["saved"]
    desk.clock.now += seconds
    desk.keeper.look()


def results_in_latest(folder):
    return [game[3] for game in on_disk(max(folder.rglob("*.sqlite"), key=lambda path: path.name)).values() if game[3]]


def made_up_backups(folder, moments, reason):
    for moment in moments:
        (folder / f"{moment.strftime(TIME)}-{reason}.sqlite").touch()


def test_a_backup_follows_changes_at_most_once_a_minute(desk):
    backups = desk.store.backups
    enter(desk, 1)
    enter(desk, 2, seconds=59)
    assert results_in_latest(backups.folder) == [WIN]
    for _ in range(3):
        desk.clock.now += 60
        desk.keeper.look()
    BackupKeeper(desk.store, backups.folder.parent).look()  # as after a restart
    assert (results_in_latest(backups.folder), len(backups.all())) == ([WIN, WIN], 2)


def test_backups_are_thinned_with_age(tmp_path):
    now, hour = datetime.datetime.now(datetime.UTC), datetime.timedelta(hours=1)
    made_up_backups(tmp_path, (now - hour * n / 6 for n in range(300)), "automatic")
    made_up_backups(tmp_path, (now - hour * (24 * n + 0.01) for n in range(1200)), "pairing")
    made_up_backups(tmp_path, [now - hour * 20_000], "manual")
    for name in ("mine.sqlite", "99999999T999999.999999Z-pairing.sqlite", ".fresh.part"):
        (tmp_path / name).touch()
    Backups(tmp_path).thin()
    kept = Backups(tmp_path).all()
    ages = [(now - each.taken) / hour for each in kept]
    gaps = [(younger, older - younger) for younger, older in zip(ages, ages[1:], strict=False)]  # noqa: RUF007
    assert [round(6 * age) for age in ages if age < 0.4] == [0, 0, 1, 2]
    for within, widest in ((22, 1.01), (24 * 19, 25), (24 * 300, 24 * 32), (24 * 800, 24 * 367)):
        assert max(gap for age, gap in gaps if age < within) <= widest
    assert len(kept) <= 3 + 20 + 24 + 14 + 12 + 5 + 1
    assert (sum(each.reason == "manual" for each in kept), len(list(tmp_path.iterdir()))) == (1, len(kept) + 3)


def test_after_the_clock_was_put_back_the_new_backups_are_still_the_latest(desk, stick):
    enter(desk, 1)
    (first,) = desk.store.backups.all()
    first.path.rename(first.path.with_name("2099" + first.name[4:]))
    for game in (2, 3):
        enter(desk, game)
    assert results_in_latest(stick) == [WIN] * 3
    offer = latest_good_backup(first.path.parent.parent)
    assert (offer.events[0][0].event, offer.backup.taken.year < 2099) == (desk.event, True)


def test_pulling_the_stick_out_stops_nothing_and_copying_goes_on_when_it_is_back(desk, stick):
    enter(desk, 1)
    assert (results_in_latest(stick), desk.client.get("/alive").json["backups"]) == ([WIN], "")
    pocket = stick.rename(stick.with_name("pocket"))
    stick.mkdir()  # on Linux the place where it was mounted stays
    for game in (2, 3, 4):
        enter(desk, game)
    assert "Round 2" in main_words(desk.post("pair", round=2))
    assert (list(stick.iterdir()), desk.client.get("/alive").json["backups"]) == ([], "No second copy")
    assert f"No copies go to {stick} now, because it is not there" in main_words(desk.client.get("/backups"))
    stick.rmdir()
    pocket.rename(stick)
    desk.keeper.look()
    assert (results_in_latest(stick), desk.client.get("/alive").json["backups"]) == ([WIN] * 4, "")


def test_on_a_full_disk_or_stick_only_our_own_oldest_copies_make_way(desk, stick, monkeypatch):
    (stick / "holiday.sqlite").touch()
    for _ in range(4):
        desk.store.back_up("pairing")
        desk.keeper.look()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    enter(desk, 1)
    copies = [each.name for each in second_folder.backups_beside(desk.keeper.second.path)]
    assert len(copies) == 3
    assert (copies, (stick / "holiday.sqlite").exists()) == ([each.name for each in desk.store.backups.all()], True)


@pytest.mark.parametrize(
    ("typed", "told"),
    [("", "whole path"), ("stick", "whole path"), ("{}/nowhere", "no such folder"), ("{}/data/backups", "own data")],
)
def test_a_second_folder_that_cannot_be_is_refused(desk, tmp_path, typed, told):
    page = desk.client.post("/backups/second-folder", data={"folder": typed.format(tmp_path)})
    assert (page.status_code, told in main_words(page), desk.keeper.second) == (422, True, None)


def test_another_computer_goes_on_from_the_stick_with_the_history(desk, stick, tmp_path):
    enter(desk, 1)
    spare = create_app(tmp_path / "spare")
    client, store = spare.test_client(), spare.extensions["events"]
    assert (
        "Go on from there" in client.post("/backups/second-folder", data={"folder": stick}, follow_redirects=True).text
    )
    address = f"/backups/{desk.store.backups.all()[0].name}"
    assert "Not on this computer" in main_words(client.get(address))
    client.post(f"{address}/{desk.id}", data={"key": "restore-key"})
    assert (store.load(desk.id).event, store.history(desk.id)) == (desk.event, desk.store.history(desk.id))
    spare.extensions["backup keeper"].look()
    assert len({path.parent for path in stick.rglob("*.sqlite")}) == 2


def test_a_deleted_tournament_comes_back_when_no_backup_has_it_any_more(desk):
    enter(desk, 1)
    before = desk.event
    desk.post("delete")
    shutil.rmtree(desk.store.backups.folder)
    assert f"Deleted tournaments {before.name}" in main_words(desk.client.get("/backups"))
    for key in ("first-click", "second-click"):
        desk.client.post(f"/backups/deleted/{desk.id}", data={"key": key})
    assert (desk.event, desk.store.history(desk.id)[1].name) == (before, "delete")
    assert "Deleted tournaments" not in desk.client.get("/backups").text
    assert {desk.client.post(f"/backups/deleted/{x}", data={"key": "some-key"}).status_code for x in ("club", "0")} == {
        404
    }


def test_damage_at_work_is_shown_and_pushes_no_good_backup_out(desk, stick):
    enter(desk, 1)
    good, path = desk.store.backups.all(), Path(desk.store.file.path)
    desk.post_json("result", game=2, result="1-0")
    with desk.store.file.writing() as db:
        db.execute("UPDATE records SET body = replace(body, 'P1', 'Q1')")
    desk.store.back_up()
    enter(desk, 3)
    assert (desk.store.backups.all(), results_in_latest(stick)) == (good, [WIN])
    assert desk.client.get("/alive").json["backups"] == "No backups"
    assert "is damaged" in main_words(desk.client.get("/backups")) and path.exists()
