"""The schools, clubs or teams that tie-breaks leave level."""

from dataclasses import dataclass
from itertools import groupby

from tdtool.standings.prizes.best_scores import club_standings, ranks_clubs
from tdtool.standings.table import standings
from tdtool.standings.teams import TeamStandings, team_standings
from tdtool.tournament.model import Event, Section
from tdtool.tournament.team_orders import decided_order


@dataclass(frozen=True, slots=True)
class TeamTie:
    first: int
    names: list[str]  # best first, once it is decided
    decided: bool

    @property
    def places(self) -> str:
        return f"{self.first}–{self.first + len(self.names) - 1}"


def team_ties(event: Event, section: Section) -> list[TeamTie]:
    if section.system.of_teams:
        return ties_in(section, team_standings(event, section))
    clubs = club_standings(event, section, standings(event, section)) if ranks_clubs(section) else []
    return _ties(section, [(club.name, (club.points, club.values)) for club in clubs])


def ties_in(section: Section, table: TeamStandings) -> list[TeamTie]:
    return _ties(section, [(row.team.name, row.rank) for row in table.rows])


def _ties(section: Section, rows: list[tuple[str, object]]) -> list[TeamTie]:
    """`rows` are the names, best first, each with what is equal in a tie."""
    if not section.rounds_begun:
        return []
    ties, first = [], 1
    for _, level in groupby(rows, key=lambda row: row[1]):
        names = [name for name, _ in level]
        if len(names) > 1:
            order = decided_order(section, names)
            ties.append(TeamTie(first, order or names, order is not None))
        first += len(names)
    return ties
