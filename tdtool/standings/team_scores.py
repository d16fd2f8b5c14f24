"""Teams' match points and game points as tie-breaks see them. The rules for unplayed rounds are those of players."""

from collections.abc import Mapping
from dataclasses import replace

from tdtool.standings.scores import Edition, Scores
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.team_cards import TeamCard
from tdtool.tournament.team_tiebreaks import TeamScore


def team_scores(
    section: Section, cards: Mapping[int, TeamCard], edition: Edition, *, forfeits_played: bool
) -> dict[TeamScore, Scores]:
    rules = section.rules.teams
    system = PairingSystem.BERGER if section.system.is_round_robin else PairingSystem.DUTCH
    by_matches = replace(section, system=system, scoring=rules.match_scoring)
    by_games = replace(section, system=system, scoring=rules.game_scoring(section.scoring))
    matches = {team: [line.match for line in card] for team, card in cards.items()}
    game_points = {team: [line.game_points for line in card] for team, card in cards.items()}
    return {
        TeamScore.MATCH: Scores(by_matches, matches, edition, forfeits_played=forfeits_played),
        TeamScore.GAME: Scores(by_games, matches, edition, forfeits_played=forfeits_played, awarded=game_points),
    }
