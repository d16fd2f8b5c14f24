"""What answers the director's port: the first page at once, all of the app a moment later, or the offer of a backup."""

import gc
import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from tdtool.errors import OUR_FAULT
from tdtool.store.backups import FOLDER_NAME
from tdtool.store.disk import has_content
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.store.soundness import damage_to_the_rest
from tdtool.web import home
from tdtool.web.frame import framed_app

log = logging.getLogger(__name__)
# Loading takes turns with drawing, so it lets the first page go ahead, if the browser asks within this time.
HEAD_START_SECONDS = 0.3


class Door:
    def __init__(self, data_folder: Path, *, sound: bool, notices: list[str], stop: Callable[[], None]) -> None:
        """`sound` is what the check of the tournaments' file said. `notices` stand on the first page."""
        self._folder, self._shared = data_folder, {"notices": notices, "stop": stop}
        self._notices = notices
        self._app: Flask | None = None
        self._wanted = threading.Event()
        self._loading = threading.Thread(target=self._load, name="loading", daemon=True)
        self.needs_rescue = not (sound or _is_new(data_folder))
        if self.needs_rescue:
            from tdtool.web.rescue import rescue_app

            self._front = rescue_app(data_folder, notices, self._open, stop)
        else:
            self._open()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._app or self.needs_rescue:
            return (self._app or self._front)(environ, start_response)
        path = environ["PATH_INFO"]
        if path == "/" or path.startswith("/static/"):
            try:
                return self._front(environ, start_response)
            finally:
                self._wanted.set()
        self._wanted.set()
        self._loading.join()
        if self._app:
            return self._app(environ, start_response)
        start_response("500 Internal Server Error", [("Content-Type", "text/plain; charset=utf-8")])
        return [OUR_FAULT.encode()]

    def close(self) -> None:
        if self._loading.is_alive():
            self._loading.join()
        if self._app:
            from tdtool.web.app import close_app

            close_app(self._app)

    def _open(self) -> None:
        self._store = EventStore(self._folder / FILE_NAME)
        front = framed_app(self._folder)
        front.extensions.update(self._shared, events=self._store)
        front.register_blueprint(home.blueprint)
        self._loading.start()
        self._front, self.needs_rescue = front, False

    def _load(self) -> None:
        self._wanted.wait(HEAD_START_SECONDS)
        try:
            from tdtool.web.app import create_app

            app = create_app(self._folder, self._store)
        except Exception:
            log.exception("tdtool could not be loaded")
            return
        app.extensions.update(self._shared)
        app.extensions["backup keeper"].start()
        # A page of a large event makes many objects, and searching all of tdtool for cycles took a fifth of its time.
        gc.freeze()
        self._app = app
        threading.Thread(target=lambda: self._notices.extend(damage_to_the_rest(self._folder)), daemon=True).start()


def _is_new(data_folder: Path) -> bool:
    """Whether no tournaments' file is to be expected."""
    if has_content(data_folder / FILE_NAME):
        return False
    if not any((data_folder / name).exists() for name in (FOLDER_NAME, "settings.json")):
        return True
    from tdtool.actions.rescue import own_backups

    return not own_backups(data_folder)
