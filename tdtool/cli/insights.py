from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from tdtool.actions.engine import engine_settings, temporary_analyst
from tdtool.actions.insights import (
    BATCH_GAMES,
    Study,
    check_move,
    latest_first,
    review_as_they_are,
    review_by_engine,
    study,
)
from tdtool.actions.library_players import Player, one_player, other_spellings
from tdtool.cli.game_files import SPEEDS, games_of, left_out, warnings_of
from tdtool.cli.output import json_option, output_option, print_json, print_report, print_warnings, save_workbook, say
from tdtool.cli.progress import progress_bar
from tdtool.errors import EngineTrouble
from tdtool.formats.insight_reports import insight_reports, topic_report, verdict_text
from tdtool.formats.opening_reports import unknown_text
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.budget import DEFAULT_DEPTH, MAX_DEPTH, Budget
from tdtool.review.insights.accuracies import DRIFT_GAMES
from tdtool.review.insights.topic import Topic
from tdtool.review.library.speed import KNOWN_SPEEDS, Speed
from tdtool.store.data_folder import default_data_folder
from tdtool.store.library import LibraryStore
from tdtool.tournament.notation import listing, many

SHOWN_ROWS = 12


@click.command()
@click.argument("pgn", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--player", "names", multiple=True, required=True, help="Repeat it for one person's other names.")
@click.option("--speed", type=SPEEDS, help="Only the games at this time control.")
@click.option(
    "--analyse",
    type=click.IntRange(0),
    default=100,
    show_default=True,
    help="How many of the latest games without evaluations the engine reviews.",
)
@click.option(
    "--depth",
    type=click.IntRange(1, MAX_DEPTH),
    help=f"The engine's depth.  [default: the app's setting, at first {DEFAULT_DEPTH}]",
)
@output_option
@json_option
def insights(
    pgn: Sequence[Path],
    names: Sequence[str],
    speed: str | None,
    analyse: int,
    depth: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Say what a player's games show, in at most five sentences, with the counts behind them.

    The files' own evaluations are used as they stand, and Stockfish reviews the games that have none.
    """
    chosen = KNOWN_SPEEDS.get(speed or "")
    with games_of(pgn) as (store, files):
        player, warnings = one_player(store, names), list(warnings_of(files))
        if others := other_spellings(store, player):
            spelt = listing(f"{name.written} ({many(games, 'game')})" for name, games in others)
            warnings.append(f"The files also have {spelt}. Add each with --player if it is the same person.")
        print_warnings(warnings)
        unreviewed = _review(store, player, chosen, analyse, depth)
        found = study(store, player, chosen)
        if moves := found.insights.unchecked:
            unreviewed.append(f"Not checked, and so not judged: {many(len(moves), 'repeated opening move')}.")
        print_warnings(unreviewed)
    if output:
        save_workbook(output, player.name.written, insight_reports(found.insights, found.basis), [speed or ""])
    if as_json:
        print_json(_as_json(found) | {"left_out": left_out(files), "warnings": [*warnings, *unreviewed]})
    else:
        _print(found)


def _review(store: LibraryStore, player: Player, speed: Speed | None, most: int, depth: int | None) -> list[str]:
    """Gives a warning if some games are left without a review."""
    games, bare = latest_first(store, player.sides, speed), list[int]()
    with progress_bar() as show:
        for start in range(0, len(games), BATCH_GAMES):
            show("Reading the evaluations", start, len(games))
            bare += review_as_they_are(store, games[start : start + BATCH_GAMES])
    done, why, settings = 0, "Raise --analyse to have the engine review more.", engine_settings(default_data_folder())
    if wanted := bare[:most]:
        try:
            budget = Budget(depth) if depth else settings.review_budget()
            with temporary_analyst(default_data_folder()) as analyst, ExitStack() as later:
                say(f"{analyst.engine} reviews {many(len(wanted), 'game')}. Ctrl+C goes on with those done.", err=True)
                show = later.enter_context(progress_bar())
                for game in wanted:
                    show(f"Reviewing game {done + 1} of {len(wanted)}", done, len(wanted))
                    review_by_engine(store, game, analyst, budget, Errand(Urgency.ASKED))
                    done += 1
                for place, move in enumerate(moves := study(store, player, speed).insights.unchecked):
                    show("Checking repeated opening moves", place, len(moves))
                    check_move(store, move, analyst, settings.check_budget(), Errand(Urgency.ASKED))
        except EngineTrouble as error:
            why = str(error)
        except KeyboardInterrupt:
            why = "The engine was stopped."
    return [f"Left out: {many(len(bare) - done, 'game')} without evaluations. {why}"] if done < len(bare) else []


def _as_json(found: Study) -> dict[str, object]:
    topics = found.insights.topics
    return {
        "player": found.player.name.written,
        "games": found.games,
        "reviewed": len(found.insights.games),
        "sentences": found.insights.sentences,
        **{key: [group.figures for group in topic.groups] for key, topic in topics.items()},
        "drift": _drift(topics["drift"]),
        "needs": {key: topic.need.games for key, topic in topics.items() if topic.need},
    }


def _drift(topic: Topic) -> dict[str, object]:
    periods = {group.figures["period"]: group.figures for group in topic.groups}
    recent, earlier = (periods.get(each) for each in ("recent", "earlier"))
    change = None
    if recent and earlier and earlier["games"] == DRIFT_GAMES:
        change = float(recent["accuracy"] or 0) - float(earlier["accuracy"] or 0)
    return {"recent": recent, "earlier": earlier, "change": change}


def _print(found: Study) -> None:
    say(f"{found.player.name.written}. {found.basis}")
    if not found.insights.games:
        return
    sentences = [f"{place}. {each}" for place, each in enumerate(found.insights.sentences, start=1)]
    say("\n" + "\n".join(sentences or ["Nothing is sure enough for a sentence yet."]))
    for topic in found.insights.topics.values():
        report = topic_report(topic, SHOWN_ROWS)
        say()
        if report.rows:
            print_report(report)
        else:
            say(report.heading)
        verdict = "" if found.insights.tells(topic) else verdict_text(topic)
        if remarks := f"{verdict} {unknown_text(topic.left_out)}".strip():
            say(remarks)
