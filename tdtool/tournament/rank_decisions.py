"""What the director decides about the standings: the order of a tie, penalties and expulsions."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.model import Event, Penalty, Section


class Settling(StrEnum):
    """The values name the fields of `Decisions`."""

    PLAY_OFF = "play_offs"
    LOTS = "lots"

    def orders_in(self, section: Section) -> tuple[tuple[int, ...], ...]:
        return section.decisions.lots if self is Settling.LOTS else section.decisions.play_offs


def settle(event: Event, section_id: int, how: Settling, order: Sequence[int]) -> Event:
    """It takes the place of any earlier one of its kind for these players."""
    section = event.section(section_id)
    others = (each for each in how.orders_in(section) if set(each).isdisjoint(order))
    return _with_orders(event, section, how, (*others, tuple(order)))


def unsettle(event: Event, section_id: int, how: Settling, position: int) -> Event:
    section = event.section(section_id)
    orders = how.orders_in(section)
    _check_exists(position, orders)
    return _with_orders(event, section, how, orders[:position] + orders[position + 1 :])


def penalise(event: Event, section_id: int, penalty: Penalty) -> Event:
    section = event.section(section_id)
    section.entry(penalty.entry)
    if not penalty.points:
        raise BadInput("A penalty or a bonus needs more than 0 points.")
    if not penalty.reason:
        raise BadInput("Give the reason. It is shown in your standings, but not in public.")
    if not 1 <= penalty.round <= (last := max(len(section.rounds), 1)):
        raise BadInput(f"Round {penalty.round} has not been paired. Choose one from 1 to {last}.")
    return _with_penalties(event, section, (*section.decisions.penalties, penalty))


def lift_penalty(event: Event, section_id: int, position: int) -> Event:
    section = event.section(section_id)
    penalties = section.decisions.penalties
    _check_exists(position, penalties)
    return _with_penalties(event, section, penalties[:position] + penalties[position + 1 :])


def expel(event: Event, section_id: int, entry_id: int) -> Event:
    """Each of the person's entries in the section is withdrawn and loses its place. Their games stand."""
    section = event.section(section_id)
    expelled = section.entry(entry_id)
    if expelled.expelled:
        raise Conflict(f"{event.person(expelled.person).name} is already expelled.")
    for entry in (each for each in section.entries if each.person == expelled.person):
        out_from = min(entry.withdrawn_from or section.next_round, section.next_round)
        section = section.with_entry(replace(entry, expelled=True, withdrawn_from=out_from, requested_byes={}))
    return event.with_section(section)


def readmit(event: Event, section_id: int, entry_id: int) -> Event:
    """Back into the standings. Whether they also play on is another decision, so they stay withdrawn."""
    section = event.section(section_id)
    person = section.entry(entry_id).person
    entries = tuple(replace(each, expelled=False) if each.person == person else each for each in section.entries)
    return event.with_section(replace(section, entries=entries))


def _check_exists(position: int, decisions: Sequence[object]) -> None:
    if not 0 <= position < len(decisions):
        raise NotFound("That decision has already been taken back.")


def _with_orders(event: Event, section: Section, how: Settling, orders: tuple[tuple[int, ...], ...]) -> Event:
    before = section.decisions
    decisions = replace(before, lots=orders) if how is Settling.LOTS else replace(before, play_offs=orders)
    return event.with_section(replace(section, decisions=decisions))


def _with_penalties(event: Event, section: Section, penalties: tuple[Penalty, ...]) -> Event:
    return event.with_section(replace(section, decisions=replace(section.decisions, penalties=penalties)))
