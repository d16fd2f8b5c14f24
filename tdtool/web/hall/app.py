"""The app that phones reach. It has no route, template or file of the director's."""

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from tdtool.errors import TdtoolError
from tdtool.outside.networks import LOOPBACK
from tdtool.web.guard import HEADERS, MEDIA_TYPES
from tdtool.web.hall import deputy
from tdtool.web.hall.drawing import draw, static_files
from tdtool.web.hall.listener import MAX_BODY_BYTES
from tdtool.web.hall.shelf import Packed, Shelf, packed

KEPT_FOR_GOOD = "max-age=31536000, immutable"
MESSAGES = {
    403: "These pages answer only at the address on the poster, and take nothing from other sites. Nothing was saved.",
    404: "There is no such page, or not any more.",
    500: "The director's computer could not answer. Try again in a moment.",
}


def create_hall_app(desk: deputy.Desk, host: str) -> Flask:
    """`host` is the address and port that it answers at."""
    app = Flask("tdtool.hall", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.extensions["shelf"] = Shelf(desk.store, desk.event_id)
    app.extensions["deputy desk"] = desk
    hosts = {host, host.replace(f"{LOOPBACK}:", "localhost:")}
    files = {name: packed(content) for name, content in static_files().items()}

    @app.before_request
    def refuse_strangers() -> None:
        # A site that points its own name at this address still sends that name here.
        named = request.headers.get("Host", "").lower()
        foreign = request.method == "POST" and request.headers.get("Origin", "").lower() != f"http://{named}"
        if foreign or named not in hosts:
            abort(403)

    @app.get("/")
    @app.get("/<name>")
    def public(name: str = "index.html") -> Response:
        if name in files:
            return _sent(name, files[name], KEPT_FOR_GOOD)
        return _sent(name, app.extensions["shelf"].page(name) or abort(404), "no-cache")

    app.register_blueprint(deputy.blueprint)
    app.register_error_handler(HTTPException, _trouble)
    app.register_error_handler(TdtoolError, _trouble)
    app.after_request(_add_headers)
    return app


def _sent(name: str, page: Packed, caching: str) -> Response:
    headers = {"ETag": f'W/"{page.etag}"', "Cache-Control": caching, "Vary": "Accept-Encoding"}
    if request.if_none_match.contains_weak(page.etag):
        return Response(status=304, headers=headers)
    media_type = MEDIA_TYPES[name.rpartition(".")[2]]
    if request.accept_encodings["gzip"]:
        return Response(page.zipped, headers=headers | {"Content-Encoding": "gzip"}, mimetype=media_type)
    return Response(page.plain, headers=headers, mimetype=media_type)


def _trouble(error: HTTPException | TdtoolError) -> ResponseReturnValue:
    """Our own errors are worded for the director, and can name a folder of the computer."""
    status = (error.code or 500) if isinstance(error, HTTPException) else 500
    return draw("trouble.html", message=MESSAGES.get(status, "That request cannot be used.")), status


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
