"""The Review page: the engine, its setting, and how to load the extension."""

import os
from pathlib import Path

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.engine import choose_engine, engine_settings, find_engine
from tdtool.errors import BadInput, EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.shipped import shipped_folder

blueprint = Blueprint("review", __name__)


@blueprint.get("/review")
def show() -> ResponseReturnValue:
    return _page(engine_settings(_data_folder()).engine_path or "", saved="saved" in request.args)


@blueprint.post("/review")
def save_engine() -> ResponseReturnValue:
    path = request.form["engine_path"]
    try:
        choose_engine(_data_folder(), path)
    except (BadInput, EngineTrouble) as error:
        return _page(path, refusal=str(error)), 422
    return redirect(url_for(".show", saved=1), 303)


def _page(engine_path: str, *, saved: bool = False, refusal: str | None = None) -> str:
    try:
        engine, trouble = find_engine(_data_folder()), None
    except EngineTrouble as error:
        engine, trouble = None, str(error)
    return render_template(
        "review.html",
        engine=engine,
        trouble=trouble,
        engine_path=engine_path,
        saved=saved,
        refusal=refusal,
        overriding_variable=VARIABLE if os.environ.get(VARIABLE) else None,
        extension_folder=shipped_folder("extension"),
        port=request.environ["SERVER_PORT"],
    )


def _data_folder() -> Path:
    folder: Path = current_app.extensions["reviewer"].data_folder
    return folder
