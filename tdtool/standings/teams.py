"""The teams' standings: the primary score, then each tie-break in turn on whoever is still tied."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdtool.standings.scores import EDITIONS, Edition, edition_on
from tdtool.standings.team_tiebreaks import TieBreaker, split, team_tiebreaks_of
from tdtool.tournament.model import Event, Section
from tdtool.tournament.team_cards import TeamCard, rounds_counted, team_cards, team_score
from tdtool.tournament.team_roster import teams_by_number
from tdtool.tournament.team_tiebreaks import TeamScore, TeamTieBreak
from tdtool.tournament.teams import Team


@dataclass(frozen=True, slots=True)
class TeamStanding:
    rank: int
    team: Team
    card: TeamCard
    points: dict[TeamScore, Fraction]
    values: tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class TeamStandings:
    round: int
    primary: TeamScore
    tiebreaks: Sequence[TeamTieBreak]
    edition: Edition
    rows: list[TeamStanding]
    unfinished: bool

    @property
    def heading(self) -> str:
        return f"{'during' if self.unfinished else 'after'} round {self.round}" if self.round else "before round 1"


def team_standings(
    event: Event, section: Section, through: int | None = None, tiebreaks: Sequence[TeamTieBreak] | None = None
) -> TeamStandings:
    """After a round; by default the last one with a result. A match gives match points once all its boards are in."""
    through = rounds_counted(section) if through is None else through
    tiebreaks = team_tiebreaks_of(section) if tiebreaks is None else tiebreaks
    cards, edition, primary = team_cards(section, through), edition_on(event.start), section.rules.teams.primary
    if edition.virtual_opponent:  # which was defined for players only
        edition = EDITIONS[1]
    points = {team: {which: team_score(section, card, which) for which in TeamScore} for team, card in cards.items()}
    teams = {team.id: team for team in teams_by_number(section)}
    groups, breaker = split(list(teams), lambda team: (points[team][primary],)), TieBreaker(section, cards, edition)
    columns = []
    for tiebreak in tiebreaks:
        groups, column = breaker.apply(tiebreak, groups)
        columns.append(column)
    rows: list[TeamStanding] = []
    for group in groups:
        rank = len(rows) + 1
        for team in sorted(group, key=lambda each: teams[each].number):
            rows.append(
                TeamStanding(rank, teams[team], cards[team], points[team], tuple(each[team] for each in columns))
            )
    unfinished = any(each.unfinished for each in section.rounds[:through])
    return TeamStandings(through, primary, tiebreaks, edition, rows, unfinished)
