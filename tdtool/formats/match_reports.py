"""A match's chances, a fit, a back-test and the archive as tables."""

from collections.abc import Sequence
from dataclasses import astuple

from tdtool.forecast.backtest import COIN, ELO, EQUALS, MODEL, Backtest, Band, Trial
from tdtool.forecast.fit import Fit
from tdtool.forecast.game_model import PUBLISHED
from tdtool.forecast.played_match import PlayedMatch, score_text
from tdtool.formats.endings_file import EndingsFile
from tdtool.formats.report import Cell, Column, Report
from tdtool.review.insights.outline import PHASES
from tdtool.tournament.notation import many, rounded_text, signed_text

RIVALS = {MODEL: "The model", ELO: "Plain Elo", EQUALS: "Equal players", COIN: "A coin"}
SHOWN_WIN_PERCENTS = (50, 55, 60, 65, 70, 75, 80, 90, 100)
SURE_ERRORS = 2


def fit_report(fit: Fit) -> Report:
    errors = astuple(fit.errors) if fit.errors else (None, None, None)
    figures = zip(astuple(fit.model), errors, astuple(PUBLISHED), strict=True)
    rows: list[list[Cell]] = [
        [name, *("?" if each is None else rounded_text(each, decimals) for each in own)]
        for name, decimals, own in zip(("k", "Edge", "Draw rate"), (3, 1, 3), figures, strict=True)
    ]
    columns = [Column("Number", "left"), Column("Fitted", strong=True), Column("Standard error"), Column("Published")]
    wins, draws, losses = fit.results
    legend = f"White won {wins:,}, drew {draws:,} and lost {losses:,}. The published fit is on 456 title-match games."
    return Report("table", "Fit", f"Fit on {many(fit.games, 'game')}", columns, rows, legend, warnings=fit.warnings)


def trials_of(test: Backtest) -> dict[str, Trial]:
    """By what was foretold."""
    trials = {
        "A game's score": test.games,
        "The winner, before game 1": test.before,
        "The winner, before each game": test.during,
    }
    return {name: trial for name, trial in trials.items() if trial.count}


def backtest_report(test: Backtest) -> Report:
    rows: list[list[Cell]] = [
        [what * first, trial.count if first else None, name, score.log_loss, score.brier, _verdict(trial, key)]
        for what, trial in trials_of(test).items()
        for key, name in RIVALS.items()
        if key != EQUALS or trial is not test.games
        for score, first in [(trial.scores[key], key == MODEL)]
    ]
    columns = [
        Column("Foretold", "left", strong=True),
        Column("Cases"),
        Column("By", "left"),
        Column("Log loss", decimals=3),
        Column("Brier", decimals=3),
        Column("Against the model", "left", hint="Its log loss less the model's, ± a standard error"),
    ]
    legend = (
        "Lower is better. Each match is left out of its own fit. Plain Elo has k = 1 and no edge; equal players know "
        "only the score. Both borrow the fitted draw rate."
    )
    return Report("table", "Back-test", f"Back-test on {test.matches} matches", columns, rows, legend)


def calibration_report(what: str, bands: Sequence[Band]) -> Report:
    columns = [Column("Cases"), Column("Foretold, %", decimals=1), Column("Happened, %", decimals=1)]
    rows: list[list[Cell]] = [[each.count, 100 * each.foretold, 100 * each.happened] for each in bands]
    return Report("table", "Calibration", f"Calibration: {what}", columns, rows)


def calibrations_of(test: Backtest) -> dict[str, list[Band]]:
    plots = {
        "wins, draws and losses": test.games.calibration,
        "the favourite, before each game": test.during.calibration,
    }
    return {name: bands for name, bands in plots.items() if bands}


def finals_report(match: PlayedMatch) -> Report:
    finals = match.matchup.chance(match.results).finals
    rows: list[list[Cell]] = [[score_text(score), 100 * share] for score, share in finals.items() if share >= 0.0005]
    columns = [Column("Wins" if match.terms.wins else "Score", "center"), Column("Chance, %", decimals=1)]
    return Report("table", "Final scores", "Final scores", columns, rows)


def curve_report(match: PlayedMatch) -> Report:
    curve, games = match.matchup.curve(match.results), {game.number: game for game in match.games}
    rows: list[list[Cell]] = [
        [number or "Start", score_text(games[number].points) if number in games else "", 100 * chance]
        for number, chance in enumerate(curve)
    ]
    columns = [Column("Game"), Column("Result", "center"), Column(f"{match.names[0]}, %", decimals=1)]
    return Report("table", "By game", "The chance after each game", columns, rows)


def archive_report(matches: Sequence[PlayedMatch]) -> Report:
    rows: list[list[Cell]] = [
        [
            *(str(each.year or ""), " – ".join(each.names), len(each.games), score_text(each.score)),
            score_text(each.tiebreak_score) if each.tiebreak_score else "",
            each.outcome_text,
            ("differs" if each.differences else "agrees") if each.title else "",
        ]
        for each in matches
    ]
    columns = [Column("Year"), Column("Match", "left"), Column("Games"), Column("Score", "center")]
    columns += [Column("Tiebreak", "center"), Column("Outcome", "left"), Column("Record", "left")]
    return Report("table", "Matches", "Matches", columns, rows)


def endings_report(table: EndingsFile) -> Report:
    rows: list[list[Cell]] = [
        [
            percent,
            *(" · ".join(f"{100 * each:.0f}" for each in table.endings.chances(percent, phase)) for phase in PHASES),
        ]
        for percent in SHOWN_WIN_PERCENTS
    ]
    columns = [Column("Win%"), *(Column(phase.title(), "center") for phase in PHASES)]
    legend = (
        f"Won · drawn · lost by the side that stood better, in percent. From {many(table.positions, 'position')} in "
        f"{many(table.games, 'game')} of {table.source}; evaluations: {table.evaluations}."
    )
    if tested := table.tested:
        legend += (
            f" With each match or event left out of its own table, the log loss is {tested.log_loss:.3f} and the Brier "
            f"score {tested.brier:.3f}; without a look at the board they are {tested.base_log_loss:.3f} and "
            f"{tested.base_brier:.3f}."
        )
    return Report("table", "Endings", "How positions ended", columns, rows, legend)


def _verdict(trial: Trial, key: str) -> str:
    score = trial.scores[key]
    if key == MODEL:
        return ""
    sure = abs(score.behind) > SURE_ERRORS * score.error
    words = ("worse" if score.behind > 0 else "better") if sure else "unclear"
    return f"{signed_text(score.behind, 3)} ± {score.error:.3f}: {words}"
