"""Schools or clubs in an individual section, ranked by the scores of their best players."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from tdtool.standings.prizes.eligibility import out_of_the_running
from tdtool.standings.table import Standing, Standings
from tdtool.tournament.model import Event, Section
from tdtool.tournament.results import total
from tdtool.tournament.team_orders import decided_order
from tdtool.tournament.values import fold


@dataclass(frozen=True, slots=True)
class ClubStanding:
    rank: int
    last_rank: int
    name: str
    counted: list[Standing]
    points: Fraction
    values: tuple[Fraction, ...]  # for `added_tiebreaks`

    @property
    def place(self) -> str:
        return str(self.rank) if self.rank == self.last_rank else f"{self.rank}–{self.last_rank}"


def ranks_clubs(section: Section) -> bool:
    """Teams have their own standings, and points decide nothing in a knockout."""
    return bool(section.prizes.best_scores) and not (section.system.of_teams or section.system.knocks_out)


def added_tiebreaks(table: Standings) -> list[int]:
    """The positions of the section's tie-breaks that are added up for a club. A sum of places would say nothing."""
    return [at for at, each in enumerate(table.tiebreaks) if not (each.lower_first or each.method.among)]


def club_standings(event: Event, section: Section, table: Standings) -> list[ClubStanding]:
    """Among players with equal scores, those who stand higher count."""
    rules = section.prizes.best_scores
    if not (rules and ranks_clubs(section)):
        return []
    out, members = out_of_the_running(event, section), defaultdict(list)
    for row in table.rows:
        if row.person.club and row.entry.id not in out:
            members[fold(row.person.club)].append(row)
    teams, added = [], added_tiebreaks(table)
    for _, rows in sorted(members.items()):
        if len(rows) >= rules.fewest:
            counted = sorted(rows, key=lambda row: row.points, reverse=True)[: rules.counted]
            values = tuple(total(row.values[position].total for row in counted) for position in added)
            name = min(rows, key=lambda row: row.entry.id).person.club or ""
            teams.append((name, counted, total(row.points for row in counted), values))
    ranked: list[ClubStanding] = []
    for _, level in groupby(sorted(teams, key=lambda team: team[2:], reverse=True), key=lambda team: team[2:]):
        group, above = list(level), len(ranked)
        if order := decided_order(section, [name for name, *_ in group]):
            places = {name: place for place, name in enumerate(order, start=above + 1)}
            decided = (ClubStanding(places[team[0]], places[team[0]], *team) for team in group)
            ranked += sorted(decided, key=lambda club: club.rank)
        else:
            ranked += (ClubStanding(above + 1, above + len(group), *team) for team in group)
    return ranked
