"""Showing the tour's answers in a browser, with the furnished app behind them for their scripts to ask."""

import threading
from contextlib import contextmanager
from urllib.parse import unquote

from werkzeug.serving import WSGIRequestHandler, make_server

from tdtool.outside.networks import LOOPBACK
from tests.browser.looking import scripts
from tests.phones import HOST

LOOKING = "/looking.js"
KEPT = ("Cache-Control", "max-age=600")
LOAD = """src => new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
})"""


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Stage:
    """A WSGI app that gives the answer on show at its own address, even if it took a POST to get it."""

    def __init__(self, tour):
        self.apps, self.answer = {"director": tour.furnished.app, "hall": tour.hall.app}, None

    def __call__(self, environ, start_response):
        answer, path = self.answer, environ["PATH_INFO"]
        if path == LOOKING:  # from an address, since the browser then compiles axe only once
            start_response("200 OK", [("Content-Type", "text/javascript; charset=utf-8"), KEPT])
            return [scripts().encode()]
        asked = environ["REQUEST_METHOD"] == "GET" and unquote(environ["RAW_URI"]) == unquote(answer.address)
        if asked and "live_boards.html" not in answer.templates:  # that page leaves a broadcast that is not its own
            start_response("200 OK", [each for each in answer.headers.items() if not self._left_out(each[0])])
            return [answer.data]
        if answer.site == "hall":
            environ["HTTP_HOST"] = HOST
        return self.apps[answer.site](environ, start_response)

    def _left_out(self, header):
        """A file that was downloaded is opened without the app's policy."""
        if header == "Content-Security-Policy":
            return bool(self.answer.file_name)
        return header not in ("Content-Type", "Cache-Control")

    def show(self, tab, answer):
        self.answer = answer
        tab.goto(answer.address)
        tab.evaluate(LOAD, LOOKING)


@contextmanager
def staged(tour):
    stage = Stage(tour)
    tour.furnished.app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 600
    server = make_server(LOOPBACK, 0, stage, threaded=True, request_handler=Quiet)
    stage.url = f"http://{LOOPBACK}:{server.port}"
    tour.furnished.follow_live()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield stage
    finally:
        server.shutdown()
        tour.furnished.post("/review/live/stop")
