"""A player's insights from a library, and reviewing the games that they rest on."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tdtool.actions.analysis import Analysis, Analyst
from tdtool.actions.library_players import Player
from tdtool.formats.pgn.games import read_one_game
from tdtool.outside.engine_pool import Errand
from tdtool.review.accuracy import DEFAULT_FORMULA
from tdtool.review.budget import Budget
from tdtool.review.evaluation import Findings
from tdtool.review.game import Game, evaluations_of, known_evaluations, missing_plies, needed_plies
from tdtool.review.insights.outline import outline_of
from tdtool.review.insights.own_game import own_game
from tdtool.review.insights.repeated_moves import Unchecked
from tdtool.review.insights.summary import Insights, insights_of
from tdtool.review.library.speed import Speed
from tdtool.review.source import source_of
from tdtool.store.library import LibraryStore
from tdtool.store.library_reviews import Evaluated, LibraryReviews
from tdtool.tournament.notation import joined, many

BATCH_GAMES = 25


@dataclass(frozen=True)
class Study:
    """Of the player's `games`, some are `waiting` for their review. `methods` counts the others."""

    player: Player
    insights: Insights
    games: int
    waiting: int
    methods: Counter[str]
    speeds: list[Speed]  # of all the player's games, whichever was chosen

    @property
    def basis(self) -> str:
        used = len(self.insights.games)
        if not used:
            return f"There are no games reviewed yet, of {self.games:,}." if self.waiting else "There are no games."
        share = many(used, "reviewed game") + f", of {self.games:,}" * (used < self.games)
        moveless = self.games - used - self.waiting
        sources = [f"{count:,} from {method}" for method, count in self.methods.most_common()]
        return " ".join(
            [
                f"The figures rest on {share}.",
                f"Evaluations: {joined(sources)}." if sources[1:] else f"They come from {next(iter(self.methods))}.",
                *[f"In {many(moveless, 'game')} the player made no move."] * bool(moveless),
            ]
        )


def study(store: LibraryStore, player: Player, speed: Speed | None = None) -> Study:
    every = store.headings(player.sides)
    headings = {game: each for game, each in every.items() if speed in (None, each.speed)}
    reviews, games, waiting, methods = LibraryReviews(store.file).of(headings), [], 0, Counter[str]()
    for game, heading in headings.items():
        if not (review := reviews.get(game)) or not review.outline:
            waiting += 1
        elif own := own_game(
            game, heading, player.sides[game], review.outline, review.evaluations, by_engine=review.by_engine
        ):
            games.append(own)
            methods[review.method] += 1
    speeds = sorted({each.speed for each in every.values() if each.speed})
    return Study(
        player, insights_of(games, LibraryReviews(store.file).checks()), len(headings), waiting, methods, speeds
    )


def latest_first(store: LibraryStore, games: Collection[int], speed: Speed | None) -> list[int]:
    headings = {game: each for game, each in store.headings(games).items() if speed in (None, each.speed)}
    return sorted(headings, key=lambda game: (headings[game].order, game), reverse=True)


def review_as_they_are(store: LibraryStore, games: Sequence[int]) -> list[int]:
    """Review those that have all their evaluations. Gives the others, which need an engine."""
    reviews = LibraryReviews(store.file)
    held, done, headings = reviews.of(games), {}, store.headings(games)
    for each, heading in headings.items():
        game = read_one_game(store.pgn(each)).game
        if review := held.get(each) or evaluated(game, Budget(), Findings()):
            done[each] = replace(review, outline=outline_of(game, heading))
    reviews.keep(done)
    return [each for each in games if each in headings and each not in done]


def review_by_engine(store: LibraryStore, game_id: int, analyst: Analyst, budget: Budget, errand: Errand) -> None:
    """The searches are those of the game's own review page. Best moves and the check wait until it is opened."""
    game, findings = read_one_game(store.pgn(game_id)).game, Findings()
    if missing := missing_plies(game, known_evaluations(game)):
        Analysis(analyst, game, budget, errand, findings).evaluate(missing)
    review, heading = evaluated(game, budget, findings), store.headings([game_id]).get(game_id)
    if review and heading:
        LibraryReviews(store.file).keep({game_id: replace(review, outline=outline_of(game, heading))})


def check_move(store: LibraryStore, move: Unchecked, analyst: Analyst, budget: Budget, errand: Errand) -> None:
    game, plies = read_one_game(store.pgn(move.game)).game, (move.ply - 1, move.ply)
    searches = Analysis(analyst, game, budget, errand).search_alone(plies)
    evaluations = [game.settled.get(ply) or searches[ply].evaluation for ply in plies]
    LibraryReviews(store.file).keep_check(move.choice, evaluations)


def evaluated(game: Game, budget: Budget, findings: Findings) -> Evaluated | None:
    """None while a position has no evaluation."""
    evaluations = evaluations_of(game, findings)
    if missing_plies(game, evaluations):
        return None
    source = source_of(game, DEFAULT_FORMULA, budget, findings)
    return Evaluated(str(source), source.engine is not None, [evaluations[ply] for ply in needed_plies(game)])
