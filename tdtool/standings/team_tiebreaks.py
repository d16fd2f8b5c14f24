"""The tie-breaks of teams (handbook C.07, articles 12 and 13, and those of players applied to teams)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby, zip_longest

from tdtool.standings.direct_encounter import direct_encounter
from tdtool.standings.opposition import buchholz, sonneborn_berger
from tdtool.standings.own_record import wins
from tdtool.standings.scores import Edition, Rule, Scores
from tdtool.standings.team_scores import team_scores
from tdtool.standings.values import PLAIN, Modifiers
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.results import ZERO, ByeKind, total
from tdtool.tournament.team_cards import TeamCard, TeamLine
from tdtool.tournament.team_tiebreaks import TeamScore, TeamTieBreak, parse_team_tiebreak

Groups = list[list[int]]  # teams that are level, best group first
Key = tuple[Fraction, ...]  # higher is better

USUAL = {
    PairingSystem.TEAM_SWISS: ("MPvGP", "BH/C1", "EMGSB", "EDE"),
    PairingSystem.TEAM_BERGER: ("MPvGP", "EDE", "SB", "BC"),
}
# 13.3.2: what goes on to part two teams that the direct encounter leaves level.
AFTER_ENCOUNTER = {"EDE": (), "EDEBT": ("BC", "TBR"), "EDEBB": ("BC", "BBE"), "EDET": ("TBR",), "EDEB": ("BBE",)}
ORDERS = ("DE", *AFTER_ENCOUNTER, "TBR", "BBE")  # these give an order among the tied, and no number
AS_FOR_PLAYERS: dict[str, Rule] = {"BH": buchholz, "SB": sonneborn_berger, "WIN": wins}
BY_BOARDS: dict[str, Callable[[Sequence[Fraction]], Key]] = {
    "BC": lambda boards: (-total(board * points for board, points in enumerate(boards, start=1)),),
    "TBR": tuple,
    "BBE": lambda boards: tuple(accumulate(boards[:-1]))[::-1],
}


def team_tiebreaks_of(section: Section) -> list[TeamTieBreak]:
    return [parse_team_tiebreak(code) for code in section.rules.teams.tiebreaks or USUAL[section.system]]


def split(tied: Sequence[int], key: Callable[[int], Key]) -> Groups:
    return [list(level) for _, level in groupby(sorted(tied, key=key, reverse=True), key=key)]


class TieBreaker:
    """Applies tie-breaks to the teams of one section after one round."""

    def __init__(self, section: Section, cards: Mapping[int, TeamCard], edition: Edition) -> None:
        self._cards, self._primary, self._boards = cards, section.rules.teams.primary, section.rules.teams.boards
        self._scores = cache(lambda played: team_scores(section, cards, edition, forfeits_played=played))

    def apply(self, tiebreak: TeamTieBreak, groups: Groups) -> tuple[Groups, dict[int, Fraction]]:
        """The groups split further, and each team's value. An order's is a place among the tied, 0 if it is level."""
        scores: dict[TeamScore, Scores] = self._scores(tiebreak.forfeits_played)
        if tiebreak.kind == "BC":
            counts = {team: self._by_boards("BC", card) for team, card in self._cards.items()}
            # 12.1: fewer points would give a lower count, so it is only for teams level on game points.
            level = [len({scores[TeamScore.GAME].points[team] for team in tied}) == 1 for tied in groups]
            parts = [
                split(tied, counts.__getitem__) if fair else [tied] for tied, fair in zip(groups, level, strict=True)
            ]
            return [part for each in parts for part in each], {team: -count[0] for team, count in counts.items()}
        if tiebreak.kind not in ORDERS:
            values = self._values(tiebreak, scores)
            return [part for tied in groups for part in split(tied, lambda team: (values[team],))], values
        places, ordered = dict[int, Fraction](), []
        for tied in groups:
            found = self._order(tiebreak, scores, tied)
            for part, place in zip(found, accumulate(map(len, found), initial=1), strict=False):
                places |= dict.fromkeys(part, Fraction(place if len(found) > 1 else 0))
            ordered += found
        return ordered, places

    def _values(self, tiebreak: TeamTieBreak, scores: Mapping[TeamScore, Scores]) -> dict[int, Fraction]:
        kind, primary, secondary = tiebreak.kind, scores[self._primary], scores[self._primary.other]
        if kind == "MPvGP":
            return {team: secondary.total(team) for team in self._cards}
        if kind == "SSSC":
            # 13.4: Buchholz is divided by the most that a team can score in all, over the most in one match.
            matches = (sum(line.outcome is not ByeKind.REST for line in card) for card in primary.cards.values())
            divisor = max(max(matches, default=0) * primary.section.scoring.win // secondary.section.scoring.win, 1)
            return {
                team: secondary.total(team) + buchholz(primary, team, PLAIN).total / divisor for team in self._cards
            }
        cut = Modifiers(low=tiebreak.cut)
        if kind in AS_FOR_PLAYERS:
            own = scores[TeamScore.MATCH if kind == "WIN" else tiebreak.score or self._primary]
            return {team: AS_FOR_PLAYERS[kind](own, team, cut).total for team in self._cards}
        # 13.2: the opponents' totals in one score, with what was won against them in another.
        opponents, own = (scores[TeamScore(f"{letter}P")] for letter in kind[1:3])
        return {team: sonneborn_berger(opponents, team, cut, own).total for team in self._cards}

    def _order(self, tiebreak: TeamTieBreak, scores: Mapping[TeamScore, Scores], tied: list[int]) -> Groups:
        kind = tiebreak.kind
        if kind == "DE":
            return direct_encounter(scores[tiebreak.score or self._primary], tied)
        if kind in BY_BOARDS:
            return split(tied, lambda team: self._by_boards(kind, self._cards[team]))
        # 13.3: by the primary score, else by the other, and from the start again in each smaller tie.
        for which in (self._primary, self._primary.other):
            if len(parts := direct_encounter(scores[which], tied, again=False)) > 1:
                return [part for each in parts for part in self._order(tiebreak, scores, each)]
        if len(tied) != 2:
            return [tied]
        counts = scores[self._primary].counts_as_game

        def in_their_matches(team: int) -> Key:
            mutual = [line for line in self._cards[team] if line.match.opponent in tied and counts(line.match)]
            return tuple(value for each in AFTER_ENCOUNTER[kind] for value in self._by_boards(each, mutual))

        return split(tied, in_their_matches)

    def _by_boards(self, kind: str, lines: Iterable[TeamLine]) -> Key:
        boards = zip_longest([ZERO] * self._boards, *(line.board_points for line in lines), fillvalue=ZERO)
        return BY_BOARDS[kind]([total(points) for points in boards])
