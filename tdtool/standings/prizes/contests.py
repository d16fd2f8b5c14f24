"""The rankings that prizes go by: players, upsets, clubs and teams."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from tdtool.standings.prizes.best_scores import ClubStanding
from tdtool.standings.prizes.cash import Ranking
from tdtool.standings.prizes.eligibility import has_left
from tdtool.standings.prizes.team_ties import ties_in
from tdtool.standings.table import Standing, Standings
from tdtool.standings.teams import team_standings
from tdtool.tournament.model import Event, Section
from tdtool.tournament.results import Colour, Outcome
from tdtool.tournament.values import fold

Payee = int | str  # an entry, or a team's name


@dataclass(frozen=True, slots=True)
class Contender:
    number: int  # tells it from the others in its ranking
    name: str
    players: tuple[int, ...]  # its entry, or those of a team
    place: str
    points: Fraction
    row: Standing | None = None  # None for a team
    feat: str = ""  # what ranks it, where its score does not

    @property
    def team(self) -> str:
        return "" if self.row else self.name

    @property
    def payee(self) -> Payee:
        return payee_of(self.players[0], self.team)


@dataclass(frozen=True, slots=True)
class Contenders:
    by_number: dict[int, Contender]
    ranking: Ranking


def payee_of(entry: int, team: str) -> Payee:
    return fold(team) or entry


def player(row: Standing, feat: str = "") -> Contender:
    return Contender(row.entry.number, row.person.name, (row.entry.id,), row.place, row.points, row, feat)


def goes_by_points(section: Section, table: Standings) -> bool:
    return not (section.system.knocks_out or table.rule)


def by_score(section: Section, table: Standings, rows: Sequence[Standing]) -> Contenders:
    """Where points do not rank the players, only those who share a place are tied."""
    by_points = goes_by_points(section, table)
    return _ranked((player(row), row.points if by_points else row.rank, row.rank) for row in rows)


def by_upset(event: Event, section: Section, rows: Sequence[Standing]) -> Contenders:
    """Each player's win over the board against the opponent who was rated furthest above them."""
    ratings, best = {entry.id: entry.rating for entry in event.entries().values()}, dict[int, tuple[int, str]]()
    for each in section.rounds:
        for game in each.games:
            for colour, own, other in ((Colour.WHITE, game.white, game.black), (Colour.BLACK, game.black, game.white)):
                low, high = ratings[own], ratings[other]
                won = game.result and game.result.of(colour) is Outcome.WIN and game.counts
                if won and low and high and high - low > best.get(own, (0, ""))[0]:
                    best[own] = high - low, f"Beat a {high} in round {each.number}: {high - low} points higher"
    winners = sorted((row for row in rows if row.entry.id in best), key=lambda row: -best[row.entry.id][0])
    gaps: Mapping[int, int] = {entry: gap for entry, (gap, _) in best.items()}
    return _ranked((player(row, best[row.entry.id][1]), gaps[row.entry.id], row.rank) for row in winners)


def by_club(clubs: Sequence[ClubStanding]) -> Contenders:
    """Numbered in alphabetical order."""
    numbers = {name: number for number, name in enumerate(sorted((club.name for club in clubs), key=fold), start=1)}
    return _ranked(
        (
            Contender(numbers[club.name], club.name, tuple(r.entry.id for r in club.counted), club.place, club.points),
            club.points,
            club.rank,
        )
        for club in clubs
    )


def by_team(event: Event, section: Section) -> Contenders:
    table = team_standings(event, section)
    expelled = {entry.id for entry in section.entries if entry.expelled}
    found = []
    ranks: dict[str, int] = {}
    for tie in ties_in(section, table):
        ranks |= {name: rank for rank, name in enumerate(tie.names, start=tie.first) if tie.decided}
    for row in sorted(table.rows, key=lambda row: ranks.get(row.team.name, row.rank)):
        team, points, rank = row.team, row.points[table.primary], ranks.get(row.team.name, row.rank)
        players = tuple(entry for entry in team.members if entry not in expelled)
        if players and (section.prizes.withdrawn_win or not has_left(section, team.withdrawn_from)):
            found.append((Contender(team.number, team.name, players, str(rank), points), points, rank))
    return _ranked(found)


def _ranked(rows: Iterable[tuple[Contender, Fraction | int, int]]) -> Contenders:
    """From each contender, best first, with what is equal in a tie for cash and what is equal in a shared place."""
    listed = list(rows)
    ranking = [
        [[row[0].number for row in level] for _, level in groupby(score, key=lambda row: row[2])]
        for _, score in groupby(listed, key=lambda row: row[1])
    ]
    return Contenders({row[0].number: row[0] for row in listed}, ranking)
