"""Entering what the federations' reports need: the event's details and the dates of its rounds."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from tdtool.errors import BadInput
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import periods
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Event
from tdtool.tournament.report_details import EventDetails, SectionDetails


@dataclass(frozen=True, slots=True)
class Particulars:
    name: str
    place: str
    federation: str
    start: datetime.date | None
    end: datetime.date | None
    arbiter: str
    deputies: tuple[str, ...]
    time_control: str
    details: EventDetails
    sections: Mapping[int, tuple[str, SectionDetails]]  # each one's own time control and details


def set_particulars(store: EventStore, ticket: Ticket, given: Particulars) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        if given.start and given.end and given.end < given.start:
            raise BadInput("The last day cannot be before the first.")
        for section_id, (time_control, details) in given.sections.items():
            event = event.with_section(replace(event.section(section_id), time_control=time_control, details=details))
        own = {each.name: getattr(given, each.name) for each in fields(given) if each.name != "sections"}
        return replace(event, **own), "Changed the details for the rating report"

    return store.change(ticket, "report details", apply)


def set_round_dates(
    store: EventStore, ticket: Ticket, section_id: int, days: Sequence[datetime.date | None], *, everywhere: bool
) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        own = event.section(section_id)
        for section in event.sections:
            if section is own or (everywhere and not is_season(section)):
                event = periods.set_round_dates(event, section.id, days)
        return event, f"Dated the rounds of {'all sections' if everywhere else own.name}"

    return store.change(ticket, "round dates", apply)
