"""A match with its games in order, wherever they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdtool.forecast.game_model import PUBLISHED, Model, RatedGame
from tdtool.forecast.match_chance import Matchup
from tdtool.forecast.scoresheets import Pair, Scoresheet
from tdtool.forecast.terms import IfLevel, Points, Results, Terms, certain_winner, score_of
from tdtool.forecast.title_record import TitleMatch
from tdtool.tournament.notation import points_text, spoken

Ratings = tuple[int | None, int | None]


@dataclass(frozen=True, slots=True)
class MatchGame:
    """From the first player's side. `day` is as in 20240131, with zeros for what is not known."""

    number: int
    white: bool
    points: Points
    day: int = 0
    forfeit: bool = False
    tiebreak: bool = False
    sheet: Scoresheet | None = None
    note: str = ""

    @property
    def label(self) -> str:
        return f"Tiebreak {self.number}" if self.tiebreak else f"Game {self.number}"

    @property
    def result_text(self) -> str:
        """White's score first."""
        return score_text(self.points if self.white else (self.points[1], self.points[0]))


@dataclass(frozen=True)
class PlayedMatch:
    """`settled` says whether the first player won, where the scheduled games do not: by a tiebreak or by default."""

    players: Pair
    ratings: Ratings
    terms: Terms
    games: tuple[MatchGame, ...] = ()
    tiebreaks: tuple[MatchGame, ...] = ()
    event: str = ""
    place: str = ""
    year: int = 0
    model: Model = PUBLISHED
    title: TitleMatch | None = None
    settled: bool | None = None
    differences: tuple[str, ...] = ()

    @property
    def names(self) -> Pair:
        """Short enough for a chart."""
        if self.title:
            return self.title.players
        first, second = (name.partition(",")[0] for name in self.players)
        return (first, second) if first != second else (spoken(self.players[0]), spoken(self.players[1]))

    @property
    def heading(self) -> str:
        return " – ".join(self.names) + f", {self.year}" * bool(self.year)

    @property
    def gap(self) -> int:
        """Without both ratings the players count as equal."""
        first, second = self.ratings
        return 0 if first is None or second is None else first - second

    @property
    def matchup(self) -> Matchup:
        return Matchup(self.terms, self.gap, self.model)

    @property
    def results(self) -> Results:
        points = {game.number: game.points for game in self.games}
        return [points.get(number + 1) for number in range(max(points, default=0))]

    @property
    def score(self) -> Points:
        return score_of(self.results)

    @property
    def tiebreak_score(self) -> Points | None:
        own = score_of([game.points for game in self.tiebreaks]) if self.tiebreaks else None
        return (self.title and self.title.tiebreak) or own

    @property
    def first_won(self) -> bool | None:
        """None while it is open."""
        if self.title or self.settled is not None:
            return self.title.first_won if self.title else self.settled
        return certain_winner(self.terms, self.results)

    @property
    def outcome_text(self) -> str:
        if self.title and self.title.stopped:
            return "Stopped without a result"
        own, other = self.title.score if self.title else self.score
        if (won := self.first_won) is None:
            return "Not begun" if not self.games else "Level" if own == other else f"{self.names[own < other]} leads"
        how = "won" if own != other else "won the tiebreak" if self.tiebreak_score or self.settled is not None else ""
        return f"{self.names[not won]} {how or 'kept the title'}"

    def turned(self) -> "PlayedMatch":
        """The scheduled games from the second player's side."""
        champion = {IfLevel.FIRST: IfLevel.SECOND, IfLevel.SECOND: IfLevel.FIRST}.get(self.terms.if_level)
        terms = replace(
            self.terms, if_level=champion or IfLevel.TIEBREAK, whites=tuple(not each for each in self.terms.whites)
        )
        games = (replace(each, white=not each.white, points=(each.points[1], each.points[0])) for each in self.games)
        players, ratings = (self.players[1], self.players[0]), (self.ratings[1], self.ratings[0])
        return PlayedMatch(players, ratings, terms, tuple(games), model=self.model)

    def rated_games(self) -> Iterator[tuple[MatchGame, RatedGame]]:
        """Those played at the board, each with its own ratings, or else the match's."""
        for game in self.games:
            own = game.sheet.heading if game.sheet and game.sheet.rated else None
            if not game.forfeit and sum(game.points) == 1 and (own or all(self.ratings)):
                gap = own.white_rating - own.black_rating if own else self.gap if game.white else -self.gap
                yield game, (gap, game.points[not game.white])


def with_colours(terms: Terms, games: Sequence[MatchGame]) -> Terms:
    """The colours as they were played: many matches change their order halfway."""
    known, whites = {game.number: game.white for game in games}, list[bool]()
    for number in range(1, max(known, default=0) + 1):
        nearest = min(known, key=lambda each: abs(each - number))
        whites.append(known[nearest] != (nearest - number) % 2)
    return replace(terms, whites=tuple(whites)) if whites else terms


def score_text(score: Points) -> str:
    return "–".join(points_text(Fraction(each)) for each in score)
