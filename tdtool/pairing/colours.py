"""What every system reads from a history of colours, oldest game first."""

from collections.abc import Iterable, Sequence

from tdtool.tournament.cards import Line
from tdtool.tournament.results import Colour


def colour_difference(colours: Sequence[Colour]) -> int:
    """Whites less Blacks."""
    return 2 * colours.count(Colour.WHITE) - len(colours)


def due_colour(colours: Sequence[Colour]) -> Colour | None:
    """The one that evens the count, else the other than last time."""
    if difference := colour_difference(colours):
        return Colour.BLACK if difference > 0 else Colour.WHITE
    return colours[-1].other if colours else None


def opening_colours(card: Iterable[Line]) -> dict[int, Colour]:
    """By round, that of its first game played."""
    firsts: dict[int, Colour] = {}
    for line in card:
        if line.played and line.colour:
            firsts.setdefault(line.round, line.colour)
    return firsts


def last_difference(one: Sequence[Colour], other: Sequence[Colour]) -> int | None:
    """How many games ago two last had different colours, counting each one's own games back from 1."""
    latest_first = zip(reversed(one), reversed(other), strict=False)
    return next((back for back, (own, theirs) in enumerate(latest_first, start=1) if own is not theirs), None)
