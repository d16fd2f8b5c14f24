"""The list of tournaments, a new one, and the sample."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tdtool.actions import events
from tdtool.errors import BadInput
from tdtool.tournament.setup import blank_event
from tdtool.web.context import first_section, request_key, store
from tdtool.web.setup_form import first_form, read_setup

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("home.html", tournaments=[first_section(each) for each in store().all()])


@blueprint.get("/new")
def new() -> str:
    return render_template("new.html", form=first_form(blank_event()))


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    try:
        stored = events.create(store(), request_key(), read_setup(request.form))
    except BadInput as error:
        return render_template("new.html", form=request.form, error=error), 422
    return redirect(first_section(stored).next_step(), 303)


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    return redirect(first_section(events.open_sample(store(), request_key())).url("tables.standings"), 303)
