"""Who may meet whom, and who may have the bye: C1 to C5 (C.04.3, 2.1 to 2.3).

A player is known by their place in rank order, from 0, and a set of players is an integer with those bits.
"""

from collections.abc import Sequence
from itertools import chain

from tdtool.pairing.bit_matching.bits import members, set_of, sets_by, span
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching, subgraph
from tdtool.pairing.dutch_terms import Player, Strength
from tdtool.pairing.interface import Field


def possible_opponents(field: Field, players: Sequence[Player]) -> list[int]:
    everyone, places = span(0, len(players)), {each.entry: place for place, each in enumerate(players)}
    reach = [everyone ^ 1 << place for place in range(len(players))]
    forbidden = ([places[entry] for entry in group if entry in places] for group in field.forbidden)
    for group in chain(rematches(field, places), same_absolute_preference(players), forbidden):
        others = ~set_of(group)
        for place in group:
            reach[place] &= others
    return reach


def rematches(field: Field, places: dict[int, int]) -> list[tuple[int, int]]:
    """C1 (2.1.1): two players do not play each other twice."""
    return [
        (places[each.entry], places[other])
        for each in field.present()
        for other in (*each.met, *each.former_opponents)
        if other in places
    ]


def may_have_the_bye(field: Field, players: Sequence[Player]) -> int:
    """C2 (2.1.2): not after the bye, or after a win's points without playing."""
    competitors = field.by_entry()
    return set_of(place for place, each in enumerate(players) if not competitors[each.entry].had_free_point)


def same_absolute_preference(players: Sequence[Player]) -> list[list[int]]:
    """C3 (2.1.3): those who must have White do not meet, nor those who must have Black, unless one is a topscorer."""
    profiles = (each.profile for each in players)
    needs = (
        each.preference if each.strength is Strength.ABSOLUTE and not each.topscorer else None for each in profiles
    )
    return [members(group) for colour, group in sets_by(needs).items() if colour]


def can_be_completed(reach: Sequence[int], unpaired: int, mates: list[int]) -> bool:
    """C4 (2.2.1): all who are not yet paired still can be."""
    return not largest_matching(subgraph(reach, unpaired), mates).groups


def lowest_for_the_bye(players: Sequence[Player], reach: Sequence[int], eligible: int) -> int:
    """C5 (2.3.1): of the `eligible` without whom an odd field can be paired, those on the lowest score."""
    shortfall = largest_matching(subgraph(reach, span(0, len(players))), [NOBODY] * len(players))
    possible = shortfall.spare & eligible
    if shortfall.left_out > 1 or not possible:
        return 0
    lowest = players[possible.bit_length() - 1].score
    return possible & set_of(place for place, each in enumerate(players) if each.score == lowest)
