"""A draft is changed and published from the keyboard."""

from playwright.sync_api import expect

from tests.browser import director
from tests.browser.director import click


def test_a_draft_is_changed_and_published_from_the_keyboard(page, tmp_path):
    director.create(page, "US Chess weekend")
    director.add_players(page, tmp_path, 8)
    director.pair(page, 1)
    click(page, "Change pairings")
    expect(page.get_by_role("button", name="Swap players")).to_be_disabled()
    page.get_by_label("Choose a player").focus()
    page.keyboard.type("5\np06\n")
    expect(page.locator("#chosen")).to_contain_text("No. 6 P06")
    expect(page.get_by_role("button", name="Swap colours")).to_be_disabled()
    page.keyboard.type("\n\n")
    expect(page.locator(".flash")).to_contain_text("Swapped")
    click(page, "Back to round 1")
    expect(page.locator("tr.cursor")).to_contain_text("P06")
    page.keyboard.press("p")
    expect(page.locator(".flash")).to_have_text("Round 1 is published.")
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Back to draft")
    expect(page.get_by_role("region", name="Draft")).to_be_visible()
    expect(page.locator("tr.cursor")).to_be_visible()
    director.enter(page, "1")
    expect(page.get_by_role("region", name="Draft")).to_be_hidden()
