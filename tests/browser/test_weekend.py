"""A weekend of three sections, from the advance entries to the rating reports. The players are made up.

With TDTOOL_SCREENSHOTS set to a folder, it leaves a picture of each step there, and the prints as PDF.
"""

import io
import os
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.director import choose_player, click, download, enter, import_file, open_section, open_tab, table
from tests.filings import dbf_tables
from tests.peers import passes_the_checker
from tests.phones import free_port

ENTRIES = """Section,Name,Rating,US Chess ID,FIDE ID,Fed,Sex,Birth,Grade,Club,Family,Email,Fixed table,Expires
Open,"Abara, Chidi",2310,90000001,9900001,NGR,m,1990-02-11,,,,chidi@example.org,,2099-12-31
Open,"Björk, Åsa",2270,90000002,9900002,SWE,w,1994-06-01,,,,,,2099-12-31
Open,"Costa, Rui",2230,90000003,9900003,POR,m,1985-03-09,,,,,,2099-12-31
Open,"Dvořák, Jan",2190,90000004,9900004,CZE,m,1979-12-30,,,,,,2099-12-31
Open,"Engel, Mira",2150,90000005,9900005,GER,w,2001-08-17,,,,,,2099-12-31
Open,"Faure, Luc",2110,90000006,9900006,FRA,m,1998-04-04,,,,,,2099-12-31
Open,"Gill, Amar",2070,90000007,9900007,USA,m,1969-10-21,,,,,,2099-12-31
Open,"Hale, Ruth",2030,90000008,9900008,USA,w,1950-01-15,,,,,1,2099-12-31
Reserve,"Ito, Ken",1790,90000011,,,m,1988,,,,,,2099-12-31
Reserve,"Jones, Sam",1750,90000012,,,m,1975,,,,,,2099-12-31
Reserve,"Kim, Dae",1710,90000013,,,m,1992,,,,,,2099-12-31
Reserve,"Lund, Eva",1670,,,,w,1981,,,,,,
Reserve,"Moss, Tia",1630,90000015,,,w,1999,,,,,,2099-12-31
Reserve,"Nagy, Bea",1590,90000016,,,w,1960,,,,,,2099-12-31
Reserve,"Never, Came",1550,90000017,,,m,1970,,,,,,2099-12-31
Juniors,"Okafor, Ada",1100,90000021,,,w,2016-05-05,5,Hill School,Okafor,,,2099-12-31
Juniors,"Petrov, Ilya",1050,90000022,,,m,2016-09-09,5,Lake School,,,,2099-12-31
Juniors,"Quinn, Joy",1000,90000023,,,w,2017-01-20,4,Lake School,,,,2099-12-31
Juniors,"Okafor, Obi",950,90000024,,,m,2018-03-03,3,Hill School,Okafor,,,2099-12-31
Juniors,"Reyes, Leo",900,90000025,,,m,2018-07-07,3,Hill School,,,,2099-12-31
Juniors,"Sato, Yui",850,90000026,,,w,2019-11-11,2,Lake School,,,,2099-12-31
"""
SECTIONS = ("Open", "Reserve", "Juniors")
PRIVATE = ("1990-02-11", "chidi@example.org", "Okafor", "40.00")


class Director:
    def __init__(self, page, folder):
        self.page, self.folder, self.keys = page, folder, page.keyboard
        self.kept = Path(os.environ["TDTOOL_SCREENSHOTS"]) if "TDTOOL_SCREENSHOTS" in os.environ else None
        self.pictures = 0
        page.on("dialog", lambda dialog: dialog.accept())

    def go(self, tab, section=None):
        if section:
            open_section(self.page, section)
        open_tab(self.page, tab)

    def press(self, *names):
        for name in names:
            click(self.page, name)

    def fill(self, texts):
        for label, text in texts.items():
            field = self.page.get_by_role("combobox", name=label, exact=True).or_(
                self.page.get_by_label(label, exact=True)
            )
            field.select_option(label=text) if field.evaluate("e => e.matches('select')") else field.fill(text)

    def sees(self, text, name=None, page=None):
        expect((page or self.page).locator("body")).to_contain_text(text, use_inner_text=True)
        if self.kept and name:
            self.pictures += 1
            (page or self.page).screenshot(path=self.kept / f"{self.pictures:02}-{name}.png")

    def boards(self):
        """Of the round on the page: by table, White's and Black's surname."""
        headings, *rows = table(self.page)
        white, black = headings.index("White"), headings.index("Black")
        return {int(row[0]): (row[white].split(",")[0], row[black].split(",")[0]) for row in rows if row[0]}

    def printed(self, paper, name):
        expect(self.page.locator("#preview[aria-busy=false] article").first).to_be_visible()
        pdf = self.page.pdf(format=paper, path=self.kept and self.kept / f"{name}-{paper}.pdf")
        return [re.sub(r"\s", "", each.extract_text()) for each in PdfReader(io.BytesIO(pdf)).pages]


@pytest.fixture
def director(page, tmp_path):
    return Director(page, tmp_path)


@pytest.mark.long
def test_a_weekend_of_three_sections(director):
    the_night_before(director)
    registration(director)
    round_1(director)
    phone = the_hall(director)
    round_2(director, phone)
    round_3(director)
    standings_and_prizes(director)
    prints(director)
    reports(director)


def the_night_before(td):
    page = td.page
    (td.folder / "Winter Open.csv").write_text(ENTRIES, encoding="utf-8")
    import_file(page, td.folder / "Winter Open.csv")
    for section in SECTIONS:
        td.go("Settings", section)
        system = "Swiss (FIDE Dutch)" if section == "Open" else "Swiss (US Chess)"
        td.fill({"Pairing": system, "Rounds": "3", "First day": "2026-11-07", "Last day": "2026-11-08"})
        td.fill({"Time control": "G/90;+30"})
        page.locator("[name=ratings][value=uschess]").check()
        page.locator("[name=ratings][value=fide]").set_checked(section == "Open")
        page.locator("[name=first_colour]").select_option("white")
        td.press("Save settings")
        td.sees("The settings are saved.")
    td.go("Prizes")
    td.fill({"Trophies, line 1": "2", "Trophies, line 2": "1", "Grade, line 2": "K-3"})
    td.fill({"Scores that count for a club team": "2"})
    td.press("Save prizes")
    td.go("Prizes", "Open")
    td.fill({"Cash, line 1": "300 200 100", "Cash, line 2": "50", "Rating, line 2": "U2100"})
    td.sees("Prize fund", "prize-fund")
    td.press("Save prizes")
    td.go("Check-in", "Reserve")
    td.press("Entry rules")
    td.fill({"Entry fee": "40", "Rated under": "1800", "Most half-point byes": "1"})
    td.press("Save entry rules")
    td.go("Print")
    page.get_by_label("Names in public").select_option("14")
    td.press("Save")


def registration(td):
    page = td.page
    td.go("Check-in", "Reserve")
    for name in re.findall(r'"(.*?)"', ENTRIES):
        if name != "Never, Came":
            td.keys.type(name.replace(",", ""))
            td.keys.press("Shift+Enter")
            expect(page.locator("#desk-state")).to_contain_text(f"{name}: checked in")
    walk_in(td, "Sam Jones", {"Rating": "1400"})
    td.sees("Jones, Sam in Reserve", "duplicate")
    td.keys.press("Escape")
    page.reload()
    walk_in(td, "Usman, Zed", {"US Chess ID": "90000018", "Assigned rating": "1500"})
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    walk_in(td, "Vega, Max", {"US Chess ID": "90000019", "Rating": "1850"})
    td.sees("Vega, Max", "check-in")

    td.go("Overview")
    td.sees("Check in or withdraw 1 player", "overview-before")
    td.press("2 problems")
    td.sees("No US Chess ID", "problems")
    td.sees("Move to Open")
    td.press("Allow")
    td.go("Check-in")
    td.press("Withdraw all who are absent")
    td.sees("Never, Came", "absent")
    td.press("Withdraw the ticked players")


def walk_in(td, name, texts):
    form = td.page.get_by_role("form", name="Walk-in")
    form.locator("details").evaluate("details => (details.open = true)")
    for label, text in {"Name": name, **texts}.items():
        form.get_by_label(label, exact=True).fill(text)
    with td.page.expect_response(re.compile("walk-in")):
        form.get_by_role("button", name="Add", exact=True).click()


def pair_and_publish(td, said):
    td.go("Overview")
    td.press("Pair all sections that are ready")
    td.sees(f"Paired {said}")
    td.press("Publish all drafts")
    td.sees(f"Published {said}")


def round_1(td):
    page = td.page
    td.go("Overview")
    td.press("Pair all sections that are ready")
    td.sees("Publish round 1", "overview-drafts")
    td.go("Rounds", "Juniors")
    assert ("Okafor", "Okafor") not in td.boards().values()  # first and fourth of six would have met
    td.go("Rounds", "Open")
    td.sees("The players cannot see it yet", "draft")
    # The Dutch round 1, with Hale's game moved to her table and the others shifted.
    assert td.boards() == {2: ("Abara", "Engel"), 3: ("Faure", "Björk"), 4: ("Costa", "Gill"), 1: ("Hale", "Dvořák")}

    td.go("Rounds", "Reserve")
    td.press("Change pairings")
    page.get_by_label("Choose a player").focus()
    td.keys.type("lund\nmoss\n")
    td.sees("Moss, Tia", "swap")
    td.press("Swap players")
    td.go("Overview")
    td.press("Publish all drafts")

    # The first ten minutes: Usman's chair is empty, and a latecomer takes it.
    td.go("Check-in", "Reserve")
    walk_in(td, "Wolf, Kai", {"US Chess ID": "90000020", "Rating": "1480"})
    td.go("Rounds")
    before = td.boards()
    td.press("Find them a game")
    empty_chair = page.locator("form", has=page.get_by_role("button", name="Forfeit", exact=True)).locator("select")
    empty_chair.select_option(empty_chair.locator("option", has_text="Usman").get_attribute("value"))
    td.press("Forfeit")
    td.sees("Pair all who are waiting", "latecomers")
    td.press("Pair all who are waiting")
    td.sees("The forfeit Usman, Zed −/+ Kim, Dae is lost.", "question")
    td.press("Change it all the same")
    td.go("Rounds")
    td.sees("Revised", "revised")
    assert {table for table, pair in td.boards().items() if before[table] != pair} == {8}

    td.go("Rounds", "Open")
    td.press("By table")
    td.keys.type("1\n0" + "4\n1" + "2\n1" + "3\n")
    td.sees("Björk, Åsa", "by-table")
    td.keys.type("0")
    td.press("Check down the list")
    td.keys.type("10" + "5")
    td.sees("Entered first as 1–0, now as ½–½", "mismatch")
    td.press("Keep 1–0")
    td.keys.type("0")
    td.go("Rounds")
    td.sees("all results in, all checked")
    td.go("Rounds", "Reserve")
    enter(page, "101")


def the_hall(td):
    page = td.page
    td.go("Hall")
    page.get_by_label("This computer only").check()
    td.fill({"Port": str(free_port())})
    td.press("Switch on")
    td.fill({"Deputy's name": "Dana"})
    td.press("Make a PIN")
    td.sees("Dana", "hall")
    address, pin = (page.locator(each).inner_text() for each in ("#hall-address", ".hall-pin b"))

    phone = page.context.new_page()
    phone.goto(f"{address}projector-all-boards.html")
    td.sees("Wolf, Kai", "projector", phone)
    phone.set_viewport_size({"width": 390, "height": 760})
    phone.goto(address)
    phone.get_by_role("searchbox").fill("bjork")
    td.sees("Table 3", "phone", phone)
    click(phone, "Deputy's sign-in")
    phone.get_by_label("PIN").fill(pin)
    click(phone, "Sign in")

    def slip(table_number, outcome):
        phone.get_by_label("Table number").fill(str(table_number))
        click(phone, "Open")
        phone.get_by_label(outcome).check()

    td.go("Rounds", "Juniors")
    first, second, _ = sorted(td.boards())
    slip(first, "White wins")
    td.sees("Confirm", "deputy", phone)
    phone.locator("button.confirm").click()
    td.sees("Saved.", page=phone)
    td.sees("Entered by Dana")
    slip(second, "Draw")
    td.keys.press("ArrowDown")
    enter(page, "01")
    phone.locator("button.confirm").click()
    td.sees("Clash, not saved.", "clash", phone)
    td.go("Overview")
    td.sees("Dana", "overview-clash")
    td.press("Settle it", "Keep 0–1")
    phone.goto(address)
    return phone


def round_2(td, phone):
    page = td.page
    td.go("Overview", "Reserve")
    td.keys.type("/nag")
    td.sees("½ bye, round 2", "search")
    td.press("½ bye, round 2")
    td.sees("half-point bye for Nagy, Bea")
    page.goto(page.url.replace("overview", "pair"))
    choose_player(page, "Nagy")
    page.get_by_label("Round", exact=True).fill("3")
    td.press("Half-point bye")
    td.sees("Zero-point bye instead", "bye-limit")
    td.press("Zero-point bye instead")
    td.sees("Round 1 is missing 1 result", "before-round-2")
    td.press("Count as draws for pairing")
    expect(page.locator("li", has_text="Usman")).to_be_visible()
    page.locator("li", has_text="Usman").get_by_role("button").click()

    # The juniors played their second round on paper.
    page.goto(page.url.replace("/2/pair", "/3/pair"))
    td.press("Key in from paper")
    page.locator("#lines").fill("1 2 1-0\n3 5 =\n6 4 1-0")
    td.sees("A line for each", "paper")
    td.press("Save round 2")
    td.sees("all results in")
    td.go("Overview")
    page.get_by_label("Ready for round 3: Juniors").uncheck()
    td.press("Pair all sections that are ready")
    td.sees("Paired round 2 of Open, Reserve")
    phone.reload()
    phone.get_by_role("searchbox").fill("bjork")
    td.sees("Round 1", page=phone)
    td.press("Publish all drafts")
    td.sees("Round 1: 8", "overview-long-game")

    td.press("Results by table")
    td.keys.type("8\n1")
    td.go("Rounds", "Open")
    enter(page, "5010")
    td.go("Rounds", "Reserve")
    enter(page, "101")


def round_3(td):
    page = td.page
    pair_and_publish(td, "round 3")
    td.go("Rounds", "Juniors")
    td.press("Unpair")
    td.go("History")
    td.sees("Dana", "history")
    page.locator("#undo button").click()
    for section, keys in (("Juniors", "110"), ("Open", "5511"), ("Reserve", "101")):
        td.go("Rounds", section)
        enter(page, keys)
    page.get_by_role("navigation", name="Rounds").get_by_role("link", name="1").click()
    expect(page.locator("tr.cursor")).to_be_visible()
    td.keys.type("0\n")
    td.sees("Correct for rating only", "correction")
    td.press("Correct for rating only")
    td.sees("rating only", "corrected")


def standings_and_prizes(td):
    page = td.page
    td.go("Standings", "Open")
    td.sees("Standings after round 3", "standings")
    leaders = [(row[2].split(",")[0], row[5]) for row in table(page)[1:5]]
    assert leaders == [("Costa", "2.5"), ("Dvořák", "2.0"), ("Abara", "2.0"), ("Faure", "2.0")]
    page.locator("tbody tr", has_text="Dvořák").get_by_role("link", name="4.5").click()
    expect(page.get_by_role("dialog").locator("tr.cut")).to_contain_text("Hale")  # the opponent with the fewest points
    td.sees("Buchholz Cut-1", "working")
    td.keys.press("Escape")
    page.locator("tbody tr", has_text="Abara").get_by_role("link").first.click()
    td.sees("Jan Dvořák is above Chidi Abara on Buchholz Cut-1, 4.5 to 3.5", "why-above")
    td.keys.press("Escape")

    td.go("Prizes")
    td.sees("650.00", "prizes")
    # The three on two points pool the second and third prizes (32B2).
    for name, amount in {"Costa": 300, "Dvořák": 100, "Abara": 100, "Faure": 100, "Hale": 50}.items():
        expect(page.get_by_role("table", name="Cash").get_by_role("row", name=name)).to_contain_text(f"Pay {amount}.00")
    td.press("Tick all settled prizes")
    td.go("Prizes", "Juniors")
    expect(page.get_by_role("table", name="Trophies").locator("tbody tr")).to_have_count(3)
    td.press("Team standings")
    td.sees("Hill School", "schools")


def prints(td):
    page = td.page
    td.go("Print")
    td.fill({"Section": "All sections"})
    for sheet in ("Pairings by name", "Result slips", "Wall chart", "Standings", "Crosstable", "Team standings"):
        page.get_by_label(sheet, exact=True).check()
    expect(page.locator("#preview[aria-busy=false] article").last).to_contain_text("Hill School")
    td.sees("Wall chart", "print")
    for paper in ("A4", "Letter"):
        pages = td.printed(paper, "posted")
        assert all(re.search(r"WinterOpen.*Printed.*Page\d+of\d+", text) for text in pages)
        assert ["REVISED" in "".join(pages), "Björk" in "".join(pages)] == [False, True]
        assert not any(secret in text for secret in PRIVATE for text in pages)
    page.goto(page.url.split("?")[0] + "?sections=all&sheet=cards&sheet=check-in&sheet=prizes&sheet=certificates")
    assert {"Okafor", "300.00", "Never"} <= set(re.findall("Okafor|300.00|Never", "".join(td.printed("A4", "desk"))))
    td.go("Rounds", "Reserve")
    page.get_by_role("navigation", name="Rounds").get_by_role("link", name="1").click()
    page.locator("main").get_by_role("link", name="Print").click()
    assert "REVISED" in td.printed("Letter", "revised")[0]


def reports(td):
    page = td.page
    td.go("Overview")
    td.sees("All games are played.", "overview-end")
    td.press("Send the rating report")
    td.sees("No US Chess ID", "report-check")
    page.get_by_role("link", name="Lund, Eva").first.click()
    expect(page.locator(".tabulator-range-selected[tabulator-field=uschess_id]").last).to_be_visible()
    td.keys.type("90000014\n")
    expect(page.locator("[data-state=saved]")).to_be_visible()
    td.go("Report")
    td.press("Report details")
    td.fill({"Affiliate ID": "A9000000", "Chief director's ID": "90000099", "City": "Sample Town", "State": "NY"})
    td.fill({"ZIP code": "10001", "Place": "Sample Town", "Federation": "USA", "Chief arbiter": "Arbiter, Ann"})
    td.sees("Affiliate ID", "report-details")
    td.press("Save details")
    td.go("Report", "Open")
    td.sees("Download DBF files", "report")
    for edition in ("TRF16", "TRF26"):
        assert passes_the_checker(download(page, f"Download {edition}", td.folder).read_text("utf-8"), td.folder)
    assert download(page, "Round 3 PGN", td.folder).read_text("utf-8").count('[Round "3.') == 4
    players = dbf_tables(download(page, "Download DBF files", td.folder).read_bytes())["TDEXPORT.DBF"][1]
    by_name = {row["D_NAME"]: row for row in players}
    assert (by_name["DVORAK, JAN"]["D_RND01"], by_name["LUND, EVA"]["D_MEM_ID"]) == ("W8B", "90000014")
    assert "NEVER, CAME" not in by_name
    assert by_name["VEGA, MAX"]["D_RND01"][0] == "L"  # as corrected for rating; the standings keep his win

    td.go("Hall")
    with zipfile.ZipFile(download(page, "Export the web site (.zip)", td.folder)) as site:
        published = "".join(site.read(name).decode() for name in site.namelist() if name.endswith((".html", ".js")))
    assert ["Dvořák" in published, [secret for secret in PRIVATE if secret in published]] == [True, []]
    td.press("Switch off")
