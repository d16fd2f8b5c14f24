"""A club night's pages: before a round, beside a round, and the season."""

import datetime

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import club, club_night
from tdtool.formats.club_night_reports import ladder_report, season_report
from tdtool.pairing.club_night.latecomers import waiting
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import present_in
from tdtool.rating.club.attending import follows_list, members_by_person
from tdtool.rating.club.events import rounds_by_evening
from tdtool.rating.club.model import Member
from tdtool.rating.club.posted import State
from tdtool.tournament import evenings
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.ladder import ladder, places_of
from tdtool.tournament.model import Round, Section
from tdtool.tournament.notation import count_of
from tdtool.web.context import go, here, page, saved, section_blueprint, sent, store, ticket
from tdtool.web.kind import Kind
from tdtool.web.name_order import in_name_order

blueprint = section_blueprint("club_night")


class Dated(BaseModel):
    day: datetime.date


class Attendance(BaseModel):
    present: list[int] = Field(max_length=10_000)


class Arrival(BaseModel):
    name: str
    rating: str = ""
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)  # the one that they are late for


class Challenger(BaseModel):
    challenger: int


class Challenge(Challenger):
    defender: int


class Late(BaseModel):
    first: int
    second: int | None = None


class Move(BaseModel):
    player: int
    place: int


@blueprint.get("/tonight")
def current() -> ResponseReturnValue:
    """The round being played, or the door of a new evening. A game adjourned in an earlier round does not lead back."""
    section = here().section
    last = section.rounds[-1] if section.rounds else None
    if last and (last.unfinished or evenings.last_date(section) == datetime.date.today()):
        return go("rounds.results", number=last.number)
    return go("pairing.summary")


@blueprint.post("/tonight/date")
def set_date() -> ResponseReturnValue:
    club_night.set_date(store(), ticket(), here().section.id, sent(Dated).day)
    return go("pairing.summary")


@blueprint.post("/tonight/present")
def set_present() -> ResponseReturnValue:
    stored = club_night.set_present(store(), ticket(), here().section.id, sent(Attendance).present)
    section = stored.event.section(here().section.id)
    return saved(stored, **_turnout(section), challengers=[pair[0] for pair in section.evening.challenges])


@blueprint.post("/tonight/arrival")
def add_arrival() -> ResponseReturnValue:
    asked, section_id = sent(Arrival), here().section.id
    event = club_night.add_arrival(
        store(), ticket(), section_id, asked.name, asked.rating, late=bool(asked.round)
    ).event
    entry = event.section(section_id).entries[-1]
    flash(f"{event.person(entry.person).name} has joined the season.", "good")
    return go("rounds.results", number=asked.round, late=entry.id) if asked.round else go("pairing.summary")


@blueprint.post("/tonight/challenge")
def accept_challenge() -> ResponseReturnValue:
    asked = sent(Challenge)
    section_id, pair = here().section.id, (asked.challenger, asked.defender)
    event = club_night.accept_challenge(store(), ticket(), section_id, *pair).event
    if against := club_night.challenge_warnings(event, event.section(section_id)).get(pair):
        flash(f"The challenge is accepted, but note: {' '.join(against)}", "warning")
    return go("pairing.summary")


@blueprint.post("/tonight/challenge/cancel")
def cancel_challenge() -> ResponseReturnValue:
    club_night.cancel_challenge(store(), ticket(), here().section.id, sent(Challenger).challenger)
    return go("pairing.summary")


@blueprint.post("/rounds/<int:number>/late")
def seat_late(number: int) -> ResponseReturnValue:
    asked = sent(Late)
    club_night.seat_late(store(), ticket(), here().section.id, number, asked.first, asked.second)
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/date")
def redate(number: int) -> ResponseReturnValue:
    club_night.redate(store(), ticket(), here().section.id, number, sent(Dated).day)
    return go("rounds.results", number=number)


@blueprint.get("/season")
def season() -> ResponseReturnValue:
    at = here()
    if not evenings.is_season(at.section):
        return go("tables.standings")
    views = ["ladder"] * at.section.rules.club_night.has_ladder + ["table", "evenings"]
    view = next((each for each in views if each == request.args.get("view")), views[0])
    values: dict[str, object] = {"views": views, "view": view}
    if view == "ladder":
        values |= {"report": ladder_report(at.event, at.section), **_players(at.section)}
    elif view == "table":
        posted = club.posted_ratings(store(), at.stored, [at.section]).get(at.section.id)
        values |= {"report": season_report(at.event, at.section, posted)}
    else:
        nights = rounds_by_evening(at.section).items()
        values |= {
            "nights": [(day, rounds, set().union(*map(evenings.attended, rounds))) for day, rounds in nights],
            "states": club.evening_states(store(), at.stored, at.section),
        }
    return page("club_night/season.html", **values)


@blueprint.post("/season/move")
def move() -> ResponseReturnValue:
    asked = sent(Move)
    club_night.move_on_ladder(store(), ticket(), here().section.id, asked.player, asked.place)
    return go("club_night.season")


def _players(section: Section) -> dict[str, object]:
    return {
        "names": competitor_names(here().event, section),
        "by_name": in_name_order(here().event, section.entries),
        "places": places_of(ladder(section)) if section.rules.club_night.has_ladder else {},
    }


def _other_members() -> list[Member]:
    at, members = here(), store().club.load().club
    entered = set(members_by_person(members, at.stored.id, at.event, at.section).values())
    return [member for member in members.members.values() if member.id not in entered]


def _turnout(section: Section) -> dict[str, object]:
    due = len(present_in(section, section.next_round))
    boards = f"{count_of(due // 2, 'board')}{' and a bye' * (due % 2)}." if due > 1 else "Tick who has come."
    return {"due": due, "figure": f"{count_of(due, 'player')} to pair", "boards": boards}


def _pair_values() -> dict[str, object]:
    at = here()
    section = club_night.as_tonight(store(), at.stored, at.section)
    states = club.evening_states(store(), at.stored, at.section)
    return {
        **_players(section),
        "evening": section.evening,
        "turnout": _turnout(section),
        "today": datetime.date.today(),
        "last_date": evenings.last_date(section),
        "last_time": evenings.attended(section.rounds[-1]) if section.rounds else set(),
        "challenges": club_night.challenge_warnings(at.event, section),
        "other_members": _other_members(),
        "follows_list": follows_list(section),
        "unrated": [
            day for day, state in states.items() if day and state is State.UNRATED and day != section.evening.day
        ],
        "most_rounds": MAX_ROUNDS,
        "full": evenings.FULL,
    }


def _round_values(shown: Round) -> dict[str, object]:
    at = here()
    day, free = evenings.dates_of(at.section)[shown.number - 1], set(waiting(at.section, shown))
    names = competitor_names(at.event, at.section)
    return {
        "day": day,
        "state": club.evening_states(store(), at.stored, at.section)[day],
        "conceded": [each.spelled(names) for record in shown.records for each in record.decisions],
        "names": names,
        "waiting": [entry for entry in in_name_order(at.event, at.section.entries) if entry.id in free],
        "late": request.args.get("late", type=int),
        "other_members": _other_members(),
    }


KIND = Kind(
    "club_night",
    {"Rounds": "club_night.current", "Season": "club_night.season"},
    pair_values=_pair_values,
    round_values=_round_values,
)
