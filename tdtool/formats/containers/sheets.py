"""Any table file as rows of text: a workbook, a web page, or text that is separated or aligned."""

import io
import re
import zipfile
from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.formats.containers.aligned_text import aligned_rows, is_aligned
from tdtool.formats.containers.archives import zip_member
from tdtool.formats.containers.merged_cells import repeat_merged
from tdtool.formats.containers.player_boxes import with_boxes_opened
from tdtool.formats.containers.separated import (
    FORMULA_STARTS,
    HEADING_LINES,
    NO_SEPARATOR,
    find_separator,
    separated_rows,
)
from tdtool.formats.containers.spaced_text import spaced_rows
from tdtool.formats.containers.stored_cells import StoredSheet
from tdtool.formats.containers.text import lines_of
from tdtool.formats.reading import MAX_ROWS, refuse_oversized_table, refuse_oversized_unpacked
from tdtool.formats.tables.headings import heading_score
from tdtool.tournament.notation import listing

ZIP = b"PK\x03\x04"
# Excel's container, or the bare records of its first versions, which some programs still write.
OLD_EXCEL = re.compile(rb"\xd0\xcf\x11\xe0|\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00..\x10\x00", re.DOTALL)
EXCEL_2003 = re.compile(rb"<(\w+:)?Workbook\s[^<>]*urn:schemas-microsoft-com:office:spreadsheet")
FLAT_OPEN_DOCUMENT = re.compile(rb"<office:document\s[^<>]*opendocument\.spreadsheet")
HEAD_BYTES = 10_000
# Other documents that are zips, by a part that each has.
OTHER_DOCUMENTS = {
    "word/": "a Word document. Copy its table into a spreadsheet",
    "ppt/": "a PowerPoint presentation",
    "Index": "a file of Apple's Numbers or Pages. Export it for Excel",
}
PAGE = re.compile(r"<(!doctype html|html|body|table|t[rd]|pre|p|div|br)[\s/>]", re.IGNORECASE)
PAGE_IN_TEXT = re.compile(
    r"<tr\b[^<>]*+>\s*+<t[dh]\b|<pre\b[^<>]*+>[\r\n]|^<(html|pre)\b", re.IGNORECASE | re.MULTILINE
)
VALUELESS = "Cells with an error, or with a formula that was never calculated, were read as empty: {}."
HIDDEN_ROWS = "Rows that are hidden or filtered out were read too: {}."


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str  # empty for a text file
    rows: list[list[str]]  # in a workbook all of one width
    visible: bool = True
    valueless: tuple[str, ...] = ()  # cells with an error, or with a formula that was never calculated
    hidden_rows: tuple[int, ...] = ()  # as the spreadsheet counts

    @property
    def warnings(self) -> list[str]:
        found = {VALUELESS: self.valueless, HIDDEN_ROWS: tuple(map(str, self.hidden_rows))}
        return [text.format(listing(places)) for text, places in found.items() if places]


def is_workbook(data: bytes) -> bool:
    xml = data[:HEAD_BYTES].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
    flat = xml and any(kind.search(data, 0, HEAD_BYTES) for kind in (EXCEL_2003, FLAT_OPEN_DOCUMENT))
    return flat or data.startswith(ZIP) or bool(OLD_EXCEL.match(data))


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        stored = _stored_sheets(data)
    except (BadInput, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage shows in many ways, and calamine's panic is no Exception
        raise BadInput("it is not a workbook, or it is damaged or locked with a password") from error
    return [_laid_out(sheet) for sheet in stored]


def is_page(text: str) -> bool:
    return bool(PAGE.search(text) if text.lstrip().startswith("<") else "<" in text and PAGE_IN_TEXT.search(text))


def read_text(text: str) -> Sheet:
    """A web page, or text that is separated or aligned."""
    if not is_page(text):
        return Sheet("", _split_again(_text_rows(text)))
    from tdtool.formats.containers.html_tables import page_blocks

    rows: list[list[str]] = []
    widest = 0
    for block in page_blocks(text):
        more = _text_rows(block) if isinstance(block, str) else with_boxes_opened(block)
        rows += more[1:] if more[:1] == [[]] and not (rows and rows[-1]) else more
        widest = max([widest, *map(len, more)])
        refuse_oversized_table(len(rows), cells=len(rows) * widest)
    return Sheet("", rows)


def read_separated(text: str, separator: str | None = None) -> Sheet:
    lines = _lines(text)
    return Sheet("", separated_rows(lines, separator or find_separator(lines) or NO_SEPARATOR))


def guarded(text: str) -> str:
    """A csv cell that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.lstrip("'").startswith(FORMULA_STARTS) else text


def _lines(text: str) -> list[str]:
    """Counted before they are split. Excel saves rows that are only formatted too, down to the millionth."""
    if (text.count("\n") or text.count("\r")) >= MAX_ROWS:
        text = text.rstrip(",;\t \r\n")
        refuse_oversized_table(rows=(text.count("\n") or text.count("\r")) + 1)
    return lines_of(text)


def _text_rows(text: str) -> list[list[str]]:
    lines = _lines(text)
    separator = find_separator(lines)
    if is_aligned(lines, separator):
        return aligned_rows(lines)
    return separated_rows(lines, separator or NO_SEPARATOR)


def _split_again(rows: list[list[str]]) -> list[list[str]]:
    """A spreadsheet that expected another separator puts whole lines into its first column, and saves them so."""
    if any(any(row[1:]) or "\n" in row[0] for row in rows if row):
        return rows
    lines = [row[0] if row else "" for row in rows]
    separator = find_separator(lines or [""])
    if separator and any(heading_score(line.split(separator)) > 1 for line in lines[:HEADING_LINES]):
        return separated_rows(lines, separator)
    return spaced_rows(lines) or rows


def _stored_sheets(data: bytes) -> list[StoredSheet]:
    if OLD_EXCEL.match(data):
        from tdtool.formats.containers.excel_old import read_old

        return read_old(data)
    if data.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _refuse_other_zips(archive)
            if "content.xml" not in archive.namelist():
                from tdtool.formats.containers.excel_zipped import read_zipped

                return read_zipped(archive)
            data = zip_member(archive, "content.xml")
    from tdtool.formats.containers.xml_workbooks import read_excel_2003, read_open_document

    return read_excel_2003(data) if EXCEL_2003.search(data, 0, HEAD_BYTES) else read_open_document(data)


def _refuse_other_zips(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    refuse_oversized_unpacked(sum(part.file_size for part in archive.infolist()))
    for start, kind in OTHER_DOCUMENTS.items():
        if any(name.startswith(start) for name in names):
            raise BadInput(f"it is {kind}")
    if "mimetype" in names and b"spreadsheet" not in zip_member(archive, "mimetype"):
        raise BadInput("it is a document, and no spreadsheet. Copy its table into one")


def _laid_out(sheet: StoredSheet) -> Sheet:
    rows = _split_again(sheet.rows)
    while rows and not "".join(rows[-1]).strip():
        rows.pop()
    width = max(map(len, rows), default=0)
    refuse_oversized_table(len(rows), width, len(rows) * width)
    for row in rows:
        row += [""] * (width - len(row))
    repeat_merged(rows, sheet.merges)
    hidden = tuple(number + 1 for number in sheet.hidden_rows if number < len(rows) and any(rows[number]))
    return Sheet(sheet.name, rows, sheet.visible, tuple(sheet.valueless), hidden)
