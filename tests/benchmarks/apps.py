"""The app in this process, for the cases that ask for pages."""

import tempfile
from pathlib import Path

from tdtool.web.app import create_app


def app_with(event, folder):
    """A client of a new app, which sends the token as the pages do, and the event as it is stored there."""
    app = create_app(Path(tempfile.mkdtemp(dir=folder)))
    client = app.test_client()
    client.environ_base["HTTP_X_CSRF_TOKEN"] = app.extensions["csrf token"]
    return client, app.extensions["events"].create("benchmark", "create", event, "Created")


def text_of(answer):
    assert answer.status_code == 200, answer.status
    return answer.text
