"""Importing a file, as a new tournament or into a roster, after a preview of how it was understood."""

from collections.abc import Callable, Collection
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tdtool.actions import carrying, events, players
from tdtool.errors import BadInput, Conflict
from tdtool.formats.as_read import players_read
from tdtool.formats.file_kinds import kind_of
from tdtool.formats.files import COLUMN_MEANINGS, Tables, open_file, read_table
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.reading import Reading
from tdtool.formats.tables.player_cells import namesakes
from tdtool.formats.tables.table import Table
from tdtool.formats.tournament_file import is_tournament_file
from tdtool.tournament.advance_entries import NEW, Arrival, entered_already, named_alike, usual_destinations
from tdtool.tournament.entry_changes import entry_changes
from tdtool.tournament.model import Event
from tdtool.tournament.notation import count_of, listing
from tdtool.web.context import (
    Here,
    first_section,
    go,
    here,
    new_key,
    page,
    request_key,
    reviewer,
    section_blueprint,
    store,
    ticket,
)
from tdtool.web.preview import Preview, serves_previews
from tdtool.web.setup_form import as_offered, first_form, read_setup, with_typed

blueprint = serves_previews(Blueprint("imports", __name__))
roster_blueprint = serves_previews(section_blueprint("roster_import"))


@blueprint.get("/import")
def choose() -> str:
    return render_template("import_event.html", preview=Preview())


@blueprint.post("/import")
def new_tournament() -> ResponseReturnValue:
    reading = _read(preview := Preview(), unless=is_tournament_file)
    if is_tournament_file(preview.data):
        return _carried(preview)
    if not reading:
        typed = {"form": request.form, "offered": request.form["offered"]} if "offered" in request.form else {}
        return render_template("import_event.html", preview=preview, **typed), preview.status
    event, first = reading.event, first_form(reading.event)
    keep_numbers = bool(preview.columns) and events.keeps_numbers(event, preview.inquiry)
    if "confirm" in request.form:
        try:
            if preview.columns:
                forms = (with_typed(request.form, first, first_form(event, each)) for each in event.sections)
                event = events.from_table(event, [read_setup(form) for form in forms], keep_numbers=keep_numbers)
            stored = events.import_event(store(), request_key(), event, preview.filename)
        except (BadInput, Conflict) as error:
            preview.stopped_by(error)
        else:
            flash(f"Imported {count_of(len(event.entries()), 'player')}.", "good")
            preview.remember()
            at = first_section(stored)
            return redirect(at.next_step() if at.section.rounds else at.url("players.grid"), 303)
    preview.warnings += _no_amount(reading.paid_up)
    setup = {"form": with_typed(request.form, first, first), "offered": as_offered(first)} if preview.columns else {}
    return render_template("import_event.html", preview=preview, **_shown(reading.event), **setup), preview.status


def _carried(preview: Preview) -> ResponseReturnValue:
    """tdtool's own file leaves nothing to choose and overwrites nothing, so it has no preview."""
    try:
        arrived = carrying.unpack(store(), reviewer(), new_key(), preview.data, preview.filename)
    except BadInput as error:
        preview.stopped_by(error)
        return render_template("import_event.html", preview=preview), preview.status
    flash(arrived.news, "warning" if arrived.adopted.outcome in ("older", "parted") else "good")
    if arrived.trouble:
        flash(arrived.trouble, "error")
    return redirect(first_section(arrived.stored).next_step(), 303)


@roster_blueprint.get("/players/import")
def choose_roster() -> str:
    return page("import_roster.html", preview=Preview())


@roster_blueprint.post("/players/import")
def into_roster() -> ResponseReturnValue:
    reading, at, form = _read(preview := Preview()), here(), request.form
    if not reading:
        return page("import_roster.html", preview=preview, form=form), preview.status
    other = reading.event
    named = len(other.sections) > 1 or bool(preview.columns and "section" in preview.columns.table.meanings)
    usual = usual_destinations(at.event, at.section, other, named=named)
    into = {each.id: form.get(f"into-{each.name}", usual[each.id], type=int) for each in other.sections}
    known = _known(at.event, other, into, preview.inquiry)
    left_out = {} if "again" in form else known
    changes, ticked = entry_changes(at.event, other, left_out, reading.paid_up), set(form.getlist("take"))
    taken = [each for each in changes if each.id in ticked and not each.held]
    arrival = Arrival(other, preview.filename, into, left_out, reading.paid_up, taken)
    if "confirm" in form:
        try:
            players.add_from_file(store(), ticket(), at.section.id, arrival)
        except (BadInput, Conflict) as error:
            preview.stopped_by(error)
        else:
            unchanged = len(set(left_out.values()) - arrival.changed)
            flash(f"{arrival.summary}." + f" Left out {unchanged} who had been entered." * bool(unchanged), "good")
            preview.remember()
            return go("players.grid")
    preview.warnings += [each for each in _roster_warnings(at, arrival) if each not in preview.warnings]
    people = other.people_by_entry()
    values = {"named": named, "known": [people[entry].name for entry in known], "changes": changes, "ticked": ticked}
    return page(
        "import_roster.html", preview=preview, form=form, arrival=arrival, **values, **_shown(other)
    ), preview.status


def _roster_warnings(at: Here, arrival: Arrival) -> list[str]:
    other = arrival.event
    coming = [person for entry, person in other.people_by_entry().items() if entry not in arrival.left_out]
    warnings = namesakes([*at.event.people, *coming])
    if any(section.rounds for section in other.sections):
        warnings.append("Only the players are added. To keep the games, import the file as a new tournament.")
    fees = {each.id: each.entry_rules.fee for each in at.event.sections} | {NEW: at.section.entry_rules.fee}
    free = {
        entry.id for each in other.sections if not fees.get(arrival.destinations[each.id]) for entry in each.entries
    }
    return warnings + _no_amount(free.intersection(arrival.paid_up))


def _read(preview: Preview, unless: Callable[[bytes], bool] = lambda _: False) -> Reading | None:
    def reopen() -> Table:
        again = open_file(preview.data, preview.filename, preview.inquiry)
        assert isinstance(again, Tables)
        return again.tables[sheet]

    try:
        preview.receive()
        if unless(preview.data):
            return None
        opened = open_file(preview.data, preview.filename, preview.inquiry)
        if isinstance(opened, Reading):
            preview.kind, reading = kind_of(preview.data, preview.inquiry), opened
        else:
            preview.tables, sheet = opened.tables, request.form.get("sheet", 0, type=int) % len(opened.tables)
            table = preview.as_chosen(opened.tables[sheet], sheet, COLUMN_MEANINGS, reopen)
            preview.kind = kind_of(preview.data, preview.inquiry, table)
            reading = read_table(table, preview.filename, preview.inquiry)
    except BadInput as error:
        preview.stopped_by(error)
        return None
    preview.warnings += reading.warnings
    return reading


def _shown(event: Event) -> dict[str, Any]:
    return {"filed": event, "reports": [players_read(event, section) for section in event.sections]}


def _known(event: Event, other: Event, into: dict[int, int], inquiry: Inquiry) -> dict[int, int]:
    """The file's entries that are entered already, and as whom. Where only the name says so, the director does."""
    known = entered_already(event, other, into)
    if not (alike := named_alike(event, other, into, known)):
        return known
    people = other.people_by_entry()
    text = f"Entered already by name, with nothing else to confirm it: {listing((people[e].name for e in alike), 4)}."
    choices = {"same": "The same players: leave them out", "others": "Namesakes: add them"}
    list_again = len(alike) + len(known) > max(1, min(len(people), len(event.people)) / 2)
    same = inquiry.ask("entered", text, choices, "same" if list_again else "others") == "same"
    return dict(sorted((known | alike).items())) if same else known


def _no_amount(paid_up: Collection[int]) -> list[str]:
    advice = "To record that, set the fee under Check-in, Entry rules, and then use Import players."
    return [f"Paid has no amount for {count_of(len(paid_up), 'player')}, and no fee is set. {advice}"] * bool(paid_up)
