from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from tdtool.actions.files import save
from tdtool.actions.review_file import FileReview, ReviewedGame, Wishes, review_file
from tdtool.cli.output import json_option, print_json, print_table, print_warnings, say
from tdtool.cli.progress import progress_bar
from tdtool.errors import BadInput
from tdtool.formats.pgn.review import write_annotated_pgn
from tdtool.review.accuracy import DEFAULT_FORMULA, FORMULAS
from tdtool.review.budget import DEFAULT_DEPTH, MAX_DEPTH
from tdtool.review.game_review import MoveReview, Review
from tdtool.store.data_folder import default_data_folder
from tdtool.tournament.notation import count_of, rounded_text


@click.command()
@click.argument("pgn", type=click.Path(path_type=Path))
@click.option(
    "--formula",
    default=DEFAULT_FORMULA,
    show_default=True,
    help=f"Accuracy by {' or '.join(FORMULAS)}.",
)
@click.option(
    "--depth",
    type=click.IntRange(1, MAX_DEPTH),
    help=f"How far the engine searches each position.  [default: the app's setting, at first {DEFAULT_DEPTH}]",
)
@click.option("--reanalyse", is_flag=True, help="Ignore the file's [%eval] comments and ask the engine.")
@click.option(
    "--check/--no-check",
    default=None,
    help="Look deeper at blunders and missed wins.  [default: in the games that need the engine anyway]",
)
@click.option("--output", type=click.Path(path_type=Path), help="Also write the games as annotated PGN.")
@json_option
def review(
    pgn: Path, formula: str, depth: int | None, reanalyse: bool, check: bool | None, output: Path | None, as_json: bool
) -> None:
    """Review the games of a PGN file: accuracy, win%, blunders and turning points.

    The file's own evaluations are used as they stand, and Stockfish supplies the rest.
    """
    if output and output.exists() and pgn.exists() and output.samefile(pgn):
        raise BadInput(f"{output} is the file under review, and would lose its comments. Choose another --output.")
    with progress_bar(counting=True, elsewhere=_progress_line) as on_progress:
        outcome = review_file(pgn, default_data_folder(), Wishes(formula, depth, reanalyse, check), on_progress)
    print_warnings([*outcome.warnings, *(f"{error} The game was skipped." for error in outcome.skipped.values())])
    if output:
        annotated = (write_annotated_pgn(each.game, each.review, each.source) for each in outcome.games)
        save(output, "".join(annotated).encode())
    if as_json:
        print_json(_as_json(outcome))
        return
    for place, game in enumerate(outcome.games):
        if place:
            say()
        _print_game(game)


def _progress_line(step: str, done: float, total: float) -> None:
    if not done:
        say(f"{step} {count_of(int(total), 'position')}", err=True)


def _as_json(outcome: FileReview) -> dict[str, object]:
    return {
        "games": [
            {"game": game.number, "check": "done" if game.checked else "unavailable"}
            | asdict(game.source)
            | asdict(game.review)
            for game in outcome.games
        ],
        "skipped": [
            {"game": number, "code": error.code, "message": str(error)} for number, error in outcome.skipped.items()
        ],
        "warnings": outcome.warnings,
    }


def _print_game(game: ReviewedGame) -> None:
    print_table(
        f"Game {game.number}: {game.review.result} (formula {game.review.formula}, from {game.source})",
        ["Side", "Player", "Accuracy", "Dubious", "Mistakes", "Blunders"],
        _player_rows(game.review),
        left=["Side", "Player"],
    )
    if judged := [move for move in game.review.moves if move.judgement]:
        say()
        print_table(
            "Costly moves",
            ["Move", "Judgement", "Cost", "White's win%", "Best", "Check"],
            map(_move_row, judged),
            left=["Move", "Judgement", "Best", "Check"],
        )


def _move_row(move: MoveReview) -> list[object]:
    verdict = "missed win" if move.missed_win else "turning point" if move.turning_point else move.check and "withdrawn"
    best = move.best[0].san if move.best else None
    return [move.numbered, move.judgement, _percent(move.cost), _percent(move.win_percent), best, verdict]


def _player_rows(reviewed: Review) -> Iterator[list[object]]:
    for side, player in (("white", reviewed.white), ("black", reviewed.black)):
        counts = Counter(move.judgement for move in reviewed.moves if move.side == side)
        judged = counts["dubious"], counts["mistake"], counts["blunder"]
        yield [side.title(), player.name, _percent(player.accuracy), *judged]


def _percent(value: float | None) -> str:
    return "–" if value is None else rounded_text(value, 1)
