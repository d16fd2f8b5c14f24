"""A round that the director pairs, and the proposal that they start from."""

from collections import Counter
from itertools import permutations

from tdtool import __version__
from tdtool.errors import BadInput
from tdtool.pairing.dutch import board_rank
from tdtool.pairing.impasse import BYE, basic_obstacle
from tdtool.pairing.interface import Competitor, Field, Pairing
from tdtool.pairing.matching import cheapest_matching
from tdtool.tournament.pairing_record import BY_HAND, Reason, Topic, mention
from tdtool.tournament.results import Colour

MOST_PROPOSED = 300  # competitors; a larger field is offered in order of rank


class ByHand:
    name = BY_HAND
    version = __version__

    def __init__(self, chosen: Pairing) -> None:
        self._chosen = chosen

    def pair(self, field: Field) -> Pairing:
        """Refuses only what cannot be true."""
        competitors, chosen = field.by_entry(), self._chosen
        seats = Counter(entry for pair in (*chosen.pairs, [chosen.bye]) for entry in pair if entry is not None)
        for entry, count in seats.items():
            if entry not in competitors:
                raise BadInput("Someone in this pairing is not in the section any more. Reload the page.")
            if count > 1:
                raise BadInput(f"{competitors[entry].name} is in the pairing {count} times.")
        if not chosen.pairs:
            raise BadInput("A round needs at least one game.")
        return chosen

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        topic = Topic.OPPONENT if pairing.board_of(entry) else Topic.BYE
        return [Reason(topic, f"The director paired round {field.round} by hand.")]

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        competitors = field.by_entry()
        obstacle = basic_obstacle(field)(competitors[first], competitors[second])
        bar = [Reason(Topic.OPPONENT, f"{mention(first)} {obstacle} {mention(second)}.")] if obstacle else []
        return bar + self.explain(field, pairing, first)


def proposal(field: Field) -> Pairing:
    """A start for pairing by hand: as few broken rules as can be, then wishes, then scores as near as can be."""
    present, obstacle = {each.entry: each for each in field.present()}, basic_obstacle(field)
    order = sorted(present, key=lambda entry: -present[entry].score)
    levels = {score: level for level, score in enumerate(sorted({each.score for each in present.values()}))}
    wishes, wish = field.wishes, len(order) * (len(levels) + 1) ** 2
    breach = wish * (len(order) if wishes.apart or wishes.no_bye else 1)
    groups = ([entry for entry in group if entry in present] for group in wishes.apart)
    related = {pair for group in groups for pair in permutations(group, 2) if not set(pair).issubset(wishes.plus)}

    def cost(one: int, other: int) -> int:
        level = levels[present[one].score]
        if other == BYE:
            return breach * present[one].had_free_point + wish * (one in wishes.no_bye) + (level + 1) ** 2
        meetings = sum(line.played and line.opponent == other for line in present[one].card)
        barred = bool(obstacle(present[one], present[other]))
        gap = level - levels[present[other].score]
        return breach * (barred + meetings) + wish * ((one, other) in related) + gap**2

    seats = order + [BYE] * (len(order) % 2)
    neighbours = list(zip(seats[::2], seats[1::2], strict=True))
    matched = cheapest_matching(seats, cost) if len(order) <= MOST_PROPOSED else neighbours
    pairs = [
        (other, one) if claim_to_black(present[one]) > claim_to_black(present[other]) else (one, other)
        for one, other in matched
        if other != BYE
    ]
    scores, places = {entry: each.score for entry, each in present.items()}, field.places()
    pairs.sort(key=lambda pair: board_rank(pair, scores, places))
    return Pairing(tuple(pairs), next((one for one, other in matched if other == BYE), None))


def claim_to_black(competitor: Competitor) -> tuple[int, bool]:
    return competitor.colour_difference, competitor.colours[-1:] == [Colour.WHITE]
