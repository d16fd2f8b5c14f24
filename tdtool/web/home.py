"""The list of tournaments. It is served while the other screens load, so it imports none of them."""

from flask import Blueprint, current_app, render_template

from tdtool.actions.tournament_list import tournament_list

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    parts = current_app.extensions
    tournaments = tournament_list(parts["events"], parts["data_folder"])
    return render_template("home.html", tournaments=tournaments, notices=parts.get("notices", ()))
