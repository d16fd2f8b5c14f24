"""The registration desk: who has come, what they have paid, and those who enter on the spot."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament import picking, roster
from tdtool.tournament.bye_rules import booked
from tdtool.tournament.duplicates import Twin, twins
from tdtool.tournament.evenings import is_season
from tdtool.tournament.fees import charged, fee_due
from tdtool.tournament.listed import Listed
from tdtool.tournament.model import Entry, Event, Section, players_in
from tdtool.tournament.problems import DUPLICATE
from tdtool.tournament.roster import RowEdit
from tdtool.tournament.sections import latest_entries, sections_by_entry


class Presence(StrEnum):
    PRESENT = "present"
    PLAYING = "playing"  # was never ticked, but has played a game
    EXCUSED = "excused"  # has a bye in the coming round, and so is not expected yet
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"


class EnteredBefore(Conflict):
    """The director can say that it is someone else."""

    code = "duplicate"

    def __init__(self, found: list[Twin]) -> None:
        super().__init__("This player may be entered already.")
        self.twins = found


def desk_sections(event: Event) -> list[Section]:
    """A club night takes attendance evening by evening, on its own page."""
    return [section for section in event.sections if not is_season(section)]


def section_of(event: Event, entry_id: int) -> Section:
    if section := sections_by_entry(event).get(entry_id):
        return section
    raise NotFound("That player is not in the tournament any more. Reload the page.")


def presences(event: Event, section: Section) -> list[tuple[Entry, Presence]]:
    """Without the entries that were given up for another."""
    coming, byes = roster.coming_round(section), booked(section)
    played = players_in(game for each in section.rounds for game in each.games if game.result and game.result.played)

    def presence(entry: Entry) -> Presence:
        if entry.is_withdrawn_in(section.next_round):
            return Presence.WITHDRAWN
        if entry.checked_in or entry.id in played:
            return Presence.PRESENT if entry.checked_in else Presence.PLAYING
        return Presence.EXCUSED if coming in byes[entry.id] else Presence.ABSENT

    return [(entry, presence(entry)) for entry in latest_entries(event, section)]


def absent(event: Event, section: Section) -> list[Entry]:
    """Those who would be paired although they have not come."""
    if section.fully_paired and roster.coming_round(section) == section.next_round:
        return []
    return [entry for entry, presence in presences(event, section) if presence is Presence.ABSENT]


def withdraw_absent(event: Event, entry_ids: Collection[int]) -> Event:
    wanted = set(entry_ids)
    for section in desk_sections(event):
        leaving = wanted & {entry.id for entry in absent(event, section)}
        event, wanted = event.with_section(roster.withdrawn(section, leaving)), wanted - leaving
    if wanted:
        raise Conflict("Nobody was withdrawn, because one of those players is not absent any more.")
    return event


def set_present(event: Event, entry_id: int, *, present: bool) -> Event:
    """Someone who had been withdrawn is back in."""
    section = section_of(event, entry_id)
    entry = section.entry(entry_id)
    if present and entry.is_withdrawn_in(section.next_round):
        if entry.expelled:
            raise Conflict(f"{event.person(entry.person).name} was expelled, and cannot be checked in.")
        entry = replace(entry, withdrawn_from=None)
    return event.with_section(section.with_entry(replace(entry, checked_in=present)))


def set_fee(event: Event, entry_id: int, due: int | None, paid: int | None) -> Event:
    """With `due` None it is the section's fee, and with `paid` None all of it is paid."""
    section = section_of(event, entry_id)
    entry = charged(section, section.entry(entry_id), due)
    fee = replace(entry.fee, paid=max(fee_due(section, entry), entry.fee.paid) if paid is None else paid)
    return event.with_section(section.with_entry(replace(entry, fee=fee)))


def add_walk_in(
    event: Event, section_id: int, texts: Mapping[str, str], records: Sequence[Listed], *, someone_else: bool
) -> tuple[Event, int, list[str]]:
    """The event with a player who is present, their entry, and what the director should know.

    `records` are theirs in the official lists, if any were picked; what was typed goes over those.
    """
    if event.section(section_id) not in desk_sections(event):
        raise BadInput("A club night takes its walk-ins on its own page.")
    entry_id, notes = max(event.entries(), default=0) + 1, list[str]()
    typed = {key: text for key, text in texts.items() if text.strip() and not (records and key == "name")}
    added = event
    if records:
        added, _, notes = picking.pick(event, section_id, None, records)
    added = roster.edit_roster(added, section_id, [RowEdit(entry_id if records else None, typed)])
    roster.check_new_ids(event, added, section_id)
    people, section = added.people_by_entry(), added.section(section_id)
    earlier = [entry for each in event.sections for entry in latest_entries(event, each)]
    found = twins([(people[entry.id], entry) for entry in (*earlier, section.entry(entry_id))]).get(entry_id)
    if found and not someone_else:
        raise EnteredBefore(found)
    entry = replace(section.entry(entry_id), checked_in=True, waived=(DUPLICATE,) if found else ())
    return added.with_section(section.with_entry(entry)), entry_id, notes
