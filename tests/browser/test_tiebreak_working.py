from playwright.sync_api import expect

from tests.browser.director import import_file, open_tab


def test_a_value_opens_its_sum_by_mouse_or_keyboard(page, tmp_path):
    (path := tmp_path / "event.csv").write_text("No,Name,R1,R2\n1,A,3w1,2b1\n2,B,4w1,1w0\n3,C,1b0,4b=\n4,D,2b0,3w=")
    import_file(page, path)
    open_tab(page, "Standings")
    dialog = page.get_by_role("dialog")
    page.locator("tbody tr").first.get_by_role("link").nth(1).click()
    expect(dialog.get_by_role("heading")).to_have_text("A: Buchholz Cut-1")
    expect(dialog.locator("tr.cut")).to_contain_text("C")
    for key in ("Escape", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(dialog.get_by_role("heading")).to_have_text("B: Buchholz")
    expect(dialog.locator(".conclusion")).to_have_text("0.5 + 2 = 2.5")
    for key in ("Enter", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(dialog).to_contain_text("A is above B on points, 2 to 1.")
    expect(page.locator('.explained a[tabindex="0"]')).to_have_count(1)
