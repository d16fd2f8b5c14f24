"""The chances of a game in a tournament, where gaps are wider and draws fewer than in a title match."""

from dataclasses import dataclass, replace
from statistics import quantiles

from tdtool.forecast.game_model import Chances, Model, with_draws
from tdtool.tournament.model import Event, Section
from tdtool.tournament.results import Outcome

# Round figures from eight real events; `docs/tournament-chances.md` has their fits.
USUAL = Model(k=0.85, edge=30, draw_rate=0.3)
USUAL_DRAWS_WEIGH = 20  # games, beside the event's own


@dataclass(frozen=True, slots=True)
class Odds:
    """The model's draw rate is that between equals. `unrated` is the rating that stands in for none."""

    model: Model
    unrated: int

    def chances(self, white: int | None, black: int | None) -> Chances:
        expected = self.expected(white, black)
        return with_draws(expected, self.model.draw_rate * _evenness(expected))

    def expected(self, white: int | None, black: int | None) -> float:
        return self.model.chances(self.gap(white, black)).expected

    def gap(self, own: int | None, other: int | None) -> int:
        return (own or self.unrated) - (other or self.unrated)


def odds_for(
    event: Event, section: Section, k: float | None = None, edge: float | None = None, draw_rate: float | None = None
) -> Odds:
    """What is not given is as usual, but the draw rate leans to the section's own games."""
    model = Model(USUAL.k if k is None else k, USUAL.edge if edge is None else edge, USUAL.draw_rate)
    odds = Odds(model, section.ranking.unrated_as or _lower_quartile(section))
    if draw_rate is None:
        ratings = {entry.id: entry.rating for entry in event.entries().values()}
        draws, evenness = USUAL.draw_rate * USUAL_DRAWS_WEIGH, float(USUAL_DRAWS_WEIGH)
        for game in (game for each in section.rounds for game in each.games if game.counts):
            if game.result and game.result.played:
                draws += game.result.white is Outcome.DRAW
                evenness += _evenness(odds.expected(ratings[game.white], ratings[game.black]))
        draw_rate = round(min(draws / evenness, 0.95), 2)
    return replace(odds, model=replace(model, draw_rate=draw_rate))


def _evenness(expected: float) -> float:
    """1 between equals. Draws thin out with it, which leaves the weaker player some wins at any gap."""
    return 4 * expected * (1 - expected)


def _lower_quartile(section: Section) -> int:
    ratings = [entry.rating for entry in section.entries if entry.rating] or [1500]
    return round(quantiles(ratings * 2, method="inclusive")[0])
