"""What only US Chess rejects or frowns on."""

import re
from dataclasses import replace

from tdtool.formats.federation.check import Check
from tdtool.formats.federation.finding import Page, Weight
from tdtool.formats.federation.latin import ascii_text, latin, listed_name
from tdtool.formats.federation.official_ratings import systems_of
from tdtool.formats.federation.reported import Reported, adds_up
from tdtool.formats.federation.uschess_report import (
    EVENT_FIELDS,
    PLAYER_FIELDS,
    SECTION_FIELDS,
    pools_of,
    spelled,
    state_of,
)
from tdtool.rating.uschess import POOLS
from tdtool.rating.uschess.matches import why_not_rated
from tdtool.tournament.listed import USCHESS
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import joined
from tdtool.tournament.report_details import MEMBER_ID

MOST_ROUNDS, MOST_SECTIONS = 32, 99
NEEDED = {
    "affiliate": "Affiliate ID",
    "chief_id": "Chief director's ID",
    "city": "City",
    "state": "State",
    "zip_code": "ZIP code",
}


def check_for_uschess(check: Check) -> None:
    _details(check)
    _players(check)
    _games(check)
    _speeds(check)
    for part in check.filing.parts:
        _part(check, part)
    for part in check.filing.parts[MOST_SECTIONS:]:
        check.of_section(Weight.STOPS, f"A report holds {MOST_SECTIONS} sections", part.source, Page.SECTIONS)


def _details(check: Check) -> None:
    event = check.event
    for field, label in NEEDED.items():
        if not getattr(event.details, field):
            check.of_event(Weight.REJECTED, "Not given", label, field)
    month = len(f" {check.filing.period}") if check.filing.period else 0
    for label, field, text, width in (
        ("Name", "name", event.name, EVENT_FIELDS["H_NAME"] - month),
        ("City", "city", event.details.city, EVENT_FIELDS["H_CITY"]),
    ):
        if harm := _harm_to(text, width):
            check.of_event(Weight.FROWNED_ON, harm, label, field)


def _harm_to(text: str, width: int) -> str | None:
    if not latin(text).isascii():
        return "Has signs that are written as question marks"
    return f"Cut to {width} characters" if len(ascii_text(text)) > width else None


def _players(check: Check) -> None:
    width = PLAYER_FIELDS["D_NAME"]
    for section, entry, person in check.players:
        if person.uschess_id and not re.fullmatch(MEMBER_ID, person.uschess_id):
            check.of_player(Weight.REJECTED, "A US Chess ID that is not eight digits", section, entry, "uschess_id")
        if person.state and not state_of(person):
            check.of_player(Weight.FROWNED_ON, "A state that is not two letters is left out", section, entry, "state")
        if len(latin(listed_name(person.name))) > width:
            check.of_player(Weight.FROWNED_ON, f"A name that is cut to {width} letters", section, entry, "name")


def _games(check: Check) -> None:
    for each in check.games:
        result = each.game.rating_result or each.game.result
        if not result or not result.played or each.game.play_off:
            continue
        if not result.rated:
            check.of_game(Weight.FROWNED_ON, "An unrated game, reported as a forfeit with the same points", each)
        elif not adds_up(result):
            text = "Will not be rated: a result that does not add up to one point is reported as a forfeit"
            check.of_game(Weight.FROWNED_ON, text, each)
        elif not each.game.colours_known:
            check.of_game(Weight.FROWNED_ON, "Reported without colours", each)


def _speeds(check: Check) -> None:
    for section, control in check.time_controls():
        pools, chosen = pools_of(control), systems_of(section, USCHESS)
        if not pools:
            check.of_clock(Weight.REJECTED, f"{spelled(control)} is too fast to be rated", section)
        elif not set(chosen) <= set(pools):
            due, meant = (joined([POOLS[pool] for pool in each]) for each in (pools, chosen))
            check.of_clock(Weight.FROWNED_ON, f"{spelled(control)} is rated as {due}, not as {meant}", section)


def _part(check: Check, part: Reported) -> None:
    section, source = part.section, part.source
    if len(section.rounds) > MOST_ROUNDS:
        text = f"{section.name} has {len(section.rounds)} rounds, and a report holds {MOST_ROUNDS}. Report by month"
        check.of_section(Weight.REJECTED, text, source, Page.REPORT if any(source.round_dates) else Page.DATES)
    if harm := _harm_to(section.name, SECTION_FIELDS["S_SEC_NAME"]):
        check.of_section(Weight.FROWNED_ON, harm, source, Page.SECTIONS, "name")
    if section.system is PairingSystem.MATCH:
        system = systems_of(source, USCHESS)[0]
        inputs = [replace(source.entry(each.id).inputs_for(system), rating=each.rating) for each in section.entries]
        if cause := why_not_rated(inputs):
            check.of_section(Weight.REJECTED, cause.capitalize(), source, Page.ROSTER)
