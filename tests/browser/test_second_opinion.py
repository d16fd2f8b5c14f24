"""The second opinion arrives on an open draft, here from an engine that the test holds back and that pairs wrongly."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import director
from tests.browser.director import click
from tests.running import Server


@pytest.fixture
def server(tmp_path):
    environment = {"TDTOOL_SECOND_OPINION": "", "HELD_IN": str(tmp_path)}
    running = Server(tmp_path / "data", [sys.executable, "-m", "tests.wrong_engines"], env=environment)
    running.start()
    yield running
    (tmp_path / "go").touch()
    running.kill()


def test_a_difference_appears_without_a_reload_and_is_settled_before_publishing(page, tmp_path):
    click(page, "Try a sample")
    director.open_tab(page, "Settings")
    page.get_by_label("Dutch engine").select_option("gacrux")
    click(page, "Save settings")
    director.pair(page, 4)
    draft, publish = page.get_by_role("region", name="Draft"), page.locator("#publish button").first
    expect(draft).to_contain_text("Checking with tdtool…")
    expect(publish).to_be_enabled()
    (tmp_path / "go").touch()
    expect(page.get_by_role("alert", name="Second opinion")).to_contain_text("They disagree on 1 board")
    expect(publish).to_be_disabled()
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.keyboard.press("1")
    assert "you have not chosen yet" in asked.value.message
    report = json.loads(director.download(page, "File for a bug report", tmp_path).read_bytes())
    assert [each["engine"] for each in report["pairings"]] == ["gacrux", "tdtool"]
    click(page, "Take tdtool’s pairing")
    expect(draft).to_contain_text("Chosen over gacrux’s pairing")
    publish.click()
    expect(page.locator(".flash")).to_have_text("Round 4 is published.")
    expect(page.locator("main")).to_contain_text("Pairing: tdtool, chosen by the director over a different one")
