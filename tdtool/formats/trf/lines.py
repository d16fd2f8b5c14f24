"""From a TRF file's text to its records, whatever editors and mail programs have done to the lines."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from tdtool.errors import BadInput
from tdtool.formats.containers.text import lines_of
from tdtool.formats.reading import MAX_ROWS
from tdtool.formats.trf import layout
from tdtool.formats.trf.columns import is_in_line
from tdtool.tournament.kept_records import NOT_IN_A_LINE
from tdtool.tournament.notation import listing

Record = tuple[str, str]  # where it is, and the line
Records = dict[str, list[Record]]  # by code

# One player's record in its columns, two of them however they are spaced, or the first two records of the head.
SIGNS_OF_TRF = re.compile(
    r'(?:\A|[\r\n])[ \t\xa0"]*001(?:[ \xa0][ \xa0\d]{3}\d[ \xa0][^\r\n]{38}'
    r'|[ \t\xa0]+\d{1,4}[ \t\xa0][^\r\n]*[\r\n][\s"]*001[ \t\xa0]+\d)'
    r"|\A\s*012 [^\r\n]*[\r\n]\s*(?:001|\d\d2|XX.|xx.)\s"
)
SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
CODE = re.compile(r"#|[A-Za-z0-9]{3}(?: |$)")
# Column numbers, lines of dashes, and legends such as “DDD SSSS sTTT”.
RULER = re.compile(r"0?1234567890|1 {8,9}2(?: |$)|[-=_*+. |]+$|([A-Za-z])\1\1 (?:[A-Z]{1,2} )?([A-Z])\2\2+ ")
OF_POINTS = {"162", "250", "299", "320", "362", "XXA", "XXS", *layout.BB_SCORING}
TAB_WIDTHS = (8, 4, 2, 1)
# The bytes that Windows leaves undefined come through as themselves.
WINDOWS_BYTES = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}


def is_trf(text: str) -> bool:
    return bool(SIGNS_OF_TRF.search(text))


def lines_under(records: Mapping[str, list[Record]], *codes: str) -> list[Record]:
    """Those that say something."""
    return [(where, line) for code in codes for where, line in records.get(code, []) if line[3:].strip()]


def tiebreak_codes(records: Records) -> list[str]:
    """As written in record 212, or else in 202."""
    return [code.strip() for _, line in lines_under(records, "212", "202")[:1] for code in line[4:].split(",")]


def code_of(line: str) -> str:
    return layout.COMMENT if line.startswith("#") else line[:3]


def records_in(text: str, warnings: list[str]) -> list[Record]:
    """In the file's order. Rulers, and whatever stands above the first record, are passed over."""
    lines = lines_of(text)
    if len(lines) > MAX_ROWS:
        raise BadInput(f"it has more than {MAX_ROWS:,} lines")
    records, strays, begun = [], [], False
    for number, line in enumerate(map(plain_line, _without_tabs(lines)), start=1):
        begun = begun or line[:3] in layout.READ
        if not line or RULER.match(line):
            continue
        if CODE.match(line) and (begun or line[:3] == line[:3].upper()):
            records.append((f"line {number}", line))
        elif begun:
            strays.append(f"line {number} (“{line[:20]}”)")
    if strays:
        warnings.append(f"These lines are not TRF records and were left out: {listing(strays, 5)}.")
    return records


def plain_line(line: str) -> str:
    """Without padding, and with its code and its numbers spelled as the specification has them."""
    if not line.isascii():
        line = SPACES.sub(" ", unicodedata.normalize("NFC", _decoded_again(line))).lstrip("\ufeff")
    line = NOT_IN_A_LINE.sub(" ", line).strip()
    if len(line) > 2 and line[0] == line[-1] == '"':  # saved from a spreadsheet
        line = line[1:-1].replace('""', '"').strip()
    code = line[:3].upper()
    if code in layout.READ and line[3:4].strip():
        line = f"{code} {line[3:]}" if line[3].isalpha() is code.isdigit() else line  # “012Open”, “XXR9”
    if code in OF_POINTS:
        return re.sub(r"(?<=\d),(?=\d)", ".", line.upper())
    return code + line[3:] if code[:2] in ("XX", "BB") or layout.NATIONAL.match(line) else line


def _decoded_again(line: str) -> str:
    """UTF-8 that was taken for Western Europe's code page shows “Ã¼” for “ü”, and takes a column more."""
    with suppress(UnicodeError):
        return line.translate(WINDOWS_BYTES).encode("latin-1").decode()
    return line


def _without_tabs(lines: list[str]) -> list[str]:
    """With the width of a tab under which most players' records are in line."""
    if not any("\t" in line for line in lines):
        return lines

    def in_line(expanded: list[str]) -> int:
        return sum(is_in_line(plain_line(line)) for line in expanded if line.lstrip().startswith("001"))

    # A tab that indents a line may or may not have moved the stops.
    forms = (lines, [line.lstrip() for line in lines])
    return max(([line.expandtabs(width) for line in form] for width in TAB_WIDTHS for form in forms), key=in_line)
