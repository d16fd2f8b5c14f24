import io

import pytest
from hypothesis import given, settings
from openpyxl import load_workbook

from tdtool.errors import BadInput
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.tournament import play, roster
from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import RowEdit
from tests.events import players_and_games, random_event, seeds, table, with_entries

EVENT = table("""
    No,Name,Rating,R1,R2,R3
    1,Ann,2000,3w1,2b,
    2,Bob,1900,4b½,1w,
    3,Cy,1800,1b0,4w0,
    4,Di,1700,2w½,3b1,
    5,=Ed,,H,U,
""")


def opened(event=EVENT, **options):
    return load_workbook(io.BytesIO(export(event, event.sections[0], "xlsx").data), **options)


def read(book):
    output = io.BytesIO()
    book.save(output)
    return read_file(output.getvalue(), "edited.xlsx")


def edited(**sheets):
    book = opened()
    for name, cells in sheets.items():
        for cell, value in cells.items():
            book[name.replace("_", " ")][cell] = value
    return read(book).event


def test_sheets_are_ready_to_pin_up():
    sheets = [sheet for sheet in opened() if sheet.sheet_state == "visible"]
    assert [sheet.title for sheet in sheets] == [
        *("Crosstable", "Standings", "Round 1", "Round 2"),
        *("FIDE ratings", "FIDE games", "FIDE table"),
    ]
    for sheet in sheets:
        assert sheet.freeze_panes.endswith("5")
        assert (sheet.print_title_rows, sheet.page_setup.fitToHeight) == ("$1:$4", 0)
        assert sheet.sheet_properties.pageSetUpPr.fitToPage


def test_numbers_are_numbers_and_names_are_never_formulas():
    book = opened(data_only=True)
    assert [cell.value for cell in book["Crosstable"][8]][:8] == [4, "Di", 1700, "2w½", "3b1", None, 1.5, 1]
    assert (book["Crosstable"]["B9"].value, book["Crosstable"]["B9"].data_type) == ("=Ed", "s")
    # 200 points apart the table gives .76: a win is worth 20 × .24.
    assert [cell.value for cell in book["FIDE ratings"][5]][2:9] == [2000, 1, 1, 0.76, 20, 4.8, 2005]


@pytest.mark.parametrize("extension", ["xlsx", "json"])
@settings(max_examples=25)
@given(seed=seeds)
def test_the_whole_event_comes_back(extension, seed):
    event = random_event(seed)
    reading = read_file(export(event, event.sections[0], extension).data, "again")
    assert (reading.event, reading.warnings) == (event, [])


@pytest.mark.parametrize(
    "edit",
    [
        {"Crosstable": {"D5": "3w=", "D7": "1b½"}},
        {"Round_1": {"F5": "1/2-1/2"}},
        {"Round_1": {"F5": "½-½"}, "Crosstable": {"D5": "3w½"}},
    ],
)
def test_a_result_edited_on_any_sheet_wins(edit):
    assert edited(**edit) == play.set_result(EVENT, 1, 1, parse_result("½-½"))


@pytest.mark.parametrize(
    "edit", [{"Crosstable": {"B5": "Anne"}}, {"FIDE_ratings": {"B5": "Anne"}}, {"Round_1": {"C5": "Anne"}}]
)
def test_a_name_edited_on_any_sheet_wins(edit):
    assert edited(**edit) == roster.edit_roster(EVENT, 1, [RowEdit(1, {"name": "Anne"})])


@pytest.mark.parametrize(
    "edit", [{"Crosstable": {"C5": 2050}}, {"FIDE_ratings": {"C5": 2050}}, {"Round_1": {"D5": "2050"}}]
)
def test_a_rating_edited_on_any_sheet_wins(edit):
    assert edited(**edit).entries()[1].inputs_for("fide").rating == 2050


def test_byes_and_the_title_can_be_edited():
    assert edited(Crosstable={"F5": "H"}) == play.set_bye(EVENT, 1, 3, 1, ByeKind.HALF)
    assert edited(Round_1={"F7": "1"}) == play.set_bye(EVENT, 1, 1, 5, ByeKind.FULL)
    assert edited(Standings={"A1": "Renamed"}).name == "Renamed"


def test_a_round_typed_into_the_crosstable_and_a_new_row():
    event = edited(Crosstable={"A10": 6, "B10": "Flo", "C10": 1500, "F9": "6w1", "F10": "5b0"})
    assert players_and_games(event)[6][1:] == (1500, [(1, "U"), (2, "U"), (3, "5b0")])


def test_a_bye_typed_for_a_withdrawn_player_brings_them_back_unless_they_are_expelled():
    for expelled, out_from in ((False, None), (True, 3)):
        book = opened(with_entries(EVENT, [1], withdrawn_from=3, expelled=expelled))
        book["Crosstable"]["F5"] = "H"
        assert read(book).event.sections[0].entry(1).withdrawn_from == out_from


def test_deleting_the_row_of_someone_who_has_paid_says_so():
    book = opened(with_entries(EVENT, [5], fee=Fee(paid=2500)))
    book["Crosstable"].delete_rows(9)
    assert "Fees that were paid are no longer on record: =Ed (25.00)." in read(book).warnings


def test_sorting_the_rows_changes_nothing():
    book = opened()
    sheet = book["Crosstable"]
    for upper, lower in zip(sheet[5], sheet[8], strict=True):
        upper.value, lower.value = lower.value, upper.value
    assert read(book).event == EVENT


def test_an_added_sheet_a_deleted_board_and_a_bare_formula_are_reported():
    book = opened()
    book.copy_worksheet(book["Round 2"]).title = "Round 3"
    book["Round 1"].delete_rows(5)
    book["Crosstable"]["C6"] = "=1900+100"
    warnings = " ".join(read(book).warnings)
    assert all(text in warnings for text in ("not read: Round 3", "as they were: Round 1", "read as empty: C6"))


def test_an_edit_to_a_computed_cell_is_reported():
    book = opened()
    book["Crosstable"]["G5"] = 9
    reading = read(book)
    assert reading.event == EVENT
    assert any("computed" in each and "G5" in each for each in reading.warnings)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"Crosstable": {"D7": "1b1"}}, "more than one point"),
        ({"Crosstable": {"D5": "3w0"}, "Round_1": {"F5": "½-½"}}, "was changed to “3w0” but sheet Round 1, cell F5"),
        ({"Round_1": {"F5": "2-0"}}, "sheet Round 1, row 5: “2-0” is not a result"),
        ({"Round_1": {"H5": "Bob"}}, "Games go by the numbers"),
        ({"Crosstable": {"C5": "high"}}, "sheet Crosstable, cell C5: “high” is not a rating"),
        ({"Crosstable": dict.fromkeys(f"{column}5" for column in "ABCDEFGHIJKLM")}, "Ann has been paired"),
    ],
)
def test_edits_that_cannot_be_true_are_refused_with_their_cell(edit, message):
    with pytest.raises(BadInput, match=message):
        edited(**edit)


def test_without_the_hidden_sheet_the_crosstable_is_read():
    book = opened()
    del book["tdtool data"]
    assert players_and_games(read(book).event) == players_and_games(EVENT)
