"""What an entry costs and what is still owed, in cents."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from tdtool.tournament.model import Entry, Event, Section
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import listing


def usual_fee(section: Section, entry: Entry) -> int:
    return 0 if entry.house else section.entry_rules.fee


def fee_due(section: Section, entry: Entry) -> int:
    return usual_fee(section, entry) if entry.fee.due is None else entry.fee.due


def fee_owed(section: Section, entry: Entry, paired: Collection[int]) -> int:
    """Negative if too much was paid. Someone who withdrew without being among the `paired` owes nothing."""
    owed = fee_due(section, entry) - entry.fee.paid
    return owed if entry.id in paired or not entry.is_withdrawn_in(section.next_round) else min(owed, 0)


def charged(section: Section, entry: Entry, cents: int | None) -> Entry:
    """The usual amount, or None, goes on following the section's fee."""
    return replace(entry, fee=replace(entry.fee, due=None if cents == usual_fee(section, entry) else cents))


def with_accounts_back(event: Event, section: Section, leaving: Iterable[Entry]) -> Event:
    """Before a move or a re-entry is removed, its account and terms go back to the entry that was given up."""
    for entry in (each for each in leaving if each.replaces):
        for home in (each for each in event.sections if entry.replaces in each.numbers()):
            earlier, cents = home.entry(entry.replaces or 0), entry.fee.due
            if home.main_id == section.main_id:
                cents = max(fee_due(section, entry) - section.entry_rules.price_of_re_entry, 0)
            fee = replace(entry.fee, paid=entry.fee.paid + earlier.fee.paid)
            earlier = replace(earlier, fee=fee, prize_terms=earlier.prize_terms or entry.prize_terms)
            event = event.with_section(home.with_entry(charged(home, earlier, cents)))
    return event


def payments_lost(before: Event, after: Event) -> str:
    """A sentence on what those who are gone had paid, or nothing."""
    gone = {person.id: person.name for person in before.people}
    for person in after.people:
        gone.pop(person.id, None)
    paid = [each for each in before.entries().values() if each.fee.paid and each.person in gone]
    amounts = listing(f"{gone[each.person]} ({money_text(each.fee.paid)})" for each in paid)
    return f"Fees that were paid are no longer on record: {amounts}." if paid else ""
