"""Awkward names stay text in every page, download and header. It needs no browser, but shares the browser's tour."""

import csv
import io
import json
import re
import zipfile
from collections import Counter

import chess.pgn
import pytest
from openpyxl import load_workbook
from openpyxl.formula import Tokenizer
from werkzeug.http import parse_options_header

from tdtool.formats.files import read_file
from tests.filings import dbf_tables
from tests.furnished.texts import ESCAPE, MARKUP, OVERRIDE, typed
from tests.running import ROOT

FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def name_of(answer):
    options = parse_options_header(answer.file_name)[1]
    return options.get("filename", "")


def downloads(tour, extension):
    found = [each for each in tour.answers if name_of(each).endswith(f".{extension}")]
    assert found
    return found


def one_line(text):
    return not re.search(f"[\r\n{ESCAPE}{OVERRIDE}]", text)


def test_the_tour_draws_every_template_and_meets_no_fault(tour):
    folder = ROOT / "templates"
    drawn = {name for each in tour.answers for name in each.templates}
    assert {each.relative_to(folder).as_posix() for each in folder.rglob("*.html")} - drawn == set()
    assert [each.name for each in tour.answers if each.status == 500] == []
    routes = {each.endpoint for each in tour.answers if each.endpoint}
    assert routes - {each.endpoint for each in tour.answers if each.status == 200} == set()


def test_no_name_becomes_markup(tour):
    pages = [each for each in tour.answers if each.is_html]
    assert [each.name for each in pages if MARKUP.encode() in each.data] == []
    # Within an attribute, it would be the quotation mark that ends the text.
    assert [each.name for each in pages if re.search(rb"""="[^"<>]*x&gt;"|='[^'<>]*'\);DROP""", each.data)] == []
    assert sum(b"&lt;i id=x&gt;" in each.data for each in pages) > len(pages) * 0.8


def test_no_name_reaches_the_database_as_sql(tour):
    desk = tour.furnished.desks["quads"]  # which no script asks about
    assert "DROP TABLE records" in desk.event.person(1).name
    assert desk.post_json("players", rows=[{"entry": 1, "texts": {"name": typed(30)}}]).status_code == 200
    assert desk.event.person(1).name == typed(30)


def test_headers_and_the_names_of_files_are_plain(tour):
    for each in tour.answers:
        assert all(value.isascii() and value.isprintable() for value in each.headers.values()), each.name
        if each.file_name:
            assert re.fullmatch(r"\w[\w -]*(\.\w+)+", name_of(each)), each.name
    for each in downloads(tour, "zip"):
        members = zipfile.ZipFile(io.BytesIO(each.data)).namelist()
        assert [name for name in members if not re.fullmatch(r"([\w-]+/)*[\w-]+\.\w+", name, re.ASCII)] == []


def test_in_a_workbook_a_name_is_a_string_and_no_part_of_a_formula(tour):
    for each in downloads(tour, "xlsx"):
        book = load_workbook(io.BytesIO(each.data))
        cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if isinstance(cell.value, str)]
        assert {cell.data_type for cell in cells if "Made-up" in cell.value} <= {"s", "f"}, each.name
        for formula in (cell.value for cell in cells if cell.data_type == "f"):
            # A sheet is named after its section, and so stands in quotes.
            unquoted = [re.sub(r"^'([^']|'')+'!", "", token.value) for token in Tokenizer(formula).items]
            assert "Made" not in "".join(unquoted), (each.name, formula)
        assert all(map(one_line, book.sheetnames)), each.name


def test_no_cell_of_a_csv_file_begins_like_a_formula(tour):
    for each in downloads(tour, "csv"):
        headings, *rows = csv.reader(io.StringIO(each.data.decode("utf-8-sig")))
        named = [cell for row in rows for cell in row if "Made-up" in cell]
        assert (len(rows), {len(row) for row in rows}) == (len(each.event.sections[0].entries), {len(headings)})
        assert named and [cell for cell in named if cell.startswith(FORMULA_SIGNS) or not one_line(cell)] == []


def test_a_trf_file_keeps_its_lines_and_columns(tour):
    for each in downloads(tour, "trf"):
        lines = each.data.decode().splitlines()
        assert [line for line in lines if not (re.match(r"[\dA-Z#]{3}( |$)|$", line) and one_line(line))] == []
        ratings = {int(line[48:52].strip() or 0) for line in lines if line.startswith("001")}
        assert ratings and ratings <= {0, *(entry.rating for entry in each.event.entries().values())}, each.name


def test_a_pgn_file_keeps_its_tags(tour):
    names = {typed(number) for number in range(200)}
    for each in downloads(tour, "pgn"):
        text = each.data.decode()
        assert all(map(one_line, text.splitlines())), each.name
        assert all(re.fullmatch(r'\[\w+ "([^"\\]|\\.)*"\]', line) for line in text.splitlines() if line[:2] == "[W")
        file = io.StringIO(text)
        games = list(iter(lambda file=file: chess.pgn.read_game(file), None))
        assert (len(games), [game.errors for game in games if game.errors]) == (text.count("[Result "), [])
        # python-chess leaves the backslashes in, and a game's own tags have a space for an override.
        assert {" ".join(game.headers["White"].replace("\\", "").split()) for game in games} <= names, each.name


def test_us_chess_gets_a_record_for_each_player(tour):
    filed = [each for each in downloads(tour, "zip") if each.endpoint == "federation.uschess"]
    assert filed
    for each in filed:
        _, _, players = (rows for _, rows in dbf_tables(each.data).values())
        assert sorted(row["D_MEM_ID"] for row in players) == [person.uschess_id for person in each.event.people]
        assert all(one_line(text) for row in players for text in row.values())


@pytest.mark.parametrize("extension", ["json", "xlsx", "csv", "trf"])
def test_an_export_is_read_back_with_its_names(tour, extension):
    each = next(each for each in downloads(tour, extension) if each.endpoint == "tables.download")
    read = read_file(each.data, name_of(each)).event
    if extension in ("json", "xlsx"):
        assert read == each.event
    else:
        kept = 33 if extension == "trf" else None
        expected = Counter(typed(person.id)[:kept].strip() for person in each.event.people)
        assert Counter(person.name for person in read.people) == expected


def test_scripts_get_names_as_json(tour):
    answers = [
        each for each in tour.answers if not each.is_html and not each.file_name and MARKUP.encode() in each.data
    ]
    assert answers
    for each in answers:
        assert (each.headers["Content-Type"], each.headers["X-Content-Type-Options"]) == ("application/json", "nosniff")
        assert json.loads(each.data)
