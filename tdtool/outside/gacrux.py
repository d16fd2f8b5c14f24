"""FIDE Dutch pairing by gacrux, in a child process that can be stopped."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from tdtool.outside.gacrux_process import GacruxProcess, accelerated, counts_as_played, letter, points
from tdtool.pairing import dutch, dutch_reasons
from tdtool.pairing.interface import Field, Pairing
from tdtool.pairing.two_games import as_one_game_a_round
from tdtool.tournament.cards import Line
from tdtool.tournament.pairing_record import Reason
from tdtool.tournament.results import Colour


class Gacrux(GacruxProcess):
    def pair(self, field: Field) -> Pairing:
        field = as_one_game_a_round(field)
        dutch.check_field(field)
        return self._paired(field, _tournament(field), dutch.no_legal_pairing)

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        return dutch_reasons.explain(field, pairing, entry)

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        return dutch_reasons.why_not(field, pairing, first, second)


def _tournament(field: Field) -> dict[str, Any]:
    return {
        "teamTournament": False,
        "numRounds": field.round if field.last_round else field.round + 1,
        "scoreSystem": {"game": {**points(field.scoring), "A": "D", "U": "Z"}},
        "gameList": _games(field),
        "accelerated": accelerated(field, "gamePoints"),
        "unknowns": list(_unknowns(field)),
    }


def _unknowns(field: Field) -> Iterator[dict[str, Any]]:
    """What the worker has to correct for each player who has a game without colours or without an opponent."""
    for place, each in enumerate(field.competitors, start=1):
        if any(line.played and line.colour is None for line in each.card):
            yield {
                "cid": place,
                "colours": "".join(colour[0] for colour in each.colours),
                "noOpponent": [line.round for line in each.card if line.opponent_unknown],
            }


def _games(field: Field) -> list[dict[str, Any]]:
    places, cards = field.places(), {each.entry: each.card for each in field.competitors}

    def side(entry: int, line: Line) -> dict[str, Any]:
        return {"cid": places[entry], "result": letter(line)}

    def lists_the_game(entry: int, line: Line) -> bool:
        return line.opponent is None or (line.colour is Colour.WHITE if line.colour else entry < line.opponent)

    ids = count(1)
    return [
        {
            "id": next(ids),
            "round": line.round,
            "played": counts_as_played(line),
            "rated": line.played,
            "white": side(entry, line),
            "black": None if line.opponent is None else side(line.opponent, cards[line.opponent][line.round - 1]),
        }
        for entry, card in cards.items()
        for line in card
        if lists_the_game(entry, line)
    ]
