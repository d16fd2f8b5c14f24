"""Writing a dBASE III table whose fields are all text."""

import datetime
import struct
from collections.abc import Mapping, Sequence

from tdtool.errors import BadInput

VERSION, END_OF_FIELDS, END_OF_FILE = 3, b"\r", b"\x1a"


def dbase_table(widths: Mapping[str, int], records: Sequence[Mapping[str, object]], day: datetime.date) -> bytes:
    """A field that a record lacks is blank. Values must be ASCII; one that is too wide is refused, never cut."""
    sizes = (len(records), 33 + 32 * len(widths), 1 + sum(widths.values()))
    head = struct.pack("<4BIHH20x", VERSION, day.year - 1900, day.month, day.day, *sizes)
    fields = (struct.pack("<11sc4xB15x", name.encode(), b"C", width) for name, width in widths.items())
    rows = (" " + "".join(_padded(name, each.get(name), width) for name, width in widths.items()) for each in records)
    return b"".join([head, *fields, END_OF_FIELDS, "".join(rows).encode("ascii"), END_OF_FILE])


def _padded(name: str, value: object, width: int) -> str:
    text = "" if value is None else str(value)
    if len(text) > width:
        raise BadInput(f"“{text[:40]}” does not fit the {width} characters of the report's field {name}.")
    return text.ljust(width)
