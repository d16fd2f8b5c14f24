"""Running a club night: who has come, challenges, latecomers, dates and the ladder."""

import datetime
from collections.abc import Collection

from tdtool.actions.section_change import SectionEdit, change_section
from tdtool.pairing.club_night import latecomers
from tdtool.pairing.club_night.challenges import objections
from tdtool.pairing.club_night.room import Room
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import field_before
from tdtool.rating.club import attending
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import evenings, ladder, tonight
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import date_text, listing


def as_tonight(store: EventStore, stored: Stored, section: Section) -> Section:
    """What the next round is paired from: a season gets today's evening, and its members' present ratings."""
    if not evenings.is_season(section):
        return section
    dated = tonight.as_of(section, datetime.date.today())
    return attending.with_list_ratings(store.club.ledger()[1], stored.id, stored.event, dated)


def challenge_warnings(event: Event, section: Section) -> dict[tuple[int, int], list[str]]:
    """For each challenge of the next round, what speaks against it."""
    if not section.evening.challenges:
        return {}
    room, names = Room(field_before(event, section, section.next_round)), competitor_names(event, section)
    known = (pair for pair in section.evening.challenges if set(pair) <= room.players.keys())
    return {pair: [each.spelled(names) for each in objections(room, *pair)] for pair in known}


def set_date(store: EventStore, ticket: Ticket, section_id: int, day: datetime.date) -> Stored:
    def apply(_: Event, section: Section) -> tuple[Section, str]:
        return tonight.set_date(section, day), f"Round {section.next_round} is on {date_text(day)}"

    return _prepare(store, ticket, section_id, "date", apply)


def set_present(store: EventStore, ticket: Ticket, section_id: int, entries: Collection[int]) -> Stored:
    def apply(event: Event, section: Section) -> tuple[Section, str]:
        changed, names = tonight.set_present(section, entries), competitor_names(event, section)
        before, after = section.evening.present, changed.evening.present
        lists = {
            "Here": [names[entry] for entry in after if entry not in before],
            "Not here": [names[entry] for entry in before if entry not in after and entry in names],
        }
        summary = ". ".join(f"{label}: {listing(those, 3)}" for label, those in lists.items() if those)
        return changed, summary or f"Attendance for round {section.next_round}"

    return _prepare(store, ticket, section_id, "attendance", apply)


def accept_challenge(store: EventStore, ticket: Ticket, section_id: int, challenger: int, defender: int) -> Stored:
    def apply(event: Event, section: Section) -> tuple[Section, str]:
        changed, names = tonight.accept_challenge(event, section, challenger, defender), event.people_by_entry()
        against = [text.rstrip(".") for text in challenge_warnings(event, changed)[challenger, defender]]
        although = f", although {listing(against)}" if against else ""
        return changed, f"{names[challenger].name} challenges {names[defender].name}{although}"

    return _prepare(store, ticket, section_id, "challenge", apply)


def cancel_challenge(store: EventStore, ticket: Ticket, section_id: int, challenger: int) -> Stored:
    def apply(event: Event, section: Section) -> tuple[Section, str]:
        changed = tonight.cancel_challenge(section, challenger)
        return changed, f"Cancelled the challenge of {event.people_by_entry()[challenger].name}"

    return _prepare(store, ticket, section_id, "challenge", apply)


def _prepare(store: EventStore, ticket: Ticket, section_id: int, name: str, edit: SectionEdit) -> Stored:
    def dated(event: Event, section: Section) -> tuple[Section, str]:
        return edit(event, tonight.as_of(section, datetime.date.today()))

    return change_section(store, ticket, section_id, name, dated)


def add_arrival(store: EventStore, ticket: Ticket, section_id: int, name: str, rating: str, *, late: bool) -> Stored:
    """A walk-in or a member joins the season. One who is `late` for a paired round is not ticked for the next."""
    _, ledger = store.club.ledger()

    def apply(event: Event) -> tuple[Event, str]:
        evenings.check_season(event.section(section_id))
        event = attending.add_arrival(ledger, ticket.event, event, section_id, name, rating)
        section = event.section(section_id)
        entry = section.entries[-1]
        if not late:
            section = tonight.as_of(section, datetime.date.today())
            section = tonight.set_present(section, [*section.evening.present, entry.id])
        return event.with_section(section), f"Added {event.person(entry.person).name}"

    return store.change(ticket, "edit players", apply)


def seat_late(
    store: EventStore, ticket: Ticket, section_id: int, number: int, first: int, second: int | None
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, people = latecomers.seat_late(event, section_id, number, first, second), event.people_by_entry()
        what = "gets the bye" if second is None else f"plays {people[second].name}"
        return changed, f"Round {number}, added late: {people[first].name} {what}"

    return store.change(ticket, "late game", apply)


def redate(store: EventStore, ticket: Ticket, section_id: int, number: int, day: datetime.date) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return evenings.redate(event, section_id, number, day), f"Round {number} is dated {date_text(day)}"

    return store.change(ticket, "date", apply)


def move_on_ladder(store: EventStore, ticket: Ticket, section_id: int, entry_id: int, place: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed = ladder.move(event, section_id, entry_id, place)
        return changed, f"Moved {event.people_by_entry()[entry_id].name} to place {place} on the ladder"

    return store.change(ticket, "ladder", apply, whole=True)
