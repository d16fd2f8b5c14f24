"""From an Excel roster to a rated crosstable."""

import csv
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.browser import director
from tests.browser.director import click, open_tab, pair, results
from tests.peers import gacrux_standings
from tests.running import SAMPLES, run, run_json

pytestmark = pytest.mark.long

KEYS = {"1": (1, 0), "0": (0, 1), "=": (0.5, 0.5), "+": (1, 0)}
ROUNDS = {1: "1101=11010", 2: "0=1+1101=0", 3: "11=0101=10", 4: "=101110=01", 5: "10=1100=11"}


def excel_roster(folder):
    book = Workbook()
    for row in csv.reader((SAMPLES / "roster.csv").read_text(encoding="utf-8").splitlines()):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(folder / "roster.xlsx")
    return folder / "roster.xlsx"


def as_excel_shows(cell):
    if not isinstance(cell.value, int | float):
        return cell.value or ""
    digits = cell.number_format.split(";")[-1]
    text = str(Decimal(str(cell.value)).quantize(Decimal(digits), ROUND_HALF_UP)).replace("-", "−")
    return f"+{text}" if cell.number_format.startswith("+") and cell.value > 0 else text


def test_five_rounds_with_a_bye_a_withdrawal_a_correction_and_a_crash(page, server, tmp_path):
    click(page, "Import a file")
    director.choose_file(page, excel_roster(tmp_path))
    expect(page.get_by_label("Meaning of column Rating")).to_have_value("rating")
    page.get_by_label("Name", exact=True).fill("Winter Open")
    page.get_by_label("Club Elo").check()
    click(page, "Import tournament")
    expect(page.locator("#player-count")).to_have_text("21 players")

    points = Counter()  # kept by hand, from the keys pressed
    for number, keys in ROUNDS.items():
        if number in (2, 4):
            director.before_round(page, number)
            director.choose_player(page, "Torvanen" if number == 2 else "Obregal")
            click(page, "Half-point bye" if number == 2 else "Withdraw player")
            expect(page.locator(".rows").last).to_contain_text("bye in round 2" if number == 2 else "from round 4 on")
        pair(page, number)
        if number == 3:
            director.enter(page, keys[:4])
            server.kill()
            page.keyboard.type(keys[4])
            expect(page.locator("#trouble")).to_contain_text("Not saved yet")
            expect(page.locator("[data-state=saved]")).to_have_count(4)
            server.start()
            expect(page.locator("[data-state=saved]")).to_have_count(5)
            page.reload()
            expect(results(page)).to_have_text(["1–0", "1–0", "½–½", "0–1", "1–0", *[""] * 5])
            expect(page.locator("#tally")).to_have_text("5 of 10 results in")
        director.enter(page, keys[5:] if number == 3 else keys)
        rows = director.table(page)[1:]
        for row, key in zip(rows, keys, strict=False):
            points.update({row[2]: KEYS[key][0], row[7]: KEYS[key][1]})
        points.update(
            {row[2]: {"bye (odd player)": 1, "half-point bye": 0.5, "not paired": 0}[row[7]] for row in rows[10:]}
        )
        assert ("Obregal, Mateo" in [name for row in rows[:10] for name in row]) <= (number < 4)

    page.get_by_role("navigation", name="Rounds").get_by_role("link", name="1").click()
    expect(page.locator("main")).to_contain_text("This is an earlier round")
    expect(page.locator("tr.cursor")).to_be_visible()
    first = director.table(page)[1]
    page.keyboard.type("0\n")
    click(page, "Correct standings and ratings")
    expect(page.locator(".flash")).to_contain_text("(was 1–0)")
    points.update({first[2]: -1, first[7]: 1})

    path = director.download(page, "Excel workbook", tmp_path)
    book = load_workbook(path, data_only=True)
    section = page.url.split("/rounds")[0]
    pages = {"Crosstable": "crosstable", "Standings": "standings", **{f"Round {n}": f"rounds/{n}" for n in ROUNDS}}
    pages |= {"FIDE ratings": "ratings?system=fide", "Club Elo ratings": "ratings?system=elo"}
    assert [
        sheet.title
        for sheet in book
        if sheet.sheet_state == "visible" and sheet.title.split()[-1] not in ("games", "table")
    ] == list(pages)
    for name, address in pages.items():
        page.goto(f"{section}/{address}")
        cells = list(book[name].iter_rows(min_row=4, max_row=book[name].max_row - 2))
        # A shared rank is a range on the page, and its first number in the workbook.
        headings, *rows = director.table(page)
        rows = [
            [cell.partition("–")[0] if each == "Rank" else cell for each, cell in zip(headings, row, strict=True)]
            for row in rows
        ]
        assert [[as_excel_shows(cell) for cell in row] for row in cells] == [headings, *rows], name
        numeric = [
            row[index]
            for row in cells[1:]
            for index, each in enumerate(cells[0])
            if each.value in ("No", "Pts", "Change")
        ]
        assert {type(cell.value) for cell in numeric} <= {int, float, type(None)}

    open_tab(page, "Standings")
    headings, *rows = director.table(page)
    assert {row[headings.index("Name")]: float(row[headings.index("Pts")]) for row in rows} == dict(points)
    open_tab(page, "Export")
    trf, whole = (director.download(page, name, tmp_path) for name in ("TRF (.trf)", "Data (.json)"))
    figures = {int(row[1]): tuple(map(float, [row[0].partition("–")[0], *row[-6:]])) for row in rows}
    assert figures == gacrux_standings(trf.read_text(encoding="utf-8"), headings[-5:])
    assert run("convert", path, tmp_path / "again.json").stderr == ""
    assert (tmp_path / "again.json").read_bytes() == whole.read_bytes()


def test_a_real_event_is_imported_continued_and_exported(page, corpus, tmp_path):
    source = corpus / "trf/javafo-sample-midevent.trf"
    director.import_file(page, source)
    expect(page.locator(".figure")).to_have_text("49 players to pair")
    pair(page, 5)
    director.enter(page, "10=" * 8)
    open_tab(page, "Export")
    exported = director.download(page, "TRF (.trf)", tmp_path)
    assert run_json("pair", exported, "--round", 5) == run_json("pair", source)
    assert sum(each["points"] for each in run_json("standings", exported)["standings"]) == 104 + 24 + 1


def test_a_real_open_is_imported_and_rated(page, corpus, tmp_path):
    director.import_file(page, corpus / "trf/large-open-2005.trf")
    open_tab(page, "Ratings")
    assert sum(bool(row[7]) for row in director.table(page)[1:]) == 146
    standings = run_json("standings", director.download(page, "Excel workbook", tmp_path))["standings"]
    assert (len(standings), sum(each["points"] for each in standings)) == (284, 981)


def test_a_round_robin_to_its_end(page):
    click(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Trio")
    page.get_by_label("Pairing").select_option("berger")
    click(page, "Create and add players")
    expect(page.locator(".in-use")).to_be_visible()
    page.keyboard.type("Ann\nBob\nCy\n")
    expect(page.locator("#player-count")).to_have_text("3 players")
    for number in (1, 2, 3):
        pair(page, number)
        director.enter(page, "1")
    click(page, "Final standings")
    open_tab(page, "Crosstable")
    assert [row[3:6] for row in director.table(page)[1:]] == [
        ["U", "2w1", "3b0"],
        ["3w1", "1b0", "U"],
        ["2b0", "U", "1w1"],
    ]
