"""A tournament's Games tab, from dropping a PGN to the workbook."""

import html
import io
import re
import secrets
import time
from dataclasses import replace

import chess.pgn
import pytest
from openpyxl import load_workbook

from tdtool.actions.tournament_games import EventGames
from tdtool.formats.files import read_file
from tdtool.formats.pgn.games import read_one_game
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.store.events import Ticket
from tdtool.store.settings import change_settings
from tdtool.tournament import roster
from tdtool.web.app import create_app
from tests.events import every_feature
from tests.reviewing import NO_ENGINE, ScriptedEngine
from tests.tournament_pgn import LEVEL, event_of, pgn

HOME = "http://127.0.0.1:8642"
ANN, BOB, CLEO, DAN = NAMES = "Archer, Ann", "Baker, Bob", "Carter, Cleo", "Draper, Dan"
FIRST = [(1, 2, "0-1"), (3, 4, "0-1")]
EVENT = event_of(NAMES, FIRST, [(4, 1, "0-1"), (2, 3, "½-½")])
UNEVALUATED = "1. d4 d5"


class Tab:
    def __init__(self, folder, event):
        self.app = create_app(folder)
        self.events, self.reviewer = self.app.extensions["events"], self.app.extensions["reviewer"]
        self.id = self.events.create(secrets.token_hex(), "create", event, "Created").id
        self.client = self.app.test_client()

    def get(self, path="games", section=1):
        return self.client.get(f"/t/{self.id}/{section}/{path}", base_url=HOME, follow_redirects=True)

    def post(self, path, **fields):
        data = {"key": "some-key", **fields}
        return self.client.post(f"/t/{self.id}/1/{path}", base_url=HOME, data=data, follow_redirects=True)

    def drop(self, *games):
        return text_of(self.post("games", file=(io.BytesIO("".join(games).encode()), "round.pgn")).text)

    def figures(self, section=1):
        """By name: the rounds, the mean and the number of games, once the engines rest."""
        deadline = time.monotonic() + 60
        while self.reviewer.in_hand() and time.monotonic() < deadline:
            time.sleep(0.01)
        rows = re.findall(r"<tr><td.*?</tr>", self.get(section=section).text)
        cells = [[text_of(cell) for cell in re.findall(r"<td.*?</td>", row)] for row in rows]
        return {row[1]: row[3:] for row in cells}

    def held(self):
        return list(EventGames(self.reviewer, self.events.load(self.id)).held.values())

    def ticket(self):
        return Ticket(self.id, self.events.load(self.id).version, secrets.token_hex())

    def become(self, event):
        return self.events.change(self.ticket(), "test", lambda _: (event, "Changed")).version

    def board(self, label):
        page = self.get(f"games/attach?game={self.held()[-1].id}").text
        return re.search(rf'<option value="([^"]+)"[^>]*>{label}', page)[1]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


@pytest.fixture
def open_tab(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    tabs = []
    yield lambda event=EVENT: tabs.append(Tab(tmp_path / "data", event)) or tabs[-1]
    for each in tabs:
        each.reviewer.close()


@pytest.fixture
def tab(open_tab):
    return open_tab()


def test_accuracy_by_player_and_round(tab):
    tab.drop(pgn("Ann Archer", "Baker,B", "1.1"), pgn(DAN, ANN, "02"))
    assert tab.figures() == {
        ANN: ["69.4", "100.0", "84.7", "2"],
        BOB: ["100.0", "", "100.0", "1"],
        DAN: ["", "69.4", "69.4", "1"],
    }
    page = tab.get().text
    assert "formula “mean”, version 1, from the PGN's own evaluations" in text_of(page)
    link = re.search(r'href="(/review/games/\w+)"[^>]*>69.4', page)[1]
    assert "Ann Archer" in tab.client.get(link, base_url=HOME).text


def test_bad_games_do_not_stop_the_rest_and_each_is_named(tab):
    said = tab.drop(
        pgn(CLEO, DAN, "1", moves="1. e4 e5 2. Ke3"),
        pgn(DAN, ANN, "2", moves=""),
        pgn(BOB, CLEO, "2", "*"),
        *[pgn(ANN, BOB, "1", "1-0")] * 2,
        pgn("Eve", "Fay", "1"),
    )
    for number, note in enumerate(
        ["Skipped Move 2. Ke3", "Skipped It has no moves", "Skipped The game has no result", "Attached .*keeps 0–1"], 1
    ):
        assert re.search(rf"Game {number} \([^)]*\) {note}", said)
    assert "It is the same as game 4" in said
    assert "Game 6 (Eve – Fay) Left over No player is called “Eve”" in said
    assert list(tab.figures()) == [ANN, BOB]
    assert tab.events.load(tab.id).event == EVENT


def test_with_swapped_colours_a_figure_goes_to_who_made_the_moves(tab):
    tab.drop(pgn(CLEO, BOB, "2", "1/2-1/2", LEVEL))
    assert {name: row[1] for name, row in tab.figures().items()} == {CLEO: "94.0", BOB: "100.0"}
    assert "100.0% 94.0%" in text_of(tab.get("games/rounds/2").text)


def test_a_later_file_adds_rounds_and_replaces_a_corrected_game_but_not_by_a_doubtful_one(tab):
    tab.drop(pgn(ANN, BOB, "1"), pgn(CLEO, DAN, "1"))
    said = tab.drop(pgn(ANN, BOB, "1", moves=LEVEL), pgn(CLEO, DAN, "1"), pgn(DAN, ANN, "2"))
    assert all(each in said for each in ("1 replaced", "1 attached already", "In place of the earlier game"))
    assert "1 left over" in tab.drop(pgn(ANN, BOB, None))
    assert (tab.figures()[ANN][:2], len(tab.held())) == (["94.0", "100.0"], 4)


def test_attaching_by_hand_outlasts_the_same_file_and_detaching_undoes_it(tab):
    played = pgn(
        "annie99", "bobcat", "?", Annotator='"x"', moves=f"{LEVEL} {{ [%clk 1:00:00] }} 2. h4 {{ [%eval #-3] }}"
    )
    tab.drop(played)
    tab.post("games/attach", game=tab.held()[0].id, board=tab.board("Round 1, board 1"), colours="swapped")
    assert tab.reviewer.store.load(tab.held()[0].review).game == read_one_game(played).game
    assert "1 attached already" in tab.drop(played)
    assert tab.figures()[ANN][0] == "100.0"
    tab.post("games/detach", game=tab.held()[0].id)
    assert (tab.figures(), "annie99" in tab.get("games/left-over").text) == ({}, True)
    tab.post("games/discard", games=tab.held()[0].id)
    assert tab.held() == []


def test_games_with_a_wrong_round_go_to_their_likely_boards_together(tab):
    tab.drop(pgn(ANN, BOB, "7"), pgn(DAN, ANN, "7"))
    tab.post(
        "games/attach-likely", games=re.search(r'name="games" value="([^"]+)"', tab.get("games/left-over").text)[1]
    )
    assert tab.figures()[ANN][:2] == ["69.4", "100.0"]


def test_an_outdated_page_attaches_nothing_to_another_pair(tab):
    tab.drop(pgn("Eve", "Fay"))
    board = tab.board("Round 1, board 1")
    tab.become(event_of(["Other, One", *NAMES[1:]], FIRST))
    assert tab.post("games/attach", game=tab.held()[0].id, board=board).status_code == 409


@pytest.mark.parametrize(
    ("changed", "owner"),
    [
        (event_of(NAMES, FIRST[::-1]), ANN),
        (roster.number_as_drawn(event_of(NAMES), 1, [4, 3, 2, 1]), None),
        (event_of(["Ann Marie Archer", *NAMES[1:]], FIRST), "Ann Marie Archer"),
        (event_of(["Archar, Ann", *NAMES[1:]], FIRST), "Archar, Ann"),
        (event_of(NAMES, [(1, 3, "0-1"), (2, 4, "0-1")]), None),
        (event_of(["Archer, Tom", *NAMES[1:]], FIRST), None),
        (event_of([CLEO, BOB, ANN, DAN], FIRST), None),
    ],
    ids=["other board and id", "unpaired", "fuller name", "respelt", "paired again", "entry reused", "names exchanged"],
)
def test_a_game_stays_with_its_pair_or_is_left_over_until_an_undo(tab, changed, owner):
    tab.drop(pgn(ANN, BOB, "1"))
    change = tab.become(changed)
    assert {name: row[0] for name, row in tab.figures().items()} == ({owner: "69.4", BOB: "100.0"} if owner else {})
    assert ("has changed" in tab.get("games/left-over").text) == (not owner)
    tab.events.undo(tab.ticket(), change)
    assert tab.figures()[ANN][0] == "69.4"


def test_a_game_follows_renumbered_players_and_one_renamed_under_the_same_fide_id(open_tab):
    tab = open_tab(event_of([(ANN, "77"), *NAMES[1:]], FIRST))
    tab.drop(pgn(ANN, BOB, "1"))
    renamed = event_of([("Wheeler, Ann", "77"), *NAMES[1:]], FIRST)
    entries = tuple(replace(each, number=5 - each.number) for each in renamed.sections[0].entries)
    tab.become(renamed.with_section(replace(renamed.sections[0], entries=entries)))
    assert [(name, row[0]) for name, row in tab.figures().items()] == [(BOB, "100.0"), ("Wheeler, Ann", "69.4")]


def test_a_deleted_tournament_comes_back_with_its_games_and_a_copy_has_none(tab, open_tab):
    tab.drop(pgn(ANN, BOB, "1"))
    tab.events.delete(tab.ticket())
    assert tab.get().status_code == 404
    tab.events.bring_back("restore-key", tab.id)
    assert (list(tab.figures()), open_tab().figures()) == ([ANN, BOB], {})


def test_a_deleted_review_frees_its_board(tab):
    tab.drop(pgn(ANN, BOB, "1"))
    page = f"/review/games/{tab.held()[0].review}"
    assert f'href="/t/{tab.id}/1/games"' in tab.client.get(page, base_url=HOME).text
    assert tab.client.post(f"{page}/remove", base_url=HOME).location == f"/t/{tab.id}/1/games"
    assert (tab.figures(), tab.held()) == ({}, [])
    assert "1 attached." in tab.drop(pgn(ANN, BOB, "1"))


def test_a_damaged_file_of_reviews_stops_no_page_and_no_workbook(tmp_path, open_tab):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/reviews.sqlite").write_bytes(b"not a database" * 100)
    tab = open_tab()
    assert {tab.get(path).status_code for path in ("standings", "games", "games/rounds/1", "export.xlsx")} == {200}
    assert "reviews.sqlite is damaged" in tab.drop(pgn(ANN, BOB, "1"))


def test_without_an_engine_then_stop_and_go_on_with_one(tab, tmp_path, monkeypatch):
    tab.drop(pgn(ANN, BOB, "1"), pgn(DAN, ANN, "2", moves=UNEVALUATED))
    assert tab.figures()[ANN] == ["69.4", "…", "69.4", "1"]
    page = tab.get().text
    assert all(each in page for each in ("1 of 2 games reviewed", "1 game could not be", 'href="/review/engine"'))
    assert tab.post("games/review-alike").status_code == 503

    tab.post("games/stop")
    assert ("Go on" in tab.get().text, tab.reviewer.store.queued(), tab.reviewer.in_hand()) == (True, [], [])

    monkeypatch.setenv(VARIABLE, str(ScriptedEngine(tmp_path).program))
    tab.post("games/go-on")
    # The scripted engine finds every position level, so no move costs anything.
    assert tab.figures()[ANN][:2] == ["69.4", "100.0"]
    assert "not all reviewed alike" in tab.get().text

    tab.post("games/review-alike")
    assert tab.figures()[BOB][0] == "100.0"
    assert "By the formula “mean”, version 1, from Scripted at depth 11." in tab.get().text
    assert "Every game was reviewed with the present" in tab.post("games/review-alike").text

    change_settings(tab.reviewer.data_folder, review_depth=12)
    tab.client.post(f"/review/games/{tab.held()[0].review}/again", base_url=HOME)
    tab.figures()
    assert "Scripted at depth 12" in tab.get().text


def test_the_workbook_has_a_sheet_for_each_section_with_reviews_and_reads_back(open_tab):
    event = every_feature()
    event = replace(event, people=(replace(event.people[0], name="=Ann <i>"), *event.people[1:]))
    tab = open_tab(event)
    assert not [name for name in load_workbook(io.BytesIO(tab.get("export.xlsx").data)).sheetnames if "Accu" in name]
    tab.drop(pgn("=Ann <i>", "Made-up 2", "1", "1-0"), pgn("Made-up 2", "=Ann <i>", "1", "1-0"))
    assert (tab.figures()["=Ann <i>"], tab.figures(section=2)) == (["69.4", "100.0", "84.7", "2"], {})
    data = tab.get("export.xlsx").data
    workbook = load_workbook(io.BytesIO(data))
    (sheet,) = (each for each in workbook if "Accuracy" in each.title)
    assert [cell.value for cell in sheet[4]] == ["No", "Name", "Rating", "R1", "R1 (2)", "Mean", "Reviewed"]
    assert [cell.value for cell in sheet[5][3:]] == pytest.approx([69.3576, 99.9999, 84.6788, 2], abs=1e-3)
    assert (sheet["B5"].value, sheet["B5"].data_type) == ("=Ann <i>", "s")
    reading = read_file(data, "event.xlsx")
    assert (reading.event, reading.warnings) == (event, [])

    sheet["D5"] = 1
    workbook.save(edited := io.BytesIO())
    reading = read_file(edited.getvalue(), "event.xlsx")
    assert (reading.event, any("left out" in each and "D5" in each for each in reading.warnings)) == (event, True)


def test_a_pgns_text_stays_text_on_every_page(tab):
    tag = "<i id=x>"
    games = pgn(tag, tag, tag, Event=tag) + pgn(ANN, BOB, "1")
    pages = [tab.post("games", file=(io.BytesIO(games.encode()), tag))]
    pages += map(tab.get, ["games/left-over", "games/rounds/1", f"games/attach?game={tab.held()[0].id}"])
    assert [("&lt;i id=x" in each.text, tag in each.text) for each in pages] == [(True, False)] * 4


def test_the_annotated_pgn_has_the_reviewed_games_by_round(tab):
    tab.drop(pgn(DAN, ANN, "2"), pgn(ANN, BOB, "1"), pgn(CLEO, DAN, "1", moves=UNEVALUATED))
    tab.figures()
    file = io.StringIO(tab.get("games/annotated.pgn").text)
    read = [
        (each.headers["White"], each.headers["WhiteAccuracy"]) for each in iter(lambda: chess.pgn.read_game(file), None)
    ]
    assert read == [(ANN, "69.4"), (DAN, "69.4")]
