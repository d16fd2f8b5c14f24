"""Team events from a name to the workbook."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.director import add_players, click, create, download, enter, favourites_win, open_tab, pair, table

pytestmark = pytest.mark.long


def make_teams(page, folder, players, clubs):
    add_players(page, folder, players, clubs)
    open_tab(page, "Teams")
    click(page, "Make teams from clubs")
    expect(page.locator("#teams tbody tr")).to_have_count(clubs)


def open_line_ups(page):
    click(page, "Line-ups")
    expect(page.locator("select").first).to_be_focused()
    page.wait_for_load_state()


def final_table(page, *headings):
    click(page, "Final standings")
    expect(page.locator("main h2")).to_contain_text("Team standings after")
    top, *rows = table(page)
    return [[row[top.index(heading)] for heading in headings] for row in rows]


def sheet(page, folder, name):
    workbook = openpyxl.load_workbook(download(page, "Excel workbook", folder))
    return [[cell for cell in row if cell is not None] for row in workbook[name].iter_rows(5, values_only=True)]


def test_a_team_league(page, tmp_path):
    create(page, "Team league")
    make_teams(page, tmp_path, 15, 3)

    pair(page, 1)  # Club 1 rests
    open_line_ups(page)
    page.get_by_label("Club 2, board 4").press("5")  # the reserve
    page.get_by_label("Club 3, board 1").press("2")  # trades places with board 2
    click(page, "Save line-ups")
    expect(page.locator("ul.notice")).to_have_text("Club 3: P06 plays above P03, who is higher on the team's list.")
    expect(page.locator("tr.cursor")).to_contain_text("P06")
    enter(page, "11")
    expect(page.locator(".score").first).to_have_text("1 – 1")
    enter(page, "=0")
    expect(page.locator(".score").first).to_have_text("2½ – 1½")
    for number in (2, 3):
        pair(page, number)
        favourites_win(page)

    assert final_table(page, "Team", "MP", "GP") == [
        ["Club 1", "4", "8.0"],
        ["Club 2", "2", "2.5"],
        ["Club 3", "0", "1.5"],
    ]
    assert [1, 1, "Club 2", "2½ – 1½", "Club 3", "1 0 ½ 1"] in sheet(page, tmp_path, "Matches")


def test_a_team_swiss(page, tmp_path):
    page.goto("/new")
    page.get_by_label("Name").first.fill("Cup")
    page.locator("select[name=system]").select_option("team_swiss")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Boards", exact=True).fill("2")
    click(page, "Create and add players")
    make_teams(page, tmp_path, 10, 5)

    pair(page, 1)  # 1 against 3, 2 against 4, and the bye for 5
    enter(page, "=")
    open_line_ups(page)
    click(page, "Club 3 forfeits")
    click(page, "Delete these results")
    expect(page.locator("tr[data-game]")).to_have_count(2)
    expect(page.locator("tr.cursor")).to_be_visible()
    favourites_win(page)
    pair(page, 2)  # 1 against 2, 5 against 3, and the bye for 4, which has played more matches than 3
    favourites_win(page)

    expected = [["Club 1", "4"], ["Club 2", "2"], ["Club 3", "2"], ["Club 4", "1"], ["Club 5", "1"]]
    assert sorted(final_table(page, "Team", "MP")) == expected
    assert sheet(page, tmp_path, "Team standings")[0][:3] == [1, 1, "Club 1"]
