"""C.04.3 read to the letter: every candidate of a bracket is listed in the order of article 4, and judged.

It shares no code with the engine or with `dutch_terms` and `dutch_criteria`. A bracket of ten has 30,240 candidates.
"""

from functools import cache
from itertools import combinations, permutations

from tdtool.tournament.results import ByeKind, Colour, Outcome

WHITE, BLACK = 1, -1
MILD, STRONG, ABSOLUTE = 1, 2, 3


class TooLarge(Exception):
    pass


class Player:
    def __init__(self, competitor, field):
        card = competitor.card
        games = [line for line in card if line.outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)]
        self.entry, self.score = competitor.entry, competitor.score
        self.met = {line.opponent for line in games}
        self.colours = [WHITE if line.colour is Colour.WHITE else BLACK for line in games if line.colour]
        self.difference = sum(self.colours)
        self.unplayed = len(card) - len(games)
        self.no_bye = any(line.outcome in (ByeKind.PAIRING, ByeKind.FULL, Outcome.FORFEIT_WIN) for line in card)
        self.topscorer = field.last_round and self.score > len(card) * field.scoring.win / 2
        self.floats = {back: _float(competitor, field, field.round - back) for back in (1, 2)}
        self.wants, self.strength = self._preference()

    def _preference(self):
        if abs(self.difference) > 1:
            return (BLACK if self.difference > 0 else WHITE), ABSOLUTE
        if abs(sum(self.colours[-2:])) == 2:
            return -self.colours[-1], ABSOLUTE
        if self.difference:
            return -self.difference, STRONG
        return (-self.colours[-1], MILD) if self.colours else (0, 0)


def _float(competitor, field, number):
    def before(each):
        return sum(line.points(field.scoring) for line in each.card[: number - 1]) + each.virtual_points[number - 1]

    if number < 1:
        return None
    line = competitor.card[number - 1]
    if not line.played:
        return "down" if line.outcome is ByeKind.PAIRING or line.points(field.scoring) > field.scoring.loss else None
    if line.opponent is None:
        return None
    gap = before(competitor) - before(field.by_entry()[line.opponent])
    return "down" if gap > 0 else "up" if gap < 0 else None


def exchanges(s1, s2):
    """4.3. The lists hold numbers."""
    for size in range(min(len(s1), len(s2)) + 1):
        swaps = [(out, into) for out in combinations(s1, size) for into in combinations(s2, size)]
        swaps.sort(key=lambda swap: (sum(swap[1]) - sum(swap[0]), [-each for each in swap[0][::-1]], swap[1]))
        for out, into in swaps:
            yield sorted({*s1, *into} - {*out}), sorted({*s2, *out} - {*into})


def homogeneous(players, pairs):
    """3.6."""
    numbers = range(len(players))
    for s1, s2 in exchanges(numbers[:pairs], numbers[pairs:]):
        for order in permutations([players[each] for each in s2], pairs):
            yield [(players[one], other) for one, other in zip(s1, order, strict=True)]


def candidates(moved_down, residents, pairs):
    """3.7. C7 will reject every M1 but the right one."""
    for m1 in range(min(len(moved_down), len(residents), pairs) + 1):
        for s1 in combinations(moved_down, m1):
            for order in permutations(residents, m1):
                remainder = [each for each in residents if each not in order]
                if 2 * (pairs - m1) <= len(remainder):
                    for rest in homogeneous(remainder, pairs - m1):
                        yield [*zip(s1, order, strict=True), *rest]


class Round:
    """Players are their ranks, from 0."""

    def __init__(self, field):
        self.field = field
        self.players = sorted((Player(each, field) for each in field.present()), key=lambda each: -each.score)
        self.may_meet, self.lowest_bye = cache(self._may_meet), cache(self._lowest_bye)
        self.next_bracket = cache(self._next_bracket)
        self.bye_score = self.lowest_bye(tuple(range(len(self.players))))

    def _may_meet(self, one, other):
        a, b = self.players[one], self.players[other]
        clash = a.strength == b.strength == ABSOLUTE and a.wants == b.wants and not (a.topscorer or b.topscorer)
        banned = any({a.entry, b.entry} <= set(group) for group in self.field.forbidden)
        return not (b.entry in a.met or clash or banned)

    def _lowest_bye(self, left):
        """C4 and C5: the lowest score that can be left for the bye; -1 if none is needed, None with no pairing."""
        if not left:
            return -1
        one, rest = left[0], left[1:]
        found = [self.lowest_bye(_without(rest, [other])) for other in rest if self.may_meet(one, other)]
        if len(left) % 2 and not self.players[one].no_bye and self.lowest_bye(rest) is not None:
            found.append(self.players[one].score)
        return min((each for each in found if each is not None), default=None)

    def colour(self, higher, lower):
        """5.2: that of the higher-ranked."""
        a, b = self.players[higher], self.players[lower]
        if a.wants != b.wants:
            return a.wants or -b.wants
        if a.strength != b.strength:
            return a.wants if a.strength > b.strength else -a.wants
        if a.strength == ABSOLUTE and abs(a.difference) != abs(b.difference):
            return a.wants if abs(a.difference) > abs(b.difference) else -a.wants
        for own, theirs in zip(a.colours[::-1], b.colours[::-1], strict=False):
            if own != theirs:
                return theirs
        if a.wants:
            return a.wants
        arrived = [
            each.entry
            for each in self.field.competitors
            if each.present
            or any(line.opponent or line.played or line.outcome is ByeKind.PAIRING for line in each.card)
        ]
        drawn = WHITE if self.field.first_colour is Colour.WHITE else BLACK
        return -drawn if arrived.index(a.entry) % 2 else drawn

    def _split(self, lower):
        residents = tuple(each for each in lower if self.players[each].score == self.players[lower[0]].score)
        return residents, lower[len(residents) :]

    def _scores(self, players):
        return sorted((self.players[each].score for each in players), reverse=True)

    def _leftovers(self, players):
        """Every set that some legal pairs among `players` leave."""
        if not players:
            return {()}
        one, rest = players[0], players[1:]
        found = {(one, *left) for left in self._leftovers(rest)}
        return found.union(*(self._leftovers(_without(rest, [other])) for other in rest if self.may_meet(one, other)))

    def _next_bracket(self, floaters, lower):
        """C8: the best that it can do on C6 and C7, while C4 and C5 hold."""
        residents, rest = self._split(lower)
        possible = (
            left for left in self._leftovers(floaters + residents) if self.lowest_bye(left + rest) == self.bye_score
        )
        return min((len(left), self._scores(left)) for left in possible)

    def quality(self, pairs, floaters, moved_down, lower):
        """C7 to C21."""
        players, score = self.players, self.players[max(floaters + sum(pairs, ()))].score
        seats = [
            (players[each], side * self.colour(*pair), players[pair[0]].topscorer or players[pair[1]].topscorer)
            for pair in pairs
            for each, side in zip(pair, (1, -1), strict=True)
        ]
        denied = [each for each, colour, _ in seats if each.wants == -colour]
        on_top = [(each, colour) for each, colour, top in seats if top and each in denied]  # as both peers count
        gets_the_bye = len(floaters) == 1 and score <= self.bye_score
        floating = [players[each] for each in floaters if each not in moved_down]
        across = [(players[higher], players[other]) for higher, other in pairs if higher in moved_down]
        limbo = [players[each] for each in floaters if each in moved_down]
        counts, gaps = [], []
        for back in (1, 2):
            down = [(0, high.score - score) for high, _ in across if high.floats[back] == "down"]
            down += [(1, each.score - score) for each in limbo if each.floats[back] == "down"]
            up = [high.score - score for high, low in across if low.floats[back] == "up"]
            counts += [sum(each.floats[back] == "down" for each in floating), len(up)]
            gaps += [sorted(down, reverse=True), sorted(up, reverse=True)]
        return (
            self._scores(floaters),
            self.next_bracket(floaters, lower) if lower else None,
            players[floaters[0]].unplayed if gets_the_bye else 0,
            sum(abs(each.difference + colour) > 2 for each, colour in on_top),
            sum(each.colours[-2:] == [colour, colour] for each, colour in on_top),
            len(denied),
            sum(each.strength >= STRONG for each in denied),
            *counts,
            *gaps,
        )

    def bracket(self, moved_down, residents, lower):
        """3.8: the best candidate, and of equals the first."""
        everyone = moved_down + residents
        for count in range(len(everyone) // 2, -1, -1):  # C6
            judged = {}
            for candidate in candidates(moved_down, residents, count):
                if not all(self.may_meet(*pair) for pair in candidate):
                    continue
                pairs = tuple(sorted(tuple(sorted(pair)) for pair in candidate))
                floaters = _without(everyone, sum(pairs, ()))
                if (pairs, floaters) not in judged and self.lowest_bye(floaters + lower) == self.bye_score:
                    judged[pairs, floaters] = self.quality(pairs, floaters, moved_down, lower)
            if judged:
                return min(judged, key=judged.get)
        raise AssertionError("The bracket above has kept C4.")

    def paired(self, largest):
        boards, moved_down, lower = set(), (), tuple(range(len(self.players)))
        while lower:
            residents, lower = self._split(lower)
            if len(moved_down + residents) > largest:
                raise TooLarge
            pairs, moved_down = self.bracket(moved_down, residents, lower)
            boards |= {tuple(self.players[each].entry for each in pair[:: self.colour(*pair)]) for pair in pairs}
        return boards, self.players[moved_down[0]].entry if moved_down else None


def _without(players, others):
    return tuple(each for each in players if each not in others)


def by_the_book(field, largest=10):
    """The boards as a set, and the bye; None if there is no legal pairing."""
    book = Round(field)
    return None if book.bye_score is None else book.paired(largest)
