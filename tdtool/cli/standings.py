from dataclasses import replace
from pathlib import Path

import click

from tdtool.cli import teams
from tdtool.cli.output import json_option, print_json, print_report, print_warnings
from tdtool.cli.source import Directions, file_argument, load_section, reading_options, section_option
from tdtool.formats.reports import standings_report
from tdtool.formats.team_reports import team_standings_report
from tdtool.standings import table
from tdtool.standings.teams import team_standings
from tdtool.standings.tiebreaks import TieBreak, parse_tiebreak, tiebreaks_of
from tdtool.tournament.team_tiebreaks import parse_team_tiebreak
from tdtool.tournament.values import MAX_RATING


@click.command()
@file_argument
@click.option("--tiebreaks", "codes", metavar="CODES", help="In order, as in BH/C1,BH,SB.  [default: the file's]")
@click.option("--unrated-as", type=click.IntRange(1, MAX_RATING), metavar="RATING", help="For rating tie-breaks.")
@section_option
@reading_options
@json_option
def standings(
    file: Path, codes: str | None, unrated_as: int | None, wanted: str | None, directions: Directions, as_json: bool
) -> None:
    """Rank the players by points and tie-breaks."""
    asked = (
        None
        if codes is None
        else [code.strip() for code in codes.split(",") if code.strip().upper() not in ("", "PTS")]
    )
    event, section = load_section(file, directions, wanted)
    if unrated_as:
        section = replace(section, ranking=replace(section.ranking, unrated_as=unrated_as))
    team_table, for_teams = None, None
    if section.system.of_teams:
        asked, for_teams = (None, None) if asked is None else teams.share_codes(asked)
        own = None if for_teams is None else [parse_team_tiebreak(code) for code in for_teams]
        team_table = team_standings(event, section, tiebreaks=own)
    tiebreaks = tiebreaks_of(section) if asked is None else [parse_tiebreak(code) for code in asked]
    ranked = table.standings(event, section, tiebreaks=tiebreaks)
    print_warnings(ranked.warnings)
    if not as_json:
        if team_table:
            print_report(team_standings_report(section, team_table), event.title(section))
        print_report(standings_report(ranked, places=True), event.title(section))
        return
    keyed = list(zip(asked or [each.code for each in tiebreaks], tiebreaks, strict=True))
    rows = [
        {
            "rank": row.rank,
            "no": row.entry.number,
            "name": row.person.name,
            "rating": row.entry.rating,
            "points": row.points,
            "tiebreaks": _values(keyed, ranked, row),
        }
        for row in ranked.rows
    ]
    unranked = [{"no": row.entry.number, "name": row.person.name, "note": row.note} for row in ranked.unranked]
    more = {"teams": teams.standings_json(team_table, for_teams)} if team_table else {}
    print_json({"round": ranked.round, "standings": rows, "unranked": unranked, **more})


def _values(keyed: list[tuple[str, TieBreak]], ranked: table.Standings, row: table.Standing) -> dict[str, object]:
    """By the codes as they were written. One that could not be applied has no value."""
    values = iter(row.values)
    return {key: next(values).shown if tiebreak in ranked.tiebreaks else None for key, tiebreak in keyed}
