import datetime
from pathlib import Path

import click

from tdtool.cli.output import json_option, print_json, print_report, print_warnings
from tdtool.cli.source import Directions, file_argument, load_section, reading_options, section_option
from tdtool.formats.rating_reports import ratings_report
from tdtool.rating.change import full_note
from tdtool.rating.names import SYSTEMS
from tdtool.rating.systems import rate_section
from tdtool.tournament.fields import MAX_K


@click.command()
@file_argument
@click.option("--system", required=True, type=click.Choice(list(SYSTEMS)), help="The rating system.")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Use the rules of this day.  [default: the event's start, else today]",
)
@click.option("--k", type=click.IntRange(1, MAX_K), help="Use this K for every player.")
@click.option("--bonus", type=click.IntRange(0, 100), help="Use this bonus threshold for US Chess.")
@section_option
@reading_options
@json_option
def rate(
    file: Path,
    system: str,
    date: datetime.datetime | None,
    k: int | None,
    bonus: int | None,
    wanted: str | None,
    directions: Directions,
    as_json: bool,
) -> None:
    """Compute each player's rating change."""
    event, section = load_section(file, directions, wanted)
    rated = rate_section(event, section, system, day=date.date() if date else None, k=k, bonus=bonus)
    print_warnings(rated.warnings)
    if not as_json:
        print_report(ratings_report(rated), event.title(section))
        return
    rows = [
        {
            "no": player.entry.number,
            "name": player.person.name,
            "before": player.rating.before,
            "after": player.rating.after,
            "change": player.rating.change,
            "k": player.rating.k,
            "games": len(player.rating.games),
            "note": full_note(player.rating) or None,
            "exact": player.rating.exact,
            "bonus": player.rating.bonus,
            "floor": player.rating.floor,
            "deviation": player.rating.deviation,
            "volatility": player.rating.volatility,
            "assumed": dict(player.rating.assumed),
        }
        for player in rated.players
    ]
    print_json({"system": system, "players": rows})
