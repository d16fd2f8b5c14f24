"""Who may ask: our own pages, programs on this machine, and extensions on the review routes."""

import re
from typing import Literal

from flask import Flask, Response, abort, request

OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:(?P<port>\d{1,5}))?", re.IGNORECASE)
EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[\w-]+")
EXTENSION_PATHS = re.compile(r"/api/v1/(health|reviews(/[^/]+)?)")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}
# With "nosniff" a browser takes our word for these, so they are not left to the system.
MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def install(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    named = OUR_HOST.fullmatch(host)
    # A site that points its own name at 127.0.0.1 still sends that name here.
    if not named or named["port"] not in (None, request.environ["SERVER_PORT"]):
        abort(403, "tdtool answers only at its own address on this computer.")
    caller = _caller(f"http://{host}")
    if caller == "stranger" or (caller == "extension" and not EXTENSION_PATHS.fullmatch(request.path)):
        abort(403, "tdtool does not take requests from other sites.")


def _caller(our_origin: str) -> Literal["user", "extension", "stranger"]:
    if (origin := request.headers.get("Origin")) is not None:
        if origin.lower() == our_origin.lower():
            return "user"
        return "extension" if EXTENSION_ORIGIN.fullmatch(origin) else "stranger"
    # A GET comes without an Origin, but browsers say who asks and what for. Other programs say nothing.
    site, mode, use = (request.headers.get(f"Sec-Fetch-{name}") for name in ("Site", "Mode", "Dest"))
    if site in (None, "same-origin") or use == "document" or (site, mode) == ("none", "navigate"):
        return "user"
    # A web page's request in the mode "cors" always has an Origin. What is left is its picture, script or frame.
    return "extension" if site == "none" or mode == "cors" else "stranger"


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # The Back button must not show results that have changed since.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
