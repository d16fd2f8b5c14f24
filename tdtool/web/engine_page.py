"""The Engine page: which engine there is, installing or choosing one, and how long it searches."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.engine import choose_engine, engine_settings, find_engine
from tdtool.actions.engine_budgets import RULES, BadBudget, choose_budgets, restore_budgets
from tdtool.actions.engine_install import EngineInstaller
from tdtool.errors import BadInput, EngineTrouble
from tdtool.outside.find_stockfish import VARIABLE, how_to_install, install_command, variable_in_force
from tdtool.outside.stockfish_release import official_release
from tdtool.review.budget import MAX_DEPTH, MAX_SECONDS
from tdtool.store.settings import MIN_SECONDS, Settings
from tdtool.web.context import data_folder, reviewer

blueprint = Blueprint("engine", __name__, url_prefix="/review/engine")


def install(app: Flask, folder: Path) -> None:
    app.extensions["engine installer"] = EngineInstaller(folder, official_release())
    app.register_blueprint(blueprint)


def _installer() -> EngineInstaller:
    installer: EngineInstaller = current_app.extensions["engine installer"]
    return installer


@blueprint.get("")
def show() -> str:
    return _page()


@blueprint.post("")
def save() -> ResponseReturnValue:
    """Both forms come here, so that a refused one leaves the page's own address in the browser."""
    form = request.form
    try:
        if "engine_path" in form:
            choose_engine(data_folder(), form["engine_path"])
            return _back("Saved." if form["engine_path"].strip() else "Saved: tdtool looks for Stockfish by itself.")
        choose_budgets(data_folder(), form, by_time=form.get("by") == "time")
        return _back("Saved. New reviews use this budget.")
    except BadBudget as error:
        return _page(budget_refusal=error), 422
    except (BadInput, EngineTrouble) as error:
        return _page(path_refusal=f"{error} The setting was not changed."), 422


@blueprint.post("/defaults")
def restore_defaults() -> ResponseReturnValue:
    restore_budgets(data_folder())
    return _back("The budget is back at its defaults.")


@blueprint.get("/install")
def progress() -> ResponseReturnValue:
    return asdict(_installer().progress)


@blueprint.post("/install")
def begin() -> ResponseReturnValue:
    _installer().begin()
    return _back()


@blueprint.post("/install/cancel")
def cancel() -> ResponseReturnValue:
    _installer().cancel()
    return _back()


def _back(message: str | None = None) -> ResponseReturnValue:
    if message:
        flash(message, "good")
    return redirect(url_for(".show"), 303)


def _page(**refusals: Any) -> str:
    # Before the engine is looked for, or the page could say both "installed" and "not found".
    progress = _installer().look()
    try:
        engine, trouble = find_engine(data_folder()), None
    except EngineTrouble as error:
        # The advice would send the reader to this very page.
        engine, trouble = None, str(error).removesuffix(how_to_install())
    reviewer().notice_engine()
    settings = engine_settings(data_folder())
    return render_template(
        "engine.html",
        engine=engine,
        trouble=trouble,
        installer=_installer(),
        progress=progress,
        command=install_command(),
        variable=VARIABLE,
        variable_names=variable_in_force(),
        variable_in_force=variable_in_force(settings.installed_instead_of),
        form=_as_form(settings) | request.form.to_dict(),
        defaults=_as_form(Settings()),
        max_depth=MAX_DEPTH,
        seconds=(MIN_SECONDS, MAX_SECONDS),
        **refusals,
    )


def _as_form(settings: Settings) -> dict[str, str]:
    numbers = {name: f"{value:g}" for name, value in settings if name in RULES and value}
    by = "time" if settings.review_seconds else "depth"
    return {"engine_path": settings.engine_path or "", "by": by, "review_seconds": "0.5", **numbers}
