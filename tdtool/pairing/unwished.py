"""The fewest games against the director's wishes that complete a round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from tdtool.pairing.bit_matching.bits import set_of, sets_by, span
from tdtool.pairing.bit_matching.cheapest import Charge, cheapest
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching
from tdtool.pairing.impasse import with_the_bye
from tdtool.pairing.interface import Competitor


def in_unwished_games(
    present: Sequence[Competitor],
    groups: Iterable[Sequence[int]],
    may_meet: Callable[[Competitor, Competitor], bool],
    may_have_the_bye: Callable[[Competitor], bool],
) -> tuple[int, ...]:
    """Who meets one of their own group, when as many are paired as can be, on scores as near as can be."""
    places = {each.entry: place for place, each in enumerate(present)}
    related = [0] * len(present)
    for group in groups:
        here = [places[entry] for entry in group if entry in places]
        everyone = set_of(here)
        for place in here:
            related[place] |= everyone
    reach = [0] * len(present)
    for (one, first), (other, second) in combinations(enumerate(present), 2):
        if may_meet(first, second):
            reach[one] |= 1 << other
            reach[other] |= 1 << one
    reach = _completed(with_the_bye(reach, set_of(places[each.entry] for each in filter(may_have_the_bye, present))))
    found = cheapest(reach, span(0, len(reach)), _charges(present, related))
    assert found
    return tuple(sorted(entry for entry, place in places.items() if related[place] >> found.mates[place] & 1))


def _completed(reach: list[int]) -> list[int]:
    """With a partner, at no cost, for each who must be left out."""
    count = len(reach)
    lacking = largest_matching(dict(enumerate(reach)), [NOBODY] * count).left_out
    return [each | span(count, count + lacking) for each in reach] + [span(0, count)] * lacking


def _charges(present: Sequence[Competitor], related: Sequence[int]) -> Iterator[Charge]:
    levels = [players for _, players in sorted(sets_by(each.score for each in present).items())]
    for (low, lower), (high, higher) in combinations(enumerate(levels), 2):
        yield Charge(lower, higher, (high - low) ** 2)
    if len(present) % 2:
        yield from (Charge(players, 1 << len(present), level**2) for level, players in enumerate(levels))
    # Groups may overlap, and a pair is to be charged once.
    dear, charged = len(present) * len(levels) ** 2, 0
    for relatives, players in sets_by(related).items():
        charged |= players
        yield from (Charge(players, others, dear) for others in (relatives & players, relatives & ~charged) if others)
