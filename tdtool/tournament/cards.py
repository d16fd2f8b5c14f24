"""A player's card: the section's rounds as that player had them. Pairing, standings and ratings start here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from tdtool.tournament.model import Event, Game, Section
from tdtool.tournament.results import (
    CARRIED_OUTCOMES,
    GAME_SCORES,
    ZERO,
    ByeKind,
    Colour,
    Outcome,
    OutcomePair,
    Result,
    Scoring,
    total,
)


class Purpose(Enum):
    """What a game counts as may differ between these."""

    STANDINGS = auto()
    PAIRING = auto()
    RATING = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """A game or a bye. With an opponent and no outcome the game is still on; with neither it is an absence.

    A win, draw or loss with no opponent is a game against someone who was not in the imported file.
    """

    round: int
    outcome: Outcome | ByeKind | None = None
    opponent: int | None = None
    colour: Colour | None = None
    rated: bool = True

    @property
    def played(self) -> bool:
        return self.outcome in GAME_SCORES

    @property
    def opponent_unknown(self) -> bool:
        return self.opponent is None and self.played

    @property
    def absent(self) -> bool:
        return self.outcome is None and self.opponent is None

    def points(self, scoring: Scoring) -> Fraction:
        if self.outcome is not None:
            return scoring.points(self.outcome)
        return scoring.absence if self.absent else ZERO


Card = list[Line]


def cards(section: Section, through: int | None = None, purpose: Purpose = Purpose.STANDINGS) -> dict[int, Card]:
    """Each entry's card for rounds 1 to `through`, with at least one line a round.

    Where a round has two games, a bye or an absence stands for both.
    """
    found: dict[int, Card] = {entry.id: [] for entry in section.entries}
    games = section.rules.games
    for each in section.rounds[:through]:
        for game in each.games:
            if game.counts:
                for entry_id, line in _sides(game, each.number, purpose):
                    if entry_id in found:
                        found[entry_id].append(line)
        for bye in each.byes:
            outcome = CARRIED_OUTCOMES.get(bye.kind, bye.kind) if bye.opponent_unknown else bye.kind
            found[bye.entry] += [Line(each.number, outcome)] * games
        absence = [Line(each.number)] * games
        for card in found.values():
            if not card or card[-1].round != each.number:
                card += absence
    return found


def rated_games(event: Event) -> dict[int, Card]:
    """Each entry's games that count for rating, in whichever section they were played."""
    found: dict[int, Card] = defaultdict(list)
    for section in event.sections:
        for each in section.rounds:
            for game in each.games:
                for entry_id, line in _sides(game, each.number, Purpose.RATING):
                    if line.played and line.rated:
                        found[entry_id].append(line)
    return found


def rated_result(game: Game) -> Result | None:
    """The result that a rating goes by, if the game counts for rating."""
    result = _for_rating(game)
    return result if result and result.played and result.rated else None


def wall_chart(section: Section) -> dict[int, Card]:
    """The cards of all paired rounds, followed by the byes and absences known for later ones."""
    found = cards(section)
    for entry in section.entries:
        last = max(section.total_rounds or section.next_round, *entry.requested_byes, 0)
        for number in range(section.next_round, last + 1):
            if entry.is_withdrawn_in(number):
                found[entry.id] += [Line(number)] * section.rules.games
            elif number in entry.requested_byes:
                found[entry.id] += [Line(number, entry.requested_byes[number])] * section.rules.games
    return found


def score(lines: Iterable[Line], scoring: Scoring) -> Fraction:
    return total(line.points(scoring) for line in lines)


def _sides(game: Game, round_number: int, purpose: Purpose) -> tuple[tuple[int, Line], ...]:
    result = _result_for(game, purpose)
    white, black, rated = (result.white, result.black, result.rated) if result else (None, None, True)
    return _lines(round_number, game.white, game.black, white, black, rated, game.colours_known)


# Every page asks for the same games' lines, and a simulation thousands of times. An event is gone through in order, so
# one with more games than fit here would find none of them: this holds nine rounds of 3,600 players.
@lru_cache(maxsize=16_384)
def _lines(
    number: int, white: int, black: int, whites: Outcome | None, blacks: Outcome | None, rated: bool, coloured: bool
) -> tuple[tuple[int, Line], ...]:
    return (
        (white, Line(number, whites, black, Colour.WHITE if coloured else None, rated)),
        (black, Line(number, blacks, white, Colour.BLACK if coloured else None, rated)),
    )


def _result_for(game: Game, purpose: Purpose) -> OutcomePair | None:
    if purpose is Purpose.PAIRING:
        return game.result or game.pairing_result
    return _for_rating(game) if purpose is Purpose.RATING else game.result


def _for_rating(game: Game) -> Result | None:
    return None if game.play_off else game.rating_result or game.result
