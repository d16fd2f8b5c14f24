"""Quads, and a weekend of several sections, each from its name to its workbook."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tdtool.formats.files import read_file
from tests.browser.director import (
    add_players,
    choose_player,
    click,
    create,
    download,
    favourites_win,
    open_section,
    open_tab,
    redraw,
    table,
)

pytestmark = pytest.mark.long


def pair_all(page, said):
    open_tab(page, "Overview")
    click(page, "Pair all sections that are ready")
    expect(page.locator(".flash.good")).to_have_text(said)


def play(page, *sections):
    for name in sections:
        open_section(page, name)
        expect(page.locator("tr.cursor")).to_be_visible()
        favourites_win(page)


def send(page, way, player, target, button):
    click(page, way)
    choose_player(page, player)
    page.locator("select[name=target]").select_option(label=target)
    click(page, "Continue")
    click(page, button)
    expect(page.locator(".flash.good")).to_contain_text(player)


def rows_of(book, sheet, *wanted):
    headings, *rows = book[sheet].iter_rows(min_row=4, values_only=True)
    return [tuple(row[headings.index(each)] for each in wanted) for row in rows if row[1]]


def test_quads(page, tmp_path):
    create(page, "Quads")
    add_players(page, tmp_path, 12)
    click(page, "Go to round 1")
    expect(page.get_by_role("button", name="Pair round 1")).to_be_disabled()
    click(page, "Cut into quads")
    expect(page.get_by_role("region", name="Quad 2").locator("li bdi")).to_have_text(["P05", "P06", "P07", "P08"])
    click(page, "Make these 3 sections")
    for number in (1, 2, 3):
        pair_all(page, f"Paired round {number} of Quad 1, Quad 2, Quad 3.")
        play(page, "Quad 1", "Quad 2", "Quad 3")
    assert [(row[0], row[2], row[7]) for row in table(page)[1:]] == [("5", "P09", "P10"), ("6", "P11", "P12")]
    book = openpyxl.load_workbook(download(page, "Excel workbook", tmp_path))
    assert rows_of(book, "2 Quad 2 Standings", "Name", "Pts") == [("P05", 3), ("P06", 2), ("P07", 1), ("P08", 0)]


def test_a_weekend_with_sections_and_schedules(page, tmp_path):
    create(page, "US Chess weekend")
    add_players(page, tmp_path, 12)
    open_tab(page, "Settings")
    page.locator("[name=rounds]").fill("2")
    click(page, "Save settings")
    open_tab(page, "Sections")
    click(page, "Split by rating")
    page.get_by_label("Sections under").fill("2100")
    click(page, "Preview limits")
    click(page, "Split into 2 sections")
    page.get_by_label("New schedule").fill("2-day")
    page.get_by_label("Merge round").fill("2")
    click(page, "Add schedule")
    expect(page.locator("h1")).to_contain_text("2-day")
    open_section(page, "Open")
    for player in ("P06", "P07"):
        send(page, "Move a player", player, "2-day", "Move")
        click(page, "Back to the sections")

    # Friday: five play in each section, and the two byes play each other.
    open_tab(page, "Overview")
    page.get_by_label("Ready for round 1: 2-day").uncheck()
    redraw(page, "overview")
    click(page, "Pair all sections that are ready")
    expect(page.locator(".flash")).to_have_text(
        ["Paired round 1 of Open, U2100.", "Not paired: 2-day. It was not ticked."]
    )
    open_section(page, "Open")
    click(page, "Let them play")
    expect(page.locator("#boards")).to_contain_text("extra game, with U2100")
    page.wait_for_load_state()
    favourites_win(page)
    play(page, "U2100")

    # Saturday: P03 has lost and tries again, against a house player if need be, and P08 moves up.
    open_section(page, "Open")
    send(page, "Re-enter a player", "P03", "2-day", "Re-enter")
    click(page, "Add a house player")
    page.get_by_label("Name", exact=True).fill("House")
    page.get_by_label("Rating", exact=True).fill("1500")
    click(page, "Add house player")
    expect(page.locator("main")).to_contain_text("House makes the field even.")
    click(page, "Pair round 1")
    expect(page.locator("tr.cursor")).to_be_visible()
    favourites_win(page)
    open_section(page, "U2100")
    send(page, "Move a player", "P08", "Open", "Move")
    open_section(page, "2-day")
    expect(page.get_by_role("button", name="Pair round 2")).to_be_disabled()
    click(page, "Merge 2-day into Open")
    expect(page.locator("main")).to_contain_text("no house player is paired")
    pair_all(page, "Paired round 2 of Open, U2100.")
    play(page, "U2100", "Open")

    path = download(page, "Excel workbook", tmp_path)
    book, read = openpyxl.load_workbook(path, data_only=True), read_file(path.read_bytes(), path.name)
    notes = [row for row in rows_of(book, "1 Open Crosstable", "Name", "Note") if row[1]]
    assert notes == [("P03", "first entry"), ("P03", "re-entry"), ("P08", "from U2100"), ("House", "house player")]
    assert ("P12", 2) in rows_of(book, "2 U2100 US Chess ratings", "Name", "Games")
    assert ([each.name for each in read.event.sections], read.warnings) == (["Open", "U2100"], [])
    assert all(each.fully_paired and not each.rounds[-1].unfinished for each in read.event.sections)
