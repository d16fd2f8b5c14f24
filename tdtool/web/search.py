"""The search in the top bar: a player of the open tournament, or from other pages of any tournament."""

from flask import Blueprint, render_template, request

from tdtool.actions.finding import find_players
from tdtool.web.context import Here, store

blueprint = Blueprint("search", __name__)
MOST_SHOWN = 8


@blueprint.get("/search")
def show() -> str:
    typed, within = request.args.get("q", "").strip(), request.args.get("event")
    rows: list[tuple[object, ...]] = []
    total = 0
    for stored in [store().load(within)] if within else store().all():
        found, count = find_players(stored.event, typed, MOST_SHOWN - len(rows))
        people = stored.event.people_by_entry() if found else {}
        rows += ((Here(stored, each.section), each, people) for each in found)
        total += count
    return render_template("search.html", typed=typed, within=within, rows=rows, total=total)
