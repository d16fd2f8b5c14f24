"""A round, bracket by bracket from the highest score (C.04.3, 1.9)."""

from itertools import pairwise

from tdtool.pairing.bit_matching.bits import span
from tdtool.pairing.bit_matching.largest import NOBODY
from tdtool.pairing.dutch import no_legal_pairing
from tdtool.pairing.dutch_engine.absolute import (
    can_be_completed,
    lowest_for_the_bye,
    may_have_the_bye,
    possible_opponents,
)
from tdtool.pairing.dutch_engine.bracket import Remaining, pair_bracket, score_groups
from tdtool.pairing.dutch_terms import Player, ranked
from tdtool.pairing.impasse import with_the_bye
from tdtool.pairing.interface import Field


def pair_brackets(field: Field) -> tuple[list[tuple[Player, Player]], list[Player]]:
    """The pairs, with the higher-ranked first, and who is left for the bye."""
    players = ranked(field)
    reach = possible_opponents(field, players)
    if len(players) % 2:
        reach = with_the_bye(reach, lowest_for_the_bye(players, reach, may_have_the_bye(field, players)))
    mates = [NOBODY] * len(reach)
    if not can_be_completed(reach, span(0, len(reach)), mates):
        raise no_legal_pairing(field)
    pairs: list[tuple[int, int]] = []
    moved_down: list[int] = []
    for residents, below in pairwise(score_groups(players)):
        made = pair_bracket(Remaining(players, reach, moved_down, residents, below), mates)
        paired = {place for pair in made for place in pair}
        pairs += made
        moved_down = [place for place in (*moved_down, *residents) if place not in paired]
    return [(players[higher], players[lower]) for higher, lower in pairs], [players[place] for place in moved_down]
