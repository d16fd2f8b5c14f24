"""The few words that tell a special entry apart in a table."""

from collections import defaultdict
from itertools import pairwise

from tdtool.tournament.model import Event, Penalty
from tdtool.tournament.notation import points_text
from tdtool.tournament.sections import main_of, sections_by_entry


def entry_notes(event: Event) -> dict[int, str]:
    """By entry, for house players and for each entry of someone who has moved or re-entered."""
    entries, sections = event.entries(), sections_by_entry(event)
    again = {entry.person for entry in entries.values() if entry.replaces is not None}
    in_turn: dict[int, list[int]] = defaultdict(list)
    for entry in sorted(entry.id for entry in entries.values() if entry.person in again):
        in_turn[entries[entry].person].append(entry)
    notes: dict[int, str] = {}
    for own in in_turn.values():
        re_entries = 0
        for earlier, later in pairwise(own):
            source, target = main_of(event, sections[earlier]), main_of(event, sections[later])
            if source is target:
                re_entries += 1
                notes.setdefault(earlier, "first entry")
                notes[later] = "re-entry" if re_entries == 1 else f"re-entry {re_entries}"
            else:
                notes[earlier], notes[later] = f"moved to {target.name}", f"from {source.name}"
    return notes | {entry.id: "house player" for entry in entries.values() if entry.house}


def penalty_text(penalty: Penalty) -> str:
    size = f"penalty −{points_text(penalty.points)}" if penalty.points > 0 else f"bonus +{points_text(-penalty.points)}"
    return f"{size} ({penalty.reason})" if penalty.reason else size
