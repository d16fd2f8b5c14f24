"""What each of the director's apps starts from: the templates, the guards and the error pages."""

import mimetypes
from pathlib import Path

from flask import Flask

from tdtool import __version__
from tdtool.formats.reading import MAX_BYTES
from tdtool.shipped import shipped_folder
from tdtool.store.journal import new_key
from tdtool.store.page_secret import page_secret
from tdtool.tournament import notation, progress
from tdtool.web import csrf, failures, guard
from tdtool.web.url_rule import LazyRule

MAX_REQUEST_BYTES = 30_000_000  # the largest file that we read, as base64
TOO_LARGE = f"That file is larger than {MAX_BYTES // 1_000_000} MB, which is the most that tdtool reads."


def framed_app(data_folder: Path) -> Flask:
    templates, secret = shipped_folder("templates"), page_secret(data_folder)
    app = Flask("tdtool", template_folder=templates, static_folder=templates / "static")
    # Windows's registry may call a script plain text.
    for extension, media_type in guard.MEDIA_TYPES.items():
        mimetypes.add_type(media_type, f".{extension}")
    app.url_rule_class = LazyRule
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        # The cookie carries nothing but the message for the next page.
        SECRET_KEY=csrf.token_for(secret, "cookie"),
        SESSION_COOKIE_NAME="tdtool",
        SESSION_COOKIE_SAMESITE="Strict",
    )
    app.extensions["data_folder"] = data_folder
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        new_key=new_key,
        notation=notation,
        progress=progress.progress,
        progress_of_all=progress.progress_of_all,
        system_name=progress.system_name,
        most_bytes=MAX_BYTES,
        too_large=TOO_LARGE,
        tdtool_version=__version__,
    )
    guard.install(app)
    csrf.install(app, secret)
    failures.install(app)
    return app
