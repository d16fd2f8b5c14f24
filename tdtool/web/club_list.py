"""The club's rating list: the grid, its history and its print."""

import datetime
import re
from collections.abc import Iterable

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions import club as actions
from tdtool.actions.list_search import records_of
from tdtool.formats import club_reports, club_table
from tdtool.formats.paste import headed_table
from tdtool.rating import elo
from tdtool.rating.club import cells, records
from tdtool.rating.club.edits import MemberEdit
from tdtool.rating.club.ledger import Ledger, changed_members
from tdtool.rating.club.model import Speed
from tdtool.store.undo import can_undo
from tdtool.tournament.fields import FIELDS
from tdtool.tournament.notation import signed_text
from tdtool.web.club_context import chosen_speed, club_page, club_store, club_ticket, propose
from tdtool.web.context import Stamp, offers_as_json, request_key, sent, store, undo_offers
from tdtool.web.failures import previous_page
from tdtool.web.grid_requests import Edits, Paste, Pick, Removal
from tdtool.web.history import SHOWN, Undo
from tdtool.web.lists import list_store
from tdtool.web.preview import keep_for_back_button

blueprint = Blueprint("club_list", __name__, url_prefix="/club")
blueprint.after_request(keep_for_back_button)

HINTS = {
    "rating": "P: provisional. Typing over a rating that has games adds an adjustment to the ledger.",
    "games": "Rated games. Empty, or a + after the number, means established.",
    "peak": "The highest rating that was not provisional.",
    "k": "For the next game. Type one to overrule the club's rule for this player; delete it to go back.",
    "floor": "Type one to overrule the club's floor for this player; delete it to go back.",
}


@blueprint.get("")
def grid() -> str:
    (version, ledger), speed = club_store().ledger(), chosen_speed()
    figures = [{"key": f"{speed}_{what}", "label": FIELDS[what].label, "hint": HINTS[what]} for what in cells.FIGURES]
    name, *details = ({"key": key, "label": cells.label(key)} for key in cells.DETAILS)
    data = {"speed": speed, "columns": [name, *figures, *details], "rows": _rows(ledger, ledger.club.members, speed)}
    return club_page("club_list.html", version, grid=data, speed=speed, can_search=bool(list_store().held()))


@blueprint.post("")
def edit() -> ResponseReturnValue:
    before = club_store().ledger()
    actions.edit_cells(club_store(), club_ticket(), [MemberEdit(row.entry, row.texts) for row in sent(Edits).rows])
    return _answer(*before)


@blueprint.post("/paste")
def paste() -> ResponseReturnValue:
    pasted, (version, before) = sent(Paste), club_store().ledger()
    if club_store().was_applied(request_key()):
        return _answer(version, before)
    edits, warnings = club_table.pasted_edits(before.club, pasted.text, pasted.entries, pasted.keys, chosen_speed())
    if not pasted.replace:
        actions.check_nobody_is_replaced(before.club, edits, by_heading=bool(headed_table(pasted.text)))
    actions.edit_cells(club_store(), club_ticket(), edits)
    return _answer(version, before, warnings)


@blueprint.post("/pick")
def pick() -> ResponseReturnValue:
    before, picked = club_store().ledger(), sent(Pick)
    actions.pick(club_store(), club_ticket(), picked.entry, records_of(list_store(), picked.list, picked.id))
    return _answer(*before)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    before, numbers = club_store().ledger(), sent(Removal).entries
    club_store().change(
        club_ticket(), "remove", lambda now: records.remove_members(now.club, numbers), backup="deletion"
    )
    return _answer(*before)


@blueprint.get("/history")
def history() -> str:
    most = None if "all" in request.args else SHOWN
    changes = club_store().history(most)
    version = club_store().load().version
    return club_page("club_history.html", version, changes=changes, can_undo=can_undo, more=len(changes) == most)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    before, change, latest = club_store().ledger(), sent(Undo).change, club_store().next_to_undo()
    if not request.is_json and change not in (before[0], latest and latest.id):
        # Later changes were built on this one, so the ratings need not go back to what they once were.
        return propose("undo", club_store().undoing(change), url_for("club_list.history"), undoes=change)
    club_store().undo(request_key(), change)
    if request.is_json:
        return _answer(*before)
    flash(club_store().history(1)[0].summary, "good")
    return redirect(_still_there(previous_page()), 303)


@blueprint.get("/ranking")
def ranking() -> str:
    (version, ledger), speed = club_store().ledger(), chosen_speed()
    report = club_reports.ranking_report(ledger, speed, datetime.date.today())
    return club_page("club_ranking.html", version, report=report, speed=speed)


def _still_there(page: str | None) -> str:
    """An undo may take away the member or the posting whose page it was made on."""
    club = club_store().load().club
    named = re.search(r"/club/(players|ledger)/(\d+)", page or "")
    if named and int(named[2]) not in (club.members if named[1] == "players" else club.postings):
        return url_for("club_list.grid" if named[1] == "players" else "club_ledger.postings")
    return page or url_for("club_list.history")


def _answer(version_before: int, before: Ledger, warnings: Iterable[str] = ()) -> ResponseReturnValue:
    """Only the rows that changed, unless the page has missed another change."""
    version, after = club_store().ledger()
    whole = sent(Stamp).version != version_before
    numbers = after.club.members.keys() if whole else changed_members(before, after)
    return {
        "saved": store().versions_around(request_key()),
        **offers_as_json(undo_offers(club_store().next_to_undo(), club_store().history(1))),
        "version": version,
        "whole": whole,
        "rows": _rows(after, numbers, chosen_speed()),
        "removed": sorted(before.club.members.keys() - after.club.members.keys()),
        "warnings": list(warnings),
    }


def _rows(ledger: Ledger, numbers: Iterable[int], speed: Speed) -> list[dict[str, object]]:
    today, book, rows = datetime.date.today(), ledger.books[speed], []
    rules = ledger.club.rules_on(today)
    for number in numbers:
        player, (day, change) = book.standings[number], book.played.get(number, (None, None))
        row: dict[str, object] = {
            "id": number,
            **cells.details(ledger.club.members[number]),
            **{f"{speed}_{what}": cell for what, cell in cells.figures(player, rules, today).items()},
            "provisional": elo.is_provisional(player, rules) or None,
            "own_k": player.k,
            "own_floor": player.floor,
            "last_game": day and day.isoformat(),
            "change": None if change is None else signed_text(change, 1),
        }
        rows.append({key: value for key, value in row.items() if value is not None})
    return rows
