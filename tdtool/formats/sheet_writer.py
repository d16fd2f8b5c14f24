"""Reports as the sheets of an Excel workbook, ready to print."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from openpyxl import Workbook
from openpyxl.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from tdtool.formats.report import FIRST_ROW, Cell, Column, Report
from tdtool.formats.sheets import column_letters
from tdtool.tournament.values import tidy

HEADING_ROW = FIRST_ROW - 1
PORTRAIT_WIDTH = 130  # in characters; a wider table would shrink too far, and is printed in landscape
FONT = "Calibri"
THIN, DARK = Side("thin", color="BFBFBF"), Side("medium", color="000000")
UNCALCULATED = re.compile(r'(<c r="(\w+)"[^>]*><f>[^<]*</f>)<v ?(?:/>|></v>)')


class SheetWriter:
    def __init__(self, title: str, *, letter_paper: bool = False) -> None:
        self._workbook, self._letter_paper = Workbook(), letter_paper
        self._workbook.remove(self._workbook.worksheets[0])
        self._workbook.properties.creator, self._workbook.properties.title = "tdtool", tidy(title)
        self._results: list[tuple[Worksheet, dict[str, float]]] = []

    def add(self, name: str, report: Report, title: str, details: Sequence[str] = ()) -> None:
        sheet = self._workbook.create_sheet(name)
        width = _fill(self._workbook, sheet, report, title, details)
        _set_up_printing(sheet, width > PORTRAIT_WIDTH, self._letter_paper)
        letters = [column_letters(index) for index in range(len(report.columns))]
        results = {
            f"{letters[column]}{FIRST_ROW + row}": float(report.rows[row][column] or 0)
            for row, column in report.formulas
        }
        self._results.append((sheet, results))

    def add_hidden(self, name: str, rows: Iterable[Sequence[Cell]]) -> None:
        sheet = self._workbook.create_sheet(name)
        sheet.sheet_state = "hidden"
        for row, cells in enumerate(rows, start=1):
            for column, cell in enumerate(cells, start=1):
                _put(sheet, row, column, cell)

    def save(self) -> bytes:
        output = io.BytesIO()
        self._workbook.save(output)
        results = {sheet.path.lstrip("/"): values for sheet, values in self._results if values}
        return _with_results(output, results) if results else output.getvalue()


def _with_results(saved: io.BytesIO, results: Mapping[str, Mapping[str, float]]) -> bytes:
    """openpyxl writes a formula without its value, which previews and Excel's protected view then show as empty."""
    output = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, _filled_in(part.decode(), results[name]) if name in results else part)
    return output.getvalue()


def _filled_in(sheet: str, values: Mapping[str, float]) -> str:
    return UNCALCULATED.sub(lambda cell: f"{cell[1]}<v>{values[cell[2]]:.16g}</v>", sheet)


def _put(sheet: Worksheet, row: int, column: int, value: Cell) -> SheetCell:
    cell = sheet.cell(row, column)
    assert isinstance(cell, SheetCell)
    if isinstance(value, Fraction):
        cell.value = int(value) if value.denominator == 1 else float(value)
    elif isinstance(value, int | float):
        cell.value = value
    elif value:
        cell.value = tidy(value)
        cell.data_type = "s"  # a name that begins with = stays a name
    return cell


def _fill(workbook: Workbook, sheet: Worksheet, report: Report, title: str, details: Sequence[str]) -> float:
    """Returns the table's width."""
    _put(sheet, 1, 1, title).font = Font(FONT, size=16, bold=True)
    _put(sheet, 2, 1, " · ".join(filter(None, [report.heading, *details]))).font = Font(FONT, size=12)
    widths = []
    for index, column in enumerate(report.columns):
        heading = _put(sheet, HEADING_ROW, index + 1, column.heading)
        heading.font, heading.alignment = Font(FONT, size=11, bold=True), _alignment(column)
        heading.fill, heading.border = PatternFill("solid", fgColor="E7E6E6"), Border(top=DARK, bottom=DARK)
        style = _style(workbook, column)
        for number, row in enumerate(report.rows, start=FIRST_ROW):
            cell = _put(sheet, number, index + 1, row[index])
            cell.style = style
            if formula := report.formulas.get((number - FIRST_ROW, index)):
                cell.value = f"={formula}"
        texts = [column.heading, *map(column.text, {row[index] for row in report.rows})]
        widths.append(max(max(map(_width, texts)) * 1.12 + 2.5, 7.5 if column.align == "center" else 0))
        sheet.column_dimensions[column_letters(index)].width = widths[-1]
    sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = 18, True
    last = HEADING_ROW + len(report.rows)
    if legend := " ".join([report.legend, *report.warnings]):
        last += 2
        note = _put(sheet, last, 1, legend)
        note.font, note.alignment = Font(FONT, size=9), Alignment(wrap_text=True, vertical="top")
        sheet.merge_cells(start_row=last, start_column=1, end_row=last, end_column=len(widths))
        sheet.row_dimensions[last].height = 13 * (len(legend) // int(sum(widths)) + 1)
    headings = [column.heading for column in report.columns]
    wide = report.kind in ("crosstable", "accuracy", "table")
    frozen = headings.index("Name") + 1 if wide and "Name" in headings else 0
    sheet.freeze_panes = f"{column_letters(frozen)}{FIRST_ROW}"
    sheet.sheet_view.showGridLines = False
    sheet.print_area = f"A1:{column_letters(len(widths) - 1)}{last}"
    return sum(widths)


def _alignment(column: Column) -> Alignment:
    return Alignment(horizontal=column.align, vertical="center", indent=int(column.align == "left"))


def _style(workbook: Workbook, column: Column) -> str:
    """The name of a style for the column's cells. Cells take a named style far faster than its parts."""
    number = "0." + "0" * column.decimals if column.decimals else "0"
    if column.align != "right":
        number = "@"  # so that Excel does not turn a typed 1-0 into a date
    elif column.signed:
        number = f"+{number};−{number};{number}"
    name = f"tdtool {column.align} {number}{' bold' * column.strong}"
    if name not in workbook.named_styles:
        font = Font(FONT, size=11, bold=column.strong)
        border = Border(bottom=THIN, left=THIN, right=THIN) if column.align == "center" else Border(bottom=THIN)
        workbook.add_named_style(
            NamedStyle(name, font=font, border=border, alignment=_alignment(column), number_format=number)
        )
    return name


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def _set_up_printing(sheet: Worksheet, landscape: bool, letter: bool) -> None:
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0
    sheet.page_setup.orientation = "landscape" if landscape else "portrait"
    sheet.page_setup.paperSize = int(sheet.PAPERSIZE_LETTER if letter else sheet.PAPERSIZE_A4)
    sheet.print_title_rows = f"1:{HEADING_ROW}"
    sheet.print_options.horizontalCentered = True
    margins = sheet.page_margins
    margins.left, margins.right, margins.top, margins.bottom, margins.footer = 0.5, 0.5, 0.6, 0.8, 0.4
    assert sheet.oddFooter is not None
    sheet.oddFooter.left.text = "Printed &D &T"
    sheet.oddFooter.right.text = "Page &P of &N"
