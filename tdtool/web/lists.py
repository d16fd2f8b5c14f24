"""The federations' official rating lists: those held, importing one, and searching them."""

import datetime
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from flask import Blueprint, Flask, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import list_search
from tdtool.actions.list_import import ListImporter
from tdtool.store.lists import ListStore
from tdtool.tournament.listed import ID_FIELDS, LIST_NAMES, SPEEDS, Listed
from tdtool.tournament.values import MAX_TEXT, tidy
from tdtool.web.context import sent

blueprint = Blueprint("lists", __name__, url_prefix="/lists")


class NewFile(BaseModel):
    name: str = Field(min_length=1, max_length=300)
    size: int = Field(ge=0)
    written: datetime.date


class Speed(BaseModel):
    system: Literal["fide", "fide-rapid", "fide-blitz"]


class Picked(BaseModel):
    """One of a search's matches."""

    list: Literal["fide", "uschess"]
    id: int = Field(ge=0, lt=10**11)


class Removal(BaseModel):
    list: Literal["fide", "uschess"]


def install(app: Flask, data_folder: Path) -> None:
    app.extensions["lists"] = lists = ListStore(data_folder / "lists")
    app.extensions["list importer"] = ListImporter(lists)
    app.register_blueprint(blueprint)


def list_store() -> ListStore:
    lists: ListStore = current_app.extensions["lists"]
    return lists


def _importer() -> ListImporter:
    importer: ListImporter = current_app.extensions["list importer"]
    return importer


@blueprint.get("")
def index() -> str:
    outcome, progress = _importer().take_outcome(), asdict(_importer().progress)
    held = list_store().held()
    return render_template("lists.html", held=held, names=LIST_NAMES, speeds=SPEEDS, outcome=outcome, progress=progress)


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    """`q` is the text; each `system` is a rating system whose list is wanted; players of `home` come first."""
    text, home = request.args.get("q", "")[:MAX_TEXT], tidy(request.args.get("home", ""))[:3].upper()
    systems = request.args.getlist("system")
    matches, more = list_search.search(list_store(), text, systems, home)
    return {"matches": [_match(each, systems) for each in matches], "more": more}


@blueprint.get("/import")
def progress() -> ResponseReturnValue:
    return asdict(_importer().progress)


@blueprint.post("/import")
def begin() -> ResponseReturnValue:
    file = sent(NewFile)
    return asdict(_importer().begin(tidy(file.name), file.size, file.written))


@blueprint.post("/import/<import_id>/part")
def receive(import_id: str) -> ResponseReturnValue:
    """The file comes in parts, each within the app's limit on a request."""
    return asdict(_importer().receive(import_id, request.args.get("offset", -1, type=int), request.get_data()))


@blueprint.post("/import/<import_id>/speed")
def choose_speed(import_id: str) -> ResponseReturnValue:
    return asdict(_importer().choose_speed(import_id, sent(Speed).system))


@blueprint.post("/import/<import_id>/cancel")
def cancel(import_id: str) -> ResponseReturnValue:
    return asdict(_importer().cancel(import_id))


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    key = sent(Removal).list
    _importer().remove(key)
    flash(f"The {LIST_NAMES[key]} list was removed. Rosters keep what they took from it.", "good")
    return redirect(url_for("lists.index"), 303)


def _match(player: Listed, systems: list[str]) -> dict[str, object]:
    speeds = SPEEDS[player.list]
    return {
        **asdict(player),
        "id": getattr(player, ID_FIELDS[player.list]),
        "list_name": LIST_NAMES[player.list],
        "expires": player.expires and player.expires.isoformat(),
        "speeds": list(speeds.items()),
        "used": next((system for system in systems if system in speeds), next(iter(speeds))),
    }
