"""Entering results, and getting back what was there before."""

import pytest
from playwright.sync_api import expect

from tests.browser import director
from tests.browser.director import click, open_tab, results


@pytest.fixture
def round_4(page):
    click(page, "Try a sample")
    director.pair(page, 4)
    return page


def shows(page, *expected):
    expect(results(page)).to_have_text([*expected, *[""] * (10 - len(expected))])


def test_one_key_a_board(round_4):
    director.enter(round_4, "105=+-*")
    round_4.get_by_label("Another result").select_option("½–0")
    expect(round_4.locator("#tally")).to_have_text("8 of 10 results in")
    round_4.reload()
    shows(round_4, "1–0", "0–1", "½–½", "½–½", "+/−", "−/+", "−/−", "½–0")


def test_a_held_key_or_a_double_click_enters_one_result(round_4):
    for _ in range(4):
        round_4.keyboard.down("1")
    round_4.keyboard.up("1")
    round_4.get_by_title("Draw").dblclick()
    expect(round_4.locator("#tally")).to_have_text("2 of 10 results in")
    shows(round_4, "1–0", "½–½")


def test_overwriting_asks_first_and_can_be_undone(round_4):
    director.enter(round_4, "1")
    for key in ("ArrowUp", "0", "Escape", "Enter"):
        round_4.keyboard.press(key)
    shows(round_4, "1–0")
    round_4.keyboard.type("0\n")
    expect(round_4.locator("#undo")).to_contain_text("(was 1–0)")
    round_4.keyboard.press("Control+z")
    expect(round_4.locator(".flash")).to_contain_text("Undid")
    shows(round_4, "1–0")


def test_after_an_undo_the_next_key_corrects_the_same_board(round_4):
    results(round_4).nth(2).click()
    director.enter(round_4, "1")
    with round_4.expect_navigation():
        round_4.keyboard.press("Control+z")
    expect(round_4.locator("tr.cursor td").first).to_have_text("3")
    with round_4.expect_navigation():
        round_4.keyboard.press("Control+y")
    shows(round_4, "", "", "1–0")


def test_ctrl_z_asks_about_a_change_made_on_another_page(round_4):
    director.enter(round_4, "1")
    open_tab(round_4, "Standings")
    asked = []
    round_4.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    round_4.keyboard.press("Control+z")
    open_tab(round_4, "Rounds")
    shows(round_4, "1–0")
    assert asked[0].startswith("Undo “Round 4, table 1")


def test_backspace_takes_back_a_wrong_key(round_4):
    for key in ("=", "1", "Backspace", "0"):
        round_4.keyboard.press(key)
    open_tab(round_4, "Standings")
    open_tab(round_4, "Rounds")
    shows(round_4, "½–½", "0–1")


def test_a_stale_tab_overwrites_nothing(round_4):
    stale = round_4.context.new_page()
    stale.route("**/changes?*", lambda route: route.abort())
    stale.goto(round_4.url)
    expect(stale.locator("tr.cursor")).to_be_visible()
    director.enter(round_4, "1")
    stale.keyboard.type("0=")
    expect(stale.locator("tr[data-game] .state").nth(1)).to_have_text("✓ Saved")
    expect(stale.locator("tr[data-game] .state").first).to_have_text("Not saved")
    expect(stale.locator("#trouble")).to_contain_text("out of date")
    stale.reload()
    shows(stale, "1–0", "½–½")


def test_slips_by_table_reach_the_open_round_and_are_checked_blind(round_4):
    slips, prompt = round_4.context.new_page(), "#prompt"
    round_4.keyboard.press("s")
    expect(round_4.locator("#still-playing")).to_have_attribute("aria-pressed", "true")
    slips.goto(round_4.url)
    click(slips, "By table")
    expect(slips.get_by_label("Table", exact=True)).to_be_focused()
    slips.keyboard.type("10\n")
    expect(slips.locator(".slip-game bdi")).to_have_text(director.table(round_4)[10][2:8:5])
    for _ in range(3):
        slips.keyboard.down("0")
    slips.keyboard.up("0")
    # Typing on, past a question or an unknown table, enters nothing.
    slips.keyboard.type("1\n1" + "1\n0" + "2\n1" + "." + "99\n1" + "2\n1")
    expect(slips.locator(prompt)).to_contain_text("No game of these rounds is at table 99")
    slips.keyboard.type("." + "3\n1" + "3\n5\n")
    shows(round_4, "1–0", "", "½–½", *[""] * 6, "0–1")
    expect(round_4.locator("tr[data-game]:visible")).to_have_count(10)
    expect(round_4.locator("tr.cursor td").first).to_have_text("1")

    click(slips, "Check down the list")
    expect(slips.get_by_label("Table", exact=True)).to_be_focused()
    expect(slips.locator("#at-table")).not_to_contain_text("1–0")
    slips.keyboard.type("11" + "0\n")
    expect(slips.locator(prompt)).to_contain_text("Entered first as ½–½, now as 1–0")
    slips.keyboard.type("/d10")
    expect(slips.get_by_label("Search")).to_have_value("d10")
    for key in ("Escape", "NumpadDivide", "NumpadDivide", "Enter", "0"):
        slips.keyboard.press(key)
    expect(round_4.locator("#tally")).to_have_text("3 of 10 results in, 3 checked")
    shows(round_4, "1–0", "", "1–0", *[""] * 6, "0–1")
    round_4.keyboard.type("ss")
    expect(round_4.locator("tr[data-game]:visible")).to_have_count(7)


def test_a_round_that_cannot_be_paired_says_why(page, tmp_path):
    (tmp_path / "pair.csv").write_text("Name,R1,R2\nAnn,2w1,\nBob,1b0,")
    director.import_file(page, tmp_path / "pair.csv")
    click(page, "Pair round 2")
    expect(page.locator(".flash")).to_contain_text("Ann, Bob have already played everyone")
    expect(page.locator("main h2")).to_have_text("Before round 2")


def test_the_backup_before_a_pairing_is_restored_from_its_page(round_4):
    director.enter(round_4, "11")
    round_4.on("dialog", lambda dialog: dialog.accept())
    click(round_4, "Backups")
    round_4.locator("tr", has_text="Paired round 4").get_by_role("link").click()
    click(round_4, "Restore")
    expect(round_4.locator("main h2")).to_have_text("Before round 4")
    round_4.locator("#undo button").click()
    expect(round_4.locator(".flash")).to_contain_text("Undid")
    open_tab(round_4, "Rounds")
    shows(round_4, "1–0", "1–0")


def test_a_deleted_tournament_comes_back(round_4):
    round_4.on("dialog", lambda dialog: dialog.accept())
    open_tab(round_4, "Settings")
    click(round_4, "Delete tournament")
    expect(round_4.locator("h1")).to_have_text("Run a chess tournament")
    click(round_4, "Backups")
    round_4.locator("tr", has_text="Before a deletion").get_by_role("link").click()
    click(round_4, "Restore")
    expect(round_4.locator("main h2")).to_have_text("Round 4")
