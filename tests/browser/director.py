"""What a director does on the pages, in the words on them."""

from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()
    page.wait_for_load_state()  # a new page shows before its scripts have run


def open_tab(page, name):
    page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def choose_file(page, path):
    expect(page.locator("input[type=file]")).to_be_attached()
    page.wait_for_load_state()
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


def create(page, preset, name="Made-up event"):
    page.goto("/new")
    page.get_by_label("Name").fill(name)
    page.locator(".presets").get_by_text(preset, exact=True).click()
    expect(page.locator("#player-count")).to_be_visible()


def add_players(page, folder, count, clubs=0):
    """P01, P02, ... with falling ratings, from a file; with `clubs`, dealt out to Club 1, Club 2, ..."""
    rows = (f"P{n:02},{2400 - 40 * n},{f'Club {(n - 1) % clubs + 1}' if clubs else ''}" for n in range(1, count + 1))
    (folder / "players.csv").write_text("\n".join(["Name,Rating,Club", *rows]))
    open_tab(page, "Players")
    click(page, "Import players")
    choose_file(page, folder / "players.csv")
    page.locator("button[name=confirm]").click()
    expect(page.locator("#player-count")).to_be_visible()


def favourites_win(page):
    """Enter a win for the higher rating on every board that has no result."""
    headings, *rows = table(page)
    white, black = (index for index, heading in enumerate(headings) if heading == "Rating")
    boards = [row for row in rows if len(row) == len(headings) and row[0] and not row[headings.index("Result")]]
    enter(page, "".join("1" if int(row[white]) > int(row[black]) else "0" for row in boards))


def open_section(page, name):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".event .pills [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def redraw(page, part):
    """What the page does by itself now and then, at a known moment."""
    page.evaluate("async (part) => (await import('/static/refreshing.js')).redraw([part])", part)
