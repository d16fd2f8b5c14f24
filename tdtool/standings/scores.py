"""Scores as tie-breaks see them, with FIDE's rules for unplayed rounds (handbook C.07, articles 15 and 16)."""

import datetime
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tdtool.standings.values import PLAIN, Addends, Modifiers, Value, exact
from tdtool.tournament.cards import Card, Line
from tdtool.tournament.model import Section
from tdtool.tournament.results import GAME_SCORES, ByeKind, Outcome

Rule = Callable[["Scores", int, Modifiers], Value]  # an entry's value in a tie-break

PLAYED = frozenset(GAME_SCORES)
VOLUNTARY = frozenset((ByeKind.HALF, ByeKind.ZERO, Outcome.FORFEIT_LOSS))


@dataclass(frozen=True, slots=True)
class Edition:
    since: datetime.date
    name: str
    virtual_opponent: bool = False  # in place of the dummy; nor does it have the cut exception or 6.3
    dummy_capped: bool = False
    forfeits_set_apart: bool = False  # 15.2's exceptions for round robins, where Buchholz is not to be used either


EDITIONS = (
    Edition(datetime.date.min, "FIDE's rules until August 2023", virtual_opponent=True),
    Edition(datetime.date(2023, 9, 1), "FIDE's rules of September 2023"),
    Edition(datetime.date(2026, 3, 1), "FIDE's rules of March 2026", dummy_capped=True, forfeits_set_apart=True),
)


def edition_on(day: datetime.date | None) -> Edition:
    """The rules in force on a day. With no date, the current ones."""
    return next(edition for edition in reversed(EDITIONS) if day is None or edition.since <= day)


class Scores:
    """A section's cards after a round. Points are whole numbers of `unit`ths, as in a `Value`.

    `awarded` gives each line's points where its outcome does not, as with a team's game points.
    """

    def __init__(
        self,
        section: Section,
        cards: Mapping[int, Card],
        edition: Edition,
        *,
        forfeits_played: bool = False,
        awarded: Mapping[int, Sequence[Fraction]] | None = None,
    ) -> None:
        self.section, self.cards, self.edition, self.forfeits_played = section, cards, edition, forfeits_played
        self.round_robin = section.system.has_fixed_field  # so a knockout and a match too
        self.has_cut_exception = not (self.round_robin or edition.virtual_opponent)  # 16.5
        self.rounds = max((card[-1].round for card in cards.values() if card), default=0)
        scoring = section.scoring
        worth = {outcome: scoring.points(outcome) for outcome in (*Outcome, *ByeKind)}
        given = (points for card in (awarded or {}).values() for points in card)
        self.unit = math.lcm(2, *{points.denominator for points in (*worth.values(), *given)})
        self.win, self.draw, self.loss = map(self._scaled, (scoring.win, scoring.draw, scoring.loss))
        if awarded is None:
            scaled, absence = {key: self._scaled(each) for key, each in worth.items()}, self._scaled(scoring.absence)
            self.gained = {
                entry: [scaled[line.outcome] if line.outcome else 0 if line.opponent else absence for line in card]
                for entry, card in cards.items()
            }
        else:
            self.gained = {entry: [self._scaled(points) for points in card] for entry, card in awarded.items()}
        self.points = {entry: sum(gained) for entry, gained in self.gained.items()}
        self._variants: dict[tuple[bool, bool], Scores] = {}
        self._columns: dict[tuple[Rule, Modifiers], dict[int, Value]] = {}

    def total(self, entry: int) -> Fraction:
        return exact(self.points[entry], self.unit)

    def as_modified(self, modifiers: Modifiers) -> "Scores":
        """The same cards with forfeits counting as games, or with the final round drawn (8.3)."""
        if not (modifiers.forfeits or modifiers.fore):
            return self
        if (key := (modifiers.forfeits, modifiers.fore)) not in self._variants:
            cards = self._drawn_last() if modifiers.fore else self.cards
            self._variants[key] = Scores(self.section, cards, self.edition, forfeits_played=modifiers.forfeits)
        return self._variants[key]

    def of_everyone(self, rule: Rule, modifiers: Modifiers = PLAIN) -> dict[int, Value]:
        """For a tie-break that is made of the opponents' values in another."""
        if (rule, modifiers) not in self._columns:
            self._columns[rule, modifiers] = {entry: rule(self, entry, modifiers) for entry in self.cards}
        return self._columns[rule, modifiers]

    def counts_as_game(self, line: Line) -> bool:
        """In a round robin a forfeit is a game like any other (15.2)."""
        return line.opponent in self.cards and (
            line.outcome in PLAYED or line.outcome is None or self.round_robin or self.forfeits_played
        )

    def was_met(self, line: Line) -> bool:
        """Over the board, though the game may still be on."""
        return line.opponent in self.cards and (line.outcome in PLAYED or line.outcome is None)

    def is_voluntary(self, line: Line) -> bool:
        """16.1.2: a requested bye or a forfeit loss, unless that counts as a game."""
        if line.outcome is None:
            return line.opponent is None
        return line.outcome in VOLUNTARY and not self.counts_as_game(line)

    @cached_property
    def ratings(self) -> dict[int, int]:
        return {entry.id: entry.rating or self.section.ranking.unrated_as or 0 for entry in self.section.entries}

    @cached_property
    def numbers(self) -> dict[int, int]:
        return self.section.numbers()

    @cached_property
    def adjusted(self) -> dict[int, int]:
        """Each score as it counts for the opponents."""
        if self.round_robin:
            return self.points
        if self.edition.virtual_opponent:
            return self.unplayed_as_draws
        return {entry: self._adjusted_score(entry) for entry in self.cards}

    @cached_property
    def unplayed_as_draws(self) -> dict[int, int]:
        return {
            entry: sum(
                points if line.outcome in PLAYED or (line.opponent and not line.outcome) else self.draw
                for line, points in zip(card, self.gained[entry], strict=True)
            )
            for entry, card in self.cards.items()
        }

    @cached_property
    def opposition(self) -> dict[int, Addends]:
        """For each line, the score of the opponent, or of the stand-in for an unplayed round."""
        adjusted, is_game = self.adjusted, self.counts_as_game
        return {
            entry: [
                adjusted[line.opponent] if line.opponent and is_game(line) else self._stand_in(entry, at)
                for at, line in enumerate(card)
            ]
            for entry, card in self.cards.items()
        }

    def _adjusted_score(self, entry: int) -> int:
        """16.3: a requested bye counts as a draw if the player never came back after it."""
        total = self.points[entry]
        for line, points in zip(reversed(self.cards[entry]), reversed(self.gained[entry]), strict=True):
            if not (line.outcome in VOLUNTARY or line.absent):
                break
            if line.opponent is None:
                total += self.draw - points
        return total

    def _stand_in(self, entry: int, at: int) -> int | None:
        if self.round_robin:
            return None
        if self.cards[entry][at].opponent_unknown:  # a real opponent, of whose points none are known
            return 0
        gained = self.gained[entry]
        if self.edition.virtual_opponent:
            # It starts level with the player, has the opposite result, and draws from then on.
            return sum(gained[:at]) + self._opposite(gained[at]) + self.draw * (len(gained) - 1 - at)
        if not self.edition.dummy_capped:
            return self.points[entry]
        # 16.4: the player's own score, but at most the scheduled opponent's, or a draw in every round.
        all_drawn = self.draw * self.rounds * self.section.rules.games
        return min(self.points[entry], self.adjusted.get(self.cards[entry][at].opponent or 0, all_drawn))

    def _opposite(self, points: int) -> int:
        return self.draw if points == self.draw else self.win + self.loss - points

    def _drawn_last(self) -> dict[int, Card]:
        final = self.section.total_rounds or len(self.section.rounds)
        return {
            entry: [
                replace(line, outcome=Outcome.DRAW) if line.round == final and line.opponent else line for line in card
            ]
            for entry, card in self.cards.items()
        }

    def _scaled(self, points: Fraction) -> int:
        return points.numerator * self.unit // points.denominator
