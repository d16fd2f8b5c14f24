import pytest
from playwright.sync_api import expect

from tests.browser.director import click
from tests.libraries import with_results
from tests.made_up_players import NAME, Habits, pgn_of

pytestmark = pytest.mark.long


def test_from_a_file_to_a_sentence_its_game_and_the_explorer(page):
    pgn = pgn_of(Habits(in_time_trouble=5), 30) + with_results(3, 5, 2, "b3 e5 Bb2")
    click(page, "Game review")
    click(page, "Library")
    page.get_by_label("PGN files").set_input_files({"name": "mia.pgn", "mimeType": "", "buffer": pgn.encode()})
    expect(page.locator("#outcomes")).to_have_text("mia.pgn: 40 new games.")

    click(page, "Insights")
    click(page, NAME)
    expect(page.locator("#basis")).to_contain_text("rest on 30 reviewed games.")
    sentence = page.locator("#sentences details")
    sentence.get_by_text("with under 30 seconds on the clock").click()
    expect(sentence.locator(".marked svg")).to_have_count(2)
    sentence.get_by_role("button").first.click()
    expect(page.locator("#move h2")).to_contain_text("blunder")

    click(page, "Openings")
    page.locator("[data-square=b2]").drag_to(page.locator("[data-tile=b3]"), force=True)
    expect(page.locator("#scores h2")).to_contain_text("Larsen")
    expect(page.locator("#scores .marked")).to_contain_text("55.0")
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#board [data-square=e5]")).to_have_attribute("href", "/pieces.svg#p")
    expect(page.locator("#board .arrow")).to_have_attribute("data-move", "c1b2")
    page.keyboard.press("f")
    expect(page.locator("#scores .marked")).to_contain_text("45.0")
    page.get_by_text("Filters").click()
    page.get_by_label("Player, as Black").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator("#scores")).to_contain_text("There are no games with this position and these filters.")
    page.go_back()
    expect(page.locator("#scores .marked")).to_contain_text("45.0")
    for label, count in (("Wins", "4200"), ("Draws", "3800"), ("Losses", "2000")):
        page.get_by_label(label, exact=True).fill(count)
    page.keyboard.press("Enter")
    expect(page.locator("#calculator [role=status]")).to_contain_text("61.0% in 10,000 games (reliable")
