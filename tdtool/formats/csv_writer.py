"""The crosstable as csv: one player a row, a column a round."""

import csv
import io

from tdtool.formats.reports import chart_cells
from tdtool.formats.sheets import guarded
from tdtool.tournament.fields import FIELDS, file_value
from tdtool.tournament.model import Event, Section

# Byes and withdrawals show in the rounds' cells. A crosstable gets passed around, so it has no contacts or fees.
KEYS = [key for key in FIELDS if key not in ("byes", "withdrawn_from", "contact", "paid")]


def write_csv(event: Event, section: Section) -> bytes:
    people = event.people_by_entry()
    rounds, chart = chart_cells(section)
    players = [(people[entry.id], entry) for entry in section.by_number()]
    keys = [
        key
        for key in KEYS
        if key in ("name", "rating") or any(file_value(player, key) is not None for player in players)
    ]
    notes = any(entry.expelled for entry in section.entries)
    output = io.StringIO()
    writer = csv.writer(output)
    headings = ["No", *(FIELDS[key].label for key in keys), *(f"R{number + 1}" for number in range(rounds))]
    writer.writerow(headings + ["Note"] * notes)
    for person, entry in players:
        values = (file_value((person, entry), key) for key in keys)
        cells = (guarded(value) if isinstance(value, str) else value for value in values)
        writer.writerow([entry.number, *cells, *chart[entry.id], *["expelled" * entry.expelled] * notes])
    return output.getvalue().encode("utf-8-sig")  # Excel takes a csv for UTF-8 only with the mark
