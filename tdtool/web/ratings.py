"""A section's rating changes, each player's working, and the inputs that they start from."""

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import club, ratings
from tdtool.errors import BadInput, NotFound
from tdtool.formats.rating_reports import CHANGE, common_assumptions, games_report, ratings_report
from tdtool.rating import inputs
from tdtool.rating.change import full_note
from tdtool.rating.names import family_of
from tdtool.rating.systems import RatedPlayer, RatedSection, rate_section
from tdtool.store.events import Stored
from tdtool.tournament.listed import LIST_NAMES
from tdtool.web.context import go, here, page, saved, section_blueprint, sent, store, ticket

blueprint = section_blueprint("ratings")


class Typed(BaseModel):
    entry: int
    texts: dict[str, str]


@blueprint.get("/ratings")
def changes() -> str:
    system, systems = _system(), _systems()
    rated = _rated(here().stored, system) if system else None
    return page(
        "ratings.html",
        report=rated and ratings_report(rated),
        assumed=rated and common_assumptions(rated),
        system=system,
        systems=systems,
        posted=club.posting_of(store(), here().stored, here().section),
        federation=system and LIST_NAMES.get(family_of(system)),
    )


@blueprint.get("/ratings/inputs")
def table() -> ResponseReturnValue:
    system = _system() or "elo"
    if _is_posted(system):
        return go("ratings.changes", system=system)
    columns = dict(list(inputs.inputs_of(system).items())[: inputs.IN_TABLE])
    rows = [(player, _fields(player, system), _figures(player)) for player in _rated(here().stored, system).players]
    return page("rating_inputs.html", system=system, columns=columns, rows=rows)


@blueprint.post("/ratings/inputs")
def type_input() -> ResponseReturnValue:
    typed, system = sent(Typed), _system() or "elo"
    stored = ratings.set_inputs(store(), ticket(), here().section.id, typed.entry, system, typed.texts)
    players = {each.entry.id: each for each in _rated(stored, system).players}
    texts = {key: text for key, (text, _) in _fields(players[typed.entry], system).items()}
    return saved(stored, texts=texts, figures={own: _figures(each) for own, each in players.items()})


@blueprint.get("/ratings/players/<int:number>")
def working(number: int) -> str:
    return _working_page(number)


@blueprint.post("/ratings/players/<int:number>")
def type_inputs(number: int) -> ResponseReturnValue:
    system, sent_ticket = _system() or "elo", ticket()
    texts = {key: request.form[f"input-{key}"] for key in inputs.inputs_of(system) if f"input-{key}" in request.form}
    try:
        ratings.set_inputs(
            store(), sent_ticket, here().section.id, request.form.get("entry", 0, type=int), system, texts
        )
    except BadInput as error:
        return _working_page(number, texts, error), 422
    flash("The inputs are saved.", "good")
    return go("ratings.working", number=number, system=system)


def _systems() -> list[str]:
    return list(dict.fromkeys([*here().section.rating_systems, *["elo"] * _is_posted("elo")]))


def _system() -> str | None:
    return request.args.get("system") or next(iter(_systems()), None)


def _is_posted(system: str) -> bool:
    return system == "elo" and club.posting_of(store(), here().stored, here().section) is not None


def _rated(stored: Stored, system: str) -> RatedSection:
    section = stored.event.section(here().section.id)
    if _is_posted(system):
        return club.posted_ratings(store(), stored, [section])[section.id]
    return rate_section(stored.event, section, system)


def _fields(player: RatedPlayer, system: str) -> dict[str, tuple[str, str]]:
    """Each input's text, and what stands in for it while it is empty."""
    own, supplied = (player.person, player.entry), inputs.roster_texts(player.entry, system)
    return {key: (inputs.typed_text(own, system, key), text) for key, text in supplied.items()}


def _figures(player: RatedPlayer) -> dict[str, str]:
    rating = player.rating
    assumed = ", ".join(taken for _, taken in rating.assumed)
    return {"change": CHANGE.text(rating.change), "after": str(rating.after or ""), "assumed": assumed}


def _working_page(number: int, typed: dict[str, str] | None = None, error: BadInput | None = None) -> str:
    system = _system() or "elo"
    players = _rated(here().stored, system).players
    place = next((index for index, each in enumerate(players) if each.entry.number == number), None)
    if place is None:
        raise NotFound(f"This section has no No. {number}.")
    player, names = players[place], here().event.names_by_entry()
    fields = {key: ((typed or {}).get(key, text), rest) for key, (text, rest) in _fields(player, system).items()}
    return page(
        "rating_working.html",
        system=system,
        systems=_systems(),
        federation=LIST_NAMES.get(family_of(system)),
        player=player,
        note=full_note(player.rating),
        games=games_report(player.rating, names, rounds_known=here().section.rounds_known),
        neighbours=(players[place - 1] if place else None, next(iter(players[place + 1 :]), None)),
        inputs=None if _is_posted(system) else inputs.inputs_of(system),
        in_table=inputs.IN_TABLE,
        fields=fields,
        error=error,
    )
