import re

import pytest
from playwright.sync_api import expect

from tdtool.store.settings import change_settings
from tests.relaying import SCHOLARS, first, game_text
from tests.reviewing import real_stockfish

pytestmark = pytest.mark.long


def test_boards_follow_the_relay_to_a_review(page, server, tmp_path):
    real_stockfish()
    change_settings(server.data, review_depth=4, check_depth=5)
    file, quiet = tmp_path / "games.pgn", game_text(2, "d4 {[%clk 1:29:50]}", White="<i>Eve</i>")
    file.write_text(game_text(1, first(6, SCHOLARS)) + quiet)
    page.goto("/review/live")
    page.get_by_label("path").fill(f'"{file}"')
    page.get_by_label("Delay").fill("0")
    page.get_by_role("button", name="Start following").click()
    one, two = page.get_by_role("article").first, page.get_by_role("article").last
    # White mates in one.
    expect(one.locator(".chances")).to_have_text("100%")
    expect(two).to_contain_text(re.compile(r"<i>Eve</i>1:29:50.*White [45]\d%"))
    expect(two.locator(".win-graph polygon")).to_have_count(1)

    file.write_text(quiet + game_text(1, SCHOLARS, "1-0"))
    expect(one).to_contain_text("4. Qxf7#")
    expect(one.locator("[data-square=f7]")).to_have_attribute("href", "/pieces.svg#Q")
    with page.context.expect_page() as opened:
        one.get_by_role("button", name="Full review").click()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("White 1 – Black 1 1–0")
    page.get_by_role("button", name="Stop following").click()
    expect(page.get_by_label("path")).to_have_value(str(file))
