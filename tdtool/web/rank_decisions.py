"""The pages for play-offs, lots, penalties and expulsions."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import rank_decisions
from tdtool.errors import BadInput
from tdtool.formats.reading import located
from tdtool.standings.table import LOTS, PLAY_OFF, Standing, Standings, standings
from tdtool.tournament import values
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.entry_notes import penalty_text
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Penalty
from tdtool.tournament.rank_decisions import Settling
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.tables import by_name

blueprint = section_blueprint("rank_decisions")


class Player(BaseModel):
    player: int


class Readmitted(Player):
    plays_on: bool = False


class Position(BaseModel):
    position: int


class Order(Position):
    how: Settling


@dataclass(frozen=True, slots=True)
class Tie:
    """Players who are level before any tie-break, in the order of the standings."""

    rows: list[Standing]

    @property
    def places(self) -> str:
        return f"{self.rows[0].rank}–{self.rows[-1].last_rank}"

    @property
    def shared(self) -> list[list[Standing]]:
        """Those of them whom nothing parts."""
        sharing = (row for row in self.rows if row.last_rank > row.rank)
        return [list(rows) for _, rows in groupby(sharing, key=lambda row: row.rank)]


@blueprint.get("/decisions")
def show() -> str:
    return _page({})


@blueprint.get("/decisions/order")
def order() -> ResponseReturnValue:
    tie = _tie_of(request.args.get("player", type=int))
    return page("tie_order.html", tie=tie, form={}) if tie else go("rank_decisions.show")


@blueprint.post("/decisions/order")
def set_order() -> ResponseReturnValue:
    player, people = sent(Player).player, here().event.people_by_entry()
    try:
        places = {}
        for entry in (entry for entry in people if f"place-{entry}" in request.form):
            with located(people[entry].name):
                if not (place := values.parse_whole(request.form[f"place-{entry}"], "a place", 1, MAX_PLAYERS)):
                    raise BadInput("a place is needed.")
            places[entry] = place
        rank_decisions.order_tie(store(), ticket(), here().section.id, places)
    except BadInput as error:
        if tie := _tie_of(player):
            return page("tie_order.html", tie=tie, form=request.form, error=error), 422
        raise
    return _done()


@blueprint.post("/decisions/lots")
def draw_lots() -> ResponseReturnValue:
    rank_decisions.draw_lots(store(), ticket(), here().section.id, sent(Player).player)
    return _done()


@blueprint.post("/decisions/take-back")
def unsettle() -> ResponseReturnValue:
    asked = sent(Order)
    rank_decisions.unsettle(store(), ticket(), here().section.id, asked.how, asked.position)
    return _done()


@blueprint.post("/decisions/penalty")
def penalise() -> ResponseReturnValue:
    player, form = sent(Player).player, request.form
    try:
        points = values.parse_points(form.get("points", ""))
        number = values.parse_whole(form.get("round", ""), "a round", 1, MAX_ROUNDS)
        reason = values.parse_text(form.get("reason", "")) or ""
        signed = -points if form.get("kind") == "bonus" else points
        penalty = Penalty(player, signed, number or max(here().section.rounds_begun, 1), reason)
        rank_decisions.penalise(store(), ticket(), here().section.id, penalty)
    except BadInput as error:
        return _page(form, error), 422
    return _done()


@blueprint.post("/decisions/lift-penalty")
def lift_penalty() -> ResponseReturnValue:
    rank_decisions.lift_penalty(store(), ticket(), here().section.id, sent(Position).position)
    return _done()


@blueprint.post("/decisions/expel")
def expel() -> ResponseReturnValue:
    player = sent(Player).player
    rank_decisions.expel(store(), ticket(), here().section.id, player)
    done = _done()
    for each in here().section.rounds:
        if any(player in (game.white, game.black) for game in each.unfinished):
            mend = "Enter its result or a forfeit" if each.published else "It is a draft: pair it again"
            flash(f"They still have a game in round {each.number}. {mend}.", "warning")
    return done


@blueprint.post("/decisions/readmit")
def readmit() -> ResponseReturnValue:
    asked = sent(Readmitted)
    rank_decisions.readmit(store(), ticket(), here().section.id, asked.player, plays_on=asked.plays_on)
    return _done()


def _page(form: Mapping[str, str], error: BadInput | None = None) -> str:
    section, table = here().section, standings(here().event, here().section)
    people = here().event.people_by_entry()
    in_force = {(row.decided, row.entry.id) for row in table.rows}
    orders = [
        (how, position, [people[entry].name for entry in entries], any((mark, entry) in in_force for entry in entries))
        for how, mark in ((Settling.PLAY_OFF, PLAY_OFF), (Settling.LOTS, LOTS))
        for position, entries in enumerate(how.orders_in(section))
    ]
    return page(
        "rank_decisions.html",
        table=table,
        ties=_ties(table) if table.round else [],
        orders=orders,
        people=people,
        choices=by_name(table),
        penalty_text=penalty_text,
        form=form,
        error=error,
    )


def _ties(table: Standings) -> list[Tie]:
    level = {entry: position for position, entries in enumerate(table.levels) for entry in entries}
    ties = (Tie(list(rows)) for _, rows in groupby(table.rows, key=lambda row: level[row.entry.id]))
    return [tie for tie in ties if len(tie.rows) > 1]


def _tie_of(entry: int | None) -> Tie | None:
    ties = _ties(standings(here().event, here().section))
    return next((tie for tie in ties if any(row.entry.id == entry for row in tie.rows)), None)


def _done() -> ResponseReturnValue:
    flash(f"{store().history(here().stored.id, 1)[0].summary}.", "good")
    return go("rank_decisions.show")
