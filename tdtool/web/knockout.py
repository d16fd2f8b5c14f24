"""The pages of a knockout and of a match: the bracket, the match's games, and settling level ties."""

from collections.abc import Iterator

from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import knockout
from tdtool.formats import knockout_reports
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.knockout import still_in
from tdtool.tournament.bracket import Bracket, bracket_of
from tdtool.tournament.knockout import Ground
from tdtool.tournament.model import PairingSystem, Round
from tdtool.tournament.play import find_board
from tdtool.tournament.results import Colour
from tdtool.tournament.ties import Tie, match_of, points_in, won_in_round
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.kind import Kind

blueprint = section_blueprint("knockout")
ROUNDS_A_SHEET = 4  # 16 players fill a printed page


class OnTie(BaseModel):
    player: int


class PlayOff(OnTie):
    white: int | None = None
    armageddon: bool = False


class Decision(OnTie):
    ground: Ground


class OnGame(BaseModel):
    game: int


class Schedule(BaseModel):
    games: int
    first_colour: Colour | None = None


@blueprint.get("/bracket")
def bracket() -> ResponseReturnValue:
    if here().section.system is not PairingSystem.KNOCKOUT:
        return go("rounds.current")
    drawn = bracket_of(here().section)
    return page("knockout/bracket.html", bracket=drawn, sheets=list(_sheets(drawn)), points_in=points_in, **_wording())


@blueprint.get("/places")
def places() -> ResponseReturnValue:
    at = here()
    if at.section.system is not PairingSystem.KNOCKOUT:
        return go("tables.standings")
    return page("knockout/places.html", report=knockout_reports.places_report(at.event, at.section))


@blueprint.post("/rounds/<int:number>/play-off")
def add_play_off(number: int) -> ResponseReturnValue:
    asked = sent(PlayOff)
    knockout.add_play_off(
        store(), ticket(), here().section.id, number, asked.player, asked.white, armageddon=asked.armageddon
    )
    return go("rounds.results", number=number)


@blueprint.post("/play-off/remove")
def remove_play_off() -> ResponseReturnValue:
    game, section = sent(OnGame).game, here().section
    knockout.remove_play_off(store(), ticket(), section.id, game)
    return go("rounds.results", number=find_board(section, game)[0].number)


@blueprint.post("/rounds/<int:number>/decision")
def decide(number: int) -> ResponseReturnValue:
    asked = sent(Decision)
    knockout.rule(store(), ticket(), here().section.id, number, asked.player, asked.ground)
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/decision/remove")
def take_back(number: int) -> ResponseReturnValue:
    player = sent(OnTie).player
    knockout.remove_ruling(store(), ticket(), here().section.id, number, player)
    return go("rounds.results", number=number)


@blueprint.post("/match/schedule")
def schedule() -> ResponseReturnValue:
    asked = sent(Schedule)
    knockout.schedule_match(store(), ticket(), here().section.id, asked.games, asked.first_colour)
    return go("rounds.current")


@blueprint.post("/match/end")
def end() -> ResponseReturnValue:
    knockout.end_match(store(), ticket(), here().section.id)
    return go("rounds.current")


@blueprint.post("/match/unpair")
def unpair() -> ResponseReturnValue:
    knockout.unpair_match(store(), ticket(), here().section.id)
    return go("pairing.summary")


def _sheets(drawn: Bracket) -> Iterator[list[tuple[Tie, ...]]]:
    """The bracket in parts that each lead to one tie, as columns of ties."""
    for start in range(0, len(drawn.rounds), ROUNDS_A_SHEET):
        rounds = drawn.rounds[start : start + ROUNDS_A_SHEET]
        parts = len(rounds[-1])
        for part in range(parts):
            yield [ties[part * len(ties) // parts : (part + 1) * len(ties) // parts] for ties in rounds]


def _wording() -> dict[str, object]:
    return {"names": competitor_names(here().event, here().section), "texts": knockout_reports}


def _before_round() -> dict[str, object]:
    return {"bracket": bracket_of(here().section), "still_in": still_in(here().section), **_wording()}


def _in_round(_shown: Round) -> dict[str, object]:
    return {"bracket": bracket_of(here().section), **_wording()}


def _in_match(_shown: Round) -> dict[str, object]:
    section = here().section
    return {"match": match_of(section), "won_in": won_in_round(section), "points_in": points_in, **_wording()}


KIND = Kind(
    "knockout",
    {"Bracket": "knockout.bracket", "Standings": "knockout.places"},
    "knockout.bracket",
    _before_round,
    _in_round,
)
# Every round's page shows the whole match.
MATCH_KIND = Kind("match", final="rounds.current", round_values=_in_match, rounds_tab="Match")
