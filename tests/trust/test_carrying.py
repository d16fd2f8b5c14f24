"""One file takes a tournament to another computer, and back."""

import io
import random
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tdtool.actions.tournament_games import EventGames
from tdtool.formats.files import read_file
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.store.events import Ticket
from tdtool.store.journal import new_key
from tdtool.web.app import close_app, create_app
from tests.events import every_feature
from tests.halls import field, paired
from tests.reviewing import NO_ENGINE, eventually
from tests.tournament_pgn import event_of, pgn
from tests.web.desk import Desk, main_words

NAMES = "Archer, Ann", "Baker, Bob", "Carter, Cleo", "Draper, Dan"
FORMAT_1 = Path(__file__).parent.parent / "store" / "tournament-format-1.tdtool"


@pytest.fixture
def spare(tmp_path, monkeypatch, compiled_templates):
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    app = create_app(tmp_path / "spare")
    app.jinja_env.bytecode_cache = compiled_templates
    yield app.test_client()
    close_app(app)


def store_of(client):
    return client.application.extensions["events"]


def bring(client, data):
    return client.post("/import", data={"file": (io.BytesIO(data), "open.tdtool")}, follow_redirects=True)


def carry(source, event_id, target):
    return main_words(bring(target, source.get(f"/t/{event_id}/1/export.tdtool").data))


def enter(client, event_id, game, result="1-0"):
    change = {"key": new_key(), "version": store_of(client).load(event_id).version, "game": game, "result": result}
    assert client.post(f"/t/{event_id}/1/result", json=change).json["saved"]


def lines(client, event_id):
    return [(each.at, each.summary, each.by, each.undone) for each in store_of(client).history(event_id)]


def games_of(client, event_id):
    reviewer = client.application.extensions["reviewer"]
    held = EventGames(reviewer, store_of(client).load(event_id)).held.values()
    return [(each.game, each.attachment, each.review and reviewer.store.load(each.review)) for each in held]


def repacked(data, folder, *statements):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    (path := folder / "edited.sqlite").write_bytes(parts["tournaments.sqlite"])
    with closing(sqlite3.connect(path)) as db:
        db.executescript(";".join(statements))
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in (parts | {"tournaments.sqlite": path.read_bytes()}).items():
            archive.writestr(name, content)
    return output.getvalue()


def test_it_arrives_whole_with_a_history_that_can_be_undone_and_nothing_else(client, spare):
    Desk(client, field(3)), Desk(spare, field(2))
    desk = Desk(client, every_feature())
    for result in ("0-1", "0-0"):
        enter(client, desk.id, 1, result)
    desk.post("undo", change=desk.store.load(desk.id).version)
    assert "is here, with its history" in carry(client, desk.id, spare)
    there = store_of(spare)
    assert (there.load(desk.id).event, lines(spare, desk.id)) == (desk.event, lines(client, desk.id))
    there.undo(Ticket(desk.id, 0, new_key()), there.next_to_undo(desk.id).id)
    assert (there.load(desk.id).event, len(there.all())) == (every_feature(), 2)


def test_the_commands_read_it_too(client):
    desk = Desk(client, every_feature())
    assert read_file(desk.get("export.tdtool").data, "open.tdtool").event == every_feature()


def test_its_games_and_reviews_come_along(client, spare):
    desk = Desk(client, event_of(NAMES, [(1, 2, "0-1"), (3, 4, "0-1")]))
    desk.post("games", file=(io.BytesIO((pgn(*NAMES[:2], "1") + pgn("Nobody", "Else", "1")).encode()), "round.pgn"))
    eventually(lambda: not client.application.extensions["reviewer"].in_hand())
    for _ in range(2):
        carry(client, desk.id, spare)
    arrived = games_of(spare, desk.id)
    assert (arrived, [each[2] and each[2].finished for each in arrived]) == (games_of(client, desk.id), [True, None])


def test_brought_back_it_continues_the_tournament_and_an_older_file_takes_nothing_back(client, spare):
    desk = Desk(client, paired(field(8), 1))
    early = desk.get("export.tdtool").data
    bring(spare, early)
    assert "is the same" in main_words(bring(spare, early))
    for game in (1, 2):
        enter(spare, desk.id, game)
    assert "up to date, with 2 changes" in carry(spare, desk.id, client)
    assert "Nothing was taken back" in main_words(bring(client, early))
    assert [each.event for each in desk.store.all()] == [store_of(spare).load(desk.id).event]
    desk.post("delete")
    assert "had been deleted here" in carry(spare, desk.id, client)
    assert desk.event == store_of(spare).load(desk.id).event


def test_changed_on_both_computers_it_is_kept_twice_and_no_result_is_lost(client, spare):
    desk = Desk(client, paired(field(8), 1))
    carry(client, desk.id, spare)
    enter(client, desk.id, 1)
    enter(spare, desk.id, 2)
    ours = desk.event
    assert "you now have it twice" in carry(spare, desk.id, client)
    enter(spare, desk.id, 3)
    assert client.get("/").text.count("the other computer's copy") == 1
    assert "with 1 change" in carry(spare, desk.id, client)
    assert [each.event for each in desk.store.all()] == [store_of(spare).load(desk.id).event, ours]


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("PRAGMA user_version=99", "a newer tdtool wrote it"),
        ("UPDATE records SET body = replace(body, 'P1', 'Q1')", "does not fit"),
        ("UPDATE changed_records SET before = '{'", "damaged"),
        ("UPDATE changes SET at = 'then'", "damaged"),
        ("UPDATE changes SET event = '../x'; UPDATE records SET event = '../x'", "does not fit"),
        ("CREATE VIEW other AS SELECT 1", "damaged"),
        ("DROP TABLE second_opinions", "damaged"),
        ("DELETE FROM records", "damaged"),
    ],
)
def test_a_file_that_is_not_as_tdtool_wrote_it_is_named_and_imports_nothing(client, spare, tmp_path, statement, told):
    page = bring(spare, repacked(Desk(client, field(4)).get("export.tdtool").data, tmp_path, statement))
    assert (page.status_code, "open.tdtool: " in page.text, store_of(spare).last_changes()) == (422, True, [])
    assert told in page.text


def test_a_file_cut_short_or_garbled_is_refused_or_arrives_as_it_left(client, spare):
    desk, rng = Desk(client, paired(field(4), 1)), random.Random(1)
    data = desk.get("export.tdtool").data
    for place in rng.sample(range(60, len(data)), 15):
        assert bring(spare, data[:place]).status_code == 422
        assert bring(spare, data[:place] + b"?" + data[place + 1 :]).status_code in (200, 422)
        assert [each.event for each in store_of(spare).all()] in ([], [desk.event])


def test_format_1_opens_whole(client):
    """Four made-up players; a result corrected and that undone; one game on a board, reviewed, and one left over."""
    bring(client, FORMAT_1.read_bytes())
    (stored,) = store_of(client).all()
    assert stored.event == event_of(NAMES, [(1, 2, "0-1"), (3, 4, "0-1")])
    assert [each[3] for each in lines(client, stored.id)] == [False, True, False]
    assert [each[2] and each[2].finished for each in games_of(client, stored.id)] == [True, None]
