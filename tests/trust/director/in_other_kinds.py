"""Deeds of club nights, knockouts, matches and team events."""

import datetime
from dataclasses import replace
from functools import partial

from tdtool.actions import club_night, knockout, teams
from tdtool.tournament.bracket import bracket_of
from tdtool.tournament.evenings import is_season, last_date
from tdtool.tournament.knockout import Ground
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.results import REQUESTED_BYES, Colour
from tdtool.tournament.team_line_ups import Played
from tdtool.tournament.ties import State, match_of
from tests.trust.director.deeds import ask, deed, is_forfeit, seats_of

in_a_season = partial(deed, home="club night")
in_a_knockout = partial(deed, home="knockout")
in_a_match = partial(deed, home="match")
with_teams = partial(deed, home="team league")


def season(page):
    return page.one(filter(is_season, page.event.sections))


def day_near(page, section):
    return (last_date(section) or datetime.date.today()) + datetime.timedelta(page.one([-7, 0, 7, 7]))


def attendance(page, section):
    return ask(club_night.set_present, section.id, [each.id for each in section.entries if page.chance(0.8)])


@in_a_season(3)
def tick_who_has_come(page):
    return attendance(page, season(page))


@in_a_season(3)
def date_the_evening(page):
    section = season(page)
    return ask(club_night.set_date, section.id, day_near(page, section))


@in_a_season(3)
def redate_round(page):
    section, shown = page.round(is_season)
    return ask(club_night.redate, section.id, shown.number, day_near(page, section))


@in_a_season(4)
def accept_challenge(page):
    section = season(page)
    return ask(club_night.accept_challenge, section.id, *page.some(section.numbers(), 2))


@in_a_season(6)
def cancel_challenge(page):
    section = season(page)
    return ask(club_night.cancel_challenge, section.id, page.one(section.evening.challenges)[0])


@in_a_season(3)
def add_arrival(page):
    return ask(club_night.add_arrival, season(page).id, page.name(), page.rating(), late=page.chance(0.5))


@in_a_season(4)
def seat_latecomer(page):
    section, shown = page.round(is_season)
    seated = {side for game in shown.games for side in (game.white, game.black)}
    first = page.mostly(section.numbers(), lambda each: each not in seated)
    second = page.one([None, *(each for each in section.numbers() if each not in seated)])
    return ask(club_night.seat_late, section.id, shown.number, first, second)


@in_a_season(3)
def move_on_ladder(page):
    section = season(page)
    return ask(club_night.move_on_ladder, section.id, page.one(section.numbers()), page.dice.randrange(1, 8))


def level_ties(section):
    """Each as the section's id, its round, and one of its players."""
    ties = [match_of(section)]
    if section.system is PairingSystem.KNOCKOUT and section.rounds:
        ties = [tie for each in section.rounds for tie in bracket_of(section).ties_in(each.number)]
    return [(section.id, tie.round, tie.players[0]) for tie in ties if tie and tie.state is State.LEVEL]


def level_tie(page):
    return page.one(tie for section in page.event.sections for tie in level_ties(section))


@in_a_knockout(8)
def add_play_off(page):
    section, number, entry = level_tie(page)
    return ask(knockout.add_play_off, section, number, entry, page.one([None, entry]), armageddon=page.chance(0.5))


@in_a_knockout(20)
def remove_play_off(page):
    return ask(
        knockout.remove_play_off,
        *page.one(each for each in seats_of(page.event) if each.game.play_off and not each.game.result).address,
    )


@in_a_knockout(8)
def rule_on_tie(page):
    return ask(knockout.rule, *level_tie(page), page.one(Ground))


@in_a_knockout(4)
def take_back_ruling(page):
    rulings = (
        (section.id, each.number, ruling.loser)
        for section in page.event.sections
        for each in section.rounds
        for ruling in each.rulings
    )
    return ask(knockout.remove_ruling, *page.one(rulings))


def match(page, *, paired=False):
    matches = (each for each in page.event.sections if each.system is PairingSystem.MATCH)
    return page.one(each for each in matches if each.rounds or not paired)


@in_a_match(10)
def schedule_match(page):
    section = match(page)
    request = ask(knockout.schedule_match, section.id, page.one([2, 4, 6]), page.one([None, *Colour]))
    return request.that(brings=is_forfeit, gives_up=lambda seat: seat.section.id == section.id and is_forfeit(seat))


@in_a_match(10)
def end_match(page):
    section = match(page, paired=True)
    request = ask(knockout.end_match, section.id)
    return request.that(gives_up=lambda seat: seat.section.id == section.id and is_forfeit(seat))


@in_a_match(4)
def unpair_match(page):
    section = match(page, paired=True)
    request = ask(knockout.unpair_match, section.id)
    return request.that(gives_up=lambda seat: seat.section.id == section.id and is_forfeit(seat))


def team_section(page):
    return page.one(each for each in page.event.sections if each.system.of_teams)


def team(page):
    section = team_section(page)
    return section, page.one(section.teams)


@with_teams(2, early=True)
def make_teams_from_clubs(page):
    return ask(teams.from_clubs, team_section(page).id, several=page.chance(0.5))


@with_teams(3, early=True)
def add_team(page):
    section = team_section(page)
    return ask(
        teams.save, section.id, None, f"Made-up team {page.dice.randrange(100)}", page.some(section.numbers(), 1)
    )


@with_teams(3)
def edit_team(page):
    section, chosen = team(page)
    members = list(dict.fromkeys([*chosen.members, *page.some(section.numbers(), page.one([0, 1]))]))
    return ask(teams.save, section.id, chosen.id, chosen.name, page.some(members, len(members)))


@with_teams(3, early=True)
def remove_team(page):
    section = team_section(page)
    return ask(
        teams.remove,
        section.id,
        page.mostly(section.teams, lambda each: not section.rounds or len(each.members) < 2).id,
    )


@with_teams(3, early=True)
def renumber_teams(page):
    return ask(teams.renumber, team_section(page).id, by_lot=page.chance(0.7))


@with_teams(2)
def withdraw_team(page):
    section, chosen = team(page)
    return ask(teams.withdraw, section.id, chosen.id, None if chosen.withdrawn_from else page.round_near(section))


@with_teams(2, home="team swiss")
def set_team_bye(page):
    section, chosen = team(page)
    return ask(teams.set_bye, section.id, chosen.id, page.round_near(section), page.one([*REQUESTED_BYES, None]))


@with_teams()
def keep_teams_apart(page):
    section = team_section(page)
    return ask(teams.keep_apart, section.id, tuple(each.id for each in page.some(section.teams, 2)), None)


@with_teams(4)
def let_teams_meet(page):
    section = team_section(page)
    return ask(teams.let_meet, section.id, page.one((each.id, ban.team) for each in section.teams for ban in each.bans))


@with_teams(6)
def change_line_ups(page):
    section, shown = page.round(lambda each: each.system.of_teams)
    old = page.one(each for each in shown.matches if each.black is not None)
    members = next(each.members for each in section.teams if each.id == old.white)
    boards = len(old.white_line_up)
    new = replace(old, white_line_up=tuple(page.some([*members, *[None] * max(1, boards - len(members))], boards)))
    played = page.one([None, *Played])

    def is_reseated(seat):
        here = (seat.section.id, seat.round.number) == (section.id, shown.number)
        return here and not seat.players.isdisjoint(old.black_line_up)

    request = ask(teams.set_line_ups, section.id, shown.number, new, played)
    return request.that(gives_up=is_reseated, brings=lambda seat: played is Played.KEEP and is_reseated(seat))
