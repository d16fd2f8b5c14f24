from pathlib import Path

import click

from tdtool.actions.files import choose_section, load
from tdtool.cli.output import json_option, print_json, print_table, print_warnings
from tdtool.cli.source import file_argument, section_option
from tdtool.tournament.fields import FIELDS, file_value

KEYS = ("name", "rating", "federation", "title", "fide_id", "uschess_id", "club")
IF_USED = ("assigned", "grade", "family")


@click.command()
@file_argument
@section_option
@json_option
def players(file: Path, wanted: str | None, as_json: bool) -> None:
    """List the players of a roster or a tournament, in the file's order. Without --section, all of them."""
    reading = load(file)
    event, people = reading.event, reading.event.people_by_entry()
    sections = event.sections if wanted is None else (choose_section(event, wanted),)
    entries = sorted(((entry, each) for each in sections for entry in each.entries), key=lambda item: item[0].id)
    used = (key for key in IF_USED if any(file_value((people[entry.id], entry), key) for entry, _ in entries))
    keys = (*KEYS, *used)
    rows = [
        {"no": entry.number, **{key: file_value((people[entry.id], entry), key) for key in keys}, "section": each.name}
        for entry, each in entries
    ]
    print_warnings(reading.warnings)
    if as_json:
        print_json({"players": rows, "warnings": reading.warnings})
        return
    labels = {"no": "No", **{key: FIELDS[key].label for key in keys if any(row[key] for row in rows)}}
    labels |= {"section": "Section"} if len(sections) > 1 else {}
    cells = ([row[key] for key in labels] for row in rows)
    print_table(event.name, list(labels.values()), cells, left=("Name", "Club", "Family", "Section"))
