"""The real extension in Chromium, a real tdtool, and a stand-in for Lichess that the test serves."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.reviewing import FOOLS_MATE, NO_ENGINE, SCHOLARS_MATE, accuracies, real_stockfish
from tests.running import ROOT, SAMPLES, Server, chromium_options, run_json

GAME_PAGE = """<!doctype html><title>Stand-in</title><body>
<main><div class="game__meta">A game</div><div class="round__app"></div></main>"""
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'"


class Site:
    """A browser with the extension, in which lichess.org is answered from `games`."""

    def __init__(self, context):
        self.context, self.games, self.exports, self.sent = context, {}, [], []
        context.route("https://lichess.org/**", self._answer)
        context.on("request", lambda request: "/api/v1/reviews" in request.url and self.sent.append(request))
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.options_url = worker.url.replace("background.js", "options.html")

    def _answer(self, route):
        path = urlsplit(route.request.url).path
        if not path.startswith("/game/export/"):
            route.fulfill(content_type="text/html", body=GAME_PAGE, headers={"Content-Security-Policy": POLICY})
            return
        self.exports.append(route.request)
        game = self.games.get(path.rpartition("/")[2])
        route.fulfill(json=game, status=200) if game else route.fulfill(status=404)

    def set_port(self, port, status):
        with self.context.new_page() as options:
            options.goto(self.options_url)
            expect(options.get_by_label("port")).not_to_be_empty()
            options.get_by_label("port").fill(str(port))
            options.get_by_role("button", name="Save").click()
            expect(options.get_by_role("status")).to_contain_text(status)

    def open(self, pgn, status="mate", path="/Game0001"):
        self.games[path[1:9]] = {"id": path[1:9], "status": status, "variant": "standard", "pgn": pgn}
        page = self.context.new_page()
        with page.expect_response("**/game/export/**"):
            page.goto(f"https://lichess.org{path}")
        return page


@pytest.fixture(scope="module")
def tdtool(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def chromium(playwright, tmp_path_factory):
    options, extension = chromium_options(), ROOT / "extension"
    options["args"] += [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
    context = playwright.chromium.launch_persistent_context(tmp_path_factory.mktemp("profile"), **options)
    yield Site(context)
    context.close()


@pytest.fixture
def site(chromium, tdtool):
    faults = []
    chromium.context.on("weberror", lambda error: faults.append(str(error.error)))
    # Set before the extension first looks for tdtool, so that one on the default port is left alone.
    chromium.context.service_workers[0].evaluate("port => chrome.storage.local.set({ port })", tdtool.port)
    chromium.exports.clear()
    chromium.sent.clear()
    yield chromium
    for page in chromium.context.pages[1:]:
        page.close()
    assert faults == []


def overlay(page):
    return page.locator("#tdtool-overlay .panel")


def expect_what_the_command_prints(page, path):
    (printed,) = run_json("review", path)["games"]
    expect(overlay(page).locator(".accuracy")).to_have_text([f"{value:.1f}%" for value in accuracies(printed)])
    expect(overlay(page).locator(".name")).to_have_text([printed["white"]["name"], printed["black"]["name"]])
    expect(overlay(page).locator("circle")).to_have_count(sum(bool(m["judgement"]) for m in printed["moves"]))


def test_the_overlay_agrees_with_the_command_on_a_game_with_evaluations(site):
    page = site.open((SAMPLES / "game.pgn").read_text(encoding="utf-8"), "resign", "/Game0001/black")
    expect_what_the_command_prints(page, SAMPLES / "game.pgn")
    expect(overlay(page).get_by_role("img", name="White's win% by move")).to_be_visible()


def test_the_overlay_agrees_with_the_command_when_stockfish_evaluates(site, tmp_path):
    real_stockfish()
    (tmp_path / "game.pgn").write_text(SCHOLARS_MATE)
    page = site.open(SCHOLARS_MATE)
    expect_what_the_command_prints(page, tmp_path / "game.pgn")
    expect(overlay(page)).to_contain_text("Stockfish")


def test_nothing_is_sent_or_shown_unless_the_status_proves_the_end(site):
    pages = [
        site.open(SCHOLARS_MATE, status, f"/Game000{number}")
        for number, status in enumerate(["started", "aborted", "somethingNew", None], start=2)
    ]
    # By the time a later game is drawn, the earlier pages have long had their answers.
    expect(overlay(site.open(FOOLS_MATE))).to_contain_text("69.4%")
    assert [request.post_data_json for request in site.sent] == [{"pgn": FOOLS_MATE}]
    assert [page.locator("#tdtool-overlay").count() for page in pages] == [0, 0, 0, 0]


def test_a_players_own_game_appears_when_it_ends_and_goes_when_the_next_begins(site):
    page = site.open(FOOLS_MATE, "started", "/Game0001Priv")
    site.games["Game0001"]["status"] = "mate"
    page.evaluate("""document.querySelector(".round__app").innerHTML = '<div class="follow-up"></div>'""")
    expect(overlay(page)).to_contain_text("69.4%")
    for request in site.exports + site.sent:
        assert "Priv" not in f"{request.url} {request.headers} {request.post_data}"

    site.games["Game0002"] = {"status": "started", "pgn": SCHOLARS_MATE}
    page.evaluate("history.pushState(null, '', '/Game0002Priv')")
    expect(overlay(page)).to_have_count(0)


def test_names_stay_text_and_the_panel_folds_and_follows_the_pages_colours(site):
    page = site.open(FOOLS_MATE.replace("Ann", "<img src=x>"))
    expect(overlay(page).locator(".white .name")).to_have_text("<img src=x>")
    overlay(page).locator(".graph").hover()
    expect(overlay(page).locator(".caption")).to_have_text("1… e5 · White 50%")
    expect(overlay(page)).not_to_contain_class("dark")
    page.evaluate("document.body.style.color = '#bababa'")
    expect(overlay(page)).to_contain_class("dark")
    overlay(page).locator("summary").press("Enter")
    expect(overlay(page).locator(".graph")).to_be_hidden()
    overlay(page).locator("summary").click()
    expect(overlay(page).locator(".graph")).to_be_visible()


def test_the_overlay_says_when_tdtool_has_no_engine_or_is_not_running(site, tdtool, tmp_path):
    other = Server(tmp_path, env=NO_ENGINE)
    other.start()
    try:
        site.set_port(other.port, "has no engine")
        expect(overlay(site.open(SCHOLARS_MATE))).to_contain_text("To install Stockfish")
    finally:
        other.kill()
    page = site.open(FOOLS_MATE)
    expect(overlay(page)).to_contain_text(f"tdtool is not running on port {other.port}")
    site.set_port(tdtool.port, "is running")
    page.get_by_role("button", name="Try again").click()
    expect(overlay(page)).to_contain_text("69.4%")
