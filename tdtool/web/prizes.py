"""The Prizes tab: the list and its payments, the fund, the terms for single players, and the teams' standings."""

from collections.abc import Mapping
from typing import Literal

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import prizes as awarding
from tdtool.errors import BadInput
from tdtool.formats.prize_reports import best_scores_report, fund_sentences
from tdtool.standings.prizes.best_scores import club_standings
from tdtool.standings.prizes.payments import accounts, moved_places, moves
from tdtool.standings.prizes.prize_list import prize_list
from tdtool.standings.prizes.team_ties import team_ties
from tdtool.standings.table import standings
from tdtool.tournament.money import MAX_CENTS, parse_cents
from tdtool.tournament.names import surname_order
from tdtool.tournament.prize_fund import PrizeTerms
from tdtool.tournament.values import MAX_TEXT, fold
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.prize_form import form_of, lines_shown, read_fund

blueprint = section_blueprint("prizes")


class Ticked(BaseModel):
    entry: int
    team: str = Field("", max_length=MAX_TEXT)
    trophy: str = Field("", max_length=3 * MAX_TEXT)
    cents: int = Field(0, ge=-MAX_CENTS, le=MAX_CENTS)


class Source(BaseModel):
    source: int


class TeamOrder(BaseModel):
    how: Literal["order", "lots", "take back"]


class Terms(BaseModel):
    entry: int
    terms: Literal["limit", "amount", "excluded", "none"]
    amount: str = ""


@blueprint.get("/prizes")
def show() -> ResponseReturnValue:
    at = here()
    fund = at.section.prizes
    if not (fund.categories or at.section.decisions.prizes_paid):
        return go("prizes.teams") if fund.best_scores else _fund_page(form_of(fund))
    prizes = prize_list(at.event, at.section)
    by_payee = accounts(prizes, at.section)
    lowest = max((win.winner.row.rank for win in prizes.wins if win.winner.row), default=0)
    return page(
        "prizes/list.html",
        prizes=prizes,
        accounts=list(by_payee.values()),
        by_payee=by_payee,
        moves=moves(prizes, at.section),
        moved_places=moved_places(prizes, at.section),
        sums=fund_sentences(prizes, at.section),
        passed_over=[row for row in prizes.table.rows[:lowest] if row.entry.id in prizes.out],
        people=at.event.people_by_entry(),
    )


@blueprint.post("/prizes/paid")
def hand_out() -> ResponseReturnValue:
    ticked = sent(Ticked)
    if not (ticked.trophy or ticked.cents):
        raise BadInput("A payment needs an amount.")
    awarding.hand_out(store(), ticket(), here().section.id, awarding.Handout(**ticked.model_dump()))
    return _back_to(ticked)


@blueprint.post("/prizes/unpaid")
def untick() -> ResponseReturnValue:
    ticked = sent(Ticked)
    awarding.untick(store(), ticket(), here().section.id, awarding.Handout(**ticked.model_dump()))
    return _back_to(ticked)


@blueprint.post("/prizes/all-paid")
def hand_out_settled() -> ResponseReturnValue:
    awarding.hand_out_settled(store(), ticket(), here().section.id)
    return go("prizes.show")


@blueprint.post("/prizes/accept")
def accept_changes() -> ResponseReturnValue:
    awarding.accept_changes(store(), ticket(), here().section.id)
    return go("prizes.show")


@blueprint.get("/prizes/fund")
def fund() -> str:
    return _fund_page(form_of(here().section.prizes))


@blueprint.post("/prizes/fund")
def save_fund() -> ResponseReturnValue:
    try:
        awarding.set_fund(store(), ticket(), here().section.id, read_fund(request.form))
    except BadInput as error:
        return _fund_page(request.form, error), 422
    flash("The prizes are saved.", "good")
    return go("prizes.fund" if "more" in request.form else "prizes.show")


@blueprint.post("/prizes/copy")
def copy_fund() -> ResponseReturnValue:
    awarding.copy_fund(store(), ticket(), here().section.id, sent(Source).source)
    flash("The prizes are copied. Change here what differs.", "good")
    return go("prizes.fund")


@blueprint.get("/prizes/players")
def terms() -> str:
    return _terms_page(request.args)


@blueprint.post("/prizes/players")
def save_terms() -> ResponseReturnValue:
    try:
        asked = sent(Terms)
        awarding.set_terms(store(), ticket(), here().section.id, asked.entry, _terms_of(asked))
    except BadInput as error:
        return _terms_page(request.form, error), 422
    return go("prizes.terms" if asked.terms == "none" else "prizes.show")


@blueprint.get("/prizes/teams")
def teams() -> str:
    event, section = here().event, here().section
    report, people = best_scores_report(event, section), event.people_by_entry()
    clubs = {fold(club): club for entry in section.entries if (club := people[entry.id].club)}
    ranked = {fold(club.name) for club in club_standings(event, section, standings(event, section))} if report else ()
    unranked = [club for key, club in sorted(clubs.items()) if key not in ranked]
    return page("prizes/teams.html", report=report, unranked=unranked, team_ties=team_ties(event, section))


@blueprint.post("/prizes/teams")
def order_teams() -> ResponseReturnValue:
    how, names, section_id = sent(TeamOrder).how, request.form.getlist("team"), here().section.id
    if how == "take back":
        awarding.unorder_teams(store(), ticket(), section_id, names)
    else:
        places = request.form.getlist("place", type=int) if how == "order" else None
        awarding.order_teams(store(), ticket(), section_id, names, places)
    return go("prizes.teams")


def _terms_of(asked: Terms) -> PrizeTerms:
    if asked.terms in ("none", "excluded"):
        return PrizeTerms(excluded=asked.terms == "excluded")
    if (cents := parse_cents(asked.amount)) is None:
        raise BadInput("That needs an amount, which may be 0.")
    return PrizeTerms(limit=cents) if asked.terms == "limit" else PrizeTerms(amount=cents)


def _back_to(ticked: Ticked) -> ResponseReturnValue:
    """To the same row, so that a long list keeps its place."""
    row = f"{'trophy' if ticked.trophy else 'cash'}-{'team-' * bool(ticked.team)}{ticked.entry}"
    return redirect(here().url("prizes.show", _anchor=row), 303)


def _fund_page(form: Mapping[str, str], error: BadInput | None = None) -> str:
    clubs = sorted({person.club for person in here().event.people if person.club})
    return page("prizes/fund.html", form=form, lines=lines_shown(form), clubs=clubs, error=error)


def _terms_page(form: Mapping[str, str], error: BadInput | None = None) -> str:
    people = here().event.people_by_entry()
    entries = sorted(here().section.entries, key=lambda entry: surname_order(people[entry.id].name))
    decided = [(entry, awarding.terms_text(entry.prize_terms)) for entry in entries if entry.prize_terms]
    return page("prizes/terms.html", form=form, people=people, entries=entries, decided=decided, error=error)
