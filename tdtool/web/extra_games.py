"""Extra rated games, from a round's page."""

from flask import flash
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import extra_games as actions
from tdtool.tournament.extra_games import HOSTS, at_the_board, extra_games, proposed_games
from tdtool.tournament.model import Event, Round, Section
from tdtool.tournament.sections import latest_entries, sections_by_entry
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.name_order import in_name_order

blueprint = section_blueprint("extra_games")


class Players(BaseModel):
    white: int
    black: int


class Removal(BaseModel):
    game: int


@blueprint.app_template_global()
def extras_of(event: Event, section: Section, shown: Round) -> dict[str, object]:
    return {
        "can_add": section.system in HOSTS,
        "games": [each for each in extra_games(event, section) if each.round == shown.number],
        "proposed": proposed_games(event, section, shown),
        "people": event.people_by_entry(),
        "sections": sections_by_entry(event),
    }


@blueprint.get("/rounds/<int:number>/extra-game")
def choose(number: int) -> ResponseReturnValue:
    at = here()
    if at.section.system not in HOSTS:
        return go("sections.show")
    if number >= at.section.next_round:
        return go("pairing.summary")
    people = at.event.people_by_entry()
    choices = [
        (each, in_name_order(at.event, latest_entries(at.event, each)))
        for each in sorted(at.event.sections, key=lambda each: each is not at.section)
    ]
    return page("extra_game.html", shown=at.section.round(number), people=people, choices=choices)


@blueprint.post("/rounds/<int:number>/extra-game")
def add(number: int) -> ResponseReturnValue:
    at, asked = here(), sent(Players)
    actions.add(store(), ticket(), at.section.id, number, asked.white, asked.black)
    for entry in (asked.white, asked.black):
        if at_the_board(at.event, entry):
            flash(f"{at.event.people_by_entry()[entry].name} has another game without a result.", "warning")
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/extra-game/remove")
def remove(number: int) -> ResponseReturnValue:
    actions.remove(store(), ticket(), here().section.id, sent(Removal).game)
    return go("rounds.results", number=number)
