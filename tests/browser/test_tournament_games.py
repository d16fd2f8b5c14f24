"""A director drops a round's PGN, attaches a game by hand and reads the figures."""

import pytest
from playwright.sync_api import expect

from tdtool.formats.exports import export
from tests.browser.director import click, import_file, open_tab
from tests.tournament_pgn import event_of, pgn

pytestmark = pytest.mark.long


def test_a_round_is_dropped_attached_and_reviewed(page, tmp_path):
    event = event_of(["Archer, Ann", "Baker, Bob", "Carter, Cleo", "Draper, Dan"], [(1, 2, "0-1"), (3, 4, "0-1")])
    (tmp_path / "event.json").write_bytes(export(event, event.sections[0], "json").data)
    (tmp_path / "round.pgn").write_text(pgn("Ann Archer", "Baker,B", "1.1") + pgn("cleo77", "dan_d"))
    import_file(page, tmp_path / "event.json")
    open_tab(page, "Games")
    page.locator("input[type=file]").set_input_files(tmp_path / "round.pgn")
    expect(page.get_by_role("status")).to_contain_text("1 attached, 1 left over")

    click(page, "Attach those left over by hand")
    click(page, "Choose a board")
    page.get_by_role("combobox").select_option(label="Round 1, board 2: Carter, Cleo – Draper, Dan 0–1")
    click(page, "Attach")
    page.get_by_role("row", name="Carter, Cleo").get_by_role("link", name="69.4").click()
    expect(page.locator("h1")).to_contain_text("cleo77")
