"""Pairing off as many as possible, as cheaply as possible."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

MAX_COST = 2**120  # rustworkx computes in 128 bits


def cheapest_matching(entries: Sequence[int], cost: Callable[[int, int], int | None]) -> list[tuple[int, int]]:
    """The most pairs that `cost` allows (None forbids one), and among those the lowest total cost.

    Pairs, and the two of a pair, come in the order of `entries`. The time grows with the cube of their number.
    """
    costs = {pair: value for pair in combinations(entries, 2) if (value := cost(*pair)) is not None}
    top = max(costs.values(), default=0) + 1
    return heaviest_matching(entries, {pair: top - value for pair, value in costs.items()})


def heaviest_matching(entries: Sequence[int], weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """The most pairs of those that have a weight, and among those the highest total weight."""
    import rustworkx

    assert max(weights.values(), default=0) < MAX_COST
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(entries, graph.add_nodes_from(entries), strict=True))
    graph.add_edges_from([(nodes[one], nodes[other], weight) for (one, other), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(entries[a], entries[b]) for a, b in sorted(sorted(pair) for pair in matched)]
