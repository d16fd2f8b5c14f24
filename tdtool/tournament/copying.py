"""Last time's event as the start of this time's."""

import datetime
from dataclasses import replace

from tdtool.tournament.club_night import Evening
from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.evenings import is_season
from tdtool.tournament.ladder import ladder
from tdtool.tournament.model import Decisions, Entry, Event, Numbering, Section
from tdtool.tournament.numbering import renumbered
from tdtool.tournament.quads import joined_quads
from tdtool.tournament.roster import number_as_drawn
from tdtool.tournament.time_control import without_merged_clocks


def copy_of(event: Event, name: str, day: datetime.date, *, with_players: bool) -> Event:
    """The same sections and settings, with nothing played, asked for or decided."""
    event = joined_quads(event)
    sections = tuple(_unplayed(section, with_players=with_players) for section in event.sections)
    entered = {entry.person for section in sections for entry in section.entries}
    people = tuple(person for person in event.people if person.id in entered)
    copy = replace(event, name=name, start=day, end=None, people=people, sections=sections)
    for old, section in zip(event.sections, sections, strict=True):
        if is_season(old) and section.entries:  # the new season starts from the ladder as it ended
            copy = number_as_drawn(copy, section.id, [entry for entry in ladder(old) if entry in section.numbers()])
        else:
            copy = renumbered(copy, section.id)
    return copy


def _unplayed(section: Section, *, with_players: bool) -> Section:
    entries = tuple(_afresh(entry) for entry in section.entries if with_players and entry.replaces is None)
    kept = {entry.id for entry in entries}
    apart = (
        replace(group, entries=tuple(entry for entry in group.entries if entry in kept))
        for group in section.forbidden_pairs
    )
    return replace(
        section,
        numbering=Numbering.RATING,
        round_dates=(),
        time_control=without_merged_clocks(section.time_control),
        forbidden_pairs=tuple(group for group in apart if len(group.entries) > 1),
        decisions=Decisions(),
        entries=entries,
        rounds=(),
        evening=Evening(),
        details=section.details.afresh(),
        prizes=section.prizes.afresh(),
        teams=tuple(team.afresh() for team in section.teams if with_players),
        rounds_known=True,
        kept_records=(),
    )


def _afresh(entry: Entry) -> Entry:
    return replace(
        entry,
        requested_byes={},
        withdrawn_from=None,
        virtual_points=(),
        checked_in=False,
        fee=Fee(),
        expelled=False,
        waived=(),
        prize_terms=None,
        kept_records=(),
    )
