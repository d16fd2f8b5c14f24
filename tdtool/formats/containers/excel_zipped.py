"""Excel's xlsx, xlsm and xlsb. calamine reads the values; what it does not tell is looked up in the parts."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import cached_property, lru_cache

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tdtool.formats.containers.archives import zip_member
from tdtool.formats.containers.stored_cells import StoredSheet, cell_text, padded_width
from tdtool.formats.reading import refuse_oversized_table

# calamine fills the rectangle around all values, and ends the process if one far cell makes that too large.
FAR = rb"(?:[A-Z]{3}|[C-Z][A-Z])\d|[A-Z]{1,2}(?:[5-9]\d{4}|\d{6})"  # from column CA or row 50,000 on
FAR_PLACE = re.compile(rb' r="(?:%b)' % FAR)
FAR_CELL = re.compile(
    rb'<(?:\w+:)?c( (?:[^<>]* )?r="(?=%b)([A-Z]+)(\d+)"[^<>]*+)(?<!/)>((?:[^<]++|<(?!/?(?:\w+:)?c[ >]))*+)</(?:\w+:)?c>'
    % FAR
)
VALUE = re.compile(rb"<(?:\w+:)?[vt](?: [^<>]*)?(?<!/)>\s*+([^<]+)")
VALUELESS_CELL = re.compile(rb'<c r="(\w+)"(?:[^<>]* t="e"|(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)')
HIDDEN_ROW = re.compile(rb'row r="(\d+)"[^<>]* hidden="(?:1|true)"')
STYLED_CELL = rb'c r="([A-Z]+)(\d+)"(?: t="n")? s="(%b)"(?: t="n")?>'
XLSB_ROW, XLSB_VALUES = 0, range(2, 12)


def read_zipped(archive: zipfile.ZipFile) -> list[StoredSheet]:
    parts = _Parts(archive)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(parts.packed()))
    sheets = []
    cells = 0
    for about in (each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        values = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
        height, width = (last + 1 for last in values.end or (-1, -1))
        refuse_oversized_table(height, width, cells := cells + height * width)
        sheet = StoredSheet(about.name, about.visible == SheetVisibleEnum.Visible)
        sheet.rows = [
            [cell if cell.__class__ is str else cell_text(cell) for cell in row]
            for row in values.to_python(skip_empty_area=False)
        ]
        sheet.merges = [(column, top, last) for (top, column), (last, _) in values.merged_cell_ranges or ()]
        parts.complete(sheet)
        sheets.append(sheet)
    return sheets


class _Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        # Reading checks each part's checksum, so calamine never meets a damaged one.
        self._parts = {name: zip_member(archive, name) for name in archive.namelist() if "/media/" not in name}

    def packed(self) -> bytes:
        """The workbook without the far cells that show nothing. A value too far out is refused."""
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, part in self._parts.items():
                if re.search(r"worksheets/[^/]+\.bin$", name):
                    _refuse_far_records(part)
                elif re.search(r"worksheets/[^/]+\.xml$", name) and FAR_PLACE.search(part):
                    part = self._parts[name] = self._near_cells(part)
                archive.writestr(name, part)
        return packed.getvalue()

    def complete(self, sheet: StoredSheet) -> None:
        """Add the hidden rows, the cells that only seem empty, and the zeros that a format shows."""
        part = self._parts.get(self._sheet_parts.get(sheet.name, ""), b"")
        if b' t="e"' in part or any(empty in part for empty in (b"</f></c>", b"<v/>", b"<v />", b"<v></v>")):
            sheet.valueless = [cell.decode() for cell in VALUELESS_CELL.findall(part)]
        if b' hidden="1"' in part or b' hidden="true"' in part:
            sheet.hidden_rows = [int(number) - 1 for number in HIDDEN_ROW.findall(part)]
        if self._padded_styles:
            for letters, number, style in re.findall(STYLED_CELL % b"|".join(self._padded_styles), part):
                for row in sheet.rows[int(number) - 1 : int(number)]:
                    column = _column(letters)
                    if column < len(row) and row[column].isdigit():
                        row[column] = row[column].zfill(self._padded_styles[style])

    def _near_cells(self, part: bytes) -> bytes:
        height = width = 0

        def kept(cell: re.Match[bytes]) -> bytes:
            nonlocal height, width
            value = VALUE.search(cell[4])
            if not value or (b't="s"' in cell[1] and value[1] in self._blank_strings):
                return b""
            height, width = max(height, int(cell[3])), max(width, _column(cell[2]) + 1)
            refuse_oversized_table(height, width, height * width)
            return cell[0]

        return FAR_CELL.sub(kept, part)

    @cached_property
    def _blank_strings(self) -> set[bytes]:
        strings = re.split(rb"<(?:\w+:)?si ?/?>", self._parts.get("xl/sharedStrings.xml", b""))[1:]
        return {b"%d" % place for place, string in enumerate(strings) if not VALUE.search(string)}

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        if "xl/workbook.xml" not in self._parts:
            return {}
        return sheet_parts(self._parts["xl/workbook.xml"], self._parts["xl/_rels/workbook.xml.rels"])

    @cached_property
    def _padded_styles(self) -> dict[bytes, int]:
        if not re.search(rb'formatCode="[^"]*00', styles := self._parts.get("xl/styles.xml", b"")):
            return {}
        root = fromstring(styles)
        formats = root.iterfind("{*}numFmts/{*}numFmt")
        widths = {each.get("numFmtId"): padded_width(each.get("formatCode", "")) for each in formats}
        used = (widths.get(each.get("numFmtId")) for each in root.iterfind("{*}cellXfs/{*}xf"))
        return {b"%d" % place: width for place, width in enumerate(used) if width}


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1][:4])) - 1


def _refuse_far_records(part: bytes) -> None:
    row = width = 0
    for kind, start in _records(part):
        number = int.from_bytes(part[start : start + 4], "little") + 1
        if kind == XLSB_ROW:
            row = number
        elif kind in XLSB_VALUES:
            width = max(width, number)
            refuse_oversized_table(row, width, row * width)


def _records(part: bytes) -> Iterator[tuple[int, int]]:
    """Each xlsb record's kind and the place of its content. Kind and size take seven bits a byte."""
    place = 0
    while place < len(part):
        numbers = []
        for most in (2, 4):
            number = 0
            for shift in range(0, 7 * most, 7):
                number, place = number | (part[place] & 0x7F) << shift, place + 1
                if part[place - 1] < 0x80:
                    break
            numbers.append(number)
        yield numbers[0], place
        place += numbers[1]


def sheet_parts(book: bytes, relations: bytes) -> dict[str, str]:
    """Where each sheet is in the archive, by its name."""
    targets = {
        each.get("Id"): "xl/" + re.sub("^/?(xl/)?", "", each.get("Target", "")) for each in fromstring(relations)
    }
    sheets = fromstring(book).iterfind(".//{*}sheet")
    return {
        each.get("name", ""): targets.get(value, "")
        for each in sheets
        for key, value in each.items()
        if key.endswith("}id")
    }
