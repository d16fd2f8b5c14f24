"""The director's wishes, granted around any system: keeping relatives or club-mates apart, and sparing the bye.

The system sees a wish to stay apart as a ban, and whoever takes an exempt player's bye as absent.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from tdtool.errors import NoLegalPairing
from tdtool.pairing.dutch import obstacle_in
from tdtool.pairing.field import field_before
from tdtool.pairing.impasse import basic_obstacle
from tdtool.pairing.interface import Competitor, Engine, Field, Pairing
from tdtool.pairing.records import recorded_field, recorded_pairing
from tdtool.pairing.two_games import as_one_game_a_round
from tdtool.pairing.unwished import in_unwished_games
from tdtool.tournament.keeping_apart import circles
from tdtool.tournament.model import Event, ForbiddenPairs, PairingSystem, Section
from tdtool.tournament.pairing_record import Reason, Topic, Wishes, mention

MOST_ASKED = 8  # to take the bye in an exempt player's place; each costs a pairing


class Considerate:
    """An engine that grants the field's wishes where it can."""

    def __init__(self, engine: Engine, system: PairingSystem) -> None:
        self._engine, self._system = engine, system
        self.name, self.version = engine.name, engine.version

    def pair(self, field: Field) -> Pairing:
        pairing = self._kept_apart(field)
        if pairing.bye not in field.wishes.no_bye:
            return pairing
        for other in self._next_for_the_bye(field)[:MOST_ASKED]:
            with suppress(NoLegalPairing):
                rest = self._kept_apart(_without(field, other.entry))
                if self._rematches(field, rest) <= self._rematches(field, pairing):
                    return replace(rest, bye=other.entry, spared=pairing.bye)
        return pairing

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        if pairing.spared is not None and entry == pairing.bye:
            return [_spared(pairing.spared, entry)]
        board = set(pairing.board_of(entry) or [entry])
        broken = (each for each in wishes_not_kept(field, pairing) if board & set(each.about))
        return [*self._engine.explain(*_as_the_system_saw(field, pairing), entry), *broken]

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        if pairing.spared is not None and pairing.bye is not None and pairing.bye in (first, second):
            return [_spared(pairing.spared, pairing.bye)]
        return self._engine.why_not(*_as_the_system_saw(field, pairing), first, second)

    def _kept_apart(self, field: Field) -> Pairing:
        """A wish gives way before a Swiss has a rematch: first for as few as will do, and at last for all."""
        if not field.wishes.apart:
            return self._engine.pair(field)
        found = []
        for let_meet in self._concessions(field):
            try:
                found.append(replace(self._engine.pair(_with_bans(field, let_meet)), let_meet=let_meet))
            except NoLegalPairing as error:
                refusal = error
            else:
                if not self._rematches(field, found[-1]):
                    break
        if not found:
            raise refusal
        return min(found, key=lambda pairing: self._rematches(field, pairing))

    def _concessions(self, field: Field) -> Iterator[tuple[int, ...]]:
        yield ()
        if fewest := self._must_meet(field):
            yield fewest
        yield tuple(sorted({entry for group in field.wishes.apart for entry in group}))

    def _must_meet(self, field: Field) -> tuple[int, ...]:
        """The players of the fewest unwished games that complete a round, on scores as near as can be."""
        dutch, swiss, banned = self._system is PairingSystem.DUTCH, self._system.is_swiss, field.kept_apart()
        obstacle = obstacle_in(as_one_game_a_round(field)) if dutch else basic_obstacle(field)
        return in_unwished_games(
            field.present(),
            _with_bans(field, ()).forbidden,
            lambda one, other: not ((one.entry, other.entry) in banned or (swiss and obstacle(one, other))),
            lambda each: not (dutch and each.had_free_point),
        )

    def _rematches(self, field: Field, pairing: Pairing) -> int:
        competitors = field.by_entry()
        return sum(black in competitors[white].met for white, black in pairing.pairs) if self._system.is_swiss else 0

    def _next_for_the_bye(self, field: Field) -> list[Competitor]:
        """The fewest byes, then the lowest score, then the lowest rank. A Swiss gives nobody a second free point."""
        from tdtool.pairing.uschess.bye import standing_in_line  # few rounds get here, and that engine is slow to load

        taken, us_chess = {*field.wishes.no_bye, *sum(field.agreed, ())}, self._system is PairingSystem.USCHESS
        return sorted(
            (
                each
                for each in reversed(field.present())
                if each.entry not in taken and not (self._system.is_swiss and each.had_free_point)
            ),
            key=lambda each: (each.free_rounds, each.score, us_chess and standing_in_line(each)),
        )


def wishes_not_kept(field: Field, pairing: Pairing) -> Iterator[Reason]:
    wishes = field.wishes
    related = {pair for group in wishes.apart for pair in permutations(group, 2)}
    for pair in (pair for pair in pairing.pairs if pair in related):
        cause = (
            ": at their scores the wish to keep them apart has lapsed"
            if set(pair) <= set(wishes.plus)
            else ": the round could not be paired with all of them kept apart" * bool(pairing.let_meet)
        )
        text = f"{mention(pair[0])} and {mention(pair[1])} are of one family or club, and meet{cause}."
        yield Reason(Topic.OPPONENT, text, about=pair)
    if pairing.bye is not None and pairing.bye in wishes.no_bye:
        yield Reason(Topic.BYE, f"{mention(pairing.bye)} has the bye and was to be spared it.", about=(pairing.bye,))


def with_bans_spelled_out(event: Event, section: Section) -> Section:
    """For a file that knows no families or wishes: each round's bans as its system saw them, the next round's too."""
    fields = [
        _with_bans(recorded_field(record, each.number, {}), recorded_pairing(record).let_meet)
        for each in section.rounds
        for record in each.records
        if record.forbidden or record.wishes.apart
    ]
    if section.system.keeps_players_apart and not section.fully_paired and circles(event, section):
        fields.append(_with_bans(field_before(event, section, section.next_round), ()))
    known, bans = section.numbers(), list(section.forbidden_pairs)
    for field in fields:
        named = {group.entries for group in section.forbidden_pairs if group.holds_in(field.round)}
        groups = (tuple(entry for entry in group if entry in known) for group in field.forbidden)
        bans += (
            ForbiddenPairs(group, field.round, field.round) for group in groups if group[1:] and group not in named
        )
    return replace(section, forbidden_pairs=tuple(bans))


def _spared(exempt: int, other: int) -> Reason:
    text = f"The bye fell to {mention(exempt)}, whom the director has exempted from it, so {mention(other)} has it."
    return Reason(Topic.BYE, text)


def _as_the_system_saw(field: Field, pairing: Pairing) -> tuple[Field, Pairing]:
    field = _with_bans(field, pairing.let_meet)
    if pairing.spared is None or pairing.bye is None:
        return field, pairing
    return _without(field, pairing.bye), replace(pairing, bye=None)


def _with_bans(field: Field, let_meet: Collection[int]) -> Field:
    """Those on a plus score, and those who are let meet, are still kept from the rest of their group."""
    free, bans = {*field.wishes.plus, *let_meet}, list(field.forbidden)
    for group in field.wishes.apart:
        kept, others = (tuple(entry for entry in group if (entry in free) is side) for side in (False, True))
        bans += [group] if len(others) < 2 else [(*kept, entry) for entry in others if kept]
    return replace(field, forbidden=tuple(bans), wishes=Wishes())


def _without(field: Field, entry: int) -> Field:
    competitors = (replace(each, present=False) if each.entry == entry else each for each in field.competitors)
    return replace(field, competitors=tuple(competitors))
