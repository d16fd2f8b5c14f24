"""The top of a section's table, alike for players and for teams."""

from dataclasses import dataclass
from fractions import Fraction

from tdtool.standings.table import Standings, standings
from tdtool.standings.teams import team_standings
from tdtool.tournament.model import Event, Section
from tdtool.tournament.team_roster import average_ratings


@dataclass(frozen=True, slots=True)
class Competing:
    """A player, or a team. `id` is the entry's or the team's."""

    id: int
    number: int
    name: str
    rating: int | None
    points: Fraction
    rank: int


def ranked(event: Event, section: Section, table: Standings | None = None) -> list[Competing]:
    """Best first, without those who can have no place. `table` saves ranking the players again."""
    if section.system.of_teams:
        teams, ratings = team_standings(event, section), average_ratings(section)
        return [
            Competing(row.team.id, row.team.number, row.team.name, ratings[row.team.id], points, row.rank)
            for row in teams.rows
            for points in [row.points[teams.primary]]
        ]
    rows = (table or standings(event, section)).rows
    return [
        Competing(row.entry.id, row.entry.number, row.person.name, row.entry.rating, row.points, row.rank)
        for row in rows
        if not row.entry.house
    ]
