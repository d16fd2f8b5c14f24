"""The Sections tab: an event's sections and schedules."""

from typing import Literal

from flask import flash, redirect
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import sections
from tdtool.errors import BadInput
from tdtool.pairing.field import present_in
from tdtool.store.events import Stored
from tdtool.tournament import quads, schedules, tables
from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Event, Merge, Section
from tdtool.tournament.moving import better_scores
from tdtool.tournament.sections import INDIVIDUAL_SWISS, main_of, shares_players, with_schedules
from tdtool.tournament.values import parse_text
from tdtool.web.context import Here, first_section, go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("sections")
for each in (schedules.hold_up, main_of, with_schedules, shares_players, quads.can_cut):
    blueprint.add_app_template_global(each)


class Named(BaseModel):
    name: str = ""
    time_control: str = ""


class NewSchedule(Named):
    round: int = Field(ge=1, le=MAX_ROUNDS)


class Edited(Named):
    first_table: int | None = Field(None, ge=1, le=9999)
    into: int | None = None
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class Other(BaseModel):
    section: int


class Shift(Other):
    to: Literal["up", "down"]


@blueprint.app_template_global()
def section_notices(event: Event, section: Section) -> dict[str, object]:
    """What the page before a round says beyond the section's own players."""
    due = (schedule for schedule, number in schedules.merges_of(event, section) if section.next_round >= number)
    house = {entry.id for entry in section.entries if entry.house}
    return {
        "house_players": house and house & present_in(section, section.next_round),
        "merges": schedules.merges_of(event, section),
        "due": [(schedule, schedules.why_not_merge(event, schedule)) for schedule in due],
        "needs_cutting": quads.needs_cutting(section),
        "better_scores": better_scores(section),
        "open_games": [each for each in extra_games(event, section) if each.game.result is None],
    }


@blueprint.get("/sections")
def show() -> str:
    at = here()
    event, section, ranges = at.event, at.section, tables.table_ranges(at.event)
    others = [each for each in event.sections if each is not section]
    rows = [(Here(at.stored, each), tables.range_text(ranges[each.id])) for each in event.sections]
    return page(
        "sections.html",
        rows=rows,
        overlaps=tables.overlaps(event),
        mergeable=[each for each in event.sections if each.merge and not schedules.why_not_merge(event, each)],
        swiss=section.system in INDIVIDUAL_SWISS,
        mains=[each for each in others if each.system is section.system and main_of(event, each) is each],
        joinable=[each for each in others if shares_players(each) and not each.rounds],
    )


@blueprint.get("/sections/pairings")
def pairings() -> ResponseReturnValue:
    return go("prints.show", sheet="boards", sections="all")


@blueprint.post("/sections/add")
def add() -> ResponseReturnValue:
    return _to_newest(sections.add(store(), ticket(), here().section.id, sent(Named).name))


@blueprint.post("/sections/add-schedule")
def add_schedule() -> ResponseReturnValue:
    asked = sent(NewSchedule)
    clock = parse_text(asked.time_control) or ""
    return _to_newest(sections.add_schedule(store(), ticket(), here().section.id, asked.name, asked.round, clock))


@blueprint.post("/sections/edit")
def edit() -> ResponseReturnValue:
    asked = sent(Edited)
    if asked.into and not asked.round:
        raise BadInput("Give the first round that the schedules play together.")
    merge = Merge(asked.into, asked.round) if asked.into and asked.round else None
    clock = parse_text(asked.time_control) or ""
    sections.edit(store(), ticket(), here().section.id, asked.name, asked.first_table, clock, merge)
    flash("The section is saved.", "good")
    return go("sections.show")


@blueprint.post("/sections/shift")
def shift() -> ResponseReturnValue:
    asked = sent(Shift)
    sections.shift(store(), ticket(), asked.section, -1 if asked.to == "up" else 1)
    return go("sections.show")


@blueprint.post("/sections/delete")
def delete() -> ResponseReturnValue:
    stored = sections.delete(store(), ticket(), here().section.id)
    flash(f"{here().section.name} is deleted. Undo brings it back.", "good")
    return redirect(first_section(stored).url("sections.show"), 303)


@blueprint.post("/sections/join")
def join() -> ResponseReturnValue:
    sections.join(store(), ticket(), here().section.id, sent(Other).section)
    flash(f"The two sections are one now, with the settings of {here().section.name}.", "good")
    return go("sections.show")


@blueprint.post("/sections/merge")
def merge() -> ResponseReturnValue:
    at, schedule = here(), sent(Other).section
    stored = sections.merge(store(), ticket(), schedule)
    # Sent a second time, the request finds the schedule gone.
    main = next((main_of(at.event, each) for each in at.event.sections if each.id == schedule), at.section)
    flash("The schedules are merged, and the players are numbered afresh by rating.", "good")
    return redirect(Here(stored, main).url("pairing.summary"), 303)


def _to_newest(stored: Stored) -> ResponseReturnValue:
    added = max(stored.event.sections, key=lambda each: each.id)
    flash(f"{added.name} is added. Enter its players under Players, or move them from another section.", "good")
    return redirect(Here(stored, added).url("sections.show"), 303)
