"""Changes to the teams: who is in them, their numbers, and the rounds that they miss."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Entry, Event, PairingSystem, Section
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.results import REQUESTED_BYES, ByeKind
from tdtool.tournament.teams import Ban, Team, without_members
from tdtool.tournament.values import fold, parse_name


def find_team(section: Section, team_id: int) -> Team:
    for team in section.teams:
        if team.id == team_id:
            return team
    raise NotFound("That team is not in this section. Reload the page.")


def teams_by_number(section: Section) -> list[Team]:
    return sorted(section.teams, key=lambda team: team.number)


def in_no_team(section: Section) -> list[Entry]:
    members = {entry for team in section.teams for entry in team.members}
    return [entry for entry in section.by_number() if entry.id not in members]


def average_ratings(section: Section) -> dict[int, int | None]:
    """Of each team's first players, one a board, without the unrated; to a whole number, halves up."""
    ratings, averages = {entry.id: entry.rating for entry in section.entries}, dict[int, int | None]()
    for team in section.teams:
        rated = [rating for entry in team.members[: section.rules.teams.boards] if (rating := ratings[entry])]
        averages[team.id] = (2 * sum(rated) + len(rated)) // (2 * len(rated)) if rated else None
    return averages


def by_strength(section: Section) -> list[Team]:
    averages = average_ratings(section)
    return sorted(section.teams, key=lambda team: (-(averages[team.id] or 0), fold(team.name)))


def teams_from_clubs(event: Event, section: Section, *, several: bool) -> Section:
    """Players in no team join the one named after their club, strongest first; it is made if need be.

    With `several`, a new club gives as many full teams as it can, and the last has its reserves.
    """
    people, clubs = event.people_by_entry(), defaultdict[str, list[int]](list)
    for entry in in_ranking_order(event, in_no_team(section)):
        if club := people[entry.id].club:
            clubs[fold(club)].append(entry.id)
    if not clubs:
        raise BadInput("No player outside the teams has a club. Fill in the Club column on the Players tab.")
    boards, first_teams = section.rules.teams.boards, not section.teams
    for key, players in clubs.items():
        name, count = people[players[0]].club or "", min(len(players) // boards, len(ascii_uppercase))
        if known := next((team for team in section.teams if fold(team.name) == key), None):
            section = save_team(event, section, known.id, known.name, [*known.members, *players])
        elif several and count > 1:
            for index, letter in enumerate(ascii_uppercase[:count]):
                own = players[index * boards : (index + 1) * boards if index + 1 < count else None]
                section = save_team(event, section, None, f"{name} {letter}", own)
        else:
            section = save_team(event, section, None, name, players)
    return number_teams(section, by_strength(section)) if first_teams else section


def save_team(event: Event, section: Section, team_id: int | None, name: str, members: Sequence[int]) -> Section:
    """Add a team, which is numbered last, or change one. Its players leave any other team."""
    name, people = parse_name(name), event.people_by_entry()
    if any(fold(team.name) == fold(name) and team.id != team_id for team in section.teams):
        raise BadInput(f"There is a team called {name} already.")
    for entry in members:
        if members.count(section.entry(entry).id) > 1:
            raise BadInput(f"{people[entry].name} is in the list twice.")
    for each in section.rounds:
        for own, line_up in (side for match in each.matches for side in match.sides):
            if moved := [entry for entry in line_up if entry is not None and (entry in members) != (own == team_id)]:
                raise Conflict(
                    f"{people[moved[0]].name} is in the line-up of {find_team(section, own).name} in round "
                    f"{each.number}, and so stays on its list. Withdraw the player, or change that line-up first."
                )
    others = replace(section, teams=without_members(section.teams, set(members)))
    if team_id is not None:
        return _changed(others, team_id, lambda team: replace(team, name=name, members=tuple(members)))
    _check_open(section)
    last_id = max((team.id for team in section.teams), default=0)
    last_number = max((team.number for team in section.teams), default=0)
    return replace(others, teams=(*others.teams, Team(last_id + 1, name, last_number + 1, tuple(members))))


def remove_team(section: Section, team_id: int) -> Section:
    """Its players stay in the section."""
    team = find_team(section, team_id)
    if any(team_id in match.teams for each in section.rounds for match in each.matches):
        raise Conflict(f"{team.name} has been paired and cannot be removed. Withdraw it instead.")
    kept = (
        replace(each, number=each.number - (each.number > team.number), bans=_bans_without(each, team_id))
        for each in section.teams
        if each is not team
    )
    return replace(section, teams=tuple(kept))


def number_teams(section: Section, order: Iterable[Team]) -> Section:
    if section.rounds:
        raise Conflict("Teams can be numbered afresh only before round 1 is paired.")
    numbers = {team.id: number for number, team in enumerate(order, start=1)}
    return replace(section, teams=tuple(replace(team, number=numbers[team.id]) for team in section.teams))


def withdraw_team(section: Section, team_id: int, from_round: int | None) -> Section:
    """With no round, the team is brought back."""
    if from_round is not None:
        _check_to_come(section, from_round)
    return _changed(section, team_id, lambda team: replace(team, withdrawn_from=from_round))


def set_team_bye(section: Section, team_id: int, number: int, kind: ByeKind | None) -> Section:
    """With no `kind`, the request is taken back."""
    if kind and not section.system.is_swiss:
        raise BadInput("A round robin has no requested byes. Enter the missed match as a forfeit.")
    if kind and kind not in REQUESTED_BYES:
        raise BadInput("Only the pairing gives the odd team's bye.")
    _check_to_come(section, number)
    byes = {each: asked for each, asked in find_team(section, team_id).requested_byes.items() if each != number}
    return _changed(
        section, team_id, lambda team: replace(team, requested_byes=byes | ({number: kind} if kind else {}))
    )


def check_team_byes(section: Section, system: PairingSystem, planned: int | None) -> None:
    """That the byes which teams have asked for can still be given under these settings."""
    for team in section.teams if system.of_teams else ():
        last_bye = max((number for number in team.requested_byes if number >= section.next_round), default=0)
        if last_bye and (system.is_round_robin or last_bye > (planned or MAX_ROUNDS)):
            raise Conflict(f"{team.name} has asked for a bye in round {last_bye}. Take that back first.")


def keep_teams_apart(section: Section, one: int, other: int, last_round: int | None) -> Section:
    if find_team(section, one) is find_team(section, other):
        raise BadInput("Choose two different teams.")
    if last_round is not None:
        _check_to_come(section, last_round)
    ban = Ban(other, section.next_round, last_round)
    return _changed(let_teams_meet(section, one, other), one, lambda team: replace(team, bans=(*team.bans, ban)))


def let_teams_meet(section: Section, one: int, other: int) -> Section:
    section = _changed(section, one, lambda team: replace(team, bans=_bans_without(team, other)))
    return _changed(section, other, lambda team: replace(team, bans=_bans_without(team, one)))


def _bans_without(team: Team, other: int) -> tuple[Ban, ...]:
    return tuple(ban for ban in team.bans if ban.team != other)


def _changed(section: Section, team_id: int, change: Callable[[Team], Team]) -> Section:
    changed = change(find_team(section, team_id))
    return replace(section, teams=tuple(changed if team.id == team_id else team for team in section.teams))


def _check_open(section: Section) -> None:
    if section.system.is_round_robin and section.rounds:
        raise Conflict("A round robin cannot take more teams once it is paired. Unpair its rounds first.")


def _check_to_come(section: Section, number: int) -> None:
    if number <= sum(each.published for each in section.rounds):
        raise BadInput(f"Round {number} is already paired. Enter a forfeit there, or unpair it first.")
    if number > (section.planned_rounds or MAX_ROUNDS):
        raise BadInput(f"There is no round {number}.")
