"""The roster grid."""

from collections import defaultdict
from dataclasses import asdict
from importlib.resources import files

from flask import Blueprint, Response, abort, flash, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import players
from tdtool.actions.list_search import records_of
from tdtool.formats.paste import pasted_rows
from tdtool.store.events import Stored
from tdtool.tournament.bye_rules import objections_to_edit
from tdtool.tournament.fees import payments_lost
from tdtool.tournament.fields import FIELDS, field_value
from tdtool.tournament.listed import SPEEDS, USCHESS, pairing_system
from tdtool.tournament.model import Entry, PairingSystem, Person, RatingInputs, Section
from tdtool.tournament.problems import problems
from tdtool.tournament.roster import RowEdit
from tdtool.tournament.sections import INDIVIDUAL_SWISS, sections_by_entry
from tdtool.web.context import Here, go, here, page, saved, section_blueprint, sent, store, ticket
from tdtool.web.grid_requests import Edits, Paste, Pick, Removal
from tdtool.web.lists import list_store

blueprint = section_blueprint("players")
library_blueprint = Blueprint("library", __name__)

TABULATOR = {"tabulator.js": "js/tabulator_esm.min.js", "tabulator.css": "css/tabulator.min.css"}
HINTS = {
    "rating": "For pairing, and the start of a rating calculation. Empty for an unrated player. A: assigned.",
    "born": "A year or a date. FIDE gives juniors K 40.",
    "expires": "The last day of US Chess membership.",
    "byes": "Rounds still to be paired: 3H for a half-point bye, 4Z for a zero-point bye, 5F for a full point.",
    "withdrawn_from": "For a player who withdraws: the first round in which they are not paired.",
    "games": "Rated games before this event. Empty means 30 or more.",
    "k": "Empty: by the rule.",
    "peak": "Highest rating ever, if it matters for K.",
    "floor": "This player's own floor, for club Elo and US Chess.",
    "club_rating": "The club rating before this event, where it differs from Rating.",
    "deviation": "Glicko-2's rating deviation before this event, from 1 to 350.",
    "volatility": "Glicko-2's volatility before this event, such as 0.06.",
    "assigned": "A rating that you give, for pairing and prizes. It is never reported or rated from.",
    "assigned_from": "Where the assigned rating came from, such as another federation's list.",
    "grade": "At school: K, or 1 to 12.",
    "family": "Any code that relatives share, to keep them apart.",
    "contact": "Email or phone. It is never printed or posted.",
    "fixed_table": "The table at which this player's games are to be played.",
    "exempt_from_bye": "Type yes, and this player does not get the odd player's bye.",
    "paid": "What was paid of the entry fee so far. Type yes for all of it.",
}
MOST_WARNINGS = 3
# Columns that only a section with one of these rating systems shows.
ONLY_FOR = {
    "floor": {"elo", *SPEEDS[USCHESS]},
    "club_rating": {"elo"},
    "deviation": {"glicko2"},
    "volatility": {"glicko2"},
    "state": set(SPEEDS[USCHESS]),
    "expires": set(SPEEDS[USCHESS]),
}


class Refreshing(BaseModel):
    even_frozen: bool


class Renumbering(BaseModel):
    by_lot: bool = False


@library_blueprint.get("/library/<name>")
def tabulator(name: str) -> Response:
    if name not in TABULATOR:
        abort(404)
    return send_file(str(files("js_lib_tabulator") / "static/tabulator" / TABULATOR[name]))


@blueprint.get("/players")
def grid() -> ResponseReturnValue:
    """With `player`, and perhaps `field`, the cursor starts in that cell."""
    at, player, wanted = here(), request.args.get("player", 0, type=int), request.args.get("field", "name")
    if (own := sections_by_entry(at.event).get(player, at.section)) is not at.section:
        return redirect(Here(at.stored, own).url("players.grid", player=player, field=wanted))
    keys = [key for key in FIELDS if key == wanted or _applies(key, at.section)]
    columns = [{"key": key, "label": FIELDS[key].label, "hint": HINTS.get(key, "")} for key in keys]
    search = url_for("lists.search", system=list(here().section.rating_systems), home=here().event.federation or None)
    sources = {"search": search if list_store().held() else None, "has_club": bool(store().club.load().club.members)}
    start = {"player": player, "field": wanted if wanted in FIELDS else "name"}
    return page("players.html", grid={"columns": columns, "start": start, **_roster(at.stored)}, **sources)


@blueprint.post("/players")
def edit() -> ResponseReturnValue:
    edits = [RowEdit(row.entry, row.texts) for row in sent(Edits).rows]
    return _answer(players.edit(store(), ticket(), here().section.id, edits))


@blueprint.post("/players/paste")
def paste() -> ResponseReturnValue:
    pasted = sent(Paste)
    edits, warnings = pasted_rows(pasted.text, pasted.entries, pasted.keys)
    if not pasted.replace:
        players.check_nobody_is_replaced(here().event, edits)
    return _answer(players.edit(store(), ticket(), here().section.id, edits), warnings)


@blueprint.post("/players/pick")
def pick() -> ResponseReturnValue:
    picked = sent(Pick)
    records = records_of(list_store(), picked.list, picked.id)
    stored, notes = players.pick(store(), ticket(), here().section.id, picked.entry, records)
    return saved(stored, **_roster(stored), notes=notes)


@blueprint.post("/players/refresh")
def refresh() -> ResponseReturnValue:
    even_frozen = sent(Refreshing).even_frozen
    stored, report = players.refresh(store(), list_store(), ticket(), here().section.id, even_frozen=even_frozen)
    editions = [
        f"{edition.source}: {edition.rated:,} rated, of {held.players:,} in the list"
        for held in list_store().held().values()
        for edition in held.editions
        if held.key in report.lists
    ]
    return saved(stored, **_roster(stored), report={**asdict(report), "editions": editions})


@blueprint.post("/players/remove")
def remove() -> ResponseReturnValue:
    stored = players.remove(store(), ticket(), here().section.id, sent(Removal).entries)
    lost = payments_lost(here().event, stored.event)
    return _answer(stored, [f"{lost} To keep them, undo this and withdraw the player."] if lost else [])


@blueprint.post("/players/renumber")
def renumber() -> ResponseReturnValue:
    by_lot = sent(Renumbering).by_lot
    players.renumber(store(), ticket(), here().section.id, by_lot=by_lot)
    flash("The pairing numbers were drawn by lot." if by_lot else "The players are numbered by rating.", "good")
    return go("players.grid")


def _applies(key: str, section: Section) -> bool:
    if key == "paid":
        return bool(section.entry_rules.fee) or any(entry.fee.paid for entry in section.entries)
    if key == "exempt_from_bye":
        return section.system in (*INDIVIDUAL_SWISS, PairingSystem.CLUB_NIGHT)
    return key not in ONLY_FOR or bool(ONLY_FOR[key] & set(section.rating_systems))


def _answer(stored: Stored, warnings: list[str] | None = None) -> ResponseReturnValue:
    before, people = here().section, stored.event.people_by_entry()
    found = objections_to_edit(before, stored.event.section(before.id))
    byes = [f"{people[entry].name}: {each.text}." for entry, objections in found.items() for each in objections]
    return saved(stored, **_roster(stored, [*(warnings or []), *byes[:MOST_WARNINGS]]))


def _roster(stored: Stored, warnings: list[str] | None = None) -> dict[str, object]:
    section = stored.event.section(here().section.id)
    people, entries = stored.event.people_by_entry(), section.by_number()
    system, listed = pairing_system(section.rating_systems), problems(stored.event)
    own = {entry.id: entry for entry in entries}
    marked, spelt_out = defaultdict[int, str](str), []
    for each in sorted(listed, key=lambda each: -each.entry):  # the player who was typed last comes first
        marked[each.entry] += f" {each.field}"
        # An empty cell speaks for itself.
        if each.entry in own and field_value((people[each.entry], own[each.entry]), each.field) is not None:
            spelt_out.append(f"{people[each.entry].name}: {each.text}.")
    rows = [_row(people[entry.id], entry, system) | {"problems": marked[entry.id]} for entry in entries]
    warnings = list(dict.fromkeys([*(warnings or []), *spelt_out[:MOST_WARNINGS]]))
    return {"rows": rows, "version": stored.version, "warnings": warnings, "problems": len(listed)}


def _row(person: Person, entry: Entry, system: str | None) -> dict[str, object]:
    """K and Games show what the section's federation will use, whether it was typed or came from a list."""
    row = {"id": entry.id, "no": entry.number, **{key: field_value((person, entry), key) for key in FIELDS}}
    own = entry.own_inputs(system) if system else RatingInputs()
    return {**row, **{key: value for key, value in (("k", own.k), ("games", own.games)) if value is not None}}
