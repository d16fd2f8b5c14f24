"""The chances of one game, from the two ratings."""

from dataclasses import dataclass
from typing import NamedTuple

from tdtool.errors import BadInput
from tdtool.rating.change import logistic

MOST_K, MOST_EDGE = 10, 1000

RatedGame = tuple[int, float]  # White's rating less Black's, and White's score


class Chances(NamedTuple):
    """From one player's side."""

    win: float
    draw: float
    loss: float

    @property
    def expected(self) -> float:
        return self.win + self.draw / 2

    def for_side(self, same: bool) -> "Chances":
        return self if same else Chances(self.loss, self.draw, self.win)


def result_index(score: float) -> int:
    """The place of a score of 1, ½ or 0 in `Chances`."""
    return round(2 - 2 * score)


def with_draws(expected: float, draw_rate: float) -> Chances:
    """The draws give way where the weaker side's whole expected score could not pay for them."""
    draw = min(draw_rate, 2 * expected, 2 * (1 - expected))
    return Chances(expected - draw / 2, draw, 1 - expected - draw / 2)


@dataclass(frozen=True, slots=True)
class Model:
    """The defaults are the published fit on 456 title-match games since 1972."""

    k: float = 0.35  # how much of a rating gap counts
    edge: float = 40  # White's, in rating points
    draw_rate: float = 0.68

    def chances(self, gap: float) -> Chances:
        """White's, for White's rating less Black's."""
        return with_draws(logistic(self.k * gap + self.edge), self.draw_rate)

    def __str__(self) -> str:
        return f"k = {self.k:.3g}, edge = {self.edge:.4g}, draw rate = {self.draw_rate:.3g}"


PUBLISHED = Model()


def checked_model(k: float, edge: float, draw_rate: float) -> Model:
    # Written so that NaN fails too.
    if not 0 <= draw_rate <= 1:
        raise BadInput(f"The draw rate must be from 0 to 1, such as 0.68, and not {draw_rate:g}.")
    if not abs(k) <= MOST_K:
        raise BadInput(f"k must be from −{MOST_K} to {MOST_K}, and not {k:g}.")
    if not abs(edge) <= MOST_EDGE:
        raise BadInput(f"White's edge must be from −{MOST_EDGE} to {MOST_EDGE} rating points, and not {edge:g}.")
    return Model(k, edge, draw_rate)
