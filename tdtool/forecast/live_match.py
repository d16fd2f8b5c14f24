"""A match while one of its games is on the board: the game's chances feed the match's, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdtool.forecast.endings import Endings
from tdtool.forecast.from_games import has_white, numbers_in
from tdtool.forecast.game_model import Chances, with_draws
from tdtool.forecast.played_match import MatchGame, PlayedMatch, with_colours
from tdtool.forecast.scoresheets import WHITES_POINTS, Pair, marks_added
from tdtool.forecast.terms import DRAW, MOST_GAMES, Points
from tdtool.review.accuracy import USUAL_START, win_percent
from tdtool.review.game import Game
from tdtool.review.insights.outline import phases_of
from tdtool.review.library.heading import round_numbers_of


@dataclass(frozen=True, slots=True)
class OnBoard:
    """A game as the wall shows it, with White's win% by ply as far as the engine has got."""

    game: Game
    win_percents: Sequence[float | None]

    @property
    def pair(self) -> Pair:
        return self.game.white or "", self.game.black or ""

    @property
    def whites_points(self) -> Points | None:
        return WHITES_POINTS.get(self.game.result)


@dataclass(frozen=True, slots=True)
class LiveMatch:
    """All from the first player's side. `match` has the games before this one, and this one once it has ended."""

    match: PlayedMatch
    number: int
    plies: int
    game: Chances | None  # None once it has ended
    stakes: tuple[float, float, float]  # the match chance after a win, a draw and a loss
    by_ply: dict[int, float]  # the match chance
    behind: bool  # the match has results of later games, so the wall's number may be wrong

    @property
    def chance(self) -> float:
        return self.by_ply[max(self.by_ply)]


def live_match(match: PlayedMatch, boards: Sequence[OnBoard], endings: Endings) -> LiveMatch | None:
    """The wall may be delayed, so what the match knows of its game and of later ones is set aside.

    None for a game after the last, or a tiebreak, which the model takes as a whole.
    """
    last, results = match.terms.games or MOST_GAMES, len(match.results)
    boards = [each for each in boards if results < last or not _is_tiebreak(each.game, match)]
    numbered = _numbered(match, boards) if boards else {}
    if not numbered:
        return None
    # A relay may list the games to come, without moves.
    begun = [number for number, each in numbered.items() if each.game.moves or each.whites_points]
    number = max(begun) if begun else min(numbered)
    if number > last:
        return None
    board, known = numbered[number], {game.number: game for game in match.games if game.number < number}
    for at, each in numbered.items():
        white, points = has_white(match.players, each.pair), each.whites_points
        if points and at not in known:
            known[at] = MatchGame(at, white, points if white else (points[1], points[0]))
    white, games = has_white(match.players, board.pair), tuple(known[each] for each in sorted(known))
    terms = with_colours(match.terms, [*games, MatchGame(number, white, DRAW)])
    # The record's outcome goes with the title, and a tiebreak's with `settled`.
    match = replace(match, games=games, terms=terms, tiebreaks=(), title=None, settled=None, differences=())
    stakes = match.matchup.stakes(match.results, number)
    chances = _game_chances(board, match.matchup.game_chances(number).for_side(white), endings)
    own = {ply: each.for_side(white) for ply, each in chances.items()}
    by_ply = {ply: sum(chance * stake for chance, stake in zip(each, stakes, strict=True)) for ply, each in own.items()}
    plies = len(board.game.moves)
    if board.whites_points:
        by_ply[plies] = match.matchup.chance(match.results).first
    game = None if board.whites_points else own[max(own)]
    return LiveMatch(match, number, plies, game, stakes, by_ply, behind=results > number)


def _is_tiebreak(game: Game, match: PlayedMatch) -> bool:
    name = " ".join(game.tag(each) or "" for each in ("Event", "Stage", "Round"))
    return any(marks_added(name, match.event))


def _numbered(match: PlayedMatch, boards: Sequence[OnBoard]) -> dict[int, OnBoard]:
    """By the Round tag. Without one, the last game is the match's next, or its latest if the colours say so."""
    rounds = [round_numbers_of(board.game.tag("Round") or "") for board in boards]
    next_game, white = len(match.results) + 1, has_white(match.players, boards[-1].pair)
    if len(boards) == 1 and len(rounds[0]) == 2 and rounds[0][1] > 1:
        # 1.4 is game 4 of a knockout's first round, or game 1 on board 4.
        rounds[0].sort(key=lambda each: (match.terms.first_is_white(max(1, each)) != white, abs(each - next_game)))
    if not (numbers := numbers_in(rounds)):
        last = max(len(boards), next_game - (next_game > 1 and match.terms.first_is_white(next_game) != white))
        numbers = list(range(last + 1 - len(boards), last + 1))
    return dict(zip(numbers, boards, strict=True))


def _game_chances(board: OnBoard, before: Chances, endings: Endings) -> dict[int, Chances]:
    """White's, for each position that has been evaluated."""
    start = board.win_percents[0] or win_percent(USUAL_START)
    positions = enumerate(zip(board.win_percents, phases_of(board.game), strict=True))
    found = {0: before} | {
        ply: endings.during_game(before, start, percent, phase, ply)
        for ply, (percent, phase) in positions
        if ply and percent is not None
    }
    # Mate, stalemate and a dead position end the game before the relay says so.
    for ply, evaluation in board.game.settled.items():
        found[ply] = with_draws(win_percent(evaluation) / 100, 1)
    return found
