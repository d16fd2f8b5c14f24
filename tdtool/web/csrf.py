"""Every change must bring a token that only our own pages can know."""

import hmac

from flask import Flask, abort, request
from markupsafe import Markup

FIELD, HEADER = "csrf_token", "X-CSRF-Token"
READING = ("GET", "HEAD", "OPTIONS")
# Scripts call the API. It takes JSON alone, which no other site's page can send without its Origin.
WITHOUT_TOKEN = "api"
REFUSAL = "Nothing was saved, because this page is not one that the running tdtool sent. Reload it and try again."


def token_for(secret: str, holder: str) -> str:
    return hmac.new(secret.encode(), holder.encode(errors="replace"), "sha256").hexdigest()[:32]


def hidden_field(token: str) -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(FIELD, token)


def require(token: str) -> None:
    if request.method in READING or request.url_rule is None:
        return
    sent = request.headers.get(HEADER) or request.form.get(FIELD, "")
    if not hmac.compare_digest(token.encode(), sent.encode(errors="replace")):
        abort(403, REFUSAL)


def install(app: Flask, secret: str) -> None:
    app.extensions["csrf token"] = token = token_for(secret, "director")
    app.jinja_env.globals.update(csrf_token=token, csrf_field=hidden_field(token))

    @app.before_request
    def require_token() -> None:
        if request.blueprint != WITHOUT_TOKEN:
            require(token)
