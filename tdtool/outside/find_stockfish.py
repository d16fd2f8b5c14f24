"""Finding Stockfish on this computer."""

import os
import shutil
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tdtool.errors import EngineTrouble

VARIABLE = "TDTOOL_STOCKFISH"


def find_stockfish(setting: str | None, data_folder: Path | None = None, replaced: str | None = None) -> Path:
    """The program named by the environment variable or else the setting; with neither, the one installed.

    A choice that names nothing is an error: falling back would give another engine's numbers unasked. The exception
    is a variable that still names `replaced`, the missing program in whose place the user installed Stockfish.
    """
    for source, choice in ((VARIABLE, variable_in_force(replaced)), ("The engine setting", setting)):
        if not choice:
            continue
        if program := program_at(choice):
            return program
        raise EngineTrouble(
            f"{source} names {choice}, which is not a program. Correct or clear it. {how_to_install()}",
            code="no_engine",
        )
    places = chain([installed_program(data_folder)] if data_folder else [], _usual_places())
    if program := next(filter(None, map(program_at, places)), None):
        return program
    raise EngineTrouble(f"Stockfish was not found. {how_to_install()}", code="no_engine")


def variable_in_force(replaced: str | None = None) -> str | None:
    choice = os.environ.get(VARIABLE)
    return choice if choice and (choice != replaced or program_at(choice)) else None


def installed_program(data_folder: Path) -> Path:
    """Where the Engine page's button puts Stockfish. No setting names it, so the data folder can be moved."""
    return data_folder.absolute() / "engine" / ("stockfish.exe" if sys.platform == "win32" else "stockfish")


def program_at(place: str | Path) -> Path | None:
    """The program at a path, of that name on PATH, or called stockfish… in a folder."""
    path = os.path.expanduser(place)  # noqa: PTH111  (pathlib's raises on "~nobody" and drops "./")
    try:
        if found := shutil.which(path):
            return Path(found).absolute()
        if not Path(path).is_absolute():
            return None
        # The makers' downloads are named for the processor, as in stockfish-windows-x86-64-avx2.exe.
        inside = sorted(Path(path).glob("[Ss]tockfish*"))
        return next((program for program in inside if shutil.which(str(program))), None)
    except (OSError, ValueError):
        return None


def how_to_install() -> str:
    return (
        "To install Stockfish, press “Install Stockfish” on tdtool's Engine page (under Game review), "
        f"or run “{install_command()}”."
    )


def install_command() -> str:
    commands = {"win32": "winget install Stockfish.Stockfish", "darwin": "brew install stockfish"}
    return commands.get(sys.platform, "sudo apt install stockfish")


def _usual_places() -> Iterator[str | Path]:
    yield "stockfish"
    if sys.platform == "win32":
        for variable in ("ProgramFiles", "ProgramFiles(x86)"):
            if folder := os.environ.get(variable):
                yield Path(folder, "Stockfish")
        if folder := os.environ.get("LOCALAPPDATA"):
            yield Path(folder, "Programs", "Stockfish")
            yield Path(folder, "Microsoft", "WinGet", "Links")
            yield from sorted(Path(folder, "Microsoft", "WinGet", "Packages").glob("Stockfish.*/stockfish"))
        yield "~/scoop/shims"
        yield Path(os.environ.get("PROGRAMDATA", "C:/ProgramData"), "chocolatey", "bin")
    else:
        # A program started from the desktop has a shorter PATH than a terminal, and few have Debian's games.
        folders = ("/usr/games", "/usr/local/bin", "/usr/bin", "/opt/homebrew/bin", "/opt/local/bin", "/snap/bin")
        yield from (f"{folder}/stockfish" for folder in (*folders, "~/.local/bin"))
