"""The only page there is while the tournaments' file is damaged or gone: it offers the latest good backup."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flask import Flask, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tdtool.actions.rescue import Offer, go_on_from, latest_good_backup
from tdtool.errors import Damaged, StorageTrouble, TdtoolError
from tdtool.store.disk import has_content
from tdtool.store.events import FILE_NAME
from tdtool.web import running
from tdtool.web.failures import status_of
from tdtool.web.frame import framed_app

WAITING = "Not saved: tdtool found its tournaments' file damaged. Open its first page to go on from a backup."
AS_IT_IS = (
    "The tournaments' file is damaged, and gets no backups. Note the latest results or export what you can; "
    "then quit, start again and go on from a backup."
)


def rescue_app(data_folder: Path, notices: list[str], go_on: Callable[[], None], stop: Callable[[], None]) -> Flask:
    """`go_on` opens the mended file."""
    app, once, path = framed_app(data_folder), threading.Lock(), data_folder / FILE_NAME
    app.extensions["stop"] = stop
    offer = cache(lambda: latest_good_backup(data_folder))

    @app.before_request
    def lead_here() -> ResponseReturnValue | None:
        if request.endpoint in ("show", "choose", "quit", "static"):
            return None
        if request.accept_mimetypes.best == "text/html":
            return redirect("/", 303)
        raise StorageTrouble(WAITING)

    @app.get("/")
    def show(refusal: str = "") -> str:
        offer.cache_clear()  # the stick may have been plugged in since
        return render_template("rescue.html", offer=offer(), path=path, gone=not has_content(path), refusal=refusal)

    @app.post("/")
    def choose() -> ResponseReturnValue:
        with once:
            if "chosen" not in app.extensions:  # a double click must not set the backup aside as well
                notice = AS_IT_IS if "as_it_is" in request.form else _replace(data_folder, offer())
                go_on()
                app.extensions["chosen"] = True
                notices.extend(filter(None, [notice]))
        return redirect("/", 303)

    @app.errorhandler(TdtoolError)
    def refused(error: TdtoolError) -> ResponseReturnValue:
        if request.endpoint != "choose":
            return {"error": {"code": error.code, "message": str(error)}}, status_of(error)
        return show("It cannot be opened as it is." if isinstance(error, Damaged) else str(error)), status_of(error)

    app.add_url_rule("/quit", "quit", running.stop, methods=["POST"])
    return app


def _replace(data_folder: Path, offer: Offer | None) -> str:
    """With the backup that the page showed, or with nothing. Returns what the first page is to say."""
    if "backup" not in request.form:
        go_on_from(data_folder, None)
        return ""
    if not (offer and offer.backup.name == request.form["backup"]):
        abort(409, "That backup is not there any more. Go back to the first page.")
    go_on_from(data_folder, offer.backup)
    return f"This is the backup of {offer.backup.when}. Enter again what came after it."
