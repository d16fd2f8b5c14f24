"""The real extension in Chromium, a real tdtool, and stand-ins for the sites. One file, so that it starts them once."""

import html
import json
import re
import socket
from urllib.parse import parse_qs, urlsplit

import chess
import pytest
from playwright.sync_api import expect

from tdtool.formats.pgn.games import read_one_game
from tests.browser.extension_user import User
from tests.browser.looking import MODES, faults_of, scripts, set_mode
from tests.browser.stand_in_sites import (
    CHESSCOM,
    CLUB,
    LICHESS,
    chesscom_board,
    chesscom_reply,
    lichess_path,
    moves_of,
    tcn,
    with_tags,
)
from tests.furnished.texts import MARKUP, in_a_tag
from tests.reviewing import FOOLS_MATE, NO_ENGINE, SCHOLARS_MATE, accuracies, real_stockfish
from tests.running import SAMPLES, Server, run_json

KINDS = ["lichess_game", "study", "broadcast", "chesscom_live", "chesscom_daily"]
DEPTH = 6
SAMPLE = (SAMPLES / "game.pgn").read_text(encoding="utf-8")
RESIGNED = FOOLS_MATE.replace(" Qh4#", "").replace("Ann", "Eve")
# Worked by hand beside FOOLS_MATE.
FOOLS_ACCURACIES = ["69.4%", "100.0%"]
NOT_OVER = re.compile("does not confirm that this game is over|counts as in progress")


@pytest.fixture(scope="module")
def tdtool(tmp_path_factory):
    real_stockfish()
    server = Server(tmp_path_factory.mktemp("data"))
    (server.data / "settings.json").write_text(json.dumps({"review_depth": DEPTH, "check_depth": DEPTH}))
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def chromium(playwright, tmp_path_factory):
    user = User(playwright, tmp_path_factory.mktemp("profile"))
    yield user
    user.context.close()


@pytest.fixture
def user(chromium, tdtool):
    chromium.start_afresh(tdtool.port)
    yield chromium
    assert chromium.faults == []


@pytest.fixture
def silent_port(user):
    """A port of our own on which nothing listens, set in the extension."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        user.set_port(held.getsockname()[1])
        yield held.getsockname()[1]


def expect_players(user, *names):
    expect(user.see(".name")).to_have_text(list(names))


def players_sent(user):
    return [read_one_game(pgn).game.white for pgn in user.sent]


def select(user, selector, name, place=0):
    """Give one element a class, as the sites mark the current move."""
    user.tab.evaluate(
        """([selector, name, place]) => {
            document.querySelectorAll(`.${name}`).forEach((each) => each.classList.remove(name));
            document.querySelectorAll(selector)[place].classList.add(name);
        }""",
        [selector, name, place],
    )


# Every site


@pytest.mark.parametrize("kind", KINDS)
def test_the_overlay_follows_the_page_from_game_to_game_and_never_shows_one_in_progress(user, kind):
    serve = getattr(user.sites, kind)
    user.open(serve(1, FOOLS_MATE))
    expect_players(user, "Ann", "Bob")
    expect(user.see(".accuracy")).to_have_text([re.compile(r"\d%")] * 2)

    with user.tab.expect_response(re.compile(r"2(\.pgn|\?|$)")):
        user.go_within_page(serve(2, RESIGNED, over=False))
    user.expect_no_overlay()
    user.ask_for_review(NOT_OVER)
    user.expect_no_overlay()

    user.go_within_page(serve(3, FOOLS_MATE.replace("Ann", "Flo")))
    expect_players(user, "Flo", "Bob")
    assert players_sent(user) == ["Ann", "Flo"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.long
def test_the_overlay_says_when_tdtool_is_not_running_and_tries_again(user, tdtool, silent_port, kind):
    user.open(getattr(user.sites, kind)(1, FOOLS_MATE))
    expect(user.see()).to_contain_text(f"tdtool is not running on port {silent_port}")
    user.set_port(tdtool.port)
    user.see().get_by_role("button", name="Try again").click()
    expect_players(user, "Ann", "Bob")


@pytest.mark.parametrize(("kind", "pgn"), [("lichess_game", SAMPLE), ("chesscom_live", SCHOLARS_MATE)], ids=KINDS[::3])
def test_the_overlay_agrees_with_the_command(user, tmp_path, kind, pgn):
    """The first game has its own evaluations; Stockfish evaluates the second."""
    user.open(getattr(user.sites, kind)(1, pgn))
    (tmp_path / "game.pgn").write_text(pgn, encoding="utf-8")
    (printed,) = run_json("review", tmp_path / "game.pgn", "--depth", DEPTH, "--no-check")["games"]
    expect(user.see(".accuracy")).to_have_text([f"{value:.1f}%" for value in accuracies(printed)])
    expect_players(user, printed["white"]["name"], printed["black"]["name"])
    expect(user.see("circle")).to_have_count(sum(bool(move["judgement"]) for move in printed["moves"]))


@pytest.mark.parametrize(("kind", "option"), [("lichess_game", "evals"), ("broadcast", "comments")])
def test_lichess_is_asked_to_leave_out_its_own_evaluations(user, silent_port, kind, option):
    user.open(getattr(user.sites, kind)(1, SCHOLARS_MATE))
    expect(user.see()).to_contain_text("tdtool is not running")
    assert parse_qs(urlsplit(user.sites.asked[0].url).query)[option] == ["false"]


def test_a_late_reply_for_a_game_that_the_user_has_left_is_dropped(user):
    held = []
    first = user.sites.chesscom_live(1, RESIGNED)
    user.sites.served[f"{CHESSCOM}/callback/live/game/1"] = held.append
    with user.tab.expect_request("**/callback/**"):
        user.open(first)
    user.go_within_page(user.sites.chesscom_live(2, FOOLS_MATE))
    held[0].fulfill(json=chesscom_reply(RESIGNED))
    expect_players(user, "Ann", "Bob")
    assert players_sent(user) == ["Ann"]


def test_a_site_that_answers_429_is_left_alone_by_the_next_page_too(user):
    first = user.sites.lichess_game(1, FOOLS_MATE)
    user.sites.served[f"{LICHESS}/game/export/Game0001"] = 429
    user.open(first)
    user.ask_for_review(NOT_OVER)
    user.open(user.sites.lichess_game(2, FOOLS_MATE))
    user.ask_for_review(NOT_OVER)
    assert len(user.sites.asked) == 1


# Lichess


@pytest.mark.parametrize("status", ["created", "aborted", "somethingNew"])
def test_only_a_known_status_proves_the_end(user, status):
    user.open(user.sites.lichess_game(1, FOOLS_MATE, status=status))
    user.ask_for_review(NOT_OVER)
    user.expect_no_overlay()
    assert user.sent == []


def test_a_players_own_game_appears_when_it_ends_and_the_secret_id_goes_nowhere(user):
    pgn = with_tags(FOOLS_MATE, Site=f"{LICHESS}/Game0001Priv", GameId="Game0001Priv")
    with user.tab.expect_response("**/game/export/**"):
        user.open(user.sites.lichess_game(1, pgn, over=False) + "Priv")
    user.sites.lichess_game(1, pgn)
    user.tab.evaluate("""document.querySelector(".round__app").innerHTML = '<div class="follow-up"></div>'""")
    expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
    expect(user.see(".move")).to_have_text("Result 0-1")
    stored = user.popup.evaluate("chrome.storage.local.get()")
    assert "Priv" not in str([[(each.url, each.headers) for each in user.sites.asked], user.sent, stored])


@pytest.mark.parametrize("address", [f"{LICHESS}/tv", f"{LICHESS}/study/Study001", f"{CHESSCOM}/play/online"])
def test_a_click_does_not_read_the_text_of_a_page_whose_game_the_site_cannot_confirm(user, address):
    user.open(user.sites.page(address, f"<pre>{FOOLS_MATE}</pre>"))
    user.ask_for_review("no single finished game")
    assert user.sent == []


def test_a_chapter_without_a_source_appears_after_checkmate_and_otherwise_needs_a_click(user):
    mated = user.sites.chapter(1, with_tags(FOOLS_MATE, Site=f"{LICHESS}/study/Study001/Chap0001"))
    user.open(user.sites.page(f"{LICHESS}/study/Study001", user.sites.served[mated]))
    expect_players(user, "Ann", "Bob")
    mate_in_a_note = RESIGNED.replace(" 0-1\n", " (2. g3 a6 3. g4 Qh4#) { or Qh4# } 0-1\n")
    with user.tab.expect_response("**/Chap0002.pgn*"):
        user.go_within_page(user.sites.chapter(2, mate_in_a_note))
    user.open_popup()
    user.expect_no_overlay()
    assert players_sent(user) == ["Ann"]
    user.ask_for_review("The review is on the page")
    expect_players(user, "Eve", "Bob")


def test_a_chapter_appears_without_checkmate_only_if_its_source_game_is_over(user):
    user.open(user.sites.study(1, RESIGNED))
    expect_players(user, "Eve", "Bob")
    user.sites.lichess_game(2, RESIGNED, over=False)
    for number, source in enumerate([{"GameId": "Game0002"}, {"Site": f"{LICHESS}/Unknown1/black"}], start=2):
        user.go_within_page(user.sites.chapter(number, with_tags(FOOLS_MATE, **source)))
        user.ask_for_review(NOT_OVER)
    user.expect_no_overlay()
    assert players_sent(user) == ["Eve"]


def test_stepping_through_a_lichess_game_shows_each_moves_judgement(user, tdtool):
    def play(*ucis):
        board = chess.Board()
        for uci in ucis:
            board.push_uci(uci)
        user.tab.locator(".analyse__underboard__fen input").evaluate("(input, fen) => input.value = fen", board.fen())

    user.open(user.sites.lichess_game(1, FOOLS_MATE))
    expect(user.see(".move")).to_have_text("Starting position")
    play("f2f3", "e7e5", "g2g4")
    expect(user.see(".move")).to_have_text("2. g4Mistake")
    expect(user.see(".share")).to_have_text(["32%", "68%"])
    expect(user.see(".detail")).to_contain_text("Cost 17.6")
    link = user.see().get_by_role("link", name="Full review")
    expect(link).to_have_attribute("href", re.compile(rf"^{tdtool.url}/review/games/\w+#3$"))
    with user.context.expect_page() as opened:
        link.click()
    with opened.value as review_page:
        expect(review_page.locator("body")).to_contain_text("Ann")
    play("f2f3", "e7e5", "g2g3")
    expect(user.see(".move")).to_have_text("Side line")
    user.tab.evaluate("document.querySelectorAll('.analyse__tools, .fen-pgn').forEach((each) => each.remove())")
    expect(user.see(".move")).to_have_text("Result 0-1")


@pytest.mark.long
def test_stepping_through_a_chapter_tells_the_main_line_from_a_side_line(user):
    user.open(user.sites.chapter(1, SAMPLE, "broadcast/open/round-1", side_line=["e2e4", "c7c5"]))
    select(user, "move", "active", 1)
    expect(user.see(".move strong")).to_have_text("1… e5")
    select(user, "line move", "active")
    expect(user.see(".move")).to_have_text("Side line")
    select(user, "move", "active", 8)
    expect(user.see(".move strong")).to_have_text("5. O-O")
    # Lichess also writes castling as the king's move onto the rook.
    path = lichess_path(*(move.uci().replace("e1g1", "e1h1") for move in moves_of(SAMPLE)[:10]))
    user.tab.locator("move.active").evaluate("(move, path) => move.setAttribute('p', path)", path)
    expect(user.see(".move strong")).to_have_text("5… d6")


# Chess.com


@pytest.mark.long
def test_stepping_through_a_chesscom_game(user):
    user.open(user.sites.chesscom_live(1, FOOLS_MATE))
    expect(user.see(".move")).to_have_text("Starting position")
    select(user, ".node-highlight-content", "selected", 1)
    expect(user.see(".move strong")).to_have_text("1… e5")
    select(user, ".variation-ply span", "selected")
    expect(user.see(".move")).to_have_text("Side line")


def test_a_game_just_played_appears_once_the_site_has_it_and_goes_when_the_rematch_begins(user):
    link = '<a href="/analysis/game/live/{}?tab=review">Game Review</a>'
    user.sites.chesscom_live(7, RESIGNED)
    user.open(user.sites.page(f"{CHESSCOM}/play/online", chesscom_board(4, over=False) + link.format(7)))
    user.ask_for_review("no single finished game")
    with user.tab.expect_response(lambda response: response.status == 404 and "callback" in response.url):
        modal = f'<div class="game-over-modal-content">{link.format(1)}</div>'
        user.tab.evaluate("modal => document.body.insertAdjacentHTML('beforeend', modal)", modal)
    address = user.sites.chesscom_live(1, FOOLS_MATE)
    expect_players(user, "Ann", "Bob")
    user.tab.evaluate("document.querySelector('.game-over-modal-content').remove()")
    user.expect_no_overlay()

    user.go_within_page(address)
    expect_players(user, "Ann", "Bob")
    user.tab.evaluate("document.querySelector('.game-result').remove()")
    user.expect_no_overlay()
    assert set(players_sent(user)) == {"Ann"}


def game_sent_for(user, reply):
    address = user.sites.chesscom_live(1, FOOLS_MATE)
    user.sites.served[f"{CHESSCOM}/callback/live/game/1"] = reply
    user.open(address)
    expect(user.see()).to_contain_text("not running")
    return read_one_game(user.sent[-1]).game


def test_chess960_set_up_positions_and_odd_names_reach_tdtool_intact(user, silent_port):
    fen, name = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1", 'A "B" \\'
    reply = chesscom_reply(FOOLS_MATE, type="chess960", initialSetup=fen, moveList=tcn(["e1g1", "b8a8"]), plyCount=2)
    reply["game"]["pgnHeaders"]["White"] = name
    game = game_sent_for(user, reply)
    assert (game.white, [move.uci() for move in game.moves]) == (name, ["e1h1", "b8a8"])

    reply = chesscom_reply(FOOLS_MATE, moveList="j]", plyCount=1)
    reply["game"]["pgnHeaders"]["FEN"] = "7k/8/8/8/8/8/1p4K1/2N5 b - - 0 1"
    assert [move.uci() for move in game_sent_for(user, reply).moves] == ["b2c1r"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"type": "crazyhouse", "typeName": "Crazyhouse"}, "“Crazyhouse” cannot be reviewed"),
        ({"moveList": "mC0K=v5Q"}, "cannot read"),
        ({"plyCount": 5}, "cannot read"),
    ],
)
def test_a_variant_or_a_garbled_game_is_refused_and_not_sent(user, changes, words):
    user.open(user.sites.chesscom_live(1, FOOLS_MATE, **changes))
    expect(user.see()).to_contain_text(words)
    assert user.sent == []


def test_a_real_callback_reply_ends_in_its_known_position(user, silent_port, corpus):
    game = game_sent_for(user, json.loads((corpus / "lichess/chesscom-callback.json").read_bytes()))
    board = chess.Board()
    for move in game.moves:
        board.push(move)
    assert (game.white, game.result) == ("player_alder", "1-0")
    assert board.fen() == "4r1k1/p4p1p/6p1/2pb4/3B4/P1P3qP/2PQ2B1/5RK1 b - - 1 32"
    assert (game.clocks[1], game.clocks[62]) == ("0:01:00.0", "0:00:00.4")  # a minute's game, which Black lost on time


def test_real_tcn_decodes_to_the_moves_of_the_sites_own_pgn(user, corpus):
    files = sorted((corpus / "lichess").glob("chesscom-archive*.json"))
    games = [game for file in files for game in json.loads(file.read_bytes())["games"]]
    decoded = user.open_popup().evaluate(
        "async (texts) => texts.map((await import('/sites/tcn.js')).decodeTcn)", [game["tcn"] for game in games]
    )
    assert len(games) == 8
    for game, moves in zip(games, decoded, strict=True):
        assert list(read_one_game(" ".join(moves)).game.moves) == moves_of(game["pgn"])


# Any other page


def test_a_file_that_the_browser_shows_as_sandboxed_text_is_reviewed(user):
    def as_code_hosts_do(route):
        policy = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
        route.fulfill(content_type="text/plain", body=FOOLS_MATE, headers={"Content-Security-Policy": policy})

    user.open(user.sites.page(f"{CLUB}/game.pgn", as_code_hosts_do))
    user.ask_for_review("The review is on the page")
    expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)


@pytest.mark.parametrize(
    "markup",
    [
        f"<p>After 1. d4 (a line {{ in prose) White won 1-0.</p><pre>{FOOLS_MATE}</pre><p>Comments: 1-0</p>",
        f"<textarea>{FOOLS_MATE}</textarea>",
        f'<div data-pgn="{html.escape(FOOLS_MATE)}"></div><pre>{FOOLS_MATE}</pre>',
        '<a href="/round.pgn">The game</a>',
    ],
    ids=["text", "textarea", "viewer", "link"],
)
@pytest.mark.long
def test_a_click_reviews_the_game_that_a_page_shows_or_links(user, markup):
    user.sites.served[f"{CLUB}/round.pgn"] = FOOLS_MATE
    user.open(user.sites.page(f"{CLUB}/news", markup))
    user.ask_for_review("The review is on the page")
    expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
    user.go_within_page(user.sites.page(f"{CLUB}/other", "<p>No chess here.</p>"))
    user.ask_for_review("No PGN was found")
    user.expect_no_overlay()


def test_the_user_picks_among_several_games_and_those_in_progress_are_not_offered(user):
    running = SCHOLARS_MATE.replace("# 1-0", " *")
    user.sites.served[f"{CLUB}/all.pgn"] = (running + FOOLS_MATE + RESIGNED.replace("Eve", "Zoë")).encode("latin-1")
    user.open(user.sites.page(f"{CLUB}/news", f'<pre>{running}{FOOLS_MATE}</pre><a href="/all.pgn">Round 1</a>'))
    user.ask_for_review("Which game?")
    choices = user.popup.locator("#choices button")
    expect(choices).to_have_text(["Ann – Bob, 0-1", "File: Round 1"])
    choices.last.dispatch_event("click")
    expect(choices).to_have_text(["Ann – Bob, 0-1", "Zoë – Bob, 0-1"])
    choices.last.dispatch_event("click")
    expect_players(user, "Zoë", "Bob")
    assert players_sent(user) == ["Zoë"]


def test_another_page_is_closed_to_the_extension_until_a_click_and_its_running_game_after_it(user, silent_port):
    user.open(user.sites.page(f"{CLUB}/live", f"<pre>{RESIGNED.replace('0-1', '*')}</pre>"))
    user.ask_for_review("does not let extensions read this page", icon=False)
    user.ask_for_review(NOT_OVER)
    user.expect_no_overlay()
    assert user.sent == []
    user.go_within_page(user.sites.page(f"{CLUB}/over", f"<pre>{RESIGNED}</pre>"))
    user.ask_for_review("The review is on the page")
    expect(user.see()).to_contain_text(f"tdtool is not running on port {silent_port}")


def test_a_score_that_stands_apart_from_the_moves_does_not_end_them(user):
    texts = {
        "1. e4 e5 2. Nf3 Nc6\n\n1-0 for Ann in the match": False,
        "1. e4 e5 2. Nf3 Nc6\n1-0": False,
        "1\t1. e4 e5 2. Nf3\n2\t1-0": False,
        "1. e4 e5 2. Nf3\t1-0": False,
        '[White "Ann"] 1. e4 e5 Ann leads the match 1-0': False,
        "1. e4 e5\n2. Nf3 +- 1–0": True,
        "1. e4 e5 2. Nf3 {resigns} 1-0": True,
        '[Result "1-0"]\n\n1. e4 e5 2. Nf3\n1-0': True,
    }
    script = """async (texts) => {
        const { gamesIn } = await import("/sites/pgn.js");
        return texts.map((text) => gamesIn(text).some((game) => game.finished));
    }"""
    assert user.open_popup().evaluate(script, list(texts)) == list(texts.values())


def test_other_addresses_of_a_running_game_show_nothing_either(user):
    address = user.sites.lichess_game(1, RESIGNED, over=False)
    user.open(user.sites.page(f"{address}/white/analysis", user.sites.served[address]))
    user.ask_for_review(NOT_OVER)
    user.sites.chesscom_live(7, FOOLS_MATE)
    user.open(user.sites.page(f"{CHESSCOM}/game/7", chesscom_board(4, over=False)))
    user.ask_for_review("no single finished game")
    assert user.sent == []
    user.go_within_page(user.sites.page(f"{CHESSCOM}/game/7", chesscom_board(4, over=True)))
    expect_players(user, "Ann", "Bob")


def test_the_extension_can_read_nothing_of_tdtool_but_health_and_reviews(user, tdtool):
    script = "(urls) => Promise.all(urls.map(async (url) => (await fetch(url)).status))"
    paths = ["/api/v1/health", "/", "/review", "/review/live/boards", "/club/export.xlsx"]
    assert user.open_popup().evaluate(script, [tdtool.url + path for path in paths]) == [200, 403, 403, 403, 403]


# The panel


def test_no_accuracy_is_shown_before_the_end_and_the_check_is_waited_for(user, tdtool):
    """tdtool passes through these states too quickly, so they are made from one of its replies."""
    done = user.context.request.post(f"{tdtool.url}/api/v1/reviews", data={"pgn": FOOLS_MATE}).json()
    quick = [move | {"provisional": True, "cost": None, "judgement": None} for move in done["moves"]]
    state = done | {"status": "running", "moves": quick, "progress": {"done": 2, "total": 5}}
    reviews = re.compile("/api/v1/reviews")
    user.context.route(reviews, lambda route: route.fulfill(json=state))
    try:
        user.open(user.sites.lichess_game(1, FOOLS_MATE))
        expect(user.see(".caption")).to_have_text("Analysing: 2 of 5…")
        expect(user.see(".accuracy")).to_have_text(["–", "–"])
        state = done | {"check": "pending"}
        expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
        user.see(".graph").press("End")
        user.see(".graph").press("ArrowLeft")
        done["moves"][2] |= {"turning_point": True, "best": [{"san": "Nc3", "uci": "b1c3"}]}
        state = done | {"check": "done"}
        expect(user.see(".label")).to_have_text(["Mistake", "Turning point"])
        expect(user.see(".detail")).to_contain_text("Best was Nc3")
        done["moves"][2] |= {"turning_point": False, "check": {"confirmed": False, "cost": 0.7}}
        user.tab.reload()
        expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
        user.see(".graph").press("End")
        user.see(".graph").press("ArrowLeft")
        expect(user.see(".label")).to_have_text(["Mistake", "Withdrawn"])
    finally:
        user.context.unroute(reviews)


@pytest.mark.long
def test_the_panel_folds_closes_and_follows_the_pages_colours(user):
    user.open(user.sites.lichess_game(1, FOOLS_MATE))
    expect_players(user, "Ann", "Bob")
    user.see(".graph").hover()
    expect(user.see(".move")).to_have_text("1… e5")
    expect(user.see()).not_to_contain_class("dark")
    user.tab.evaluate("document.body.style.background = 'oklch(0.25 0.01 80)'")
    expect(user.see()).to_contain_class("dark")
    user.see(".fold").press("Enter")
    expect(user.see(".graph")).to_be_hidden()
    user.tab.reload()
    expect(user.see(".brief span")).to_have_text(FOOLS_ACCURACIES)
    expect(user.see(".graph")).to_be_hidden()
    user.see(".close").click()
    user.expect_no_overlay()


def test_the_panel_and_the_popup_pass_axe_and_keep_names_as_text(user):
    pgn = FOOLS_MATE.replace("Ann", in_a_tag(1)).replace("Bob", in_a_tag(2))
    user.open(user.sites.page(f"{CLUB}/news", f"<pre>{html.escape(pgn + SCHOLARS_MATE)}</pre>"))
    user.ask_for_review("Which game?")
    user.popup.locator("#choices button").first.dispatch_event("click")
    expect(user.see(".name")).to_contain_text([MARKUP] * 2)
    expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
    user.see(".graph").press("End")
    user.see(".graph").press("ArrowLeft")
    user.popup.get_by_label("paste").fill(pgn)
    user.popup.get_by_role("button", name="Review the PGN").dispatch_event("click")
    expect(user.popup.locator(".accuracy")).to_have_text(FOOLS_ACCURACIES)
    faults, before = [], user.tab.viewport_size
    for tab, host in ((user.tab, "#tdtool-overlay"), (user.popup, None)):
        tab.bring_to_front()
        tab.evaluate(scripts())
        for mode in MODES:
            set_mode(tab, mode)
            if host:  # the panel takes its colours from the page
                tab.evaluate("dark => document.body.style.background = dark ? 'black' : 'white'", "dark" in mode)
                expect(user.see(".panel.dark")).to_have_count(int("dark" in mode))
            faults += [f"{host or 'popup'}, {mode}: {each}" for each in faults_of(tab, host)]
        tab.set_viewport_size(before)
    assert faults == []


@pytest.mark.long
def test_the_panel_is_moved_by_pointer_and_keys_and_stays_where_it_was_put_and_on_screen(user):
    def corner():
        expect(user.see(".accuracy")).to_have_text(FOOLS_ACCURACIES)
        box = user.see().bounding_box()
        return round(box["x"]), round(box["y"])

    def drag(right, down):
        left, top = corner()
        user.tab.mouse.move(left + 100, top + 15)
        user.tab.mouse.down()
        user.tab.mouse.move(left + 100 + right, top + 15 + down)
        user.tab.mouse.up()

    user.open(user.sites.lichess_game(1, FOOLS_MATE))
    user.tab.evaluate("window.keys = 0; document.addEventListener('keydown', () => window.keys++)")
    left, top = corner()
    drag(-left - 50, 40 - top)
    assert corner() == (0, 40)
    drag(400, 0)
    user.tab.keyboard.press("ArrowRight")
    assert (corner(), user.tab.evaluate("keys")) == ((400, 40), 1), "after a drag the keys are still the site's"
    user.see(".grip").press("ArrowDown")
    assert (corner(), user.tab.evaluate("keys")) == ((400, 64), 1)
    user.tab.reload()
    assert corner() == (400, 64)
    size = user.tab.viewport_size
    user.tab.set_viewport_size({"width": 500, "height": 400})
    try:
        expect(user.see()).to_be_in_viewport(ratio=0.99)
    finally:
        user.tab.set_viewport_size(size)


# The popup


def test_the_popup_says_whether_tdtool_and_an_engine_are_there(user, tdtool, silent_port, tmp_path):
    def save(port):
        popup.get_by_label("port").fill(str(port))
        popup.get_by_label("port").press("Enter")

    popup = user.open_popup()
    popup.bring_to_front()
    status = popup.locator("#connection")
    expect(status).to_contain_text(f"not running on port {silent_port}")
    other = Server(tmp_path, env=NO_ENGINE)
    other.start()
    try:
        save(other.port)
        expect(status.get_by_role("link")).to_have_attribute("href", f"{other.url}/review/engine")
        user.open(user.sites.lichess_game(1, SCHOLARS_MATE))
        expect(user.see(".message a")).to_have_attribute("href", f"{other.url}/review/engine")
    finally:
        other.kill()
    popup.bring_to_front()
    save(tdtool.port)
    expect(status).to_contain_text("is running, with Stockfish")


@pytest.mark.long
def test_the_popup_offers_to_ask_for_a_permission_that_the_browser_holds_back(user):
    with user.context.new_page() as popup:
        popup.add_init_script("""
            chrome.permissions.contains = async () => "asked" in window;
            chrome.permissions.request = async ({ origins }) => (window.asked = origins);""")
        popup.goto(user.open_popup().url)
        popup.get_by_role("button", name="Allow").click()
        expect(popup.locator("#permission")).to_be_hidden()
        assert popup.evaluate("asked") == ["http://127.0.0.1/*"]


def test_a_pasted_game_is_reviewed_if_it_is_finished_and_legal(user, tdtool):
    def paste(pgn):
        popup.get_by_label("paste").fill(pgn)
        popup.get_by_role("button", name="Review the PGN").click()

    popup = user.open_popup()
    popup.bring_to_front()
    paste("1. e4 e5 *")
    expect(popup.locator("#paste-message")).to_contain_text(NOT_OVER)
    assert user.sent == []
    paste("1. e4 e5 2. Ke3 Sf6 1-0")
    expect(popup.locator("#paste-message")).to_contain_text("Move 2. Ke3 is illegal")
    paste(FOOLS_MATE)
    expect(popup.locator(".accuracy")).to_have_text(FOOLS_ACCURACIES)
    expect(popup.get_by_role("link", name="Full review")).to_have_attribute("href", re.compile(f"{tdtool.url}/review/"))
