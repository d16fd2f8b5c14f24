"""The best pairing that meets a demand, such as that two players meet, while the higher brackets stay as they are."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from tdtool.pairing.bit_matching.bits import cut, members, set_of, span
from tdtool.pairing.bit_matching.largest import NOBODY, largest_matching, subgraph
from tdtool.pairing.dutch import obstacle_in
from tdtool.pairing.dutch_criteria import Mates, brackets, bye_score
from tdtool.pairing.dutch_engine.absolute import may_have_the_bye, possible_opponents
from tdtool.pairing.dutch_engine.bracket import Remaining, best_of_all, score_groups
from tdtool.pairing.dutch_terms import ranked
from tdtool.pairing.impasse import BYE, with_the_bye
from tdtool.pairing.interface import Field, Pairing

Demand = Mapping[int, Collection[int]]  # the only opponents, BYE among them, that these entries may have


def mates_of(pairs: Iterable[tuple[int, int]], bye: int | None = None) -> dict[int, int]:
    boards = [*pairs, *([] if bye is None else [(bye, BYE)])]
    return {one: other for pair in boards for one, other in (pair, pair[::-1])}


class Alternatives:
    """A round as it was paired, and other ways to pair it. A bracket is named by its `level`, from 0 at the top."""

    def __init__(self, field: Field, pairing: Pairing) -> None:
        self.field, self.competitors, self.obstacle = field, field.by_entry(), obstacle_in(field)
        self.players = ranked(field)
        self.by_entry = {each.entry: each for each in self.players}
        self.mates = mates_of(pairing.pairs, pairing.bye)
        self.brackets = brackets(self.players, self.mates)
        self.levels = {each.score: level for level, each in enumerate(self.brackets)}
        self.bye_score = bye_score(self.players, self.mates)
        self._entries = [*self.by_entry, *[BYE] * (len(self.players) % 2)]
        self._places = {entry: place for place, entry in enumerate(self._entries)}
        self._groups = score_groups(self.players)
        self._reach = with_the_bye(possible_opponents(field, self.players), may_have_the_bye(field, self.players))

    def seats(self, level: int) -> list[int]:
        """Those who are still to be paired at a bracket, in rank order, and BYE if they are odd."""
        return [self._entries[place] for place in self.remaining(level, {}, None).everyone]

    def remaining(self, level: int, demand: Demand, top_bye: Fraction | None) -> Remaining:
        """Under C1 to C3 and the demand, with no bye above the score `top_bye`."""
        reach, everyone, residents = self._reach.copy(), span(0, len(self._reach)), self._groups[level]
        moved_down = [each.rank - 1 for each in self.brackets[level].players if each.rank <= residents.start]
        cut(reach, set_of(moved_down), set_of(moved_down))
        for entry, opponents in demand.items():
            barred = everyone - set_of(self._places[each] for each in opponents)
            cut(reach, 1 << self._places[entry], barred)
        if top_bye is not None:
            cut(reach, 1 << self._places[BYE], span(0, self._groups[self.levels[top_bye]].start))
        return Remaining(self.players, reach, moved_down, residents, self._groups[level + 1])

    def completed(self, remaining: Remaining) -> tuple[dict[int, int], list[int]]:
        """C4: a pairing close to the real one, and, only if it cannot be complete, some who are left over."""
        if alone := self.without_choice(remaining):
            return {}, alone
        entries, seats = self._entries, remaining.everyone
        mates = [self._places[self.mates[entry]] for entry in entries]
        largest_matching(subgraph(remaining.reach, set_of(seats)), mates)
        found = {entries[place]: entries[mates[place]] for place in seats if mates[place] != NOBODY}
        return found, [entries[place] for place in seats if mates[place] == NOBODY]

    def without_choice(self, remaining: Remaining) -> list[int]:
        seats = set_of(remaining.everyone)
        return [self._entries[place] for place in members(seats) if not remaining.reach[place] & seats]

    def best(self, level: int, demand: Demand) -> Mates | None:
        """A whole pairing in which this bracket is as good as the demand lets it be; None if there is no pairing.

        Of the equally good it keeps most of the real pairs of this bracket and the next. Lower brackets are legal, and
        as good as C8 sees.
        """
        remaining = self.remaining(level, demand, self.bye_score)
        if self.completed(remaining)[1]:
            return None
        entries = [self._entries[place] for place in remaining.everyone]
        near = {entry: number for number, entry in enumerate(entries[: len(remaining.members) + len(remaining.below)])}
        real = [
            (number, near[self.mates[entry]])
            for entry, number in near.items()
            if near.get(self.mates[entry], -1) > number
        ]
        mates = best_of_all(remaining, favoured=real).mates
        return {**self.mates, **{entry: entries[mate] for entry, mate in zip(entries, mates, strict=True)}}
