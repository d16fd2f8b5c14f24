"""Opening scores as tables."""

from collections.abc import Mapping

from tdtool.formats.report import Cell, Column, Report
from tdtool.review.openings.explorer import Explored, Scores
from tdtool.review.openings.score import RELIABLE_FROM, Tally
from tdtool.tournament.notation import joined, many, rounded_text

TALLY = [
    *(Column("Games"), Column("Wins"), Column("Draws"), Column("Losses")),
    Column("Score %", decimals=1, strong=True),
    *(Column("95% from", decimals=1), Column("95% to", decimals=1), Column("Reliability", "left")),
]
BY_RATINGS = [Column("Rated games"), Column("Score % in those", decimals=1), Column("Expected %", decimals=1)]
SCORE_LEGEND = (
    "Score = (wins + draws / 2) / games × 100. "
    f"Under {RELIABLE_FROM['tentative']} games it is anecdotal, from {RELIABLE_FROM['tentative']} tentative, "
    f"from {RELIABLE_FROM['reliable']:,} reliable."
)
EXPECTED_LEGEND = "Expected is what FIDE's table predicts from the ratings alone, in the games that have both."


def tally_report(tally: Tally) -> Report:
    return Report("table", "Score", score_text(tally), TALLY, [_tally_cells(tally)], SCORE_LEGEND)


def next_moves_report(explored: Explored, colour: str) -> Report:
    """The first row is the position's own."""
    rows = [["All", *_cells(explored.scores)], *([move.san, *_cells(move.scores)] for move in explored.next)]
    columns = [Column("Move", "left", strong=True), *TALLY, *BY_RATINGS]
    legend = " ".join([f"From {colour}'s side.", SCORE_LEGEND, EXPECTED_LEGEND, unknown_text(explored.unknown)])
    return Report("table", "Next moves", f"Scores for {colour}", columns, rows, legend.strip())


def score_text(tally: Tally) -> str:
    if tally.score is None or tally.interval is None:
        return "no games"
    low, high = (rounded_text(each, 1) for each in tally.interval)
    return f"{rounded_text(tally.score, 1)}% in {many(tally.games, 'game')} ({tally.reliability}; 95%: {low} to {high})"


def unknown_text(unknown: Mapping[str, int]) -> str:
    counts = [f"{many(count, 'game')} without {what}" for what, count in unknown.items() if count]
    return f"Left out: {joined(counts)}." if counts else ""


def _tally_cells(tally: Tally) -> list[Cell]:
    counts = tally.games, tally.wins, tally.draws, tally.losses
    return [*counts, tally.score, *(tally.interval or (None, None)), tally.reliability or "no games"]


def _cells(scores: Scores) -> list[Cell]:
    return [*_tally_cells(scores.tally), scores.rated.games, scores.rated.score, scores.expected]
