"""The rules of a Swiss that a pairing breaks, whoever made it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tdtool.pairing.articles import Rule, broken
from tdtool.pairing.impasse import basic_obstacle
from tdtool.pairing.interface import Competitor, Field, Pairing
from tdtool.tournament.notation import points_text
from tdtool.tournament.pairing_record import Reason, Topic, mention
from tdtool.tournament.pairing_rules import PairingSystem
from tdtool.tournament.results import Colour, total


def breaches(system: PairingSystem, field: Field, pairing: Pairing, *, colours: bool) -> Iterator[Reason]:
    """What a Swiss avoids and this pairing does; with `colours`, the limits on those too."""
    competitors, obstacle = field.by_entry(), basic_obstacle(field)
    for white, black in pairing.pairs:
        one, other = competitors[white], competitors[black]
        if words := obstacle(one, other):
            rule = Rule.REMATCH if black in one.met else Rule.RE_ENTRY if black in one.former_opponents else Rule.BAN
            yield broken(system, rule, f"{mention(white)} {words} {mention(black)}.", white, black)
        if colours and field.rules.games == 1:
            yield from _colour_breaches(system, one, Colour.WHITE)
            yield from _colour_breaches(system, other, Colour.BLACK)
    for entry in (pairing.bye, *pairing.idle):
        if entry is not None and competitors[entry].had_free_point:
            text = f"{mention(entry)} gets the bye, and has had a point without playing before."
            yield broken(system, Rule.SECOND_BYE, text, entry)


def score_gaps(system: PairingSystem, field: Field, pairs: Iterable[tuple[int, int]]) -> Iterator[Reason]:
    competitors = field.by_entry()
    for white, black in pairs:
        if (own := competitors[white].score) != (other := competitors[black].score):
            scores = f"{points_text(own)} and {points_text(other)}"
            text = f"{mention(white)} and {mention(black)} are in different score groups, on {scores}."
            yield broken(system, Rule.SCORE_GROUP, text, white, black)


def has_needless_gaps(field: Field, pairing: Pairing) -> bool:
    """Whether the scores on the boards lie further apart than if the same players met in order of score."""
    competitors = field.by_entry()
    scores = [competitors[entry].score for pair in pairing.pairs for entry in pair]

    def spread(seats: list[Fraction]) -> Fraction:
        return total(abs(one - other) for one, other in zip(seats[::2], seats[1::2], strict=True))

    return spread(scores) > spread(sorted(scores))


def left_out(field: Field, pairing: Pairing) -> Iterator[Reason]:
    seated = {pairing.bye, *pairing.idle, *(entry for pair in pairing.pairs for entry in pair)}
    for each in field.competitors:
        if each.present and each.entry not in seated:
            yield Reason(Topic.BYE, f"{mention(each.entry)} is due to play and has no game.", about=(each.entry,))
        if each.entry in seated and not each.present:
            yield Reason(Topic.BYE, f"{mention(each.entry)} was not due to play.", about=(each.entry,))


def _colour_breaches(system: PairingSystem, competitor: Competitor, colour: Colour) -> Iterator[Reason]:
    who, name = mention(competitor.entry), colour.title()
    lead = 1 + competitor.colour_difference * (1 if colour is Colour.WHITE else -1)
    if competitor.colours[-2:] == [colour] * 2:
        yield broken(system, Rule.THREE_RUNNING, f"{who} has {name} three times running.", competitor.entry)
    elif lead > 2:
        text = f"{who} has had {name} {lead} times more than {colour.other.title()}."
        yield broken(system, Rule.COLOUR_LEAD, text, competitor.entry)
