"""The event as the public may see it. Whatever is posted, served in the hall or put on the web starts from here."""

import datetime
from dataclasses import replace

from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.model import Event, Person
from tdtool.tournament.names import shortened
from tdtool.tournament.play import without_drafts

STARTS_SCHOOL_AT = 5


def for_the_public(event: Event) -> Event:
    return without_private_details(without_drafts(event))


def without_private_details(event: Event) -> Event:
    """Prizes by age or grade have to be worked out before this."""
    people = tuple(
        Person(
            each.id,
            shortened(each.name) if _is_child(event, each) else each.name,
            each.title,
            each.federation,
            club=each.club,
            state=each.state,
        )
        for each in event.people
    )
    sections = tuple(
        replace(section, entries=tuple(replace(entry, fee=Fee()) for entry in section.entries))
        for section in event.sections
    )
    return replace(event, people=people, sections=sections)


def _is_child(event: Event, person: Person) -> bool:
    """By the youngest that they can be, where only the year of birth or the grade is known."""
    if event.short_names_under is None:
        return False
    if person.birth_year:
        return (event.start or datetime.date.today()).year - person.birth_year - 1 < event.short_names_under
    return person.grade is not None and person.grade + STARTS_SCHOOL_AT < event.short_names_under
