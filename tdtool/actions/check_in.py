"""What is done at the registration desk. All that one visit settles is one change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import bye_rules, check_in, problems
from tdtool.tournament.bye_rules import Requests
from tdtool.tournament.entry_rules import EntryRules
from tdtool.tournament.fees import fee_due
from tdtool.tournament.listed import Listed
from tdtool.tournament.model import Event
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import BYE_NAMES, listing


@dataclass(frozen=True, slots=True)
class Payment:
    due: int | None  # None: the section's fee
    paid: int | None  # None: all of it


@dataclass(frozen=True, slots=True)
class Visit:
    """What is None stays as it is."""

    present: bool | None = None
    payment: Payment | None = None
    byes: Requests = field(default_factory=dict)
    insist: bool = False  # on byes that are against the rules


def attend(store: EventStore, ticket: Ticket, entry_id: int, visit: Visit) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, done = _settled(event, entry_id, visit, entering=False)
        return changed, f"{event.people_by_entry()[entry_id].name}: {done}"

    return store.change(ticket, "check in", apply)


def add_walk_in(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    texts: Mapping[str, str],
    records: Sequence[Listed],
    visit: Visit,
    *,
    someone_else: bool,
) -> tuple[Stored, list[str]]:
    """Also gives what the director should know. The byes of `visit` may be for rounds that are paired."""
    notes: list[str] = []

    def apply(event: Event) -> tuple[Event, str]:
        added, entry_id, found = check_in.add_walk_in(event, section_id, texts, records, someone_else=someone_else)
        notes.extend(found)
        changed, done = _settled(added, entry_id, visit, entering=True)
        summary = f"Added {changed.people_by_entry()[entry_id].name} at the desk"
        summary += ", although a player like them is entered" * someone_else
        return changed, f"{summary}: {done}" if done else summary

    return store.change(ticket, "walk-in", apply), notes


def withdraw_absent(store: EventStore, ticket: Ticket, entry_ids: Sequence[int]) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, people = check_in.withdraw_absent(event, entry_ids), event.people_by_entry()
        return changed, f"Withdrew as absent: {listing((people[each].name for each in entry_ids), 3)}"

    return store.change(ticket, "withdraw", apply, whole=True)


def waive(store: EventStore, ticket: Ticket, entry_id: int, waiver: str) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        changed, problem = problems.waive(event, entry_id, waiver)
        return changed, f"{event.people_by_entry()[entry_id].name}: allowed despite “{problem.text}”"

    return store.change(ticket, "allow", apply)


def set_rules(store: EventStore, ticket: Ticket, section_id: int, rules: EntryRules, *, byes_for_all: bool) -> Stored:
    """With `byes_for_all`, the other sections take over the rules for byes."""

    def apply(event: Event) -> tuple[Event, str]:
        for section in event.sections if byes_for_all else ():
            event = event.with_section(replace(section, entry_rules=section.entry_rules.with_byes_of(rules)))
        return event.with_section(replace(event.section(section_id), entry_rules=rules)), "Changed the entry rules"

    return store.change(ticket, "entry rules", apply)


def _settled(event: Event, entry_id: int, visit: Visit, *, entering: bool) -> tuple[Event, str]:
    """The event after the visit, and what that changed in words."""
    section = check_in.section_of(event, entry_id)
    before, had = section.entry(entry_id), bye_rules.booked(section)[entry_id]
    if visit.present is not None:
        event = check_in.set_present(event, entry_id, present=visit.present)
    if visit.payment:
        event = check_in.set_fee(event, entry_id, visit.payment.due, visit.payment.paid)
    byes = {number: kind for number, kind in sorted(visit.byes.items()) if kind is not had.get(number)}
    # A late entry could not have asked any sooner.
    event, found = bye_rules.book(event, section.id, entry_id, byes, insist=visit.insist, in_time=entering)
    after = event.section(section.id).entry(entry_id)
    parts = [
        after.withdrawn_from != before.withdrawn_from and "back in",
        after.checked_in != before.checked_in and ("checked in" if after.checked_in else "not here"),
        fee_due(section, after) != fee_due(section, before) and f"fee {money_text(fee_due(section, after))}",
        after.fee.paid != before.fee.paid and f"paid {money_text(after.fee.paid)}",
        *(f"{BYE_NAMES[kind] if kind else 'no bye'} in round {number}" for number, kind in byes.items()),
    ]
    return event, ", ".join(part for part in parts if part) + bye_rules.overridden(found)
