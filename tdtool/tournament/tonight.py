"""Changes before a club night's round: the date, who has come, and challenges."""

import datetime
from collections.abc import Collection
from dataclasses import replace

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.club_night import Evening
from tdtool.tournament.evenings import attended, check_date, check_season, in_order, last_date
from tdtool.tournament.model import Event, Section


def as_of(section: Section, today: datetime.date) -> Section:
    """The section with its next round dated. On a later day than the last round's, a new evening starts empty."""
    evening = check_season(section).evening
    evening = evening.without(set(evening.present) - section.numbers().keys())  # as after undoing a player's entry
    if evening.day is None:
        evening = replace(evening, day=max(today, last_date(section) or today))
    elif evening.carried_over and evening.day < today:
        evening = Evening(today)
    return replace(section, evening=evening)


def set_date(section: Section, day: datetime.date) -> Section:
    """Leaving an evening that has begun empties the room, and going back to it brings its players back."""
    check_date(day, section, section.next_round)
    evening, begun = section.evening, last_date(section)
    if begun and evening.day == begun != day:
        evening = Evening()
    elif day == begun != evening.day and not evening.present:
        evening = Evening(present=in_order(section, attended(section.rounds[-1])))
    return replace(section, evening=replace(evening, day=day, carried_over=False))


def set_present(section: Section, entries: Collection[int]) -> Section:
    present = {section.entry(entry).id for entry in entries}
    evening = section.evening.without(set(section.evening.present) - present)
    return replace(section, evening=replace(evening, present=in_order(section, present)))


def accept_challenge(event: Event, section: Section, challenger: int, defender: int) -> Section:
    """Both count as having come."""
    if section.entry(challenger) is section.entry(defender):
        raise BadInput("Choose two different players.")
    people, number = event.people_by_entry(), section.next_round
    for entry in map(section.entry, (challenger, defender)):
        if any(entry.id in pair for pair in section.evening.challenges):
            raise Conflict(f"{people[entry.id].name} is in another challenge of round {number}. Cancel that first.")
        if not entry.is_due_in(number):
            raise Conflict(f"{people[entry.id].name} has withdrawn, or asked for a bye in round {number}.")
    evening = set_present(section, {*section.evening.present, challenger, defender}).evening
    challenges = (*evening.challenges, (challenger, defender))
    return replace(section, evening=replace(evening, challenges=challenges, carried_over=False))


def cancel_challenge(section: Section, challenger: int) -> Section:
    kept = tuple(pair for pair in section.evening.challenges if pair[0] != challenger)
    if kept == section.evening.challenges:
        raise NotFound("That challenge is not there any more.")
    return replace(section, evening=replace(section.evening, challenges=kept))
