"""What the pages of the club's list share: its store, its frame, and showing a change before it is made."""

import datetime
from collections.abc import Callable
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions import club as actions
from tdtool.actions.club import Edit, Preview
from tdtool.formats.club_reports import moves_report
from tdtool.formats.reading import located
from tdtool.rating.club.ledger import moves
from tdtool.rating.club.model import Speed
from tdtool.rating.club.postings import check_day
from tdtool.store.club import ClubStore
from tdtool.store.events import Ticket
from tdtool.store.journal import CLUB
from tdtool.tournament.notation import rounded_text
from tdtool.tournament.values import parse_date
from tdtool.web import csrf
from tdtool.web.context import Here, Stamp, request_key, sent, store, undo_offers
from tdtool.web.failures import previous_page

MOST_PREVIEWED = 500


def club_store() -> ClubStore:
    return store().club


def club_ticket() -> Ticket:
    return Ticket(CLUB, sent(Stamp).version, request_key())


def chosen_speed() -> Speed:
    name = request.values.get("list") or Speed.STANDARD
    if name not in list(Speed):
        abort(404)
    return Speed(name)


def sent_day() -> datetime.date:
    with located("Date"):
        return check_day(parse_date(request.form.get("day", "")), datetime.date.today())


def club_page(template: str, version: int, **values: Any) -> str:
    offers = undo_offers(club_store().next_to_undo(), club_store().history(1))
    outdated = [Here(*each) for each in actions.outdated_sections(store())]
    frame = {"stored": {"version": version}, "speeds": list(Speed), "today": datetime.date.today()}
    return render_template(template, outdated=outdated, **frame, **offers, **values)


def propose(
    name: str,
    edit: Edit,
    onward: str,
    *,
    backup: str | None = None,
    undoes: int | None = None,
    harmless: Callable[[Preview], bool] = lambda _: False,
) -> ResponseReturnValue:
    """Show who would change, with the same form again to confirm it. A `harmless` change is made at once."""
    if club_store().was_applied(request_key()):
        return redirect(onward, 303)
    preview, confirmed = actions.preview(club_store(), edit), "confirm" in request.form
    moved = moves(preview.before, preview.after)
    if not preview.patch:
        flash("Nothing was different, so nothing was changed.", "good")
    elif confirmed or harmless(preview):
        club_store().change(club_ticket(), name, edit, whole=confirmed, backup=backup, undoes=undoes)
        few = [] if len(moved) > 2 else [each for each in moved if each.after]
        news = "".join(f" {each.member.person.name} now has {rounded_text(each.after or 0)}." for each in few)
        flash(f"{preview.patch.summary}.{news}"[:1000], "good")
    else:
        fields = [
            (key, text) for key, text in request.form.items(multi=True) if key not in ("key", "version", csrf.FIELD)
        ]
        shown = {"report": moves_report(moved[:MOST_PREVIEWED]), "count": len(moved), "fields": fields}
        back = previous_page() or url_for("club_list.grid")
        return club_page("club_preview.html", preview.version, summary=preview.patch.summary, back=back, **shown)
    return redirect(onward, 303)
