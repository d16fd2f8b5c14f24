"""The roster grid and the import preview."""

import pytest
from playwright.sync_api import expect

from tests.browser import director
from tests.browser.director import click
from tests.running import SAMPLES


@pytest.fixture
def grid(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Club night")
    click(page, "Create and add players")
    expect(page.locator(".in-use")).to_be_visible()
    return page


def column(page, key):
    return page.locator(f"[data-kind=player] [tabulator-field={key}]")


def type_rows(page, *rows):
    for *cells, last in rows:
        for cell in cells:
            page.keyboard.type(cell)
            page.keyboard.press("Tab")
        page.keyboard.type(f"{last}\n")


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


@pytest.mark.long
def test_typing_players_row_by_row(grid):
    type_rows(grid, ["Adams, Ann", "1500"], ["<b>Bob</b>", "1900", "fm"], ["Cy", "1700"])
    # The rows stay under the cursor while their numbers follow the ratings.
    expect(column(grid, "no")).to_have_text(["3", "1", "2"])
    grid.reload()
    expect(column(grid, "name")).to_have_text(["<b>Bob</b>", "Cy", "Adams, Ann"])
    expect(column(grid, "title").first).to_have_text("FM")


def test_a_bad_cell_is_refused_and_the_reason_stays_while_typing_goes_on(grid):
    type_rows(grid, ["Ann", "15000"], ["Bob", "1400"])
    expect(column(grid, "rating")).to_have_text(["", "1400"])
    expect(column(grid, "no")).to_have_text(["2", "1"])
    expect(grid.locator("#trouble")).to_contain_text("Ann, Rating: “15000” is not a rating")


def test_a_rating_typed_before_the_name_is_kept(grid):
    grid.keyboard.press("ArrowRight")
    grid.keyboard.type("1600")
    grid.keyboard.press("Shift+Tab")
    grid.keyboard.type("Ann\n")
    expect(column(grid, "no")).to_have_text(["1"])
    grid.reload()
    expect(column(grid, "rating")).to_have_text(["1600"])


def test_pasting_200_rows_is_one_change(grid):
    paste(grid, "".join(f"Player {n}\t{1500 + n}\r\n" for n in range(200)))
    expect(grid.locator("#player-count")).to_have_text("200 players")
    expect(grid.locator(".tabulator-range-selected")).to_be_in_viewport()
    type_rows(grid, ["Walk-in", "1234"])
    expect(grid.locator("#undo")).to_contain_text("Walk-in: Rating 1234")
    for count in ("201", "200", "0"):
        with grid.expect_navigation():
            grid.locator("#undo button").click()
        expect(grid.locator("#player-count")).to_have_text(f"{count} players")


def test_typing_goes_on_while_a_paste_and_a_bad_cell_wait_for_the_server(grid, server):
    server.kill()
    paste(grid, "Gil\t1000\nHal\t1100")
    type_rows(grid, ["Eve", "17OO"])
    grid.keyboard.type("Ivy Lo")
    server.start()
    expect(grid.locator("#trouble")).to_contain_text("Eve, Rating")
    grid.keyboard.type("ngname\n")
    expect(grid.locator("#player-count")).to_have_text("4 players")
    expect(column(grid, "name")).to_have_text(["Hal", "Gil", "Eve", "Ivy Longname"])


def test_typing_or_pasting_on_a_fresh_page_adds_and_pasting_over_names_asks(grid):
    paste(grid, "Ann, 1900\nBob 1800")
    expect(column(grid, "rating")).to_have_text(["1900", "1800"])
    for add, count in ((lambda: type_rows(grid, ["Cy", "900"]), 3), (lambda: paste(grid, "Di\t800"), 4)):
        grid.reload()
        expect(column(grid, "name")).to_have_count(count - 1)
        add()
        expect(column(grid, "rating")).to_have_text(["1900", "1800", "900", "800"][:count])
        expect(grid.locator("#save-state")).to_have_text("✓ Saved")
    column(grid, "name").first.click()
    # Answered as it opens: the key press may not return while the question is up.
    asked = []
    grid.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    paste(grid, "Eve\t2000")
    expect(column(grid, "name")).to_have_text(["Eve", "Bob", "Cy", "Di"])
    assert asked[0].startswith("Replace Ann with")


def test_back_from_an_import_shows_the_preview_and_imports_nothing_twice(page):
    director.import_file(page, SAMPLES / "roster.csv")
    page.go_back()
    click(page, "Import tournament")
    click(page, "Tournaments")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_pasted_headings_say_what_the_columns_are(grid):
    paste(grid, 'Elo\tClub\tFirst name\tSurname\n1800\t"Two\nlines"\tAnn\tAdams\n')
    expect(column(grid, "name")).to_have_text(["Adams, Ann"])
    expect(column(grid, "club")).to_have_text(["Two lines"])


def test_copying_clearing_finding_and_removing(grid):
    paste(grid, "Zoé\t1900\nBob\t1800\n")
    column(grid, "name").first.click()
    column(grid, "rating").last.click(modifiers=["Shift"])
    grid.keyboard.press("Control+c")
    assert grid.evaluate("navigator.clipboard.readText()") == "Zoé\t1900\nBob\t1800"
    column(grid, "rating").first.click()
    grid.keyboard.press("Delete")
    expect(column(grid, "no")).to_have_text(["2", "1"])
    grid.get_by_label("Find a player").fill("zoe")
    expect(column(grid, "name")).to_have_text(["Zoé"])
    column(grid, "name").click()
    grid.on("dialog", lambda dialog: dialog.accept())
    click(grid, "Remove")
    expect(grid.locator("#player-count")).to_have_text("0 of 1 player")
    grid.reload()
    expect(column(grid, "name")).to_have_text(["Bob"])


def test_a_column_that_was_not_understood_is_named_in_the_preview(grid, tmp_path):
    (tmp_path / "list.csv").write_text("Who;Strength\nAnn;1500\nBob;1600")
    click(grid, "Import players")
    director.choose_file(grid, tmp_path / "list.csv")
    expect(grid.get_by_role("button", name="Add these players")).to_be_disabled()
    for index, meaning in enumerate(["name", "rating"]):
        grid.locator(".columns select").nth(index).select_option(meaning)
    click(grid, "Add these players")
    expect(column(grid, "name")).to_have_text(["Bob", "Ann"])
    expect(column(grid, "rating")).to_have_text(["1600", "1500"])
