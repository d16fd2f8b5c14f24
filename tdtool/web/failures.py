"""How an error reaches the user: as `{error: {code, message}}` for scripts, as a page for people."""

from flask import Flask, flash, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError

from tdtool.errors import OUR_FAULT, Conflict, EngineTrouble, NotFound, StorageTrouble, TdtoolError

STATUSES = {NotFound: 404, Conflict: 409, EngineTrouble: 503, StorageTrouble: 507}


def install(app: Flask) -> None:
    app.register_error_handler(TdtoolError, _our_error)
    app.register_error_handler(HTTPException, _http_error)


def status_of(error: TdtoolError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)


def previous_page() -> str | None:
    """Our own page from which the request came."""
    return request.referrer if (request.referrer or "").startswith(request.host_url) else None


def _our_error(error: TdtoolError) -> ResponseReturnValue:
    # A button that was refused leads back to its page, drawn afresh, with the reason on top.
    if request.method == "POST" and request.form and (back := previous_page()):
        flash(str(error)[:1000], "error")
        return redirect(back, 303)
    return _answer(status_of(error), error.code, str(error))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    # A refused form leaves its own address in the browser, which a bookmark or the history then asks for.
    if error.code == 405 and request.method == "GET" and request.path.startswith("/club/"):
        return redirect(request.path.rpartition("/")[0])
    message = error.description or error.name
    if isinstance(error, InternalServerError):
        message = f"{OUR_FAULT} What was shown as saved is safe."
    return _answer(error.code or 500, error.name.lower().replace(" ", "_"), message)


def _answer(status: int, code: str, message: str) -> ResponseReturnValue:
    # The part of a file that a script sends is no JSON itself.
    if request.path.startswith("/api/") or request.is_json or request.accept_mimetypes.best == "application/json":
        return jsonify(error={"code": code, "message": message}), status
    if status == 403:  # whoever was refused must not be given a page, which holds the token
        return render_template("refused.html", message=message), status
    return render_template("error.html", message=message, status=status), status
