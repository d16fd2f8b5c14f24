"""What only FIDE rejects or frowns on. Articles are those of its rating regulations (B.02)."""

import datetime
import re
from collections import Counter

from tdtool.formats.federation.check import Check
from tdtool.formats.federation.checker_differences import checker_differences
from tdtool.formats.federation.finding import Page, Weight
from tdtool.formats.federation.latin import latin, listed_name
from tdtool.formats.federation.official_ratings import official_rating, systems_of
from tdtool.formats.federation.reported import Reported, adds_up, last_rated_round, rounds_in
from tdtool.formats.trf.writer import NAME_WIDTH
from tdtool.rating.fide import STANDARD, edition_on
from tdtool.tournament.cards import rated_result
from tdtool.tournament.evenings import dates_of, is_season
from tdtool.tournament.listed import FIDE, SPEEDS
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.periods import MOST_DAYS_AS_ONE, runs_for_months
from tdtool.tournament.time_control import TimeControl, read_time_control, time_controls_of

LENGTHS = {STANDARD: range(60, 1000), "fide-rapid": range(11, 60), "fide-blitz": range(4, 11)}
LEAST_MINUTES = {2400: 120, 1800: 90}  # for a standard game with a player of this rating (1.1)
FIRST_PERIOD_MOVES = 30
MOST_ROUNDS_A_DAY, MOST_MINUTES_A_DAY = {"fide-rapid": 15, "fide-blitz": 30}, 12 * 60
NEWCOMERS_NEED = {"born": "date of birth", "federation": "federation", "sex": "sex"}


def check_for_fide(check: Check) -> None:
    _details(check)
    _players(check)
    _games(check)
    for section, control in check.time_controls():
        _speed(check, section, control)
    for section in check.sections:
        _section(check, section)
    for part in check.filing.parts:
        if not part.extra:
            _rounds_a_day(check, part)
        if part.section.system is PairingSystem.MATCH and not all(each.rating for each in part.section.entries):
            check.of_section(Weight.REJECTED, "A match with an unrated player (6.1)", part.source, Page.ROSTER)


def _details(check: Check) -> None:
    event = check.event
    for label, field in (("Place", "place"), ("Federation", "federation"), ("Chief arbiter", "arbiter")):
        if not getattr(event, field):
            check.of_event(Weight.REJECTED, "Not given", label, field)
    if event.federation and not re.fullmatch("[A-Za-z]{3}", event.federation):
        check.of_event(Weight.REJECTED, "Not three letters, such as GER", "Federation", "federation")
    if not event.details.arbiter_id:
        check.of_event(Weight.FROWNED_ON, "Not given", "Chief arbiter's FIDE ID", "arbiter_id")


def _players(check: Check) -> None:
    lowest = edition_on(check.event.start or datetime.date.max).lowest_rating
    systems = {section.id: systems_of(section, FIDE)[0] for section in check.filing.sections}
    for section, entry, person in check.players:
        for field, what in () if person.fide_id else NEWCOMERS_NEED.items():
            if not getattr(person, field):
                check.of_player(Weight.REJECTED, f"New to FIDE, with no {what}", section, entry, field)
        if person.federation and not re.fullmatch("[A-Z]{3}", person.federation):
            check.of_player(Weight.REJECTED, "A federation that is not three letters", section, entry, "federation")
        if person.fide_id and not re.fullmatch("0*[0-9]{5,10}", person.fide_id):
            check.of_player(Weight.REJECTED, "A FIDE ID that is not 5 to 10 digits", section, entry, "fide_id")
        if len(latin(listed_name(person.name))) > NAME_WIDTH:
            check.of_player(Weight.FROWNED_ON, f"A name that is cut to {NAME_WIDTH} letters", section, entry, "name")
        if (official_rating(entry, section, systems[section.id]) or lowest) < lowest:
            text = f"Reported as unrated: FIDE has no rating under {lowest}"
            check.of_player(Weight.FROWNED_ON, text, section, entry, "rating")


def _games(check: Check) -> None:
    for each in check.games:
        result = rated_result(each.game)
        if result and not each.game.colours_known:
            check.of_game(Weight.REJECTED, "The colours are not known", each)
        if result and not adds_up(result):
            check.of_game(Weight.FROWNED_ON, "A rated result that does not add up to one point", each)
    for each in check.filing.extras:
        text = "Not in its section's file but in that of the extra games, which FIDE must have registered too"
        check.of_game(Weight.FROWNED_ON, text, each)


def _speed(check: Check, section: Section, control: TimeControl) -> None:
    systems, length = systems_of(section, FIDE), control.length
    speed = next((system for system, lengths in LENGTHS.items() if length in lengths), None)
    if speed not in systems:
        fits = f"is {SPEEDS[FIDE][speed]} chess, not {SPEEDS[FIDE][systems[0]]}" if speed else "is too fast to be rated"
        check.of_clock(Weight.REJECTED, f"A time control of {length} minutes for 60 moves {fits}", section)
    elif speed == STANDARD:
        ratings = (official_rating(entry, own, speed) or 0 for own, entry, _ in check.players if own is section)
        highest = max(ratings, default=0)
        if rating := next((key for key, least in LEAST_MINUTES.items() if highest >= key and length < least), None):
            text = f"Players rated {rating} or more need {LEAST_MINUTES[rating]} minutes for 60 moves (1.1)"
            check.of_clock(Weight.REJECTED, text, section)
        if (control.periods[0][0] or FIRST_PERIOD_MOVES) < FIRST_PERIOD_MOVES:
            check.of_clock(Weight.REJECTED, f"The first period needs {FIRST_PERIOD_MOVES} moves or more", section)


def _section(check: Check, section: Section) -> None:
    event, period = check.event, check.filing.period
    rounds, days = rounds_in(event, section, period), dates_of(section)
    if period is None and runs_for_months(event, section):
        text = f"It lasts more than {MOST_DAYS_AS_ONE} days, and so is reported month by month"
        check.of_section(Weight.REJECTED, text, section, Page.REPORT if any(days) else Page.DATES)
    elif period is None and (undated := next((each for each in rounds if not days[each.number - 1]), None)):
        page = Page.ROUND if is_season(section) else Page.DATES
        check.of_round(Weight.FROWNED_ON, "Rounds without a date, starting with", section, undated.number, page)
    won = last_rated_round(section, FIDE)
    if won and rounds and rounds[-1].number > won:
        text = f"The match was won with game {won}, so later games are reported as unrated (6.2)"
        check.of_section(Weight.FROWNED_ON, text, section, Page.SETTINGS)
    if any(each.round in (own.number for own in rounds) for each in section.decisions.penalties):
        check.of_section(Weight.FROWNED_ON, "Penalties are in TRF26 only", section, Page.REPORT)
    for number, cause in checker_differences(section) if period is None else ():
        check.of_round(Weight.FROWNED_ON, f"A pairing checker may differ: {cause}", section, number)
    entered = Counter(entry.person for entry in section.entries)
    for own, entry, person in check.players:
        if own is section and entered[person.id] > 1:
            check.of_player(Weight.FROWNED_ON, "Several entries, reported as one player", section, entry, "name")


def _rounds_a_day(check: Check, part: Reported) -> None:
    """Without the rounds' dates, as if they were spread evenly."""
    section, rounds = part.source, len(part.section.rounds)
    control, system = read_time_control(time_controls_of(check.event, section)[0]), systems_of(section, FIDE)[0]
    days = dates_of(part.section)
    if all(days):
        busiest = max(Counter(days).values())
    elif part.first_day and part.last_day:
        busiest = -(-rounds // max((part.last_day - part.first_day).days + 1, 1))
    else:
        return
    most = MOST_ROUNDS_A_DAY.get(system) or (control and MOST_MINUTES_A_DAY // max(2 * control.length, 1))
    if most and busiest > most:
        text = f"{busiest} rounds in a day, where FIDE allows {most} at this speed"
        check.of_section(Weight.REJECTED, text, section, Page.DATES)
