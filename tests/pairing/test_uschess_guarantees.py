"""What the US Chess engine promises, against trying every pairing of a small field."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from tdtool.errors import NoLegalPairing
from tdtool.pairing.bit_matching.bits import set_of
from tdtool.pairing.interface import Pairing
from tdtool.pairing.matching import cheapest_matching
from tdtool.pairing.uschess import UsChess
from tdtool.pairing.uschess.blossom import Matching
from tdtool.tournament.results import Colour, Outcome
from tests.swiss_fields import after, chart, played_out, starting_field, varied_event


def all_pairings(entries):
    """None stands for the bye."""
    if not entries:
        yield []
    for other in entries[1:]:
        for rest in all_pairings([each for each in entries[1:] if each != other]):
            yield [(entries[0], other), *rest]


def shuffled_field(seed):
    """After rounds paired by lot, which leave few legal games."""
    rng = random.Random(seed)
    field = starting_field(size := rng.randint(3, 8), rng, unrated=0.2, clubs=3, team_mates_apart=seed % 4 == 0)
    for _ in range(rng.randint(1, size + 1)):
        order = rng.sample(range(1, size + 1), size)
        pairing = Pairing(tuple(zip(order[::2], order[1::2], strict=False)))
        field = after(field, pairing, lambda *_: rng.choice([Outcome.WIN, Outcome.DRAW, Outcome.LOSS]))
    return replace(
        field, forbidden=tuple(tuple(rng.sample(range(1, size + 1), rng.randint(2, 3))) for _ in range(seed % 3))
    )


def breaches(field, pairs):
    """The earlier meetings of each repeated pair, the most first; then whether the bye is a second one."""
    players = field.by_entry()
    met = (len({line.round for line in players[a].card if line.played and line.opponent == b}) for a, b in pairs if b)
    return sorted(filter(None, met), reverse=True), any(players[a].had_free_point for a, b in pairs if not b)


def seats(pairing):
    return [*pairing.pairs, *([(pairing.bye, None)] if pairing.bye else [])]


def test_repeats_and_second_byes_are_as_few_as_in_any_pairing():
    kinds = set()
    for field in map(shuffled_field, range(500)):
        entries, banned = [each.entry for each in field.competitors], field.kept_apart()
        legal = [each for each in all_pairings(entries + [None] * (len(entries) % 2)) if not banned & set(each)]
        if not legal:
            kinds.add("none")
            with pytest.raises(NoLegalPairing):
                UsChess().pair(field)
            continue
        pairs = seats(UsChess().pair(field))
        assert sorted(entry for pair in pairs for entry in pair if entry) == entries
        assert not banned & set(pairs)
        found = breaches(field, pairs)
        assert found == min(breaches(field, each) for each in legal)
        kinds.add((max(found[0], default=0), found[1]))
    assert kinds >= {"none", (0, False), (0, True), (1, False), (2, False)}


def allowed(field, pairs):
    return not breaches(field, pairs)[0] and not field.kept_apart() & set(pairs)


def test_the_top_group_keeps_as_many_games_as_in_any_pairing():
    for field in (shuffled_field(seed) for seed in range(500) if seed % 4 and seed % 3 < 2):
        if len(field.competitors) < 4:
            continue
        try:
            pairs = UsChess().pair(field).pairs
        except NoLegalPairing:
            continue
        scores = {entry: field.by_entry()[entry].score for pair in pairs for entry in pair}
        top = {entry for entry, score in scores.items() if score == max(scores.values())}
        if allowed(field, pairs):
            most = max(
                sum(set(pair) <= top for pair in each) for each in all_pairings(list(scores)) if allowed(field, each)
            )
            assert sum(set(pair) <= top for pair in pairs) == most


def third_in_a_row(field, pair):
    """Whether a player gets it against their due colour, with the colours as this board alone would have them."""
    players = field.by_entry()
    white, black = UsChess().pair(replace(field, competitors=tuple(players[each] for each in pair))).pairs[0]
    return (players[white].colours[-2:] == [Colour.WHITE] * 2 and players[white].colour_difference >= 0) or (
        players[black].colours[-2:] == [Colour.BLACK] * 2 and players[black].colour_difference <= 0
    )


def one_group(seed, size, histories):
    rng = random.Random(seed)
    ratings = sorted(rng.sample(range(1000, 2200), size), reverse=True)
    met = " ".join(
        f"{a}-{b}"
        for _ in range(2)
        for order in [rng.sample(ratings, size)]
        for a, b in zip(order[::2], order[1::2], strict=True)
    )
    return chart(";".join(f"{each} {rng.choice(histories)}" for each in ratings), met)


def test_a_group_has_as_few_third_colours_in_a_row_as_any_pairing_of_it():
    for seed in range(60):
        field = one_group(seed, 6 + seed % 2 * 2, ["WBB?", "BWW?", "WBWW", "WWBB", "BWBB", "WBWB", "BWB?"])
        entries = [each.entry for each in field.competitors]
        runs = {pair: third_in_a_row(field, pair) for pair in combinations(entries, 2)}
        fewest = min(sum(runs[pair] for pair in each) for each in all_pairings(entries) if allowed(field, each))
        assert sum(runs[max(pair), min(pair)] for pair in UsChess().pair(field).pairs) == fewest


def test_a_large_group_avoids_a_third_colour_in_a_row_however_far_the_others_are():
    field = chart(";".join(f"{2400 - 10 * n} {'WBB' if n % 100 < 50 else 'BWW'}" for n in range(200)))
    players = field.by_entry()
    assert all(
        players[a].colours[-1] is Colour.BLACK is not players[b].colours[-1] for a, b in UsChess().pair(field).pairs
    )


def test_no_switch_within_200_points_is_left_that_would_mend_an_imbalance_of_three():
    checked = 0
    for seed in range(150):
        field = one_group(seed, 10, ["BBWB", "BBWB", "WWBW", "WBWB"])
        players, order = field.by_entry(), [each.entry for each in field.competitors]
        natural = set(zip(order[:5], order[5:], strict=True))
        kept = natural & {(max(pair), min(pair)) for pair in UsChess().pair(field).pairs}

        def lopsided(pairs, players=players):
            return sum(abs(players[a].colour_difference + players[b].colour_difference) == 4 for a, b in pairs)

        for (a, b), (c, d) in combinations(sorted(kept, reverse=True), 2):
            for size, switched in ((min(a - c, b - d), [(a, d), (c, b)]), (c - b, [(a, c), (b, d)])):
                if size <= 200 and allowed(field, switched) and lopsided([(a, b), (c, d)]):
                    checked += 1
                    assert lopsided(switched) >= lopsided([(a, b), (c, d)])
    assert checked > 10


@pytest.mark.parametrize("seed", range(12))
def test_entry_ids_do_not_matter(seed):
    def other(entry):
        return entry and entry * 37 % 101

    for field, pairing in varied_event(seed, 9 + 3 * seed):
        competitors = tuple(
            replace(
                each, entry=other(each.entry), card=[replace(line, opponent=other(line.opponent)) for line in each.card]
            )
            for each in field.competitors
        )
        forbidden = tuple(tuple(map(other, group)) for group in field.forbidden)
        again = UsChess().pair(replace(field, competitors=competitors, forbidden=forbidden))
        assert seats(again) == [tuple(map(other, pair)) for pair in seats(pairing)]


@pytest.mark.parametrize("share", [0.5, 0.7])
def test_a_huge_school_plays_itself_no_more_than_it_must(share):
    rng = random.Random(1)
    field = starting_field(200, rng, rounds=4, team_mates_never=True)
    school = set(rng.sample(range(1, 201), int(200 * share)))
    competitors = tuple(replace(each, club="Elm" if each.entry in school else None) for each in field.competitors)
    for each, pairing in list(played_out(replace(field, competitors=competitors), rng, absent=0))[:3]:
        assert allowed(each, pairing.pairs)
        assert sum(set(pair) <= school for pair in pairing.pairs) == len(school) - 100


def most_pairs(ranks, edges):
    return len(cheapest_matching(ranks, lambda *pair: 0 if pair in edges else None))


def test_the_search_pairs_as_many_as_rustworkx_does():
    for seed in range(300):
        rng = random.Random(seed)
        size = rng.randint(2, 30)
        edges = {pair for pair in combinations(range(size), 2) if rng.random() < (2 + seed % 3) / size}
        matching = Matching([set_of(a + b - n for a, b in edges if n in (a, b)) for n in range(size)])
        left = matching.fill((1 << size) - 1)
        assert size - left.bit_count() == len(matching.mate) == 2 * most_pairs(range(size), edges)
        assert all(
            (min(pair), max(pair)) in edges and matching.mate[pair[1]] == pair[0] for pair in matching.mate.items()
        )
        if size < 16:
            spare = (
                n
                for n in range(size)
                if 2 * most_pairs([m for m in range(size) if m != n], edges) == len(matching.mate)
            )
            assert matching.spare == set_of(spare)
