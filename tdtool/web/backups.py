"""The list of backups, their second folder, restoring from one, and bringing back a deleted tournament."""

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions import backups
from tdtool.actions.backup_keeper import BackupKeeper
from tdtool.errors import BadInput
from tdtool.store import second_folder
from tdtool.store.backups import Backup, named
from tdtool.web.context import data_folder, first_section, request_key, store

blueprint = Blueprint("backups", __name__, url_prefix="/backups")


@blueprint.get("")
def index() -> str:
    return _page()


@blueprint.post("")
def take() -> ResponseReturnValue:
    _keeper().back_up_now()
    flash("A backup was taken.", "good")
    return redirect(url_for(".index"), 303)


@blueprint.post("/second-folder")
def choose_second_folder() -> ResponseReturnValue:
    try:
        _keeper().choose_second_folder(request.form.get("folder", ""))
    except BadInput as error:
        return _page(str(error)), 422
    return redirect(url_for(".index"), 303)


@blueprint.post("/second-folder/forget")
def forget_second_folder() -> ResponseReturnValue:
    _keeper().forget_second_folder()
    flash("Backups no longer go to a second folder. Those that are there stay.", "good")
    return redirect(url_for(".index"), 303)


@blueprint.post("/deleted/<event_id>")
def bring_back(event_id: str) -> ResponseReturnValue:
    stored = store().bring_back(request_key(), event_id)
    flash(f"{stored.event.name} is back, as it was when it was deleted.", "good")
    return redirect(first_section(stored).next_step(), 303)


@blueprint.get("/<name>")
def show(name: str) -> str:
    backup = _backup(name)
    return render_template("backup.html", backup=backup, contents=backups.contents(store(), backup))


@blueprint.post("/<name>/<event_id>")
def restore(name: str, event_id: str) -> ResponseReturnValue:
    stored = backups.restore(store(), request_key(), _backup(name), event_id)
    flash(f"{stored.event.name} is restored.", "good")
    return redirect(first_section(stored).next_step(), 303)


@blueprint.post("/<name>/club")
def restore_club(name: str) -> ResponseReturnValue:
    backups.restore_club(store(), request_key(), _backup(name))
    flash("The club's list is restored.", "good")
    return redirect(url_for("club_list.grid"), 303)


def _keeper() -> BackupKeeper:
    keeper: BackupKeeper = current_app.extensions["backup keeper"]
    return keeper


def _backup(name: str) -> Backup:
    return named(backups.every_backup(data_folder()), name)


def _page(refusal: str = "") -> str:
    keeper, folder = _keeper(), store().backups.folder
    found = backups.every_backup(data_folder())
    ours = {folder, keeper.second and keeper.second.path}
    others: dict[str, list[Backup]] = {}
    for each in (each for each in found if each.path.parent not in ours):
        others.setdefault(second_folder.computer_of(each), []).append(each)
    return render_template(
        "backups.html",
        backups=[each for each in found if each.path.parent in ours],
        others=others,
        folder=folder,
        keeper=keeper,
        drives=second_folder.drives(),
        refusal=refusal,
        deleted=[each for each in store().last_changes() if each.deleted],
        names=store().names(),
        next_changes=store().changes_after_backups(),
    )
