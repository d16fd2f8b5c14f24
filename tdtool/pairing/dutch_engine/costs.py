"""The criteria C6 to C21 as costs, so that a bracket's best candidates are its cheapest matchings.

Each fault belongs to one pair or one downfloater, and players who are alike in what a criterion reads have the same
faults. So the criteria are asked about one player of each kind, however large the bracket.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from tdtool.pairing.bit_matching.bits import first, sets_by, span
from tdtool.pairing.bit_matching.cheapest import Charge
from tdtool.pairing.dutch_criteria import CRITERIA, Bracket, Subject
from tdtool.pairing.dutch_terms import Player, Profile, Strength
from tdtool.tournament.results import ZERO, Colour

Faults = Sequence[tuple[int, Fraction | int]]  # for each, the criterion's place and the size
Finding = tuple[int, int, Faults]  # those of every game between two sets of vertices
_JUDGING = {own: [(at, each) for at, each in enumerate(CRITERIA) if each.subject is own] for own in Subject}


class Seats(NamedTuple):
    """What each vertex is. The bracket's players come first, in rank order; the other parts are sets."""

    players: Sequence[Player]
    moved_down: int  # how many
    next_bracket: int = 0
    further_down: int = 0  # the bye is among them
    bye: int = 0  # only if C9 applies
    favoured: Sequence[tuple[int, int]] = ()  # pairs that count after every criterion


def charges(seats: Seats) -> list[Charge]:
    """A cost has a digit for each criterion and size of fault, so wide that no sum carries into the next."""
    findings = [each for each in (*_colours(seats), *_upfloats(seats), *_downfloats(seats)) if all(each)]
    digits = sorted({fault for *_, faults in findings for fault in faults}, key=lambda fault: (-fault[0], fault[1]))
    width = (len(seats.players) + seats.next_bracket.bit_count()).bit_length()
    values = {fault: 1 << width * place for place, fault in enumerate(digits, start=1)}
    costs = (Charge(some, others, sum(values[fault] for fault in faults)) for some, others, faults in findings)
    return [*costs, *(Charge(1 << one, 1 << other, -1) for one, other in seats.favoured)]


def _downfloats(seats: Seats) -> Iterator[Finding]:
    score, lower = seats.players[-1].score, seats.next_bracket | seats.further_down
    if not lower:
        return
    for player, alike in _kinds(seats, lambda each: each.floats):
        yield alike, lower, _faults(Subject.DOWNFLOATER, Bracket(score, downfloaters=(player,)))
        if seats.next_bracket and seats.further_down:
            yield alike, seats.further_down, _faults(Subject.NEXT, Bracket(score, next_downfloaters=(player,)))
    if seats.next_bracket and seats.further_down:
        resident = _sample(score - 1)
        yield seats.next_bracket, seats.further_down, _faults(Subject.NEXT, Bracket(score, (), (), (resident,)))
    for player, alike in _kinds(seats, lambda each: each.unplayed) if seats.bye else ():
        yield alike, seats.bye, _faults(Subject.BYE, Bracket(score, bye=player))


def _upfloats(seats: Seats) -> Iterator[Finding]:
    if not seats.moved_down:
        return
    score, moved_down = seats.players[-1].score, span(0, seats.moved_down)
    highs = (each for each in _kinds(seats, lambda _: None) if each[1] & moved_down)
    lows = (each for each in _kinds(seats, lambda each: each.floats) if not each[1] & moved_down)
    for (higher, some), (lower, others) in product(highs, lows):
        yield some, others, _faults(Subject.UPFLOATER, Bracket(score, pairs=((higher, lower),)))


def _kinds(seats: Seats, trait: Callable[[Profile], Hashable]) -> list[tuple[Player, int]]:
    """One player for each score and value of the trait, with all who are like them."""
    players, count = seats.players, seats.moved_down
    above = sets_by((each.score, trait(each.profile)) for each in players[:count])
    residents = sets_by((trait(each.profile) for each in players[count:]), count)
    return [(players[first(alike)], alike) for alike in (*above.values(), *residents.values())]


class _Claim(NamedTuple):
    """What C10 to C13 read of a player. Older colours decide only between two whose faults would be the same."""

    preference: Colour | None
    strength: Strength
    topscorer: bool = False
    colour_difference: int = 0
    latest: tuple[Colour, ...] = ()


def _colours(seats: Seats) -> Iterator[Finding]:
    profiles = [each.profile for each in seats.players]
    claims = (
        (each.preference, each.strength, each.topscorer, each.colour_difference, each.colours[-2:])
        if profiles[0].topscorer
        else (each.preference, each.strength)
        for each in profiles
    )
    for (one, some), (other, others) in combinations_with_replacement(sets_by(claims).items(), 2):
        yield some, others, _colour_faults(_Claim(*one), _Claim(*other))


@cache
def _colour_faults(higher: _Claim, lower: _Claim) -> Faults:
    return _faults(Subject.COLOURS, Bracket(ZERO, pairs=((_sample(ZERO, higher), _sample(ZERO, lower)),)))


def _sample(score: Fraction, claim: _Claim | None = None) -> Player:
    preference, strength, topscorer, difference, latest = claim or _Claim(None, Strength.NONE)
    return Player(
        0, 0, 0, Colour.WHITE, Profile(score, latest, difference, preference, strength, (None, None), topscorer, 0)
    )


def _faults(subject: Subject, part: Bracket) -> Faults:
    return [(place, fault.size) for place, each in _JUDGING[subject] for fault in each.faults(part)]
