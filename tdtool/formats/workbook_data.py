"""The hidden sheet that lets a workbook give the whole event back."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.formats.event_json import read_json, write_json
from tdtool.formats.reading import MAX_UNPACKED_BYTES
from tdtool.formats.sheets import Sheet
from tdtool.tournament.model import Event

SHEET_NAME = "tdtool data"
MARK = "tdtool reads the tournament back from this sheet. Do not edit it."
CELL_LENGTH = 30_000  # Excel holds 32,767 characters in a cell


@dataclass(frozen=True, slots=True)
class ShownOn:
    """What one visible sheet shows."""

    sheet: str
    section: int
    kind: str
    round: int | None


def data_rows(event: Event, sheets: Sequence[ShownOn]) -> list[list[str]]:
    packed = base64.b64encode(zlib.compress(write_json(event, indent=None))).decode()
    return [
        [MARK],
        *(["sheet", each.sheet, str(each.section), each.kind, str(each.round or 0)] for each in sheets),
        *(["event", packed[start : start + CELL_LENGTH]] for start in range(0, len(packed), CELL_LENGTH)),
    ]


def find_data(sheets: Sequence[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if sheet.rows and sheet.rows[0][:1] == [MARK]), None)


def read_data(sheet: Sheet) -> tuple[Event, list[ShownOn]]:
    try:
        packed = "".join(row[1] for row in sheet.rows if row[0] == "event")
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(packed), MAX_UNPACKED_BYTES).decode()
        shown = [ShownOn(row[1], int(row[2]), row[3], int(row[4]) or None) for row in sheet.rows if row[0] == "sheet"]
    except (ValueError, IndexError, zlib.error) as error:
        raise BadInput(
            f"its hidden sheet “{sheet.name}” is damaged. Delete it to import the crosstable alone"
        ) from error
    return read_json(text), shown
