"""The app factory."""

from pathlib import Path

from flask import Flask

from tdtool.shipped import shipped_folder
from tdtool.web import api, failures, guard

MAX_REQUEST_BYTES = 30_000_000


def create_app(data_folder: Path) -> Flask:
    templates = shipped_folder("templates")
    app = Flask("tdtool", template_folder=templates, static_folder=templates / "static")
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    guard.install(app)
    failures.install(app)
    api.install(app, data_folder)
    return app
