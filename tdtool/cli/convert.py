from dataclasses import replace
from pathlib import Path

import click

from tdtool.actions.files import choose_section, save
from tdtool.cli.output import json_option, print_json, print_warnings, say
from tdtool.cli.source import FILE, Directions, load_file, reading_options, section_option
from tdtool.errors import BadInput
from tdtool.formats.exports import WHOLE_EVENT, Export, check_format, export
from tdtool.formats.federation.fide_report import Edition
from tdtool.formats.federation.files import ReportFile, fide_file, uschess_file
from tdtool.formats.federation.finding import Weight, sentences
from tdtool.formats.federation.official_ratings import systems_of
from tdtool.tournament.listed import FIDE, LIST_NAMES, USCHESS
from tdtool.tournament.model import Event, Section
from tdtool.tournament.periods import Period, parse_period

USCHESS_REPORT = "zip"


@click.command()
@click.argument("source", metavar="IN", type=FILE)
@click.argument("target", metavar="OUT", type=FILE)
@section_option
@reading_options
@click.option(
    "--edition",
    type=click.Choice([each.value for each in Edition]),
    help="Make the .trf FIDE's rating report, in this edition.",
)
@click.option("--period", "month", metavar="YYYY-MM", help="Put only this month's games in a rating report.")
@json_option
def convert(
    source: Path,
    target: Path,
    wanted: str | None,
    edition: str | None,
    month: str | None,
    directions: Directions,
    as_json: bool,
) -> None:
    """Write the tournament IN in the format of OUT's extension: .xlsx .csv .trf .json .html .pgn

    A .zip is US Chess's rating report.
    """
    extension = target.suffix.lower().removeprefix(".")
    if extension != USCHESS_REPORT:
        check_format(extension)
    if edition and extension != "trf":
        raise BadInput("--edition is for a .trf file.")
    if month and not (edition or extension == USCHESS_REPORT):
        raise BadInput("--period is for a rating report: a .trf with --edition, or a .zip.")
    period, reading = parse_period(month) if month else None, load_file(source, directions)
    if target.exists() and target.samefile(source):
        raise BadInput(f"{target}: it is the file being read. Give OUT another name.")
    if edition:
        written = _for_fide(reading.event, wanted, Edition(edition), period)
    elif extension == USCHESS_REPORT:
        written = _for_uschess(reading.event, wanted, period)
    else:
        written = _plainly(reading.event, wanted, extension)
    save(target, written.data)
    warnings = reading.warnings + written.warnings
    print_warnings(warnings)
    if as_json:
        print_json({"file": str(target), "warnings": warnings})
    else:
        say(f"Wrote {target}")


def _plainly(event: Event, wanted: str | None, extension: str) -> Export:
    section = event.sections[0] if wanted is None and extension in WHOLE_EVENT else choose_section(event, wanted)
    if wanted is not None and extension in WHOLE_EVENT:
        event = event.only(section)
    return export(event, section, extension)


def _for_fide(event: Event, wanted: str | None, edition: Edition, period: Period | None) -> Export:
    section = choose_section(event, wanted)
    return _with_findings(fide_file(_rated_by(FIDE, event, [section]), section.id, edition, period))


def _for_uschess(event: Event, wanted: str | None, period: Period | None) -> Export:
    event = event if wanted is None else event.only(choose_section(event, wanted))
    return _with_findings(uschess_file(_rated_by(USCHESS, event, list(event.sections)), period))


def _rated_by(federation: str, event: Event, sections: list[Section]) -> Event:
    """Most files do not say who rates them, and then asking for the report does."""
    if not any(systems_of(section, federation) for section in sections):
        for section in sections:
            event = event.with_section(replace(section, rating_systems=(*section.rating_systems, federation)))
    return event


def _with_findings(report: ReportFile) -> Export:
    rejected = [each for each in report.findings if each.weight is Weight.REJECTED]
    others = (each for each in report.findings if each.weight is not Weight.REJECTED)
    grave = [f"{LIST_NAMES[rejected[0].federation]} would reject this: {text}" for text in sentences(rejected)]
    return Export(report.data, grave + sentences(others))
