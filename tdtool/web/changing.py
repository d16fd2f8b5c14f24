"""Changing the pairings of a round, with its latecomers and empty chairs."""

from dataclasses import dataclass
from fractions import Fraction

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions import changing_pairings
from tdtool.actions.changing_pairings import Unconfirmed
from tdtool.errors import BadInput, Conflict
from tdtool.formats.round_sheet import side_names
from tdtool.pairing.changes import Move, Request, why_opponents_stand
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.waiting import Cause, Waiting, forfeited, waiting_in
from tdtool.tournament.cards import Purpose, cards, score
from tdtool.tournament.fields import MAX_TABLE
from tdtool.tournament.model import Event, Game, Round, Section, players_in
from tdtool.tournament.pairing_record import mention, with_names
from tdtool.tournament.results import ByeKind, Outcome
from tdtool.tournament.sections import latest_entries
from tdtool.tournament.tables import pinned
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import status_of

blueprint = section_blueprint("changing")
MOST_OFFERED = 4  # opponents for one who is waiting


class Asked(BaseModel):
    move: Move = Move.BYE  # a button for a bye sends its kind instead
    bye: ByeKind | None = None
    table: int | None = Field(None, ge=1, le=MAX_TABLE)
    seen: str = ""


class Forfeit(BaseModel):
    player: int


@dataclass(frozen=True, slots=True)
class Player:
    """As they came to the round."""

    entry: int
    number: int
    name: str
    points: Fraction
    colours: str
    met: list[int]  # by pairing number


@blueprint.get("/rounds/<int:number>/change")
def show(number: int) -> ResponseReturnValue:
    if number >= here().section.next_round:
        return go("pairing.summary")
    return _page(number, chosen=request.args.getlist("player", type=int))


@blueprint.post("/rounds/<int:number>/change")
def change(number: int) -> ResponseReturnValue:
    at, stamp, asked = here(), ticket(), sent(Asked)
    if asked.move is Move.BYE and asked.bye is None:
        raise BadInput("Choose what to change.")
    chosen = request.form.getlist("player", type=int)
    wanted = Request(asked.move, tuple(chosen), asked.bye or ByeKind.PAIRING, asked.table)
    try:
        changing_pairings.change(store(), stamp, at.section.id, number, wanted, asked.seen)
    except Unconfirmed as question:
        changed, players = question.changed, _players(at.event, at.section, number)
        names = at.event.names_by_entry()
        return page(
            "change_question.html",
            number=number,
            wanted=wanted,
            seen=question.digest,
            names=names,
            text=with_names(changed.text, names),
            broken=changed.broken,
            results=[with_names(each, names) for each in changed.results],
            affected=[each for entry, each in players.items() if mention(entry) in changed.text],
        )
    except (BadInput, Conflict) as error:
        return _page(number, chosen=chosen, table=asked.table, error=error), status_of(error)
    flash(f"{store().history(at.stored.id, 1)[0].summary[:600]}.", "good")
    return go("changing.show", number=number)


@blueprint.post("/rounds/<int:number>/forfeit")
def forfeit(number: int) -> ResponseReturnValue:
    changing_pairings.forfeit_games(store(), ticket(), here().section.id, number, sent(Forfeit).player)
    return go("changing.show" if request.form.get("re_pair") else "rounds.results", number=number)


def _page(number: int, **values: object) -> str:
    event, section = here().event, here().section
    shown, players = section.round(number), _players(event, section, number)
    fixed, came = why_opponents_stand(section.system), request.args.getlist("came", type=int)
    waiting = [] if fixed else waiting_in(event, section, shown, came)
    boards = _boards(shown, players)
    playing = {side for games in boards for side in (games[0].white, games[0].black)}
    byes = {bye.entry: bye for bye in shown.byes}
    others = [] if fixed else [each for each in latest_entries(event, section) if each.id not in playing]
    absent = forfeited([game for games in boards for game in games], Outcome.FORFEIT_LOSS)
    away = ({each.id for each in others} | absent) - {each.entry for each in waiting}
    return page(
        "change.html",
        number=number,
        shown=shown,
        players=players,
        names=competitor_names(event, section),
        boards=boards,
        sides=side_names(shown),
        byes=byes,
        others=sorted(others, key=lambda each: (each.id not in shown.left_over, each.id not in byes)),
        fixed=fixed,
        waiting=[(each, _offers(each, waiting, players)) for each in waiting],
        came=came,
        away=[each for entry, each in players.items() if entry in away],
        open_games=players_in(shown.unfinished),
        **values,
    )


def _players(event: Event, section: Section, number: int) -> dict[int, Player]:
    people, numbers = event.people_by_entry(), section.numbers()
    return {
        entry: Player(
            entry,
            numbers[entry],
            people[entry].name,
            score(card, section.scoring),
            "".join(line.colour[0].upper() if line.colour else "?" for line in played),
            list(dict.fromkeys(numbers[line.opponent] for line in played if line.opponent in numbers)),
        )
        for entry, card in cards(section, number - 1, Purpose.PAIRING).items()
        for played in [[line for line in card if line.played]]
    }


def _boards(shown: Round, players: dict[int, Player]) -> list[list[Game]]:
    """The games of each two players, with their table. A game across sections is not this section's to change."""
    boards: dict[frozenset[int], list[Game]] = {}
    for game in pinned(shown):
        if game.counts and game.white in players and game.black in players:
            boards.setdefault(frozenset((game.white, game.black)), []).append(game)
    return list(boards.values())


def _offers(one: Waiting, waiting: list[Waiting], players: dict[int, Player]) -> list[Player]:
    """Those they have not met first, then the nearest in score."""
    own = players[one.entry]
    others = [players[each.entry] for each in waiting if each is not one and one.cause is not Cause.BYE]
    return sorted(others, key=lambda each: (each.number in own.met, abs(each.points - own.points)))[:MOST_OFFERED]
