"""`tdtool match`. Each subcommand imports what it needs, so that `chance` starts quickly."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tdtool.cli.output import json_option, print_json, print_report, print_warnings, say
from tdtool.forecast.game_model import PUBLISHED, checked_model
from tdtool.forecast.terms import IfLevel
from tdtool.review.budget import DEFAULT_DEPTH, MAX_DEPTH
from tdtool.tournament.notation import chance_text, joined
from tdtool.tournament.values import MAX_RATING

if TYPE_CHECKING:
    from tdtool.formats.report import Report

FILE = click.Path(path_type=Path)
files_argument = click.argument("files", metavar="PGN...", nargs=-1, required=True, type=FILE)
titles_option = click.option(
    "--title-matches", "titles", is_flag=True, help="Only the matches for the world title, as the record has them."
)


@click.group()
def match() -> None:
    """Forecast a match, and fit and test the model behind it. A folder stands for its PGN files."""


@match.command()
@click.option(
    "--ratings",
    nargs=2,
    type=click.IntRange(0, MAX_RATING),
    required=True,
    metavar="A B",
    help="A has White in game 1.",
)
@click.option("--games", type=int, help="The number of scheduled games.")
@click.option("--results", default="", help='The first player\'s so far, as in "1 = 0".')
@click.option("--wins", "--first-to", "wins", type=int, metavar="N", help="The first to N wins takes the match.")
@click.option("--champion", type=click.Choice(["first", "second"]), help="Who keeps the title if it ends level.")
@click.option("--play-on", is_flag=True, help="All games are played, even once it is won.")
@click.option("--k", type=float, default=PUBLISHED.k, show_default=True, help="How much of the rating gap counts.")
@click.option("--edge", type=float, default=PUBLISHED.edge, show_default=True, help="White's, in rating points.")
@click.option("--draw-rate", type=float, default=PUBLISHED.draw_rate, show_default=True, help="From 0 to 1.")
@json_option
def chance(
    ratings: tuple[int, int],
    games: int | None,
    results: str,
    wins: int | None,
    champion: str | None,
    play_on: bool,
    k: float,
    edge: float,
    draw_rate: float,
    as_json: bool,
) -> None:
    """Give each player's chance of winning a match, counted exactly."""
    from tdtool.forecast.choices import Choices, typed_match

    checked_model(k, edge, draw_rate)
    level = IfLevel(champion or IfLevel.TIEBREAK)
    played = typed_match(
        Choices(("First", "Second"), ratings, games, wins, level, play_on, results, k, edge, draw_rate)
    )
    found = played.matchup.chance(played.results)
    if as_json:
        scores = [{"first": own, "second": other, "chance": share} for (own, other), share in found.finals.items()]
        curve = played.matchup.curve(played.results)
        print_json({"first": found.first, "second": found.second, "tie": found.tie, "scores": scores, "curve": curve})
        return
    from tdtool.formats.match_reports import curve_report, finals_report

    say(f"{played.terms.words(('the first', 'the second'))}; {played.model}.")
    for name, rating, share in zip(played.names, ratings, (found.first, found.second), strict=True):
        say(f"{name} player ({rating}): {chance_text(share)}")
    say(f"Level after the last game: {chance_text(found.tie)}\n" if games else "")
    _print(*([curve_report(played)] if played.games else []), finals_report(played))


@match.command()
@files_argument
@titles_option
@json_option
def fit(files: tuple[Path, ...], titles: bool, as_json: bool) -> None:
    """Fit k, White's edge and the draw rate to rated games. Forfeits and tiebreaks are left out."""
    from tdtool.actions.match_files import collect, opened, sample_in
    from tdtool.forecast.fit import fit_model
    from tdtool.formats.match_reports import fit_report

    collected = collect(opened(files))
    sample = sample_in(collected, titles=titles)
    print_warnings([*collected.warnings, *[f"Left out: {joined(sample.left_out_text)}."] * bool(sample.left_out_text)])
    found = fit_model(sample.games)
    print_warnings(found.warnings)
    if not as_json:
        _print(fit_report(found))
        return
    more = {
        "errors": asdict(found.errors) if found.errors else None,
        **dict(zip(("white_wins", "draws", "black_wins"), found.results, strict=True)),
        "log_likelihood": found.log_likelihood,
        "left_out": sample.left_out,
        "published": asdict(PUBLISHED),
    }
    print_json({"games": found.games, **asdict(found.model), **more})


@match.command()
@files_argument
@click.option("--plot", type=FILE, metavar="FILE.svg", help="Also draw the calibration plot.")
@json_option
def backtest(files: tuple[Path, ...], plot: Path | None, as_json: bool) -> None:
    """Foretell each rated match from the others, beside plain Elo and a coin."""
    from tdtool.actions.files import save
    from tdtool.actions.match_files import collect, matches_in, opened
    from tdtool.forecast.backtest import backtest as run
    from tdtool.formats import match_plots, match_reports

    if plot and plot.suffix.lower() != ".svg":
        raise click.BadParameter("the picture's name must end in .svg.", param_hint="--plot")
    matches, notes = matches_in(collect(opened(files)))
    print_warnings(notes)
    found = run(matches)
    calibrations = match_reports.calibrations_of(found)
    if plot:
        save(plot, match_plots.calibration_plot(calibrations).encode())
    if as_json:
        trials = {name: asdict(getattr(found, name)) for name in ("games", "before", "during")}
        print_json({"matches": found.matches, "fit": {"games": found.fit.games, **asdict(found.fit.model)}, **trials})
        return
    tables = (match_reports.calibration_report(*each) for each in calibrations.items())
    _print(match_reports.fit_report(found.fit), match_reports.backtest_report(found), *tables)


@match.command()
@files_argument
@json_option
def archive(files: tuple[Path, ...], as_json: bool) -> None:
    """Group games into matches, and check the title matches against the record. Exits with 1 if one differs."""
    from tdtool.actions.match_files import collect, matches_in, opened
    from tdtool.errors import BadInput
    from tdtool.formats.match_reports import archive_report

    matches, notes = matches_in(collect(opened(files)))
    print_warnings(notes)
    if not matches:
        raise BadInput("The games hold no match of two players.")
    if as_json:
        listed = [
            {
                **{name: getattr(each, name) for name in ("year", "players", "ratings", "score", "differences")},
                "games": len(each.games),
                "forfeits": [game.number for game in each.games if game.forfeit],
                "tiebreak": each.tiebreak_score,
                "winner": None if each.first_won is None else each.players[not each.first_won],
                "record": each.title.score if each.title else None,
                "curve": each.matchup.curve(each.results),
            }
            for each in matches
        ]
        print_json({"matches": listed, "warnings": notes})
    else:
        _print(archive_report(matches))
        for each in (each for each in matches if each.differences):
            say(f"{each.heading}: {' '.join(each.differences)}")
    click.get_current_context().exit(int(any(each.differences for each in matches if each.title)))


@match.command()
@files_argument
@titles_option
@click.option("--output", type=FILE, required=True, metavar="FILE.json", help="Where to write the table.")
@click.option(
    "--depth", type=click.IntRange(1, MAX_DEPTH), default=DEFAULT_DEPTH, show_default=True, help="The engine's."
)
@json_option
def table(files: tuple[Path, ...], titles: bool, output: Path, depth: int, as_json: bool) -> None:
    """Count how games ended from each win% and phase, for the chances during a game."""
    from tdtool.actions.endings import build_endings
    from tdtool.actions.files import save
    from tdtool.actions.match_files import collect, opened
    from tdtool.cli.progress import progress_bar
    from tdtool.formats.endings_file import write_endings
    from tdtool.formats.match_reports import endings_report
    from tdtool.store.data_folder import default_data_folder

    # Before the engine has worked for an hour.
    if output.suffix.lower() != ".json" or not output.parent.is_dir():
        raise click.BadParameter("it must end in .json, in a folder that exists.", param_hint="--output")
    collected = collect(opened(files), texts=True)
    with progress_bar(counting=True) as show:
        built = build_endings(
            collected, default_data_folder(), depth, titles=titles, on_game=lambda done, of: show("Games", done, of)
        )
    print_warnings(collected.warnings)
    save(output, write_endings(built))
    if as_json:
        print_json(asdict(built))
    else:
        _print(endings_report(built))


def _print(*reports: "Report") -> None:
    for report in reports:
        print_report(report)
        say(f"{report.legend}\n" if report.legend else "")
