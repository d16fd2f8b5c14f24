"""A new tournament, and the sample."""

import datetime

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tdtool.actions import events
from tdtool.actions.tournament_list import tournament_list
from tdtool.errors import BadInput
from tdtool.formats.reading import located
from tdtool.store.events import Stored
from tdtool.tournament.presets import PRESETS
from tdtool.tournament.setup import blank_event
from tdtool.tournament.values import parse_date, parse_name
from tdtool.web.context import data_folder, first_section, request_key, store
from tdtool.web.rules_form import Texts
from tdtool.web.setup_form import first_form, read_setup

blueprint = Blueprint("new_event", __name__)


@blueprint.get("/new")
def new() -> str:
    return _form(first_form(blank_event()))


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    try:
        stored = _created(request.form)
    except BadInput as error:
        return _form(request.form, error), 422
    if request.form.get("copy") == "players":
        flash("The players have last time's ratings. Bring them up to date before round 1.", "warning")
        return redirect(first_section(stored).url("players.grid"), 303)
    return redirect(first_section(stored).next_step(), 303)


def _form(form: Texts, error: BadInput | None = None) -> str:
    return render_template(
        "new.html", form=form, error=error, presets=PRESETS, earlier=tournament_list(store(), data_folder())
    )


def _created(form: Texts) -> Stored:
    if "preset" not in form and "copy" not in form:
        return events.create(store(), request_key(), read_setup(form))
    with located("Name"):
        name = parse_name(form.get("name", ""))
    with located("First day"):
        day = parse_date(form.get("start", "")) or datetime.date.today()
    if "copy" in form:
        players = form["copy"] == "players"
        return events.create_copy(store(), request_key(), name, day, form.get("earlier", ""), with_players=players)
    if form["preset"] not in PRESETS:
        raise BadInput("Choose a kind of event.")
    return events.create_from_preset(store(), request_key(), name, day, PRESETS[form["preset"]])


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    return redirect(first_section(events.open_sample(store(), request_key())).url("tables.standings"), 303)
