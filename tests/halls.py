"""Made-up events of several sections, played without an engine."""

import datetime
from dataclasses import replace

from tdtool.pairing.by_hand import ByHand, proposal
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Pairing
from tdtool.pairing.rounds import pair_round
from tdtool.tournament import moving, play, roster, schedules, splitting
from tdtool.tournament.cards import cards, score
from tdtool.tournament.consistency import check_event
from tdtool.tournament.notation import parse_result
from tdtool.tournament.roster import RowEdit
from tests.events import new_event


def field(players, **settings):
    """P1 is rated 2390, P2 2380, and so on; entry, person and name agree."""
    return replace(new_event(players, **{"planned_rounds": 5, **settings}), start=datetime.date(2026, 5, 1))


def two_sections(upper, lower, **settings):
    """Open, and section 2 with the lowest `lower` players."""
    event = field(upper + lower, **settings)
    return splitting.split(event, splitting.parts_by_limits(event, 1, [2400 - 10 * upper], splitting.Unrated.LOWEST))


def two_schedules(players, in_second, merge_round=2, **settings):
    """Open, and the schedule 2-day as section 2."""
    event = schedules.add_schedule(field(players, **settings), 1, "2-day", merge_round)
    for entry in in_second:
        event = moving.move_player(event, 1, entry, 2)
    return event


def paired(event, section_id, *pairs, bye=None):
    """The next round as given, or else any that breaks no rule."""
    section = event.section(section_id)
    chosen = Pairing(pairs, bye) if pairs else proposal(field_before(event, section, section.next_round))
    event = play.add_round(event, section_id, pair_round(event, section, section.next_round, ByHand(chosen)))
    check_event(event)
    return event


def finished(event, section_id, result="1-0"):
    for each in event.section(section_id).rounds:
        for game in each.unfinished:
            event = play.set_result(event, section_id, game.id, parse_result(result))
    return event


def played(event, section_id, *pairs, bye=None):
    """White wins every game."""
    return finished(paired(event, section_id, *pairs, bye=bye), section_id)


def entered(event, section_id, name, rating=""):
    return roster.edit_roster(event, section_id, [RowEdit(None, {"name": name, "rating": str(rating)})])


def names(event):
    """By a section's name, its players in the order of their numbers."""
    check_event(event)
    people = event.people_by_entry()
    return {each.name: " ".join(people[entry.id].name for entry in each.by_number()) for each in event.sections}


def points(section):
    return {entry: score(card, section.scoring) for entry, card in cards(section).items()}


def as_draft(event, section_id=1):
    section = event.section(section_id)
    return event.with_section(section.with_round(replace(section.rounds[-1], published=False)))
