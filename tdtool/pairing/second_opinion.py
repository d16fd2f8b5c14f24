"""A FIDE Swiss round beside the other engine's pairing of the same field: where they differ, and choosing one."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from tdtool.errors import BadInput, Conflict, NoLegalPairing
from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.interface import Engine, Pairing
from tdtool.pairing.records import recorded_field, with_pairing
from tdtool.pairing.rounds import pair_round
from tdtool.pairing.wishes import Considerate, wishes_not_kept
from tdtool.tournament import play
from tdtool.tournament.model import Event, PairingRecord, PairingSystem, Round, Section
from tdtool.tournament.notation import count_of, listing, result_text
from tdtool.tournament.pairing_record import mention, with_names
from tdtool.tournament.pairing_rules import DutchEngine

OTHER_ENGINE = {each.label: each.other for each in DutchEngine}  # by the name in a round's record


@dataclass(frozen=True, slots=True)
class Answer:
    """An engine's pairing of a recorded field."""

    engine: str
    version: str
    pairing: Pairing


@dataclass(frozen=True, slots=True)
class Board:
    number: int
    white: int
    black: int


def record_to_check(shown: Round) -> PairingRecord | None:
    """None unless one of the two Dutch engines paired the whole round."""
    record = shown.record
    by_engine = record and record.system is PairingSystem.DUTCH and record.engine in OTHER_ENGINE
    return record if by_engine and not shown.merged_records else None


def as_paired(record: PairingRecord) -> PairingRecord:
    """Without what the director has done since, which is no part of the check."""
    return replace(record, manual_changes=(), warnings=(), own_tables=False, preferred_to=None)


def answer_of(engine: Engine, record: PairingRecord, round_number: int) -> Answer:
    """The engine is told no names, so a refusal names players through `mention`."""
    field = recorded_field(record, round_number, {each.entry: mention(each.entry) for each in record.inputs})
    return Answer(engine.name, engine.version, Considerate(engine, PairingSystem.DUTCH).pair(field))


def agree(record: PairingRecord, other: Pairing) -> bool:
    """On opponents, colours and the bye. Board order is free (C.04.2, 3.6)."""
    return set(record.pairs) == set(other.pairs) and record.bye == other.bye


def differing_boards(record: PairingRecord, other: Pairing) -> list[tuple[Board | None, Board | None]]:
    """The boards that only one of the two has, side by side. A game with its colours reversed is beside itself."""
    shared = set(record.pairs) & set(other.pairs)
    own, theirs = (
        {pair: Board(number, *pair) for number, pair in enumerate(pairs, start=1) if pair not in shared}
        for pairs in (record.pairs, other.pairs)
    )
    rest = iter([board for pair, board in theirs.items() if pair[::-1] not in own])
    beside = [(board, theirs.get((board.black, board.white)) or next(rest, None)) for board in own.values()]
    return [*beside, *zip_longest((), rest)]


def keep(event: Event, section_id: int, number: int, other: Answer) -> Event:
    section = event.section(section_id)
    shown = section.round(number)
    assert shown.record
    return event.with_section(
        section.with_round(replace(shown, record=replace(shown.record, preferred_to=other.engine)))
    )


def take(event: Event, section_id: int, number: int, other: Answer) -> Event:
    """The other pairing as the round's draft, seated afresh. Raises Conflict if it is too late for that."""
    shown, pairing = event.section(section_id).round(number), other.pairing
    assert shown.record
    if played := play.results_in(shown):
        raise Conflict(f"Round {number} is being played: it has {count_of(played, 'result')}.")
    event = play.recall(event, section_id, number)
    section = event.section(section_id)
    outdated = f"The section has changed since round {number} was paired, so the other pairing no longer fits it."
    try:
        # As if by hand, so that wishes which the other engine has granted are not granted a second time.
        seated = pair_round(event, section, number, ByHand(pairing))
    except (BadInput, NoLegalPairing) as error:
        raise Conflict(outdated) from error
    record = replace(
        with_pairing(as_paired(shown.record), pairing),
        engine=other.engine,
        engine_version=other.version,
        warnings=tuple(wishes_not_kept(recorded_field(shown.record, number, {}), pairing)),
        preferred_to=shown.record.engine,
    )
    event = play.add_round(event, section_id, replace(seated, record=record, published=False))
    if stale := stale_reasons(event, event.section(section_id), number):
        raise Conflict(f"{outdated} {listing((each[:-1] for each in stale), 3)}.")
    return event


def lost_by_taking(event: Event, section: Section, shown: Round) -> list[str]:
    """What the director has put into the round, a line each."""
    lost = [text for record in shown.records for text in record.manual_changes]
    for game in shown.games:
        board = f"{mention(game.white)} – {mention(game.black)}"
        if result := game.result or game.pairing_result:
            lost.append(f"The {'result' if game.result else 'temporary result'} {result_text(result)} of {board}")
        if game.note:
            lost.append(f"The note on {board}")
    names = competitor_names(event, section)
    return [with_names(text, names) for text in lost]
