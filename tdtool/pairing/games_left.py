"""Going on with a round robin whose earlier rounds do not follow the tables under today's pairing numbers."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from tdtool.pairing.by_hand import claim_to_black
from tdtool.pairing.colours import due_colour
from tdtool.pairing.interface import Competitor, Field, Pairing
from tdtool.pairing.matching import heaviest_matching
from tdtool.tournament.pairing_rules import all_play_all
from tdtool.tournament.results import Colour

ATTEMPTS = 300  # at fitting the games that are left into the rounds that are left
NOBODY = -1
Pair = tuple[int, int]


def rounds_left(field: Field) -> range:
    """Of the cycle that is on, from this round."""
    cycle = all_play_all(len(field.competitors))
    return range(field.round, field.round + cycle - (field.round - 1) % cycle)


def games_left(field: Field) -> list[Pair]:
    """Those who have yet to meet in this cycle. A forfeit is a meeting."""
    cycle = (field.round - 1) // all_play_all(len(field.competitors)) + 1
    met = {each.entry: Counter(other for _, other in _meetings(each)) for each in field.competitors}
    meetings = {(one, other): met[one][other] for one, other in combinations(met, 2)}
    due = min(max(cycle, min(meetings.values()) + 1), field.rules.cycles)
    return [pair for pair, times in meetings.items() if times < due]


def table_order(top: int, first: Mapping[int, int], second: Mapping[int, int], players: int) -> list[int]:
    """The players by number, if `top` is No. 1 and the Berger tables gave these opponents in the first two rounds.

    Round 1 has 1 against n, 2 against n − 1, and so on. Round 2 has 1 against 2, n − 1 against 3, n − 2 against 4.
    """
    tops = [top, second.get(top, NOBODY)]
    while 2 * len(tops) < players:
        tops.append(second.get(first.get(tops[-1], NOBODY), NOBODY))
    return [*tops, *(first.get(each, NOBODY) for each in reversed(tops))][:players]


def other_numberings(field: Field) -> Iterator[Field]:
    """The orders of the players in which the tables might have given the rounds so far."""
    players = field.by_entry()
    first, second = (
        {entry: other for entry, each in players.items() for played, other in _meetings(each) if played == number}
        for number in (1, 2)
    )
    if field.round == 2:  # then any order of the boards will do
        tops = [each for each in players if each not in first]
        tops += [each for each, other in first.items() if other in players and _opened(players[each], players[other])]
        orders = [[*tops, *(first[each] for each in reversed(tops) if each in first)]]
    else:
        orders = [table_order(top, first, second, len(players)) for top in players]
    for order in orders:
        if sorted(order) == sorted(players):
            yield replace(field, competitors=tuple(players[each] for each in order))


def next_of_those_left(field: Field) -> Pairing | None:
    """A round after which the other games still fit the other rounds. None if they are fixed and none is found."""
    players, left, rounds = field.by_entry(), games_left(field), len(rounds_left(field))
    entries, due = list(players), {entry: due_colour(each.colours) for entry, each in players.items()}
    suited = {(one, other) for one, other in left if due[one] is not due[other]}
    lots = random.Random(0)  # the same field gives the same pairing
    for attempt in range(ATTEMPTS):
        pairs = _round_of(entries, left, suited if attempt < ATTEMPTS / 2 else set(), lots)
        later = set(left) - set(pairs)
        for _ in range(rounds - 1):
            later -= set(_round_of(entries, sorted(later), set(), lots))
        if not later or _cannot_fit(left, rounds):
            break
    if not pairs or (later and field.rounds_known):
        return None
    resting = sorted(players.keys() - {entry for pair in pairs for entry in pair})
    boards = tuple(_with_colours(players[one], players[other]) for one, other in pairs)
    return Pairing(boards, next(iter(resting), None), tuple(resting[1:]))


def _cannot_fit(games: list[Pair], rounds: int) -> bool:
    to_play = Counter(entry for pair in games for entry in pair)
    return max(to_play.values()) > rounds or len(games) > rounds * (len(to_play) // 2)


def _round_of(entries: list[int], games: list[Pair], preferred: set[Pair], lots: random.Random) -> list[Pair]:
    """As many games as can be, first for those who have most to play."""
    to_play, step = Counter(entry for pair in games for entry in pair), 100 * len(entries)
    weights = {
        pair: ((to_play[pair[0]] + to_play[pair[1]]) * len(entries) + (pair in preferred)) * step + lots.randrange(100)
        for pair in games
    }
    return heaviest_matching(entries, weights)


def _with_colours(one: Competitor, other: Competitor) -> Pair:
    """A return game reverses the colours, where they are known."""
    openings = {line.round: line.colour for line in reversed(one.card) if line.opponent == other.entry}
    before = openings[max(openings)] if openings else None
    has_black = before is Colour.WHITE if before else claim_to_black(one) > claim_to_black(other)
    return (other.entry, one.entry) if has_black else (one.entry, other.entry)


def _opened(one: Competitor, other: Competitor) -> bool:
    """Of two who met in round 1, the one to take the lower number: White, if that is known."""
    colour = one.card[0].colour
    return colour is Colour.WHITE if colour else one.entry < other.entry


def _meetings(competitor: Competitor) -> set[Pair]:
    """Rounds and opponents. Two games in one round are one meeting."""
    return {(line.round, line.opponent) for line in competitor.card if line.opponent is not None}
