"""What a director does on the pages, in the words on them."""

from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def choose_file(page, path):
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".preview, [role=alert]:visible").first).to_be_visible()
    page.wait_for_load_state()


def import_file(page, path):
    page.goto("/import")
    choose_file(page, path)
    click(page, "Import tournament")
    expect(page.locator(".flash")).to_contain_text("Imported")


def before_round(page, number):
    open_tab(page, "Rounds")
    page.get_by_role("navigation", name="Rounds").get_by_role("link", name=str(number), exact=True).click()
    expect(page.locator("main h2")).to_have_text(f"Before round {number}")


def pair(page, number):
    before_round(page, number)
    click(page, f"Pair round {number}")
    expect(page.locator("tr.cursor")).to_be_visible()


def choose_player(page, name):
    page.get_by_label("Player").select_option(page.locator("option", has_text=name).get_attribute("value"))


def enter(page, keys):
    """Type results, and wait until each shows as saved."""
    saved = page.locator("[data-state=saved]")
    before = saved.count()
    page.keyboard.type(keys)
    expect(saved).to_have_count(before + len(keys))


def results(page):
    return page.locator("tr[data-game] .result")


def table(page):
    """The report on the page as rows of text, headings first."""
    cells = "row => [...row.cells].filter(cell => !cell.matches('.status')).map(cell => cell.textContent.trim())"
    return page.locator("table.report tr:not(.running-head)").evaluate_all(f"rows => rows.map({cells})")


def download(page, name, folder):
    with page.expect_download() as started:
        click(page, name)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path
