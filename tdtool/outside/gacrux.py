"""FIDE Dutch pairing by gacrux, in a child process that can be stopped."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, Self

from tdtool.errors import EngineTrouble, NoLegalPairing
from tdtool.pairing import dutch
from tdtool.pairing.interface import Field, Pairing
from tdtool.tournament.cards import Line
from tdtool.tournament.results import ByeKind, Colour, Outcome

TIME_LIMIT = 600  # seconds for one round
LETTERS = {
    Outcome.WIN: "W",
    Outcome.DRAW: "D",
    Outcome.LOSS: "L",
    Outcome.FORFEIT_WIN: "W",
    ByeKind.PAIRING: "P",
    ByeKind.FULL: "W",
    ByeKind.HALF: "D",
}


class Gacrux:
    """A pairing engine. Use it in a `with` block, from one thread; one process serves all its rounds."""

    name = "gacrux"

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.version = version("gacrux")
        self._time_limit = time_limit
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def pair(self, field: Field) -> Pairing:
        dutch.check_field(field)
        answer = self._ask({"round": field.round, "tournament": _tournament(field)})
        if "error" in answer:
            raise EngineTrouble(f"gacrux could not pair round {field.round}: {answer['error']}")
        if answer["pairs"] is None:
            raise NoLegalPairing(dutch.why_unpairable(field))
        entries = {place: entry for entry, place in field.places().items()}
        pairs = [(entries[white], entries[black]) for white, black in answer["pairs"] if white and black]
        byes = [entries[white or black] for white, black in answer["pairs"] if not (white and black)]
        return dutch.checked_pairing(field, pairs, byes)

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        if self._process is None:
            # -P keeps this folder off the child's path, where this module would hide the real gacrux.
            command = [sys.executable, "-P", str(Path(__file__).with_name("gacrux_worker.py"))]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self._process
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._time_limit, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(json.dumps(request, default=float).encode() + b"\n")
            process.stdin.flush()
            answer: dict[str, Any] = json.loads(process.stdout.readline())
        except (OSError, ValueError) as error:
            self.stop()
            raise EngineTrouble(
                f"gacrux stopped, or had no answer within {self._time_limit:g} seconds. Nothing was paired."
            ) from error
        finally:
            watchdog.cancel()
        return answer


def _tournament(field: Field) -> dict[str, Any]:
    # gacrux drops players silently unless they are numbered 1 to N, and draws a colour unless given one.
    places, scoring = field.places(), field.scoring
    points = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss, "Z": scoring.absence}
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": field.round if field.last_round else field.round + 1,
        "currentRound": field.round - 1,
        "topColor": field.first_colour[0],
        "scoreSystem": {"game": {**points, "P": scoring.pairing_bye, "A": "D", "U": "Z"}},
        "competitors": [
            {"cid": places[each.entry], "rank": places[each.entry], "present": each.present, "rating": None}
            for each in field.competitors
        ],
        "gameList": _games(field),
        "accelerated": {
            "values": [
                {
                    "gamePoints": virtual,
                    "firstRound": number,
                    "lastRound": number,
                    "firstCompetitor": places[each.entry],
                    "lastCompetitor": places[each.entry],
                }
                for each in field.competitors
                for number, virtual in enumerate(each.virtual_points, start=1)
                if virtual
            ]
        },
        "prohibited": [
            {"firstRound": field.round, "lastRound": field.round, "competitors": [places[each] for each in group]}
            for group in field.forbidden
        ],
    }


def _games(field: Field) -> list[dict[str, Any]]:
    places, cards = field.places(), {each.entry: each.card for each in field.competitors}

    def side(entry: int, line: Line) -> dict[str, Any]:
        return {"cid": places[entry], "result": LETTERS.get(line.outcome, "Z") if line.outcome else "Z"}

    def lists_the_game(entry: int, line: Line) -> bool:
        return line.opponent is None or (line.colour is Colour.WHITE if line.colour else entry < line.opponent)

    ids = count(1)
    return [
        {
            "id": next(ids),
            "round": line.round,
            "played": line.played or line.outcome is ByeKind.PAIRING,
            "rated": line.played,
            "white": side(entry, line),
            "black": None if line.opponent is None else side(line.opponent, cards[line.opponent][line.round - 1]),
        }
        for entry, card in cards.items()
        for line in card
        if lists_the_game(entry, line)
    ]
