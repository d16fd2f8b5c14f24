"""FIDE's team Swiss by gacrux, in a child process that can be stopped."""

from typing import Any

from tdtool.outside.gacrux_process import GacruxProcess, accelerated, counts_as_played, letter, points
from tdtool.pairing.interface import Competitor, Field, Pairing
from tdtool.pairing.teams import reasons, swiss
from tdtool.pairing.teams.why_not import why_not
from tdtool.tournament.cards import Line
from tdtool.tournament.pairing_record import Reason
from tdtool.tournament.results import Colour
from tdtool.tournament.teams import ColourType

COLOUR_TYPES = {ColourType.A: "typea", ColourType.B: "typeb", ColourType.NONE: "nocolor"}
# gacrux takes a match's game points as given only if the match lists a game. One on no board serves them all.
NO_GAME = {"id": 1, "round": 1, "board": 0, "played": False, "white": {"cid": 0, "result": "Z"}, "black": None}


class GacruxTeams(GacruxProcess):
    def pair(self, field: Field) -> Pairing:
        swiss.check_field(field)
        return self._paired(field, _tournament(field), swiss.no_legal_pairing)

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        return reasons.explain(field, pairing, entry)

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        return why_not(field, pairing, first, second, self.pair)


def _tournament(field: Field) -> dict[str, Any]:
    rules = field.rules.teams
    scores = rules.scores_for_colours
    whole = rules.game_scoring(field.scoring)
    byes = {"FG": whole.win, "HG": whole.draw, "ZG": whole.absence, "PG": whole.pairing_bye}
    return {
        "teamTournament": True,
        "teamSize": rules.boards,
        "pairingSystem": ["fideteam", COLOUR_TYPES[rules.colour_type], "+".join(scores).lower()],
        "numRounds": swiss.rounds_in_all(field),
        "scoreSystem": {"game": points(field.scoring), "match": points(rules.match_scoring) | byes},
        "gameList": [NO_GAME],
        "matchList": _matches(field),
        "accelerated": accelerated(field, "matchPoints"),
    }


def _matches(field: Field) -> list[dict[str, Any]]:
    places, teams = field.places(), field.by_entry()

    def side(team: Competitor, index: int) -> dict[str, Any]:
        return {"cid": places[team.entry], "result": letter(team.card[index]), "gpoints": team.game_points[index]}

    def match(team: Competitor, line: Line) -> dict[str, Any]:
        return {
            "round": line.round,
            "played": counts_as_played(line),
            "games": [NO_GAME["id"]],
            "white": side(team, line.round - 1),
            "black": None if line.opponent is None else side(teams[line.opponent], line.round - 1),
        }

    return [match(team, line) for team in field.competitors for line in team.card if line.colour is not Colour.BLACK]
