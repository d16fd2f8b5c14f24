"""What two players have agreed to play, and their results so far."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tdtool.errors import BadInput
from tdtool.tournament.notation import count_of

MOST_GAMES, MOST_WINS = 200, 30

Points = tuple[float, float]  # the first player's and the second's
Results = Sequence[Points | None]  # by game; None for one that is still open
WIN, DRAW, LOSS = (1.0, 0.0), (0.5, 0.5), (0.0, 1.0)

_RESULT = re.compile(r"(?P<draw>1/2|0?[.,]5|[=½d])|(?P<win>1(?:\.0)?|w)|(?P<loss>0(?:\.0)?|l)|[\s,;]+|(?P<other>\S+)")


class IfLevel(StrEnum):
    TIEBREAK = "tiebreak"
    FIRST = "first"  # is the champion, and keeps the title
    SECOND = "second"


@dataclass(frozen=True, slots=True)
class Terms:
    """With both `games` and `wins`, whoever leads after the last game wins if nobody has that many wins."""

    games: int | None
    wins: int | None = None
    if_level: IfLevel = IfLevel.TIEBREAK
    plays_on: bool = False  # all games are played, even once it is won
    whites: tuple[bool, ...] = (True,)  # whether the first player has White, from game 1; then colours alternate

    def __post_init__(self) -> None:
        if self.games is None and self.wins is None:
            raise BadInput("A match needs a number of games, or a number of wins that ends it.")
        if self.games is not None and not 1 <= self.games <= MOST_GAMES:
            raise BadInput(f"A match has from 1 to {MOST_GAMES} games.")
        if self.wins is not None and not 1 <= self.wins <= MOST_WINS:
            raise BadInput(f"A match can be played for 1 to {MOST_WINS} wins.")

    def first_is_white(self, number: int) -> bool:
        beyond = max(0, number - len(self.whites))
        return self.whites[number - 1 - beyond] != (beyond % 2 == 1)

    def stops_at(self, own: float, other: float, games_left: int) -> bool:
        """By the two players' points, or in a match for wins their wins."""
        return max(own, other) >= self.wins if self.wins else abs(own - other) > games_left and not self.plays_on

    def words(self, names: tuple[str, str]) -> str:
        wins = f"First to {count_of(self.wins, 'win')}" if self.wins else ""
        if self.games is None:
            return f"{wins}, with no limit on games"
        length = f"{wins}, in at most {count_of(self.games, 'game')}" if wins else count_of(self.games, "game")
        if self.if_level is IfLevel.TIEBREAK:
            return f"{length}, and a tiebreak if level"
        return f"{length}; if level, {names[self.if_level is IfLevel.SECOND]} keeps the title"


def read_results(text: str) -> list[Points | None]:
    """The first player's, as in "1 = 0", "1½0" or "W D L"."""
    if len(text) > 10 * MOST_GAMES:
        raise BadInput(f"A match has at most {MOST_GAMES} results.")
    if text.count(",") > 1 and not re.search(r"\S[\s;]", text.strip()):
        text = text.replace(",", " ")  # they part the results, so none is a decimal comma
    results: list[Points | None] = []
    for found in _RESULT.finditer(text.lower()):
        if found["other"]:
            word = text[: found.start()].rpartition(" ")[2][-10:] + text[found.start() : found.end()][:10]
            raise BadInput(f"“{word}” is not a result. Write the first player's as 1, = or 0, as in “1 = 0”.")
        if found.lastgroup:
            results.append({"win": WIN, "draw": DRAW, "loss": LOSS}[found.lastgroup])
    return results


def check_results(terms: Terms, results: Results) -> None:
    if len(results) > (terms.games or MOST_GAMES):
        length = count_of(terms.games, "game") if terms.games else f"at most {MOST_GAMES} games"
        raise BadInput(f"There are {len(results)} results, but the match has {length}.")
    if terms.wins:
        for number in range(1, len(results)):
            if max(wins_in(results[:number], terms.wins)) >= terms.wins:
                raise BadInput(
                    f"There are {len(results)} results, but game {number} ended the match with win No. {terms.wins}."
                )


def score_of(results: Results) -> Points:
    return sum(each[0] for each in results if each), sum(each[1] for each in results if each)


def wins_in(results: Results, most: int) -> tuple[int, int]:
    """Until a player has `most`."""
    own = other = 0
    for each in results:
        if most not in (own, other):
            own, other = own + (each == WIN), other + (each == LOSS)
    return own, other


def certain_winner(terms: Terms, results: Results) -> bool | None:
    """Whether the first player wins, if the open games and a tiebreak cannot change that."""
    own, other = wins_in(results, terms.wins) if terms.wins else score_of(results)
    if terms.wins and max(own, other) >= terms.wins:
        return own > other
    if terms.games is None:
        return None
    left = terms.games - sum(each is not None for each in results)
    keeps = IfLevel.FIRST if own > other else IfLevel.SECOND if own < other else terms.if_level
    if abs(own - other) > left or (abs(own - other) == left and terms.if_level is keeps is not IfLevel.TIEBREAK):
        return keeps is IfLevel.FIRST
    return None
