"""The crosstable as csv: one player a row, a column a round."""

import csv
import io
import re

from tdtool.formats.containers.sheets import guarded
from tdtool.formats.reports import chart_cells
from tdtool.tournament.fields import FIELDS, file_value
from tdtool.tournament.model import Event, Section
from tdtool.tournament.values import MONTHS, tidy

# Byes and withdrawals show in the rounds' cells. A crosstable gets passed around, so it has no contacts or fees.
KEYS = [key for key in FIELDS if key not in ("byes", "withdrawn_from", "contact", "paid")]
DATES = ("born", "expires")
# What a spreadsheet gives back as it was: a whole number, short enough to be shown without an exponent.
WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
# The letters in a date, a time or a number, and the words that are values.
MONTH = f"(?:{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t?(?:em|o)ber|t)?"
IN_FIGURES = re.compile(rf"{MONTH}|(?<=\d)(?:[et]| ?[ap]m?)", re.IGNORECASE)
VALUE_WORDS = re.compile(r"true|false|#[a-z/0]+[!?]?", re.IGNORECASE)
DECIDED, FORFEIT = re.compile(r"[wb?][10]|L"), re.compile(r"(?<=[wb])[+-]")


def write_csv(event: Event, section: Section) -> bytes:
    people = event.people_by_entry()
    rounds, chart = chart_cells(section)
    chart = _with_forfeits_told_from_wins(chart)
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
        values = {key: file_value((person, entry), key) for key in keys}
        cells = (_as_text(each) if isinstance(each, str) and key not in DATES else each for key, each in values.items())
        writer.writerow([entry.number, *cells, *chart[entry.id], *["expelled" * entry.expelled] * notes])
    # Excel takes a csv for UTF-8 only with the mark, which a line `sep=,` would make it ignore.
    return output.getvalue().encode("utf-8-sig")


def _with_forfeits_told_from_wins(chart: dict[int, list[str]]) -> dict[int, list[str]]:
    """Other programs write a win as 5w+. Without a 5w1 beside it, a reader would take ours for one too."""
    if any(DECIDED.search(cell) for cells in chart.values() for cell in cells):
        return chart
    return {
        entry: [FORFEIT.sub(lambda sign: "1F" if sign[0] == "+" else "0F", cell) for cell in cells]
        for entry, cells in chart.items()
    }


def _as_text(given: str) -> str:
    """A tab after 00123 or 1-0 keeps it from becoming a number or a date. It does not show, and readers trim it."""
    text = guarded(tidy(given))
    figure = any(map(str.isdigit, text)) and not any(map(str.isalpha, IN_FIGURES.sub("", text)))
    changes = (figure and not WHOLE_NUMBER.fullmatch(text)) or VALUE_WORDS.fullmatch(text)
    return f"{text}\t" if changes and not text.startswith("'") else text
