"""A short season of club nights, from the preset to the workbook."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.director import add_players, before_round, click, create, download, enter, open_tab, table

pytestmark = pytest.mark.long


def begin_evening(page, number, day):
    before_round(page, number)
    expect(page.locator("#figure")).to_have_text("0 players to pair")
    page.get_by_label("Evening of").fill(day)
    click(page, "Set the date")
    expect(page.locator("main")).to_contain_text("That is not today")
    page.wait_for_load_state()


def tick(page, *names):
    for name in names:
        page.get_by_label("Find a player").fill(name)
        page.keyboard.press("Enter")


def pair(page, number):
    """Gives each row's two names."""
    click(page, f"Pair round {number}")
    expect(page.locator("tr.cursor")).to_be_visible()
    return [(row[2], row[7]) for row in table(page)[1:]]


def rate(page):
    click(page, "Rate this evening")
    click(page, "Rate it")
    expect(page.locator(".flash")).to_contain_text("up to date with the evening")


def test_a_season_of_three_evenings(page, tmp_path):
    create(page, "Club night")
    add_players(page, tmp_path, 6)

    begin_evening(page, 1, "2025-01-07")
    tick(page, "p01", "p02", "p03", "p04")
    assert pair(page, 1) == [("P02", "P01"), ("P04", "P03")]
    enter(page, "10")
    rate(page)

    # The ladder is now P02, P01, P03, P04, P05, P06.
    begin_evening(page, 2, "2025-01-14")
    tick(page, "P01", "P03", "Wanda Walk-in")
    page.get_by_label("Rating").fill("1500")
    page.keyboard.press("Enter")
    expect(page.locator("#figure")).to_have_text("3 players to pair")
    page.get_by_label("Challenger").select_option(label="P05 (place 5)")
    page.get_by_label("Defender").select_option(label="P02 (place 1)")
    click(page, "Accept challenge")
    expect(page.locator("#challenges")).to_contain_text("P05 challenges P02")
    assert pair(page, 2) == [("P05", "P02"), ("P03", "Wanda Walk-in"), ("P01", "bye (odd player)")]
    page.get_by_text("Someone came late").click()
    page.get_by_label("Latecomer").select_option(label="P06 (No. 6)")
    click(page, "Add to round 2")
    expect(page.locator("tr[data-game]")).to_have_count(3)
    expect(page.locator("tr.cursor")).to_be_visible()
    enter(page, "115")
    rate(page)

    begin_evening(page, 3, "2025-01-21")
    click(page, "Same as last round")
    page.get_by_role("checkbox", name="P06").uncheck()
    page.get_by_role("checkbox", name="Wanda").uncheck()
    expect(page.locator("#figure")).to_have_text("4 players to pair")
    # P05, P02, P01, P03: P02 has met both P05 and P01.
    assert pair(page, 3) == [("P01", "P05"), ("P02", "P03")]
    enter(page, "11")
    last_round = page.url
    rate(page)

    open_tab(page, "Season")
    assert [row[1:3] for row in table(page)[1:4]] == [["+2", "P01"], ["−1", "P05"], ["−1", "P02"]]
    click(page, "Table")
    expect(page.locator("main h2")).to_have_text("Season's table after round 3, 21 Jan 2025")
    rows = {row[1]: row for row in table(page)}
    assert rows["P01"][:10] == ["1", "P01", "3", "3", "1", "1", "1", "0", "1.5", "50.0"]
    assert rows["P04"][10:] == ["2231", "−8.9"]  # 20 × (0 − 1 / (1 + 10^(40/400)))

    book = openpyxl.load_workbook(download(page, "Excel workbook", tmp_path))
    assert book.sheetnames[:2] == ["Ladder", "Season"]
    assert [row[2] for row in book["Ladder"].iter_rows(min_row=5, max_row=7, values_only=True)] == ["P01", "P05", "P02"]
    assert not any("P06" in row for row in book["Round 3"].iter_rows(values_only=True))

    page.goto("/club/ledger")
    expect(page.locator("main tbody tr")).to_have_count(3)

    page.goto(last_round)
    expect(page.locator("#rate-evening")).to_have_text("In the club's list")
    expect(page.locator("tr.cursor")).to_be_visible()
    for key in ("0", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#rate-evening")).to_have_text("Update the club's list")
