"""Telling our own workbook from others, and leaving unread those of its sheets that can hold no edit."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from tdtool.formats.containers.archives import open_zip_member
from tdtool.formats.containers.excel_zipped import sheet_parts
from tdtool.formats.containers.sheets import Sheet
from tdtool.rating.names import SYSTEMS

DATA_SHEET = "tdtool data"
MARK = "tdtool reads the tournament back from this sheet. Do not edit it."
PROPERTIES = "docProps/core.xml"
UNREAD = "tdtool did not need to read this sheet."
STAND_IN = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    f'<row r="1"><c r="A1" t="inlineStr"><is><t>{UNREAD}</t></is></c></row></sheetData></worksheet>'
)
LONGEST_INDEX = 10_000_000  # bytes


def games_sheet_name(system: str) -> str:
    return f"{SYSTEMS[system]} games"


def find_data(sheets: Sequence[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if sheet.rows and sheet.rows[0][:1] == [MARK]), None)


def seal_of(archive: zipfile.ZipFile) -> str:
    """Kept among the workbook's properties. It no longer fits once another program has saved any sheet."""
    checksums = sorted((part.filename, part.CRC) for part in archive.infolist() if part.filename != PROPERTIES)
    return hashlib.sha256(str(checksums).encode()).hexdigest()


def worth_reading(data: bytes) -> bytes:
    """With a stand-in for each visible sheet of a sealed workbook, and else for the sheets of rated games.

    Those hold half of the cells, and can have more rows than a file may.
    """
    endings, copy = tuple(map(games_sheet_name, SYSTEMS)), io.BytesIO(data)
    # What is no sound xlsx stays as it is, for the reader of workbooks to read or refuse.
    with suppress(Exception):
        with zipfile.ZipFile(copy) as archive:
            parts = sheet_parts(_index(archive, "xl/workbook.xml"), _index(archive, "xl/_rels/workbook.xml.rels"))
            sealed = PROPERTIES in archive.namelist() and seal_of(archive).encode() in _index(archive, PROPERTIES)
        if parts.pop(DATA_SHEET, None):
            with zipfile.ZipFile(copy, "a") as archive:
                for part in (part for name, part in parts.items() if sealed or name.endswith(endings)):
                    archive.filelist.remove(archive.NameToInfo.pop(part))
                    archive.writestr(part, STAND_IN)
            return copy.getvalue()
    return data


def _index(archive: zipfile.ZipFile, name: str) -> bytes:
    with open_zip_member(archive, archive.getinfo(name)) as part:
        return part.read(LONGEST_INDEX)
