"""Moving a player to another section, re-entries and house players."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import moving as actions
from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.store.events import Stored
from tdtool.tournament import moving
from tdtool.tournament.cards import cards, score
from tdtool.tournament.extra_games import at_the_board
from tdtool.tournament.model import Entry, Section
from tdtool.tournament.results import REQUESTED_BYES, ByeKind
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.sections import INDIVIDUAL_SWISS, latest_entries, shares_players, with_schedules
from tdtool.web.context import Here, go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.name_order import in_name_order

blueprint = section_blueprint("moving")


class Player(BaseModel):
    player: int


class Move(Player):
    target: int
    better: bool = False


class House(Player):
    house: bool = False


class NewHousePlayer(BaseModel):
    name: str = ""
    rating: str = ""


@blueprint.get("/move")
def choose_move() -> ResponseReturnValue:
    at = here()
    targets = [each for each in at.event.sections if each is not at.section and shares_players(each)]
    if not (targets and shares_players(at.section)):
        return go("sections.show")
    return _form(latest_entries(at.event, at.section), targets, re_entry=False)


@blueprint.get("/re-enter")
def choose_re_entry() -> ResponseReturnValue:
    at = here()
    if at.section.system not in INDIVIDUAL_SWISS:
        return go("sections.show")
    paired = ever_paired(at.event)
    entries = [entry for entry in latest_entries(at.event, at.section) if entry.id in paired]
    return _form(entries, with_schedules(at.event, at.section), re_entry=True)


@blueprint.post("/move")
def move() -> ResponseReturnValue:
    at, asked = here(), sent(Move)
    stored = actions.move(store(), ticket(), at.section.id, asked.player, asked.target, _byes())
    _report(stored, asked.player)
    return go("moving.choose_move", target=asked.target)  # for the next: a schedule is filled one by one


@blueprint.post("/re-enter")
def re_enter() -> ResponseReturnValue:
    at, asked = here(), sent(Move)
    stored = actions.re_enter(
        store(), ticket(), at.section.id, asked.player, asked.target, _byes(), better=asked.better
    )
    _report(stored, asked.player)
    return redirect(Here(stored, stored.event.section(asked.target)).url("pairing.summary"), 303)


@blueprint.post("/better-score")
def better_score() -> ResponseReturnValue:
    actions.carry_better_score(store(), ticket(), here().section.id, sent(Player).player)
    return go("pairing.summary")


@blueprint.get("/house-players")
def house_players() -> ResponseReturnValue:
    at = here()
    if at.section.system not in INDIVIDUAL_SWISS:
        return go("sections.show")
    regulars = [entry for entry in latest_entries(at.event, at.section) if not entry.house]
    return page("sections_house.html", people=at.event.people_by_entry(), choices=in_name_order(at.event, regulars))


@blueprint.post("/house-players")
def set_house() -> ResponseReturnValue:
    asked = sent(House)
    actions.set_house(store(), ticket(), here().section.id, asked.player, house=asked.house)
    return go("moving.house_players")


@blueprint.post("/house-players/add")
def add_house_player() -> ResponseReturnValue:
    asked = sent(NewHousePlayer)
    actions.add_house_player(store(), ticket(), here().section.id, asked.name, asked.rating)
    return go("pairing.summary")


def _form(entries: list[Entry], targets: list[Section], *, re_entry: bool) -> str:
    """Once the address names the player and the section, the page asks for the byes."""
    at = here()
    player, target_id = (request.args.get(key, type=int) for key in ("player", "target"))
    values: dict[str, object] = {}
    try:
        if player and target_id:
            (moving.re_enter if re_entry else moving.move_player)(at.event, at.section.id, player, target_id)
            entry, target = at.section.entry(player), at.event.section(target_id)
            values = {
                "entry": entry,
                "target": target,
                "paired": player in ever_paired(at.event),
                "points": score(cards(at.section)[player], at.section.scoring),
                "byes": moving.half_points(target) if re_entry else moving.same_points(at.section, entry, target),
            }
    except (BadInput, Conflict, NotFound) as error:
        values = {"error": error}
    people, choices = at.event.people_by_entry(), in_name_order(at.event, entries)
    return page("sections_move.html", re_entry=re_entry, people=people, choices=choices, targets=targets, **values)


def _byes() -> dict[int, ByeKind]:
    kinds = request.form.getlist("bye")
    if not set(kinds) <= set(REQUESTED_BYES):
        raise BadInput("Choose a zero-point, half-point or full-point bye for each round missed.")
    return {number: ByeKind(kind) for number, kind in enumerate(kinds, start=1)}


def _report(stored: Stored, player: int) -> None:
    flash(f"{store().history(stored.id, 1)[0].summary}.", "good")
    if at_the_board(stored.event, player):
        name = stored.event.people_by_entry()[player].name
        flash(f"{name} still has a game without a result in {here().section.name}. Enter it, or a forfeit.", "warning")
