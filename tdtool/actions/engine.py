"""The chess engine: which one there is, and choosing another."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tdtool.actions.analysis import Analyst, MemoryCache
from tdtool.errors import BadInput, EngineTrouble, StorageTrouble
from tdtool.outside.engine_pool import EnginePool
from tdtool.outside.find_stockfish import find_stockfish, program_at
from tdtool.outside.stockfish import engine_name
from tdtool.review.game import Game
from tdtool.store.settings import Settings, change_settings, load_settings


@dataclass(frozen=True)
class Engine:
    program: Path
    name: str


def find_engine(data_folder: Path) -> Engine:
    """The engine to use, known to answer. Otherwise `EngineTrouble` says what to do."""
    try:
        settings = load_settings(data_folder)
    except StorageTrouble as error:
        raise EngineTrouble(str(error), code="no_engine") from error
    program = find_stockfish(settings.engine_path, data_folder, settings.installed_instead_of)
    return Engine(program, engine_name(program))


@contextmanager
def temporary_analyst(data_folder: Path) -> Iterator[Analyst]:
    """For a command: the engine with processes of its own, and nothing stored. `EngineTrouble` if there is none."""
    engine = find_engine(data_folder)
    with closing(EnginePool(engine.program)) as pool:
        yield Analyst(engine.name, pool, MemoryCache())


def find_engine_name(data_folder: Path) -> str | None:
    """None if there is no engine, for whatever reason."""
    try:
        return find_engine(data_folder).name
    except EngineTrouble:
        return None


def engine_settings(data_folder: Path) -> Settings:
    """The saved settings, or the defaults in place of a damaged file, so that saving mends it."""
    try:
        return load_settings(data_folder)
    except StorageTrouble:
        return Settings()


def choose_engine(data_folder: Path, path: str) -> None:
    """Save the engine's path once it has answered. An empty one goes back to looking for Stockfish."""
    # Windows's "Copy as path" adds quotes.
    path = path.strip().strip("\"'")
    program = program_at(path) if path else None
    if program:
        engine_name(program)
    elif path:
        raise BadInput(f"There is no program at {path}. Enter the whole path of the Stockfish file.")
    change_settings(data_folder, engine_path=str(program) if program else None)


def why_engine_is_needed(game: Game, missing: Collection[int], trouble: EngineTrouble) -> EngineTrouble:
    """The trouble, with the reason why this game cannot do without an engine in front."""
    if not game.annotations:
        reason = "The game carries no evaluations, so it needs an engine."
    elif list(missing) == [0]:
        reason = "The set-up position has no evaluation, so accuracy needs an engine."
    else:
        share = f"{len(missing)} of {len(game.moves) + 1} positions"
        reason = f"An evaluation is missing for {share}, so accuracy needs an engine."
    return EngineTrouble(f"{reason} {trouble}", code=trouble.code)
