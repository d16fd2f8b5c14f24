"""The tournaments that the director starts from, and the next thing to do in each, which gets them deep."""

import datetime
from dataclasses import replace

from tdtool.actions import events, moving, players, results, sections, teams
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.presets import PRESETS
from tdtool.tournament.quads import needs_cutting
from tdtool.tournament.roster import RowEdit
from tdtool.tournament.schedules import hold_up, merges_of
from tdtool.tournament.sections import with_schedules
from tdtool.tournament.teams import TeamRules
from tests.trust.director import afterwards, at_the_desk, in_other_kinds, in_the_hall
from tests.trust.director.deeds import DEEDS, USUAL, Seat, ask, seats_of

FIRST_DAY = datetime.date(2026, 3, 7)
TWO_BOARDS = PairingRules(teams=TeamRules(boards=2))
# A preset, what differs from it, and the number of players.
KINDS = {
    "dutch": ("fide_swiss", {"planned_rounds": 5}, 9),
    "uschess": ("uschess_weekend", {"planned_rounds": 4}, 9),
    "schedules": ("uschess_weekend", {"planned_rounds": 4}, 5),
    "round robin": ("quads", {"rules": PairingRules(), "rating_systems": ("fide",)}, 5),
    "quads": ("quads", {}, 9),
    "club night": ("club_night", {}, 7),
    "knockout": ("knockout", {"rules": PairingRules()}, 6),
    "match": ("match", {"planned_rounds": 4}, 2),
    "team league": ("team_league", {"rules": TWO_BOARDS}, 10),
    "double rounds": ("blitz_double", {"planned_rounds": 4}, 7),
    "team swiss": ("team_league", {"system": PairingSystem.TEAM_SWISS, "planned_rounds": 4, "rules": TWO_BOARDS}, 14),
}


def create(store, kind):
    name, differences, _ = KINDS[kind]
    preset = replace(PRESETS[name], section=replace(PRESETS[name].section, **differences))
    return events.create_from_preset(store, "create", f"Made-up {kind}", FIRST_DAY, preset)


def opening(look, kind):
    """The advance entries, their teams and the prizes. `look` gives the page as it is by then."""
    page = look()
    rows = [{**page.newcomer(), "club": f"Made-up club {number // 2}"} for number in range(KINDS[kind][2])]
    yield ask(players.edit, 1, [RowEdit(None, row) for row in rows])
    yield afterwards.set_prizes(page)
    if page.event.sections[0].system.of_teams:
        yield ask(teams.from_clubs, 1, several=False)
    if kind == "schedules":
        yield from _first_round_apart(look)


def _first_round_apart(look):
    """A winner then re-enters with nothing, so that there is a better score to carry after the merge."""
    yield ask(sections.add_schedule, 1, "Two days", 2, "G/30")
    yield ask(players.edit, 2, [RowEdit(None, look().newcomer()) for _ in range(4)])
    for section in look().event.sections:
        yield in_the_hall.pairing(section)
    seats = seats_of(look().event)
    for seat in seats:
        yield in_the_hall.entering(results.enter_result, seat, USUAL[0])
    yield ask(moving.re_enter, 1, seats[0].game.white, 2, {}, better=False)


def carry_on(page):
    """The name of the deed that moves a section on, and its request."""
    section = page.one(each for each in page.event.sections if _has_more_to_come(each))
    if page.chance(0.7):
        section = max(filter(_has_more_to_come, page.event.sections), key=lambda each: len(each.entries))
    # A schedule that is ahead has to wait for the others.
    section = min(with_schedules(page.event, section), key=lambda each: (len(each.rounds), _is_idle(each)))
    if section.rounds and not section.rounds[-1].published and page.chance(0.6):
        return "publish", in_the_hall.publishing(section)
    waiting = [Seat(section, each, game) for each in section.rounds for game in each.unfinished]
    if waiting and not (all(each.game.pairing_result for each in waiting) and page.chance(0.6)):
        return "enter_result", in_the_hall.any_result(page, waiting[0])
    if name := _hindrance(page, section):
        return name, DEEDS[name].choose(page)
    if is_season(section) and len(section.evening.present) < 2:
        return "tick_who_has_come", in_other_kinds.attendance(page, section)
    return "pair", in_the_hall.pairing(section)


def _has_more_to_come(section):
    return not section.fully_paired or any(each.unfinished for each in section.rounds)


def _is_idle(section):
    return all(each.published and not each.unfinished for each in section.rounds)


def _hindrance(page, section):
    if len(section.entries) < 2:
        return at_the_desk.add_player.__name__
    if needs_cutting(section):
        return "cut_quads"
    if merges_of(page.event, section) and hold_up(page.event, section):
        return "merge_schedule"
    if section.system.of_teams and len(section.teams) < 2:
        return "add_team"
    if in_other_kinds.level_ties(section):
        return page.one(["rule_on_tie", "add_play_off"])
    if section.system is PairingSystem.MATCH:
        return "remove_player" if len(section.entries) > 2 else "schedule_match"
    return None
