from pathlib import Path

import click

from tdtool.cli.output import json_option, print_json, print_warnings
from tdtool.cli.source import file_argument, load_section, print_report, section_option
from tdtool.formats.reports import standings_report
from tdtool.standings import table
from tdtool.standings.tiebreaks import parse_tiebreak


@click.command()
@file_argument
@click.option("--tiebreaks", "codes", metavar="CODES", help="In order, as in BH/C1,BH,SB.  [default: the file's]")
@section_option
@json_option
def standings(file: Path, codes: str | None, wanted: str | None, as_json: bool) -> None:
    """Rank the players by points and tie-breaks."""
    asked = (
        None
        if codes is None
        else [code.strip() for code in codes.split(",") if code.strip().upper() not in ("", "PTS")]
    )
    tiebreaks = None if asked is None else [parse_tiebreak(code) for code in asked]
    event, section = load_section(file, wanted)
    ranked = table.standings(event, section, tiebreaks=tiebreaks)
    print_warnings(ranked.warnings)
    if not as_json:
        print_report(event.title(section), standings_report(ranked))
        return
    keys = asked or [each.code for each in ranked.tiebreaks]
    rows = [
        {
            "rank": row.rank,
            "no": row.entry.number,
            "name": row.person.name,
            "rating": row.entry.rating,
            "points": row.points,
            "tiebreaks": {key: value.total for key, value in zip(keys, row.values, strict=True)},
        }
        for row in ranked.rows
    ]
    print_json({"round": ranked.round, "standings": rows})
