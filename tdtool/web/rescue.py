"""The only page there is while the tournaments' file is damaged or gone: it offers the latest good backup."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flask import Flask, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tdtool.actions.rescue import go_on_from, latest_good_backup
from tdtool.errors import StorageTrouble
from tdtool.store.events import FILE_NAME
from tdtool.web import running
from tdtool.web.frame import framed_app

WAITING = "Not saved: tdtool found its tournaments' file damaged. Open its first page to go on from a backup."


def rescue_app(data_folder: Path, notices: list[str], go_on: Callable[[], None], stop: Callable[[], None]) -> Flask:
    """`go_on` opens the mended file."""
    app, once, path = framed_app(data_folder), threading.Lock(), data_folder / FILE_NAME
    app.extensions["stop"] = stop
    offer = cache(lambda: latest_good_backup(data_folder))

    @app.before_request
    def lead_here() -> ResponseReturnValue | None:
        if request.endpoint in ("show", "choose", "quit", "static"):
            return None
        if request.method == "GET" and request.accept_mimetypes.best == "text/html":
            return redirect("/")
        raise StorageTrouble(WAITING)

    @app.get("/")
    def show() -> str:
        offer.cache_clear()  # the stick may have been plugged in since
        return render_template("rescue.html", offer=offer(), path=path, gone=not path.exists())

    @app.post("/")
    def choose() -> ResponseReturnValue:
        chosen = request.form.get("backup", "")
        with once:
            if "chosen" not in app.extensions:  # a double click must not set the backup aside as well
                backup = found.backup if chosen and (found := offer()) else None
                if chosen and not (backup and backup.name == chosen):
                    abort(409, "That backup is not there any more. Go back to the first page.")
                go_on_from(data_folder, backup)
                go_on()
                app.extensions["chosen"] = chosen
                if backup:
                    notices.append(
                        f"This is the backup of {backup.taken:%d %b %Y, %H:%M:%S}. Enter again what came after it."
                    )
        return redirect("/", 303)

    app.add_url_rule("/quit", "quit", running.stop, methods=["POST"])
    return app
