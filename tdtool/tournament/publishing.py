"""The event as the public may see it. Whatever is posted, served in the hall or put on the web starts from here."""

import datetime
from dataclasses import replace

from tdtool.tournament.entry_rules import Fee
from tdtool.tournament.model import Event, Person, Round, Section
from tdtool.tournament.names import shortened_apart
from tdtool.tournament.play import without_drafts
from tdtool.tournament.report_details import EventDetails, SectionDetails

STARTS_SCHOOL_AT = 5
EVERYONE = 200  # as `Event.short_names_under`: also those whose age is not known


def for_the_public(event: Event) -> Event:
    return without_private_details(without_drafts(event))


def without_private_details(event: Event) -> Event:
    """Prizes by age or grade have to be worked out before this."""
    children = {each.id: each.name for each in event.people if _is_child(event, each)}
    short = shortened_apart(children.values())
    people = tuple(
        Person(
            each.id,
            short[each.name] if each.id in children else each.name,
            each.title,
            each.federation,
            club=each.club,
            state=each.state,
        )
        for each in event.people
    )
    return replace(event, people=people, sections=tuple(map(_public_section, event.sections)), details=EventDetails())


def _public_section(section: Section) -> Section:
    no_fee = Fee()
    entries = tuple(entry if entry.fee == no_fee else replace(entry, fee=no_fee) for entry in section.entries)
    rounds = tuple(map(_without_notes, section.rounds))
    return replace(section, entries=entries, rounds=rounds, details=SectionDetails())


def _without_notes(shown: Round) -> Round:
    """A note on a game is the director's own, and may name a child in full."""
    return replace(shown, games=tuple(replace(game, note="") if game.note else game for game in shown.games))


def _is_child(event: Event, person: Person) -> bool:
    """On the event's first day; the youngest that they can be, where only the year or the grade is known."""
    limit = event.short_names_under
    if limit is None or limit >= EVERYONE:
        return limit is not None
    if ages := person.ages_on(event.start or datetime.date.today()):
        return min(ages) < limit
    return person.grade is not None and person.grade + STARTS_SCHOOL_AT < limit
