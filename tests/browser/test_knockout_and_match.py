import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.director import (
    add_players,
    click,
    create,
    download,
    enter,
    favourites_win,
    open_tab,
    redraw,
    results,
    table,
)

pytestmark = pytest.mark.long


def pair(page, number):
    click(page, f"Go to round {number}")
    click(page, f"Pair round {number}")
    expect(page.locator("tr.cursor")).to_be_visible()


def play_off(page, white, kind, games):
    page.get_by_label("White first").select_option(label=white)
    redraw(page, "ties")  # as after another board's result
    click(page, kind)
    expect(results(page)).to_have_count(games)
    expect(page.locator("tr.cursor")).to_contain_text(white)


def sheet(page, folder, name):
    return list(openpyxl.load_workbook(download(page, "Excel workbook", folder))[name].values)[4:]


def test_a_knockout_of_six_with_play_offs(page, tmp_path):
    create(page, "Knockout")
    add_players(page, tmp_path, 6)
    pair(page, 1)
    expect(page.locator("tr.bye")).to_contain_text(["P01", "P02"])
    enter(page, "1011")  # whoever drew White on board 1 wins both games; P04 and P05 win one each
    three_won = table(page)[1][2] == "P03"
    expect(page.locator(".level h3")).to_have_text("P04 and P05 are level (1–1).")
    play_off(page, "P04", "Two play-off games", 6)
    enter(page, "55")
    play_off(page, "P04", "Armageddon game", 7)
    enter(page, "5")
    expect(page.locator("#ties")).to_contain_text("P05 beat P04 in a play-off")
    for number, games in ((2, 4), (3, 2)):
        pair(page, number)
        assert len(table(page)) == 1 + games
        favourites_win(page)
    expect(page.locator("#next .primary")).to_be_visible()
    click(page, "Final bracket")
    expect(page.locator("main h2").first).to_have_text("Bracket: P01 wins")
    open_tab(page, "Standings")
    assert {row[2] for row in table(page) if row[0] == "3–4"} == {"P05", "P03" if three_won else "P06"}
    assert sheet(page, tmp_path, "Bracket")[1][3:] == ("P04", "1–1", 5, "P05", "play-off 1–1, Armageddon ½–½", "P05")


def test_a_match_is_played_on_one_page(page, tmp_path):
    create(page, "Match")
    add_players(page, tmp_path, 2)
    open_tab(page, "Match")
    page.get_by_label("White in game 1").select_option(label="P01")
    click(page, "Start the match")
    expect(page.locator("tr.cursor")).to_be_visible()
    enter(page, "10515")
    expect(page.locator("#score")).to_have_text("P01 3–2 P02")
    enter(page, "1")
    expect(page.locator(".level h3")).to_have_text("P01 and P02 are level (3–3).")
    for key in ("ArrowUp", "ArrowUp", "0", "Enter"):
        page.keyboard.press(key)
    click(page, "Correct standings and ratings")
    expect(page.locator("#ties")).to_contain_text("P01 has won the match, with game 4 of 6")
    for later_game_paired in (True, False):
        expect(page.locator("tr.cursor")).to_be_visible()
        for key in ("ArrowDown", "Delete", "Enter"):
            page.keyboard.press(key)
        if later_game_paired:
            click(page, "Correct standings and ratings")
    click(page, "End the match")
    expect(results(page)).to_have_count(4)
    assert [row[4] for row in sheet(page, tmp_path, "Match")[:4]] == ["1–0", "2–0", "2½–½", "3½–½"]
