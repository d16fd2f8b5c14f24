"""The matches that are being played on the live wall. Only what the delay has released is looked at."""

from dataclasses import dataclass, field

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
    """`unknown` is a game of the wall's only pair, if they have no match here. The `beyond` have no such game."""

    matches: dict[str, LiveMatch] = field(default_factory=dict)
    beyond: list[Kept] = field(default_factory=list)
    unknown: Game | None = None


def matches_on(wall: Wall, matches: Matches, endings: Endings) -> OnTheWall:
    pairs, found = _by_pair(wall), OnTheWall()
    known = _open_first(matches.all()) if pairs else []
    for boards in pairs:
        if kept := next((each for each in known if _is_played_on(each, boards[-1])), None):
            if live := live_match(kept.match, [*_earlier(wall, boards), *boards], endings):
                found.matches[kept.key] = live
            else:
                found.beyond.append(kept)
        elif len(pairs) == 1:
            return OnTheWall(unknown=boards[-1].game)
    return found


def _by_pair(wall: Wall) -> list[list[OnBoard]]:
    pairs: list[list[OnBoard]] = []
    for tile, live in wall.boards():
        board = OnBoard(live.game, tile.chances)
        if own := next((each for each in pairs if same_players(each[0].pair, board.pair)), None):
            own.append(board)
        elif all(board.pair) and live.set_up:
            pairs.append([board])
        if len(pairs) > MOST_PAIRS:
            return []
    return pairs


def _earlier(wall: Wall, boards: list[OnBoard]) -> list[OnBoard]:
    """The pair's games of other rounds of the same event, which the wall has shown to their end."""
    shown, event = {each.game.tag("Round") for each in boards}, boards[-1].game.tag("Event")
    gone = {
        live.game.tag("Round"): OnBoard(live.game, tile.chances)
        for tile, live in wall.retired()
        if tile.event == event and same_players(boards[-1].pair, (tile.white or "", tile.black or ""))
    }
    return [each for name, each in gone.items() if name and name not in shown]


def _open_first(known: list[Kept]) -> list[Kept]:
    return sorted(known, key=lambda each: each.match.first_won is not None)


def _is_played_on(kept: Kept, board: OnBoard) -> bool:
    year = parts_of_day(day_of(board.game.tag("Date") or ""))[0]
    match, anytime = kept.match, not (kept.sheets or kept.match.first_won is not None)
    in_time = anytime or (abs(year - match.year) <= 1 if year and match.year else not match.title)
    return in_time and same_players(match.players, board.pair)
