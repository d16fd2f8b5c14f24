"""Creating, importing and setting up tournaments."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from tdtool.formats.files import read_file
from tdtool.formats.inquiry import Inquiry
from tdtool.shipped import shipped_folder
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament.copying import copy_of
from tdtool.tournament.model import Event, Numbering, PairingSystem, Section
from tdtool.tournament.notation import count_of
from tdtool.tournament.presets import Preset
from tdtool.tournament.roster import number_by_rating
from tdtool.tournament.setup import Setup, as_round_robin, blank_event, set_up

SAMPLE = "spring-open.trf"


def create(store: EventStore, key: str, setup: Setup) -> Stored:
    return store.create(key, "create", set_up(blank_event(), 1, setup), f"Created {setup.name}")


def create_from_preset(store: EventStore, key: str, name: str, day: datetime.date, preset: Preset) -> Stored:
    section = replace(preset.section, club_rules=store.club.load().club.rules_on(day))
    return store.create(key, "create", Event(name, start=day, sections=(section,)), f"Created {name}")


def create_copy(
    store: EventStore, key: str, name: str, day: datetime.date, earlier_id: str, *, with_players: bool
) -> Stored:
    earlier = store.load(earlier_id).event
    copy = copy_of(earlier, name, day, with_players=with_players)
    return store.create(key, "create", copy, f"Created {name} as a copy of {earlier.name}")


def import_event(store: EventStore, key: str, event: Event, filename: str) -> Stored:
    summary = f"Imported {count_of(len(event.entries()), 'player')} from {filename}"
    return store.create(key, "import", event, summary, backup="import")


def from_table(event: Event, setups: Sequence[Setup], *, keep_numbers: bool) -> Event:
    """An event read from a table, which says little of how it is set up. There is a setup for each section."""
    for section, setup in zip(event.sections, setups, strict=True):
        event = set_up(event, section.id, setup)
        if _is_sign_up_list(event.section(section.id)) and not keep_numbers:
            event = number_by_rating(event, section.id)
    return event


def keeps_numbers(event: Event, inquiry: Inquiry) -> bool:
    """Asked of a table with no games whose numbers are not those that the ratings give."""
    lists = filter(_is_sign_up_list, event.sections)
    if all(each.numbers() == number_by_rating(event, each.id).section(each.id).numbers() for each in lists):
        return False
    text = "The table numbers the players otherwise than their ratings, titles and names would. For a Swiss:"
    choices = {"rating": "number the players by rating", "table": "keep the table's numbers"}
    return inquiry.ask("start-numbers", text, choices, "rating", lasting=True) == "table"


def open_sample(store: EventStore, key: str) -> Stored:
    event = read_file((shipped_folder("samples") / SAMPLE).read_bytes(), SAMPLE).event
    event = event.with_section(replace(event.sections[0], rating_systems=("fide", "elo")))
    return import_event(store, key, event, "the sample")


def change_setup(store: EventStore, ticket: Ticket, section_id: int, setup: Setup, *, alike: bool = False) -> Stored:
    """With `alike`, for every section that has this one's system."""

    def apply(event: Event) -> tuple[Event, str]:
        system = event.section(section_id).system
        for each in event.sections:
            if each.id == section_id or (alike and each.system is system):
                event = set_up(event, each.id, setup)
        return event, "Changed the settings"

    return store.change(ticket, "set up", apply)


def make_round_robin(store: EventStore, ticket: Ticket, section_id: int) -> Stored:
    return store.change(ticket, "set up", lambda event: (as_round_robin(event, section_id), "Made it a round robin"))


def _is_sign_up_list(section: Section) -> bool:
    """Before a Swiss has begun, a table's numbers may be just its rows'; pairing goes by rating (C.04.2, 2.2)."""
    drawn = section.system is PairingSystem.BERGER and not section.rules.quads
    return not drawn and section.numbering is Numbering.GIVEN and not section.rounds
