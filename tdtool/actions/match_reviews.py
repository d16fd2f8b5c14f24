"""The reviews of matches' games. They are ordinary reviews, found by their moves and players."""

from collections.abc import Sequence

from tdtool.actions.matches import Kept, Matches
from tdtool.actions.reviews import Reviewer, Summary
from tdtool.actions.tournament_games import EventGames
from tdtool.forecast.match_records import GameFigures, ReviewedMatch
from tdtool.forecast.played_match import MatchGame
from tdtool.formats.pgn.games import read_one_game
from tdtool.review.turning_points import TurningPoint, turning_points

# By game: its moves, its review if it has one, and whether the review's White is the first player.
Found = dict[MatchGame, tuple[int, str | None, bool]]


def reviewed(matches: Matches, reviewer: Reviewer, kept: Sequence[Kept]) -> list[ReviewedMatch]:
    """Looking hurries no review."""
    reviewer.notice_engine()
    # Before the figures, so that a page goes on refreshing until it has shown the last one.
    in_hand = {job.review_id for job in reviewer.in_hand()}
    found = _reviews_of(reviewer, kept)
    ids = _ids(found)
    summaries = {each.listed.id: each for each in reviewer.summaries(reviewer.store.listed(ids))}
    points = _turning_points(matches, reviewer, [each for each in summaries if summaries[each].listed.checked])
    return [
        ReviewedMatch(
            each.key,
            each.match,
            {
                game: _figures(moves, summaries.get(review or ""), white, points.get(review or "", []))
                for game, (moves, review, white) in own.items()
            },
            not in_hand.isdisjoint(_ids([own])),
        )
        for each, own in zip(kept, found, strict=True)
    ]


def start_reviews(matches: Matches, reviewer: Reviewer, kept: Sequence[Kept]) -> None:
    """Of every game that has none, behind whatever someone is waiting for. Stopped ones go on."""
    found = _reviews_of(reviewer, kept)
    reviewer.go_on(list(reviewer.store.open_work().keys() & _ids(found)))
    for each, own in zip(kept, found, strict=True):
        if wanted := [each.sheets[game] for game, (_, review, _) in own.items() if not review]:
            games = [read_one_game(pgn).game for pgn in matches.store.pgns(wanted)]
            reviewer.request_many(games, each.match.heading)


def stop_reviews(reviewer: Reviewer, kept: Sequence[Kept]) -> None:
    reviewer.stop(_ids(_reviews_of(reviewer, kept)))


def _ids(found: Sequence[Found]) -> list[str]:
    return [review for own in found for _, review, _ in own.values() if review]


def _reviews_of(reviewer: Reviewer, kept: Sequence[Kept]) -> list[Found]:
    by_line = reviewer.store.of_lines([held.line for each in kept for held in each.sheets.values() if held.line])
    return [
        _on_boards(reviewer, each)
        or {
            game: ((held.plies + 1) // 2, by_line.get((held.line, *held.sheet.pair)), game.white)
            for game, held in each.sheets.items()
            if held.line and not game.forfeit
        }
        for each in kept
    ]


def _on_boards(reviewer: Reviewer, kept: Kept) -> Found:
    """Of a tournament's match, the games that were put on its Games tab."""
    if not kept.home:
        return {}
    games, found = EventGames(reviewer, kept.home[0]), Found()
    held = {games.places[each.id].board.game.id: each for each in games.on_board.values()}
    for game, board in kept.boards.items():
        if (own := held.get(board.id)) and own.review:
            moves = (len(reviewer.store.load(own.review).game.moves) + 1) // 2
            found[game] = moves, own.review, game.white != games.places[own.id].swapped
    return found


def _turning_points(matches: Matches, reviewer: Reviewer, checked: Sequence[str]) -> dict[str, list[TurningPoint]]:
    known, suspect = matches.store.turning_points(), reviewer.store.with_checks(checked)
    loaded = map(reviewer.store.load, suspect - known.keys())
    if fresh := {each.id: turning_points(each.game, each.findings) for each in loaded}:
        matches.store.note_turning_points(fresh)
    return {review: fresh[review] if review in fresh else known[review] for review in suspect}


def _figures(moves: int, summary: Summary | None, first_is_white: bool, points: list[TurningPoint]) -> GameFigures:
    if summary is None:
        return GameFigures(moves, first_is_white)
    listed = summary.listed
    white, black = listed.accuracies if listed.finished and listed.accuracies else (None, None)
    accuracies = None if white is None or black is None else (white, black) if first_is_white else (black, white)
    return GameFigures(moves, first_is_white, listed.id, accuracies, listed.checked, points, str(listed.source))
