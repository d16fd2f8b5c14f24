"""Deeds about players, sections and settings."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from tdtool.actions import attendance, changing_pairings, check_in, events, keeping_apart, moving, players, ratings
from tdtool.actions import sections as section_actions
from tdtool.actions.check_in import Payment, Visit
from tdtool.rating.names import SYSTEMS
from tdtool.tournament import splitting
from tdtool.tournament.apart_rules import Apart, ApartRules
from tdtool.tournament.entry_rules import EntryRules
from tdtool.tournament.model import Merge, PairingSystem
from tdtool.tournament.moving import better_scores
from tdtool.tournament.pairing_rules import ACCELERATIONS, Acceleration
from tdtool.tournament.ranking_rules import RankingRules
from tdtool.tournament.results import HALF, ONE, REQUESTED_BYES, ByeKind, Colour, Scoring
from tdtool.tournament.roster import RowEdit, ever_paired
from tdtool.tournament.sections import INDIVIDUAL_SWISS, shares_players, with_schedules
from tdtool.tournament.setup import Setup
from tests.trust.director.deeds import NothingToDo, ask, badge_of, deed

MOST_SECTIONS = 3
SCORINGS = [Scoring(), Scoring(pairing_bye=HALF), Scoring(Fraction(3), ONE, pairing_bye=Fraction(3))]
TIEBREAKS = [None, ("BH/C1", "BH", "SB"), ("DE", "WIN", "ARO"), ("US-MM", "US-CUM"), ("KS", "PS", "TPR")]


def is_swiss(section, _entry=None):
    return section.system in INDIVIDUAL_SWISS


def can_regroup(section):
    return shares_players(section) and not section.rounds


def new_name(page):
    if len(page.event.sections) >= MOST_SECTIONS:
        raise NothingToDo
    return f"Group {page.dice.randrange(100)}"


def byes_for(page, target):
    return {each.number: page.one([*REQUESTED_BYES, ByeKind.ZERO]) for each in target.rounds}


@deed(2)
def add_player(page):
    return ask(players.edit, page.section(lambda each: not each.rounds).id, [RowEdit(None, page.newcomer())])


@deed(2)
def add_late_entry(page):
    section = page.section(lambda each: each.rounds and not each.system.has_fixed_field)
    visit = Visit(True, byes=byes_for(page, section) if page.chance(0.5) else {}, insist=True)
    return ask(check_in.add_walk_in, section.id, page.newcomer(), [], visit, someone_else=True)


@deed(3)
def edit_player(page):
    section, entry = page.player()
    number = str(page.round_near(page.event.section(section)))
    texts = {
        "name": page.name(badge_of(page.event.people_by_entry()[entry])),
        "rating": page.rating(),
        "assigned": page.rating(),
        "club": page.club(),
        "title": page.one(["", "FM", "WIM"]),
        "born": page.one(["2015", "1980-02-29"]),
        "family": page.one(["", "Madeup"]),
        "games": page.one(["", "3"]),
        "fixed_table": page.one(["", "1", "3", "20"]),
        "exempt_from_bye": page.one(["yes", "no"]),
        "byes": page.one(["", number, f"{number}Z", f"{number}F"]),
        "withdrawn_from": page.one(["", number]),
    }
    return ask(players.edit, section, [RowEdit(entry, dict(page.some(texts.items(), page.one([1, 2]))))])


@deed()
def type_rating_inputs(page):
    section, entry = page.player()
    system = page.one(page.event.section(section).rating_systems)
    return ask(ratings.set_inputs, section, entry, system, {"rating": page.rating()})


@deed(2)
def remove_player(page):
    paired = ever_paired(page.event)
    section, entry = page.player(lambda _, entry: entry.id not in paired)
    # The next player is given the latest one's id.
    latest = max(page.event.section(section).numbers())
    return ask(players.remove, section, [page.one([entry, latest])])


@deed()
def check_player_in(page):
    payment = page.one([None, Payment(None, None), Payment(1500, 500)])
    return ask(check_in.attend, page.player()[1], Visit(page.chance(0.8), payment))


@deed(0.5)
def withdraw_the_absent(page):
    return ask(check_in.withdraw_absent, [page.player(lambda _, entry: not entry.checked_in)[1]])


@deed(0.5)
def set_entry_rules(page):
    rules = EntryRules(page.one([0, 2000]), under_rating=page.one([None, 1800]), most_byes=page.one([None, 1]))
    return ask(check_in.set_rules, page.section().id, rules, byes_for_all=page.chance(0.5))


@deed(3)
def set_bye(page):
    section, entry = page.player()
    number, kind = page.round_near(page.event.section(section)), page.one([*REQUESTED_BYES, None])
    return ask(attendance.set_bye, section, number, entry, kind, insist=page.chance(0.8))


@deed()
def withdraw(page):
    section, entry = page.player()
    if page.chance(0.3):
        return ask(changing_pairings.withdraw_all, section, [entry])
    return ask(players.withdraw, section, entry, page.one([None, page.round_near(page.event.section(section))]))


@deed(2)
def reinstate(page):
    return ask(players.reinstate, *page.player(lambda _, entry: entry.withdrawn_from))


@deed(0.5, early=True)
def renumber(page):
    return ask(players.renumber, page.section(lambda each: not each.rounds).id, by_lot=page.chance(0.7))


@deed()
def keep_apart(page):
    section = page.section(lambda each: each.system.keeps_players_apart)
    last = page.one([None, page.round_near(section)])
    return ask(keeping_apart.keep_apart, section.id, page.some(section.numbers(), 2), last)


@deed()
def let_meet(page):
    section = page.section(lambda each: each.forbidden_pairs)
    return ask(keeping_apart.let_meet, section.id, page.one(range(len(section.forbidden_pairs))))


@deed(0.5)
def keep_circles_apart(page):
    rules = ApartRules(page.one(Apart), page.one([Apart.NO, Apart.PREFERRED]))
    return ask(keeping_apart.set_rules, [page.section(lambda each: each.system.keeps_players_apart).id], rules)


@deed()
def use_house_player(page):
    if page.chance(0.5):
        return ask(moving.add_house_player, page.section(is_swiss).id, page.name(), page.rating())
    return ask(moving.set_house, *page.player(is_swiss), house=page.chance(0.7))


@deed(3)
def move_player(page):
    section, entry = page.player(lambda section, _: shares_players(section))
    target = page.one(each for each in page.event.sections if each.id != section)
    return ask(moving.move, section, entry, target.id, byes_for(page, target))


@deed(2)
def re_enter(page):
    section, entry = page.player(lambda section, _: is_swiss(section) and section.rounds)
    target = page.one(with_schedules(page.event, page.event.section(section)))
    return ask(moving.re_enter, section, entry, target.id, byes_for(page, target), better=page.chance(0.5))


@deed(4, early=True, home="schedules")
def carry_better_score(page):
    offers = ((section.id, each.playing.id) for section in page.event.sections for each in better_scores(section))
    return ask(moving.carry_better_score, *page.one(offers))


@deed(2)
def change_settings(page):
    event, section = page.event, page.section()
    rules, teams = section.rules, replace(section.rules.teams, boards=page.one([2, 3]))
    accelerations = [Acceleration.NONE, *ACCELERATIONS.get(section.system, ())]
    other_rules = [
        replace(rules, games=page.one([1, 2])),
        replace(rules, cycles=page.one([1, 2])),
        replace(rules, acceleration=page.one(accelerations)),
        replace(rules, knockout=replace(rules.knockout, third_place=page.chance(0.7))),
        replace(rules, teams=teams),
    ]
    changes = {
        "planned_rounds": page.one([3, 5, 6]),
        "first_colour": page.one(Colour),
        "tiebreaks": page.one(TIEBREAKS),
        "rating_systems": tuple(page.some(SYSTEMS, page.one([1, 2]))),
        "rules": page.one(other_rules),
        "scoring": page.one(SCORINGS),
        "ranking": RankingRules(page.one([None, 1400]), page.chance(0.5)),
        "time_control": page.one(["G/90;d5", "G/5"]),
    }
    setup = replace(setup_of(event, section), **dict(page.some(changes.items(), 2)))
    return ask(events.change_setup, section.id, setup, alike=page.chance(0.5))


@deed(0.2, early=True)
def change_system(page):
    section = page.section(lambda each: not each.rounds and len(page.event.sections) > 1)
    if page.chance(0.3):
        return ask(events.make_round_robin, section.id)
    # Not the team Swiss, whose engine needs a process of its own.
    system = page.one(each for each in PairingSystem if each is not PairingSystem.TEAM_SWISS)
    return ask(events.change_setup, section.id, replace(setup_of(page.event, section), system=system, planned_rounds=4))


def setup_of(event, section):
    details = (event.name, event.place, event.federation, event.start, event.end, event.arbiter, event.time_control)
    pairing = (section.system, section.planned_rounds, section.decisions.first_colour)
    return Setup(*details, *pairing, section.tiebreaks, section.rating_systems, section.club_rules)


@deed(0.5, early=True)
def add_section(page):
    return ask(section_actions.add, page.section().id, new_name(page))


@deed()
def add_schedule(page):
    section = page.section(is_swiss)
    return ask(section_actions.add_schedule, section.id, new_name(page), section.next_round + 1, page.one(["", "G/30"]))


@deed(0.5)
def edit_section(page):
    section = page.section()
    name = page.one([section.name, "Open", "Reserve"])
    merge = page.one([section.merge, section.merge, None, Merge(page.section().id, page.round_near(section) + 1)])
    return ask(section_actions.edit, section.id, name, page.one([None, 1, 4, 30]), "", merge)


@deed(0.5)
def shift_section(page):
    return ask(section_actions.shift, page.some(page.event.sections, 2)[0].id, page.one([-1, 1]))


@deed(0.5, early=True)
def delete_section(page):
    section = page.mostly(page.event.sections, lambda each: len(each.entries) < 4)
    request = ask(section_actions.delete, section.id)
    return request.that(gives_up=lambda seat: seat.section.id == section.id and not seat.game.result.played)


@deed(2, early=True)
def join_sections(page):
    return ask(section_actions.join, *(each.id for each in page.some(filter(can_regroup, page.event.sections), 2)))


@deed(early=True)
def split_section(page):
    new_name(page)
    section = page.section(lambda each: can_regroup(each) and len(each.entries) > 7).id
    if page.chance(0.5):
        return ask(section_actions.split, partial(splitting.equal_parts, section_id=section, parts=2))
    unrated = page.one(splitting.Unrated)
    parts = partial(splitting.parts_by_limits, section_id=section, limits=[1700], unrated=unrated)
    return ask(section_actions.split, parts)


@deed(2, early=True, home="schedules")
def merge_schedule(page):
    return ask(section_actions.merge, page.section(lambda each: each.merge).id)


@deed(2, early=True, home="quads")
def cut_quads(page):
    section = page.section(lambda each: each.rules.quads and not each.rounds)
    return ask(section_actions.cut_quads, section.id, quad_and_three=page.chance(0.5))
