"""The Check-in tab: one desk for all sections."""

from typing import Annotated

from flask import flash, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import check_in as actions
from tdtool.actions.check_in import Payment, Visit
from tdtool.actions.list_search import records_of
from tdtool.errors import BadInput
from tdtool.store.events import Stored
from tdtool.tournament.bye_rules import AgainstTheRules
from tdtool.tournament.check_in import EnteredBefore, absent, desk_sections
from tdtool.tournament.duplicates import particulars
from tdtool.tournament.evenings import is_season
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.money import parse_cents
from tdtool.tournament.names import surname_order
from tdtool.tournament.notation import count_of
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import round_left_waiting
from tdtool.web.attendance import left_to_do
from tdtool.web.context import Stamp, go, here, page, saved, section_blueprint, sent, store, ticket
from tdtool.web.desk_view import desk_answer, desk_view
from tdtool.web.lists import Picked, list_store

blueprint = section_blueprint("check_in")


class Account(BaseModel):
    due: str = ""
    paid: str | None = None  # None: all of it


class Settling(BaseModel):
    account: Account | None = None
    byes: dict[Annotated[int, Field(ge=1, le=MAX_ROUNDS)], ByeKind | None] = {}
    insist: bool = False

    def visit(self, present: bool | None) -> Visit:
        payment = None
        if account := self.account:
            paid = None if account.paid is None else parse_cents(account.paid) or 0
            payment = Payment(parse_cents(account.due), paid)
        return Visit(present, payment, self.byes, self.insist)


class Arrival(Settling):
    player: int
    present: bool | None = None


class WalkIn(Settling):
    section: int
    texts: dict[str, str]
    picked: Picked | None = None
    someone_else: bool = False


@blueprint.get("/check-in")
def show() -> str:
    at = here()
    search = url_for("lists.search", home=at.event.federation or None) if list_store().held() else None
    seasons = [section for section in at.event.sections if is_season(section)]
    return page("check_in.html", desk=desk_view(at.stored), search=search, seasons=seasons)


@blueprint.post("/check-in")
def attend() -> ResponseReturnValue:
    asked = sent(Arrival)
    try:
        stored = actions.attend(store(), ticket(), asked.player, asked.visit(asked.present))
    except AgainstTheRules as error:
        return _bye_question(error)
    return desk_answer(stored, asked.player)


@blueprint.post("/check-in/walk-in")
def walk_in() -> ResponseReturnValue:
    asked = sent(WalkIn)
    records = records_of(list_store(), asked.picked.list, asked.picked.id) if asked.picked else []
    try:
        stored, notes = actions.add_walk_in(
            store(), ticket(), asked.section, asked.texts, records, asked.visit(None), someone_else=asked.someone_else
        )
    except AgainstTheRules as error:
        return _bye_question(error)
    except EnteredBefore as error:
        people, entries = here().event.people_by_entry(), here().event.entries()
        twins = [
            {"id": each.entry, "name": people[each.entry].name, "likeness": each.likeness}
            | {"particulars": particulars((people[each.entry], entries[each.entry]))}
            for each in error.twins
        ]
        return saved(here().stored, twins=twins, **desk_view(here().stored))
    return desk_answer(stored, max(stored.event.entries()), notes)


@blueprint.get("/check-in/absent")
def choose_absent() -> str:
    """Of all sections, or of the one that `only` names."""
    event, only = here().event, request.args.get("only", type=int)
    people = event.people_by_entry()
    groups = [
        (section, sorted(entries, key=lambda entry: surname_order(people[entry.id].name)))
        for section in desk_sections(event)
        if only in (None, section.id) and (entries := absent(event, section))
    ]
    return page("check_in_absent.html", groups=groups, people=people)


@blueprint.post("/check-in/absent")
def withdraw_absent() -> ResponseReturnValue:
    sent(Stamp)
    entries = list(dict.fromkeys(request.form.getlist("player", type=int)))
    if not entries:
        raise BadInput("Nobody is ticked, so nobody was withdrawn.")
    stored = actions.withdraw_absent(store(), ticket(), entries)
    flash(f"Withdrew {count_of(len(entries), 'player')}. Checking one of them in brings them back.", "good")
    _warn_of_boards(stored, entries)
    return go("check_in.show")


def _warn_of_boards(stored: Stored, entries: list[int]) -> None:
    for section in stored.event.sections:
        if waiting := round_left_waiting(section, set(entries)):
            flash(f"{section.name} had paired someone who is now withdrawn. {left_to_do(waiting)}", "warning")


def _bye_question(error: AgainstTheRules) -> ResponseReturnValue:
    zero_in = [each.round for each in error.objections] if all(each.zero_will_do for each in error.objections) else []
    return saved(here().stored, objection=str(error), zero_in=zero_in)
