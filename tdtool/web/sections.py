"""The Sections tab: an event's sections and schedules, and pairing and printing all of them."""

from typing import Literal

from flask import current_app, flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import pairing_all, sections
from tdtool.actions.cancelling import UnderWay
from tdtool.actions.pairing_all import Outcomes
from tdtool.errors import BadInput, Cancelled
from tdtool.pairing.field import present_in
from tdtool.store.events import Stored
from tdtool.tournament import quads, schedules, tables
from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Event, Merge, Section
from tdtool.tournament.moving import better_scores
from tdtool.tournament.notation import listing
from tdtool.tournament.sections import INDIVIDUAL_SWISS, main_of, shares_players, with_schedules
from tdtool.tournament.values import parse_text
from tdtool.web.context import Here, first_section, go, here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("sections")
for each in (schedules.hold_up, main_of, with_schedules, shares_players, quads.can_cut):
    blueprint.add_app_template_global(each)
MOST_NOTICES = 4  # they travel in a cookie; the list of sections has the rest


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
    rows = [
        (Here(at.stored, each), tables.range_text(ranges[each.id]), pairing_all.why_not_ready(event, each))
        for each in event.sections
    ]
    games = {each.game.id: each for part in event.sections for each in extra_games(event, part)}
    return page(
        "sections.html",
        rows=rows,
        overlaps=tables.overlaps(event),
        people=event.people_by_entry(),
        open_games=[each for each in games.values() if each.game.result is None],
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


@blueprint.post("/sections/pair")
def pair() -> ResponseReturnValue:
    try:
        outcomes = pairing_all.pair_all(store(), ticket(), request.form.getlist("section", type=int), _under_way())
    except Cancelled:
        return go("sections.show")  # the request that cancelled it has the message
    _report(here().event, outcomes)
    return go("sections.show")


@blueprint.post("/sections/pair/cancel")
def cancel() -> ResponseReturnValue:
    if _under_way().cancel(pairing_all.cancel_key(ticket().event)):
        flash(str(Cancelled()), "good")
    else:
        flash("The pairing could not be cancelled any more. Undo takes it back.", "warning")
    return go("sections.show")


def _under_way() -> UnderWay:
    under_way: UnderWay = current_app.extensions["pairings"]
    return under_way


def _report(event: Event, outcomes: Outcomes) -> None:
    if outcomes.paired:
        flash(f"{pairing_all.paired_text(event, outcomes)[:400]}.", "good")
    broken = (own for own, paired in outcomes.paired.items() if paired.record and paired.record.warnings)
    if names := listing((event.section(own).name for own in broken), 4):
        flash(f"A rule could not be kept in {names[:200]}. The round's page says which.", "warning")
    causes: dict[str, list[str]] = {}
    # Those that were meant to be paired come first: the list of sections does not show why an engine refused.
    left = (each for each in event.sections if each.id in outcomes.not_paired and not each.fully_paired)
    for section in sorted(left, key=lambda each: pairing_all.why_not_ready(event, each) is not None):
        causes.setdefault(outcomes.not_paired[section.id], []).append(section.name)
    for cause, sharing in list(causes.items())[:MOST_NOTICES]:
        flash(f"Not paired: {listing(sharing, 4)}. {cause}"[:400], "warning")


def _to_newest(stored: Stored) -> ResponseReturnValue:
    added = max(stored.event.sections, key=lambda each: each.id)
    flash(f"{added.name} is added. Enter its players under Players, or move them from another section.", "good")
    return redirect(Here(stored, added).url("sections.show"), 303)
