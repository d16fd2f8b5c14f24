"""The matchings, against listing them all and against networkx."""

import random
from itertools import combinations

import networkx
import pytest

from tdtool.pairing.bit_matching.bits import members, set_of, span
from tdtool.pairing.bit_matching.cheapest import Charge, cheapest, cheapest_of
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching


def random_graph(rng, size, density, costs=(0,)):
    edges = {pair: rng.choice(costs) for pair in combinations(range(size), 2) if rng.random() < density}
    return edges, [set_of(sum(pair) - vertex for pair in edges if vertex in pair) for vertex in range(size)]


def solved(edges, reach):
    return cheapest(reach, span(0, len(reach)), [Charge(1 << a, 1 << b, cost) for (a, b), cost in edges.items()])


def perfect_matchings(vertices, edges):
    if not vertices:
        yield []
    for other in (each for each in vertices[1:] if (vertices[0], each) in edges):
        for rest in perfect_matchings([each for each in vertices[1:] if each != other], edges):
            yield [(vertices[0], other), *rest]


def least(matchings, cost):
    costs = [sum(map(cost, each)) for each in matchings]
    return [each for each, own in zip(matchings, costs, strict=True) if own == min(costs)]


def mate_in(matching, vertex):
    return next(sum(pair) - vertex for pair in matching if vertex in pair)


def test_members_of_thin_and_full_sets():
    for vertices in ([], [0], [3, 900], list(range(0, 300, 2))):
        assert members(set_of(vertices)) == vertices


@pytest.mark.parametrize("seed", range(40))
def test_a_largest_matching_and_who_can_be_left_out(seed):
    def most(graph):
        return len(networkx.max_weight_matching(graph))

    rng = random.Random(seed)
    size = rng.randint(5, 24)
    edges, reach = random_graph(rng, size, rng.choice([1.5, 2.5, 4]) / size)
    peer, mates = networkx.Graph(list(edges)), [rng.randrange(-1, size) for _ in range(size)]
    peer.add_nodes_from(range(size))
    shortfall, pairs = largest_matching(dict(enumerate(reach)), mates), most(peer)
    assert shortfall.left_out == mates.count(NOBODY) == size - 2 * pairs
    assert all(mate == NOBODY or (mates[mate] == own and reach[own] >> mate & 1) for own, mate in enumerate(mates))
    assert members(shortfall.spare) == [
        each for each in range(size) if most(peer.subgraph(set(peer) - {each})) == pairs
    ]


@pytest.mark.parametrize("seed", range(15))
def test_costs_of_hundreds_of_bits(seed):
    rng = random.Random(seed)
    edges, reach = random_graph(rng, 40, 0.25, [rng.randrange(4) << rng.randrange(400) for _ in range(30)])
    peer = networkx.Graph([(*pair, {"weight": 2**410 - cost}) for pair, cost in edges.items()])
    expected = sum(edges[min(pair), max(pair)] for pair in networkx.max_weight_matching(peer))
    assert sum(edges[pair] for pair in enumerate(solved(edges, reach).mates) if pair[0] < pair[1]) == expected


@pytest.mark.parametrize("block", range(4))
def test_narrowing_the_cheapest_matchings_is_filtering_their_list(block):
    with_odd_sets = 0
    for seed in range(200 * block, 200 * block + 200):
        rng = random.Random(seed)
        size = rng.choice([6, 8, 10, 10])
        edges, reach = random_graph(rng, size, rng.choice([0.4, 0.6, 0.9]), range(rng.choice([2, 3, 5])))
        options, listed = solved(edges, reach), least(list(perfect_matchings(list(range(size)), edges)), edges.get)
        assert (options is None) == (not listed)
        with_odd_sets += bool(options and options.odd_sets)
        while listed and options.vertices:
            left, step = members(options.vertices), rng.choice(["prefer", "tolls", "take", "take"])
            if step == "prefer":
                some, among = rng.sample(left, rng.randint(1, 2)), rng.getrandbits(size) | rng.getrandbits(size)
                granting = [each for each in listed if all(among >> mate_in(each, own) & 1 for own in some)]
                assert options.prefer(set_of(some), among) == bool(granting)
                listed = granting or listed
            elif step == "tolls":
                tolls = [rng.randrange(3) for _ in range(size)]
                options = cheapest_of(options, tolls, rng.randrange(3))
                listed = least(listed, lambda pair, tolls=tolls: min(tolls[pair[0]], tolls[pair[1]]))
            else:
                vertex = rng.choice(left)
                mate = min(mate_in(each, vertex) for each in listed)
                assert options.take_first(vertex) == mate
                listed = [each for each in listed if mate_in(each, vertex) == mate]
            assert [pair for pair in enumerate(options.mates) if pair[0] < pair[1]] in listed
    assert with_odd_sets > 20
