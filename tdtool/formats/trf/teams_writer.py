"""The records that make a TRF file a team event's."""

from collections.abc import Iterator

from tdtool.formats.trf import layout
from tdtool.formats.trf.layout import UNAVAILABLE, points_field
from tdtool.pairing.teams import accelerated_teams
from tdtool.standings.team_tiebreaks import team_tiebreaks_of
from tdtool.standings.teams import team_standings
from tdtool.tournament.cards import Card, Line, cards
from tdtool.tournament.model import Event, Section
from tdtool.tournament.pairing_rules import Acceleration
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, Outcome
from tdtool.tournament.team_line_ups import walkovers
from tdtool.tournament.team_roster import average_ratings, teams_by_number
from tdtool.tournament.team_tiebreaks import TeamScore
from tdtool.tournament.teams import ColourType, LineUp, Team
from tdtool.tournament.values import tidy

TEAM_NAME_WIDTH = 32


def team_records(event: Event, section: Section) -> list[str]:
    """Those that follow the players."""
    return [*_teams(event, section), *_attendance(section), *_matches(section), *_unavailable(section)]


def players_cards(section: Section) -> dict[int, Card]:
    """A win against an empty board is a forfeit, not a bye.

    Rounds to come are left off: to an engine, one player's bye there would be the whole team's.
    """
    history = cards(section)
    for each in section.rounds:
        for bye in (bye for match in each.matches for bye in walkovers(match) if bye in each.byes):
            history[bye.entry][each.number - 1] = Line(each.number, Outcome.FORFEIT_WIN)
    return history


def _unavailable(section: Section) -> Iterator[str]:
    """TRF has no record for a player whom the team must do without, so it is a comment."""
    for number in range(section.next_round, (section.total_rounds or section.next_round) + 1):
        out = [each.id for each in section.by_number() if each.is_withdrawn_in(number) or number in each.requested_byes]
        if out:
            yield f"{UNAVAILABLE} {number}: {_players(section, tuple(out))}"


def settings(section: Section) -> Iterator[str]:
    rules, swiss = section.rules.teams, section.system.is_swiss
    yield f"082 {len(section.teams)}"
    yield f"092 Team: {'Swiss-System' if swiss else 'Round-Robin'}"
    yield f"192 {_type_code(section)}"
    first = "PTS" if swiss else f"{rules.primary}TS"  # only a Swiss's code names the primary score
    yield f"212 {','.join([first, *(each.code for each in team_tiebreaks_of(section))])}"
    yield f"352 {''.join(rules.board_colours.on(board)[0].upper() for board in range(1, rules.boards + 1))}"
    yield f"362 TW{points_field(rules.win)}   TD{points_field(rules.draw)}   TL{points_field(rules.loss)}"


def _type_code(section: Section) -> str:
    rules = section.rules.teams
    if section.system.is_round_robin:
        double = f"{'BERGER' if section.rules.plain_order else 'FIDE'}_TEAM_DOUBLEROUNDROBIN"
        return {1: "BERGER_TEAM_ROUNDROBIN", 2: double}.get(section.rules.cycles, "CUSTOM_TEAM_ROUNDROBIN")
    parts = [
        "FIDE_TEAM",
        "" if rules.colour_type is ColourType.NONE else f"TYPE{rules.colour_type.upper()}",
        *rules.scores_for_colours,
        "BAKU" * (section.rules.acceleration is Acceleration.BAKU),
    ]
    return "_".join(filter(None, parts))


def _players(section: Section, entries: LineUp) -> str:
    return " ".join("0000" if entry is None else f"{section.entry(entry).number:4}" for entry in entries)


def _teams(event: Event, section: Section) -> list[str]:
    """Record 310, and 013 for the programs that do not know it."""
    ratings, new, old = average_ratings(section), list[str](), list[str]()
    for row in sorted(team_standings(event, section, len(section.rounds)).rows, key=lambda row: row.team.number):
        team, members = row.team, _players(section, row.team.members)
        name = tidy(team.name)[:TEAM_NAME_WIDTH].ljust(TEAM_NAME_WIDTH)
        scores = " ".join(points_field(row.points[which], 6) for which in TeamScore)
        names = f"{name} {tidy(team.nickname):5.5}"
        new.append(f"310 {team.number:3} {names} {ratings[team.id] or 0:6} {scores} {row.rank:3}  {members}")
        old.append(f"013 {name}{members}")
    return [line.rstrip() for line in (*new, *old)]


def _attendance(section: Section) -> Iterator[str]:
    numbers, teams = section.competitor_numbers(), teams_by_number(section)
    last = max([section.total_rounds or section.next_round, *(n for team in teams for n in team.requested_byes)])
    for number in range(1, last + 1):
        missing = {team.number: _missing(section, team, number) for team in teams}
        for kind in REQUESTED_BYES:
            if named := [f"{team:4}" for team, own in missing.items() if own is kind]:
                yield f"240 {layout.BYE_LETTERS[kind]} {number:3} {' '.join(named)}"
    accelerated = accelerated_teams(section)
    for points, spans in layout.acceleration_fields([(team.number, accelerated.get(team.id, ())) for team in teams]):
        yield f"250 {points}      {spans}"
    for team in teams:
        for ban in team.bans:
            yield f"260 {ban.first_round:3} {ban.last_round or last:3} {team.number:4} {numbers[ban.team]:4}"


def _missing(section: Section, team: Team, number: int) -> ByeKind | None:
    if number >= section.next_round:
        return ByeKind.ZERO if team.is_withdrawn_in(number) else team.requested_byes.get(number)
    match = next((match for match in section.round(number).matches if team.id in match.teams), None)
    return ByeKind.ZERO if match is None else match.bye if match.black is None else None


def _matches(section: Section) -> Iterator[str]:
    teams, rules = {team.id: team for team in section.teams}, section.rules.teams
    for each in section.rounds:
        for match in (match for match in each.matches if match.black is not None):
            white, black = (teams[team].number for team in match.teams)
            there = [any(entry is not None for entry in line_up) for _, line_up in match.sides]
            for (team, line_up), other in zip(match.sides, (black, white), strict=True):
                if any(line_up) and not _is_in_order(teams[team], line_up):
                    yield f"300 {each.number:3} {teams[team].number:3} {other:3} {_players(section, line_up)}"
            if not all(there):
                yield f"330 {''.join('+' if side else '-' for side in there)} {each.number:3} {white:3} {black:3}"
    if section.system.is_swiss:
        odd = (
            next((teams[m.white].number for m in each.matches if m.black is None and m.bye is ByeKind.PAIRING), 0)
            for each in section.rounds
        )
        worth = (rules.match_scoring.pairing_bye, rules.game_scoring(section.scoring).pairing_bye)
        yield " ".join(["320", *(points_field(points) for points in worth), *(f"{team:03}" for team in odd)])


def _is_in_order(team: Team, line_up: LineUp) -> bool:
    return list(line_up) == [entry for entry in team.members if entry in line_up]
