"""Taking back one change of the journal, unless something later depends on it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any

from sqlite_utils import Database

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.store import journal, records
from tdtool.store.journal import CHECK, UNDID, Change
from tdtool.store.records import Difference, Key, Record, Records
from tdtool.tournament import undoing
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Event, Game, Round
from tdtool.tournament.play import with_played_rounds_published

# Taking these back would delete the whole event, which has a button and a backup of its own.
FINAL = ("create", "import", "delete", "bring back")


def can_undo(change: Change) -> bool:
    return not change.undone and change.name not in FINAL


def next_to_undo(db: Database, event_id: str) -> Change | None:
    """The latest change still in force that is neither an undo nor the check of a result."""
    in_force = (each for each in journal.changes(db, event_id, without=CHECK) if not each.undone and not each.undoes)
    latest = next(in_force, None)
    return latest if latest and can_undo(latest) else None


def to_undo(db: Database, event_id: str, change_id: int) -> Change:
    change = next((each for each in journal.changes(db, event_id) if each.id == change_id), None)
    if change is None:
        raise NotFound("There is no such change in this history.")
    if not can_undo(change):
        raise Conflict(f"“{change.summary}” cannot be undone{' again' if change.undone else ''}.")
    return change


def taken_back(db: Database, event_id: str, change_id: int) -> Change | None:
    """The change that undoing this one takes out of force: itself, or the one that it redid. None for a redo."""
    change = to_undo(db, event_id, change_id)
    if change.takes_back:
        return None
    for each in journal.changes(db, event_id) if change.undoes else ():
        if each.id == change.undoes:
            change = each
    return change


def refuse_if_altered(
    db: Database, event_id: str, change: Change, difference: Difference, now: Mapping[Key, Record[Any] | None]
) -> None:
    if altered := {key for key, (_, after) in difference.items() if _unchecked(now.get(key)) != _unchecked(after)}:
        since = takewhile(lambda each: each.id > change.id, journal.changes(db, event_id, without=CHECK))
        in_force = (each for each in since if not each.undone and not each.takes_back)
        later = next((each.summary for each in in_force if altered & journal.difference_of(db, each.id).keys()), None)
        later = later or journal.last_touch(db, event_id, change.id, altered)
        raise Conflict(f"“{change.summary}” cannot be undone: “{later}” came after it. Undo that first.")


def _unchecked(record: Record[Any] | None) -> Record[Any] | None:
    """A result can be undone although it has been checked since."""
    if record and isinstance(record.part, Game) and record.part.checked:
        return replace(record, part=replace(record.part, checked=False))
    return record


def summary_of(change: Change) -> str:
    """The history's line for undoing a change."""
    return change.summary.removeprefix(UNDID) if change.takes_back else UNDID + change.summary


def undone(db: Database, event_id: str, event: Event, change_id: int) -> tuple[Event, str]:
    """The event without one change, and a line for the history."""
    change = to_undo(db, event_id, change_id)
    refusal = f"“{change.summary}” cannot be undone"
    difference, now = journal.difference_of(db, change_id), records.flatten(event)
    refuse_if_altered(db, event_id, change, difference, now)
    then = _as_left_by(db, event_id, change_id, now)
    sections = {record.section for pair in difference.values() for record in pair if record}
    for key in journal.rounds_added_after(db, event_id, change_id) - difference.keys():
        # A round that was unpaired and brought back is still the one from before the change.
        paired_since = key in now and (key not in then or then[key].part.record != now[key].part.record)
        if paired_since and now[key].section in sections and change.name != CHECK:
            raise Conflict(
                f"{refusal}: round {now[key].part.number} was paired from it. Unpair that round, or correct it by hand."
            )
    reverted = {**now, **{key: before for key, (before, _) in difference.items()}}
    try:
        restored = records.assemble({key: record for key, record in reverted.items() if record})
        earlier = undoing.without_the_departed(with_played_rounds_published(restored))
        check_event(earlier)
        if then != now:
            _check_fits(difference, records.assemble(then), event, _people_removed_after(db, event_id, change_id))
            undoing.check_no_new_loose_ends(event, earlier)
    except BadInput as error:
        raise Conflict(f"{refusal}, because of later changes. {error}") from error
    if earlier == event == with_played_rounds_published(restored):
        raise Conflict(f"{refusal}: the round has results, so it cannot be a draft again.")
    if earlier == event:
        raise Conflict(f"{refusal}: the players that it names have been removed.")
    return earlier, summary_of(change)


def _check_fits(difference: Difference, then: Event, now: Event, removed: Collection[int]) -> None:
    restored = [(before, after) for before, after in difference.values() if before]
    named = {entry for before, _ in restored for entry in undoing.entries_named_in(before.part)}
    undoing.check_same_players(then, now, named, removed)
    regaining = {before.section for before, after in restored if isinstance(before.part, Round) and not after}
    earlier = {section.id: section for section in then.sections}
    for section in now.sections:
        if section.id in regaining & earlier.keys():
            undoing.check_round_fits(earlier[section.id], section)


def _as_left_by(db: Database, event_id: str, change_id: int, now: Records) -> Records:
    """The records just after a change."""
    # Beside min(), SQLite takes the other columns from the row that has the minimum.
    query = """
        SELECT kind, key, before, min(id) FROM changes JOIN changed_records ON change = id
        WHERE event = ? AND id > ? GROUP BY kind, key
    """
    rows = db.execute(query, [event_id, change_id])
    then = {**now, **{Key(kind, key): body and records.parse(kind, body) for kind, key, body, _ in rows}}
    return {key: record for key, record in then.items() if record}


def _people_removed_after(db: Database, event_id: str, change_id: int) -> set[int]:
    query = """
        SELECT key FROM changes JOIN changed_records ON change = id
        WHERE event = ? AND id > ? AND kind = 'person' AND after IS NULL
    """
    return {int(key) for (key,) in db.execute(query, [event_id, change_id])}
