"""Reports as the sheets of an Excel workbook, ready to print. openpyxl writes all but the rows."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, islice

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.xml.functions import tostring

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.report import FIRST_ROW, Cell, Column, Report
from tdtool.formats.workbook.parts import PROPERTIES, seal_of
from tdtool.formats.workbook.sheet_xml import CellWriter, Rows, held, shortened

HEADING_ROW = FIRST_ROW - 1
PORTRAIT_WIDTH = 130  # in characters; a wider table would shrink too far, and is printed in landscape
WIDEST_COLUMN, HIGHEST_ROW, LONGEST_TITLE = 255, 409, 255  # Excel's limits
FONT = "Calibri"
TEXT = "@"  # so that Excel does not turn a typed 1-0 into a date, or an edited =name into a formula
THIN, DARK = Side("thin", color="BFBFBF"), Side("medium", color="000000")
EXTENT, NO_ROWS = re.compile(r'(?<=<dimension ref=")[^"]*'), re.compile(r"<sheetData ?/>|<sheetData></sheetData>")
PACKING = 5  # zlib's usual 6 takes nearly twice as long, to save 4%


class SheetWriter:
    def __init__(self, title: str, *, letter_paper: bool = False) -> None:
        self._workbook, self._letter_paper, self._cells = Workbook(), letter_paper, CellWriter()
        self._unused = self._workbook.worksheets[0]
        self._workbook.remove(self._unused)
        self._workbook.properties.creator = "tdtool"
        self._workbook.properties.title = shortened(held(title), LONGEST_TITLE)
        self._rows: list[tuple[Worksheet, list[Rows]]] = []
        self._heading_style, self._cell_style = cache(self._for_heading), cache(self._for_cells)
        self._title_styles = [self._style(Font(FONT, size=size, bold=size > 12), Alignment()) for size in (16, 12)]
        self._legend_style = self._style(Font(FONT, size=9), Alignment(wrap_text=True, vertical="top"), "General")

    def add(self, name: str, report: Report, title: str, details: Sequence[str] = ()) -> Iterator[Iterable[str]]:
        """Returns the sheet's texts, row by row."""
        sheet, columns = self._workbook.create_sheet(name), report.columns
        cells = [_in_floats(each) for each in zip(*report.rows, strict=True)] or [()] * len(columns)
        widths = list(map(_column_width, columns, cells))
        blocks = [
            Rows(1, self._title_styles[:1], [[title]]),
            Rows(2, self._title_styles[1:], [[" · ".join(filter(None, [report.heading, *details]))]]),
            Rows(HEADING_ROW, [*map(self._heading_style, columns)], [[column.heading for column in columns]]),
            Rows(FIRST_ROW, [*map(self._cell_style, columns)], list(zip(*cells, strict=True)), report.formulas),
        ]
        if legend := " ".join([report.legend, *report.warnings]):
            row, height = blocks[-1].last + 2, min(13 * (len(legend) // int(sum(widths)) + 1), HIGHEST_ROW)
            blocks.append(Rows(row, [self._legend_style], [[legend]], height=height))
            if len(columns) > 1:
                sheet.merged_cells.add(f"A{row}:{column_letters(len(columns) - 1)}{row}")
        _set_up_view(sheet, report, widths)
        _set_up_printing(sheet, _extent(blocks), sum(widths) > PORTRAIT_WIDTH, self._letter_paper)
        self._rows.append((sheet, blocks))
        return self._cells.texts(blocks)

    def add_hidden(self, name: str, rows: Iterable[Sequence[Cell]]) -> None:
        sheet = self._workbook.create_sheet(name)
        sheet.sheet_state = "hidden"
        self._rows.append((sheet, [Rows(number, [0] * len(row), [row]) for number, row in enumerate(rows, start=1)]))

    def save(self, *, sealed: bool = False) -> bytes:
        """The visible sheets of a `sealed` workbook are not read until another program has saved it."""
        frame, output = io.BytesIO(), io.BytesIO()
        self._workbook.save(frame)
        rows = {sheet.path.lstrip("/"): blocks for sheet, blocks in self._rows}
        with (
            zipfile.ZipFile(frame) as source,
            zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=PACKING) as target,
        ):
            for name in (name for name in source.namelist() if name != PROPERTIES):
                empty = source.read(name).decode()
                with target.open(name, "w") as part:
                    for text in self._filled(empty, rows[name]) if name in rows else [empty]:
                        part.write(text.encode())
            self._workbook.properties.identifier = seal_of(target) if sealed else None
            target.writestr(PROPERTIES, tostring(self._workbook.properties.to_tree()))
        return output.getvalue()

    def _filled(self, empty: str, blocks: list[Rows]) -> Iterator[str]:
        before, after = NO_ROWS.split(EXTENT.sub(_extent(blocks), empty))
        yield f"{before}<sheetData>"
        rows = chain.from_iterable(map(self._cells.xml, blocks))
        while some := "".join(islice(rows, 200)):
            yield some
        yield f"</sheetData>{after}"

    def _for_heading(self, column: Column) -> int:
        font, fill = Font(FONT, size=11, bold=True), PatternFill("solid", fgColor="E7E6E6")
        return self._style(font, _alignment(column), TEXT, Border(top=DARK, bottom=DARK), fill)

    def _for_cells(self, column: Column) -> int:
        number = "0." + "0" * column.decimals if column.decimals else "0"
        if column.align != "right":
            number = TEXT
        elif column.signed:
            number = f"+{number};−{number};{number}"
        border = Border(bottom=THIN, left=THIN, right=THIN) if column.align == "center" else Border(bottom=THIN)
        return self._style(Font(FONT, size=11, bold=column.strong), _alignment(column), number, border)

    def _style(
        self,
        font: Font,
        alignment: Alignment,
        number: str = TEXT,
        border: Border | None = None,
        fill: PatternFill | None = None,
    ) -> int:
        """Its number in the workbook's list of styles."""
        cell = WriteOnlyCell(self._unused)
        cell.font, cell.alignment, cell.number_format = font, alignment, number
        cell.border, cell.fill = border or Border(), fill or PatternFill()
        return cell.style_id


def write_reports(title: str, reports: Iterable[Report], details: Sequence[str] = ()) -> bytes:
    """A sheet for each."""
    writer = SheetWriter(title)
    for report in reports:
        writer.add(report.name, report, title, details)
    return writer.save()


def _in_floats(cells: Sequence[Cell]) -> Sequence[Cell]:
    """Fractions are slow to look up."""
    if Fraction not in map(type, cells):
        return cells
    return [cell.numerator / cell.denominator if type(cell) is Fraction else cell for cell in cells]


def _extent(blocks: Sequence[Rows]) -> str:
    return f"A1:{column_letters(max(len(block.styles) for block in blocks) - 1)}{blocks[-1].last}"


def _alignment(column: Column) -> Alignment:
    return Alignment(horizontal=column.align, vertical="center", indent=int(column.align == "left"))


def _column_width(column: Column, cells: Sequence[Cell]) -> float:
    different = set(cells)
    texts = [cell for cell in different if isinstance(cell, str)]
    if figures := [cell for cell in different if not (cell is None or isinstance(cell, str))]:
        texts += map(column.text, (min(figures), max(figures)))
    width = max(map(_width, [column.heading, *texts])) * 1.12 + 2.5
    return min(max(width, 7.5 if column.align == "center" else 0), WIDEST_COLUMN)


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(unicodedata.east_asian_width(each) in "WF" for each in text))


def _set_up_view(sheet: Worksheet, report: Report, widths: Sequence[float]) -> None:
    for index, width in enumerate(widths):
        sheet.column_dimensions[column_letters(index)].width = width
    sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = 18, True
    headings = [column.heading for column in report.columns]
    wide = report.kind in ("crosstable", "accuracy", "table")
    frozen = headings.index("Name") + 1 if wide and "Name" in headings else 0
    sheet.freeze_panes = f"{column_letters(frozen)}{FIRST_ROW}"
    sheet.sheet_view.showGridLines = False


def _set_up_printing(sheet: Worksheet, area: str, landscape: bool, letter: bool) -> None:
    sheet.print_area = area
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
