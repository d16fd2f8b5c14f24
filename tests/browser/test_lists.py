"""Importing an official list, and adding and refreshing players from it."""

import pytest
from playwright.sync_api import expect

from tdtool.store.lists import ListStore
from tests.browser.director import click, pair
from tests.made_up_lists import PLAYERS, SINGLE, fide_text, hold, player, zipped

pytestmark = pytest.mark.long


@pytest.fixture
def lists(server):
    return hold(ListStore(server.data / "lists"), fide_text([*PLAYERS, player(106, "<b>Bold</b>, Bo")]))


@pytest.fixture
def grid(page, lists):
    click(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Club night")
    click(page, "Create and add players")
    expect(page.locator(".in-use")).to_be_visible()
    return page


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def column(page, key):
    return page.locator(f"[data-kind=player] [tabulator-field={key}]")


def offered(page, text, count):
    page.keyboard.type(text)
    expect(page.locator("[role=combobox]")).to_have_attribute("aria-busy", "false")
    options = page.get_by_role("listbox").get_by_role("option")
    expect(options).to_have_count(count)
    return options


def pick(page, text, count=1, place=1):
    offered(page, text, count)
    for key in ["ArrowDown"] * place + ["Enter"]:
        page.keyboard.press(key)


def test_importing_asking_cancelling_and_failing(page, tmp_path):
    page.goto("/lists")
    # Empty lines make the file larger than one request may be.
    (large := tmp_path / "players_list_foa.txt").write_bytes(fide_text() + (b" " * 999 + b"\n") * 31_000)
    page.locator("input[type=file]").set_input_files(large)
    expect(page.locator("#outcome")).to_contain_text("Imported 5 players")
    single = zipped({"list.txt": fide_text(columns=SINGLE)})
    upload(page, "list.zip", single)
    expect(page.locator("#asking")).to_be_visible()
    click(page, "Cancel")
    expect(page.locator("#outcome")).to_contain_text("cancelled")
    page.wait_for_load_state()
    upload(page, "list.zip", single)
    click(page, "Rapid")
    expect(page.locator("#list-fide tbody tr").nth(1)).to_contain_text("list.zip")
    page.wait_for_load_state()
    upload(page, "cut.txt", fide_text()[:500])
    expect(page.locator("#outcome")).to_contain_text("cut.txt: row 4: the file ends in the middle")
    expect(page.locator("#list-fide h2")).to_have_text("FIDE 5 players")


def test_picking_by_keyboard_and_mouse_but_never_by_itself(grid):
    pick(grid, "ann sam", count=2, place=2)
    offered(grid, "bjorn", 1).click()
    offered(grid, "Sample, Ann", 2)
    grid.keyboard.press("Enter")
    pick(grid, "bold")
    expect(column(grid, "name")).to_have_text(["Sample, Ann", "Mådeup, Bjørn", "Sample, Ann", "<b>Bold</b>, Bo"])
    expect(column(grid, "fide_id")).to_have_text(["103", "101", "", "106"])
    expect(column(grid, "rating")).to_have_text(["1620", "2510", "", ""])
    expect(column(grid, "k")).to_have_text(["40", "10", "", ""])
    pick(grid, "101")
    expect(grid.locator("#trouble")).to_contain_text("Mådeup, Bjørn (FIDE ID 101) is already in the roster")
    expect(grid.locator(".tabulator-row")).to_have_count(5)
    column(grid, "fide_id").nth(2).click()
    grid.keyboard.type("103\n")
    expect(grid.locator("#trouble")).to_contain_text("103 is already the ID of Sample, Ann")


def test_a_refresh_shows_its_changes_and_can_be_undone(grid, lists):
    pick(grid, "bjorn")
    pick(grid, "jurgen")
    click(grid, "Refresh ratings")
    dialog = grid.get_by_role("dialog")
    expect(dialog).to_contain_text("Nobody changed")
    expect(dialog).to_contain_text("FIDE standard list of 3 Nov 2026: 4 rated, of 6")
    click(grid, "Close")
    hold(lists, fide_text([{**PLAYERS[0], "rating": 2522}], SINGLE), "standard.txt")
    click(grid, "Refresh ratings")
    expect(dialog.locator("tbody tr").first).to_have_text("Mådeup, BjørnRating25102522")
    click(grid, "Close")
    grid.locator("#undo button").click()
    expect(column(grid, "rating")).to_have_text(["2510", "1900"])
    roster = grid.url
    pair(grid, 1)
    grid.goto(roster)
    click(grid, "Refresh ratings")
    expect(dialog.get_by_text("the tournament is under way")).to_be_visible()
    expect(column(grid, "rating")).to_have_text(["2510", "1900"])
    click(grid, "Use the list's ratings for them too")
    expect(column(grid, "rating")).to_have_text(["2522", ""])


def test_the_clubs_list_starts_a_picked_player_from_their_federation_ratings(page, lists):
    page.goto("/club")
    expect(page.locator(".in-use")).to_be_visible()
    pick(page, "bjorn mad")
    for key, text in {"name": "Mådeup, Bjørn", "standard_rating": "2510", "fide_id": "101", "born": "1990"}.items():
        expect(column(page, key)).to_have_text(text)
    pick(page, "bjorn mad")
    expect(page.locator("#trouble")).to_contain_text("101 is already the ID of Mådeup, Bjørn")
    click(page, "Rapid")
    expect(column(page, "rapid_rating")).to_have_text("2480")
