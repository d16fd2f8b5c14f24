from collections.abc import Sequence
from pathlib import Path

import chess
import click

from tdtool.actions.library_players import one_player
from tdtool.actions.openings import Filters, Position, position_after
from tdtool.cli.game_files import SPEEDS, games_of, left_out, warnings_of
from tdtool.cli.output import json_option, output_option, print_json, print_report, print_warnings, save_workbook, say
from tdtool.formats.opening_reports import next_moves_report, score_text, tally_report, unknown_text
from tdtool.formats.pgn.games import read_moves
from tdtool.review.game import SIDES, Side
from tdtool.review.library.speed import KNOWN_SPEEDS
from tdtool.review.openings.explorer import Scores
from tdtool.review.openings.score import MOST_GAMES, Tally
from tdtool.tournament.notation import many

RATING = click.IntRange(0, 9999)


@click.command()
@click.argument("pgn", nargs=-1, type=click.Path(path_type=Path))
@click.option("--moves", default="", help='The line that leads to the position, such as "e4 e5".')
@click.option("--colour", "--color", type=click.Choice(list(SIDES)), default="white", help="Whose score it is.")
@click.option("--min-rating", type=RATING, help="Both players have at least this.")
@click.option("--max-rating", type=RATING, help="Both players have at most this.")
@click.option("--speed", "speeds", type=SPEEDS, multiple=True, help="Only this time control. Repeat it for more.")
@click.option(
    "--player", "names", multiple=True, help="Only this player's games with --colour. Repeat it for more names."
)
@click.option("--event", default="", help="Only events with these words in their name.")
@click.option("--since", default="", help="The first year, month or day: 2024, 2024-03 or 2024-03-31.")
@click.option("--until", default="", help="The last year, month or day.")
@click.option("--unique", is_flag=True, help="Count a game once even if one file repeats it.")
@click.option(
    "--counts",
    type=click.IntRange(0, MOST_GAMES),
    nargs=3,
    metavar="WINS DRAWS LOSSES",
    help="Score these counts instead of any files.",
)
@output_option
@json_option
def openings(
    pgn: Sequence[Path],
    moves: str,
    colour: Side,
    min_rating: int | None,
    max_rating: int | None,
    speeds: Sequence[str],
    names: Sequence[str],
    event: str,
    since: str,
    until: str,
    unique: bool,
    counts: tuple[int, int, int] | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Score the games that reached a position, in any order of moves, and each move that was played in it."""
    if bool(pgn) == bool(counts):
        raise click.UsageError("Give either PGN files or --counts.")
    if counts:
        _calculate(Tally(*counts), output, as_json)
        return
    chosen = [KNOWN_SPEEDS[each] for each in speeds]
    filters = Filters(SIDES[colour], min_rating, max_rating, chosen, " or ".join(names), event, since, until)
    read_moves(moves)  # a slip is refused before the files are read
    with games_of(pgn, keep_repeats=not unique) as (store, files):
        position = position_after(store, moves, filters, one_player(store, names).ids if names else None)
    warnings = [*warnings_of(files), *filter(None, [unknown_text(position.explored.unknown)])]
    warnings += [
        f"{file.name} repeats {many(file.added.repeats, 'game')}. Each copy is counted; --unique counts only one."
        for file in files
        if file.added.repeats
    ]
    print_warnings(warnings)
    report = next_moves_report(position.explored, colour.capitalize())
    if output:
        save_workbook(output, position.title, [report], filters.described)
    if as_json:
        print_json(_as_json(position) | {"left_out": left_out(files), "warnings": warnings})
        return
    say(" · ".join([position.title, *filters.described]))
    tally = position.explored.scores.tally
    say(f"{colour.capitalize()} scores {score_text(tally)}.\n" if tally.games else "There are no games.")
    if tally.games:
        print_report(report)


def _calculate(tally: Tally, output: Path | None, as_json: bool) -> None:
    if output:
        save_workbook(output, "Score", [tally_report(tally)])
    if as_json:
        print_json({"wins": tally.wins, "draws": tally.draws, "losses": tally.losses, **_figures(tally)})
    else:
        say(score_text(tally))


def _as_json(position: Position) -> dict[str, object]:
    side, explored, opening = position.filters.side, position.explored, position.opening
    return {
        "moves": position.sans,
        "fen": position.board.fen(),
        "name": opening and opening.name,
        "eco": (opening and opening.eco) or None,
        "colour": chess.COLOR_NAMES[side],
        **_scores(explored.scores, side),
        "next": [{"san": move.san, **_scores(move.scores, side)} for move in explored.next],
    }


def _scores(scores: Scores, side: chess.Color) -> dict[str, object]:
    whites = scores.tally if side == chess.WHITE else scores.tally.other_side()
    return {
        "white_wins": whites.wins,
        "draws": whites.draws,
        "black_wins": whites.losses,
        **_figures(scores.tally),
        "rated_games": scores.rated.games,
        "rated_score": scores.rated.score,
        "expected_score": scores.expected,
    }


def _figures(tally: Tally) -> dict[str, object]:
    return {"games": tally.games, "score": tally.score, "reliability": tally.reliability, "interval": tally.interval}
