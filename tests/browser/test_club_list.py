"""The club's rating list, its ledger, the rating inputs and the calculator, as a director uses them."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.director import choose_file, click, download, import_file, open_tab, table

# Made-up 1 to 4 are rated 1500 in the list, whatever a tournament says.
pytestmark = pytest.mark.long

EVENT = "No,Name,Rating,R1\n1,Made-up 1,1900,2w1\n2,Made-up 2,1800,1b0\n3,Made-up 3,1700,4w½\n4,Made-up 4,1600,3b½"


def paste(page, text):
    script = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    page.evaluate(script, text)


def copied(page):
    return page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        document.activeElement.dispatchEvent(new ClipboardEvent("copy", {clipboardData, bubbles: true}));
        return clipboardData.getData("text/plain");
    }""")


def cell(page, name, key="standard_rating"):
    row = page.locator(".tabulator-row", has=page.get_by_text(name, exact=True))
    return row.locator(f"[tabulator-field={key}]")


def start_list(page, rows):
    page.goto("/club")
    expect(page.locator("#club-list.in-use")).to_be_visible()
    paste(page, "\n".join(rows))
    expect(page.locator("#player-count")).to_have_text(f"{len(rows)} players")
    expect(page.locator(".tabulator-row").nth(1)).to_be_visible()


def enter_game(page, white, result, black):
    page.goto("/club/ledger")
    page.get_by_label("White").fill(white)
    page.get_by_label("Result").select_option(result)
    page.get_by_label("Black").fill(black)
    click(page, "Rate the game")
    expect(page.locator(".flash")).to_contain_text("now has")


@pytest.fixture
def event_file(tmp_path):
    (path := tmp_path / "Club night.csv").write_text(EVENT, encoding="utf-8")
    return path


def test_paste_edit_undo_rate_correct_and_later_ratings_follow(page, event_file):
    start_list(page, [f"Made-up {number}\t1500" for number in range(1, 201)])
    page.reload()
    cell(page, "Made-up 1").click()
    page.keyboard.type("1777\n")
    expect(page.locator("#undo")).to_contain_text("Made-up 1: Rating 1777")
    expect(cell(page, "Made-up 1", "standard_peak")).to_have_text("1777")
    page.keyboard.press("Control+z")
    expect(cell(page, "Made-up 1")).to_have_text("1500")

    import_file(page, event_file)
    open_tab(page, "Ratings")
    click(page, "Rate for the club's list")
    click(page, "Rate it")
    expect(page.locator(".flash")).to_contain_text("up to date")
    assert [row[2:9:6] for row in table(page)[1:3]] == [["1500", "1510"], ["1500", "1490"]]
    ratings = page.url
    page.goto(ratings.replace("ratings?system=elo", "club"))
    expect(page.get_by_role("button", name="Update the list")).to_be_disabled()

    # At 1510, beating 1500 gains 20 × (1 − .5144); at 1490, 20 × (1 − .4856).
    enter_game(page, "Made-up 1", "1–0", "made-up 5")
    page.goto("/club")
    expect(cell(page, "Made-up 1")).to_have_text("1520")
    expect(cell(page, "Made-up 5", "change")).to_have_text("−9.7")

    page.goto(ratings)
    open_tab(page, "Rounds")
    page.locator("tr[data-game]").first.click()
    page.keyboard.type("0\n")
    click(page, "See who will change")
    expect(page.locator("#moves h3")).to_have_text("3 ratings will change")
    assert [row[1:] for row in table(page)[1:]] == [
        ["Made-up 2", "Standard", "1490", "1510", "+20.0"],
        ["Made-up 1", "Standard", "1520", "1500", "−19.4"],
        ["Made-up 5", "Standard", "1490", "1490", "−0.6"],
    ]
    click(page, "Update the list")
    expect(page.locator("#club-outdated")).to_be_hidden()
    page.goto("/club")
    expect(cell(page, "Made-up 1")).to_have_text("1500")
    expect(cell(page, "Made-up 5", "change")).to_have_text("−10.3")

    cell(page, "Made-up 1", "id").get_by_role("link").click()
    expect(page.locator(".chart circle")).to_have_count(3)
    expect(page.locator(".step").last).to_contain_text("20: established, under 2400")


def test_sort_filter_copy_and_a_refused_cell(page):
    start_list(page, ["Zoë\t1400\t3", "=Al\t1900", "Bo\t\t", "Cy\t1650"])
    names = page.locator("[data-kind=player] .name")
    page.get_by_role("button", name="Rating", exact=True).click()
    expect(names).to_have_text(["=Al", "Cy", "Zoë", "Bo"])
    cell(page, "=Al", "name").click()
    for key in ("Shift+ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert copied(page) == "'=Al\t1900\nCy\t1650"
    page.keyboard.press("Control+a")
    assert [line.split("\t")[0] for line in copied(page).split("\n")] == ["2", "4", "1", "3"]

    cell(page, "Cy").click()
    page.keyboard.type("50\n")
    expect(cell(page, "Cy")).to_have_attribute("title", "Cy, Rating: 50 is under the floor of 100.")
    expect(cell(page, "Cy")).to_have_text("1650")

    page.get_by_label("Find a player").press_sequentially("zoe")
    expect(names).to_have_text(["Zoë"])
    page.get_by_label("Find a player").fill("")
    page.get_by_label("Show").select_option("unrated")
    expect(names).to_have_text(["Bo"])


def test_to_excel_and_back_with_a_preview_then_a_merge(page, tmp_path):
    start_list(page, ["Ann\t1500", "Bob\t1500", "Bobby\t1500"])
    path = download(page, "Export to Excel", tmp_path)
    book = load_workbook(path)
    book["Players"]["C5"] = 1700
    book.save(path)
    click(page, "Import")
    choose_file(page, path)
    assert table(page)[1] == ["1", "Ann", "Rating", "1500", "1700"]
    click(page, "Make these changes")
    expect(cell(page, "Ann")).to_have_text("1700")

    enter_game(page, "Bobby", "1–0", "Ann")
    page.goto("/club/players/2")
    page.get_by_label("The other record").fill("Bobby")
    click(page, "Merge…")
    expect(page.locator("main h2")).to_have_text("2 ratings will change")
    click(page, "Confirm")
    expect(page.locator(".figure")).to_have_text("1515")  # 20 × (1 − .2403)


def test_an_estimate_names_what_it_assumed_and_takes_the_input(page, event_file):
    import_file(page, event_file)
    open_tab(page, "Ratings")
    expect(page.locator("main .notice:visible")).to_contain_text("Assumed for everyone: 30+ games")
    click(page, "Type the inputs")
    # 100 points apart the table gives .64.
    after = page.locator("[data-figure=after]").first
    expect(after).to_have_text("1907")
    page.get_by_label("Games of Made-up 1", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect(after).to_have_text("1914")
    page.get_by_label("Rating of Made-up 2").fill("1399")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("from 1400 to")
    page.get_by_label("Rating of Made-up 2").fill("unrated")
    page.keyboard.press("Enter")
    expect(after).to_have_text("1900")


def test_the_calculator_answers_as_you_type(page):
    page.goto("/calculator")
    page.get_by_label("System").select_option("elo")
    page.get_by_label("Rating", exact=True).press_sequentially("1200")
    page.get_by_label("Opponent's rating").first.press_sequentially("1600")
    stakes = page.get_by_role("table", name="What is at stake").locator("td")
    expect(stakes).to_have_text(["+400", "1600", "0.09", "+18.2", "+8.2", "−1.8"])
    page.get_by_label("K", exact=True).fill("40")
    page.get_by_label("Result").first.select_option("Won")
    expect(page.locator(".figure")).to_have_text("1200 → 1236 +36.4")

    # The first rating that follows from the rule: (5 × 1800 + 3600) / 7, and dp for 6 of 7.
    page.goto("/calculator")
    page.get_by_label("Opponent's rating").focus()
    paste(page, "1800\t1\n" * 5)
    expect(page.locator(".figure")).to_have_text("Unrated → 2109")


def test_members_are_ticked_into_a_tournament_with_their_ratings(page):
    start_list(page, ["Zoë Made-up\t1400\t3", "Al Made-up\t1900", "Bo Made-up\t1700"])
    page.goto("/new")
    page.get_by_label("Name", exact=True).fill("Club night")
    page.get_by_label("FIDE", exact=True).uncheck()
    page.get_by_label("Club Elo", exact=True).check()
    click(page, "Create and add players")
    click(page, "From the club's list")
    expect(page.get_by_role("button", name="Add 0 players")).to_be_disabled()
    page.keyboard.type("zoe\nal\n")
    click(page, "Add 2 players")
    open_tab(page, "Ratings")
    assert [(row[1], row[2], row[6]) for row in table(page)[1:]] == [
        ("Al Made-up", "1900", "20"),
        ("Zoë Made-up", "1400", "40"),
    ]


def test_typing_along_a_row_is_not_disturbed_by_the_cells_that_tdtool_fills_in(page):
    page.goto("/club")
    expect(page.locator("#club-list.in-use")).to_be_visible()
    held = []
    page.route("**/club", lambda route: held.append(route), times=1)
    for text in ("Ann", "1500", "", ""):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type("3")
    held[0].continue_()
    expect(cell(page, "Ann", "standard_floor")).to_have_text("100")
    page.keyboard.type("2\n")
    expect(page.locator("#undo")).to_contain_text("Ann: K 32")


def test_undoing_an_older_change_shows_first_what_it_would_do(page):
    start_list(page, ["Ann\t1500", "Bob\t1500"])
    enter_game(page, "Ann", "1–0", "Bob")
    enter_game(page, "Ann", "½–½", "Bob")
    click(page, "History")
    page.get_by_role("row", name="Ann 1–0 Bob").get_by_role("button", name="Undo").click()
    assert sorted(row[4] for row in table(page)[1:]) == ["1500", "1500"]
    click(page, "Confirm")
    expect(page.locator(".flash")).to_contain_text("Undid: Ann 1–0 Bob")


def wheel(page, pixels):
    page.mouse.move(500, 450)
    before = page.locator(".tabulator-row").first.text_content()
    page.mouse.wheel(0, pixels)
    expect(page.locator(".tabulator-row").first).not_to_have_text(before)


def test_scrolling_and_the_find_box_never_take_a_keystroke_from_its_cell(page):
    start_list(page, [f"Made-up {number}\t1500" for number in range(1, 301)])
    page.reload()
    cell(page, "Made-up 2").click()
    wheel(page, 800)
    page.keyboard.type("1441\n170")
    wheel(page, 3000)
    page.keyboard.type("0\n")
    expect(page.locator("#undo")).to_contain_text("Made-up 3: Rating 1700")
    expect(cell(page, "Made-up 2")).to_have_text("1441")

    cell(page, "Made-up 4", "name").click()
    page.keyboard.type("Renamed")
    page.get_by_label("Find a player").click()
    page.keyboard.type("up 29")
    expect(page.get_by_label("Find a player")).to_have_value("up 29")
    expect(page.locator("#undo")).to_contain_text("Made-up 4: Name Renamed")


def test_sorting_finding_and_paging_in_a_scrolled_list(page):
    start_list(page, [f"Made-up {number}\t{1200 + number}" for number in range(1, 301)])
    first = page.locator(".tabulator-row .name").first
    page.get_by_role("button", name="Rating", exact=True).click()
    expect(first).to_have_text("Made-up 300")
    expect(first).to_be_in_viewport()
    wheel(page, 6000)
    page.get_by_label("Find a player").fill("up 2")
    expect(first).to_have_text("Made-up 299")
    expect(first).to_be_in_viewport()
    for key in ("Enter", "PageDown", "PageDown", "Control+Home", "ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    paste(page, "2000")
    expect(page.locator("#undo")).to_contain_text("Changed 2 players")
    expect(cell(page, "Made-up 298")).to_have_text("2000")
    page.locator("#undo button").dblclick()
    expect(cell(page, "Made-up 298")).to_have_text("1498")
    page.reload()
    expect(page.locator("#player-count")).to_have_text("300 players")


def test_columns_with_headings_of_the_clubs_own_are_chosen_in_the_preview(page, tmp_path):
    (path := tmp_path / "grades.csv").write_text("Member,Grade\nAnn Made-up,1500\nBob Made-up,1620", encoding="utf-8")
    page.goto("/club/import")
    choose_file(page, path)
    page.get_by_label("Meaning of column Member").select_option("Name")
    expect(page.locator(".heading .muted")).to_contain_text("2 new")
    page.wait_for_load_state()
    page.get_by_label("Meaning of column Grade").select_option("Rapid rating")
    expect(page.locator("table.report")).to_contain_text("Rapid rating 1620")
    click(page, "Make these changes")
    expect(page.locator("#player-count")).to_have_text("2 players")


def test_a_player_is_linked_to_a_member_of_another_name_and_an_adjustment_has_its_limit(page, event_file):
    start_list(page, ["Maiden Name\t2200", "Made-up 2\t2200"])
    event_file.write_text("No,Name,Rating,R1\n1,Quite Other,1000,W2\n2,Made-up 2,1000,L1", encoding="utf-8")
    import_file(page, event_file)
    open_tab(page, "Ratings")
    click(page, "Rate for the club's list")
    page.get_by_label("Who Quite Other is").fill("maiden")
    page.keyboard.press("Tab")
    expect(page.locator("#links tbody tr").first).to_contain_text("2210")
    click(page, "Rate it")
    page.goto("/club/players/1")
    page.get_by_label("Points").fill("2500")
    click(page, "Adjust")
    expect(page.locator("main [role=alert]")).to_contain_text("would give a rating of 4710")
