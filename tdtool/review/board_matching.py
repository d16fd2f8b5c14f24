"""Finding the board on which a PGN's game was played. A wrong board is worse than none.

A game attaches if one board fits it better than any other, in the round that it names, with at most one doubt:
no round, swapped colours, another result or a misspelt name.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.review.boards import Board, Place, Seat, boards_of
from tdtool.review.game import Game
from tdtool.review.player_names import Roll, Written, players_of
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing, result_text

ROUND = re.compile(r"(?:(?:round|runde|ronde|ronda|rd|r)\.? ?)?0*([1-9][0-9]?)(?![0-9])", re.IGNORECASE)
MOST_DOUBTS = 1


@dataclass(frozen=True, slots=True)
class Verdict:
    """With a `problem`, the game is left over, and `place` is only what the director most likely wants."""

    place: Place | None
    problem: str = ""

    @property
    def certain(self) -> Place | None:
        return None if self.problem else self.place


def round_of(game: Game) -> int | None:
    """3 of `3`, `03` and `3.12`, where 12 is the board or the game of a match."""
    written = ROUND.match(game.tag("Round") or "")
    return int(written[1]) if written else None


def differences(game: Game, place: Place) -> list[str]:
    """Where a game disagrees with its board, in sentences."""
    board, found = place.board, []
    if round_of(game) not in (None, board.seat.round):
        found.append(f"The PGN says round {round_of(game)}.")
    if place.colours_differ:
        found.append(f"The colours are swapped: in the PGN {board.black.name} has White.")
    if board.forfeited:
        found.append(f"The board is a forfeit ({result_text(board.game.result)}).")
    elif place.result_differs(game.result):
        found.append(f"The PGN's result is {game.result_text}; the board keeps {result_text(board.game.result)}.")
    return found


class BoardFinder:
    def __init__(self, event: Event) -> None:
        self.boards = boards_of(event)
        self.roll = Roll(event.people)
        self._last_round = max((board.seat.round for board in self.boards), default=0)
        self._by_person: dict[int, list[Board]] = defaultdict(list)
        for board in self.boards:
            for person in {board.white.id, board.black.id}:
                self._by_person[person].append(board)

    def match(self, games: Sequence[Game]) -> list[Verdict]:
        """A verdict for each game. Of several games for one board, only one that fits best gets it."""
        verdicts = [self.find(game) for game in games]
        claims: dict[Seat, dict[int, int]] = defaultdict(dict)
        for index, verdict in enumerate(verdicts):
            if place := verdict.certain:
                claims[place.board.seat][index] = self.doubts(games[index], place)
        for rivals in claims.values():
            for index, own in rivals.items():
                if (best := min((each for other, each in rivals.items() if other != index), default=own + 1)) <= own:
                    problem = f"Another game fits the same board {'better' if best < own else 'as well'}."
                    verdicts[index] = Verdict(verdicts[index].place, problem)
        return verdicts

    def find(self, game: Game) -> Verdict:
        doubts = {
            place: self.doubts(game, place) for place in self._of_either(game) if self._named_on(game, place) == 2
        }
        if not doubts:
            return self._without_board(game)
        fewest = min(doubts.values())
        best = [place for place in doubts if doubts[place] == fewest]
        if len(best) > 1:
            labels = dict.fromkeys(place.board.label for place in best)
            which = f"It could be {listing(labels, 4)}." if len(labels) > 1 else "The names do not tell who had White."
            return Verdict(None, which)
        place = best[0]
        if round_of(game) in (None, place.board.seat.round) and fewest <= MOST_DOUBTS and not place.board.forfeited:
            return Verdict(place)
        unsaid = [] if round_of(game) else ["The PGN names no round."]
        return Verdict(place, " ".join([*unsaid, *self.misspellings(game, place), *differences(game, place)]))

    def misspellings(self, game: Game, place: Place) -> list[str]:
        return [
            f"“{written.name}” is read as {person.name}."
            for written, person in zip(players_of(game), place.people, strict=True)
            if person not in self.roll.who(written)
        ]

    def facing(self, game: Game, board: Board) -> Place:
        """The game on a board of the director's choice, the way round that its names suggest."""
        ways = Place(board), Place(board, swapped=True)
        return max(ways, key=lambda place: self._named_on(game, place))

    def doubts(self, game: Game, place: Place) -> int:
        other_round = round_of(game) != place.board.seat.round
        other_result = place.result_differs(game.result)
        return other_round + place.colours_differ + other_result + len(self.misspellings(game, place))

    def _named_on(self, game: Game, place: Place) -> int:
        """How many of the game's two players can be those who sit there."""
        sides = zip(players_of(game), place.people, strict=True)
        return sum(person in self.roll.could_mean(written) for written, person in sides)

    def _of_either(self, game: Game) -> list[Place]:
        """The places on which at least one of the game's players sits."""
        places = (
            Place(board, swapped)
            for side, written in enumerate(players_of(game))
            for person in self.roll.could_mean(written)
            for board in self._by_person[person.id]
            for swapped in (False, True)
            if Place(board, swapped).people[side].id == person.id
        )
        return sorted(dict.fromkeys(places), key=lambda place: (place.board.section, place.board.seat, place.swapped))

    def _without_board(self, game: Game) -> Verdict:
        number = round_of(game)
        strangers = [self._stranger(written) for written in players_of(game) if not self.roll.could_mean(written)]
        if strangers:
            likely = [place for place in self._of_either(game) if place.board.seat.round == number]
            return Verdict(likely[0] if len(likely) == 1 else None, " ".join(dict.fromkeys(strangers)))
        if number and number > self._last_round:
            return Verdict(None, f"Round {number} has not been paired.")
        return Verdict(None, "These two were not paired with each other.")

    def _stranger(self, written: Written) -> str:
        if self.roll.named(written.name):
            return f"The FIDE ID {written.fide_id} is not that of “{written.name}” in this tournament."
        return f"No player is called “{written.name}”." if written.name else "A player's name is missing."
