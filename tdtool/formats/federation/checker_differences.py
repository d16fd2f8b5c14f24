"""Where a pairing checker that reads FIDE's report may pair otherwise, because the file cannot say what happened."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from tdtool.tournament.cards import Purpose, cards
from tdtool.tournament.model import PairingRecord, PairingSystem, Section
from tdtool.tournament.pairing_record import BY_HAND
from tdtool.tournament.results import ZERO


def checker_differences(section: Section) -> Iterator[tuple[int, str]]:
    """Each such round, with the first cause."""
    if section.system is not PairingSystem.DUTCH or not any(each.record for each in section.rounds):
        return
    history, games = cards(section, purpose=Purpose.RATING), section.rules.games
    entered = Counter(entry.person for entry in section.entries)
    again = {entry.id for entry in section.entries if entry.replaces is not None and entered[entry.person] > 1}
    scores = dict.fromkeys(history, ZERO)
    for each in section.rounds:
        if each.record and (cause := _cause(each.record, scores, again)):
            yield each.number, cause
        for entry, card in history.items():
            for line in card[(each.number - 1) * games : each.number * games]:
                scores[entry] += line.points(section.scoring)


def _cause(record: PairingRecord, reported: Mapping[int, Fraction], re_entries: set[int]) -> str | None:
    paired = [each for each in record.inputs if each.present]
    if record.engine == BY_HAND or record.manual_changes:
        return "paired or changed by hand"
    if any(each.entry in re_entries for each in paired):
        return "a re-entry is reported as one player"
    if any(reported.get(each.entry, each.score) != each.score for each in paired):
        return "paired with a temporary result, or one corrected since"
    return "a player was exempt from the bye" if record.spared is not None else None
