"""The workbooks' live formulas, recalculated by LibreOffice from files that hold no results."""

import datetime
import io
import shutil
import subprocess
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from tdtool.formats.club_reports import write_club_workbook
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.rating.systems import rate_section
from tdtool.tournament.model import ClubRules
from tests.clubs import TODAY, random_books
from tests.events import changed, every_feature, random_event, table, with_inputs

SYSTEMS = ("fide", "fide-rapid", "elo")
STEEP = {"k": 150, "floor": 1100, "below_peak": 50}
# 193 points apart, a draw with K 10 is worth exactly 2.5.
HALVES = with_inputs(
    table("No,Name,Rating,R1,R2\n1,A,2593,D2,U\n2,B,2400,D1,U\n3,C,2000,U,W4\n4,D,2000,U,L3"),
    *(3, "fide"),
    period_games=40,
    period_surplus=-1.27,
)
EVENTS = {
    "by event": changed(random_event(1), rating_systems=SYSTEMS, club_rules=ClubRules(**STEEP)),
    "by game": changed(random_event(5), rating_systems=SYSTEMS, club_rules=ClubRules(by_game=True, new_games=2)),
    "by game at floors": changed(random_event(7), rating_systems=SYSTEMS, club_rules=ClubRules(by_game=True, **STEEP)),
    "rules of 2022": replace(random_event(9), start=datetime.date(2023, 1, 1)),
    "halves and a period": HALVES,
    "two sections": every_feature(),
    "months": changed(random_event(1), round_dates=tuple(datetime.date(2026, 5 + n // 2, 9) for n in range(9))),
}
EDITED = EVENTS["by event"]


def workbook_of(event):
    return export(event, event.sections[0], "xlsx").data


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """By name: our workbook, and the same after LibreOffice has calculated it. "edited" has a new rating and K."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("formulas")
    ours = {name: workbook_of(event) for name, event in {**EVENTS, "edited": EDITED}.items()}
    ours |= {
        f"club {seed}": write_club_workbook([*random_books(seed, 80)][-1].ledger, TODAY, "made up") for seed in range(3)
    }
    for name, data in ours.items():
        book = load_workbook(io.BytesIO(data))  # which drops the stored results
        if name == "edited":
            book["FIDE ratings"]["C5"].value += 90
            book["Club Elo ratings"]["C6"], book["FIDE ratings"]["G7"] = 1999, 33
        book.save(folder / f"{name}.xlsx")
    command = [
        "soffice",
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", folder / "out", *folder.glob("*.xlsx")], check=True, timeout=300)
    return {name: (data, (folder / "out" / f"{name}.xlsx").read_bytes()) for name, data in ours.items()}


def test_every_formula_gives_our_number(books):
    for name in books.keys() - {"edited"}:
        formulas = load_workbook(io.BytesIO(books[name][0]))
        ours, theirs = (load_workbook(io.BytesIO(each), data_only=True) for each in books[name])
        cells = [
            (sheet.title, cell.coordinate)
            for sheet in formulas
            for row in sheet
            for cell in row
            if cell.data_type == "f"
        ]
        assert len(cells) > 20, name
        calculated = {(sheet, cell): theirs[sheet][cell].value for sheet, cell in cells}
        assert calculated == pytest.approx({(sheet, cell): ours[sheet][cell].value for sheet, cell in cells}, abs=1e-8)
        if name in EVENTS:
            reading = read_file(books[name][1], name)
            assert (reading.event, reading.warnings) == (EVENTS[name], [])

    # A new rating or K typed into the sheet moves the opponents too, as it does when the file is read back.
    reading, sheets = (
        read_file(books["edited"][1], "edited"),
        load_workbook(io.BytesIO(books["edited"][1]), data_only=True),
    )
    assert [each.split(" in ")[0] for each in reading.warnings] == ["3 edits"]
    section = reading.event.sections[0]
    after = [each.rating.after for each in rate_section(reading.event, section, "fide").players]
    assert [row[8].value for row in sheets["FIDE ratings"].iter_rows(5, 4 + len(after))] == after
    assert after != [each.rating.after for each in rate_section(EDITED, EDITED.sections[0], "fide").players]


def test_a_workbook_saved_by_a_program_that_does_not_calculate_reads_without_a_warning():
    output = io.BytesIO()
    load_workbook(io.BytesIO(workbook_of(EDITED))).save(output)
    reading = read_file(output.getvalue(), "saved.xlsx")
    assert (reading.event, reading.warnings) == (EDITED, [])
