from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import click

from tdtool.actions.review_file import FileReview, ReviewedGame, review_file
from tdtool.cli.output import json_option, print_json, print_table, print_warnings
from tdtool.outside.stockfish import DEFAULT_DEPTH, MAX_DEPTH
from tdtool.review.accuracy import DEFAULT_FORMULA
from tdtool.review.game_review import MoveReview, Review
from tdtool.store.settings import default_data_folder
from tdtool.tournament.notation import count_of


@click.command()
@click.argument("pgn", type=click.Path(path_type=Path))
@click.option("--formula", default=DEFAULT_FORMULA, show_default=True, help="How accuracy is worked out.")
@click.option(
    "--depth",
    type=click.IntRange(1, MAX_DEPTH),
    default=DEFAULT_DEPTH,
    show_default=True,
    help="How far the engine searches each position.",
)
@click.option("--reanalyse", is_flag=True, help="Ignore the file's [%eval] comments and ask the engine.")
@json_option
def review(pgn: Path, formula: str, depth: int, reanalyse: bool, as_json: bool) -> None:
    """Review the games of a PGN file: accuracy, win% and blunders.

    The file's own evaluations are used as they stand, and Stockfish supplies the rest.
    """
    with _progress_bar() as on_progress:
        outcome = review_file(
            pgn, default_data_folder(), formula=formula, depth=depth, reanalyse=reanalyse, on_progress=on_progress
        )
    print_warnings([*outcome.warnings, *(f"{error} The game was skipped." for error in outcome.skipped.values())])
    if as_json:
        print_json(_as_json(outcome, depth))
        return
    for place, game in enumerate(outcome.games):
        if place:
            click.echo()
        _print_game(game, depth)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        yield _progress_line
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("", visible=False)
        yield lambda title, done, total: bar.update(task, description=title, completed=done, total=total, visible=True)


def _progress_line(title: str, done: int, total: int) -> None:
    if done == 1:
        click.echo(f"{title}: evaluating {count_of(total, 'position')}", err=True)


def _as_json(outcome: FileReview, depth: int) -> dict[str, object]:
    return {
        "games": [
            {"game": game.number, "engine": game.engine, "depth": depth if game.engine else None} | asdict(game.review)
            for game in outcome.games
        ],
        "skipped": [
            {"game": number, "code": error.code, "message": str(error)} for number, error in outcome.skipped.items()
        ],
        "warnings": outcome.warnings,
    }


def _print_game(game: ReviewedGame, depth: int) -> None:
    source = f"{game.engine}, depth {depth}" if game.engine else "the file's evaluations"
    print_table(
        f"Game {game.number}: {game.review.result} ({source})",
        ["Side", "Player", "Accuracy", "Dubious", "Mistakes", "Blunders"],
        _player_rows(game.review),
        left=["Side", "Player"],
    )
    if judged := [move for move in game.review.moves if move.judgement]:
        click.echo()
        print_table(
            "Costly moves",
            ["Move", "Judgement", "Cost", "White's win%"],
            [[_numbered(move), move.judgement, _percent(move.cost), _percent(move.win_percent)] for move in judged],
            left=["Move", "Judgement"],
        )


def _player_rows(reviewed: Review) -> Iterator[list[object]]:
    for side, player in (("white", reviewed.white), ("black", reviewed.black)):
        counts = Counter(move.judgement for move in reviewed.moves if move.side == side)
        judged = counts["dubious"], counts["mistake"], counts["blunder"]
        yield [side.title(), player.name, _percent(player.accuracy), *judged]


def _numbered(move: MoveReview) -> str:
    return f"{move.number}{'.' if move.side == 'white' else '...'} {move.san}"


def _percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"
