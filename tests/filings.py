"""Made-up events that are fit to be reported, and the reports as independent readers see them."""

import datetime
import io
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

import dbf

from tdtool.formats.federation.fide_report import Edition
from tdtool.formats.federation.files import fide_file, uschess_file
from tdtool.tournament.report_details import EventDetails

DETAILS = EventDetails("A1234567", "11111111", "22222222", ("33333333", "44444444"), "Albany", "NY", "12207", "900001")


def day(month, number):
    return datetime.date(2026, month, number)


def fit(event, *systems, **changes):
    """With every detail and ID, and all sections rated by these systems. Person n's IDs end in n."""
    people = (replace(each, fide_id=str(500000 + each.id), uschess_id=str(30000000 + each.id)) for each in event.people)
    sections = (replace(each, rating_systems=systems) for each in event.sections)
    usual = {"place": "Albany", "federation": "USA", "arbiter": "Judge, Jo", "time_control": "90+30"}
    usual |= {"start": day(5, 1), "end": day(5, 9), "details": DETAILS, "people": tuple(people)}
    return replace(event, sections=tuple(sections), **usual | changes)


def with_game(event, game_id, **changes):
    for section in event.sections:
        for each in section.rounds:
            games = tuple(replace(game, **changes) if game.id == game_id else game for game in each.games)
            event = event.with_section(event.section(section.id).with_round(replace(each, games=games)))
    return event


def trf(event, edition="26", part=1, period=None):
    return fide_file(event, part, Edition(edition), period).data.decode()


def records(text, code):
    return [line[4:] for line in text.split("\r\n") if line.startswith(code)]


def trf_rows(text):
    """By name, in the specification's columns: rating, points, rank, and each round's cell."""
    return {
        line[14:47].strip(): (
            *(line[48:52].strip(), line[80:84].strip(), int(line[85:89])),
            *(line[at : at + 8].strip() for at in range(91, len(line), 10)),
        )
        for line in text.split("\r\n")
        if line.startswith("001")
    }


def dbf_tables(data):
    """By file name: the `dbf` library's description of the fields, and the records."""
    tables = {}
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.extractall(folder)
        for name in archive.namelist():
            with dbf.Table(str(Path(folder, name))) as table:
                rows = [{field: row[field].rstrip() for field in table.field_names} for row in table]
                tables[name] = (list(table.structure()), rows)
    return tables


def dbf_records(event, period=None):
    """The event's, the sections' and the players'."""
    (head,), sections, players = (rows for _, rows in dbf_tables(uschess_file(event, period).data).values())
    return head, sections, players


def dbf_cells(players, section=1):
    """Each player's name and cells, as one text."""
    own = (row for row in players if row["D_SEC_NUM"] == str(section))
    return [" ".join(text for key, text in row.items() if key == "D_NAME" or "_RND" in key) for row in own]
