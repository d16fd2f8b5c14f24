"""The manual's first tournament, step by step, on a day when tdtool dies while a form is filled in."""

from playwright.sync_api import expect

from tests.browser.director import choose_player, click, enter, open_tab, pair, table
from tests.manual import PAGES, blocks_in

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_three_rounds_as_the_manual_has_them_with_a_crash_between(page, server):
    click(page, "New tournament")
    page.get_by_label("Name").fill("Saturday Open")
    page.locator(".presets button", has_text="FIDE Swiss").click()
    open_tab(page, "Settings")
    rounds = page.get_by_label("Rounds", exact=True).first
    rounds.fill("3")

    server.kill()
    click(page, "Save settings")
    expect(page.locator("#lost")).to_contain_text("tdtool is not answering")
    expect(rounds).to_have_value("3")
    expect(page.locator("#lost")).to_have_css("color", page.evaluate("getComputedStyle(document.body).color"))
    server.start()
    expect(page.locator("#lost")).to_be_hidden()
    click(page, "Save settings")
    expect(page.locator(".flash")).to_contain_text("saved")

    open_tab(page, "Players")
    expect(page.locator(".tabulator-row").first).to_be_visible()
    page.evaluate(PASTE, *blocks_in(PAGES["docs/first-tournament.md"], "text"))
    expect(page.locator("#player-count")).to_have_text("9 players")
    for number in (1, 2, 3):
        if number == 2:
            page.locator(".pills a", has_text="2").click()
            choose_player(page, "Okonde")
            click(page, "Half-point bye")
        pair(page, number)
        page.locator("button", has_text="Publish").first.click()
        expect(page.get_by_text("The players cannot see it yet")).to_have_count(0)
        page.wait_for_load_state()
        enter(page, "1501")
    open_tab(page, "Standings")
    headings, *rows = table(page)
    # Twelve games, the odd player's byes in rounds 1 and 3, and half a point.
    assert sum(float(row[headings.index("Pts")]) for row in rows) == 12 + 2 + 0.5


def test_a_link_that_waited_for_a_result_is_not_followed_if_that_was_refused(page, server):
    click(page, "Try a sample")
    pair(page, 4)
    held = []
    page.route("**/result", lambda route: held.append(route))
    with page.expect_request("**/result"):
        page.keyboard.press("1")
    page.locator(".tabs a", has_text="Standings").click()
    held[0].fulfill(status=507, json={"error": {"code": "storage_trouble", "message": "The disk is full."}})
    expect(page.locator("#trouble")).to_contain_text("The disk is full.")
    page.wait_for_timeout(300)
    expect(page.locator("[data-state=unsaved]")).to_have_text("Not saved")
