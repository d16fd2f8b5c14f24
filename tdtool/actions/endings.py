"""Building the table of how positions ended, and finding the one to use."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tdtool.actions.analysis import Analysis, Analyst
from tdtool.actions.engine import temporary_analyst
from tdtool.actions.files import read_capped
from tdtool.actions.match_files import Collected, title_matches_in
from tdtool.errors import BadInput
from tdtool.forecast.endings import Seen, count_endings, leave_one_out
from tdtool.forecast.fit import LEAST_GAMES
from tdtool.forecast.scoresheets import Scoresheet, tiebreaks_among
from tdtool.formats.endings_file import FILE_NAME, EndingsFile, read_endings, shipped_endings
from tdtool.formats.pgn.games import BadGame, read_game
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.accuracy import win_percent
from tdtool.review.budget import Budget
from tdtool.review.game import Game, evaluations_of, known_evaluations, missing_plies
from tdtool.review.insights.outline import phases_of
from tdtool.tournament.notation import joined, many

Scored = tuple[int, Game, float]  # the match or event that it belongs to, the game, and White's score


def endings_for(data_folder: Path) -> EndingsFile:
    """A table in the data folder takes the place of the shipped one."""
    own = data_folder / FILE_NAME
    return read_endings(read_capped(own), str(own)) if own.is_file() else shipped_endings()


def build_endings(
    collected: Collected, settings_folder: Path, depth: int, *, titles: bool, on_game: Callable[[int, int], None]
) -> EndingsFile:
    """A game's own evaluations are used if it has all. The engine searches one line, as it does for live boards."""
    groups, source = _title_groups(collected) if titles else _event_groups(collected)
    games = _readable(collected, groups)
    if len(games) < LEAST_GAMES:
        raise BadInput(f"There are too few games for a table: {len(games)} with moves, and it takes {LEAST_GAMES}.")
    lacking = [bool(missing_plies(game, known_evaluations(game))) for _, game, _ in games]
    by_group, methods = defaultdict[int, list[Seen]](list), ["the PGN's own"] * (not all(lacking))
    with ExitStack() as running:
        threads, analyst = running.enter_context(ThreadPoolExecutor(4)), None
        running.callback(threads.shutdown, wait=False, cancel_futures=True)
        if any(lacking):
            analyst = running.enter_context(temporary_analyst(settings_folder))
            methods.append(f"{analyst.engine} at depth {depth}")
        seen = threads.map(
            lambda each, lacks: _seen(each[1], each[2], analyst if lacks else None, depth), games, lacking
        )
        for done, ((group, _, _), positions) in enumerate(zip(games, seen, strict=True), start=1):
            by_group[group] += positions
            on_game(done, len(games))
    counts = count_endings(each for positions in by_group.values() for each in positions)
    bands = {phase: [(win, draw, loss) for win, draw, loss in own] for phase, own in counts.items()}
    return EndingsFile(source, joined(methods), len(games), leave_one_out(list(by_group.values())), bands)


def _title_groups(collected: Collected) -> tuple[list[dict[Scoresheet, float]], str]:
    matches = title_matches_in(collected)
    groups = [
        {game.sheet: game.points[not game.white] for game in each.games if game.sheet and not game.forfeit}
        for each in matches
    ]
    return groups, f"{len(matches)} title matches from {matches[0].year} to {matches[-1].year}"


def _event_groups(collected: Collected) -> tuple[list[dict[Scoresheet, float]], str]:
    events, tiebreaks = defaultdict[object, dict[Scoresheet, float]](dict), tiebreaks_among(collected.sheets)
    for sheet in collected.sheets:
        if not (sheet.forfeit or sheet.ruling) and sheet not in tiebreaks:
            events[sheet.heading.event, sheet.year][sheet] = sheet.heading.outcome.whites_score
    return list(events.values()), many(len(events), "event")


def _readable(collected: Collected, groups: Sequence[dict[Scoresheet, float]]) -> list[Scored]:
    games = []
    for group, scores in enumerate(groups):
        for sheet, score in scores.items():
            read = read_game(1, collected.texts[sheet])
            if isinstance(read, BadGame):
                collected.warnings.append(f"{collected.where(sheet)}: {read.error} The game is left out.")
            elif read.game.moves:
                games.append((group, read.game, score))
    return games


def _seen(game: Game, score: float, analyst: Analyst | None, depth: int) -> list[Seen]:
    evaluations = known_evaluations(game)
    if analyst:
        analysis = Analysis(analyst, game.unevaluated(), Budget(depth, lines=1), Errand(Urgency.ASKED))
        analysis.evaluate(game.open_plies)
        evaluations = evaluations_of(analysis.game, analysis.findings)
    return [Seen(win_percent(evaluations[ply]), phase, score) for ply, phase in enumerate(phases_of(game))]
