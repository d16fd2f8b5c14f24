"""Changing a stored tournament's teams and line-ups."""

import random
from collections.abc import Sequence

from tdtool.actions.section_change import change_section
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import team_line_ups, team_roster
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import BYE_NAMES, count_of, listing
from tdtool.tournament.results import ByeKind
from tdtool.tournament.team_line_ups import Played
from tdtool.tournament.team_roster import find_team
from tdtool.tournament.teams import TeamMatch
from tdtool.tournament.values import tidy


def from_clubs(store: EventStore, ticket: Ticket, section_id: int, *, several: bool) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        changed = team_roster.teams_from_clubs(event, section, several=several)
        placed = len(team_roster.in_no_team(section)) - len(team_roster.in_no_team(changed))
        made = count_of(len(changed.teams) - len(section.teams), "new team")
        return changed, f"Put {count_of(placed, 'player')} into their clubs' teams ({made})"

    return change_section(store, ticket, section_id, "teams", edit)


def save(
    store: EventStore, ticket: Ticket, section_id: int, team_id: int | None, name: str, members: Sequence[int]
) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        changed = team_roster.save_team(event, section, team_id, name, members)
        return changed, f"{'Added' if team_id is None else 'Changed'} the team {tidy(name)}"

    return change_section(store, ticket, section_id, "teams", edit)


def remove(store: EventStore, ticket: Ticket, section_id: int, team_id: int) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        return team_roster.remove_team(section, team_id), f"Removed the team {find_team(section, team_id).name}"

    return change_section(store, ticket, section_id, "teams", edit)


def renumber(store: EventStore, ticket: Ticket, section_id: int, *, by_lot: bool) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        order = team_roster.by_strength(section)
        if by_lot:
            random.SystemRandom().shuffle(order)
        return team_roster.number_teams(section, order), f"Numbered the teams by {'lot' if by_lot else 'rating'}"

    return change_section(store, ticket, section_id, "teams", edit)


def withdraw(store: EventStore, ticket: Ticket, section_id: int, team_id: int, from_round: int | None) -> Stored:
    """With no round, the team is brought back."""

    def edit(_: Event, section: Section) -> tuple[Section, str]:
        name = find_team(section, team_id).name
        summary = f"Withdrew {name} from round {from_round} on" if from_round else f"Brought {name} back"
        return team_roster.withdraw_team(section, team_id, from_round), summary

    return change_section(store, ticket, section_id, "teams", edit)


def set_bye(
    store: EventStore, ticket: Ticket, section_id: int, team_id: int, number: int, kind: ByeKind | None
) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        summary = f"Round {number}: {BYE_NAMES[kind] if kind else 'no bye'} for {find_team(section, team_id).name}"
        return team_roster.set_team_bye(section, team_id, number, kind), summary

    return change_section(store, ticket, section_id, "teams", edit)


def keep_apart(
    store: EventStore, ticket: Ticket, section_id: int, teams: tuple[int, int], last_round: int | None
) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        return team_roster.keep_teams_apart(section, *teams, last_round), f"Keeping {_both(section, teams)} apart"

    return change_section(store, ticket, section_id, "teams", edit)


def let_meet(store: EventStore, ticket: Ticket, section_id: int, teams: tuple[int, int]) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        return team_roster.let_teams_meet(section, *teams), f"Letting {_both(section, teams)} meet"

    return change_section(store, ticket, section_id, "teams", edit)


def set_line_ups(
    store: EventStore, ticket: Ticket, section_id: int, number: int, match: TeamMatch, played: Played | None
) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        changed = team_line_ups.set_line_ups(event, section, number, match, played)
        names = event.names_by_entry()
        summary = f"Round {number}: changed the line-ups of {_both(section, match.teams)}"
        if absent := [team for team, line_up in match.sides if set(line_up) == {None}]:
            summary = f"Round {number}: match forfeited by {_both(section, absent)}"
        if results := team_line_ups.results_at_stake(event, section.round(number), match):
            summary += f" (was {listing(results)})"
        broken = [each.rstrip(".") for each in team_line_ups.out_of_order(section, match, names)]
        return changed, summary + (f". {listing(broken, 3)}" if broken else "")

    return change_section(store, ticket, section_id, "line-up", edit)


def _both(section: Section, teams: Sequence[int]) -> str:
    return " and ".join(find_team(section, team).name for team in teams)
