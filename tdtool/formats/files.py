"""Reading a tournament from any file, known by its content.

Each kind's reader is imported when it is needed: together they take longer to load than most files to read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from tdtool.errors import BadInput
from tdtool.formats.collector import collector_paused
from tdtool.formats.containers.archives import one_file
from tdtool.formats.containers.sheets import Sheet, is_page, is_workbook, read_text, read_workbook
from tdtool.formats.containers.text import decode
from tdtool.formats.games.headings import GAME_MEANINGS
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.official_lists.heads import is_fide_list
from tdtool.formats.pgn.text import is_pgn
from tdtool.formats.reading import Reading, located
from tdtool.formats.tables.column_choices import as_directed
from tdtool.formats.tables.headings import MEANINGS
from tdtool.formats.tables.table import Table
from tdtool.formats.trf.lines import is_trf
from tdtool.rating.names import SYSTEMS
from tdtool.standings.tiebreaks import tiebreaks_of
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing
from tdtool.tournament.values import MAX_TEXT, tidy

READABLE = "tdtool reads tournaments from xlsx, xls, ods, csv and text, HTML, TRF, PGN and JSON, zipped or not"
TABLES = "Choose an xlsx, xls, ods, csv, text or HTML file"
OTHER_KINDS = {
    rb"%PDF": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"SQLite format": "a database. To open a backup of tdtool's, choose its drive on the Backups page",
}
COLUMN_MEANINGS = MEANINGS | GAME_MEANINGS
OWN_JSON = re.compile(r'"format": ?"tdtool"')  # also where something has been typed above it
PACKED = re.compile(r"\.(gz|bz2|xz|zst|zip)$", re.IGNORECASE)
USCHESS_JSON = re.compile(r'"roundOutcomes"\s*:')
# The second heading of the crosstable, a player's ID and rating, or the title of the page.
USCHESS_MSA = re.compile(
    r"USCF\sID\s/\sRtg\s\(Pre|\|\s{0,9}\d{8}\s/\s[A-Z]{1,2}:|<title>\s*\w+( Chess)? MSA - Cross", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Tables:
    """A file of tables whose columns can be understood in more than one way. The likeliest comes first."""

    tables: list[Table]


def read_file(
    data: bytes, filename: str, inquiry: Inquiry | None = None, columns: Sequence[tuple[str, str]] = ()
) -> Reading:
    """A question that `inquiry` does not answer becomes a warning or, if it has no usual answer, the refusal.

    `columns` pairs a heading, or a column's letter, with what it means.
    """
    inquiry = inquiry or Inquiry()
    opened = open_file(data, filename, inquiry)
    if isinstance(opened, Tables):
        with located(filename):
            table = as_directed(_chosen(opened, inquiry), columns, COLUMN_MEANINGS)
        reading = read_table(table, filename, inquiry)
    elif columns:
        raise BadInput(f"{filename}: its format says what everything means, so it has no columns to choose.")
    else:
        reading = opened
    reading.warnings.extend(inquiry.assumptions())
    return reading


def _chosen(opened: Tables, inquiry: Inquiry) -> Table:
    tables = [table for table in opened.tables if table.has_names] or opened.tables[:1]
    if len(tables) == 1:
        return tables[0]
    choices = {str(place): table.label for place, table in enumerate(tables, start=1)}
    text = f"More than one table has players: {listing(choices.values())}."
    return tables[int(inquiry.ask("sheet", text, choices, "1")) - 1]


@collector_paused()
def open_file(data: bytes, filename: str, inquiry: Inquiry) -> Reading | Tables:
    """The tournament, or the tables from which `read_table` makes one."""
    with located(filename):
        if is_fide_list(data):
            from tdtool.formats.official_lists.as_table import list_table

            return Tables([list_table(data, inquiry)])
        name, data = one_file(data, filename, inquiry)
        _refuse_other_kinds(data, READABLE)
        opened = _open_workbook(data, name) if is_workbook(data) else _open_text(decode(data, inquiry), name, inquiry)
        return _checked(opened, inquiry) if isinstance(opened, Reading) else opened


@collector_paused()
def read_table(table: Table, filename: str, inquiry: Inquiry) -> Reading:
    with located(filename):
        if not GAME_MEANINGS.keys().isdisjoint(table.meanings):
            from tdtool.formats.games.table import read_game_table

            return _checked(read_game_table(table, _event_name(filename), _source(filename), inquiry), inquiry)
        from tdtool.formats.tables.player_table import read_players

        return _checked(
            read_players(table.settled(inquiry), _event_name(filename), _source(filename), inquiry), inquiry
        )


def read_sheets(data: bytes, inquiry: Inquiry | None = None) -> list[Sheet]:
    """For a file that can only be a table."""
    _, data = one_file(data, "", inquiry or Inquiry())
    _refuse_other_kinds(data, TABLES)
    if is_workbook(data):
        return read_workbook(data)
    text = decode(data, inquiry)
    if (re.match(r"\s*[<{]", text) and not is_page(text)) or is_trf(text) or is_pgn(text):
        raise BadInput(f"it is not a table. {TABLES}")
    return [read_text(text)]


def _refuse_other_kinds(data: bytes, readable: str) -> None:
    for start, kind in OTHER_KINDS.items():
        if re.match(start, data):
            raise BadInput(f"it is {kind}. {readable}")


def _open_workbook(data: bytes, filename: str) -> Reading | Tables:
    from tdtool.formats.workbook.parts import find_data, worth_reading

    sheets = read_workbook(worth_reading(data))
    if hidden := find_data(sheets):
        from tdtool.formats.workbook.reader import read_own_workbook

        return read_own_workbook(sheets, hidden, _source(filename))
    return _tables([sheet for sheet in sheets if sheet.visible])


def _open_text(text: str, filename: str, inquiry: Inquiry) -> Reading | Tables:
    if is_pgn(text):
        from tdtool.formats.pgn.event import read_pgn

        return read_pgn(text, _event_name(filename), _source(filename), inquiry)
    if re.match(r"\s*(\{|\[\s*[{\]\d\"\[])", text) or OWN_JSON.search(text, 0, 1000):
        return _open_json(text, filename)
    html = text.lstrip().startswith("<")
    if USCHESS_MSA.search(text):
        from tdtool.formats.uschess_msa import read_msa

        return read_msa(text, _event_name(filename), _source(filename), html=html or "<pre" in text.lower())
    if html and not is_page(text):
        raise BadInput(f"it is XML. {READABLE}")
    if is_trf(text) and not html:
        from tdtool.formats.trf.reader import read_trf

        return read_trf(text, _event_name(filename), _source(filename), inquiry)
    return _tables([read_text(text)])


def _open_json(text: str, filename: str) -> Reading:
    if USCHESS_JSON.search(text):
        from tdtool.formats.uschess_api import read_standings

        return read_standings(text, _event_name(filename), _source(filename))
    from tdtool.formats.event_json import read_json

    return Reading(read_json(text), [])


def _tables(sheets: Sequence[Sheet]) -> Tables:
    from tdtool.formats.tables.table_choice import tables_in

    return Tables(tables_in(sheets))


def _checked(reading: Reading, inquiry: Inquiry) -> Reading:
    inquiry.require_answers()
    check_whole(reading.event)
    return reading


def check_whole(event: Event) -> None:
    check_event(event)
    for section in event.sections:
        tiebreaks_of(section)
        if unknown := set(section.rating_systems) - set(SYSTEMS):
            raise BadInput(f"it uses a rating system that this tdtool lacks: {listing(unknown)}")


def _source(filename: str) -> str:
    return tidy(PurePath(filename).name)[:MAX_TEXT]


def _event_name(filename: str) -> str:
    return tidy(PurePath(PACKED.sub("", filename)).stem)[:MAX_TEXT] or "Tournament"
