"""Saying who cannot be paired, and why, when a round has no legal pairing."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tdtool.pairing.bit_matching.bits import members, set_of
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching
from tdtool.pairing.interface import Competitor, Field
from tdtool.tournament.notation import listing

# Why two may not meet, as words that fit between their names: "has already played". None if they may.
Obstacle = Callable[[Competitor, Competitor], str | None]
BYE = -1
MOST_DESCRIBED = 4


def basic_obstacle(field: Field) -> Obstacle:
    """What every Swiss forbids."""
    met = {each.entry: each.met for each in field.competitors}
    apart: dict[int, set[int]] = defaultdict(set)
    for group in field.forbidden:
        for entry in group:
            apart[entry].update(group)

    def obstacle(one: Competitor, other: Competitor) -> str | None:
        if other.entry in met[one.entry]:
            return "has already played"
        if other.entry in one.former_opponents:
            return "has, before a re-entry, played"
        return "is to be kept apart from" if other.entry in apart[one.entry] else None

    return obstacle


def why_unpairable(field: Field, obstacle: Obstacle, article: str) -> str:
    present = field.present()
    reach = [
        set_of(place for place, other in enumerate(present) if other is not each and not obstacle(each, other))
        for each in present
    ]
    eligible = set_of(place for place, each in enumerate(present) if not each.had_free_point)
    cause, stuck = _cause(with_the_bye(reach, eligible), present)
    details = (_options_of(each, present, obstacle) for each in stuck[:MOST_DESCRIBED])
    return " ".join([f"Round {field.round} has no legal pairing: {cause} ({article}).", *details])


def with_the_bye(reach: Sequence[int], receivers: int) -> list[int]:
    """Each one's possible opponents, as bits. In an odd field the bye takes part as one more, who comes last."""
    if len(reach) % 2 == 0:
        return list(reach)
    return [*(each | (receivers >> place & 1) << len(reach) for place, each in enumerate(reach)), receivers]


def _cause(reach: Sequence[int], present: Sequence[Competitor]) -> tuple[str, list[Competitor]]:
    """The cause in a clause, and those of whom there is more to say."""
    if len(present) % 2 and not reach[-1]:
        return "the field is odd, and everyone has already had a point without playing, so nobody may get the bye", []
    if alone := [each for each, options in zip(present, reach, strict=False) if not options]:
        verb, entries = "has" if len(alone) == 1 else "have", {each.entry for each in present}
        who = listing(each.name for each in alone)
        if all(entries <= {each.entry, *each.met} for each in alone):
            return f"{who} {verb} already played everyone available", alone * (len(present) % 2)
        return f"{who} {verb} no possible opponent left", alone
    shortfall = largest_matching(dict(enumerate(reach)), [NOBODY] * len(reach))
    if not (stuck := [present[place] for place in members(shortfall.spare) if place < len(present)]):
        return "the rules cannot all be kept at once", []
    who = listing(each.name for each in stuck)
    if not shortfall.barrier:
        return f"the possible opponents fall into separate groups of odd size, so one of {who} is left over", stuck
    few = listing(present[place].name if place < len(present) else "the bye" for place in members(shortfall.barrier))
    return f"{who} cannot all be paired with each other, and for those left there is only {few}", stuck


def _options_of(competitor: Competitor, present: Sequence[Competitor], obstacle: Obstacle) -> str:
    barred: dict[str, list[str]] = defaultdict(list)
    for other in present:
        if other is not competitor and (words := obstacle(competitor, other)):
            barred[words].append(other.name)
    parts = [f"{words} {listing(others, 6)}" for words, others in barred.items()]
    parts += ["may not get the bye after a point without playing"] * (len(present) % 2 and competitor.had_free_point)
    return f"{competitor.name} {', and '.join(parts)}." if parts else ""
