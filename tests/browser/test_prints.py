"""A round's sheets as real PDFs, on both papers."""

import io
import re
from collections import defaultdict
from dataclasses import replace

from playwright.sync_api import expect
from pypdf import PdfReader

from tdtool.formats.exports import export
from tests.browser.director import click, enter, import_file, open_tab
from tests.events import new_event, with_round

PLAYERS = 32
TITLES = ("Pairings by board", "Pairings by name", "Result slips", "Wall chart")
NAMES = [f"{'ABCDEFGHIJK'[number // 3]}ox{number:02}, Kim" for number in range(PLAYERS)]
NAMES[5] += " Maximiliana Alexandrina Wilhelmina" * 3
# Rows that reach the legend, and text that is cut off.
OVERFLOWING = """[...document.querySelectorAll('.room, .fit')].filter(
  box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""


def pages_of(page, paper):
    """Their texts without spaces, which depend on the fonts."""
    pdf = PdfReader(io.BytesIO(page.pdf(format=paper)))
    return [(re.sub(r"\s", "", each.extract_text()), each.mediabox.width > each.mediabox.height) for each in pdf.pages]


def test_a_rounds_sheets_fit_both_papers_and_every_page_says_what_it_is(page, tmp_path):
    event = with_round(new_event(PLAYERS, planned_rounds=11), *((n, n + 1, "") for n in range(1, PLAYERS, 2)))
    people = tuple(replace(person, name=name) for person, name in zip(event.people, NAMES, strict=True))
    event = replace(event, name="Harbour Cup", people=people)
    (tmp_path / "cup.json").write_bytes(export(event, event.sections[0], "json").data)
    import_file(page, tmp_path / "cup.json")
    open_tab(page, "Print")
    click(page, "Boards, names and slips")
    page.get_by_label("Wall chart").check()
    expect(page.locator("#preview[aria-busy=false] article")).to_have_count(len(TITLES))
    assert page.evaluate(OVERFLOWING) == 0
    counts = page.locator("article").evaluate_all("sheets => sheets.map(sheet => sheet.children.length)")
    folios = [(title, number, count) for title, count in zip(TITLES, counts, strict=True) for number in range(count)]

    for paper in ("A4", "Letter"):
        printed = defaultdict(str)
        for (text, across), (title, number, count) in zip(pages_of(page, paper), folios, strict=True):
            assert re.search(rf"HarbourCup·Open·(Duringr|R)ound1Printed\d+\w+,\d\d:\d\dPage{number + 1}of{count}", text)
            assert title == "Result slips" or (title.replace(" ", "") in text and re.search("Name|White", text))
            assert across == (title == "Wall chart")
            printed[title] += text
        for title, text in printed.items():
            found = sorted(re.findall(r"[A-K]ox\d\d", text))
            assert found == sorted([name[:5] for name in NAMES] * (2 if title == "Pairings by name" else 1)), title

    letters = page.locator(".letters").all_inner_texts()
    assert re.fullmatch("A–[B-J]( [B-K](–[C-K])?)+", " ".join(letters)) and letters[-1][-1] == "K"

    # A result that is entered elsewhere is on the sheet by the time it is printed.
    other = page.context.new_page()
    other.goto(page.url)
    open_tab(other, "Rounds")
    enter(other, "0")
    page.evaluate("window.print = () => { document.title = document.querySelector('tbody tr').textContent }; 0")
    page.keyboard.press("Control+p")
    expect(page).to_have_title(re.compile("0–1"))

    open_tab(other, "Ratings")
    text, _ = pages_of(other, "A4")[0]
    assert re.search(r"Printed\d+\w+,\d\d:\d\d", text) and "Page1of" in text
