from pathlib import Path

import click

from tdtool.actions.files import choose_section, load, save
from tdtool.cli.output import json_option, print_json, print_warnings
from tdtool.cli.source import FILE, section_option
from tdtool.errors import BadInput
from tdtool.formats.exports import WHOLE_EVENT, check_format, export


@click.command()
@click.argument("source", metavar="IN", type=FILE)
@click.argument("target", metavar="OUT", type=FILE)
@section_option
@json_option
def convert(source: Path, target: Path, wanted: str | None, as_json: bool) -> None:
    """Write the tournament IN in the format of OUT's extension: .xlsx .csv .trf .json .html .pgn"""
    extension = target.suffix.lower().removeprefix(".")
    check_format(extension)
    reading = load(source)
    if target.exists() and target.samefile(source):
        raise BadInput(f"{target}: it is the file being read. Give OUT another name.")
    event = reading.event
    section = event.sections[0] if wanted is None and extension in WHOLE_EVENT else choose_section(event, wanted)
    if wanted is not None and extension in WHOLE_EVENT:
        event = event.only(section)
    written = export(event, section, extension)
    save(target, written.data)
    warnings = reading.warnings + written.warnings
    print_warnings(warnings)
    if as_json:
        print_json({"file": str(target), "warnings": warnings})
    else:
        click.echo(f"Wrote {target}")
