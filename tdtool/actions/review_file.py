"""Reviewing the games of a PGN file, with nothing stored."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from tdtool.actions.analysis import Analysis, Analyst
from tdtool.actions.engine import engine_settings, temporary_analyst, why_engine_is_needed
from tdtool.actions.files import read_capped
from tdtool.errors import BadInput, EngineTrouble, TdtoolError
from tdtool.formats.pgn.games import BadGame, ReadGame, read_pgn_file
from tdtool.outside.engine_pool import Errand, Urgency
from tdtool.review.accuracy import formula_version
from tdtool.review.budget import Budget
from tdtool.review.check import plies_to_check
from tdtool.review.evaluation import Findings
from tdtool.review.game import Game, evaluations_of, known_evaluations, missing_plies
from tdtool.review.game_review import Review, review_game
from tdtool.review.source import Source, source_of

# Told what is being done to which game, the positions that are done, and of how many.
OnProgress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Wishes:
    """Without a `depth`, the saved budget counts. Without `check`, only games that need the engine are checked."""

    formula: str
    depth: int | None = None
    reanalyse: bool = False
    check: bool | None = None


@dataclass(frozen=True)
class ReviewedGame:
    """`number` is the game's place in the file."""

    number: int
    game: Game
    review: Review
    source: Source
    checked: bool


@dataclass
class FileReview:
    games: list[ReviewedGame] = field(default_factory=list)
    skipped: dict[int, TdtoolError] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def review_file(path: Path, settings_folder: Path, wishes: Wishes, on_progress: OnProgress) -> FileReview:
    """Review every game that can be; if none can, the first one's trouble is raised."""
    formula_version(wishes.formula)
    outcome = FileReview()
    with ExitStack() as running:
        reviewing = _FileAnalysis(settings_folder, wishes, running, on_progress)
        if wishes.reanalyse or wishes.check:
            reviewing.analyst()
        for entry in read_pgn_file(read_capped(path), str(path)):
            try:
                if isinstance(entry, BadGame):
                    raise entry.error
                read = replace(entry, game=entry.game.unevaluated(), warnings=[]) if wishes.reanalyse else entry
                reviewing.review(read, outcome)
            except (BadInput, EngineTrouble) as error:
                outcome.skipped[entry.number] = type(error)(f"{entry.title}: {error}", code=error.code)
    if not outcome.games:
        raise next(iter(outcome.skipped.values()))
    return outcome


class _FileAnalysis:
    """Looks for the engine only when a game first needs it."""

    def __init__(self, settings_folder: Path, wishes: Wishes, running: ExitStack, on_progress: OnProgress) -> None:
        self._folder, self._wishes, self._running, self._on_progress = settings_folder, wishes, running, on_progress
        self._settings = engine_settings(settings_folder)
        self._budget = Budget(wishes.depth) if wishes.depth else self._settings.review_budget()
        self._analyst: Analyst | EngineTrouble | None = None

    def analyst(self) -> Analyst:
        if self._analyst is None:
            try:
                self._analyst = self._running.enter_context(temporary_analyst(self._folder))
            except EngineTrouble as error:
                self._analyst = error
        if isinstance(self._analyst, EngineTrouble):
            raise self._analyst
        return self._analyst

    def review(self, read: ReadGame, outcome: FileReview) -> None:
        game, formula, warnings = read.game, self._wishes.formula, list(read.warnings)
        findings, checked = Findings(), False
        missing = missing_plies(game, known_evaluations(game), formula)
        if missing or self._wishes.check:
            try:
                self.analyst()
            except EngineTrouble as error:
                trouble = why_engine_is_needed(game, missing, error)
                if not game.annotations:
                    raise EngineTrouble(" ".join([*warnings, str(trouble)]), code=trouble.code) from error
                warnings.append(str(trouble))
            else:
                checked = self._wishes.check is not False
                self._analyse(read, findings, checked)
        outcome.warnings += [f"{read.title}: {warning}" for warning in warnings]
        review = review_game(game, evaluations_of(game, findings), formula, findings)
        source = source_of(game, formula, self._budget, findings)
        outcome.games.append(ReviewedGame(read.number, game, review, source, checked))

    def _analyse(self, read: ReadGame, findings: Findings, check: bool) -> None:
        analysis = Analysis(self.analyst(), read.game, self._budget, Errand(Urgency.ASKED), findings)
        plies = read.game.open_plies
        evaluating = self._reporting(analysis, f"{read.title}: evaluating", len(plies))
        if missing_plies(read.game, known_evaluations(read.game), self._wishes.formula):
            evaluating.evaluate(plies)
        else:
            evaluating.add_best_lines()
        if check and (suspect := plies_to_check(read.game, evaluations_of(read.game, findings))):
            self._reporting(analysis, f"{read.title}: checking", len(suspect)).check(self._settings.check_budget())

    def _reporting(self, analysis: Analysis, step: str, total: int) -> Analysis:
        done = count(1)
        self._on_progress(step, 0, total)
        return replace(analysis, on_found=lambda: self._on_progress(step, min(next(done), total), total))
