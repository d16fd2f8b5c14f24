import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tdtool.store.settings import change_settings
from tests.browser.director import click, download
from tests.reviewing import FOOLS_MATE, SCHOLARS_MATE, real_stockfish


def piece_on(page, square):
    return page.locator(f"#board [data-square={square}]")


def test_a_pasted_game_is_reviewed_stepped_through_and_exported(page, server, tmp_path):
    real_stockfish()
    change_settings(server.data, review_depth=7, check_depth=10)
    click(page, "Game review")
    page.get_by_label("Paste a PGN").fill(SCHOLARS_MATE)
    click(page, "Review")
    expect(page.locator("#turning-points li").first).to_contain_text("3... Nf6 Turning point")
    expect(page.locator("#source")).to_contain_text("depth 7")
    expect(page.locator("#formulas")).to_contain_text("The worst, 3... Nf6, scores")

    page.keyboard.press("ArrowRight")
    expect(piece_on(page, "e4")).to_have_attribute("href", "/pieces.svg#P")
    expect(piece_on(page, "e2")).to_have_count(0)
    expect(page.locator("#board .arrow")).to_have_count(3)
    expect(page.locator("#move .lines tbody tr")).to_have_count(3)
    page.keyboard.press("End")
    expect(page.locator("#board .arrow.best")).to_have_attribute("data-move", "h5f7")
    page.locator("#turning-points").get_by_role("link", name="3... Nf6").click()
    expect(page.locator("#move h2")).to_have_text("3... Nf6?? blunder, turning point")

    graph = page.locator("#graph").bounding_box()
    page.locator("#graph").click(position={"x": graph["width"] * 3 / 7, "y": 20})
    expect(page.locator("#moves [aria-current]")).to_contain_text("Bc4")
    page.keyboard.press("f")
    expect(piece_on(page, "a1")).to_have_attribute("y", "0")
    page.wait_for_url("**#3")
    page.reload()
    expect(page.locator("#move h2")).to_contain_text("2. Bc4")
    assert "Nf6 $4" in " ".join(download(page, "Annotated PGN", tmp_path).read_text().split())


@contextmanager
def another_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


ATTEMPTS = """async ([app, review, pgn]) => {
  const read = (path, options) => fetch(app + path, options).then((answer) => answer.text()).catch(() => "");
  const load = (tag, path) => new Promise((done) => document.body.append(
    Object.assign(document.createElement(tag), { src: app + path, onload: done, onerror: () => done("") })));
  const json = { method: "POST", body: JSON.stringify({ pgn }) };
  return (await Promise.all([
    read("/api/v1/health"),
    read(review),
    read("/api/v1/reviews", { ...json, headers: { "Content-Type": "application/json" } }),
    read("/api/v1/reviews", { ...json, mode: "no-cors" }),
    read("/review", { method: "POST", mode: "no-cors", body: new URLSearchParams({ pgn }) }),
    read(`${review}/remove`, { method: "POST", mode: "no-cors" }),
    load("img", "/static/icon.svg"),
    load("script", "/static/refreshing.js"),
  ])).join("");
}"""


def test_a_page_of_another_origin_reads_and_changes_nothing_but_may_link_to_a_review(page, server):
    review = json.loads(page.request.post("/api/v1/reviews", data={"pgn": FOOLS_MATE}).text())["url"]
    with another_site() as site:
        page.goto(site)
        assert page.evaluate(ATTEMPTS, [server.url, review, SCHOLARS_MATE]) == ""
        page.evaluate("address => { location.href = address }", server.url + review)
        expect(page.locator("#players")).to_contain_text("69.4%")
    page.goto("/review")
    expect(page.locator("#reviews tbody tr")).to_have_count(1)
    expect(page.locator("#reviews tbody tr")).to_contain_text("Ann – Bob")
