"""What the user says of a match, over what its games say."""

from dataclasses import dataclass, replace

from tdtool.forecast.game_model import PUBLISHED, Model
from tdtool.forecast.played_match import MatchGame, PlayedMatch, Ratings, with_colours
from tdtool.forecast.scoresheets import Pair
from tdtool.forecast.terms import IfLevel, Terms, check_results, read_results


@dataclass(frozen=True, slots=True)
class Choices:
    """The field names are stored. None leaves a value to the games. `results` count where those have none."""

    players: Pair
    ratings: Ratings = (None, None)
    games: int | None = None
    wins: int | None = None
    if_level: IfLevel = IfLevel.TIEBREAK
    plays_on: bool = False
    results: str = ""
    k: float = PUBLISHED.k
    edge: float = PUBLISHED.edge
    draw_rate: float = PUBLISHED.draw_rate
    year: int = 0

    @property
    def model(self) -> Model:
        return Model(self.k, self.edge, self.draw_rate)


def typed_match(choices: Choices) -> PlayedMatch:
    """A match that has no games but the results that were typed. The first player has White in game 1."""
    terms = Terms(choices.games, choices.wins, choices.if_level, choices.plays_on)
    check_results(terms, read_results(choices.results))
    return as_chosen(PlayedMatch(choices.players, choices.ratings, terms, year=choices.year), choices)


def as_chosen(match: PlayedMatch, choices: Choices) -> PlayedMatch:
    """A title match stays as the record has it. Games that arrive later can make a match longer than was said."""
    if match.title:
        return match
    typed = [
        MatchGame(number, match.terms.first_is_white(number), points)
        for number, points in enumerate(read_results(choices.results), start=1)
        if points
    ]
    by_number = {game.number: game for game in (*typed, *match.games)}
    games = tuple(by_number[number] for number in sorted(by_number))
    overruled = (
        f"Game {each.number} was typed as {each.result_text}. The files' {by_number[each.number].result_text} counts."
        for each in typed
        if each.points != by_number[each.number].points
    )
    length = choices.games if choices.games or choices.wins else match.terms.games
    terms = Terms(
        length and max(length, *by_number, 1), choices.wins, choices.if_level, choices.plays_on, match.terms.whites
    )
    return replace(
        match,
        ratings=(choices.ratings[0] or match.ratings[0], choices.ratings[1] or match.ratings[1]),
        terms=with_colours(terms, games),
        games=games,
        model=choices.model,
        differences=(*match.differences[: len(games) < max(by_number, default=0)], *overruled),
    )
