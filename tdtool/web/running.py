"""Whether tdtool still answers, which every open page asks, and quitting it."""

from flask import Blueprint, current_app, render_template

blueprint = Blueprint("running", __name__)


@blueprint.get("/alive")
def alive() -> dict[str, object]:
    """With how the backups stand, and a few words for the page's top line if they need the director."""
    keeper = current_app.extensions["backup keeper"]
    second = keeper.second
    return {
        "backups": "No backups" if keeper.trouble else "No second copy" if second and second.trouble else "",
        "copies": second and {"kind": second.kind, "text": second.text},
    }


@blueprint.post("/quit")
def stop() -> str:
    if stopping := current_app.extensions.get("stop"):
        stopping()
    return render_template("stopped.html")
