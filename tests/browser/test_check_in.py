"""The check-in desk, by its keys."""

from playwright.sync_api import expect

from tdtool.formats.event_json import write_json
from tests.browser.director import click, import_file, open_tab
from tests.registering import enter, weekend


def test_a_queue_is_served_from_the_keyboard(page, tmp_path):
    event = weekend(Open={"fee": 4000, "most_byes": 1}, Reserve={"fee": 3000, "under_rating": 1600})
    for section, name, rating in ((1, "Sample, Ann", 1900), (2, "Sample, Zoë", 1400), (2, "Strong, Sue", 1700)):
        event = enter(event, section, name, rating=str(rating))
    (tmp_path / "event.json").write_bytes(write_json(event))
    import_file(page, tmp_path / "event.json")
    open_tab(page, "Check-in")
    keys, state, find = page.keyboard, page.locator("#desk-state"), page.get_by_label("Find a player")

    keys.type("sam\n")
    expect(state).to_contain_text("More than one player fits")
    for key in ("ArrowDown", "ArrowDown", "Shift+Enter"):
        keys.press(key)
    expect(state).to_contain_text("Sample, Zoë: checked in, paid 30.00")

    keys.type("ann")
    for key in ("Tab", "Tab", "Tab", "h", "Tab", "h", "Enter"):
        keys.press(key)
    expect(page.get_by_role("button", name="Zero-point bye instead")).to_be_focused()
    keys.press("Enter")
    expect(state).to_contain_text("checked in, half-point bye in round 1, zero-point bye in round 2")

    keys.type("Ann Sampel\n\n")
    expect(page.get_by_role("dialog")).to_contain_text("Nearly the same name as Sample, Ann in Open")
    click(page, "No, add another entry")
    expect(page.locator("#desk-counts tbody tr").first).to_contain_text("All310030.00110.00")
    expect(find).to_be_focused()

    keys.type("str")
    click(page, "Edit")
    expect(page.locator(".in-use .tabulator-range-selected[tabulator-field=rating]")).to_have_text("1700")
