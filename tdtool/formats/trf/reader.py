"""Reading TRF: the event's details, and putting together what the other modules here read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.assembly import assemble
from tdtool.formats.double_rounds import folded
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.reading import Reading
from tdtool.formats.trf import layout
from tdtool.formats.trf import settings as trf_settings
from tdtool.formats.trf import teams as trf_teams
from tdtool.formats.trf.dates import birth_in, read_dates
from tdtool.formats.trf.keeping import with_kept_records
from tdtool.formats.trf.lines import Record, Records, code_of, lines_under, records_in
from tdtool.formats.trf.players import in_columns, player_rows
from tdtool.tournament.model import Event, Section
from tdtool.tournament.values import MAX_TEXT, tidy

CUT_OFF = "It may be cut off."
FIELD_ENDS = {layout.PLAYER_FIELDS[key].stop for key in ("name", "rating", "federation", "fide_id", "born")}


def read_trf(text: str, name: str, source: str, inquiry: Inquiry) -> Reading:
    warnings: list[str] = []
    listed = records_in(text, warnings)
    records: Records = defaultdict(list)
    for record in listed:
        records[code_of(record[1])].append(record)
    players = in_columns(records["001"], warnings)
    if not players:
        raise BadInput(f"it has no player records (001). {CUT_OFF}")
    dates, orders = read_dates(records, [each.born for each in players], inquiry, warnings)
    rows = player_rows(players, partial(birth_in, orders), source, warnings)
    warnings += _shortfalls(records, rows)
    if not text.endswith(("\r", "\n")) and _ends_early(listed):
        warnings.append(f"The file ends in the middle of {listed[-1][0]}. {CUT_OFF}")
    teams = trf_teams.take_team_records(records)
    section, system_known = trf_settings.read_settings(records, rows, warnings)
    section = replace(section, round_dates=dates.rounds)
    rules = section.rules
    _before_penalties(rows, section)
    system_known |= bool(teams and teams.declared)
    section = assemble(section, rows, warnings, system_known=system_known, inquiry=inquiry)
    if rules.games == 2:  # whose halves look like a further cycle
        section = folded(replace(section, rules=rules))
    section = trf_teams.with_teams(section, teams, warnings) if teams else section
    details: dict[str, Any] = {attribute: _text(records, code) for code, attribute in layout.TEXT_RECORDS.items()}
    event = Event(
        **{**details, "name": details["name"] or name},
        start=dates.start,
        end=dates.end,
        deputies=tuple(deputy for _, line in records["112"] if (deputy := tidy(line[4:])[:MAX_TEXT])),
        people=tuple({row.person.id: row.person for row in rows}.values()),
        sections=(section,),
    )
    unread = teams.about_teams if teams and not section.teams else ()
    return Reading(with_kept_records(event, listed, unread, warnings), warnings)


def _shortfalls(records: Records, rows: Sequence[PlayerRow]) -> Iterator[str]:
    """Records 062, 072 and 082 count what the file should have."""
    found = {
        "062": ("players", len(rows)),
        "072": ("rated players", sum(row.entry.rating is not None for row in rows)),
        "082": ("teams", max(len(records["013"]), len(records["310"]))),
    }
    stated = {code: int(digits[0]) for code in found if (digits := re.match(r"\d{1,5}", _text(records, code)))}
    if "062" in stated:  # the better witness: programs differ on who is rated
        stated.pop("072", None)
    numbers = {None, *(row.entry.number for row in rows)}
    for code, count in stated.items():
        what, have = found[code]
        if count > have:
            shortfall = f"Record {code} gives {count} {what} but the file has {have}"
            if code == "062" and any(line.opponent not in numbers for row in rows for line in row.lines):
                raise BadInput(f"{shortfall}, and some opponents are missing. {CUT_OFF}")
            yield f"{shortfall}. {CUT_OFF}"


def _ends_early(listed: Sequence[Record]) -> bool:
    """Whether the last line is a player's and lacks what all the others have. Past the points, the games show it."""
    last = listed[-1][1]
    shortest = min((len(line) for _, line in listed[:-1] if line.startswith("001")), default=0)
    if not last.startswith("001") or len(last) >= min(layout.POINTS.stop, shortest):
        return False
    return shortest >= layout.POINTS.stop or (len(last) > min(FIELD_ENDS) and len(last) not in FIELD_ENDS)


def _before_penalties(rows: list[PlayerRow], section: Section) -> None:
    """The points column has them taken off, and is compared with the results."""
    for each in section.decisions.penalties:
        row = rows[each.entry - 1]
        row.stated_points = None if row.stated_points is None else row.stated_points + each.points


def _text(records: Records, code: str) -> str:
    return next((tidy(line[4:])[:MAX_TEXT] for _, line in lines_under(records, code)), "")
