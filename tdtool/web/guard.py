"""Who may ask: our own pages, programs on this machine, and extensions on the review routes."""

import re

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


def install(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    named = OUR_HOST.fullmatch(host)
    # A site that points its own name at 127.0.0.1 still sends that name here.
    if not named or named["port"] not in (None, request.environ["SERVER_PORT"]):
        abort(403, "tdtool answers only at its own address on this computer.")
    origin = request.headers.get("Origin")
    if origin is None:
        allowed = not _is_embedded_elsewhere()
    elif EXTENSION_ORIGIN.fullmatch(origin):
        allowed = bool(EXTENSION_PATHS.fullmatch(request.path))
    else:
        allowed = origin.lower() == f"http://{host}".lower()
    if not allowed:
        abort(403, "tdtool does not take requests from other sites.")


def _is_embedded_elsewhere() -> bool:
    """Another site's picture, script or frame, which comes without an Origin. A link to a page is not."""
    site, mode, use = (request.headers.get(f"Sec-Fetch-{name}") for name in ("Site", "Mode", "Dest"))
    # A web page's request in the mode "cors" always has an Origin; an extension's need not.
    return site in ("cross-site", "same-site") and mode != "cors" and use != "document"


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # The Back button must not show results that have changed since.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
