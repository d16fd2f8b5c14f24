"""A field and its pairing as a round's record, and back."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from tdtool.pairing.interface import Competitor, Engine, Field, Pairing
from tdtool.tournament.cards import Card
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import parse_cell, round_cells
from tdtool.tournament.pairing_record import PairingInput, PairingRecord
from tdtool.tournament.results import ZERO

OUTSIDER = 0  # the number, and the entry, of an opponent from outside the field


def record_of(
    system: PairingSystem, field: Field, numbers: Mapping[int, int], engine: Engine, pairing: Pairing
) -> PairingRecord:
    opponents = (line.opponent for each in field.competitors for line in each.card if line.opponent is not None)
    cell_numbers = dict.fromkeys(opponents, OUTSIDER) | dict(numbers)
    inputs = (
        PairingInput(
            each.entry,
            numbers[each.entry],
            each.score,
            " ".join(round_cells(each.card, cell_numbers, field.round - 1)).replace(" & ", "&"),
            each.present,
            each.virtual_points if any(each.virtual_points) else (),
            each.rating,
            each.club,
            each.newcomer,
            each.booked_bye,
            each.former_opponents,
            each.game_points,
        )
        for each in field.competitors
    )
    record = PairingRecord(
        engine.name,
        engine.version,
        field.first_colour,
        field.last_round,
        tuple(inputs),
        system=system,
        rules=field.rules,
        scoring=field.scoring,
        rounds=field.rounds,
        forbidden=field.forbidden,
        agreed=field.agreed,
        season=field.season,
        wishes=field.wishes,
    )
    return with_pairing(record, pairing)


def with_pairing(record: PairingRecord, pairing: Pairing) -> PairingRecord:
    return replace(
        record,
        pairs=pairing.pairs,
        bye=pairing.bye,
        idle=pairing.idle,
        let_meet=pairing.let_meet,
        spared=pairing.spared,
        decisions=pairing.decisions,
    )


def recorded_field(record: PairingRecord, round_number: int, names: Mapping[int, str]) -> Field:
    """The field as it was paired, except that a zero-point bye, a rest round and an absence all read as the first."""
    entries = {each.number: each.entry for each in record.inputs}
    no_virtual_points: tuple[Fraction, ...] = (ZERO,) * round_number
    competitors = (
        Competitor(
            each.entry,
            names.get(each.entry, ""),
            _card(each.history, entries),
            each.score,
            each.virtual_points or no_virtual_points,
            each.present,
            each.rating,
            each.club,
            each.newcomer,
            each.booked_bye,
            each.former_opponents,
            each.game_points,
        )
        for each in record.inputs
    )
    return Field(
        round_number,
        record.last_round,
        record.first_colour,
        record.scoring,
        tuple(competitors),
        record.forbidden,
        record.rules,
        record.rounds,
        record.agreed,
        season=record.season,
        wishes=record.wishes,
    )


def recorded_pairing(record: PairingRecord) -> Pairing:
    return Pairing(record.pairs, record.bye, record.idle, record.decisions, record.let_meet, record.spared)


def _card(history: str, entries: Mapping[int, int]) -> Card:
    return [
        line if line.opponent is None else replace(line, opponent=entries.get(line.opponent, OUTSIDER))
        for number, cell in enumerate(history.split(), start=1)
        for line in parse_cell(cell, number)
    ]
