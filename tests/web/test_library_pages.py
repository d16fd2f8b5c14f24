import io
import re

from openpyxl import load_workbook

from tdtool.formats.pgn.collection import Collection
from tdtool.formats.pgn.stream import Part
from tdtool.store.library import LibraryStore
from tdtool.store.library_adding import Adding
from tdtool.store.settings import change_settings
from tests.game_sites import lichess_game
from tests.libraries import add_to_app, game, when_idle, with_results
from tests.reviewing import FOOLS_MATE, SCHOLARS_MATE, ScriptedEngine, eventually, post, settled

INTAKE = "/review/library/intake"


def upload(client, data, name="games.pgn", part=100):
    begun = client.post(INTAKE, json={"name": name, "size": len(data)}).json
    for offset in range(0, len(data), part):
        assert client.post(f"{INTAKE}/{begun['id']}/part?offset={offset}", data=data[offset : offset + part]).json["id"]


def insights(client, player):
    """The page, once nothing more is being reviewed."""
    return eventually(
        lambda: (
            "data-refresh" not in (page := client.get("/review/insights", query_string={"player": player}).text)
            and page
        )
    )


def test_an_upload_is_imported_and_a_bad_one_adds_nothing(client, tmp_path):
    upload(client, (with_results(2, 1, 0) + game("e4", "*")).encode(), "<b>club.pgn")
    assert "&lt;b&gt;club.pgn: 3 new games. Left out: 1 unfinished." in when_idle(client)
    upload(client, b"Name,Rating\n")
    page = when_idle(client)
    assert "holds no game in PGN" in page and "<h2>3 games</h2>" in page and "3 new games" not in page
    assert not (tmp_path / "data" / "library-upload").exists()


def test_a_missing_part_or_a_stopped_upload_is_refused_as_json(client):
    part = f"{INTAKE}/{client.post(INTAKE, json={'name': 'a.pgn', 'size': 9}).json['id']}/part"
    as_a_script = {"Accept": "application/json"}
    assert "went missing" in client.post(f"{part}?offset=5", data=b"1234", headers=as_a_script).json["error"]["message"]
    client.post(f"{INTAKE}/stop", json={})
    assert client.post(f"{part}?offset=0", data=b"1234").status_code == 409


def test_a_stopped_import_adds_nothing(client):
    upload(client, with_results(5, 0, 0).encode(), part=10_000)
    assert client.post(INTAKE, json={"name": "next.pgn", "size": 9}).status_code == 409
    client.post(f"{INTAKE}/stop", json={})
    page = when_idle(client)
    assert "was stopped. Nothing was added." in page and "No games yet" in page


def test_an_import_that_was_killed_is_gone_at_the_next_start(client, tmp_path):
    killed = LibraryStore(tmp_path / "data")
    killed.add(Adding(killed.begin_file("half.pgn"), is_file=True), next(Collection().batches(Part(game()))))
    assert killed.count() == 1
    killed.close()
    assert "No games yet" in client.get("/review/library").text


def test_a_fetch_that_must_wait_can_be_stopped_and_keeps_the_pause(client, sites):
    sites.lichess["mia"] = [lichess_game(number) for number in range(3)]
    form = {"site": "lichess", "user": "Mia"}
    client.post("/review/library/fetch", data=form)
    assert "Mia (Lichess): 3 new games." in when_idle(client)
    sites.faults.append((429, {}, ""))
    for _ in range(2):
        client.post("/review/library/fetch", data=form)
        eventually(lambda: "asks for a pause" in client.get(INTAKE).json["step"])
        client.post(f"{INTAKE}/stop", json={})
        assert "The fetch was stopped." in when_idle(client)
    assert len(sites.requests) == 2
    assert "not a user name" in client.post("/review/library/fetch", data=form | {"user": "a b"}).text


def test_without_the_internet_a_fetch_says_so(client):
    client.post("/review/library/fetch", data={"site": "chesscom", "user": "mia"})
    assert "Chess.com could not be reached" in when_idle(client)


def test_a_reviewed_game_lands_in_the_library_once_and_leaves_with_its_last_review(client):
    reviews = [post(client, FOOLS_MATE, formula=formula).json["id"] for formula in ("mean", "lichess")]
    assert "rest on 1 reviewed game." in insights(client, "Ann")
    for review, left in zip(reviews, ("rest on 1 reviewed game.", "There are no games by"), strict=True):
        client.post(f"/review/games/{review}/remove")
        assert left in insights(client, "Ann")


def test_the_engine_reviews_in_the_background_what_the_games_page_then_shows(stockfish, client, use_engine, tmp_path):
    add_to_app(client, SCHOLARS_MATE)
    assert "cannot be reviewed without an engine" in insights(client, "Dan")
    change_settings(tmp_path / "data", review_depth=6, check_depth=7)
    use_engine(stockfish)
    page = insights(client, "Dan")
    assert "at depth 6" in page
    opened = client.post("/review/library/games/1/review", data={"ply": 6}).location
    review = settled(client, re.fullmatch(r"/review/games/(\w+)#6", opened)[1])
    assert f'<td class="right">{review["black"]["accuracy"]:.1f}</td>' in page


def test_a_repeated_blunder_is_named_once_the_engine_has_checked_it(stockfish, client, use_engine, tmp_path):
    change_settings(tmp_path / "data", review_depth=6, check_depth=8)
    use_engine(stockfish)
    add_to_app(client, "".join(game("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", Round=number) for number in (1, 2)))
    assert ">3... Nf6 after 1. e4 e5 2. Bc4 Nc6 3. Qh5</a>" in insights(client, "Madeup, Bob")


def test_a_stopped_engine_stays_stopped_until_it_is_asked(client, use_engine, tmp_path):
    engine = ScriptedEngine(tmp_path, fault="ponders")
    use_engine(engine.program)
    add_to_app(client, SCHOLARS_MATE)
    assert "Stop the engine" in client.get("/review/insights?player=Dan").text
    client.post("/review/insights/stop?player=Dan")
    engine.mend()
    assert "Not reviewed: 1 game" in insights(client, "Dan")
    client.post("/review/insights/review?player=Dan")
    assert "rest on 1 reviewed game" in insights(client, "Dan")


def test_a_member_is_linked_to_the_name_under_which_they_play(client):
    add_to_app(client, FOOLS_MATE.replace("Ann", "<i>annie"))
    page = insights(client, "Madeup, Annie")
    assert "There are no games by “Madeup, Annie”" in page and "&lt;i&gt;annie" in page and "<i>" not in page
    client.post("/review/insights/link?player=Madeup, Annie", data={"other": "<i>annie"})
    assert "rest on 1 reviewed game" in insights(client, "Madeup, Annie")


def test_the_exports(client):
    add_to_app(client, with_results(30, 50, 20) + FOOLS_MATE.replace("Bob", "=1+1"))
    insights(client, "Ann")

    def sheet(address, name):
        return load_workbook(io.BytesIO(client.get(address).data))[name]

    scores = sheet("/review/openings/export.xlsx?moves=e4&colour=black", "Next moves")
    assert [cell.value for cell in scores[6]][:6] == ["e5", 100, 20, 50, 30, 45]
    assert sheet("/review/openings/score.xlsx?wins=4200&draws=3800&losses=2000", "Score")["E5"].value == 61
    opponent = sheet("/review/insights/export.xlsx?player=Ann", "Games")["C5"]
    assert (opponent.value, opponent.data_type) == ("=1+1", "s")


def test_the_explorer_names_a_slip_and_shows_no_score_for_no_games(client):
    assert "There are no games yet" in client.get("/review/openings").text
    add_to_app(client, game())
    for query, text in {
        "moves=d4": "There are no games with this position.",
        "moves=e4 Ke2": "Move 1... Ke2 is illegal.",
        "min_rating=high": "“high” is not a rating",
        "player=Madeup, Anne": "The nearest names:",
        "wins=0": "No games",
        "wins=-3": "Wins: “-3” is not a number of games.",
    }.items():
        assert text in client.get(f"/review/openings?{query}").text
    assert 'data-line="e4"' in client.get("/review/openings?moves=e4 Ke2").text


def test_a_damaged_library_stops_nothing_else(client, tmp_path):
    (tmp_path / "data" / "library.sqlite").write_text("not a database, whatever its name says")
    assert "library.sqlite is damaged" in client.get("/review/insights").text
    assert (client.get("/").status_code, client.get("/review").status_code) == (200, 200)
