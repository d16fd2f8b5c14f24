"""Reviewing the games of a PGN file, with nothing stored."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from tdtool.actions.engine import evaluate_plies, find_engine, why_engine_is_needed
from tdtool.errors import BadInput, EngineTrouble, TdtoolError
from tdtool.formats.pgn_games import NO_GAME, BadGame, ReadGame, read_games
from tdtool.formats.text import decode
from tdtool.outside.stockfish import Stockfish
from tdtool.review.accuracy import formula_version
from tdtool.review.evaluation import Evaluation
from tdtool.review.game import Game, known_evaluations, missing_plies
from tdtool.review.game_review import Review, review_game

MAX_FILE_MEGABYTES = 20


@dataclass(frozen=True)
class ReviewedGame:
    """`number` is the game's place in the file. `engine` is None if no engine had a part in the review."""

    number: int
    review: Review
    engine: str | None


@dataclass
class FileReview:
    games: list[ReviewedGame] = field(default_factory=list)
    skipped: dict[int, TdtoolError] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def review_file(
    path: Path,
    settings_folder: Path,
    *,
    formula: str,
    depth: int,
    reanalyse: bool,
    on_progress: Callable[[str, int, int], None],
) -> FileReview:
    """Review every game that can be; if none can, the first one's trouble is raised.

    `on_progress` is told a game's title, the positions that the engine has done in it, and of how many.
    """
    formula_version(formula)
    outcome = FileReview()
    with ExitStack() as running:
        analyst = _Analyst(settings_folder, depth, running, on_progress)
        if reanalyse:
            analyst.start()
        for entry in read_games(_text_of(path)):
            try:
                if isinstance(entry, BadGame):
                    raise entry.error
                read = replace(entry, game=replace(entry.game, annotations={}), warnings=[]) if reanalyse else entry
                _review(read, formula, analyst, outcome)
            except (BadInput, EngineTrouble) as error:
                outcome.skipped[entry.number] = type(error)(f"{entry.title}: {error}", code=error.code)
    if not outcome.games:
        raise next(iter(outcome.skipped.values()), BadInput(f"{path} {NO_GAME}"))
    return outcome


@dataclass
class _Analyst:
    """Starts the engine when a game first needs it, and anew after it has failed."""

    settings_folder: Path
    depth: int
    running: ExitStack
    on_progress: Callable[[str, int, int], None]
    stockfish: Stockfish | None = None
    no_engine: EngineTrouble | None = None

    def start(self) -> Stockfish:
        if self.no_engine:
            raise self.no_engine
        if not self.stockfish:
            try:
                self.stockfish = self.running.enter_context(Stockfish(find_engine(self.settings_folder).program))
            except EngineTrouble as error:
                self.no_engine = error
                raise
        return self.stockfish

    def evaluate(self, title: str, game: Game, plies: list[int]) -> dict[int, Evaluation]:
        found: dict[int, Evaluation] = {}
        try:
            for ply, evaluation in evaluate_plies(self.start(), game, plies, self.depth):
                found[ply] = evaluation
                self.on_progress(title, len(found), len(plies))
        except EngineTrouble:
            self.running.close()
            self.stockfish = None
            raise
        return found


def _review(read: ReadGame, formula: str, analyst: _Analyst, outcome: FileReview) -> None:
    evaluations, engine, warnings = known_evaluations(read.game), None, list(read.warnings)
    if missing := missing_plies(read.game, evaluations):
        try:
            engine = analyst.start().name
        except EngineTrouble as error:
            trouble = why_engine_is_needed(read.game, missing, error)
            if not read.game.annotations:
                raise EngineTrouble(" ".join([*warnings, str(trouble)]), code=trouble.code) from error
            warnings.append(str(trouble))
        else:
            evaluations |= analyst.evaluate(read.title, read.game, missing)
    outcome.warnings += [f"{read.title}: {warning}" for warning in warnings]
    outcome.games.append(ReviewedGame(read.number, review_game(read.game, evaluations, formula), engine))


def _text_of(path: Path) -> str:
    limit = MAX_FILE_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise BadInput(f"it is larger than {MAX_FILE_MEGABYTES} MB; split it into smaller files")
        return decode(data)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except BadInput as error:
        raise BadInput(f"{path} cannot be read: {error}.") from error
