"""Nelder and Mead's search for a minimum. It needs no slopes, and the likelihood has kinks where draws give way."""

from collections.abc import Callable, Sequence

Point = tuple[float, ...]
MOST_STEPS, CLOSE = 600, 1e-9


def lowest(cost: Callable[[Point], float], start: Point, steps: Sequence[float]) -> Point:
    """`cost` may be infinite, but not at `start`. A simplex can collapse on a ridge, so the search begins again."""
    best = start
    for _ in range(5):
        best, before = _search(cost, best, steps), best
        if cost(before) - cost(best) < 1e-6:
            break
    return best


def _search(cost: Callable[[Point], float], start: Point, steps: Sequence[float]) -> Point:
    def rated(one: Point, other: Point, share: float) -> tuple[float, Point]:
        point = tuple(a + share * (b - a) for a, b in zip(one, other, strict=True))
        return cost(point), point

    corners = (tuple(x + step * (at == axis) for at, x in enumerate(start)) for axis, step in enumerate(steps))
    simplex = sorted((cost(each), each) for each in (start, *corners))
    for _ in range(MOST_STEPS):
        *kept, (worst_cost, worst) = simplex
        if worst_cost - kept[0][0] < CLOSE:
            break
        centre = tuple(sum(axis) / len(kept) for axis in zip(*(point for _, point in kept), strict=True))
        new = rated(centre, worst, -1)
        if new < kept[0]:
            new = min(new, rated(centre, worst, -2))
        elif new >= kept[-1]:
            new = min(new, rated(centre, worst, -0.5 if new[0] < worst_cost else 0.5))
        shrunk = (rated(kept[0][1], point, 0.5) for _, point in simplex)
        simplex = sorted([*kept, new] if new[0] < worst_cost else shrunk)
    return simplex[0][1]
