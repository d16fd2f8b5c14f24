"""openpyxl, calamine and Python's csv. They are told the layout, and check nothing."""

import csv
import io
import re

from python_calamine import CalamineWorkbook

from tests.benchmarks.kept import kept

CELL = re.compile(r"(\d+)([wb])(.)")


def cells_of(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def bare_workbook(sheets):
    from openpyxl import Workbook  # or its memory would count for the readers

    book, output = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def filled(data):
    return [sum(cell != "" for row in rows for cell in row) for rows in cells_of(data)]


def write(folder, _size, timed):
    sheets = kept(folder, "cells")
    return filled(timed(lambda: bare_workbook(sheets)))


def read_cells(name, folder, _size, timed):
    assert timed(lambda: cells_of((folder / name).read_bytes()))


def read_crosstable(name, folder, _size, timed):
    def read():
        data = (folder / name).read_bytes()
        headings, *rows = rows_of(data) if name.endswith(".csv") else cells_of(data)[0]
        first = headings.index("R1")
        return [
            (number, int(row[0]), int(cell[1]), cell[3])
            for row in rows
            for number, text in enumerate(row[first:], start=1)
            if (cell := CELL.match(text)) and cell[2] == "w"
        ]

    return {game[:3] for game in timed(read)}
