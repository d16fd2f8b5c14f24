"""The matches that are being played on the live wall. Only what the delay has released is looked at."""

from dataclasses import dataclass

from tdtool.actions.live_tiles import Wall
from tdtool.actions.matches import Kept, Matches
from tdtool.forecast.endings import Endings
from tdtool.forecast.live_match import LiveMatch, OnBoard, live_match
from tdtool.forecast.scoresheets import same_players
from tdtool.review.game import Game
from tdtool.review.library.heading import day_of, parts_of_day

# A wall with more pairs is a tournament's, in which two may meet who also have a match.
MOST_PAIRS = 4


@dataclass(frozen=True, slots=True)
class OnTheWall:
    """`unknown` is a game of the wall's only pair, if they have no match here."""

    matches: dict[str, LiveMatch]
    unknown: Game | None = None


def matches_on(wall: Wall, matches: Matches, endings: Endings) -> OnTheWall:
    pairs: list[list[OnBoard]] = []
    for tile, live in wall.boards():
        board = OnBoard(live.game, tile.chances)
        if own := next((each for each in pairs if same_players(each[0].pair, board.pair)), None):
            own.append(board)
        elif all(board.pair) and live.set_up:
            pairs.append([board])
        if len(pairs) > MOST_PAIRS:
            return OnTheWall({})
    known = matches.all() if pairs else []
    found = [(next((each for each in _open_first(known) if _is_played_on(each, own[-1])), None), own) for own in pairs]
    live_ones = {kept.key: live_match(kept.match, boards, endings) for kept, boards in found if kept}
    unknown = pairs[0][-1].game if len(pairs) == 1 and not live_ones else None
    return OnTheWall({key: each for key, each in live_ones.items() if each}, unknown)


def _open_first(known: list[Kept]) -> list[Kept]:
    return sorted(known, key=lambda each: each.match.first_won is not None)


def _is_played_on(kept: Kept, board: OnBoard) -> bool:
    year = parts_of_day(day_of(board.game.tag("Date") or ""))[0]
    in_time = abs(year - kept.match.year) <= 1 if year and kept.sheets and kept.match.year else not kept.match.title
    return in_time and same_players(kept.match.players, board.pair)
