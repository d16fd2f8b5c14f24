"""Each kind of Swiss and round robin, from its preset to the workbook."""

import pytest
from playwright.sync_api import expect

from tdtool.actions.files import load
from tests.browser import director
from tests.browser.director import click

pytestmark = pytest.mark.long


def settle(page, **choices):
    director.open_tab(page, "Settings")
    for label, value in choices.items():
        field = page.get_by_label(label.replace("_", " ")).first
        field.fill(value) if field.evaluate("field => field.matches('input')") else field.select_option(value)
    click(page, "Save settings")
    expect(page.locator(".flash")).to_contain_text("saved")


def play(page, rounds):
    for number in rounds:
        director.pair(page, number)
        director.favourites_win(page)


def finish(page, folder):
    """The final table as names and points, and the section as the workbook has it."""
    click(page, "Final standings")
    expect(page.locator("main h2")).to_contain_text("Standings after")
    headings, *rows = director.table(page)
    ranked = [(row[headings.index("Name")], row[headings.index("Pts")]) for row in rows]
    return ranked, load(director.download(page, "Excel workbook", folder)).event.sections[0]


def test_a_scholastic_swiss_keeps_school_mates_apart_and_says_why(page, tmp_path):
    director.create(page, "Scholastic")
    director.add_players(page, tmp_path, 13, clubs=6)
    director.pair(page, 1)
    page.locator("tr[data-game]", has_text="P01").get_by_role("link", name="Why?").click()
    page.get_by_label("Player").select_option(label="P01")
    page.get_by_label("Why not against").select_option(label="P07")
    click(page, "Explain")
    expect(page.locator("#why-not")).to_contain_text("28N")
    expect(page.locator("#why")).to_contain_text("29E2")
    click(page, "Back to round 1")
    expect(page.locator("tr.cursor")).to_be_visible()
    director.favourites_win(page)
    play(page, (2, 3, 4))
    ranked, section = finish(page, tmp_path)
    assert ranked[0] == ("P01", "4.0")
    assert all((game.white - game.black) % 6 for game in section.rounds[0].games)


def test_a_blitz_double_round_with_baku_and_a_forbidden_pair(page, tmp_path):
    director.create(page, "Blitz double round")
    director.add_players(page, tmp_path, 9)
    settle(page, Rounds="3", Acceleration="baku")
    director.open_tab(page, "Rounds")
    click(page, "Keep players apart")
    page.get_by_label("Keep").select_option(index=1)
    page.get_by_label("Apart from").select_option(index=4)
    click(page, "Keep apart")
    expect(page.locator(".rows").first).to_contain_text("P01 and P04")
    play(page, (1, 2, 3))
    ranked, section = finish(page, tmp_path)
    assert (ranked[0], sum(float(points) for _, points in ranked)) == (("P01", "6.0"), 3 * (8 + 2))
    assert all({game.white, game.black} != {1, 4} for each in section.rounds for game in each.games)
    assert all((game.white <= 6) == (game.black <= 6) for game in section.rounds[0].games)


def test_too_small_a_field_becomes_a_double_round_robin_at_three_points_a_win(page, tmp_path):
    director.create(page, "US Chess weekend")
    director.add_players(page, tmp_path, 4)
    director.open_tab(page, "Rounds")
    expect(page.locator(".notice.warning:visible")).to_contain_text("4 players cannot play 5 rounds")
    click(page, "Make it a round robin")
    expect(page.locator(".flash")).to_contain_text("round robin")
    settle(page, All_play_all="2", Points_for_a_win="football")
    play(page, range(1, 7))
    assert finish(page, tmp_path)[0] == [("P01", "18.0"), ("P02", "12.0"), ("P03", "6.0"), ("P04", "0.0")]


def test_a_round_robin_of_three_with_two_games_a_round(page, tmp_path):
    director.create(page, "Blitz double round")
    director.add_players(page, tmp_path, 3)
    settle(page, Pairing="berger")
    play(page, (1, 2, 3))
    assert finish(page, tmp_path)[0] == [("P01", "4.0"), ("P02", "2.0"), ("P03", "0.0")]


def test_a_swiss_with_no_legal_pairing_left_is_finished_by_hand(page, tmp_path):
    director.create(page, "FIDE Swiss")
    director.add_players(page, tmp_path, 4)
    settle(page, Rounds="4")
    play(page, (1, 2, 3))
    director.before_round(page, 4)
    click(page, "Pair round 4")
    expect(page.locator(".flash")).to_contain_text("already played everyone")
    click(page, "Pair by hand")
    expect(page.locator(".seat bdi").first).not_to_be_empty()
    for seat, number in (("Board 1, White", "4"), ("Board 1, Black", "1")):
        page.get_by_label(seat).fill(number)
        page.keyboard.press("Tab")
    click(page, "Pair round 4")
    expect(page.locator("#by-hand .warning")).to_contain_text("P04 has already played P01")
    click(page, "Pair it all the same")
    expect(page.locator("tr.cursor")).to_contain_text("P04")
    director.favourites_win(page)
    assert finish(page, tmp_path)[0] == [("P01", "4.0"), ("P02", "3.0"), ("P03", "1.0"), ("P04", "0.0")]
